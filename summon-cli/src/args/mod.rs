//! The command line's arguments. The doc comments of commands and fields are the text of `--help`.

mod analysis;
mod campaign;
mod creatures;
mod source;

use std::{ffi::OsString, fmt, path::PathBuf};

use clap::{Parser, Subcommand, ValueEnum};

pub use self::{analysis::*, campaign::*, creatures::*, source::*};

/// The minimum width of text output, in columns.
pub const MIN_WIDTH: u16 = 20;

/// Roll, solve and compare the demon-summoning rules of tabletop games.
#[derive(Parser)]
#[command(name = "summon", version, max_term_width = 100)]
#[command(after_help = "To begin: summon example psy > rite.toml, then summon odds rite.toml")]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
    /// The output format. With json, an error is also written as JSON, on standard error
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t = Format::Text)]
    pub format: Format,
    /// The format of standard input, when a file is given as -
    #[arg(long, global = true, value_enum, ignore_case = true, value_name = "FORMAT")]
    pub input_format: Option<InputFormat>,
    /// The width of text output. Defaults to the terminal's width, or 100
    #[arg(long, global = true, value_name = "COLUMNS", value_parser = clap::value_parser!(u16).range(i64::from(MIN_WIDTH)..))]
    pub width: Option<u16>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum InputFormat {
    Toml,
    Json,
    Rhai,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    #[value(alias = "md")]
    Markdown,
    Html,
}

impl Format {
    /// The corresponding format of a page. JSON has none, because it is the serialized reply.
    pub fn to_page_format(self) -> Option<summon_report::Format> {
        match self {
            Self::Json => None,
            Self::Text => Some(summon_report::Format::Text),
            Self::Csv => Some(summon_report::Format::Csv),
            Self::Markdown => Some(summon_report::Format::Markdown),
            Self::Html => Some(summon_report::Format::Html),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.write_str(value.get_name()))
    }
}

/// Finds the last valid `--format` in `arguments` that clap rejected, for reporting that error.
/// Clap itself stops at the first bad argument.
pub fn scan_format(arguments: &[OsString]) -> Format {
    let options = arguments.iter().enumerate().skip(1).take_while(|(_, text)| *text != "--");
    let formats = options.filter_map(|(index, text)| {
        let value = match text.to_str()?.strip_prefix("--format")? {
            "" => arguments.get(index + 1)?.to_str()?,
            suffix => suffix.strip_prefix('=')?,
        };
        Format::from_str(value, true).ok()
    });
    formats.last().unwrap_or(Format::Text)
}

#[derive(Subcommand)]
pub enum Command {
    /// List the rituals
    List,
    /// Print a ritual's example scenario, with a comment on each field
    Example {
        /// A ritual's name, from `summon list`, or a script's path
        ritual: String,
    },
    /// List a ritual's rulings, with the source of each and the field that changes it
    Rulings {
        /// A ritual's name, from `summon list`, or a script's path
        ritual: String,
    },
    /// Print the JSON Schema of a ritual's scenarios
    Schema {
        /// A ritual's name, from `summon list`, or a script's path
        ritual: String,
        /// Print the schema of the game's campaign actions instead
        #[arg(long)]
        actions: bool,
    },
    /// Compute the exact odds of a scenario
    Odds(Odds),
    /// Find the choices that maximise a goal
    Best(Best),
    /// Roll a ritual, and print each roll and the outcome
    Roll(Roll),
    /// Play a scenario or a campaign's save at an interactive prompt, as the GM
    Play(Play),
    /// Compare the odds of scenarios. With no files, compare three samples from each game
    Compare(Compare),
    /// Compute the odds at every value of one or two fields
    Sweep(Sweep),
    /// Find the values of one or two fields that meet a condition or optimise a goal
    Solve(Solve),
    /// Simulate many campaigns, each of which casts a ritual repeatedly
    Career(Career),
    /// Create the script NAME.rhai from a commented template
    New {
        /// The file to create. The extension .rhai is optional
        name: PathBuf,
        /// The built-in script to use as the template
        #[arg(long, value_name = "SCRIPT", default_value = "starter")]
        from: String,
    },
    /// Test a script over the ranges of its fields, and report failures
    Check(Source),
    #[command(flatten)]
    Creatures(Creatures),
    /// Create, inspect and change a campaign in a save file
    #[command(subcommand)]
    Campaign(Campaign),
}
