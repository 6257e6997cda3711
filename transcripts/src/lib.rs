//! The dice that each seed gives. `pinned.txt` holds them, and they may never change.

use std::{error::Error, fmt::Write};

use rules_core::{Log, engine::log::Fact, prelude::*};
use ruleset_runequest::build::{Blueprint, Build};

/// Returns the text that `pinned.txt` must equal. It has only dice and results, so that the log's
/// wording may change.
///
/// # Errors
///
/// Fails if a specimen, a roll or a demon's blueprint is refused.
pub fn render_transcripts() -> Result<String, Box<dyn Error>> {
    let mut text = String::new();
    write_ritual::<ruleset_darkcountry::Conjuring>(&mut text)?;
    write_ritual::<ruleset_psy::Summoning>(&mut text)?;
    write_ritual::<ruleset_tde::Invocation>(&mut text)?;
    write_ritual::<ruleset_runequest::Binding>(&mut text)?;
    write_ritual::<ruleset_stormbringer::Summoning>(&mut text)?;
    write_ritual::<ruleset_stormbringer::elemental::Summoning>(&mut text)?;
    write_ritual::<ruleset_stormbringer::lord::Summoning>(&mut text)?;

    for dice in [dice!("22d8"), dice!("20d100"), dice!("60d2"), dice!("2d10000")] {
        writeln!(text, "{}", format_rolls(&dice.perform_logged(&mut Seeded::new(u64::MAX))?.1))?;
    }
    for seed in 0..60 {
        let rank = seed % 5 + 1;
        let (pow, points) = (rank == 5).then_some((dice!("5d8+30"), dice!("30d8"))).unzip();
        let build = Build::generate(
            &Blueprint { rank, wizardry: 90, pow, points },
            &mut Seeded::new(seed as u64),
        )?;
        write!(
            text,
            "demon {seed}: {:?} {:?}",
            (build.rolled_pow, build.points, build.armour),
            build.attributes
        )?;
        for pick in &build.picks {
            let extended_power = pick.details.extension.map(|extension| extension.power.name());
            let choices = [
                pick.part().map(Named::name),
                pick.poisons().map(Named::name),
                pick.details.form.map(Named::name),
                extended_power,
            ];
            write!(text, "; {}", pick.power)?;
            choices
                .into_iter()
                .flatten()
                .chain([&*pick.details.subject])
                .filter(|choice| !choice.is_empty())
                .try_for_each(|choice| write!(text, " {choice}"))?;
        }
        writeln!(text)?;
    }
    Ok(text)
}

/// Appends the odds of each fate, and 8 seeded performances, for each specimen of `R`.
fn write_ritual<R: Ritual>(text: &mut String) -> Result<(), Box<dyn Error>> {
    for (seed, scenario) in (1..).zip(R::specimens()) {
        let (ritual, mut rng) = (scenario.prepare()?, Seeded::new(seed));
        writeln!(text, "{} seed {seed}: {:?}", R::ABOUT.id, ritual.odds()?.fates())?;
        for _ in 0..8 {
            let (outcome, log) = ritual.perform_logged(&mut rng)?;
            writeln!(text, "  {}: {}", outcome.result().name(), format_rolls(&log))?;
        }
    }
    Ok(())
}

/// Lists the dice and faces of each roll in `log`.
fn format_rolls(log: &Log) -> String {
    let rolls = log.lines().iter().filter_map(|line| match &line.fact {
        Fact::Roll { dice, faces, .. } => Some(format!("{dice} {faces:?}")),
        _ => None,
    });
    Vec::from_iter(rolls).join(", ")
}

/// The byte of the transcripts at `index`, or -1 past their end. `scripts/check-wasm` calls it.
#[cfg(target_arch = "wasm32")]
#[unsafe(no_mangle)]
pub extern "C" fn byte(index: usize) -> i32 {
    static TEXT: std::sync::LazyLock<String> =
        std::sync::LazyLock::new(|| render_transcripts().unwrap_or_else(|error| error.to_string()));
    TEXT.as_bytes().get(index).map_or(-1, |byte| i32::from(*byte))
}
