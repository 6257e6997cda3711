//! The traits that a rule implements, and the result of running one.

use alloc::vec::Vec;
use core::{
    fmt,
    hash::Hash,
    ops::{ControlFlow, Deref},
};

use rand_core::Rng;

use crate::{
    Budget, Dice, Log, Odds, Refusal, Table,
    answer::{Answer, Options, Progress, Status},
    driver::{self, Feed, Rule},
};

/// A rule that rolls dice, written once as a [`step`](Self::step). The provided methods roll it,
/// replay it from typed dice, and compute its exact odds.
///
/// A step must be pure and make a bounded number of draws (rolls and choices). A loop is written by
/// returning `Continue`, which may return to an earlier state. A rule with one step and no detail
/// can implement the shorter [`Throw`].
///
/// ```
/// use core::ops::ControlFlow::{self, Break, Continue};
/// use rules_engine::{Procedure, Seeded, Table, dice};
///
/// /// Up to three tries at a six. The output is the number of the try that succeeded.
/// struct ThreeTries;
///
/// impl Procedure for ThreeTries {
///     type State = u8;
///     type Output = Option<u8>;
///     type Detail = ();
///
///     fn step(&self, failed: u8, table: &mut impl Table) -> ControlFlow<Option<u8>, u8> {
///         match table.roll("try", dice!("1d6")) {
///             6 => Break(Some(failed + 1)),
///             _ if failed == 2 => Break(None),
///             _ => Continue(failed + 1),
///         }
///     }
/// }
///
/// assert_eq!(ThreeTries.odds()?.of(&None).to_string(), "125/216");
/// assert_eq!(*ThreeTries.resolve(&[2, 6])?.0, Some(2));
/// assert!(ThreeTries.perform(&mut Seeded::new(1))?.is_none_or(|tries| tries <= 3));
/// # Ok::<(), rules_engine::Refusal>(())
/// ```
pub trait Procedure {
    /// The data that one step passes to the next, starting at its default. The solver merges equal
    /// states, so a smaller state is solved faster.
    type State: Clone + Default + Eq + Hash;
    /// The result of a run, and the value type of the odds.
    type Output: Ord + Hash;
    /// Extra data that a run records through [`Table::note`], and that the odds ignore.
    type Detail: Default;

    /// Runs one step from `state`. Returns `Break` with the output, or `Continue` with the next
    /// state.
    fn step(
        &self,
        state: Self::State,
        table: &mut impl Table<Detail = Self::Detail>,
    ) -> ControlFlow<Self::Output, Self::State>;

    /// Whether every step after the first behaves exactly as that of `other`, from any state. If
    /// so, a [`Solver`](driver::Solver) solves those steps once for both. `false` is always
    /// correct.
    fn goes_on_like(&self, other: &Self) -> bool {
        let _ = other;
        false
    }

    /// Rolls the procedure with `rng`, following the standing order at each choice. This does not
    /// allocate.
    ///
    /// # Errors
    ///
    /// Any refusal that the rule passes to [`Table::refuse`], or
    /// [`OverBudget`](crate::Code::OverBudget) if the run exceeds 10,000 steps or the default
    /// [`Budget`].
    #[inline(always)]
    fn perform(&self, rng: &mut (impl Rng + ?Sized)) -> Result<Performed<Self>, Refusal> {
        driver::perform(self, rng, &mut ()).map(Performed::new)
    }

    /// Rolls the same dice as [`perform`](Self::perform), and also returns their log.
    ///
    /// # Errors
    ///
    /// As for [`perform`](Self::perform).
    #[inline]
    fn perform_logged(
        &self,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<(Performed<Self>, Log), Refusal> {
        let mut log = Log::with_default_capacity();
        Ok((Performed::new(driver::perform(self, rng, &mut log)?), log))
    }

    /// Runs the procedure with the given `totals` as its rolls, following standing orders.
    ///
    /// # Errors
    ///
    /// [`BadAnswer`](crate::Code::BadAnswer) if there are too few or too many totals, or one is
    /// impossible for its dice. Otherwise as for [`perform`](Self::perform).
    fn resolve(&self, totals: &[i32]) -> Result<(Performed<Self>, Log), Refusal> {
        let answers: Vec<_> = totals.iter().copied().map(Answer::Total).collect();
        self.play(Feed::new(&answers).with_standing_orders(), None)?.finished()
    }

    /// Runs the procedure until `answers` are exhausted, and pauses at the next roll or choice. A
    /// choice follows its standing order if the next answer is a roll.
    ///
    /// # Errors
    ///
    /// As for [`play`](Self::play).
    fn replay(&self, answers: &[Answer]) -> Result<Progress<Performed<Self>>, Refusal> {
        self.play(Feed::new(answers), None)
    }

    /// Runs the procedure with the faces and choices of an `earlier` log, for example after a
    /// forgotten modifier is added. Each is reused for the draw with the same key and dice. The run
    /// pauses at a draw that the log does not have.
    ///
    /// # Errors
    ///
    /// As for [`play`](Self::play).
    fn rework(&self, earlier: &Log) -> Result<Progress<Performed<Self>>, Refusal> {
        self.play(Feed::reusing(earlier), None)
    }

    /// Runs the procedure with the answers of `feed`. `rng` rolls the dice that the feed generates.
    ///
    /// # Errors
    ///
    /// [`BadAnswer`](crate::Code::BadAnswer) if an answer does not fit its roll or choice, or
    /// answers remain at the end. Otherwise as for [`perform`](Self::perform).
    fn play(
        &self,
        mut feed: Feed<'_>,
        rng: Option<&mut dyn Rng>,
    ) -> Result<Progress<Performed<Self>>, Refusal> {
        let mut log = Log::with_default_capacity();
        let status = self.play_on(&mut feed, rng, &mut log)?;
        feed.ensure_consumed()?;
        Ok(Progress { log, status })
    }

    /// Runs the procedure as one of several that share a `feed` and a `log`.
    ///
    /// # Errors
    ///
    /// As for [`play`](Self::play), except that unused answers stay in `feed`.
    fn play_on(
        &self,
        feed: &mut Feed<'_>,
        rng: Option<&mut dyn Rng>,
        log: &mut Log,
    ) -> Result<Status<Performed<Self>>, Refusal> {
        Ok(match feed.run(self, rng, log)? {
            Status::Done(result) => Status::Done(Performed::new(result)),
            Status::Needs(need) => Status::Needs(need),
        })
    }

    /// Computes the exact odds of each output, following standing orders.
    ///
    /// # Errors
    ///
    /// As for [`odds_within`](Self::odds_within) with the default [`Budget`].
    fn odds(&self) -> Result<Odds<Self::Output>, Refusal> {
        self.odds_within(Budget::default())
    }

    /// Computes the exact odds, with at most `budget` units of work.
    ///
    /// # Errors
    ///
    /// [`OverBudget`](crate::Code::OverBudget) if the budget is exhausted or the rule may never
    /// end, or any refusal that the rule passes to [`Table::refuse`] on any path.
    fn odds_within(&self, mut budget: Budget) -> Result<Odds<Self::Output>, Refusal> {
        self.odds_from(&Log::default(), &mut budget)
    }

    /// Computes the exact odds given the draws in `prefix`, a partial log of this procedure. The
    /// work is subtracted from `budget`.
    ///
    /// # Errors
    ///
    /// As for [`odds_within`](Self::odds_within).
    fn odds_from(&self, prefix: &Log, budget: &mut Budget) -> Result<Odds<Self::Output>, Refusal> {
        driver::solve(self, prefix, budget)
    }

    /// Computes the exact odds given that the run starts with `answers`.
    ///
    /// # Errors
    ///
    /// As for [`replay`](Self::replay) and [`odds`](Self::odds).
    fn odds_after(&self, answers: &[Answer]) -> Result<Odds<Self::Output>, Refusal> {
        self.odds_from(&self.replay(answers)?.log, &mut Budget::default())
    }

    /// Computes the exact odds after each option of the choice at which `answers` pause. The result
    /// is empty if they pause at a roll or finish the run.
    ///
    /// # Errors
    ///
    /// As for [`odds_after`](Self::odds_after).
    fn options_after(&self, answers: &[Answer]) -> Result<Options<Self::Output>, Refusal> {
        let get_odds = |option| self.odds_after(&[answers, &[option]].concat());
        self.replay(answers)?
            .need()
            .map_or(Ok(Vec::new()), |need| need.compute_option_odds(get_odds))
    }
}

impl<P: Procedure + ?Sized> Rule for P {
    type State = P::State;
    type Output = P::Output;
    type Detail = P::Detail;

    #[inline(always)]
    fn advance(
        &self,
        state: P::State,
        table: &mut impl Table<Detail = P::Detail>,
    ) -> ControlFlow<P::Output, P::State> {
        self.step(state, table)
    }
}

/// A [`Procedure`] of one step, with no detail.
///
/// ```
/// use rules_engine::{Procedure, Table, Throw, dice};
///
/// struct Skill(i32);
///
/// impl Throw for Skill {
///     type Output = bool;
///
///     fn throw(&self, table: &mut impl Table) -> bool {
///         table.under("skill", dice!("d100"), self.0)
///     }
/// }
/// assert_eq!(Skill(35).odds()?.of(&true).to_string(), "7/20");
/// # Ok::<(), rules_engine::Refusal>(())
/// ```
pub trait Throw {
    /// The result of a run, and the value type of the odds.
    type Output: Ord + Hash;

    /// Runs the rule, making its rolls and choices on `table`.
    fn throw(&self, table: &mut impl Table) -> Self::Output;
}

impl<T: Throw> Procedure for T {
    type State = ();
    type Output = T::Output;
    type Detail = ();

    #[inline(always)]
    fn step(&self, (): (), table: &mut impl Table<Detail = ()>) -> ControlFlow<T::Output> {
        ControlFlow::Break(self.throw(table))
    }
}

impl Throw for Dice {
    type Output = i32;

    fn throw(&self, table: &mut impl Table) -> i32 {
        table.roll("roll", *self)
    }
}

/// The result of one run of the procedure `P`: its output, to which it dereferences, and its
/// detail. Only the drivers create one, so it is always a result that the rule can produce.
pub struct Performed<P: Procedure + ?Sized> {
    outcome: P::Output,
    detail: P::Detail,
}

impl<P: Procedure + ?Sized> Performed<P> {
    #[inline(always)]
    fn new((outcome, detail): (P::Output, P::Detail)) -> Self {
        Self { outcome, detail }
    }

    /// Wraps a value of the odds as a result, for a procedure that has no detail.
    #[doc(hidden)]
    pub fn without_detail(outcome: P::Output) -> Self {
        Self::new((outcome, Default::default()))
    }

    /// The data that the run recorded through [`Table::note`].
    pub fn detail(&self) -> &P::Detail {
        &self.detail
    }

    /// Returns the output, and drops the detail.
    pub fn into_outcome(self) -> P::Output {
        self.outcome
    }
}

impl<P: Procedure + ?Sized> Deref for Performed<P> {
    type Target = P::Output;

    fn deref(&self) -> &P::Output {
        &self.outcome
    }
}

// Deriving these traits would require them of `P` itself.
impl<P: Procedure<Output: Clone, Detail: Clone> + ?Sized> Clone for Performed<P> {
    fn clone(&self) -> Self {
        Self::new((self.outcome.clone(), self.detail.clone()))
    }
}

impl<P: Procedure<Detail: PartialEq> + ?Sized> PartialEq for Performed<P> {
    fn eq(&self, other: &Self) -> bool {
        (&self.outcome, &self.detail) == (&other.outcome, &other.detail)
    }
}

impl<P: Procedure<Detail: Eq> + ?Sized> Eq for Performed<P> {}

impl<P: Procedure<Output: fmt::Debug, Detail: fmt::Debug> + ?Sized> fmt::Debug for Performed<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Performed").field(&self.outcome).field(&self.detail).finish()
    }
}
