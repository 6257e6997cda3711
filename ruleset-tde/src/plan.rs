//! The mage's decisions before the ritual.

use alloc::vec::Vec;

use rules_core::{Refusal, ensure, record, vocabulary};

use crate::messages;

vocabulary! {
    /// A change to the ritual, which moves all three attributes by 1.
    pub enum Modification {
        /// +1, at double the cost.
        Force = "force",
        /// -1, at half the cost.
        ReduceCost = "reduce-cost",
        /// +1, and one step slower.
        LongerTime = "longer-time",
        /// -1, and one step quicker.
        ShorterTime = "shorter-time",
        /// -1, and one step farther.
        LongerRange = "longer-range",
    }
}

impl Modification {
    /// The amount that this modification adds to each of the three attributes.
    pub(crate) fn modifier(self) -> i32 {
        match self {
            Self::Force | Self::LongerTime => 1,
            Self::ReduceCost | Self::ShorterTime | Self::LongerRange => -1,
        }
    }
}

record! {
    /// The mage's decisions before the ritual.
    pub struct Plan {} optional {
        /// The changes to the ritual: one per full 4 points of skill rating, each once, and no
        /// opposed pair.
        modifications: Vec<Modification> = Vec::new(),
        /// Whether circles of protection are drawn. This changes no roll.
        protective_circles: bool = true,
        /// Whether enough of an elemental's element is at hand.
        element_at_hand: bool = true,
        /// The GM's adjustment to the three attributes.
        modifier: i32 where -9999..=9999 = 0,
        /// Whether a fate point may be spent, to reroll any of the three dice once.
        fate_point: bool = false,
        /// The arcane energy that a special ability adds to the cost, after modifications.
        cost_change: i32 where -9999..=9999 = 0,
    }
}

impl Plan {
    /// Whether `modifications` contains `modification`.
    pub(crate) fn has_modification(&self, modification: Modification) -> bool {
        self.modifications.contains(&modification)
    }

    /// Checks that no modification is repeated or opposed to another, and that there is at most one
    /// per full 4 points of `skill_rating`, plus `extra_count`.
    pub(crate) fn check_modifications(
        &self,
        skill_rating: i32,
        extra_count: i32,
    ) -> Result<(), Refusal> {
        use Modification::{Force, LongerTime, ReduceCost, ShorterTime};
        let (field, modifications) = ("plan.modifications", &self.modifications);
        for (index, modification) in modifications.iter().enumerate() {
            ensure!(
                !modifications[..index].contains(modification),
                messages::repeated_modification(field, modification)
            );
        }
        for (modification, opposite) in [(Force, ReduceCost), (LongerTime, ShorterTime)] {
            ensure!(
                !(self.has_modification(modification) && self.has_modification(opposite)),
                messages::opposed_modifications(field, modification, opposite)
            );
        }
        let max_count = skill_rating / 4 + extra_count;
        ensure!(
            modifications.len() as i32 <= max_count,
            messages::too_many_modifications(field, skill_rating, max_count, modifications.len())
        );
        Ok(())
    }
}
