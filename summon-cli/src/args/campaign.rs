//! The arguments of `play` and `campaign`.

use std::path::PathBuf;

use clap::Subcommand;
use rules_core::{Span, campaign::TimeOfDay, runtime::Setting};

use super::source::{AnswerList, Source};

#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    pub source: Source,
    /// Mark the option that maximises this goal, and make it the default
    #[arg(long, allow_hyphen_values = true)]
    pub goal: Option<String>,
    /// The random seed for the dice that Enter rolls
    #[arg(long)]
    pub seed: Option<u64>,
    /// Rolls already made, as in 14,3,20
    #[arg(long, allow_hyphen_values = true)]
    pub dice: Option<AnswerList>,
}

#[derive(Subcommand)]
pub enum Campaign {
    /// Start a campaign with a scenario's summoner. House rules are kept; the demon and the plan are ignored
    Start(Start),
    /// Set fields of the summoner or of a demon directly, as the GM
    Edit {
        #[command(flatten)]
        save: Save,
        /// The changes, as in arcane_energy=40, arcane_energy+=8 or Ash.services-=1
        #[arg(required = true, value_name = "PATH=VALUE")]
        changes: Vec<Setting>,
    },
    /// Show the summoner and their demons
    Show(Save),
    /// List the actions that are legal now
    Actions(Save),
    /// Print the campaign's history, with the time of each entry
    Journal(Save),
    /// Undo the last change, including its game time and dice
    Undo(Save),
    /// Compute the exact odds of an action
    Odds {
        #[command(flatten)]
        save: Save,
        /// The action, in any form that `act` accepts
        action: String,
    },
    /// Perform an action
    Act {
        #[command(flatten)]
        save: Save,
        /// The action's number or words, as in 'cast imp name=Grix'; TOML or JSON; or - for standard input
        action: String,
        /// Use these rolls and choices
        #[arg(long, allow_hyphen_values = true)]
        dice: Option<AnswerList>,
    },
    /// Finish an action that is in progress
    Finish(Save),
    /// Cancel an action that is in progress
    Cancel(Save),
    /// Advance the game clock
    Wait {
        #[command(flatten)]
        save: Save,
        #[command(flatten)]
        span: WaitDuration,
    },
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
pub struct WaitDuration {
    /// The number of days to wait
    #[arg(long, value_name = "N")]
    pub days: Option<u32>,
    /// The number of hours to wait
    #[arg(long, value_name = "N")]
    pub hours: Option<u32>,
    /// The number of minutes to wait
    #[arg(long, value_name = "N")]
    pub minutes: Option<u32>,
    /// Wait until the next sunrise, sunset or HH:MM
    #[arg(long, value_name = "TIME", conflicts_with_all = ["days", "hours", "minutes"])]
    pub until: Option<TimeOfDay>,
}

#[derive(clap::Args)]
pub struct Start {
    #[command(flatten)]
    pub source: Source,
    /// The save file to create
    pub save: PathBuf,
    /// The random seed. By default one is generated
    #[arg(long)]
    pub seed: Option<u64>,
    /// The initial time of day. Defaults to sunrise
    #[arg(long, value_name = "HH:MM", value_parser = parse_time_of_day)]
    pub at: Option<Span>,
    /// The time of sunrise
    #[arg(long, value_name = "HH:MM", value_parser = parse_time_of_day, default_value = "06:00")]
    pub sunrise: Span,
    /// The time of sunset
    #[arg(long, value_name = "HH:MM", value_parser = parse_time_of_day, default_value = "18:00")]
    pub sunset: Span,
}

#[derive(clap::Args)]
pub struct Save {
    /// The campaign's save file
    #[arg(value_name = "SAVE")]
    pub path: PathBuf,
    /// Hide what only the GM may see
    #[arg(long)]
    pub player: bool,
}

/// Parses HH:MM as the time since midnight.
fn parse_time_of_day(text: &str) -> Result<Span, &'static str> {
    match text.parse() {
        Ok(TimeOfDay::At(time)) => Ok(time),
        _ => Err("expected a time from 00:00 to 23:59"),
    }
}
