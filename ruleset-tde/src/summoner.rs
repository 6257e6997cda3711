//! The mage, and the creatures that they have summoned.

use alloc::{boxed::Box, string::String, vec::Vec};

use rules_core::{Sheet, Summoner, record};

use crate::{Pact, Rulings};

record! {
    /// A spellcaster who knows the ritual.
    pub struct Mage {
        /// The mage's Courage.
        courage: i32 where 1..=999,
        /// The mage's Charisma.
        charisma: i32 where 1..=999,
        /// The mage's Constitution.
        constitution: i32 where 1..=999,
        /// The mage's skill rating in the ritual.
        skill_rating: i32 where 0..=999,
        /// The mage's current arcane energy (AE).
        arcane_energy: i32 where 0..=9999,
    } optional {
        /// The mage's name.
        name: String = String::new(),
        /// The creatures that serve them, or seem to.
        pacts: Vec<Pact> = Vec::new(),
        /// The names of feigning demons that have seemed to leave, and stay until sunset. A secret.
        lurking: Vec<String> = Vec::new(),
        /// The names of feigning demons that have turned, and stay until sunset.
        turned: Vec<String> = Vec::new(),
        /// Whether an archdemon has noticed them. A secret.
        noticed: bool = false,
        /// The mage's fate points.
        fate_points: i32 where 0..=99 = 0,
        /// The house rules of their campaign.
        house_rules: Option<Box<Rulings>> = None,
        /// The number of services that special abilities add to a success.
        extra_services: i32 where 0..=99 = 0,
        /// The number of further modifications that special abilities allow.
        extra_modifications: i32 where 0..=99 = 0,
    }
}

impl Mage {
    /// The name of each creature in `pacts`.
    pub(crate) fn creature_names(&self) -> impl Iterator<Item = &String> + Clone {
        self.pacts.iter().map(|pact| &pact.creature.name)
    }
}

impl Summoner for Mage {
    fn sheet(&self) -> Sheet {
        Sheet::named(&self.name)
            .number("Courage", self.courage)
            .number("Charisma", self.charisma)
            .number("Constitution", self.constitution)
            .number("skill rating", self.skill_rating)
            .number("AE", self.arcane_energy)
            .nonzero("fate points", self.fate_points)
            .nonzero("extra services", self.extra_services)
            .nonzero("extra modifications", self.extra_modifications)
            .list("loose until sunset", &self.turned)
            .list("lurking until sunset", &self.lurking)
            .flag("noticed by an archdemon", self.noticed)
    }

    fn demons(&self) -> Vec<Sheet> {
        self.pacts.iter().map(Pact::sheet).collect()
    }
}
