//! Rules that can return to an earlier state, against their closed forms.

use std::ops::ControlFlow::{self, Break, Continue};

use proptest::prelude::*;
use rules_engine::{Answer, Budget, Code, Dice, Maximise, Procedure, Seeded, Table, dice};

use crate::{
    assert_rolls_fit, collect_rows, enumerate_rolls, get_code, get_message, make_ratio,
    parse_probability, tally_values,
};

/// The higher of two dice wins, and ties are rolled again.
struct Contest([u32; 2]);

impl Procedure for Contest {
    type State = ();
    type Output = bool;
    type Detail = ();

    fn step(&self, (): (), table: &mut impl Table) -> ControlFlow<bool> {
        let [first, second] = self.0.map(|sides| table.roll("die", Dice::new(1, sides, 0)));
        if first == second { Continue(()) } else { Break(first > second) }
    }
}

/// The gambler's ruin: stake one coin on a d6 until the purse is empty or reaches the goal.
#[derive(Clone, Copy)]
struct Ruin {
    purse: i32,
    goal: i32,
    winning_faces: i32,
}

impl Procedure for Ruin {
    type State = i32;
    type Output = bool;
    type Detail = ();

    fn step(&self, won: i32, table: &mut impl Table) -> ControlFlow<bool, i32> {
        let won = won + if table.under("bet", dice!("d6"), self.winning_faces) { 1 } else { -1 };
        match self.purse + won {
            0 => Break(false),
            purse if purse == self.goal => Break(true),
            _ => Continue(won),
        }
    }
}

/// The pass line at craps.
struct Craps;

impl Procedure for Craps {
    type State = Option<i32>;
    type Output = bool;
    type Detail = ();

    fn step(&self, point: Option<i32>, table: &mut impl Table) -> ControlFlow<bool, Option<i32>> {
        match (point, table.roll("throw", dice!("2d6"))) {
            (None, 7 | 11) => Break(true),
            (None, 2 | 3 | 12) | (Some(_), 7) => Break(false),
            (Some(point), total) if total == point => Break(true),
            (_, total) => Continue(point.or(Some(total))),
        }
    }
}

/// A rule whose next state follows from this one and a d6.
struct Walk(fn(u32, i32) -> ControlFlow<(), u32>);

impl Procedure for Walk {
    type State = u32;
    type Output = ();
    type Detail = ();

    fn step(&self, state: u32, table: &mut impl Table) -> ControlFlow<(), u32> {
        self.0(state, table.roll("die", dice!("d6")))
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(60))]

    #[test]
    fn rerolled_ties_do_not_affect_the_odds(first in 1..=8_u32, second in 2..=8_u32) {
        let rolls = enumerate_rolls(2, 8).filter(|faces| faces[0] <= first as i32 && faces[1] <= second as i32);
        let decided = rolls.filter(|faces| faces[0] != faces[1]).map(|faces| faces[0] > faces[1]);
        prop_assert_eq!(collect_rows(Contest([first, second]).odds()), tally_values(decided));
    }

    #[test]
    fn the_gamblers_ruin_matches_its_closed_form(purse in 1..=12, distance in 1..=12, winning_faces in 1..=5) {
        let goal = purse + distance;
        // The sums of (q/p)^k below the purse and below the goal, both times p^goal.
        let (p, q) = (i128::from(winning_faces), i128::from(6 - winning_faces));
        let sum = |below: i32| (0..below).map(|k| q.pow(k as u32) * p.pow((goal - k) as u32)).sum::<i128>();
        let odds = collect_rows(Ruin { purse, goal, winning_faces }.odds());
        prop_assert_eq!(&odds[&true], &make_ratio(sum(purse), sum(goal)));
    }
}

#[test]
fn the_pass_line_wins_244_in_495() {
    assert_eq!(Craps.odds().unwrap().of(&true), parse_probability("244/495"));
    assert_rolls_fit(&Craps);
}

#[test]
fn a_loop_is_replayed_paused_and_solved_from_a_prefix() {
    let (won, log) = Contest([6, 6]).resolve(&[3, 3, 5, 5, 2, 1]).unwrap();
    assert_eq!((*won, log.draws().count()), (true, 6));

    let parse_answers = |text| Answer::list(text).unwrap();
    assert!(Contest([6, 6]).replay(&parse_answers("3 3")).unwrap().need().is_some());
    // Four faces lose to a 5, and one ties with it for an even chance.
    assert_eq!(
        Contest([6, 6]).odds_after(&parse_answers("3 3 5")).unwrap().of(&true),
        parse_probability("3/4")
    );
    assert_eq!(
        Craps.odds_after(&parse_answers("4 5 5 9")).unwrap().of(&true),
        parse_probability("1/3")
    );
    let fair = Ruin { purse: 3, goal: 10, winning_faces: 3 };
    assert_eq!(
        fair.odds_after(&parse_answers("1 6 1 6 1")).unwrap().of(&true),
        parse_probability("2/5")
    );
}

#[test]
fn a_rule_that_may_never_end_is_refused() {
    let stuck = Walk(|_, _| Continue(0));
    let late_trap = Walk(|state, face| match (state, face) {
        (0, 1..=5) => Break(()),
        (..20, _) => Continue(state + 1),
        _ => Continue(20 + (state + face as u32) % 7),
    });
    for rule in [&stuck, &late_trap] {
        assert!(get_message(rule.odds()).contains("never ends"));
        assert!(get_message(rule.best(|()| 1.into())).contains("never ends"));
    }
    assert_eq!(get_code(stuck.perform(&mut Seeded::new(0))), Code::OverBudget);
}

#[test]
fn a_loop_that_is_too_large_is_refused() {
    let counting = Walk(|state, face| if face == 6 { Break(()) } else { Continue(state + 1) });
    let resetting = Walk(|state, face| match face {
        1 => Break(()),
        2 => Continue(0),
        _ => Continue(state + 1),
    });
    for rule in [counting, resetting] {
        assert_eq!(get_code(rule.odds_within(Budget(20_000))), Code::OverBudget);
    }
    let long = Ruin { purse: 30, goal: 60, winning_faces: 3 };
    assert_eq!(get_code(long.odds_within(Budget(1000))), Code::OverBudget);
    assert_eq!(long.odds().unwrap().of(&true), parse_probability("1/2"));
}
