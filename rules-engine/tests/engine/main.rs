//! The engine, tested through its public API.

/// Creates a procedure from the body of its step.
macro_rules! procedure {
    (|$state:ident: $type:ty, $table:ident| -> $output:ty $body:block) => {{
        struct Rule;
        impl rules_engine::Procedure for Rule {
            type State = $type;
            type Output = $output;
            type Detail = ();

            fn step(&self, $state: $type, $table: &mut impl rules_engine::Table<Detail = ()>) -> std::ops::ControlFlow<$output, $type> $body
        }
        Rule
    }};
}

mod best;
mod dice;
mod known_odds;
mod limits;
mod loops;
mod mechanics;
mod names;
mod probability;
mod refusals;
mod replay;
mod solver;

use std::{collections::BTreeMap, fmt::Debug};

use rules_engine::{Code, Fraction, Odds, Probability, Procedure, Refusal, Seeded};

fn make_ratio(ways: impl Into<i128>, total: impl Into<i128>) -> Fraction {
    format!("{}/{}", ways.into(), total.into()).parse().unwrap()
}

/// Iterates over every sequence of faces of `count` dice.
fn enumerate_rolls(count: u32, sides: u32) -> impl Iterator<Item = Vec<i32>> + Clone {
    let face = move |roll_index: u32, die| (roll_index / sides.pow(die) % sides + 1) as i32;
    (0..sides.pow(count))
        .map(move |roll_index| (0..count).map(|die| face(roll_index, die)).collect())
}

/// Computes the distribution of a list of equally likely `values`.
fn tally_values<T: Ord>(values: impl Iterator<Item = T>) -> BTreeMap<T, Fraction> {
    let mut counts = BTreeMap::<T, u32>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let total: u32 = counts.values().sum();
    counts.into_iter().map(|(value, count)| (value, make_ratio(count, total))).collect()
}

/// Unwraps `odds` into a map from each value to its probability.
fn collect_rows<T: Ord>(odds: Result<Odds<T>, Refusal>) -> BTreeMap<T, Fraction> {
    odds.unwrap().into_rows().into_iter().map(|(value, chance)| (value, chance.into())).collect()
}

/// Asserts that seeded rolls give each value within five standard deviations of its exact odds.
#[track_caller]
fn assert_rolls_fit(rule: &impl Procedure<Output: Debug>) {
    let (odds, mut rng, run_count) = (collect_rows(rule.odds()), Seeded::new(1), 4000);
    let rolled =
        tally_values((0..run_count).map(|_| rule.perform(&mut rng).unwrap().into_outcome()));
    assert!(rolled.keys().all(|value| odds.contains_key(value)), "{rolled:?}");
    for (value, chance) in &odds {
        let (frequency, chance) =
            (rolled.get(value).map_or(0.0, Fraction::to_f64), chance.to_f64());
        let tolerance = 5.0 * (chance / f64::from(run_count)).sqrt() + 1.0 / f64::from(run_count);
        assert!((frequency - chance).abs() <= tolerance, "{value:?}: {frequency} against {chance}");
    }
}

fn parse_probability(text: &str) -> Probability {
    text.parse().unwrap()
}

/// Asserts that `result` is a refusal with the message key `engine.{expected_key}`, and returns it.
#[track_caller]
fn assert_refused<T>(result: Result<T, Refusal>, expected_key: &str) -> Refusal {
    let refusal = result.err().expect("a refusal");
    assert_eq!(refusal.key().strip_prefix("engine."), Some(expected_key), "{refusal}");
    refusal
}

/// Returns the code of a refusal that has no field.
#[track_caller]
fn get_code<T>(result: Result<T, Refusal>) -> Code {
    let refusal = result.err().expect("a refusal");
    assert_eq!(refusal.field(), "", "{refusal}");
    refusal.code()
}

/// Returns the whole text of a refusal, including its field.
#[track_caller]
fn get_message<T>(result: Result<T, Refusal>) -> String {
    result.err().expect("a refusal").to_string()
}
