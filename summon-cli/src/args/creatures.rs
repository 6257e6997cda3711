//! The arguments of `bestiary` and `demon`.

use clap::Subcommand;
use rules_core::Dice;

#[derive(Subcommand)]
pub enum Creatures {
    /// List a game's named creatures, which are the values of demon.from
    Bestiary {
        /// A ritual's name, from `summon list`
        game: String,
    },
    /// Generate a RuneQuest demon, and print its stat block
    Demon(Demon),
}

#[derive(clap::Args)]
pub struct Demon {
    /// The demon's rank, from 1 to 5
    #[arg(long, allow_negative_numbers = true)]
    pub rank: i32,
    /// The summoner's Wizardry skill, which is added to the demon points
    #[arg(long, allow_negative_numbers = true)]
    pub wizardry: i32,
    /// The random seed. By default one is generated and printed
    #[arg(long)]
    pub seed: Option<u64>,
    /// The demon's name
    #[arg(long)]
    pub name: Option<String>,
    /// Build the demon for combat
    #[arg(long)]
    pub fighter: bool,
    /// A power that the demon must have, such as wings
    #[arg(long)]
    pub power: Option<String>,
    /// The demon's POW, as a number or dice. Required at rank 5
    #[arg(long, allow_hyphen_values = true)]
    pub pow: Option<Dice>,
    /// The demon points before Wizardry is added, as a number or dice. Required at rank 5
    #[arg(long, allow_hyphen_values = true)]
    pub points: Option<Dice>,
}
