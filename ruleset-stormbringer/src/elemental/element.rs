//! The four elements, and an elemental as it is specified before a summoning.

use alloc::string::String;

use rules_core::{DemonTemplate, Refusal, Sheet, ensure, record, vocabulary};

use crate::messages;

vocabulary! {
    /// The four elements.
    pub enum Element {
        /// sylph
        Air = "air",
        /// gnome
        Earth = "earth",
        /// salamander
        Fire = "fire",
        /// undine
        Water = "water",
    }
}

impl Element {
    /// The element that destroys this one, and that this one destroys.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Air => Self::Fire,
            Self::Fire => Self::Air,
            Self::Earth => Self::Water,
            Self::Water => Self::Earth,
        }
    }

    /// Refuses `field` unless `other` is the opposite of this element.
    pub(super) fn ensure_destroys(self, other: Self, field: &str) -> Result<(), Refusal> {
        let opposite = self.opposite();
        ensure!(other == opposite, messages::not_opposite_element(field, self, opposite, other));
        Ok(())
    }

    /// The name of this element's ruler.
    pub fn ruler(self) -> &'static str {
        crate::lord::Kind::ElementalRuler.roll_call()[self as usize].name
    }
}

record! {
    /// The elemental to summon.
    pub struct Elemental {
        /// The elemental's element.
        element: Element,
    } optional {
        /// The elemental's name.
        name: String = String::new(),
    }
}

impl DemonTemplate for Elemental {
    fn sheet(&self) -> Sheet {
        Sheet::named(&self.name).text("element", self.element)
    }
}
