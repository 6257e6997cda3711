//! Tests of the ruleset against its text.

mod campaign;
mod elementals;
mod lords;
mod ritual;
mod servant_actions;

use rules_core::campaign::Report;
use ruleset_stormbringer::{prelude::*, *};
use serde_json::Value;

/// Builds a sorcerer of rank 2, with a limit of three bound demons.
fn build_sorcerer() -> Sorcerer {
    Sorcerer { skills: Skills::all(70), ..Sorcerer::new(20, 18, 7) }
}

/// Starts a campaign whose sorcerer has the demons in the JSON array `bound`.
fn start_with_bound(bound: Value) -> Campaign<Sorcerer> {
    Campaign::new(Sorcerer { bound: serde_json::from_value(bound).unwrap(), ..build_sorcerer() }, 0)
        .unwrap()
}

/// Runs `action` with `dice` as its rolls, and asserts that it needs no more.
fn play_action(
    campaign: &mut Campaign<Sorcerer>,
    action: Value,
    dice: &[i32],
) -> Result<Report<Event>, Refusal> {
    let mut progress = campaign.begin(serde_json::from_value(action).unwrap())?;
    for total in dice {
        progress = campaign.answer(*total).unwrap();
    }
    assert_eq!(progress.need(), None);
    campaign.finish()
}

/// Runs `action`, and formats its events or its refusal.
fn play_and_format(campaign: &mut Campaign<Sorcerer>, action: Value, dice: &[i32]) -> String {
    match play_action(campaign, action, dice) {
        Ok(report) => Vec::from_iter(report.happened().map(ToString::to_string)).join(" "),
        Err(refusal) => format!("refused: {}", format_refusal(&refusal)),
    }
}

/// Formats the chance that `action` has `result`, as a whole percentage.
fn format_chance(campaign: &Campaign<Sorcerer>, action: Value, result: &str) -> String {
    let odds = campaign.odds(&serde_json::from_value(action).unwrap()).unwrap();
    format!("{:.0}", odds.chance(|summary| summary.result.name == result))
}

/// Formats a refusal as its field and, in brackets, its key without the prefix. One that this crate
/// does not declare has its code there instead.
fn format_refusal(refusal: &Refusal) -> String {
    let code = refusal.code().to_string();
    let reason = refusal.key().strip_prefix("stormbringer.").unwrap_or(&code);
    format!("{} ({reason})", refusal.field())
}

/// Asserts that `result` is the refusal that [`format_refusal`] formats as `expected`.
#[track_caller]
fn assert_refused<T>(result: Result<T, Refusal>, expected: &str) {
    assert_eq!(result.err().as_ref().map(format_refusal).as_deref(), Some(expected));
}
