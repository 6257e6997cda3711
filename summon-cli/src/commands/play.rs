//! The `play` command, which starts the prompt for one ritual or for a campaign's save.

use rules_core::{ensure, runtime::ask::PlayRequest};

use crate::{
    args::{Format, Play},
    context::{CommandContext, resolve_seed},
    error::CommandError,
    files, messages,
    repl::{Prompt, play_campaign, play_ritual},
};

pub fn run_play(context: &mut CommandContext<'_>, args: Play) -> Result<(), CommandError> {
    context.check_format("play", &[Format::Text])?;
    let path = &args.source.file;
    ensure!(!files::is_standard_input(path), messages::play_from_standard_input("FILE"));
    let prompt = Prompt::new(context.is_terminal)?;
    let subject = context.load_subject(&args.source)?;
    let is_save = subject.scenario.get("generator").is_some();
    if is_save {
        for (option, is_given) in [
            ("--set", !subject.overrides.set.is_empty()),
            ("--rules", subject.overrides.rules.is_some()),
            ("--goal", args.goal.is_some()),
            ("--seed", args.seed.is_some()),
            ("--dice", args.dice.is_some()),
        ] {
            ensure!(!is_given, messages::option_with_save("FILE", option));
        }
        return play_campaign(context, prompt, path);
    }
    let (seed, dice) = (resolve_seed(args.seed)?, args.dice.unwrap_or_default().0);
    play_ritual(context, prompt, PlayRequest { subject, seed, dice, goal: args.goal })
}
