//! The object-safe interface of a procedure, and the types of its results.

use alloc::{boxed::Box, collections::BTreeMap, vec::Vec};
use core::fmt;

use rules_engine::{
    Budget, Fraction, Log, Named, Odds, Progress, Refusal, Seeded,
    best::{Advice, AdvicePart},
    driver::Feed,
    rand_core::Rng,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Fate, Harm, Outcome, Summary, view::Viewer};

/// The maximum number of rolls in one [`Tally`].
pub const MAX_TIMES: u64 = 100_000_000;

/// An output that converts to a [`Summary`]. Every [`Outcome`] implements it. A ritual whose
/// results are named at run time implements it directly.
pub trait Summarize {
    /// The output as it appears to `viewer`.
    fn summarize(&self, viewer: Viewer) -> Summary;

    /// The true fate and harm. Override this if they are cheaper to compute than a whole summary.
    fn fate_and_harm(&self) -> (Option<Fate>, Harm) {
        let summary = self.summarize(Viewer::Gm);
        (summary.fate, summary.harm)
    }
}

impl<O: Outcome> Summarize for O {
    #[inline]
    fn summarize(&self, viewer: Viewer) -> Summary {
        viewer.outcome(self)
    }

    #[inline]
    fn fate_and_harm(&self) -> (Option<Fate>, Harm) {
        (Some(self.fate()), self.harm())
    }
}

/// The object-safe form of [`Procedure`](crate::Procedure). [`Erased`](crate::runtime::Erased)
/// implements it.
pub trait AnyProcedure {
    /// The exact odds after the rolls and choices in `log`, over outcomes as `viewer` sees them.
    ///
    /// # Errors
    ///
    /// Those of [`Procedure::odds_from`](crate::Procedure::odds_from).
    fn odds_from(
        &self,
        log: &Log,
        budget: &mut Budget,
        viewer: Viewer,
    ) -> Result<Odds<Summary>, Refusal>;

    /// Rolls the procedure once, with no log.
    ///
    /// # Errors
    ///
    /// Those of [`Procedure::perform`](crate::Procedure::perform).
    fn perform(&self, rng: &mut dyn Rng) -> Result<Summary, Refusal>;

    /// Runs the procedure on the answers in `feed`, until it ends or needs another.
    ///
    /// # Errors
    ///
    /// Those of [`Procedure::play`](crate::Procedure::play).
    fn play(
        &self,
        feed: Feed<'_>,
        rng: Option<&mut dyn Rng>,
    ) -> Result<Progress<AnyOutcome>, Refusal>;

    /// Rolls the procedure `times` times, and counts the outcomes as `viewer` sees them.
    /// `report_progress` is called periodically with the number of completed rolls.
    ///
    /// # Errors
    ///
    /// `out-of-range` unless `times` is from 1 to [`MAX_TIMES`], and those of
    /// [`perform`](Self::perform).
    fn tally(
        &self,
        rng: &mut Seeded,
        times: u64,
        viewer: Viewer,
        report_progress: &dyn Fn(u64),
    ) -> Result<Tally, Refusal>;
}

impl fmt::Debug for dyn AnyProcedure + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyProcedure").finish_non_exhaustive()
    }
}

/// The optimal policy of a type-erased ritual for one goal.
pub struct AnyBest<'a> {
    /// The mean of the goal under the policy.
    pub value: Fraction,
    /// A summary of the policy for each choice.
    pub advice: Vec<Advice>,
    /// The ritual, with the policy as its standing orders.
    pub procedure: Box<dyn AnyProcedure + 'a>,
    pub(super) follow_advice: Box<FollowAdvice<'a>>,
}

type FollowAdvice<'a> = dyn Fn(&[Advice], AdvicePart) -> Box<dyn AnyProcedure + 'a> + 'a;

impl<'a> AnyBest<'a> {
    /// The ritual with its choices made from one `part` of [`advice`](Self::advice) alone.
    pub fn following(&self, part: AdvicePart) -> Box<dyn AnyProcedure + 'a> {
        (self.follow_advice)(&self.advice, part)
    }
}

impl fmt::Debug for AnyBest<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyBest")
            .field("value", &self.value)
            .field("advice", &self.advice)
            .finish_non_exhaustive()
    }
}

/// The type-erased outcome of one run, including what only the GM may see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct AnyOutcome {
    /// The true outcome.
    #[serde(flatten)]
    pub summary: Summary,
    /// The ruleset's own detail, as JSON.
    pub detail: Value,
    /// The outcome as the players see it.
    pub appearance: Summary,
}

shaped_as_json!(AnyOutcome);

/// The number of rolls with each fate and harm. Zero counts are omitted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// The number of rolls with each fate.
    pub fate: BTreeMap<Fate, u64>,
    /// The number of rolls with each harm.
    pub harm: BTreeMap<Harm, u64>,
}

/// The dense form of a [`Tally`], for inner loops. Each array is indexed by discriminant.
#[derive(Clone, Copy, Default)]
pub(crate) struct OutcomeCounts {
    pub fates: [u64; Fate::ALL.len()],
    pub harms: [u64; Harm::ALL.len()],
}

impl OutcomeCounts {
    #[inline]
    pub fn record(&mut self, fate: Fate, harm: Harm) {
        self.fates[fate as usize] += 1;
        self.harms[harm as usize] += 1;
    }

    /// Adds each count of `other`.
    pub fn merge(&mut self, other: &Self) {
        let totals = self.fates.iter_mut().chain(&mut self.harms);
        totals.zip(other.fates.iter().chain(&other.harms)).for_each(|(sum, count)| *sum += count);
    }
}

impl From<OutcomeCounts> for Tally {
    fn from(counts: OutcomeCounts) -> Self {
        fn to_map<N: Named + Ord>(counts: &[u64]) -> BTreeMap<N, u64> {
            let entries = N::ALL.iter().copied().zip(counts.iter().copied());
            entries.filter(|(_, count)| *count > 0).collect()
        }
        Self { fate: to_map(&counts.fates), harm: to_map(&counts.harms) }
    }
}
