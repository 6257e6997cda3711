//! One power of a demon, with its dice, enhancements and details.

use alloc::{string::String, vec::Vec};

use rules_core::{Named, record, vocabulary};

use super::{Attribute, Form, Power};

vocabulary! {
    /// A hit location.
    pub enum Location {
        /// 1 to 4 on a d20.
        RightLeg = "right-leg",
        /// 5 to 8.
        LeftLeg = "left-leg",
        /// 9 to 11.
        Abdomen = "abdomen",
        /// 12.
        Chest = "chest",
        /// 13 to 15.
        RightArm = "right-arm",
        /// 16 to 18.
        LeftArm = "left-arm",
        /// 19 or 20.
        Head = "head",
    }
}

impl Location {
    pub(super) fn is_body(self) -> bool {
        matches!(self, Self::Abdomen | Self::Chest)
    }

    pub(super) fn is_leg(self) -> bool {
        matches!(self, Self::RightLeg | Self::LeftLeg)
    }

    pub(super) fn is_arm(self) -> bool {
        matches!(self, Self::RightArm | Self::LeftArm)
    }
}

vocabulary! {
    /// What a pick buys when it is spent on a power that the demon has.
    pub enum Enhancement {
        /// An extra arm or leg becomes a pair.
        Pair = "pair",
        /// A special attack's range counts one rank higher.
        Range = "range",
        /// A special attack's damage counts one rank higher.
        Damage = "damage",
        /// A special attack's chance counts one rank higher.
        Chance = "chance",
        /// A special attack's uses a day count one rank higher.
        Uses = "uses",
        /// Its tunnels stay open for others.
        OpenTunnel = "open-tunnel",
        /// Its invisibility covers the wizard nearby.
        SharedInvisibility = "shared-invisibility",
        /// At rank 3, and if the GM allows, it teleports between dimensions.
        Interdimensional = "interdimensional",
    }
}

vocabulary! {
    /// The kinds of figure that an Extension can increase.
    pub enum Aspect {
        /// The damage that the power does.
        Damage = "damage",
        /// The duration of the power's effect.
        Duration = "duration",
        /// The radius of the power's effect.
        Radius = "radius",
        /// The range of the power.
        Range = "range",
        /// Any other figure that grows with rank.
        Effect = "effect",
    }
}

record! {
    /// The power and aspect that an Extension increases.
    #[derive(Copy)]
    pub struct Extension {
        /// A power that the demon has.
        power: Power,
        /// The kind of figure that is increased.
        aspect: Aspect,
    }
}

record! {
    /// The wizard's decisions about a power, which cost no demon points.
    pub struct Details {} optional {
        /// The element, lore, cure or other subject, for a power that needs one.
        subject: String = String::new(),
        /// The form that the power takes, if it has several.
        form: Option<Form> = None,
        /// The attribute that a poison damages, if its d8 showed 8.
        attribute: Option<Attribute> = None,
        /// A greater demon's extra location, in place of the one rolled.
        location: Option<Location> = None,
        /// The power and aspect that an Extension increases.
        extension: Option<Extension> = None,
        /// The SIZ that a greater demon's extra body adds for each rank, in place of its d4.
        siz_per_rank: Option<i32> where 1..=4 = None,
    }
}

record! {
    /// One power of one demon.
    pub struct Pick {
        /// The power picked.
        power: Power,
    } optional {
        /// The location rolled, for an extra or missing one.
        location: Option<Location> = None,
        /// The roll of the power's own die: a chameleon's d8, a poison's d8, or an extra body's d4.
        die: Option<i32> where 1..=8 = None,
        /// The enhancements bought with further picks.
        enhancements: Vec<Enhancement> = Vec::new(),
        /// The wizard's decisions about the power.
        details: Details = Details::default(),
    }
}

impl Pick {
    /// Returns the extra or missing location: the one chosen, or else the one rolled.
    pub fn part(&self) -> Option<Location> {
        self.details.location.or(self.location)
    }

    /// Returns the attribute that its poison damages, or `None` if it is not a poison or the
    /// attribute is still to be chosen.
    pub fn poisons(&self) -> Option<Attribute> {
        let die = usize::try_from(self.die.filter(|_| self.is_poison())?).ok()?;
        Attribute::ALL.get(die.checked_sub(1)?).copied().or(self.details.attribute)
    }

    /// Returns the percentage points that a chameleon adds to its chance to hide, or else 0.
    pub(crate) fn get_hide_bonus(&self) -> i32 {
        self.die.filter(|_| self.power == Power::Chameleonic).map_or(0, |die| 5 * die)
    }

    pub(super) fn is_poison(&self) -> bool {
        matches!(self.power, Power::Poison | Power::PoisonCloud)
    }

    /// Counts the times that `enhancement` was bought.
    pub(super) fn count(&self, enhancement: Enhancement) -> i32 {
        self.enhancements.iter().filter(|bought| **bought == enhancement).count() as i32
    }

    /// Returns the SIZ that an extra body adds to a demon of `rank`, or else 0.
    pub(super) fn get_extra_siz(&self, rank: i32) -> i32 {
        let is_extra_body =
            self.power == Power::ExtraLocation && self.part().is_some_and(Location::is_body);
        self.details
            .siz_per_rank
            .or(self.die)
            .filter(|_| is_extra_body)
            .map_or(0, |die| die.saturating_mul(rank))
    }
}
