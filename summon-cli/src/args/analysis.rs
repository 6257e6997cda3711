//! The arguments of the commands that roll or solve scenarios.

use std::path::PathBuf;

use clap::{ArgGroup, ValueEnum};
use rules_core::runtime::Axis;

use super::source::{AnswerList, OverrideArgs, Source};

#[derive(clap::Args)]
pub struct Odds {
    #[command(flatten)]
    pub source: Source,
    /// Rolls already made, as in 14,3,20
    #[arg(long, allow_hyphen_values = true)]
    pub dice: Option<AnswerList>,
    #[command(flatten)]
    pub given: Given,
    /// Add the chance of each result at least once in N independent tries
    #[arg(long, value_name = "N")]
    pub tries: Option<u32>,
    /// Compute the odds from only what the players can see
    #[arg(long)]
    pub player: bool,
    #[command(flatten)]
    pub plot: Plot,
    #[command(flatten)]
    pub presentation: Presentation,
}

#[derive(clap::Args)]
pub struct Best {
    #[command(flatten)]
    pub source: Source,
    /// The expression whose mean is maximised, as in 'bound - 5*loose - 0.5*pow_damage'
    #[arg(long, allow_hyphen_values = true)]
    pub goal: String,
    #[command(flatten)]
    pub plot: Plot,
    #[command(flatten)]
    pub presentation: Presentation,
}

#[derive(clap::Args)]
pub struct Roll {
    #[command(flatten)]
    pub source: Source,
    /// The random seed. By default one is generated and printed
    #[arg(long)]
    pub seed: Option<u64>,
    /// Roll N times, and count each result
    #[arg(long, value_name = "N")]
    pub times: Option<u64>,
    /// Use these rolls and choices, as in 14,6+6+1,dismiss. Each ? is a random roll
    #[arg(long, allow_hyphen_values = true, conflicts_with = "times")]
    pub dice: Option<AnswerList>,
    /// Make the choices that maximise this goal
    #[arg(long, allow_hyphen_values = true)]
    pub goal: Option<String>,
    /// Hide what only the GM may see
    #[arg(long)]
    pub player: bool,
}

#[derive(clap::Args)]
pub struct Compare {
    #[command(flatten)]
    pub scenarios: Scenarios,
    /// Compare each scenario that has house rules with the same scenario without them
    #[arg(long)]
    pub book: bool,
    /// Include each game's sample scenarios (novice, adept and master) before the files
    #[arg(long)]
    pub specimens: bool,
    /// Set each scenario's plan.modifier to come nearest to this target, as in comes=70%
    #[arg(long = "match", value_name = "TARGET", allow_hyphen_values = true)]
    pub target: Option<String>,
    /// Make the choices that maximise this goal, and show the goal's mean
    #[arg(long, allow_hyphen_values = true)]
    pub goal: Option<String>,
    #[command(flatten)]
    pub given: Given,
    /// Add the chance of each result at least once in N independent tries
    #[arg(long, value_name = "N")]
    pub tries: Option<u32>,
    #[command(flatten)]
    pub presentation: Presentation,
}

#[derive(clap::Args)]
#[command(mut_arg("files", |files| files.required(true)))]
pub struct Sweep {
    #[command(flatten)]
    pub scenarios: Scenarios,
    #[command(flatten)]
    pub axes: Axes,
    #[command(flatten)]
    pub given: Given,
    /// A quantity to show, as in loose, 'quality>=3' or 'mean(quality)'. Repeatable
    #[arg(long, value_name = "GOAL", allow_hyphen_values = true)]
    pub plot: Vec<String>,
    /// Draw a line for each value of the second field, instead of a heat map
    #[arg(long)]
    pub lines: bool,
    #[command(flatten)]
    pub presentation: Presentation,
}

#[derive(clap::Args)]
#[command(group = ArgGroup::new("question").args(["want", "maximise", "minimise"]).required(true).multiple(true))]
pub struct Solve {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub axes: Axes,
    /// The condition to meet, as in 'bound>=70% and loose<3%' or 'mean(attempts)<=2'
    #[arg(long, allow_hyphen_values = true)]
    pub want: Option<String>,
    /// Find the values that maximise this goal, as in 'bound - 0.02*con_spent'
    #[arg(long, alias = "maximize", value_name = "GOAL", allow_hyphen_values = true)]
    pub maximise: Option<String>,
    /// Find the values that minimise this goal
    #[arg(
        long,
        alias = "minimize",
        value_name = "GOAL",
        allow_hyphen_values = true,
        conflicts_with = "maximise"
    )]
    pub minimise: Option<String>,
    #[command(flatten)]
    pub given: Given,
    /// The title of the report
    #[arg(long)]
    pub title: Option<String>,
}

#[derive(clap::Args)]
pub struct Career {
    #[command(flatten)]
    pub source: Source,
    /// The number of casts in each campaign
    #[arg(long, value_name = "N")]
    pub rites: u32,
    /// The hours of game time between casts
    #[arg(long, value_name = "H", default_value_t = 0)]
    pub rest_hours: u32,
    /// The number of campaigns to simulate
    #[arg(long, value_name = "M", default_value_t = 10_000)]
    pub runs: u64,
    /// The random seed. By default one is generated and printed
    #[arg(long)]
    pub seed: Option<u64>,
    /// Release each demon immediately after its cast
    #[arg(long)]
    pub release: bool,
    /// Reset a field to its initial value before each cast, as in summoner.arcane_energy. Repeatable
    #[arg(long, value_name = "PATH")]
    pub restore: Vec<String>,
    #[command(flatten)]
    pub presentation: Presentation,
}

#[derive(clap::Args)]
pub struct Scenarios {
    /// Scenarios in TOML or JSON, or scripts
    pub files: Vec<PathBuf>,
    /// A label for each file, in order. Repeatable
    #[arg(long, value_name = "TEXT")]
    pub label: Vec<String>,
    #[command(flatten)]
    pub overrides: OverrideArgs,
}

#[derive(clap::Args)]
pub struct Axes {
    /// A field and its values: PATH=A..B (inclusive), PATH=A..B:STEP or PATH=a,b,c. Give it once or twice
    #[arg(long, required = true, value_name = "PATH=VALUES")]
    pub vary: Vec<Axis>,
    /// A label for each --vary field, in order, including any unit
    #[arg(long, value_name = "TEXT")]
    pub axis_label: Vec<String>,
}

#[derive(clap::Args)]
pub struct Given {
    /// Count only outcomes that meet this condition, as in absent, 'not bound' or 'attempts>=2'. Repeatable
    #[arg(long = "given", value_name = "CONDITION")]
    pub conditions: Vec<String>,
}

#[derive(Debug, clap::Args)]
pub struct Plot {
    /// What the chart shows: fates, outcomes or a measure
    #[arg(long, value_name = "WHAT")]
    pub plot: Option<String>,
    /// Whether the chart of a measure shows the chance of exactly, at least or at most each value
    #[arg(long, value_enum, ignore_case = true, requires = "plot")]
    pub view: Option<View>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum View {
    Exactly,
    AtLeast,
    AtMost,
}

#[derive(clap::Args)]
pub struct Presentation {
    /// The title of the report and of its chart
    #[arg(long)]
    pub title: Option<String>,
    /// Also draw a chart, as FILE.svg or FILE.png
    #[arg(long, value_name = "FILE", value_parser = parse_chart_path)]
    pub chart: Option<PathBuf>,
}

/// Requires an image extension, which also prevents overwriting a scenario by mistake.
fn parse_chart_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_image =
        [".svg", ".png"].iter().any(|extension| text.to_lowercase().ends_with(extension));
    is_image.then(|| text.into()).ok_or("a chart's name must end in .svg or .png")
}
