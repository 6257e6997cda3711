//! The outcome of summoning an elemental.

use rules_core::{Fate, Harm, Outcome, vocabulary};

vocabulary! {
    /// How the summoning of an elemental ends.
    pub enum Ending {
        /// The elemental is bound.
        Bound = "bound",
        /// The elemental is bound, and its ruler is irritated.
        Irritated = "irritated",
        /// The elemental will obey one command.
        Obeys = "obeys",
        /// Nothing comes.
        Nothing = "nothing",
        /// The binding fails: the elemental is free, and the sorcerer's POW drops to 1.
        Escaped = "escaped",
        /// The elemental and its opposite destroy each other.
        Neutralised = "neutralised",
    }
}

impl Outcome for Ending {
    type Result = Self;

    fn result(&self) -> Self {
        *self
    }

    fn fate(&self) -> Fate {
        match self {
            Self::Bound | Self::Irritated => Fate::Bound,
            Self::Obeys | Self::Neutralised => Fate::Serving,
            Self::Nothing => Fate::Absent,
            Self::Escaped => Fate::Dismissed,
        }
    }

    fn harm(&self) -> Harm {
        if *self == Self::Escaped { Harm::Passing } else { Harm::None }
    }
}
