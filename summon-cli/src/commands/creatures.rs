//! The `bestiary` and `demon` commands.

use rules_core::runtime::{Input, ask::BestiaryRequest};
use ruleset_runequest::build::{Blueprint, DemonRequest, GenerationOptions};
use summon_report::pages;

use crate::{
    args::{self, Creatures},
    context::{CommandContext, resolve_seed},
    error::CommandError,
};

pub fn run_command(
    context: &mut CommandContext<'_>,
    command: Creatures,
) -> Result<(), CommandError> {
    match command {
        Creatures::Bestiary { game } => {
            let game = context.resolve_ritual(&game, "".as_ref())?;
            let creatures = context.execute(&BestiaryRequest { game })?;
            context.write_reply(&creatures, || pages::build_bestiary_page(&creatures))
        }
        Creatures::Demon(args::Demon {
            rank,
            wizardry,
            seed,
            pow,
            points,
            name,
            fighter,
            power,
        }) => {
            let blueprint = Blueprint { pow, points, ..Blueprint::new(rank, wizardry) };
            let power = power.map(|text| Input::from_typed(&text)?.read()).transpose();
            let wanted =
                GenerationOptions { fighter, power: power.map_err(|error| error.under("power"))? };
            let (seed, name) = (resolve_seed(seed)?, name.unwrap_or_default());
            let reply = context.execute(&DemonRequest { blueprint, seed, name, wanted })?;
            let text = format!(
                "{}\n\nSeed: {}\nTo summon it in a campaign, with Wizardry {wizardry}:\n{}",
                reply.stat_block.trim_end(),
                reply.seed.0,
                reply.cast()
            );
            context.write_reply(&reply, || pages::build_prose_page(&text))
        }
    }
}
