//! The summoner's state and character sheet.

use alloc::{boxed::Box, string::String, vec::Vec};

use rules_core::{Sheet, Summoner, engine::names::same_name, record, roster, vocabulary};

use crate::{Audience, Entry, Lore, Rulings, Terms};

vocabulary! {
    /// A Labyrinth Lord class.
    pub enum Class {
        /// Adds the whole level.
        Cleric = "cleric",
        /// Adds the whole level.
        Cultist = "cultist",
        /// Adds the whole level.
        MagicUser = "magic-user",
        /// Adds half the level.
        Fighter = "fighter",
        /// Adds half the level.
        Thief = "thief",
        /// Adds half the level.
        Dwarf = "dwarf",
        /// Adds half the level.
        Elf = "elf",
        /// Adds half the level.
        Halfling = "halfling",
        /// Adds half the level.
        Assassin = "assassin",
        /// Adds half the level.
        Druid = "druid",
        /// Adds half the level.
        Illusionist = "illusionist",
        /// Adds half the level.
        Monk = "monk",
        /// Adds half the level.
        Paladin = "paladin",
        /// Adds half the level.
        Ranger = "ranger",
        /// Any other class, which adds half the level.
        Other = "other",
    }
}

vocabulary! {
    /// A conjurer's alignment, which modifies the conjuring roll.
    pub enum Alignment {
        /// Adds 5.
        Lawful = "lawful",
        /// Adds nothing.
        Neutral = "neutral",
        /// Adds 3.
        Chaotic = "chaotic",
    }
}

record! {
    /// A character who attempts a conjuring.
    pub struct Conjurer {
        /// The conjurer's class.
        class: Class,
        /// The conjurer's level.
        level: i32 where 0..=999,
        /// The conjurer's Charisma score.
        charisma: i32 where 3..=18,
        /// The conjurer's alignment.
        alignment: Alignment,
    } optional {
        /// The conjurer's name.
        name: String = String::new(),
        /// Whether the GM judges the conjurer especially pious.
        pious: bool = false,
        /// Whether the GM judges the conjurer especially wicked.
        wicked: bool = false,
        /// The names of the demons whose favour the conjurer has.
        favoured_by: Vec<String> = Vec::new(),
        /// The name of the demon behind each curse on the conjurer.
        cursed_by: Vec<String> = Vec::new(),
        /// The GM's ritual entries, and how far each has been researched.
        grimoire: Vec<Lore> = Vec::new(),
        /// The demon that is here now.
        audience: Option<Audience> = None,
        /// The house rules of the conjurer's campaign.
        house_rules: Option<Box<Rulings>> = None,
    }
}

impl Conjurer {
    /// Returns whether the conjurer has the favour of the demon called `name`, ignoring case.
    pub fn is_favoured_by(&self, name: &str) -> bool {
        self.favoured_by.iter().any(|demon| same_name(demon, name))
    }

    /// Finds the grimoire's entry for the demon called `name`, at any level of research.
    pub(crate) fn find_lore(&self, name: &str) -> Option<&Lore> {
        let index = roster::find(name, self.grimoire.iter().map(|lore| &lore.entry.name));
        Some(&self.grimoire[index.ok()?])
    }

    /// Returns the terms of `audience`: its own, else its grimoire entry's, else the rulebook's if
    /// the demon is Valax, else the defaults.
    pub(crate) fn get_terms(&self, audience: &Audience) -> Terms {
        let grimoire_terms = || Some(self.find_lore(&audience.demon)?.entry.terms.clone());
        let valax = || Some(Entry::valax()).filter(|entry| same_name(&entry.name, &audience.demon));
        audience
            .terms
            .clone()
            .or_else(grimoire_terms)
            .or_else(|| Some(valax()?.terms))
            .unwrap_or_default()
    }
}

impl Summoner for Conjurer {
    fn sheet(&self) -> Sheet {
        let sheet = Sheet::named(&self.name)
            .text("class", self.class)
            .number("level", self.level)
            .number("Charisma", self.charisma)
            .text("alignment", self.alignment)
            .flag("pious", self.pious)
            .flag("wicked", self.wicked)
            .list("favoured by", &self.favoured_by)
            .list("cursed by", &self.cursed_by);
        self.grimoire.iter().fold(sheet, |sheet, lore| lore.add_to_sheet(sheet))
    }

    fn demons(&self) -> Vec<Sheet> {
        self.audience.iter().map(|audience| audience.to_sheet(&self.get_terms(audience))).collect()
    }
}
