//! Grimoire entries, and how much of each the conjurer has researched.

use alloc::{collections::BTreeSet, format, string::String, vec::Vec};

use rules_core::{
    Refusal, Sheet,
    engine::names::{fold, position},
    ensure, record, vocabulary,
};

use crate::messages;

record! {
    /// A grimoire entry, written by the GM, that says how to conjure one demon.
    ///
    /// The requirements are basic information. The taboos and terms are advanced.
    pub struct Entry {
        /// The demon's name.
        name: String,
        /// The demon's hit dice.
        hit_dice: i32 where 1..=999,
        /// The basic information, which most books give.
        basic: String,
    } optional {
        /// The advanced information, which needs further research.
        advanced: String = String::new(),
        /// The requirements that must all be met before the rite begins.
        requirements: Vec<Requirement> = Vec::new(),
        /// The taboos, any of which spoils the rite if it is broken.
        taboos: Vec<Taboo> = Vec::new(),
        /// How the demon treats a conjurer once it is here.
        terms: Terms = Terms::default(),
    } checked by Entry::check_consistency
}

record! {
    /// A component, place or step that a rite needs.
    pub struct Requirement {
        /// The requirement's short name, which a rite lists as provided.
        name: String,
    } optional {
        /// A description of the requirement.
        words: String = String::new(),
    }
}

record! {
    /// Something that spoils a rite.
    pub struct Taboo {
        /// The taboo's short name, which a rite lists as broken.
        name: String,
    } optional {
        /// A description of the taboo.
        words: String = String::new(),
    }
}

record! {
    /// The dangers of an audience. By default there are none.
    pub struct Terms {} optional {
        /// The circle keeps the demon from draining levels, as a ward does.
        circle_wards: bool = false,
        /// Each question beyond the hit dice sacrificed drains a level, unless warded.
        drains_levels: bool = false,
        /// A sacrifice offered inside a ward destroys it and frees the demon.
        sacrifice_breaks_wards: bool = false,
    }
}

vocabulary! {
    /// How much of an entry the conjurer has researched.
    pub enum Research {
        /// The conjurer does not know that the entry exists.
        Unknown = "unknown",
        /// The conjurer knows the basic information.
        Basic = "basic",
        /// The conjurer knows the whole entry.
        Advanced = "advanced",
    }
}

record! {
    /// An entry, and how much of it the conjurer knows.
    pub struct Lore {
        /// The whole entry.
        entry: Entry,
        /// The conjurer's level of research into the entry.
        research: Research,
    }
}

/// Returns the set of `names` in their case-insensitive form.
fn fold_names<'a>(names: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    names.map(fold).collect()
}

impl Entry {
    /// Checks that `provided` names every requirement and nothing else, or is just `all`.
    pub(crate) fn check_provided(&self, provided: &[String]) -> Result<(), Refusal> {
        let names = self.requirements.iter().map(|requirement| requirement.name.as_str());
        let required = fold_names(names.clone());
        let given = fold_names(provided.iter().map(String::as_str));
        if given == fold_names(["all"].into_iter()) && !given.is_subset(&required) {
            return Ok(());
        }
        if let Some(unknown) = provided.iter().find(|name| !required.contains(&fold(name))) {
            position(unknown, names).map_err(|refusal| refusal.under("provided"))?;
        }
        let missing: Vec<_> = self
            .requirements
            .iter()
            .filter(|requirement| !given.contains(&fold(&requirement.name)))
            .map(|Requirement { name, words }| match words.trim_end_matches('.') {
                "" => name.clone(),
                description => format!("{name} ({description})"),
            })
            .collect();
        ensure!(missing.is_empty(), messages::missing_requirements("provided", missing.join("; ")));
        Ok(())
    }

    /// Checks that each of `names` is one of the entry's taboos.
    ///
    /// An entry with no taboos accepts any name. The players' copy of an entry has none until it is
    /// fully researched, so a refusal there would reveal that some exist.
    pub(crate) fn check_taboo_names(&self, names: &[String]) -> Result<(), Refusal> {
        let taboos = self.fold_taboo_names();
        match names.iter().find(|name| !taboos.contains(&fold(name))) {
            Some(name) if !taboos.is_empty() => Err(messages::unknown_taboo("broken", name)),
            _ => Ok(()),
        }
    }

    /// Returns whether any of `names` is one of the entry's taboos.
    pub(crate) fn has_any_taboo(&self, names: &[String]) -> bool {
        let taboos = self.fold_taboo_names();
        names.iter().any(|name| taboos.contains(&fold(name)))
    }

    fn fold_taboo_names(&self) -> BTreeSet<String> {
        fold_names(self.taboos.iter().map(|taboo| taboo.name.as_str()))
    }

    /// Checks that the name is not blank.
    fn check_consistency(&self) -> Result<(), Refusal> {
        ensure!(!self.name.trim().is_empty(), messages::blank_name("name"));
        Ok(())
    }
}

impl Lore {
    /// Removes the advanced information, unless the conjurer has researched it.
    pub(crate) fn remove_unresearched(&mut self) {
        if self.research != Research::Advanced {
            self.entry.advanced.clear();
            self.entry.terms = Terms::default();
            self.entry.taboos.clear();
        }
    }

    /// Appends the entry's fields to `sheet`, each labelled with the demon's name.
    pub(crate) fn add_to_sheet(&self, sheet: Sheet) -> Sheet {
        let Entry { name, hit_dice, basic, advanced, requirements, taboos, .. } = &self.entry;
        let format_item = |name: &str, words: &str| format!("{name}: {words}");

        sheet
            .text(format!("{name} research"), self.research)
            .number(format!("{name} hit dice"), *hit_dice)
            .text(format!("{name} basic"), basic)
            .list(
                format!("{name} needs"),
                requirements
                    .iter()
                    .map(|requirement| format_item(&requirement.name, &requirement.words)),
            )
            .text(format!("{name} advanced"), advanced)
            .list(
                format!("{name} is spoiled by"),
                taboos.iter().map(|taboo| format_item(&taboo.name, &taboo.words)),
            )
    }
}
