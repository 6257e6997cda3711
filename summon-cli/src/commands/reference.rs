//! The `list`, `rulings`, `example` and `schema` commands.

use std::path::Path;

use rules_core::{
    Refusal,
    runtime::ask::{AboutReply, AboutRequest, ListRequest},
};
use summon_report::{Look, pages, write_json};

use crate::{args::Format, context::CommandContext, error::CommandError, messages};

pub fn list_rituals(context: &mut CommandContext<'_>) -> Result<(), CommandError> {
    context.execute_and_write(&ListRequest {}, Look::default(), None).map(drop)
}

pub fn list_rulings(context: &mut CommandContext<'_>, ritual: &str) -> Result<(), CommandError> {
    let about = describe_ritual(context, ritual)?;
    context.write_reply(&about.rulings, || pages::build_rulings_page(&about))
}

/// Prints the example scenario of `ritual`: as commented TOML for text output, or else as JSON.
pub fn print_example(context: &mut CommandContext<'_>, ritual: &str) -> Result<(), CommandError> {
    context.check_format("example", &[Format::Text, Format::Json])?;
    let about = describe_ritual(context, ritual)?;
    if context.format == Format::Text {
        return Ok(context.output.write_all(about.example.as_bytes())?);
    }
    Ok(write_json(about.accepted_example()?, context.output)?)
}

/// Prints the JSON Schema of the scenarios of `ritual`, or of its campaign's actions.
pub fn print_schema(
    context: &mut CommandContext<'_>,
    ritual: &str,
    is_for_actions: bool,
) -> Result<(), CommandError> {
    context.check_format("schema", &[Format::Text, Format::Json])?;
    let AboutReply { schema, actions, .. } = describe_ritual(context, ritual)?;
    let schema = match is_for_actions {
        true => actions.ok_or_else(|| messages::no_campaign("--actions", ritual))?,
        false => schema,
    };
    Ok(write_json(&schema, context.output)?)
}

fn describe_ritual(context: &mut CommandContext<'_>, ritual: &str) -> Result<AboutReply, Refusal> {
    let ritual = context.resolve_ritual(ritual, Path::new(""))?;
    context.execute(&AboutRequest { ritual })
}
