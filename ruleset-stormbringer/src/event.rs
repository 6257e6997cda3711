//! The events of a campaign, and their English text.

use alloc::string::String;
use core::fmt;

use rules_core::{Sheet, Span};

use crate::{Attributes, lord::Avatar};

rules_core::variants! {
    /// An event in a sorcerer's campaign. A text value is the name of a demon, elemental or lord.
    #[non_exhaustive]
    pub enum Event {
        /// The demon or elemental is bound.
        Bound(String),
        /// The demon promises one service.
        Promised(String),
        /// A secret: the demon means to break its word.
        Faithless(String),
        /// The demon breaks its word, and is loose.
        Betrayed(String),
        /// The demon breaks free and attacks.
        Attacks(String),
        /// The triangle of Law keeps the attackers from reaching the sorcerer.
        Shielded,
        /// A Lord of Law or Chaos takes this body.
        Manifested(Avatar),
        /// The demon or elemental goes home: released, broken free, or done with its service.
        Departed(String),
        /// The demon or elemental is destroyed.
        Destroyed(String),
        /// The demon's binding object changes hands.
        HandedOver(String),
        /// The demon or elemental obeys an order.
        Served(String),
        /// The demon opens a gate to another plane.
        GateOpened(String),
        /// A Lord of Chaos has a bond with the sorcerer from now on.
        Bonded(String),
        /// The ruler of an element is irritated.
        Irritated(String),
        /// A service costs the demon CON.
        Worn {
            /// The demon's name.
            demon: String,
            /// The demon's remaining CON.
            con_left: i32,
        },
        /// A demon of desire comes back without the object.
        EmptyHanded(String),
        /// A transporter makes a journey.
        Rode {
            /// The demon's name.
            demon: String,
            /// The demon's speed in km/h.
            km_per_hour: i32,
            /// The duration of the journey in minutes, rounded up.
            minutes: i32,
        },
        /// The traveller is lost in limbo, until summoned as if a demon of combat.
        Limbo,
        /// The body of this name is left mindless, and will soon die unless tended.
        Deserted(String),
        /// A demon of possession wears a new body.
        Possesses {
            /// The demon's name.
            demon: String,
            /// The host's name.
            host: String,
        },
        /// The demon warns off an intruder.
        Warns(String),
        /// The demon lets the intruder go.
        LetsGo(String),
        /// The demon falls on the intruder.
        Repels(String),
        /// A door destroys the intruder, and now has this much POW.
        IntruderDestroyed(i32),
        /// The blow can hurt the demon.
        Hurt(String),
        /// The blow cannot hurt the demon.
        Unhurt(String),
        /// The weapon is destroyed.
        WeaponBroken,
        /// All the POW that will return has returned.
        Recovered,
        /// The GM sets the demon's attributes.
        Described {
            /// The demon's name.
            demon: String,
            /// The demon's new attributes.
            attributes: Attributes,
        },
    }
}

impl rules_core::Event for Event {
    fn is_secret(&self) -> bool {
        matches!(self, Self::Faithless(_))
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bound(name) => write!(f, "{name} is bound."),
            Self::Promised(name) => write!(f, "{name} promises one service."),
            Self::Faithless(name) => write!(f, "[GM] {name} means to break its word."),
            Self::Betrayed(name) => write!(f, "{name} breaks its word, and is loose."),
            Self::Attacks(name) => write!(f, "{name} breaks free and attacks."),
            Self::Departed(name) => write!(f, "{name} returns to its own plane."),
            Self::Destroyed(name) => write!(f, "{name} is destroyed."),
            Self::HandedOver(name) => write!(f, "{name} changes hands."),
            Self::Served(name) => write!(f, "{name} does as it is told."),
            Self::GateOpened(name) => write!(f, "{name} opens a gate to another plane."),
            Self::Bonded(name) => write!(f, "{name} can now be called without a rite."),
            Self::Irritated(name) => write!(f, "{name} is irritated."),
            Self::Worn { demon, con_left } => write!(f, "{demon} has {con_left} CON left."),
            Self::EmptyHanded(name) => write!(f, "{name} comes back empty-handed."),
            Self::Rode { demon, km_per_hour, minutes } => {
                let time = Span::minutes(*minutes as u32);
                write!(f, "{demon} makes the trip in {time}, at {km_per_hour} km/h.")
            }
            Self::Shielded => f.write_str("The triangle of Law keeps the sorcerer out of reach."),
            Self::Manifested(avatar) => write!(f, "The avatar has {}.", avatar.sheet()),
            Self::Limbo => f.write_str("The traveller is lost in limbo."),
            Self::Deserted(body) => write!(f, "The body of {body} is left mindless."),
            Self::Possesses { demon, host } => write!(f, "{demon} takes the body of {host}."),
            Self::Warns(name) => write!(f, "{name} warns off the intruder."),
            Self::LetsGo(name) => write!(f, "{name} lets the intruder go."),
            Self::Repels(name) => write!(f, "{name} falls on the intruder."),
            Self::IntruderDestroyed(pow) => {
                write!(f, "The intruder is destroyed, and the door has POW {pow}.")
            }
            Self::Hurt(name) => write!(f, "The blow can hurt {name}."),
            Self::Unhurt(name) => write!(f, "The blow cannot hurt {name}."),
            Self::WeaponBroken => f.write_str("The weapon is destroyed."),
            Self::Described { demon, attributes } => {
                write!(f, "{}.", attributes.add_to_sheet(Sheet::named(demon)))
            }
            Self::Recovered => f.write_str("The sorcerer's POW has returned."),
        }
    }
}
