//! The demon that a ritual summons.

use alloc::string::String;

use rules_core::{DemonTemplate, Sheet, record, vocabulary};

vocabulary! {
    /// A demon's rank, which modifies the summoning score and sets the casting time.
    pub enum Rank {
        /// Summoned at the full score.
        Lesser = "lesser",
        /// Summoned at the score less 20.
        Greater = "greater",
        /// Summoned at the score less 40.
        Major = "major",
    }
}

record! {
    /// A demon that is to be summoned, or is already bound.
    pub struct Demon {
        /// The demon's rank.
        rank: Rank,
    } optional {
        /// The demon's name.
        name: String = String::new(),
    }
}

impl DemonTemplate for Demon {
    fn sheet(&self) -> Sheet {
        Sheet::named(&self.name).text("rank", self.rank)
    }
}
