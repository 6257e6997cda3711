//! The request that rolls a scenario.

use alloc::{boxed::Box, string::String, vec::Vec};

use rules_engine::{Answer, Log, Refusal, Seeded, driver::Feed};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    best::find_best_play,
    request::{Request, Seed, Subject},
};
use crate::{
    Fate, Harm, Measures, Summary,
    runtime::{AnyOutcome, AnyProcedure, AnyRitual, Goal, HouseRule, Registry, Tally, Workers},
    view::Viewer,
};

/// Rolls a scenario once, or tallies many rolls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RollRequest {
    /// The scenario.
    pub subject: Subject,
    /// The seed of any dice that are not supplied.
    pub seed: Seed,
    /// The number of runs, and the source of their dice.
    #[serde(default)]
    pub throws: Throws,
    /// The text of a [`Goal`] whose optimal policy replaces the standing orders.
    #[serde(default)]
    pub goal: Option<String>,
    /// The audience, which decides whether secrets are included.
    #[serde(default)]
    pub viewer: Viewer,
}

/// The number of runs in a [`RollRequest`], and the source of their dice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Throws {
    /// One run with generated dice.
    #[default]
    Once,
    /// One run with an answer supplied for each roll.
    Typed(Vec<Answer>),
    /// This number of runs with generated dice.
    Times(u64),
}

/// The reply to a [`RollRequest`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct RollReply {
    /// The ritual's id.
    pub ritual: String,
    /// The seed, or `Some(None)` if no die was generated. It would reveal the secret dice, so it is
    /// `None` for players.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "explicit_null")]
    pub seed: Option<Option<Seed>>,
    /// The rulings that differ from the book.
    pub house_rules: Vec<HouseRule>,
    /// The run or the tally.
    #[serde(flatten)]
    pub result: RollResult,
}

/// Deserializes a present key as `Some`, even if it is null, to distinguish it from an absent key.
mod explicit_null {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(
        value: &Option<impl Serialize>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        match value {
            Some(value) => value.serialize(serializer),
            None => serializer.serialize_unit(),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
        deserializer: D,
    ) -> Result<Option<T>, D::Error> {
        T::deserialize(deserializer).map(Some)
    }
}

/// The result of a [`RollRequest`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", untagged)]
pub enum RollResult {
    /// The counts from many runs.
    Tallied {
        /// The number of runs.
        times: u64,
        /// The number of runs with each fate and harm.
        #[serde(flatten)]
        tally: Tally,
    },
    /// A single run.
    Once(Box<Run>),
}

/// One finished run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    /// The demon's fate.
    pub fate: Option<Fate>,
    /// The harm to the summoner.
    pub harm: Harm,
    /// The outcome's named measures.
    pub measures: Measures,
    /// The whole outcome.
    pub outcome: DetailedOutcome,
    /// The rolls and choices.
    pub log: Log,
}

/// An outcome and, for the GM, the ruleset's own detail.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct DetailedOutcome {
    /// The outcome.
    #[serde(flatten)]
    pub summary: Summary,
    /// The ruleset's own detail as JSON, or `None` for players.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "explicit_null")]
    pub detail: Option<Value>,
}

shaped_as_json!(RollReply, RollResult, DetailedOutcome);

impl Run {
    /// Removes whatever `viewer` may not see.
    pub(super) fn new(
        AnyOutcome { summary, detail, appearance }: AnyOutcome,
        log: Log,
        viewer: Viewer,
    ) -> Self {
        let summary = viewer.secret(summary).unwrap_or(appearance);
        let (fate, harm, measures) = (summary.fate, summary.harm, summary.measures.clone());
        let outcome = DetailedOutcome { summary, detail: viewer.secret(detail) };
        Self { fate, harm, measures, outcome, log: viewer.log(log) }
    }
}

/// Calls `callback` with the procedure of `ritual`, under the optimal policy if there is a goal.
pub(super) fn with_procedure<T>(
    ritual: &dyn AnyRitual,
    goal_text: Option<&str>,
    callback: impl FnOnce(&dyn AnyProcedure, Option<&Goal>) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    match goal_text.map(|text| find_best_play(ritual, text)).transpose()? {
        Some((goal, best)) => callback(&*best.procedure, Some(&goal)),
        None => callback(ritual.procedure(), None),
    }
}

impl RollRequest {
    /// `report_progress` receives the completed and total rolls of a tally.
    fn roll(
        &self,
        procedure: &dyn AnyProcedure,
        report_progress: &dyn Fn(u64, u64),
    ) -> Result<RollResult, Refusal> {
        let (mut rng, viewer) = (Seeded::new(self.seed.0), self.viewer);
        let feed = match self.throws {
            Throws::Times(times) => {
                let report_progress = |completed| report_progress(completed, times);
                let tally = procedure.tally(&mut rng, times, viewer, &report_progress)?;
                return Ok(RollResult::Tallied { times, tally });
            }
            Throws::Typed(ref answers) => Feed::new(answers),
            Throws::Once => Feed::new(&[]).then_rolling(),
        };
        let progress = procedure.play(viewer.feed(feed).with_standing_orders(), Some(&mut rng))?;
        let (outcome, log) = progress.finished()?;
        Ok(RollResult::Once(Run::new(outcome, log, viewer).into()))
    }
}

impl Request for RollRequest {
    type Reply = RollReply;

    fn ask(&self, registry: &Registry, workers: &impl Workers) -> Result<RollReply, Refusal> {
        let ritual = self.subject.prepare(registry)?;
        let result = with_procedure(&*ritual, self.goal.as_deref(), |procedure, _| {
            self.roll(procedure, &|completed, total| workers.progress(completed, total))
        });
        let is_seed_used = match &self.throws {
            Throws::Typed(answers) => answers.contains(&Answer::Generate),
            _ => true,
        };
        Ok(RollReply {
            ritual: ritual.about().id.into(),
            seed: self.viewer.secret(is_seed_used.then_some(self.seed)),
            house_rules: ritual.house_rules(),
            result: result.map_err(|error| error.at(&self.subject.label))?,
        })
    }
}
