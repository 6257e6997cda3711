//! A chat bot's day, at two tables. Run it with `cargo run --example chat_bot`.
//!
//! The bot keeps nothing between messages but a save. It posts only the players' views.

use std::error::Error;

use rules_core::{Odds, Summary, prelude::*};
use ruleset_runequest as runequest;
use ruleset_tde as tde;

fn chance(odds: &Odds<Summary>, fate: Fate) -> String {
    format!("{fate} {:.1}", odds.chance(|summary| summary.fate == Some(fate)))
}

/// Shows the odds, rolls, and stops for a choice, which comes after the bot has restarted.
fn a_binding() -> Result<(), Box<dyn Error>> {
    let mut campaign = Campaign::new(runequest::Wizard::new(19, 76, 7), 3)?;
    let demon = runequest::Demon { name: "Grix".into(), bonus_pow: 6, ..runequest::Demon::new(2) };
    let cast = runequest::Action::Cast(Call::new(demon, Default::default()));
    println!("/odds\n{}\n", chance(&campaign.odds_for_player(&cast)?, Fate::Bound));

    campaign.begin(cast)?;
    campaign.roll_to_choice()?;
    let pending = campaign.for_player().pending.ok_or("the ritual is in progress")?;
    println!("/summon\n{}", pending.log);
    for (option, odds) in campaign.options_for_player()? {
        println!("  /{option}: {}, {}", chance(&odds, Fate::Bound), chance(&odds, Fate::Loose));
    }
    let save = serde_json::to_string(&campaign)?;

    let mut campaign: Campaign<runequest::Wizard> = serde_json::from_str(&save)?;
    campaign.answer("press-on")?;
    println!("\n/press-on\n{}\n", campaign.finish()?.for_player());
    Ok(())
}

/// Mixes a player's own dice with the bot's, gives orders, and passes a sunrise.
fn a_pact() -> Result<(), Box<dyn Error>> {
    let mut campaign = Campaign::new(tde::Mage::new(14, 13, 15, 10, 40), 1)?;
    campaign.begin(tde::Action::Cast(Call::new(tde::Creature::heshthot(), Default::default())))?;
    campaign.answer(9)?;
    campaign.answer(4)?;
    println!("/summon 9 4\n{}\n", campaign.finish()?.for_player());

    let order = tde::Action::Order { demon: "heshthot".into(), order: tde::Order::Labour };
    println!("/order heshthot labour\n{}\n", campaign.act(&order)?.for_player());
    println!("/sleep\n{}", campaign.pass_time(Span::hours(25))?.for_player());
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    a_binding()?;
    a_pact()
}

#[test]
fn the_day_plays_through() {
    main().unwrap();
}
