//! Exact odds for one procedure after another, with the work that they have in common done once.

use alloc::{collections::VecDeque, vec::Vec};
use core::fmt;

use super::{
    explorer::Explorer,
    solve::{from_states, round},
    tally::Tally,
};
use crate::{
    Odds, Procedure, Refusal,
    driver::budget::{Budget, Fault},
    probability::Weight,
};

/// The oldest sequel makes way when there are so many, or their odds have so many rows.
const MOST_SEQUELS: usize = 128;
const MOST_ROWS: usize = 50_000;

/// Solves procedures that are much alike, such as the points of a sweep, faster than each alone.
///
/// It keeps the sums and pools that their first steps roll, and the odds of the later steps of
/// those that [go on alike](Procedure::goes_on_like). What it has solved before changes neither an
/// answer nor the work that is charged for it.
///
/// ```
/// use rules_engine::{Dice, Procedure, driver::Solver};
///
/// let mut solver = Solver::default();
/// for bonus in 0..10 {
///     let dice = Dice::new(3, 6, bonus)?;
///     assert_eq!(solver.odds(&dice)?, Procedure::odds(&dice)?);
/// }
/// # Ok::<(), rules_engine::Refusal>(())
/// ```
pub struct Solver<P: Procedure, T = <P as Procedure>::Output> {
    read: fn(P::Output) -> T,
    explorer: Explorer<'static, u64, P::Detail>,
    tally: Tally<P::Output, P::State, u128>,
    sequels: VecDeque<CachedContinuation<P, T>>,
    rows: usize,
}

impl<P: Procedure, T> fmt::Debug for Solver<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("cached_continuation_count", &self.sequels.len())
            .field("cached_row_count", &self.rows)
            .finish_non_exhaustive()
    }
}

/// How a procedure ends from the states that its first step can leave.
struct CachedContinuation<P: Procedure, T> {
    procedure: P,
    /// Their weights have no common factor.
    states: Vec<(P::State, u128)>,
    odds: Odds<T>,
    work: u64,
}

impl<P: Procedure<Output: Clone> + Clone> Default for Solver<P> {
    fn default() -> Self {
        Self::with_projection(|output| output)
    }
}

impl<P: Procedure + Clone, T: Clone + Ord> Solver<P, T> {
    /// A solver whose odds are of what `read` makes of each output.
    pub fn with_projection(read: fn(P::Output) -> T) -> Self {
        let (explorer, tally) = (Explorer::new(&[], Budget(0)), Tally::new(1));
        Self { read, explorer, tally, sequels: VecDeque::new(), rows: 0 }
    }

    /// As [`Procedure::odds`].
    pub fn odds(&mut self, procedure: &P) -> Result<Odds<T>, Refusal> {
        self.odds_within(procedure, &mut Budget::default())
    }

    /// The same, with the work taken from `budget`.
    pub fn odds_within(&mut self, procedure: &P, budget: &mut Budget) -> Result<Odds<T>, Refusal> {
        let (tally, start) = (&mut self.tally, [(P::State::default(), 1)]);
        tally.start_again();
        self.explorer.start_again(*budget);
        let first = round(procedure, &mut self.explorer, tally, &start);
        *budget = self.explorer.meter.left();
        if first == Err(Fault::Overflow) {
            return Ok(from_states(procedure, &[], &start, budget)?.map_into(self.read));
        }
        first?;

        let ended =
            tally.outputs.rows.drain(..).map(|(it, weight)| ((self.read)(it), weight.into()));
        let (ended, total) = (ended.collect(), tally.total.into());
        let mut states = core::mem::take(&mut tally.states.rows);
        let weights = states.iter().map(|(_, weight)| *weight);
        let Some(factor) = weights.clone().reduce(|all, next| all.common_factor(&next)) else {
            return Ok(Odds::from_weights(ended, total));
        };
        let going_on = weights.sum::<u128>();
        states.iter_mut().for_each(|(_, weight)| *weight /= factor);
        Ok(self.sequel(procedure, states, budget)?.mix_with(going_on.into(), ended, total))
    }

    fn sequel(
        &mut self,
        procedure: &P,
        states: Vec<(P::State, u128)>,
        budget: &mut Budget,
    ) -> Result<&Odds<T>, Fault> {
        let serves = |known: &CachedContinuation<P, T>| {
            procedure.goes_on_like(&known.procedure)
                && known.states == states
                && known.work <= budget.0
        };
        if let Some(place) = self.sequels.iter().position(serves) {
            budget.0 -= self.sequels[place].work;
            return Ok(&self.sequels[place].odds);
        }
        let before = budget.0;
        let odds = from_states(procedure, &[], &states, budget)?.map_into(self.read);
        while (self.sequels.len() >= MOST_SEQUELS || self.rows >= MOST_ROWS)
            && let Some(oldest) = self.sequels.pop_back()
        {
            self.rows -= oldest.odds.values().len();
        }
        self.rows += odds.values().len();
        let (procedure, work) = (procedure.clone(), before - budget.0);
        Ok(&self.sequels.push_front_mut(CachedContinuation { procedure, states, odds, work }).odds)
    }
}
