//! Tests of the ruleset against its rulebook.

mod builder;
mod campaign;
mod powers;
mod ritual;

use ruleset_runequest::{build::*, prelude::*, *};

/// Starts a campaign with a design of `rank` that has POW 20, 300 points and distinct attributes.
fn start_design(rank: i32) -> Campaign<Wizard> {
    let attributes =
        Attributes { str: 10, con: 13, siz: 7, int: 12, dex: 11, cha: 3, added_pow: 2 };
    let design = Some(Build { attributes, ..Build::new(rank, 300, 18) }.into());
    Campaign::new(Wizard { design, ..Wizard::new(19, 76, 9) }, 0).unwrap()
}

/// Performs `action` with the given `dice`, and asserts that it needs exactly those.
fn act_with_dice(
    campaign: &mut Campaign<Wizard>,
    action: Action,
    dice: &[i32],
) -> Result<rules_core::campaign::Report<Event>, Refusal> {
    let mut progress = campaign.begin(action)?;
    for total in dice {
        progress = campaign.answer(*total).unwrap();
    }
    assert_eq!(progress.need(), None);
    campaign.finish()
}

/// Applies `step` to the design with the given `dice`, and returns the new design.
fn take_step(campaign: &mut Campaign<Wizard>, step: Step, dice: &[i32]) -> Result<Build, Refusal> {
    act_with_dice(campaign, Action::Build(step), dice)
        .map(|_| *campaign.summoner().design.clone().unwrap())
}

/// Returns the key of the refusal in `result`, without this crate's prefix, or `ok` if it has none.
fn get_refusal_key<T>(result: Result<T, Refusal>) -> String {
    result.map_or_else(
        |refusal| refusal.key().trim_start_matches("runequest.").into(),
        |_| "ok".into(),
    )
}
