//! The command's errors, and their output on standard error.

use std::io::{self, Write};

use clap::error::{ContextKind, ContextValue};
use rules_core::{Code, Refusal};
use summon_report::{escape_unsafe, write_json_line};

use crate::{args::Format, messages};

/// An error that makes the command exit with code 2.
#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    /// The command line could not be parsed.
    #[error(transparent)]
    Usage(clap::Error),
    /// An input or a request was refused.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// Standard output could not be written.
    #[error(transparent)]
    Output(#[from] io::Error),
}

impl CommandError {
    /// Writes `error[CODE]: message` to `errors`, with unsafe characters escaped.
    ///
    /// If `format` is JSON, that is always one line, and a second holds the serialized [`Refusal`].
    /// Otherwise a usage error has several lines, which include the usage summary.
    pub fn write(&self, format: Format, errors: &mut dyn Write) -> io::Result<()> {
        if let Self::Usage(error) = self
            && format != Format::Json
        {
            let text = format!("error[{}]: {}", Code::Usage, render_usage_error(error));
            return text.lines().try_for_each(|line| writeln!(errors, "{}", escape_unsafe(line)));
        }
        let refusal = self.to_refusal();
        writeln!(errors, "error[{}]: {}", refusal.code(), escape_unsafe(&refusal.to_string()))?;
        if format == Format::Json {
            write_json_line(&refusal, errors)?;
        }
        Ok(())
    }

    /// Whether the reader closed standard output, as `head` does. That is not reported.
    pub fn is_broken_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    fn to_refusal(&self) -> Refusal {
        match self {
            Self::Usage(error) => {
                messages::invalid_arguments(get_argument_name(error), summarize_usage_error(error))
            }
            Self::Refused(refusal) => refusal.clone(),
            Self::Output(error) => messages::output_failed("", error),
        }
    }
}

/// Renders `error` without clap's `error: ` prefix.
fn render_usage_error(error: &clap::Error) -> String {
    error.to_string().trim_start_matches("error: ").into()
}

/// Renders `error` on one line, without the usage summary and the pointer to `--help`.
fn summarize_usage_error(error: &clap::Error) -> String {
    let text = render_usage_error(error);
    let is_footer = |line: &str| line.starts_with("Usage:") || line.starts_with("For more info");
    let lines = text.lines().take_while(|line| !is_footer(line)).map(str::trim);
    Vec::from_iter(lines.filter(|line| !line.is_empty())).join(" ")
}

/// The first argument that `error` is about, such as `--width` or `FILE`. Empty if there is none.
fn get_argument_name(error: &clap::Error) -> &str {
    let usage = match error.get(ContextKind::InvalidArg) {
        Some(ContextValue::String(usage)) => usage,
        Some(ContextValue::Strings(usages)) if let Some(usage) = usages.first() => usage,
        _ => return "",
    };
    usage.trim_start_matches(['<', '[']).split([' ', '>', ']', '|']).next().unwrap_or_default()
}
