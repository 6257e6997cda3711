//! The events of a campaign, and their English text.

use alloc::string::String;
use core::fmt;

use crate::{Improvement, Service};

rules_core::variants! {
    /// An event in a mage's campaign. A text value is a creature's name.
    #[non_exhaustive]
    pub enum Event {
        /// A creature comes to serve, or seems to.
        Arrived {
            /// The creature's name.
            demon: String,
            /// The number of services that the creature owes.
            services_left: i32,
        },
        /// A service is traded for an improvement.
        Improved {
            /// The creature's name.
            demon: String,
            /// The improvement that the creature gains.
            improvement: Improvement,
        },
        /// A creature begins a service.
        Ordered {
            /// The creature's name.
            demon: String,
            /// The kind of service.
            service: Service,
            /// The number of services that the creature still owes.
            services_left: i32,
        },
        /// A service ends.
        Ended {
            /// The creature's name.
            demon: String,
            /// The kind of service.
            service: Service,
        },
        /// A service is called off, with no refund.
        Aborted {
            /// The creature's name.
            demon: String,
            /// The kind of service.
            service: Service,
        },
        /// The sunrise costs a service.
        Sunrise {
            /// The creature's name.
            demon: String,
            /// The number of services that the creature still owes.
            services_left: i32,
        },
        /// A creature goes home, or seems to.
        Departed(String),
        /// A feigning demon stops pretending to obey.
        Turned(String),
        /// A secret: the demon only pretends to obey.
        Feigns(String),
        /// A secret: the demon has only seemed to leave.
        Lurks(String),
        /// A secret: a lurking demon leaves at sunset.
        SlippedAway(String),
        /// The ritual is performed with no circles of protection.
        Unwarded,
        /// A secret: the demon that came instead has this number of horns.
        Horned(i32),
        /// A secret: an archdemon has noticed the mage.
        Noticed,
        /// A fate point is spent, and this number remain.
        FateSpent(i32),
        /// A secret: a feigning demon really leaves, since no more can lurk.
        CrowdedOut(String),
    }
}

impl rules_core::Event for Event {
    fn is_secret(&self) -> bool {
        matches!(
            self,
            Self::Feigns(_)
                | Self::Lurks(_)
                | Self::SlippedAway(_)
                | Self::Horned(_)
                | Self::Noticed
                | Self::CrowdedOut(_)
        )
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arrived { demon, services_left } => {
                write!(f, "{demon} comes, owing {services_left} services.")
            }
            Self::Improved { demon, improvement } => {
                write!(f, "{demon} gains the {improvement} improvement.")
            }
            Self::Ordered { demon, service, services_left } => {
                write!(f, "{demon} takes the order ({service}), and owes {services_left} more.")
            }
            Self::Ended { demon, service } => write!(f, "{demon} is done ({service})."),
            Self::Aborted { demon, service } => write!(f, "{demon} is called off ({service})."),
            Self::Sunrise { demon, services_left } => {
                write!(f, "The sun rises, and {demon} owes {services_left} more.")
            }
            Self::Departed(demon) => write!(f, "{demon} departs."),
            Self::Turned(demon) => write!(f, "{demon} was never under control, and turns."),
            Self::Feigns(demon) => write!(f, "[GM] {demon} only pretends to obey."),
            Self::Lurks(demon) => write!(f, "[GM] {demon} is still here, until sunset."),
            Self::SlippedAway(demon) => write!(f, "[GM] The sun sets, and {demon} is gone."),
            Self::CrowdedOut(demon) => {
                write!(f, "[GM] No more can lurk, so {demon} is really gone.")
            }
            Self::FateSpent(remaining) => {
                write!(f, "A fate point is spent, which leaves {remaining}.")
            }
            Self::Unwarded => f.write_str("No circles of protection were drawn."),
            Self::Horned(horns) => write!(f, "[GM] The demon has {horns} horns."),
            Self::Noticed => f.write_str("[GM] An archdemon has taken notice."),
        }
    }
}
