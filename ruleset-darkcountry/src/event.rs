//! The events of a campaign, and their English text.

use alloc::string::String;
use core::fmt;

rules_core::variants! {
    /// An event in a conjurer's campaign. Each text value is a demon's name.
    #[non_exhaustive]
    pub enum Event {
        /// The conjurer learns more of a demon's entry.
        Researched(String),
        /// A ward now protects the conjurer.
        Warded,
        /// Victims are sacrificed. The value is their total hit dice.
        Sacrificed(i32),
        /// A demon answers a question.
        Answered(String),
        /// A level is drained. The value is the conjurer's new level.
        Drained(i32),
        /// The ward is destroyed and the demon is loose.
        Freed(String),
        /// A demon is sent away.
        Dismissed(String),
        /// One of a demon's curses is lifted.
        CurseLifted(String),
        /// The grimoire has a new entry. Hidden from players.
        Entered(String),
    }
}

impl rules_core::Event for Event {
    fn is_secret(&self) -> bool {
        matches!(self, Self::Entered(_))
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Researched(demon) => write!(f, "The research into {demon} is done."),
            Self::Warded => f.write_str("A ward protects the conjurer."),
            Self::Sacrificed(hit_dice) => write!(f, "A sacrifice of {hit_dice} HD is offered."),
            Self::Answered(demon) => write!(f, "{demon} answers."),
            Self::Drained(level) => write!(f, "The conjurer is drained to level {level}."),
            Self::Freed(demon) => write!(f, "The ward breaks, and {demon} is free."),
            Self::Dismissed(demon) => write!(f, "{demon} is dismissed."),
            Self::CurseLifted(demon) => write!(f, "A curse of {demon} is lifted."),
            Self::Entered(demon) => write!(f, "[GM] The grimoire has an entry for {demon}."),
        }
    }
}
