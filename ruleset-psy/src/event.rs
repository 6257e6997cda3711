//! The events of a campaign, and their English text.

use alloc::string::String;
use core::fmt;

use rules_core::variants;

variants! {
    /// An event in a caster's campaign.
    #[non_exhaustive]
    pub enum Event {
        /// The demon of this name is bound.
        Bound(String),
        /// The demon of this name is released.
        Released(String),
        /// The last point of CON has returned.
        Recovered,
    }
}

impl rules_core::Event for Event {}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bound(demon) => write!(f, "{demon} is bound."),
            Self::Released(demon) => write!(f, "{demon} is released."),
            Self::Recovered => f.write_str("All sacrificed CON has returned."),
        }
    }
}
