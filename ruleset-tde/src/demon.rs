//! A demon or elemental as it is specified before a summoning.

use alloc::{boxed::Box, string::String, vec::Vec};

use rules_core::{DemonTemplate, Refusal, Sheet, ensure, record, vocabulary};

use crate::{Service, Stats, messages};

vocabulary! {
    /// The kind of creature to summon.
    pub enum Kind {
        /// A demon with no horns.
        LesserDemon = "lesser-demon",
        /// A demon of 1 to 5 horns.
        HornedDemon = "horned-demon",
        /// A minor elemental, which needs a little of its element.
        ElementalSpirit = "elemental-spirit",
        /// A major elemental, which needs a great deal of its element.
        Djinn = "djinn",
    }
}

impl Kind {
    /// Whether this is a kind of demon, as opposed to an elemental.
    pub fn is_demon(self) -> bool {
        matches!(self, Self::LesserDemon | Self::HornedDemon)
    }

    /// Whether this kind needs the major ritual, which takes longer and costs more.
    pub(crate) fn is_major(self) -> bool {
        matches!(self, Self::HornedDemon | Self::Djinn)
    }
}

record! {
    /// A demon or elemental.
    pub struct Creature {
        /// The creature's name.
        name: String,
        /// The creature's kind.
        kind: Kind,
        /// The modifier to summon the creature: zero or negative, as its stat block prints it.
        invocation_difficulty: i32 where -999..=999,
    } optional {
        /// The number of horns. Required for a horned demon, and only for one.
        horns: Option<i32> where 1..=5 = None,
        /// The services that the creature will not perform.
        refuses: Vec<Service> = Vec::new(),
        /// The creature's stat block, which improvements change.
        stats: Option<Box<Stats>> = None,
    }
}

impl Creature {
    /// A gotongi: a lesser demon of difficulty 0.
    pub fn gotongi() -> Self {
        Self::new("Gotongi".into(), Kind::LesserDemon, 0)
    }

    /// A heshthot: a lesser demon of difficulty -3.
    pub fn heshthot() -> Self {
        Self::new("Heshthot".into(), Kind::LesserDemon, -3)
    }

    /// An irrhalk: a horned demon of difficulty -4. Our source does not give its number of `horns`.
    pub fn irrhalk(horns: i32) -> Self {
        Self { horns: Some(horns), ..Self::new("Irrhalk".into(), Kind::HornedDemon, -4) }
    }

    /// A fire spirit, of difficulty -1.
    pub fn fire_spirit() -> Self {
        Self::new("Fire spirit".into(), Kind::ElementalSpirit, -1)
    }

    /// A fire djinn, of difficulty -3.
    pub fn fire_djinn() -> Self {
        Self::new("Fire djinn".into(), Kind::Djinn, -3)
    }

    /// Checks the sign of `invocation_difficulty`, and that only a horned demon has `horns`.
    pub(crate) fn check_consistency(&self) -> Result<(), Refusal> {
        let difficulty = self.invocation_difficulty;
        ensure!(
            difficulty <= 0,
            messages::positive_difficulty("invocation_difficulty", difficulty)
        );
        Refusal::check_required_for(
            "horns",
            &self.horns,
            self.kind == Kind::HornedDemon,
            "horned demons",
        )
    }
}

impl DemonTemplate for Creature {
    fn sheet(&self) -> Sheet {
        let sheet = Sheet::named(&self.name)
            .text("kind", self.kind)
            .number("horns", self.horns)
            .number("difficulty", self.invocation_difficulty)
            .list("refuses", &self.refuses);
        self.stats.iter().fold(sheet, |sheet, stats| stats.add_to_sheet(sheet))
    }
}
