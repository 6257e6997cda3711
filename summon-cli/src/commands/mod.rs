//! The subcommands. Each builds a request from its arguments, executes it and writes the reply.

mod analysis;
mod campaign;
mod creatures;
mod play;
mod reference;
mod scripts;

use crate::{args::Command, context::CommandContext, error::CommandError};

pub fn run_command(context: &mut CommandContext<'_>, command: Command) -> Result<(), CommandError> {
    match command {
        Command::List => reference::list_rituals(context),
        Command::Rulings { ritual } => reference::list_rulings(context, &ritual),
        Command::Example { ritual } => reference::print_example(context, &ritual),
        Command::Schema { ritual, actions } => reference::print_schema(context, &ritual, actions),
        Command::Odds(args) => analysis::run_odds(context, args),
        Command::Best(args) => analysis::run_best(context, args),
        Command::Roll(args) => analysis::run_roll(context, args),
        Command::Play(args) => play::run_play(context, args),
        Command::Compare(args) => analysis::run_compare(context, args),
        Command::Sweep(args) => analysis::run_sweep(context, args),
        Command::Solve(args) => analysis::run_solve(context, args),
        Command::Career(args) => analysis::run_career(context, args),
        Command::New { name, from } => scripts::create_script(context, &name, &from),
        Command::Check(source) => scripts::check_script(context, &source),
        Command::Creatures(command) => creatures::run_command(context, command),
        Command::Campaign(command) => campaign::run_command(context, command),
    }
}
