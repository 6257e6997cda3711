//! The prompt for a single ritual.

use rules_core::{
    Code,
    engine::Answer,
    runtime::ask::{IntroductionRequest, PlayReply, PlayRequest},
    view::Viewer,
};
use summon_report::{escape_unsafe, pages};

use super::prompt::{Prompt, format_question, list_options};
use crate::{context::CommandContext, error::CommandError, messages};

const HELP: &str = "Type each roll, or press Enter to have it rolled. \"back\" undoes a step and \"quit\" stops.\n\
                    This is the GM's screen: it shows secret rolls.";

/// Prompts for each roll and choice of `request`, until the ritual ends or the user quits.
pub fn play_ritual(
    context: &mut CommandContext<'_>,
    mut prompt: Prompt,
    mut request: PlayRequest,
) -> Result<(), CommandError> {
    let mut reply = context.execute(&request)?;
    let introduction = context
        .execute(&IntroductionRequest { subject: request.subject.clone(), viewer: Viewer::Gm })?;
    context.write_page(&pages::build_introduction_page(&introduction))?;
    writeln!(context.output, "\n{HELP} Seed: {}", request.seed.0)?;

    loop {
        writeln!(context.output)?;
        context.write_page(&pages::build_play_page(&reply))?;
        let PlayReply::Needs { log, need, .. } = &reply else { return Ok(()) };
        let Some(line) =
            prompt.read_answer(context, &format_question(need), &list_options(need))?
        else {
            return Err(messages::input_ended("", need, format_resume_options(&request)).into());
        };
        let mut next_request = request.clone();
        let parsed = match line.to_lowercase().as_str() {
            "quit" | "q" => {
                return Ok(writeln!(
                    context.output,
                    "To go on from here, add {}",
                    escape_unsafe(&format_resume_options(&request))
                )?);
            }
            "cancel" => return Ok(()),
            "help" => {
                writeln!(context.output, "{HELP}")?;
                continue;
            }
            "back" | "b" => {
                next_request.dice.pop();
                Ok(())
            }
            _ => need.read(&line).map(|answers| next_request.dice.extend(answers)),
        };
        match parsed.and_then(|()| context.execute(&next_request)) {
            Ok(next_reply) => {
                let next_log = match &next_reply {
                    PlayReply::Needs { log, .. } => log,
                    PlayReply::Done(run) => &run.log,
                };
                for draw in next_log.draws().skip(log.draws().count()) {
                    writeln!(context.output, "{}", escape_unsafe(&draw.to_string()))?;
                }
                (request, reply) = (next_request, next_reply);
            }
            Err(error) if error.code() == Code::BadAnswer => {
                writeln!(context.output, "{}. Try again.", escape_unsafe(error.message()))?
            }
            Err(error) => return Err(error.into()),
        }
    }
}

/// Formats the options that resume a later run at the same point, with the same generated dice.
fn format_resume_options(PlayRequest { seed, dice, .. }: &PlayRequest) -> String {
    let format_answer = |answer: &Answer| match answer {
        Answer::Choice(name) => name.replace(' ', "-").replace('\'', r"'\''"),
        other => other.to_string(),
    };
    match Vec::from_iter(dice.iter().map(format_answer)).join(",") {
        dice if dice.is_empty() => format!("--seed {}", seed.0),
        dice => format!("--seed {} --dice '{dice}'", seed.0),
    }
}
