//! Tests of the ruleset against its text.

mod abilities;
mod campaign;
mod fate_points;
mod ritual;
mod secrets;

use rules_core::campaign::Report;
use ruleset_tde::{prelude::*, *};

fn build_mage() -> Mage {
    Mage::new(14, 14, 14, 18, 200)
}

/// Starts a campaign at 06:00, and summons `creature` with `dice` as the rolls.
fn cast_with_dice(creature: Creature, dice: &[i32]) -> (Campaign<Mage>, Report<Event>) {
    let mut campaign = Campaign::new(build_mage(), 0).unwrap();
    campaign.begin(Action::Cast(Call::new(creature, Plan::default()))).unwrap();
    dice.iter().for_each(|total| _ = campaign.answer(*total).unwrap());
    let report = campaign.finish().unwrap();
    (campaign, report)
}

/// Builds the action that gives `order` to the gotongi.
fn build_order(order: Order) -> Action {
    Action::Order { demon: "gotongi".into(), order }
}

/// Formats a refusal as its field and, in brackets, its key without the prefix. One that this crate
/// does not declare has its code there instead.
fn format_refusal(refusal: &Refusal) -> String {
    let code = refusal.code().to_string();
    let reason = refusal.key().strip_prefix("tde.").unwrap_or(&code);
    format!("{} ({reason})", refusal.field())
}

/// Asserts that `result` is the refusal that [`format_refusal`] formats as `expected`.
#[track_caller]
fn assert_refused<T>(result: Result<T, Refusal>, expected: &str) {
    assert_eq!(result.err().as_ref().map(format_refusal).as_deref(), Some(expected));
}
