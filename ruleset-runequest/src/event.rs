//! The events of a campaign, and their English text.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::fmt;

use rules_core::Named;

use crate::build::{Attribute, Build};

rules_core::variants! {
    /// An event in a wizard's campaign. Each text value is a demon's name.
    #[non_exhaustive]
    pub enum Event {
        /// The design has changed. The value is its unspent demon points.
        Designed(i32),
        /// A demon is bound.
        Bound(String),
        /// A demon has done its single service.
        Fulfilled(String),
        /// A demon is sent home.
        Released(String),
        /// A demon stays in its vessel, but is no longer the wizard's.
        Relinquished(String),
        /// A crystalline heart heals. The value is the hit points healed.
        HeartSpent(i32),
        /// The reserve has changed. The value is the POW that it holds.
        Reserve(i32),
        /// A demon's special attacks return.
        Refreshed(String),
        /// The last point of POW damage has healed.
        Recovered,
        /// The design is discarded.
        Discarded,
        /// The wizard starts or stops resting.
        Resting(bool),
        /// The design is summoned unfinished. The value is its unspent demon points.
        Unspent(i32),
        /// A demon is given attributes and powers.
        Described {
            /// The demon's name.
            demon: String,
            /// The demon's attributes and powers.
            build: Box<Build>,
        },
    }
}

impl rules_core::Event for Event {}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Designed(points) => write!(f, "The design has {points} demon points left."),
            Self::Bound(demon) => write!(f, "{demon} is bound."),
            Self::Fulfilled(demon) => write!(f, "{demon} has done its service."),
            Self::Released(demon) => write!(f, "{demon} is released."),
            Self::Relinquished(demon) => write!(f, "{demon} is relinquished."),
            Self::HeartSpent(points) => write!(f, "The crystalline heart heals {points} HP."),
            Self::Reserve(pow) => write!(f, "The reserve holds {pow} POW."),
            Self::Refreshed(demon) => write!(f, "{demon} has its special attacks again."),
            Self::Recovered => f.write_str("All POW damage has healed."),
            Self::Discarded => f.write_str("The design is given up."),
            Self::Resting(true) => f.write_str("The wizard rests."),
            Self::Resting(false) => f.write_str("The wizard stops resting."),
            Self::Unspent(points) => write!(f, "The design leaves {points} demon points unspent."),
            Self::Described { demon, build } => {
                write!(f, "{demon} has")?;
                Attribute::ALL.iter().try_for_each(|attribute| {
                    write!(f, " {} {},", attribute.words(), build.attribute(*attribute))
                })?;
                match Vec::from_iter(build.picks.iter().map(|pick| pick.power.name())).join(", ") {
                    powers if powers.is_empty() => f.write_str(" and no powers."),
                    powers => write!(f, " and these powers: {powers}."),
                }
            }
        }
    }
}
