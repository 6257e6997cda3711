//! Exact distributions, against xdy and eurydice.

use std::hint::black_box;

use rules_core::{Dice, Odds, Probability, Procedure, engine::driver::Solver};
use ruleset_runequest::Ending;
use ruleset_tde::{Rulings, SkillCheck};
use summon_benches::Suite;
use xdy::{Budget, Distribution, DistributionPlan, Evaluator, Unobserved, Weight};

use crate::ATTRIBUTES;

fn plan_distribution(evaluator: &Evaluator) -> DistributionPlan<'_> {
    evaluator.plan_distribution([]).unwrap()
}

fn build_distribution(plan: &DistributionPlan<'_>) -> Distribution {
    plan.build(Budget::UNLIMITED, &Unobserved).unwrap()
}

fn to_probability(weight: &Weight, total: &Weight) -> Probability {
    format!("{weight}/{total}").parse().unwrap()
}

/// Three custom dice, whose faces carry the excess, plus 64 for a 1 or 256 for a 20.
fn compile_check_dice(modifier: i32) -> Evaluator {
    let die = |attribute: i32| {
        let face = |face: i32| {
            (face - attribute - modifier).max(0)
                + 64 * i32::from(face == 1)
                + 256 * i32::from(face == 20)
        };
        format!("1D{:?}", Vec::from_iter((1..=20).map(face)))
    };
    Evaluator::new(xdy::compile(&ATTRIBUTES.map(die).join(" + ")).unwrap())
}

/// Returns the weight of each quality level from 0 to 6, out of 8000 x 6.
fn count_quality_levels(totals: &Distribution, rating: i32) -> [u64; 7] {
    let mut levels = [0; 7];
    let level = |points: i32| ((points + 2) / 3).clamp(1, 6) as usize;
    for (sum, weight) in totals {
        let (points_left, weight) = (rating - sum % 64, weight.to_f64() as u64);
        match (sum / 64 % 4, sum / 256) {
            (2.., _) => {
                (1..=6).for_each(|bonus| levels[level(points_left.max(0) + bonus)] += weight)
            }
            (_, ..2) if points_left >= 0 => levels[level(points_left)] += 6 * weight,
            _ => levels[0] += 6 * weight,
        }
    }
    levels
}

fn build_skill_check(rating: i32, modifier: i32) -> SkillCheck {
    SkillCheck::new(black_box(ATTRIBUTES), rating, modifier, &Rulings::default()).unwrap()
}

pub fn bench_quality_levels(suite: &mut Suite) {
    let (ratings, dice) = (0..=20, Vec::from_iter((-5..=5).map(compile_check_dice)));
    let modifiers = Vec::from_iter((-5..).zip(dice.iter().map(plan_distribution)));
    let mut solver = Solver::default();
    for (modifier, dice) in &modifiers {
        for rating in ratings.clone() {
            let odds = build_skill_check(rating, *modifier).odds().unwrap();
            assert_eq!(solver.odds(&build_skill_check(rating, *modifier)).unwrap(), odds);
            let levels = odds.map(|checked| checked.quality());
            for (level, weight) in
                (0..).zip(count_quality_levels(&build_distribution(dice), rating))
            {
                assert_eq!(levels.of(&level), Probability::new(weight, 48_000).unwrap());
            }
        }
    }

    let (workload, dice) = ("Exact 3d20 quality levels", &modifiers[3].1);
    suite.measure(workload, "Summon", || build_skill_check(black_box(10), black_box(-2)).odds());
    suite.measure(workload, "xdy", || {
        count_quality_levels(&build_distribution(black_box(dice)), black_box(10))
    });

    let workload = "The same, 21 ratings x 11 modifiers";
    suite.measure(workload, "Summon", || {
        let mut solver = Solver::default();
        for (modifier, _) in &modifiers {
            ratings.clone().for_each(|rating| {
                drop(black_box(solver.odds(&build_skill_check(rating, *modifier))))
            });
        }
    });
    suite.measure(workload, "xdy, one distribution a modifier", || {
        for (_, dice) in &modifiers {
            let shared = build_distribution(black_box(dice));
            ratings.clone().for_each(|rating| _ = black_box(count_quality_levels(&shared, rating)));
        }
    });
}

/// A state is 100 x (the demon's POW + damage) + damage. A final state is 10,000 x its kind + 100 x
/// attempts + damage.
const EURYDICE_BINDING: &str = include_str!("binding.eurydice");

pub fn bench_binding(suite: &mut Suite) {
    let program = eurydice_engine::Program::compile(EURYDICE_BINDING).unwrap();
    let run_peer = || eurydice_engine::Engine::new().run_program(black_box(&program));
    let run_summon = || crate::prepare_binding().odds().unwrap();

    let encoded = run_summon().map(|end| {
        let kinds = [Ending::Bound, Ending::Fumble, Ending::OutOfAttempts, Ending::Nothing];
        let kind = kinds.iter().position(|kind| *kind == end.ending).unwrap() as i32 + 1;
        10_000 * kind + 100 * end.attempts + end.pow_damage
    });
    assert_floats_match(&run_peer(), &encoded);
    suite.measure("Exact RuneQuest binding", "Summon", run_summon);
    suite.measure("Exact RuneQuest binding", "eurydice_engine", run_peer);
}

/// Asserts that the distributions agree. eurydice computes exactly, but returns only floats.
pub fn assert_floats_match(peer_result: &eurydice_engine::RunReport, summon_result: &Odds<i32>) {
    let peer_result = peer_result.outputs[0].distribution.entries();
    assert_eq!(peer_result.len(), summon_result.values().len());
    peer_result.for_each(|(outcome, chance)| {
        assert!((summon_result.of(&outcome[0]).to_f64() / chance - 1.0).abs() < 1e-12)
    });
}

/// Asserts that xdy gives `summon_result` for `notation`, then times it.
pub fn bench_xdy(suite: &mut Suite, workload: &str, notation: &str, summon_result: &Odds<i32>) {
    let evaluator = Evaluator::new(xdy::compile(notation).unwrap());
    let plan = plan_distribution(&evaluator);
    let peer_result = build_distribution(&plan);
    assert_eq!(summon_result.values().len(), peer_result.len());
    assert!(
        peer_result.iter().all(|(total, weight)| summon_result.of(&total)
            == to_probability(weight, peer_result.total()))
    );
    suite.measure(workload, "xdy", || build_distribution(black_box(&plan)));
}

pub fn bench_sums(suite: &mut Suite) {
    for notation in ["16d8+76", "100d100"] {
        let (dice, workload) = (Dice::parse(notation).unwrap(), format!("Exact {notation}"));
        assert_eq!(Procedure::odds(&dice).unwrap(), dice.odds());
        suite.measure(&workload, "Summon", || black_box(dice).odds());
        suite
            .measure(&workload, "Summon, through the solver", || Procedure::odds(black_box(&dice)));
        bench_xdy(suite, &workload, notation, &dice.odds());
    }
}
