//! Rules at and past the solver's limits.

use std::ops::ControlFlow::{Break, Continue};

use rules_engine::{
    Budget, Code, Dice, Fraction, Log, OpenDice, Procedure, Seeded, Table, Throw, dice, open_dice,
};

use crate::{get_code, get_message, make_ratio, parse_probability};

#[test]
fn a_pool_with_too_many_sums_is_refused() {
    let rule = procedure!(|_state: (), table| -> i32 {
        Break(table.pool(dice!("d100"), [("die", 0); 3], |die, _| [die as u8; 2], |[sum, _]| sum))
    });
    assert_eq!(get_code(rule.odds()), Code::OverBudget);
}

#[test]
fn outputs_merge_though_their_hashes_collide() {
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
    struct CollidingHash(i32);

    impl std::hash::Hash for CollidingHash {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            hasher.write_i32(self.0 % 3);
        }
    }
    let rule = procedure!(|_state: (), table| -> CollidingHash {
        Break(CollidingHash(table.roll("a", dice!("2d3")) + table.roll("b", dice!("2d100"))))
    });
    let odds = rule.odds().unwrap();
    assert_eq!((odds.values().len(), odds.map(|sum| sum.0).mean()), (203, Fraction::from(105)));
}

#[test]
fn odds_stay_exact_past_128_bits() {
    let many_steps = procedure!(|state: (i32, i32), table| -> i32 {
        let next = (state.0 + 1, state.1 + table.roll("die", dice!("1d3")));
        if next.0 == 90 { Break(next.1) } else { Continue(next) }
    });
    assert_eq!(many_steps.odds().unwrap(), dice!("90d3").odds());
    let one_step = procedure!(|_state: (), table| -> usize {
        Break((0..15).take_while(|_| table.under("die", dice!("d100"), 10)).count())
    });
    assert_eq!(one_step.odds().unwrap().of(&15), parse_probability("1/1000000000000000"));
    let big_pool = procedure!(|_state: (), table| -> i32 {
        Break(table.pool(dice!("1d6"), [("die", 0); 30], |die, _| [die as u8], |[sum]| sum))
    });
    assert_eq!(big_pool.odds().unwrap(), dice!("30d6").odds());
    assert_eq!(Procedure::odds(&dice!("50d6")).unwrap(), dice!("50d6").odds());
}

#[test]
fn a_nonterminating_rule_is_refused_by_every_driver() {
    let endless = procedure!(|_state: (), _table| -> () { Continue(()) });
    assert!(get_message(endless.perform(&mut Seeded::new(0))).contains("10000 steps"));
    assert!(get_message(endless.replay(&[])).contains("10000 steps"));
    assert!(get_message(endless.odds()).contains("never ends"));

    let explodes = procedure!(|_state: (), table| -> usize {
        Break((0..).take_while(|_| table.roll("die", dice!("1d6+10")) < 16).count())
    });
    assert!(get_message(explodes.odds()).contains("1000 draws"));
    assert!(explodes.replay(&[]).unwrap().need().is_some());
}

#[test]
fn a_budget_counts_paths_outputs_and_rows() {
    // 100 paths and 100 outputs.
    assert!(dice!("d100").odds_within(Budget(200)).is_ok());
    assert!(get_message(dice!("d100").odds_within(Budget(199))).contains("budget"));
    // The rows held may be a fiftieth of the budget.
    assert!(dice!("d20000").odds_within(Budget(1_000_000)).is_ok());
    assert_eq!(get_code(dice!("d20000").odds_within(Budget(999_999))), Code::OverBudget);
    // Longer fractions cost more, row for row.
    let [short, long] = [(dice!("300d2"), 301), (dice!("600d2"), 601)].map(|(dice, row_count)| {
        let mut remaining = Budget::default();
        dice.odds_from(&Log::default(), &mut remaining).unwrap();
        let cost = Budget::default().0 - remaining.0;
        assert_eq!(get_code(dice.odds_within(Budget(cost - 1))), Code::OverBudget);
        cost / row_count
    });
    assert!(short < long);
    let nine_rolls = procedure!(|_state: (), table| -> i32 {
        Break((0..9).map(|_| table.roll("die", dice!("d100"))).sum())
    });
    assert_eq!(get_code(nine_rolls.odds_within(Budget(5000))), Code::OverBudget);
}

#[test]
fn a_rule_may_charge_its_own_work_and_refuse() {
    let expensive = procedure!(|round: u8, table| -> () {
        table.spend(50_000_000);
        if round == 2 { Break(()) } else { Continue(round + 1) }
    });
    assert_eq!(get_code(expensive.perform(&mut Seeded::new(0))), Code::OverBudget);
    assert_eq!(get_code(expensive.odds()), Code::OverBudget);
    assert_eq!(get_code(rules_engine::Maximise::best(&expensive, |()| 0.into())), Code::OverBudget);
    let at_limit = procedure!(|_state: (), table| -> () {
        table.spend(Budget::default().0);
        Break(())
    });
    assert!(at_limit.perform(&mut Seeded::new(0)).is_ok());
    let cheap = procedure!(|_state: (), table| -> () {
        table.spend(1);
        Break(())
    });
    assert!(cheap.perform(&mut Seeded::new(0)).is_ok());

    let refusing = procedure!(|_state: (), table| -> i32 {
        let face = table.roll("die", dice!("d6"));
        for text in ["first", "second"].into_iter().filter(|_| face > 1) {
            table.refuse(rules_engine::Refusal::new(Code::Forbidden, "", text));
        }
        Break(face)
    });
    assert_eq!(
        [get_message(refusing.resolve(&[2])), get_message(refusing.odds())],
        ["first", "first"]
    );
    assert_eq!(get_message(rules_engine::Maximise::best(&refusing, |_| 0.into())), "first");
    assert!(refusing.replay(&[]).unwrap().need().is_some());
}

/// Returns the budget that solving `rule` consumes.
fn measure_work(rule: &impl Procedure) -> u64 {
    let mut remaining = Budget::default();
    rule.odds_from(&Log::default(), &mut remaining).unwrap();
    Budget::default().0 - remaining.0
}

#[test]
fn dice_that_are_read_in_one_path_are_still_charged_for_their_cases() {
    struct SinglePath(u8);

    impl Throw for SinglePath {
        type Output = bool;

        fn throw(&self, table: &mut impl Table) -> bool {
            match self.0 {
                0 => table.under("sum", dice!("50d50"), 0),
                1 => table.under("kept", dice!("10d40kh9"), 0),
                2 => table.under("open", open_dice!("20d20!"), 1000),
                3 => table.hits_to("hits", open_dice!("100d6!"), 5, 200) < 0,
                _ => table.pool(dice!("d2000"), [("die", 0); 4], |_, _| [0], |_| true),
            }
        }
    }
    // Each takes at least a step for each total, for each pair of a total and a face that is kept,
    // for each pair of a total and a count of extra rolls, or for each face.
    for (kind, min_work) in (0..).zip([2450, 350 * 40, 360 * 49, 100 * 200, 8000]) {
        assert!(measure_work(&SinglePath(kind)) >= min_work, "{kind}");
    }
}

#[test]
fn a_long_chain_is_cheap_and_a_dense_loop_is_expensive() {
    // 300 states of 6 paths, each a few operations on whole numbers of about 1,000 bits.
    let chain = procedure!(|total: i32, table| -> () {
        let total = total + table.roll("die", dice!("d6-1"));
        if total < 300 { Continue(total) } else { Break(()) }
    });
    assert!((1800 * 15..1800 * 60).contains(&measure_work(&chain)), "{}", measure_work(&chain));
    // Elimination among 30 states that all lead to one another takes a third of 30^3 products.
    let dense_loop = procedure!(|state: i32, table| -> i32 {
        let next = table.roll("room", dice!("d31-1"));
        if next < 30 { Continue(next) } else { Break(state) }
    });
    assert!(measure_work(&dense_loop) > 9000 * 15);
}

#[test]
fn sums_stay_exact_at_the_overflow_boundary() {
    struct Open(u32, i32);

    impl Throw for Open {
        type Output = i32;

        fn throw(&self, table: &mut impl Table) -> i32 {
            table.roll_to("dice", Dice::new(self.0, 2, 0).and_then(OpenDice::new), self.1)
        }
    }
    for count in (50..66).chain(114..130) {
        let (dice, mean) = (Dice::new(count, 2, 0).unwrap(), make_ratio(3 * count, 2));
        assert_eq!(
            [dice.odds().mean(), Procedure::odds(&dice).unwrap().mean()],
            [mean.clone(), mean]
        );
    }
    // 20 coins throw 20 + 2m in C(m + 19, m) ways of 2^(20 + m).
    for extra in 30..48 {
        let ways = (1..=extra).fold(1_i128, |ways, m| ways * (m + 19) / m);
        let total = 20 + 2 * extra as i32;
        let actual = Open(20, total + 1).odds().unwrap().of(&total);
        assert_eq!(Fraction::from(actual), make_ratio(ways, 1_i128 << (20 + extra)));
    }
}
