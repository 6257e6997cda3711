#![doc = include_str!("../README.md")]
#![warn(missing_debug_implementations)]

mod args;
mod chart_file;
mod commands;
mod context;
mod deferred_output;
mod error;
mod files;
pub mod messages;
mod repl;
mod save_file;
mod workers;

use std::{
    ffi::OsString,
    io::{self, BufRead, BufReader, BufWriter, IsTerminal, Write},
    process::ExitCode,
};

use clap::Parser;
pub use rules_core::runtime::Registry;
pub use summon_rules::built_in;

use crate::{
    args::{Args, MIN_WIDTH, scan_format},
    context::CommandContext,
    error::CommandError,
};

/// Runs the command line on this process's arguments and standard streams.
pub fn run(registry: &Registry) -> ExitCode {
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout());
    let detected_width = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0);
    let terminal = Terminal {
        width: std::env::var("COLUMNS").ok().and_then(|text| text.parse().ok()).or(detected_width),
        is_interactive: io::stdin().is_terminal() && io::stdout().is_terminal(),
    };
    let arguments = Vec::from_iter(std::env::args_os());
    let (input, errors) = (&mut BufReader::new(io::stdin()), &mut io::stderr());
    execute_command_line(terminal, registry, &arguments, input, &mut output, errors).into()
}

/// Runs the command line on any arguments and streams, and returns the exit code: 0, or 2 with a
/// message in `errors`. The first argument is the program's name. Under `--format json`, the message
/// is two lines: `error[CODE]: ...`, and then the [`Refusal`](rules_core::Refusal) as JSON.
///
/// ```
/// let (mut output, mut errors) = (Vec::new(), Vec::new());
/// let registry = summon_cli::built_in();
/// let (arguments, mut input) = (["summon", "list"], std::io::empty());
/// let code = summon_cli::run_with(&registry, arguments, &mut input, &mut output, &mut errors);
/// assert_eq!(code, 0);
/// assert!(String::from_utf8_lossy(&output).contains("stormbringer-lord"));
/// ```
pub fn run_with(
    registry: &Registry,
    arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    input: &mut dyn BufRead,
    output: &mut dyn Write,
    errors: &mut dyn Write,
) -> u8 {
    let arguments = Vec::from_iter(arguments.into_iter().map(Into::into));
    execute_command_line(Terminal::default(), registry, &arguments, input, output, errors)
}

/// The properties of the process's terminal, if it has one.
#[derive(Default)]
struct Terminal {
    /// The width in columns.
    width: Option<u16>,
    /// Whether both standard input and standard output are the terminal.
    is_interactive: bool,
}

/// Parses `arguments`, runs the command, reports any error, and returns the exit code.
fn execute_command_line(
    terminal: Terminal,
    registry: &Registry,
    arguments: &[OsString],
    input: &mut dyn BufRead,
    output: &mut dyn Write,
    errors: &mut dyn Write,
) -> u8 {
    let parsed = Args::try_parse_from(arguments);
    let format = parsed.as_ref().map_or_else(|_| scan_format(arguments), |args| args.format);
    let result = match parsed {
        Ok(args) => {
            let mut context =
                CommandContext::new(registry, format, args.input_format, input, output);
            let terminal_width = terminal.width.map(|width| width.max(MIN_WIDTH));
            context.width = args.width.or(terminal_width).unwrap_or(context.width);
            context.is_terminal = terminal.is_interactive;
            commands::run_command(&mut context, args.command)
        }
        Err(error) if error.use_stderr() => Err(CommandError::Usage(error)),
        Err(help) => write!(output, "{help}").map_err(CommandError::Output),
    };
    match result.and_then(|()| Ok(output.flush()?)) {
        Ok(()) => 0,
        Err(error) if error.is_broken_pipe() => 0,
        Err(error) => {
            // If standard error cannot be written, only the exit code reports the error.
            _ = error.write(format, errors);
            2
        }
    }
}
