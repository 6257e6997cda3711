//! Conditional odds, for the `given` field of a request.

use alloc::{borrow::Cow, string::String, vec::Vec};

use rules_engine::{Odds, Probability, Refusal};

use super::condition::Condition;
use crate::{
    Summary,
    runtime::{dynamic::ritual::AnyRitual, messages},
};

/// A sequence of conditions, each with its source text.
pub(crate) struct Given<'a>(Vec<(&'a str, Condition)>);

/// The result of [`Given::apply`].
pub(crate) struct Conditional<'a> {
    /// The odds given every condition.
    pub odds: Cow<'a, Odds<Summary>>,
    /// The probability of each condition, given those before it.
    pub chances: Vec<Probability>,
}

impl<'a> Given<'a> {
    pub fn parse(texts: &'a [String], ritual: &dyn AnyRitual) -> Result<Self, Refusal> {
        let conditions = texts.iter().map(|text| Ok((&**text, Condition::parse(text, ritual)?)));
        conditions.collect::<Result<_, Refusal>>().map(Self).map_err(|error| error.under("given"))
    }

    /// Conditions `odds` on each condition in turn, and refuses one whose probability is zero.
    pub fn apply<'o>(&self, odds: &'o Odds<Summary>) -> Result<Conditional<'o>, Refusal> {
        let (mut odds, mut chances) = (Cow::Borrowed(odds), Vec::new());
        for (text, condition) in &self.0 {
            chances.push(odds.chance(|outcome| condition.holds(outcome)));
            let narrowed = odds.given(|outcome| condition.holds(outcome));
            odds =
                Cow::Owned(narrowed.ok_or_else(|| messages::impossible_condition("given", text))?);
        }
        Ok(Conditional { odds, chances })
    }
}
