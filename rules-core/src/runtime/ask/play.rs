//! The request that plays a scenario one answer at a time.

use alloc::{boxed::Box, string::String, vec::Vec};

use rules_engine::{
    Answer, Budget, Fraction, Log, Need, Refusal, Seeded, answer::Status, driver::Feed, names::Text,
};
use serde::{Deserialize, Serialize};

use super::{
    request::{Request, Seed, Subject},
    roll::{Run, with_procedure},
};
use crate::{
    runtime::{AnyProcedure, Breakdown, Goal, Registry, Workers},
    view::Viewer,
};

/// Plays a scenario as far as its answers go, and gives the GM's view of the state. To continue,
/// repeat the request with one more answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayRequest {
    /// The scenario.
    pub subject: Subject,
    /// The seed of the dice for each [`Answer::Generate`].
    pub seed: Seed,
    /// The answers so far.
    #[serde(default)]
    pub dice: Vec<Answer>,
    /// The text of a [`Goal`] whose optimal policy replaces the standing orders.
    #[serde(default)]
    pub goal: Option<String>,
}

/// The reply to a [`PlayRequest`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PlayReply {
    /// The ritual has finished.
    Done(Box<Run>),
    /// The ritual needs another answer.
    Needs {
        /// The rolls and choices so far.
        log: Log,
        /// The next roll or choice. With a goal, a choice's standing order is its optimal option.
        need: Need,
        /// The odds from a roll, or after each option of a choice. A ritual too large to solve has
        /// none, and can still be played.
        outlooks: Vec<Outlook>,
    },
}

/// The odds from one state of a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outlook {
    /// The option that leads to that state, or `None` at a roll.
    pub option: Option<Text>,
    /// The odds of the final outcome.
    pub odds: Breakdown,
    /// The mean of the goal, if there is one.
    pub value: Option<Fraction>,
}

impl PlayRequest {
    fn play(
        &self,
        procedure: &dyn AnyProcedure,
        goal: Option<&Goal>,
    ) -> Result<PlayReply, Refusal> {
        let progress =
            procedure.play(Feed::new(&self.dice), Some(&mut Seeded::new(self.seed.0)))?;
        let log = progress.log;
        Ok(match progress.status {
            Status::Done(outcome) => PlayReply::Done(Run::new(outcome, log, Viewer::Gm).into()),
            Status::Needs(need) => {
                let outlooks = compute_outlooks(procedure, goal, &log, &need).unwrap_or_default();
                PlayReply::Needs { log, need, outlooks }
            }
        })
    }
}

/// One outlook for each option if `need` is a choice, or a single one if it is a roll. They share
/// one budget, and the result is `None` if any cannot be solved.
fn compute_outlooks(
    procedure: &dyn AnyProcedure,
    goal: Option<&Goal>,
    log: &Log,
    need: &Need,
) -> Option<Vec<Outlook>> {
    let mut budget = Budget::default();
    let compute_outlook = |option: Option<&Text>| {
        let next_answer = option.map(|option| Answer::from(&**option));
        let answers = Vec::from_iter(log.answers().into_iter().chain(next_answer));
        let extended_log = procedure.play(Feed::new(&answers), None).ok()?.log;
        let odds = procedure.odds_from(&extended_log, &mut budget, Viewer::Gm).ok()?;
        let value = goal.map(|goal| goal.value(&odds));
        Some(Outlook { option: option.cloned(), odds: Breakdown::of(&odds), value })
    };
    let options = need.options();
    options
        .iter()
        .map(Some)
        .chain(options.is_empty().then_some(None))
        .map(compute_outlook)
        .collect()
}

impl Request for PlayRequest {
    type Reply = PlayReply;

    fn ask(&self, registry: &Registry, _: &impl Workers) -> Result<PlayReply, Refusal> {
        let ritual = self.subject.prepare(registry)?;
        with_procedure(&*ritual, self.goal.as_deref(), |procedure, goal| self.play(procedure, goal))
            .map_err(|error| error.at(&self.subject.label))
    }
}
