//! The sorcerer's decisions before summoning a lesser demon.

use alloc::string::String;

use rules_core::{record, vocabulary};

use crate::Class;

vocabulary! {
    /// The purpose of the summoning.
    pub enum Intent {
        /// Lasting control, by a POW struggle.
        Bind = "bind",
        /// One service, on the demon's word.
        Bargain = "bargain",
    }
}

vocabulary! {
    /// The offering that is thrown into the flames.
    pub enum Sacrifice {
        /// A human being.
        Human = "human",
        /// An animal that guards a home, such as a dog, cat or rooster.
        DomesticAnimal = "domestic-animal",
        /// A book, statue, jewel or other work of art.
        Artwork = "artwork",
        /// A bird.
        Bird = "bird",
        /// An innocent of an intelligent species.
        Innocent = "innocent",
        /// Any other beast or monster.
        Beast = "beast",
        /// Nothing.
        None = "none",
    }
}

impl Sacrifice {
    /// The sacrifice that a demon of `class` needs or, for travel and possession, is offered by
    /// default.
    pub fn usual_for(class: Class) -> Self {
        match class {
            Class::Combat | Class::Possession => Self::Human,
            Class::Protection => Self::DomesticAnimal,
            Class::Knowledge => Self::Artwork,
            Class::Travel => Self::Bird,
            Class::Desire => Self::Innocent,
        }
    }

    /// Whether a demon of `class` accepts this sacrifice.
    pub fn satisfies(self, class: Class) -> bool {
        match class {
            Class::Possession => true,
            Class::Travel => self != Self::None,
            _ => self == Self::usual_for(class),
        }
    }

    /// Whether a demon of possession can take this sacrifice as its host.
    pub(crate) fn can_be_host(self) -> bool {
        !matches!(self, Self::Artwork | Self::None)
    }
}

record! {
    /// The sorcerer's decisions before the rite.
    pub struct Plan {
        /// Whether to bind or to bargain.
        intent: Intent,
    } optional {
        /// Whether the rite is unprepared, which takes 2d10 minutes and halves the chance.
        impromptu: bool = false,
        /// Whether the sorcerer stands in a triangle of Law, which no attacking demon can enter.
        triangle: bool = true,
        /// Whether the rite is interrupted, so that nothing comes.
        interrupted: bool = false,
        /// The offering. By default, the usual one for the demon's class.
        sacrifice: Option<Sacrifice> = None,
        /// The GM's adjustment to the summoning roll.
        modifier: i32 where -9999..=9999 = 0,
        /// The object to bind the demon into. A demon of possession then has it for a body.
        object: String = String::new(),
        /// The duration of a prepared rite, in hours. No source gives it.
        hours: Option<i32> where 1..=9999 = None,
        /// The penalty to the summoning roll for a demon with more attribute points than the
        /// sorcerer. No source gives it.
        strength_penalty: Option<i32> where 0..=9999 = None,
        /// The GM's adjustment to the chance of binding, as for a demon of possession that is put
        /// into an object.
        binding_modifier: i32 where -9999..=9999 = 0,
    }
}

impl Plan {
    /// Returns `sacrifice`, or the usual one for `class` if it is not given.
    pub(crate) fn get_sacrifice(&self, class: Class) -> Sacrifice {
        self.sacrifice.unwrap_or(Sacrifice::usual_for(class))
    }
}
