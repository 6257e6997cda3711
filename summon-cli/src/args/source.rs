//! Arguments that several commands share.

use std::{path::PathBuf, str::FromStr};

use rules_core::{Refusal, engine::Answer, runtime::Setting};

#[derive(clap::Args)]
pub struct Source {
    /// A TOML or JSON scenario, a script, a ritual's name (to use its example), or - for standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub overrides: OverrideArgs,
}

#[derive(clap::Args)]
pub struct OverrideArgs {
    /// Override a field, as in summoner.pow=21. Repeatable
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<Setting>,
    /// House rules: a TOML or JSON file of fields for [rulings]
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
}

/// The rolls and choices of a `--dice` option.
#[derive(Clone, Default)]
pub struct AnswerList(pub Vec<Answer>);

impl FromStr for AnswerList {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        Answer::list(text).map(Self)
    }
}
