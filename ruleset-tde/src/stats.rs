//! A creature's stat block, and the improvements that change it.

use alloc::{format, string::String, vec::Vec};

use rules_core::{Dice, Refusal, Sheet, data::Validate, record, vocabulary};

vocabulary! {
    /// A bonus that one quality level can buy in place of a service.
    pub enum Improvement {
        /// +2 AT and +4 DP.
        Offensive = "offensive",
        /// +2 PA, +2 PRO and +10 LP.
        Defensive = "defensive",
        /// +2 MOV and +2 DO.
        Speed = "speed",
        /// +4 to the rating of every spell.
        Magical = "magical",
        /// +2 Spirit and Toughness, and half damage from magical weapons.
        Resistance = "resistance",
        /// +2 to the mental attributes.
        Mental = "mental",
        /// +2 to the physical attributes.
        Physical = "physical",
    }
}

record! {
    /// A creature's stat block, from its own description.
    pub struct Stats {
        /// The creature's mental attributes.
        mental: Mental,
        /// The creature's physical attributes.
        physical: Physical,
        /// Life points (LP).
        life_points: i32 where 1..=9999,
        /// Protection (PRO).
        protection: i32 where 0..=999,
        /// Movement (MOV).
        movement: i32 where 0..=999,
        /// Dodge (DO).
        dodge: i32 where 0..=999,
        /// Spirit (SPI).
        spirit: i32 where -999..=999,
        /// Toughness (TOU).
        toughness: i32 where -999..=999,
    } optional {
        /// The creature's attacks.
        attacks: Vec<Attack> = Vec::new(),
        /// The creature's spells.
        spells: Vec<Spell> = Vec::new(),
        /// Whether the creature takes half damage from magical weapons.
        resists_magic_weapons: bool = false,
    }
}

record! {
    /// The four mental attributes.
    pub struct Mental {
        /// Courage (COU).
        courage: i32 where 0..=999,
        /// Sagacity (SGC).
        sagacity: i32 where 0..=999,
        /// Intuition (INT).
        intuition: i32 where 0..=999,
        /// Charisma (CHA).
        charisma: i32 where 0..=999,
    }
}

record! {
    /// The four physical attributes.
    pub struct Physical {
        /// Dexterity (DEX).
        dexterity: i32 where 0..=999,
        /// Agility (AGI).
        agility: i32 where 0..=999,
        /// Constitution (CON).
        constitution: i32 where 0..=999,
        /// Strength (STR).
        strength: i32 where 0..=999,
    }
}

record! {
    /// One of a creature's attacks.
    pub struct Attack {
        /// The name of the weapon or attack.
        name: String,
        /// The attack value (AT).
        attack: i32 where 0..=999,
        /// The damage points (DP), as dice.
        damage: Dice,
    } optional {
        /// The parry value (PA), if the creature can parry with this weapon.
        parry: Option<i32> where 0..=999 = None,
    }
}

record! {
    /// A spell that a creature knows.
    pub struct Spell {
        /// The spell's name.
        name: String,
        /// The skill rating (SR).
        rating: i32 where 0..=999,
    }
}

impl Stats {
    /// Returns a copy with `improvement` applied. Raised attributes do not change the other stats.
    ///
    /// # Errors
    ///
    /// Refuses stats with a value that is out of range, before or after the improvement.
    ///
    /// ```
    /// use ruleset_tde::{Improvement, Mental, Physical, Stats, prelude::*};
    ///
    /// let stats = Stats::new(Mental::new(9, 9, 9, 9), Physical::new(9, 9, 9, 9), 20, 1, 8, 5, 0, 0);
    /// assert_eq!(stats.improved(Improvement::Defensive)?.life_points, 30);
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn improved(&self, improvement: Improvement) -> Result<Self, Refusal> {
        self.validate()?;
        let mut stats = self.clone();
        let add_two = |values: &mut [&mut i32]| values.iter_mut().for_each(|value| **value += 2);
        match improvement {
            Improvement::Offensive => {
                for attack in &mut stats.attacks {
                    attack.attack += 2;
                    attack.damage = attack.damage.plus(4)?;
                }
            }
            Improvement::Defensive => {
                stats
                    .attacks
                    .iter_mut()
                    .flat_map(|attack| &mut attack.parry)
                    .for_each(|parry| *parry += 2);
                stats.protection += 2;
                stats.life_points += 10;
            }
            Improvement::Speed => add_two(&mut [&mut stats.movement, &mut stats.dodge]),
            Improvement::Magical => stats.spells.iter_mut().for_each(|spell| spell.rating += 4),
            Improvement::Resistance => {
                add_two(&mut [&mut stats.spirit, &mut stats.toughness]);
                stats.resists_magic_weapons = true;
            }
            Improvement::Mental => {
                let Mental { courage, sagacity, intuition, charisma } = &mut stats.mental;
                add_two(&mut [courage, sagacity, intuition, charisma]);
            }
            Improvement::Physical => {
                let Physical { dexterity, agility, constitution, strength } = &mut stats.physical;
                add_two(&mut [dexterity, agility, constitution, strength]);
            }
        }
        stats.validate()?;
        Ok(stats)
    }

    /// The life points lost to a magical weapon's `damage`: halved and rounded up if
    /// `resists_magic_weapons`, then less PRO.
    pub fn wound_from_magic_weapon(&self, damage: u16) -> i32 {
        let damage = if self.resists_magic_weapons { damage.div_ceil(2) } else { damage };
        i32::from(damage).saturating_sub(self.protection).max(0)
    }

    /// Appends every stat to `sheet`.
    pub(crate) fn add_to_sheet(&self, sheet: Sheet) -> Sheet {
        let Mental { courage, sagacity, intuition, charisma } = self.mental;
        let Physical { dexterity, agility, constitution, strength } = self.physical;
        let numbers = [
            ("COU", courage),
            ("SGC", sagacity),
            ("INT", intuition),
            ("CHA", charisma),
            ("DEX", dexterity),
            ("AGI", agility),
            ("CON", constitution),
            ("STR", strength),
            ("LP", self.life_points),
            ("PRO", self.protection),
            ("MOV", self.movement),
            ("DO", self.dodge),
            ("SPI", self.spirit),
            ("TOU", self.toughness),
        ];
        let format_attack = |Attack { name, attack, damage, parry }: &Attack| match parry {
            Some(parry) => format!("{name} AT {attack} PA {parry} DP {damage}"),
            None => format!("{name} AT {attack} DP {damage}"),
        };
        numbers
            .into_iter()
            .fold(sheet, |sheet, (label, value)| sheet.number(label, value))
            .list("attacks", self.attacks.iter().map(format_attack))
            .list(
                "spells",
                self.spells.iter().map(|spell| format!("{} {}", spell.name, spell.rating)),
            )
            .flag("half damage from magical weapons", self.resists_magic_weapons)
    }
}
