//! Numeric objectives over outcomes.

use alloc::vec::Vec;
use core::fmt;

use rules_engine::{Fraction, Odds, Probability, names::Text};
use serde::{Deserialize, Serialize};

use super::condition::Condition;
use crate::Summary;

/// A weighted sum of measures and conditions, as in `bound - 5*loose - 0.5*pow_damage`. A condition
/// counts as 1 if it holds, and otherwise as 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal(pub(super) Vec<Summand>);

/// One term of a [`Goal`]: `weight * factor`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Summand {
    pub weight: Fraction,
    pub factor: Factor,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Factor {
    /// The constant 1.
    One,
    Condition(Condition),
    Measure(Text),
}

impl Goal {
    /// Evaluates the sum for one `outcome`. A missing measure counts as 0.
    pub fn worth(&self, outcome: &Summary) -> Fraction {
        self.0.iter().fold(Fraction::default(), |sum, Summand { weight, factor }| {
            let value: i32 = match factor {
                Factor::One => 1,
                Factor::Condition(condition) => condition.holds(outcome).into(),
                Factor::Measure(name) => outcome.measures.get(name).unwrap_or(0),
            };
            sum + weight.clone() * Fraction::from(value)
        })
    }

    /// This goal plus each of `measures`, with a weight of 1.
    #[cfg(feature = "conformance")]
    pub(crate) fn plus_measures<'a>(mut self, measures: impl IntoIterator<Item = &'a str>) -> Self {
        self.0.extend(measures.into_iter().map(|name| Summand {
            weight: 1.into(),
            factor: Factor::Measure(Text::Owned(name.into())),
        }));
        self
    }

    /// The mean of [`worth`](Self::worth) under `odds`.
    pub fn value(&self, odds: &Odds<Summary>) -> Fraction {
        odds.mean_of(|outcome| self.worth(outcome))
    }

    /// As [`value`](Self::value), typed as a probability if the goal [is one](Self::is_chance).
    pub fn quantity(&self, odds: &Odds<Summary>) -> Quantity {
        match self.as_condition() {
            Some(condition) => Quantity::Chance(odds.chance(|outcome| condition.holds(outcome))),
            None => Quantity::Mean(self.value(odds)),
        }
    }

    /// Whether the goal is a single condition of weight 1, so that its value is a probability.
    pub fn is_chance(&self) -> bool {
        self.as_condition().is_some()
    }

    fn as_condition(&self) -> Option<&Condition> {
        let [Summand { weight, factor: Factor::Condition(condition) }] = &self.0[..] else {
            return None;
        };
        (*weight == Fraction::from(1)).then_some(condition)
    }
}

/// The value of a [`Goal`]. It displays as a percentage or a decimal: `70.1%`, or `1.28`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Quantity {
    /// The probability of a goal that is a single condition.
    Chance(Probability),
    /// The mean of any other goal.
    Mean(Fraction),
}

impl From<Quantity> for Fraction {
    fn from(quantity: Quantity) -> Self {
        match quantity {
            Quantity::Chance(chance) => chance.into(),
            Quantity::Mean(mean) => mean,
        }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chance(chance) => write!(f, "{chance:.1}"),
            Self::Mean(mean) => write!(f, "{mean:.*}", f.precision().unwrap_or(2)),
        }
    }
}
