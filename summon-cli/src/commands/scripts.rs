//! The `new` and `check` commands.

use std::path::Path;

use rules_core::{
    Code, Refusal,
    conformance::{Check, CheckRequest, FailedInput},
    engine::names::position,
    ensure,
};
use ruleset_script::GALLERY;
use summon_report::{Look, escape_unsafe};

use crate::{
    args::{Format, InputFormat, Source},
    context::CommandContext,
    error::CommandError,
    files::{self, Access, Target},
    messages,
};

/// Copies the gallery's script `template` to the new file `name`, adding `.rhai` if it is missing.
pub fn create_script(
    context: &mut CommandContext<'_>,
    name: &Path,
    template: &str,
) -> Result<(), CommandError> {
    context.check_format("new", &[Format::Text])?;
    let index = position(template, GALLERY.iter().map(|(name, _)| *name))
        .map_err(|error| error.under("--from"))?;
    let mut path = name.to_owned();
    if files::detect_format(name) != Some(InputFormat::Rhai) {
        path.as_mut_os_string().push(".rhai");
    }
    ensure!(path.symlink_metadata().is_err(), messages::script_exists("").at(path.display()));
    Target::create(&path, Access::Default)
        .and_then(|target| target.stage(GALLERY[index].1.as_bytes())?.commit())
        .map_err(|error| files::to_refusal(&path, error))?;
    let path = escape_unsafe(&path.display().to_string()).into_owned();
    Ok(writeln!(context.output, "Wrote {path}. Next: summon odds {path}")?)
}

/// Writes the conformance report of `source`, and returns its first failure as an error.
pub fn check_script(context: &mut CommandContext<'_>, source: &Source) -> Result<(), CommandError> {
    let request = CheckRequest { subject: context.load_subject(source)? };
    let reply = context.execute_and_write(&request, Look::default(), None)?;
    context.output.flush()?;
    let Some(FailedInput { failure, .. }) = reply.failures.first() else { return Ok(()) };
    let code = if failure.check == Check::Complete { Code::OverBudget } else { Code::Script };
    Err(Refusal::new(code, "", failure).at(source.file.display()).into())
}
