//! A reused `Solver`: its odds against enumeration, and the work that its cache saves.

use std::{
    cell::Cell,
    collections::BTreeMap,
    ops::ControlFlow::{self, Break, Continue},
};

use proptest::prelude::*;
use rules_engine::{
    Budget, Code, Dice, Fraction, Maximise, Procedure, Table, Throw, dice, driver::Solver,
};

use crate::{assert_rolls_fit, collect_rows, enumerate_rolls, get_code, make_ratio, tally_values};

thread_local!(static STEP_COUNT: Cell<u32> = const { Cell::new(0) });

/// Counts the calls of a rule's step during `operation`.
fn count_steps<T>(operation: impl FnOnce() -> T) -> u32 {
    STEP_COUNT.set(0);
    operation();
    STEP_COUNT.get()
}

/// A d6 above `gate` scores `forfeit`. Otherwise the score is the sum of two dice, in two steps.
#[derive(Clone, Copy, Debug)]
struct GatedSum {
    gate: i32,
    forfeit: i32,
    first_sides: u32,
    second_sides: u32,
}

const GATED_SUM: GatedSum = GatedSum { gate: 3, forfeit: 0, first_sides: 4, second_sides: 6 };

impl Procedure for GatedSum {
    type State = Option<i32>;
    type Output = i32;
    type Detail = ();

    fn step(&self, start: Option<i32>, table: &mut impl Table) -> ControlFlow<i32, Option<i32>> {
        STEP_COUNT.set(STEP_COUNT.get() + 1);
        match start {
            Some(start) => Break(start + table.roll("then", Dice::new(1, self.second_sides, 0))),
            None if !table.under("gate", dice!("d6"), self.gate) => Break(self.forfeit),
            None => Continue(Some(table.roll("start", Dice::new(1, self.first_sides, 0)))),
        }
    }

    fn goes_on_like(&self, other: &Self) -> bool {
        self.second_sides == other.second_sides
    }
}

impl GatedSum {
    fn enumerate_scores(self) -> impl Iterator<Item = i32> {
        let sums = (1..=self.first_sides)
            .flat_map(move |first| (1..=self.second_sides).map(move |second| first + second));
        (1..=6).flat_map(move |gate| {
            sums.clone().map(move |sum| if gate > self.gate { self.forfeit } else { sum as i32 })
        })
    }
}

/// The total by which three d6 exceed their `targets`, divided by `divisor`.
#[derive(Clone, Copy, Debug)]
struct Excess {
    targets: [i32; 3],
    divisor: i32,
}

impl Throw for Excess {
    type Output = i32;

    fn throw(&self, table: &mut impl Table) -> i32 {
        let score = |die: i32, target: i32| [(die - target).max(0) as u8];
        table.pool(dice!("d6"), self.targets.map(|target| ("die", target)), score, |[sum]| {
            sum / self.divisor
        })
    }
}

proptest! {
    #[test]
    fn the_cache_changes_neither_the_odds_nor_the_charged_work(
        cases in prop::collection::vec((0..=6, 0..12, 1..4_u32, 1..4_u32), 1..12),
    ) {
        let (mut reused, mut halving) = (Solver::default(), Solver::with_projection(|score: i32| score / 2));
        for (gate, forfeit, first_sides, second_sides) in cases {
            let (rule, mut budgets) = (GatedSum { gate, forfeit, first_sides, second_sides }, [Budget(999); 2]);
            prop_assert_eq!(collect_rows(reused.odds_within(&rule, &mut budgets[0])), tally_values(rule.enumerate_scores()));
            Solver::default().odds_within(&rule, &mut budgets[1])?;
            prop_assert_eq!(budgets[0], budgets[1]);
            prop_assert_eq!(collect_rows(halving.odds(&rule)), tally_values(rule.enumerate_scores().map(|score| score / 2)));
        }
    }

    #[test]
    fn pools_are_shared_only_if_their_scores_are_equal(
        cases in prop::collection::vec((prop::array::uniform3(3..6), 1..4), 1..40),
    ) {
        let mut solver = Solver::default();
        for (targets, divisor) in cases {
            let excess = |faces: Vec<i32>| (0..3).map(|die: usize| i32::max(faces[die] - targets[die], 0)).sum();
            let expected = tally_values(enumerate_rolls(3, 6).map(excess).map(|sum: i32| sum / divisor));
            prop_assert_eq!(collect_rows(solver.odds(&Excess { targets, divisor })), expected);
        }
    }

    #[test]
    fn sums_are_shared_only_with_the_same_dice(cases in prop::collection::vec((2..4_u32, 2..4_u32), 1..9)) {
        let mut solver = Solver::default();
        for (count, sides) in cases {
            let expected = tally_values(enumerate_rolls(count, sides).map(|faces| faces.iter().sum::<i32>()));
            prop_assert_eq!(collect_rows(solver.odds(&Dice::new(count, sides, 0).unwrap())), expected);
        }
    }
}

#[test]
fn equivalent_continuations_are_solved_once() {
    let mut solver = Solver::default();
    // The first step has a path for each start and one for the forfeit.
    assert_eq!(count_steps(|| solver.odds(&GATED_SUM)), 5 + 4 * 6);
    assert_eq!(count_steps(|| solver.odds(&GatedSum { second_sides: 8, ..GATED_SUM })), 5 + 4 * 8);
    assert_eq!(count_steps(|| solver.odds(&GatedSum { gate: 5, ..GATED_SUM })), 5);

    // The cache is bounded, both in entries and in rows.
    for others in [Vec::from_iter(10..300), vec![19_000, 19_001, 19_002, 9]] {
        others
            .into_iter()
            .for_each(|second_sides| _ = solver.odds(&GatedSum { second_sides, ..GATED_SUM }));
        assert_eq!(count_steps(|| solver.odds(&GATED_SUM)), 5 + 4 * 6);
        solver.odds(&GatedSum { second_sides: 2, ..GATED_SUM }).unwrap();
        assert_eq!(count_steps(|| solver.odds(&GATED_SUM)), 5);
    }
}

#[test]
fn a_solver_is_reusable_after_a_refusal_and_after_overflow() {
    let mut solver = Solver::default();
    solver.odds(&GATED_SUM).unwrap();
    for budget in [2, 20] {
        assert_eq!(get_code(solver.odds_within(&GATED_SUM, &mut Budget(budget))), Code::OverBudget);
        assert_eq!(
            collect_rows(solver.odds(&GATED_SUM)),
            tally_values(GATED_SUM.enumerate_scores())
        );
    }
    let mut solver = Solver::default();
    assert_eq!(
        solver.odds(&dice!("40d6")).unwrap().of(&40).to_string(),
        format!("1/{}", 6_u128.pow(40))
    );
    assert_eq!(solver.odds(&dice!("2d6")).unwrap().of(&7).to_string(), "1/6");
}

/// Rolls a d4 until the total reaches the target. The output is the excess.
#[derive(Clone)]
struct Climb(i32);

impl Procedure for Climb {
    type State = i32;
    type Output = i32;
    type Detail = ();

    fn step(&self, total: i32, table: &mut impl Table) -> ControlFlow<i32, i32> {
        STEP_COUNT.set(STEP_COUNT.get() + 1);
        let total = total + table.roll("climb", dice!("d4"));
        if total < self.0 { Continue(total) } else { Break(total - self.0) }
    }
}

#[test]
fn a_state_that_many_rounds_reach_is_explored_about_once() {
    let (target, mut visit_chances) = (200, vec![Fraction::from(1)]);
    for total in 1..target + 4_usize {
        let predecessors =
            visit_chances[total.saturating_sub(4)..total.min(target)].iter().cloned();
        visit_chances.push(predecessors.reduce(|sum, term| sum + term).unwrap() * make_ratio(1, 4));
    }
    let expected = BTreeMap::from_iter((0..).zip(visit_chances.split_off(target)));
    assert_eq!(collect_rows(Climb(200).odds()), expected);
    assert_eq!(
        Climb(200).best(|excess| i32::from(*excess == 0).into()).unwrap().value,
        expected[&0]
    );
    // Round by round it would take some 60,000 runs.
    assert!(count_steps(|| Climb(200).odds()) < 900);
}

/// The parity of a third of 2d6. The rule does not see the total itself.
struct Thirds;

impl Throw for Thirds {
    type Output = i32;

    fn throw(&self, table: &mut impl Table) -> i32 {
        STEP_COUNT.set(STEP_COUNT.get() + 1);
        table.roll_for("sum", dice!("2d6"), |total| total / 3 % 2)
    }
}

#[test]
fn consecutive_totals_with_equal_readings_are_one_path() {
    assert_eq!(
        collect_rows(Thirds.odds()),
        tally_values(enumerate_rolls(2, 6).map(|faces| (faces[0] + faces[1]) / 3 % 2))
    );
    // The groups are 2, 3 to 5, 6 to 8, 9 to 11, and 12.
    assert_eq!(count_steps(|| Thirds.odds()), 5);
    assert_eq!(Thirds.resolve(&[10]).unwrap().1.to_string(), "sum 2d6: 10");
    assert_rolls_fit(&Thirds);
}

#[test]
fn continuations_are_not_shared_by_default() {
    let mut solver = Solver::default();
    for target in [9, 10] {
        assert_eq!(solver.odds(&Climb(target)), Climb(target).odds());
    }
}

#[test]
fn a_roll_after_a_pool_is_independent() {
    let rule = procedure!(|_state: (), table| -> i32 {
        let pool = table.pool(dice!("d3"), [("die", 0); 2], |die, _| [die as u8], |[sum]| sum);
        Break(pool + table.roll("more", dice!("d3")))
    });
    assert_eq!(
        collect_rows(rule.odds()),
        tally_values(enumerate_rolls(3, 3).map(|faces| faces.iter().sum()))
    );
}
