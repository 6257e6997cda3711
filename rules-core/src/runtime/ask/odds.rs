//! The request for exact odds.

use alloc::{borrow::Cow, format, string::String, vec::Vec};

use rules_engine::{
    Answer, Budget, Fraction, Log, Named, Odds, Probability, Refusal, driver::Feed, names::Text,
};
use serde::{Deserialize, Serialize};

use super::request::{Request, Subject};
use crate::{
    Summary,
    data::pairs,
    runtime::{
        AnyRitual, Breakdown, HouseRule, Registry, Workers,
        expression::given::{Conditional, Given},
    },
    view::Viewer,
};

pub(super) const MAX_TRIES: u32 = 10_000;

/// Computes the exact odds of a scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OddsRequest {
    /// The scenario.
    pub subject: Subject,
    /// Rolls and choices already made.
    #[serde(default)]
    pub dice: Vec<Answer>,
    /// The text of each [`Condition`](crate::runtime::Condition) that outcomes must satisfy.
    #[serde(default)]
    pub given: Vec<String>,
    /// A number of independent attempts, from 1 to 10,000, for [`Solved::at_least_once`].
    #[serde(default)]
    pub tries: Option<u32>,
    /// The audience, which decides whether secrets are included.
    #[serde(default)]
    pub viewer: Viewer,
}

/// The reply to an [`OddsRequest`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct OddsReply {
    /// The ritual's id.
    pub ritual: String,
    /// The cost that the summoner chooses to pay, as display text.
    pub price: String,
    /// The casting time, as display text.
    pub casting_time: String,
    /// The rulings that differ from the book.
    pub house_rules: Vec<HouseRule>,
    /// The ids of this library's own rulings that affect the odds.
    pub rests_on: Vec<Text>,
    /// The rolls already made.
    pub after: Log,
    /// The conditions, as in the request.
    pub given: Vec<String>,
    /// The probability of each condition, given those before it.
    pub given_chances: Vec<Probability>,
    /// The odds, given the rolls and the conditions.
    #[serde(flatten)]
    pub solved: Solved,
    /// For each measure, the probability of at least each value.
    #[serde(with = "pairs")]
    pub at_least: Vec<(Text, Tail)>,
    /// For each measure, the probability of at most each value.
    #[serde(with = "pairs")]
    pub at_most: Vec<(Text, Tail)>,
}

/// Odds, and the statistics derived from them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Solved {
    /// The marginal distributions.
    #[serde(flatten)]
    pub odds: Breakdown,
    /// Each measure's mean and variance.
    #[serde(with = "pairs")]
    pub statistics: Vec<(Text, Statistics)>,
    /// The probabilities over several attempts, if the request has `tries`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_least_once: Option<AtLeastOnce>,
}

shaped_as_json!(OddsReply, Solved);

/// The mean and variance of a measure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statistics {
    /// The expected value.
    pub mean: Fraction,
    /// The expected squared deviation from the mean.
    pub variance: Fraction,
}

/// A cumulative distribution: each value of a measure, as text, with its tail probability.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tail(#[serde(with = "pairs")] pub Vec<(String, Probability)>);

impl<'a> FromIterator<(&'a i32, Probability)> for Tail {
    fn from_iter<I: IntoIterator<Item = (&'a i32, Probability)>>(rows: I) -> Self {
        Self(rows.into_iter().map(|(value, chance)| (format!("{value}"), chance)).collect())
    }
}

/// The probability that each result occurs at least once in several independent attempts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AtLeastOnce {
    /// The number of attempts.
    pub tries: u32,
    /// The probability for each of the ruleset's own results.
    #[serde(with = "pairs")]
    pub outcome: Vec<(Text, Probability)>,
    /// The probability for each fate.
    #[serde(with = "pairs")]
    pub fate: Vec<(Text, Probability)>,
    /// The probability for each harm.
    #[serde(with = "pairs")]
    pub harm: Vec<(Text, Probability)>,
}

impl AtLeastOnce {
    fn new(odds: &Breakdown, tries: u32) -> Result<Self, Refusal> {
        Refusal::check_range("tries", tries, 1..=MAX_TRIES)?;
        let to_row = |name: Text, chance: Probability| Ok((name, chance.at_least_once(tries)?));
        let outcomes =
            odds.outcomes.iter().map(|(result, chance)| to_row(result.name.clone(), chance));
        let fates = odds
            .fate
            .iter()
            .filter_map(|(fate, chance)| Some(to_row((*fate)?.name().into(), chance)));
        let harms = odds.harm.iter().map(|(harm, chance)| to_row(harm.name().into(), chance));
        Ok(Self {
            tries,
            outcome: outcomes.collect::<Result<_, Refusal>>()?,
            fate: fates.collect::<Result<_, _>>()?,
            harm: harms.collect::<Result<_, _>>()?,
        })
    }
}

impl Solved {
    pub(super) fn new(odds: &Odds<Summary>, tries: Option<u32>) -> Result<Self, Refusal> {
        let odds = Breakdown::of(odds);
        let compute_statistics = |(name, odds): &(Text, Odds<i32>)| {
            (name.clone(), Statistics { mean: odds.mean(), variance: odds.variance() })
        };
        Ok(Self {
            at_least_once: tries.map(|tries| AtLeastOnce::new(&odds, tries)).transpose()?,
            statistics: odds.measures.iter().map(compute_statistics).collect(),
            odds,
        })
    }
}

impl OddsReply {
    /// A reply with no earlier rolls and no conditions.
    pub(super) fn new(ritual: &dyn AnyRitual, solved: Solved) -> Self {
        let compute_tails = |compute_tail: fn(&Odds<i32>) -> Tail| {
            let measures = solved.odds.measures.iter();
            measures.map(|(name, odds)| (name.clone(), compute_tail(odds))).collect()
        };
        Self {
            at_least: compute_tails(|odds| odds.at_least().collect()),
            at_most: compute_tails(|odds| odds.at_most().collect()),
            ritual: ritual.about().id.into(),
            price: ritual.price(),
            casting_time: ritual.casting_time(),
            house_rules: ritual.house_rules(),
            rests_on: ritual.rests_on().iter().map(|ruling| ruling.id.clone()).collect(),
            after: Log::default(),
            given: Vec::new(),
            given_chances: Vec::new(),
            solved,
        }
    }
}

/// `odds` without the measures that are hidden in some outcomes, and so have no distribution.
fn drop_partial_measures(odds: &Odds<Summary>) -> Odds<Summary> {
    let first_measures = odds.values().take(1).flat_map(|summary| summary.measures.iter());
    let is_everywhere =
        |name: &&str| odds.values().all(|summary| summary.measures.get(name).is_some());
    let names = Vec::from_iter(first_measures.map(|(name, _)| name).filter(is_everywhere));
    odds.map(|summary| {
        let mut summary = summary.clone();
        summary.measures.0.retain(|(name, _)| names.contains(&&**name));
        summary
    })
}

impl OddsRequest {
    fn solve(&self, ritual: &dyn AnyRitual) -> Result<OddsReply, Refusal> {
        let (procedure, viewer) = (ritual.procedure(), self.viewer);
        let visible_log = viewer.log(procedure.play(viewer.feed(Feed::new(&self.dice)), None)?.log);
        // The odds may depend only on the rolls that the viewer can see.
        let replayed_log = procedure.play(Feed::reusing(&visible_log), None)?.log;
        let given = Given::parse(&self.given, ritual)?;
        let odds = procedure.odds_from(&replayed_log, &mut Budget::default(), viewer)?;
        let Conditional { mut odds, chances } = given.apply(&odds)?;
        if viewer != Viewer::Gm {
            odds = Cow::Owned(drop_partial_measures(&odds));
        }
        Ok(OddsReply {
            after: if self.dice.is_empty() { Log::default() } else { visible_log },
            given: self.given.clone(),
            given_chances: chances,
            ..OddsReply::new(ritual, Solved::new(&odds, self.tries)?)
        })
    }
}

impl Request for OddsRequest {
    type Reply = OddsReply;

    fn ask(&self, registry: &Registry, _: &impl Workers) -> Result<OddsReply, Refusal> {
        self.solve(&*self.subject.prepare(registry)?).map_err(|error| error.at(&self.subject.label))
    }
}
