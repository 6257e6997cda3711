//! A lesser demon as it is specified before a summoning.

use alloc::string::String;

use rules_core::{DemonTemplate, Dice, Refusal, Sheet, dice, ensure, record, vocabulary};

use crate::messages;

/// The maximum INT that counts as the text's low intelligence.
pub(crate) const LOW_INT: i32 = 5;

vocabulary! {
    /// The six classes of lesser demon.
    pub enum Class {
        /// Fights gladly, as a weapon or in a body.
        Combat = "combat",
        /// Guards, and never starts a fight.
        Protection = "protection",
        /// Answers questions, and never fights.
        Knowledge = "knowledge",
        /// Carries, teleports or opens gates.
        Travel = "travel",
        /// Grants wishes, to the letter.
        Desire = "desire",
        /// Wears another's body.
        Possession = "possession",
    }
}

impl Class {
    /// Whether a demon of this class attacks on breaking free. Any other returns to its own plane.
    pub fn attacks_when_free(self) -> bool {
        matches!(self, Self::Combat | Self::Possession)
    }
}

vocabulary! {
    /// The varieties within three of the classes.
    pub enum Variety {
        /// Combat: a magical weapon.
        Weapon = "weapon",
        /// Combat: a warrior in a body of its own.
        Fighter = "fighter",
        /// Protection: armour, a shield, a wall or a door.
        Armour = "armour",
        /// Protection: a living sentry.
        Guardian = "guardian",
        /// Protection: a bodiless sentry, with only INT and POW.
        SpiritWard = "spirit-ward",
        /// Travel: opens a way to another plane, and cannot be bound.
        GatewayOpener = "gateway-opener",
        /// Travel: a steed or vessel.
        Transporter = "transporter",
        /// Travel: moves its master in an instant.
        Teleporter = "teleporter",
    }
}

impl Variety {
    /// The class that this variety belongs to.
    pub fn class(self) -> Class {
        match self {
            Self::Weapon | Self::Fighter => Class::Combat,
            Self::Armour | Self::Guardian | Self::SpiritWard => Class::Protection,
            Self::GatewayOpener | Self::Transporter | Self::Teleporter => Class::Travel,
        }
    }
}

vocabulary! {
    /// Demon armour that is not worn.
    pub enum Barrier {
        /// A wall cannot be moved, or passed on foot.
        Wall = "wall",
        /// A door lets the right beings through, and fights the rest.
        Door = "door",
    }
}

record! {
    /// A demon's attributes, apart from POW. A value of 0 is unset, and an order that needs it is
    /// refused.
    #[derive(Copy)]
    pub struct Attributes {} optional {
        /// The demon's STR.
        str: i32 where 0..=9999 = 0,
        /// The demon's CON, less any that its services have cost.
        con: i32 where 0..=9999 = 0,
        /// The demon's SIZ.
        siz: i32 where 0..=9999 = 0,
        /// The demon's INT.
        int: i32 where 0..=9999 = 0,
        /// The demon's DEX.
        dex: i32 where 0..=9999 = 0,
        /// The demon's CHA.
        cha: i32 where 0..=9999 = 0,
    }
}

impl Attributes {
    /// Appends each attribute that is set to `sheet`.
    pub(crate) fn add_to_sheet(self, sheet: Sheet) -> Sheet {
        let Self { str, con, siz, int, dex, cha } = self;
        [("STR", str), ("CON", con), ("SIZ", siz), ("INT", int), ("DEX", dex), ("CHA", cha)]
            .into_iter()
            .fold(sheet, |sheet, (label, value)| sheet.nonzero(label, value))
    }
}

record! {
    /// The attributes and special abilities that are specified before a demon is summoned.
    pub struct Traits {} optional {
        /// The demon's attributes.
        attributes: Option<Attributes> = None,
        /// The demon's shape.
        form: String = String::new(),
        /// Whether the demon can change shape.
        shapeshifter: bool = false,
        /// The one class of things that is destroyed when used against the demon.
        wardpact: String = String::new(),
        /// Whether demon armour is a wall or a door. Omit it for any other demon.
        barrier: Option<Barrier> = None,
        /// The square metres that a spirit ward guards.
        area: Option<i32> where 1..=100 = None,
        /// A demon weapon's bonus to the percentage chance to hit. No source gives it.
        attack_bonus: Option<i32> where 0..=999 = None,
        /// A demon weapon's bonus to damage. No source gives it.
        damage_bonus: Option<Dice> = None,
    }
}

record! {
    /// The lesser demon to summon.
    pub struct Demon {
        /// The demon's class.
        class: Class,
    } optional {
        /// The demon's name.
        name: String = String::new(),
        /// The demon's POW, as a number or dice.
        pow: Dice = dice!("3d8"),
        /// The demon's variety within its class.
        variety: Option<Variety> = None,
        /// The demon's attributes and special abilities.
        traits: Traits = Traits::default(),
    }
}

impl Demon {
    /// The total of the demon's attributes, with POW at its average, rounded down. It is `None` if
    /// `traits.attributes` is not given.
    pub fn attribute_total(&self) -> Option<i32> {
        let Attributes { str, con, siz, int, dex, cha } = self.traits.attributes?;
        let pow = (self.pow.min() + self.pow.max()) / 2;
        Some([str, con, siz, int, dex, cha].into_iter().fold(pow, i32::saturating_add))
    }

    /// Checks the range of `pow`, and that `variety` and `traits` suit `class`.
    pub(crate) fn check_consistency(&self) -> Result<(), Refusal> {
        let (pow, is_in_range) = (self.pow, self.pow.min() >= 1 && self.pow.max() <= 9999);
        ensure!(is_in_range, messages::pow_dice_out_of_range("pow", pow));
        self.traits.check_consistency(self.class, self.variety)
    }
}

impl Traits {
    /// Whether `attributes` is given, with an INT of at most [`LOW_INT`].
    pub(crate) fn has_low_int(&self) -> bool {
        self.attributes.is_some_and(|attributes| attributes.int <= LOW_INT)
    }

    /// Checks that `variety` belongs to `class`, and that both allow each of these traits.
    pub(crate) fn check_consistency(
        &self,
        class: Class,
        variety: Option<Variety>,
    ) -> Result<(), Refusal> {
        if let Some(variety) = variety {
            ensure!(
                variety.class() == class,
                messages::variety_of_other_class("variety", variety, variety.class(), class)
            );
        }
        for (field, is_given, expected) in [
            ("traits.barrier", self.barrier.is_some(), Variety::Armour),
            ("traits.area", self.area.is_some(), Variety::SpiritWard),
            ("traits.attack_bonus", self.attack_bonus.is_some(), Variety::Weapon),
            ("traits.damage_bonus", self.damage_bonus.is_some(), Variety::Weapon),
        ] {
            ensure!(
                !is_given || variety == Some(expected),
                messages::only_for_variety(field, expected)
            );
        }
        let is_shapeshifter = self.shapeshifter;
        ensure!(
            !is_shapeshifter || class != Class::Desire,
            messages::shapeshifting_desire("traits.shapeshifter")
        );

        let Some(attributes) = self.attributes else { return Ok(()) };
        let (field, int) = ("traits.attributes", attributes.int);
        let has_only_int = attributes == Attributes { int, ..Attributes::default() };
        ensure!(
            has_only_int || variety != Some(Variety::SpiritWard),
            messages::spirit_ward_attributes(field)
        );
        ensure!(int > 0 || self.barrier.is_none(), messages::barrier_without_int(field));
        ensure!(
            int > 0 || !is_shapeshifter || class != Class::Combat,
            messages::shapeshifter_without_int(field)
        );
        Ok(())
    }

    /// Appends each trait that is set to `sheet`.
    pub(crate) fn add_to_sheet(&self, sheet: Sheet) -> Sheet {
        (self.attributes.unwrap_or_default().add_to_sheet(sheet))
            .text("form", &self.form)
            .flag("shapeshifter", self.shapeshifter)
            .text("wardpact against", &self.wardpact)
            .list("barrier", self.barrier)
            .number("square metres", self.area)
            .number("attack bonus", self.attack_bonus)
            .list("damage bonus", self.damage_bonus)
    }
}

impl DemonTemplate for Demon {
    fn sheet(&self) -> Sheet {
        let sheet =
            Sheet::named(&self.name).text("class", self.class).list("variety", self.variety);
        self.traits.add_to_sheet(sheet.text("POW", self.pow))
    }
}
