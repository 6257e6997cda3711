//! One interface to the engine's drivers, for a statically typed rule and for a type-erased one.

use core::fmt::Debug;

use rules_engine::{
    Budget, Log, Odds, Procedure, Progress, Refusal, Seeded, driver::Feed, rand_core::Rng,
};

use crate::{Summary, runtime::AnyProcedure, view::Viewer};

/// A ritual's outcome, for the GM and for the players.
pub(super) struct Views {
    pub summary: Summary,
    pub appearance: Summary,
}

/// The output of a finished run and, for a ritual, its views.
pub(super) struct Observation<O> {
    pub output: O,
    pub views: Option<Views>,
}

/// The operations of a rule that the laws compare. Each is as the [`Procedure`] method of its name.
pub(super) trait Drivers {
    type Output: Ord + Debug;

    fn perform(&self, rng: &mut Seeded) -> Result<Self::Output, Refusal>;
    fn play(
        &self,
        feed: Feed<'_>,
        rng: Option<&mut dyn Rng>,
    ) -> Result<Progress<Observation<Self::Output>>, Refusal>;
    fn odds_from(&self, prefix: &Log, budget: &mut Budget) -> Result<Odds<Self::Output>, Refusal>;

    fn perform_logged(&self, rng: &mut Seeded) -> Result<(Self::Output, Log), Refusal> {
        let feed = Feed::new(&[]).then_rolling().with_standing_orders();
        self.play(feed, Some(rng))?.map(|observation| observation.output).finished()
    }
}

/// A procedure whose type is known at compile time.
pub(super) struct Typed<'a, P: Procedure> {
    pub procedure: &'a P,
    pub get_views: fn(&P::Output) -> Option<Views>,
}

impl<P: Procedure<Output: Debug>> Drivers for Typed<'_, P> {
    type Output = P::Output;

    fn perform(&self, rng: &mut Seeded) -> Result<P::Output, Refusal> {
        Ok(self.procedure.perform(rng)?.into_outcome())
    }

    fn play(
        &self,
        feed: Feed<'_>,
        rng: Option<&mut dyn Rng>,
    ) -> Result<Progress<Observation<P::Output>>, Refusal> {
        Ok(self.procedure.play(feed, rng)?.map(|performed| {
            let views = (self.get_views)(&performed);
            Observation { output: performed.into_outcome(), views }
        }))
    }

    fn odds_from(&self, prefix: &Log, budget: &mut Budget) -> Result<Odds<P::Output>, Refusal> {
        self.procedure.odds_from(prefix, budget)
    }

    fn perform_logged(&self, rng: &mut Seeded) -> Result<(P::Output, Log), Refusal> {
        self.procedure.perform_logged(rng).map(|(performed, log)| (performed.into_outcome(), log))
    }
}

/// A type-erased procedure, whose output is a [`Summary`].
pub(super) struct Untyped<'a>(pub &'a dyn AnyProcedure);

impl Drivers for Untyped<'_> {
    type Output = Summary;

    fn perform(&self, rng: &mut Seeded) -> Result<Summary, Refusal> {
        self.0.perform(rng)
    }

    fn play(
        &self,
        feed: Feed<'_>,
        rng: Option<&mut dyn Rng>,
    ) -> Result<Progress<Observation<Summary>>, Refusal> {
        Ok(self.0.play(feed, rng)?.map(|outcome| Observation {
            output: outcome.summary.clone(),
            views: Some(Views { summary: outcome.summary, appearance: outcome.appearance }),
        }))
    }

    fn odds_from(&self, prefix: &Log, budget: &mut Budget) -> Result<Odds<Summary>, Refusal> {
        self.0.odds_from(prefix, budget, Viewer::Gm)
    }
}
