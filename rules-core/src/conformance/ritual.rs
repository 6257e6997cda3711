//! The kit's entry points for rituals and procedures, and the laws that only rituals have.

use alloc::{collections::BTreeSet, string::ToString, vec::Vec};
use core::fmt::Debug;

use rules_engine::{
    Budget, Code, Fraction, Log, Maximise, Odds, Procedure, Refusal, best::AdvicePart,
};

use super::{
    drivers::{Typed, Untyped, Views},
    failure::{Check, Failure, check_json_round_trip, require},
    laws::check_laws,
    passed::{BestPlayStatus, Passed},
};
use crate::{
    Outcome, Ritual, Scenario, Summary,
    runtime::{AnyRitual, Goal},
    view::Viewer,
};

/// An arbitrary goal, under which some choices are worth making and some are not.
const GOAL: &str = "control - 2*loose - 0.25*not none";

/// Each form of the policy that must achieve the value of best play, with its name in a failure.
const POLICY_FORMS: [(Option<AdvicePart>, &str); 3] = [
    (None, "its own choices"),
    (Some(AdvicePart::Cases), "the policy's cases"),
    (Some(AdvicePart::Maxims), "the policy's text"),
];

/// Runs [`check`] on each of a ritual's specimens, and returns the coverage of each, in order.
///
/// # Errors
///
/// Returns the first check that fails.
pub fn check_ritual<R: Ritual<Output: Debug>>() -> Result<Vec<Passed>, Failure> {
    R::specimens().iter().map(check).collect()
}

/// Runs the checks from [`Check::Runs`] to [`Check::Secrets`] on one scenario. They are seeded, so
/// the result is deterministic. [`Passed::best_play`] says if the check of best play was skipped.
///
/// # Errors
///
/// Returns the first check that fails.
pub fn check<R: Ritual<Output: Debug>>(scenario: &Scenario<R>) -> Result<Passed, Failure> {
    check_json_round_trip(scenario, Check::Serde)?;
    let ritual = scenario.prepare()?;
    let get_views = |outcome: &R::Output| {
        Some(Views { summary: outcome.summary(), appearance: outcome.appearance() })
    };
    let (passed, odds) = check_laws(&Typed { procedure: &ritual, get_views })?;
    let odds = odds.map(Outcome::summary);
    check_measures(&odds)?;
    let best_play = check_best_play(&odds, Goal::of_typed(GOAL, &ritual)?, |goal| {
        let best = ritual.best(|outcome| goal.worth(&outcome.summary()))?;
        let advice = best.advice();
        let solve = |part: Option<AdvicePart>| {
            let following = part.map(|part| best.following(&advice, part));
            Ok(following.as_ref().unwrap_or(&best).odds()?.map(Outcome::summary))
        };
        Ok(BestPlay { value: best.value.clone(), odds: POLICY_FORMS.map(|(part, _)| solve(part)) })
    })?;
    Ok(Passed { best_play, ..passed })
}

/// As [`check`], for a type-erased ritual.
pub(super) fn check_untyped(ritual: &dyn AnyRitual) -> Result<BestPlayStatus, Failure> {
    let (_, odds) = check_laws(&Untyped(ritual.procedure()))?;
    check_measures(&odds)?;
    check_best_play(&odds, Goal::parse(GOAL, ritual)?, |goal| {
        let best = ritual.best(goal)?;
        let solve = |part: Option<AdvicePart>| {
            let following = part.map(|part| best.following(part));
            let procedure = following.as_ref().unwrap_or(&best.procedure);
            procedure.odds_from(&Log::default(), &mut Budget::default(), Viewer::Gm)
        };
        Ok(BestPlay { value: best.value.clone(), odds: POLICY_FORMS.map(|(part, _)| solve(part)) })
    })
}

/// Runs the checks that apply to any procedure.
///
/// # Errors
///
/// Returns the first check that fails.
///
/// ```
/// use rules_core::{conformance::check_procedure, dice};
///
/// assert!(check_procedure(&dice!("3d6"))?.brute_forced);
/// # Ok::<(), rules_core::conformance::Failure>(())
/// ```
pub fn check_procedure<P: Procedure<Output: Debug>>(procedure: &P) -> Result<Passed, Failure> {
    check_laws(&Typed { procedure, get_views: |_| None }).map(|(passed, _)| passed)
}

/// Checks that every outcome has each measure exactly once.
fn check_measures(odds: &Odds<Summary>) -> Result<(), Failure> {
    for name in list_measures(odds) {
        let has_measure_once = |summary: &Summary| {
            summary.measures.iter().filter(|(key, _)| *key == name).count() == 1
        };
        require!(
            odds.values().all(has_measure_once),
            Sum,
            "{name} is measured with chance {}",
            odds.chance(has_measure_once)
        );
    }
    Ok(())
}

/// Returns the name of each measure that any outcome has.
fn list_measures(odds: &Odds<Summary>) -> BTreeSet<&str> {
    odds.values().flat_map(|summary| summary.measures.iter().map(|(name, _)| name)).collect()
}

/// The solution of best play for one goal.
struct BestPlay {
    /// The expected value of the goal that the solver claims.
    value: Fraction,
    /// The odds under each of the [`POLICY_FORMS`].
    odds: [Result<Odds<Summary>, Refusal>; POLICY_FORMS.len()],
}

/// Checks best play for `goal`, and for that goal plus a fraction of every measure, on which other
/// choices may depend.
fn check_best_play(
    standing_odds: &Odds<Summary>,
    goal: Goal,
    solve: impl Fn(&Goal) -> Result<BestPlay, Refusal>,
) -> Result<BestPlayStatus, Failure> {
    let measures = list_measures(standing_odds);
    let with_measures = (!measures.is_empty()).then(|| goal.clone().plus_measures(measures));
    for (goal, suffix) in [(Some(goal), ""), (with_measures, " plus every measure")] {
        let Some(goal) = goal else { continue };
        let BestPlay { value: claimed, odds: policy_odds } = match solve(&goal) {
            Err(error) if error.code() == Code::Forbidden => return Ok(BestPlayStatus::Undefined),
            Err(error) if error.code() == Code::OverBudget => {
                return Ok(BestPlayStatus::OverBudget);
            }
            best => best?,
        };
        let standing_value = goal.value(standing_odds);
        require!(
            claimed >= standing_value,
            Best,
            "it claims {claimed} for {GOAL}{suffix}, and the standing orders get {standing_value}"
        );
        for (odds, (_, name)) in policy_odds.into_iter().zip(POLICY_FORMS) {
            let achieved = odds.map(|odds| goal.value(&odds));
            let achieved_text =
                achieved.as_ref().map_or_else(ToString::to_string, ToString::to_string);
            require!(
                achieved.is_ok_and(|value| value == claimed),
                Best,
                "it claims {claimed} for {GOAL}{suffix}, and following {name} gives: {achieved_text}"
            );
        }
    }
    Ok(BestPlayStatus::Checked)
}
