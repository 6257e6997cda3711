//! The outcome of summoning a lord.

use rules_core::{Fate, Outcome, vocabulary};

vocabulary! {
    /// How the summoning of a lord ends.
    pub enum Ending {
        /// The lord comes, and will help.
        Helps = "helps",
        /// The lord grants an audience, and must be persuaded.
        Listens = "listens",
        /// The lord does not come.
        Nothing = "nothing",
    }
}

impl Outcome for Ending {
    type Result = Self;

    fn result(&self) -> Self {
        *self
    }

    fn fate(&self) -> Fate {
        match self {
            Self::Helps => Fate::Serving,
            Self::Listens => Fate::Parley,
            Self::Nothing => Fate::Absent,
        }
    }
}
