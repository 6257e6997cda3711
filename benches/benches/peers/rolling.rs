//! Single rolls, against handwritten code, tyche and xdy.

use std::hint::black_box;

use rules_core::{Odds, Procedure, Seeded, rand_core::Rng};
use ruleset_runequest::{Contested, Ending};
use ruleset_tde::{Checked, Rulings, SkillCheck};
use summon_benches::Suite;
use tyche::dice::{Roller, roller::FastRand};
use xdy::{Evaluation, Evaluator};

use crate::ATTRIBUTES;

/// The rolls that the two rules need, from one library or another.
trait DiceSource {
    fn roll_three_d20(&mut self) -> [i32; 3];
    fn roll_sum<const COUNT: u8, const SIDES: u8>(&mut self) -> i32;
}

/// Lemire's unbiased method on our own generator, with one `u64` for each die.
struct Handwritten(Seeded);

impl DiceSource for Handwritten {
    fn roll_three_d20(&mut self) -> [i32; 3] {
        [(); 3].map(|()| self.roll_sum::<1, 20>())
    }

    fn roll_sum<const COUNT: u8, const SIDES: u8>(&mut self) -> i32 {
        let mut die = || loop {
            let product = u128::from(self.0.next_u64()) * u128::from(SIDES);
            if product as u64 >= u64::from(SIDES).wrapping_neg() % u64::from(SIDES) {
                break (product >> 64) as i32 + 1;
            }
        };
        (0..COUNT).map(|_| die()).sum()
    }
}

struct TycheDice(FastRand);

impl DiceSource for TycheDice {
    fn roll_three_d20(&mut self) -> [i32; 3] {
        let dice = tyche::Dice::new(3, 20);
        let rolled = self.0.roll(&dice, true).unwrap();
        [0, 1, 2].map(|die| rolled.rolls[die].val.into())
    }

    fn roll_sum<const COUNT: u8, const SIDES: u8>(&mut self) -> i32 {
        self.0.roll(&tyche::Dice::new(COUNT, SIDES), true).unwrap().total().unwrap().into()
    }
}

struct TycheRaw(FastRand);

impl DiceSource for TycheRaw {
    fn roll_three_d20(&mut self) -> [i32; 3] {
        [(); 3].map(|()| self.roll_sum::<1, 20>())
    }

    fn roll_sum<const COUNT: u8, const SIDES: u8>(&mut self) -> i32 {
        (0..COUNT).map(|_| i32::from(self.0.roll_die(SIDES).val)).sum()
    }
}

/// Keeps each evaluation, whose records are xdy's log.
struct Xdy {
    evaluators: [Evaluator; 5],
    rng: Seeded,
    log: Vec<Evaluation>,
}

impl Xdy {
    fn new() -> Self {
        let evaluators = ["3D20", "1D6", "1D100", "3D8", "1D3"]
            .map(|dice| Evaluator::new(xdy::compile(dice).unwrap()));
        Self { evaluators, rng: Seeded::new(1), log: Vec::new() }
    }

    fn evaluate(&mut self, index: usize) -> &Evaluation {
        self.log.push(self.evaluators[index].evaluate([], &mut self.rng).unwrap());
        &self.log[self.log.len() - 1]
    }
}

impl DiceSource for Xdy {
    fn roll_three_d20(&mut self) -> [i32; 3] {
        self.evaluate(0).records[0].results[..].try_into().unwrap()
    }

    fn roll_sum<const COUNT: u8, const SIDES: u8>(&mut self) -> i32 {
        self.evaluate([20, 6, 100, 8, 3].iter().position(|sides| *sides == SIDES).unwrap()).result
    }
}

fn roll_skill_check(source: &mut impl DiceSource, &(targets, rating): &([i32; 3], i32)) -> Checked {
    let (mut points_left, mut ones, mut twenties) = (rating, 0, 0);
    for (die, target) in source.roll_three_d20().into_iter().zip(targets) {
        points_left -= (die - target).max(0);
        ones += i32::from(die == 1);
        twenties += i32::from(die == 20);
    }
    let level = |points: i32| ((points + 2) / 3).clamp(1, 6);
    match points_left {
        _ if ones >= 2 => Checked::Critical(level(points_left.max(0) + source.roll_sum::<1, 6>())),
        _ if twenties >= 2 => Checked::Botch,
        ..0 => Checked::Failure,
        _ => Checked::Success(level(points_left)),
    }
}

fn roll_binding(
    source: &mut impl DiceSource,
    &(pow, wizardry, limit): &(i32, i32, i32),
) -> Contested {
    if source.roll_sum::<1, 100>() > wizardry.clamp(5, 95) {
        return Contested::new(Ending::Nothing, 0, 0, 0);
    }
    let (demon, mut damage) = (source.roll_sum::<3, 8>() + 8, 0);
    for attempt in 1..=limit {
        let chance = (50 + 5 * (pow - damage + wizardry / 10 - demon)).clamp(5, 95);
        match source.roll_sum::<1, 100>() {
            roll if roll <= chance => return Contested::new(Ending::Bound, attempt, damage, 0),
            roll if roll >= (96 + (chance + 9) / 20).min(100) => {
                return Contested::new(Ending::Fumble, attempt, damage, 0);
            }
            _ => damage = (damage + source.roll_sum::<1, 3>()).min(pow),
        }
    }
    Contested::new(Ending::OutOfAttempts, limit, damage, 0)
}

/// Asserts that 200,000 calls of `roll` fit `odds`, then times it.
fn check_and_measure<T: Ord + Copy, R>(
    suite: &mut Suite,
    [workload, variant]: [&str; 2],
    odds: &Odds<T>,
    mut roll: impl FnMut() -> (T, R),
) {
    let sample = Vec::from_iter((0..200_000).map(|_| roll().0));
    for (outcome, chance) in odds.iter() {
        let (count, expected) = (
            sample.iter().filter(|sampled| *sampled == outcome).count(),
            200_000.0 * chance.to_f64(),
        );
        assert!(
            (count as f64 - expected).abs() < 6.0 * expected.sqrt() + 6.0,
            "{variant} deviates from the exact odds"
        );
    }
    suite.measure(workload, variant, roll);
}

/// Times a procedure against the same rule implemented with each library.
macro_rules! bench_rolls {
    ($suite:ident, $workload:literal, $procedure:expr, $rule:ident, $inputs:expr) => {
        let (procedure, inputs, mut rng) = ($procedure, $inputs, Seeded::new(1));
        let odds = procedure.odds().unwrap();
        let (mut handwritten, mut xdy) = (Handwritten(Seeded::new(1)), Xdy::new());
        let (mut dice, mut raw) =
            (TycheDice(FastRand::with_seed(1)), TycheRaw(FastRand::with_seed(1)));
        check_and_measure($suite, [$workload, "Summon"], &odds, || {
            (*black_box(&procedure).perform(&mut rng).unwrap(), ())
        });
        check_and_measure($suite, [$workload, "by hand"], &odds, || {
            ($rule(&mut handwritten, black_box(&inputs)), ())
        });
        check_and_measure($suite, [$workload, "tyche, through Dice"], &odds, || {
            ($rule(&mut dice, black_box(&inputs)), ())
        });
        check_and_measure($suite, [$workload, "tyche, raw"], &odds, || {
            ($rule(&mut raw, black_box(&inputs)), ())
        });

        let workload = concat!($workload, ", logged");
        check_and_measure($suite, [workload, "Summon"], &odds, || {
            let (performed, log) = black_box(&procedure).perform_logged(&mut rng).unwrap();
            (*performed, log)
        });
        check_and_measure($suite, [workload, "xdy"], &odds, || {
            ($rule(&mut xdy, black_box(&inputs)), std::mem::take(&mut xdy.log))
        });
    };
}

pub fn bench_skill_check(suite: &mut Suite) {
    let procedure = SkillCheck::new(ATTRIBUTES, 10, -2, &Rulings::default()).unwrap();
    bench_rolls!(
        suite,
        "Roll a 3d20 check",
        procedure,
        roll_skill_check,
        (ATTRIBUTES.map(|attribute| attribute - 2), 10)
    );
}

pub fn bench_binding(suite: &mut Suite) {
    bench_rolls!(suite, "Roll a binding", crate::prepare_binding(), roll_binding, (19, 76, 7));
}
