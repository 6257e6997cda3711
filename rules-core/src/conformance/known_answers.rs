//! Comparison of a ritual with independently computed answers.

use alloc::{
    collections::BTreeMap,
    format,
    string::{String, ToString},
    vec::Vec,
};

use rules_engine::{Fraction, Maximise};
use serde::Deserialize;
use serde_json::Value;

use super::failure::{Check, Failure, require};
use crate::{
    Fate, Harm, Odds, Outcome, Probability, Ritual, Scenario,
    outcome::Outcomes,
    runtime::{Goal, Input},
};

type Distribution<T> = BTreeMap<T, Probability>;

/// A line that gives exact odds.
#[derive(Deserialize)]
struct ExpectedOdds {
    fate: Distribution<Fate>,
    harm: Distribution<Harm>,
    measures: BTreeMap<String, Distribution<i32>>,
}

/// A line that gives typed dice and their outcome.
#[derive(Deserialize)]
struct ExpectedRoll {
    dice: Vec<i32>,
    fate: Fate,
    harm: Harm,
    measures: BTreeMap<String, i32>,
}

/// Checks a ritual against JSON lines, and returns the number of lines. Each has a `scenario` and:
///
/// - its exact `fate`, `harm` and `measures`, as the `odds` command prints them; or
/// - typed `dice`, and the `fate`, `harm` and any `measures` that they give; or
/// - a `goal`, and its `value` under best play; or
/// - the field that its refusal `names`: its whole path, or the end of it.
///
/// # Errors
///
/// Fails [`Check::KnownAnswer`] if `lines` is blank or an answer differs, and [`Check::Runs`] if a line
/// is malformed or its scenario is refused. The detail has the number of the line.
pub fn known_answers<R: Ritual>(lines: &str) -> Result<usize, Failure> {
    require!(!lines.trim().is_empty(), KnownAnswer, "there are no answers to check");
    for (index, line) in lines.lines().enumerate() {
        let add_line_number = |failure: Failure| Failure {
            detail: format!("line {}: {}", index + 1, failure.detail),
            ..failure
        };
        check_line::<R>(line).map_err(add_line_number)?;
    }
    Ok(lines.lines().count())
}

/// Checks one JSON line, whose keys decide which kind of answer it is.
fn check_line<R: Ritual>(line: &str) -> Result<(), Failure> {
    let answer: Value = serde_json::from_str(line).map_err(to_parse_failure)?;
    let ritual = Input::try_from(&answer["scenario"])?
        .read()
        .and_then(|scenario: Scenario<R>| scenario.prepare());
    if let Some(field) = answer["names"].as_str() {
        let refusal = ritual.err();
        let path = format!(".{}", refusal.as_ref().map_or("", |refusal| refusal.field()));
        require!(
            path.ends_with(&format!(".{field}")),
            KnownAnswer,
            "expected a refusal of {field}, got {refusal:?}"
        );
    } else if let Some(goal) = answer["goal"].as_str() {
        let (ritual, expected) =
            (ritual?, Fraction::deserialize(&answer["value"]).map_err(to_parse_failure)?);
        let goal = Goal::of_typed(goal, &ritual)?;
        let actual = ritual.best(|outcome| goal.worth(&outcome.summary()))?.value;
        require!(actual == expected, KnownAnswer, "expected the value {expected}, got {actual}");
    } else if answer["dice"].is_array() {
        let expected = ExpectedRoll::deserialize(&answer).map_err(to_parse_failure)?;
        let actual = ritual?.resolve(&expected.dice)?.0.summary();
        let measures_match =
            expected.measures.iter().all(|(name, value)| actual.measures.get(name) == Some(*value));
        require!(
            measures_match && (actual.fate, actual.harm) == (Some(expected.fate), expected.harm),
            KnownAnswer,
            "got {actual}"
        );
    } else {
        let expected: ExpectedOdds = serde_json::from_str(line).map_err(to_parse_failure)?;
        let odds = ritual?.odds()?;
        require!(
            to_distribution(&odds.fates()) == expected.fate,
            KnownAnswer,
            "got {:?}",
            odds.fates()
        );
        require!(
            to_distribution(&odds.harms()) == expected.harm,
            KnownAnswer,
            "got {:?}",
            odds.harms()
        );
        for (name, expected) in expected.measures {
            let actual = odds.map(|outcome| outcome.measures().get(&name).unwrap_or(i32::MIN));
            require!(to_distribution(&actual) == expected, KnownAnswer, "got {name} {actual:?}");
        }
    }
    Ok(())
}

fn to_distribution<T: Copy + Ord>(odds: &Odds<T>) -> Distribution<T> {
    odds.iter().map(|(value, chance)| (*value, chance)).collect()
}

fn to_parse_failure(error: impl ToString) -> Failure {
    Failure { check: Check::Runs, detail: error.to_string() }
}
