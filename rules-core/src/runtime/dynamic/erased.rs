//! Adapts a typed [`Procedure`] to [`AnyProcedure`].

use alloc::boxed::Box;
use core::fmt;

use rules_engine::{
    Budget, Log, Maximise, Odds, Procedure, Progress, Refusal, Seeded, driver::Feed, names::Text,
    rand_core::Rng,
};
use serde::Serialize;

use super::procedure::{
    AnyBest, AnyOutcome, AnyProcedure, MAX_TIMES, OutcomeCounts, Summarize, Tally,
};
use crate::{
    Fate, Summary,
    runtime::{expression::goal::Goal, json::to_json},
    view::Viewer,
};

/// The number of rolls between two progress reports of a tally.
const PROGRESS_INTERVAL: u64 = 4096;

/// A typed procedure as an [`AnyProcedure`].
#[derive(Clone)]
pub struct Erased<P> {
    pub(super) procedure: P,
    source_name: Text,
}

impl<P> Erased<P> {
    /// Wraps `procedure`. `source_name` is the file that its refusals name, or the empty string.
    pub fn new(procedure: P, source_name: impl Into<Text>) -> Self {
        Self { procedure, source_name: source_name.into() }
    }

    #[inline]
    fn add_source<T>(&self, result: Result<T, Refusal>) -> Result<T, Refusal> {
        match result {
            Err(error) => Err(error.at(&self.source_name)),
            value => value,
        }
    }
}

impl<P> fmt::Debug for Erased<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Erased").field("source_name", &self.source_name).finish_non_exhaustive()
    }
}

impl<P: Procedure<Output: Summarize, Detail: Serialize>> Erased<P> {
    /// Finds the policy that maximises the mean of `goal`.
    ///
    /// # Errors
    ///
    /// Those of [`Maximise::best`].
    pub fn best(&self, goal: &Goal) -> Result<AnyBest<'_>, Refusal> {
        let best = self.procedure.best(|output| goal.worth(&output.summarize(Viewer::Gm)));
        let best = self.add_source(best)?;
        let erase = |best| -> Box<dyn AnyProcedure> {
            Box::new(ErasedPolicy(Erased::new(best, self.source_name.clone())))
        };
        Ok(AnyBest {
            value: best.value.clone(),
            advice: best.advice(),
            procedure: erase(best.clone()),
            follow_advice: Box::new(move |advice, part| erase(best.following(advice, part))),
        })
    }

    /// Rolls the procedure `count` times, and adds the outcomes that `viewer` sees to `counts`.
    #[inline]
    fn count_rolls(
        &self,
        rng: &mut (impl Rng + ?Sized),
        count: u64,
        viewer: Viewer,
        counts: &mut OutcomeCounts,
    ) -> Result<(), Refusal> {
        for _ in 0..count {
            let output = self.add_source(self.procedure.perform(rng))?;
            let (fate, harm) = if viewer == Viewer::Gm {
                output.fate_and_harm()
            } else {
                let summary = output.summarize(viewer);
                (summary.fate, summary.harm)
            };
            counts.record(fate.unwrap_or(Fate::Absent), harm);
        }
        Ok(())
    }
}

impl<P: Procedure<Output: Summarize, Detail: Serialize>> AnyProcedure for Erased<P> {
    fn odds_from(
        &self,
        log: &Log,
        budget: &mut Budget,
        viewer: Viewer,
    ) -> Result<Odds<Summary>, Refusal> {
        Ok(summarize_odds(&self.add_source(self.procedure.odds_from(log, budget))?, viewer))
    }

    fn perform(&self, rng: &mut dyn Rng) -> Result<Summary, Refusal> {
        Ok(self.add_source(self.procedure.perform(rng))?.summarize(Viewer::Gm))
    }

    fn play(
        &self,
        feed: Feed<'_>,
        rng: Option<&mut dyn Rng>,
    ) -> Result<Progress<AnyOutcome>, Refusal> {
        Ok(self.add_source(self.procedure.play(feed, rng))?.map(|performed| AnyOutcome {
            summary: performed.summarize(Viewer::Gm),
            detail: to_json(performed.detail()),
            appearance: performed.summarize(Viewer::Players),
        }))
    }

    fn tally(
        &self,
        rng: &mut Seeded,
        times: u64,
        viewer: Viewer,
        report_progress: &dyn Fn(u64),
    ) -> Result<Tally, Refusal> {
        tally_in_batches(times, report_progress, &mut |count, counts| {
            self.count_rolls(rng, count, viewer, counts)
        })
    }
}

/// A procedure under an optimal policy. Policy lookups dominate its rolls, so its tally uses the
/// same `dyn Rng` instantiation of the rule as `perform`, instead of a second one for [`Seeded`].
struct ErasedPolicy<P>(Erased<P>);

impl<P: Procedure<Output: Summarize, Detail: Serialize>> AnyProcedure for ErasedPolicy<P> {
    fn odds_from(
        &self,
        log: &Log,
        budget: &mut Budget,
        viewer: Viewer,
    ) -> Result<Odds<Summary>, Refusal> {
        self.0.odds_from(log, budget, viewer)
    }

    fn perform(&self, rng: &mut dyn Rng) -> Result<Summary, Refusal> {
        self.0.perform(rng)
    }

    fn play(
        &self,
        feed: Feed<'_>,
        rng: Option<&mut dyn Rng>,
    ) -> Result<Progress<AnyOutcome>, Refusal> {
        self.0.play(feed, rng)
    }

    fn tally(
        &self,
        rng: &mut Seeded,
        times: u64,
        viewer: Viewer,
        report_progress: &dyn Fn(u64),
    ) -> Result<Tally, Refusal> {
        let rng: &mut dyn Rng = rng;
        tally_in_batches(times, report_progress, &mut |count, counts| {
            self.0.count_rolls(rng, count, viewer, counts)
        })
    }
}

/// This is generic only in the output, so a ritual and its optimal policy share one instantiation.
fn summarize_odds<O: Summarize + Ord>(odds: &Odds<O>, viewer: Viewer) -> Odds<Summary> {
    odds.map(|output| output.summarize(viewer))
}

/// Splits `times` rolls into calls of `roll_batch`, and reports progress before each.
fn tally_in_batches(
    times: u64,
    report_progress: &dyn Fn(u64),
    roll_batch: &mut dyn FnMut(u64, &mut OutcomeCounts) -> Result<(), Refusal>,
) -> Result<Tally, Refusal> {
    Refusal::check_range("times", times, 1..=MAX_TIMES)?;
    let mut counts = OutcomeCounts::default();
    for completed in (0..times).step_by(PROGRESS_INTERVAL as usize) {
        report_progress(completed);
        roll_batch(PROGRESS_INTERVAL.min(times - completed), &mut counts)?;
    }
    Ok(counts.into())
}
