//! Best play: every choice made so as to maximise the mean of a goal, exactly.

mod advice;
mod game;
mod interceptor;
mod maxims;
mod summary;
mod trace;

use alloc::{collections::BTreeSet, format, string::String, sync::Arc, vec::Vec};
use core::{
    fmt,
    ops::{ControlFlow, Deref},
};

pub use self::advice::{Advice, Bound, Case, Maxim};
use self::{
    game::Game,
    interceptor::{Choice, ChoiceInterceptor, PoolMode},
    summary::Situation,
    trace::{Path, StepTrace},
};
use crate::{
    Budget, Code, Fraction, Procedure, Refusal, Table,
    driver::{Meter, Rows},
    names::quoted,
};

/// Gives every [`Procedure`] its best play.
pub trait Maximise: Procedure {
    /// The same procedure, with the best options as its standing orders. Ties follow its own,
    /// as far as it then still ends.
    ///
    /// It is refused if an open choice can follow a secret, since the best option might then
    /// depend on what the chooser cannot see.
    ///
    /// ```
    /// use rules_engine::{Maximise, Procedure, Table, Throw, dice};
    ///
    /// /// Roll a die, and keep it or take a second instead.
    /// struct SecondChance;
    ///
    /// impl Throw for SecondChance {
    ///     type Output = i32;
    ///
    ///     fn throw(&self, table: &mut impl Table) -> i32 {
    ///         let first = table.roll("first", dice!("d6"));
    ///         match table.choose_from("next", &["keep", "again"], 0) {
    ///             0 => first,
    ///             _ => table.roll("second", dice!("d6")),
    ///         }
    ///     }
    /// }
    ///
    /// let best = SecondChance.best(|face| (*face).into())?;
    /// assert_eq!(best.value.to_string(), "17/4");
    /// assert_eq!(best.advice()[0].maxims[0].to_string(), "again when first is 3 or less");
    /// assert_eq!(*best.resolve(&[3, 1])?.0, 1);
    /// # Ok::<(), rules_engine::Refusal>(())
    /// ```
    fn best(&self, goal: impl Fn(&Self::Output) -> Fraction) -> Result<Best<&Self>, Refusal> {
        Best::of(self, goal, Budget::default())
    }
}

impl<P: Procedure + ?Sized> Maximise for P {}

/// A procedure under best play, held by any pointer `H`. It is itself a [`Procedure`], so it is
/// rolled, replayed and solved like any other.
pub struct Best<H: Deref<Target: Procedure>> {
    procedure: H,
    solution: Arc<Solution<<H::Target as Procedure>::State>>,
    /// If present, choices follow this and not the solution.
    guide: Option<Guide>,
    /// The mean of the goal.
    pub value: Fraction,
}

// A derive would require the procedure itself to be `Clone`.
impl<H: Deref<Target: Procedure> + Clone> Clone for Best<H> {
    fn clone(&self) -> Self {
        Self {
            procedure: self.procedure.clone(),
            solution: self.solution.clone(),
            guide: self.guide.clone(),
            value: self.value.clone(),
        }
    }
}

impl<H: Deref<Target: Procedure>> fmt::Debug for Best<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Best")
            .field("value", &self.value)
            .field("following", &self.guide.as_ref().map(|guide| guide.part))
            .finish_non_exhaustive()
    }
}

struct Solution<S> {
    /// The index of the best option, wherever it is not the standing order.
    policy: Rows<(S, Path), usize>,
    pool_mode: PoolMode,
    reached: Vec<Situation>,
}

/// The part of [`Advice`] that [`Best::following`] plays by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AdvicePart {
    /// The cases. A choice that has none is refused.
    Cases,
    /// The maxims. A choice to which none applies is made by best play.
    Maxims,
}

#[derive(Clone)]
struct Guide {
    part: AdvicePart,
    /// Each choice's advice, and the sorted keys of its cases.
    advice: Vec<(Advice, Vec<String>)>,
}

impl Guide {
    /// The index of the advised option, or `None` if the maxims give none.
    fn find_option(
        &self,
        trace: &StepTrace,
        choice: &Choice<'_>,
    ) -> Result<Option<usize>, Refusal> {
        let (label, figures) = (choice.label.words(), trace.list_figures());
        let advice = self.advice.iter().find(|(advice, _)| advice.choice == label);
        let name = match self.part {
            AdvicePart::Cases => advice.and_then(|(it, keys)| it.find_case(keys, &figures)),
            AdvicePart::Maxims => match advice.and_then(|(it, _)| it.find_maxim(&figures)) {
                None => return Ok(None),
                Some(Maxim { option: None, .. }) => return Ok(Some(choice.usual)),
                Some(Maxim { option, .. }) => option.as_deref(),
            },
        };
        let index = (0..choice.option_count).find(|it| Some(&*(choice.get_name)(*it)) == name);
        index.map(Some).ok_or_else(|| {
            let message = format!(
                "the policy has no option for a case of {}; name each part of the state that it \
                 depends on with `consider`",
                quoted(label)
            );
            Refusal::new(Code::Missing, "", message)
        })
    }
}

impl<H: Deref<Target: Procedure>> Best<H> {
    /// As [`Maximise::best`], within any `budget`.
    pub fn of(
        procedure: H,
        goal: impl Fn(&<H::Target as Procedure>::Output) -> Fraction,
        budget: Budget,
    ) -> Result<Self, Refusal> {
        let mut meter = Meter::new(budget);
        let (mut game, pool_mode) = Game::explore(&*procedure, PoolMode::Reading, &mut meter)?;
        let value = game.solve(goal, &mut meter)?;
        let (policy, reached) = game.into_policy();
        let solution = Arc::new(Solution { policy, pool_mode, reached });
        Ok(Self { procedure, solution, guide: None, value })
    }

    /// For each choice that best play can come to, how to make it.
    pub fn advice(&self) -> Vec<Advice> {
        summary::summarize_policy(&self.solution.reached)
    }

    /// The same procedure as a reader of `advice` would play it, knowing only the figures. If the
    /// advice is correct, the goal's mean under this procedure is [`value`](Self::value).
    #[must_use]
    pub fn following(&self, advice: &[Advice], part: AdvicePart) -> Self
    where
        H: Clone,
    {
        let with_keys = |advice: &Advice| {
            let keys = BTreeSet::from_iter(advice.cases.iter().flat_map(|case| case.when.keys()));
            (advice.clone(), keys.into_iter().cloned().collect())
        };
        let guide = Guide { part, advice: advice.iter().map(with_keys).collect() };
        Self { guide: Some(guide), ..self.clone() }
    }
}

impl<P: Procedure + ?Sized, H: Deref<Target = P>> Procedure for Best<H> {
    type State = P::State;
    type Output = P::Output;
    type Detail = P::Detail;

    fn step(
        &self,
        state: P::State,
        table: &mut impl Table<Detail = P::Detail>,
    ) -> ControlFlow<P::Output, P::State> {
        let Solution { policy, pool_mode, .. } = &*self.solution;
        let trace = StepTrace {
            observations: self.guide.as_ref().map(|_| Vec::new()),
            ..StepTrace::default()
        };
        let mut table = ChoiceInterceptor::new(table, trace, *pool_mode, |table, trace, choice| {
            let advised = self.guide.as_ref().map_or(Ok(None), |it| it.find_option(trace, &choice));
            let advised = advised.map_err(|refusal| table.refuse(refusal)).ok().flatten();
            let best = advised.unwrap_or_else(|| {
                let row = policy.find(&(state.clone(), trace.path.clone()));
                row.map_or(choice.usual, |row| policy.rows[row].1)
            });
            table.draw_option(choice.label, choice.option_count, choice.get_name, best)
        });
        self.procedure.step(state.clone(), &mut table)
    }
}
