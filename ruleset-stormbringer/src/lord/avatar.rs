//! The body in which a Lord of Law or Chaos appears.

use rules_core::{Sheet, record};

use super::Kind;
use crate::Sorcerer;

record! {
    /// The body in which a Lord of Law or Chaos appears, with ten times its summoner's attributes.
    /// Its weapon destroys any ordinary one that it touches.
    #[derive(Copy)]
    pub struct Avatar {
        /// The avatar's STR, if the sorcerer's is given.
        str: Option<i32>,
        /// The avatar's CON, if the sorcerer's is given.
        con: Option<i32>,
        /// The avatar's SIZ, if the sorcerer's is given. A Lord of Chaos chooses its own.
        siz: Option<i32>,
        /// The avatar's INT.
        int: i32,
        /// The avatar's POW.
        pow: i32,
        /// The avatar's DEX, if the sorcerer's is given.
        dex: Option<i32>,
        /// The avatar's CHA.
        cha: i32,
        /// The avatar's percentage with its weapon.
        weapon_skill: i32,
        /// Whether the avatar always strikes first, as Law does, or always second, as Chaos does.
        strikes_first: bool,
        /// The maximum factor by which a Lord of Law multiplies its damage. A Lord of Chaos wounds
        /// or slays at whim.
        damage_multiple: Option<i32>,
    }
}

impl Avatar {
    /// The avatar's stat block.
    pub fn sheet(&self) -> Sheet {
        Sheet::default()
            .number("STR", self.str)
            .number("CON", self.con)
            .number("SIZ", self.siz)
            .number("INT", self.int)
            .number("POW", self.pow)
            .number("DEX", self.dex)
            .number("CHA", self.cha)
            .number("weapon skill", self.weapon_skill)
            .text("strikes", if self.strikes_first { "first" } else { "second" })
            .number("damage times up to", self.damage_multiple)
    }

    /// The avatar that a lord of `kind` takes for `sorcerer`. It is `None` except for Law and
    /// Chaos.
    pub fn of(kind: Kind, sorcerer: &Sorcerer) -> Option<Self> {
        let is_law = match kind {
            Kind::LawLord => true,
            Kind::ChaosLord => false,
            Kind::ElementalRuler | Kind::BeastLord => return None,
        };
        let (multiply_by_ten, physique) =
            (|attribute: i32| attribute.saturating_mul(10), sorcerer.physique);
        Some(Self {
            str: physique.map(|physique| multiply_by_ten(physique.str)),
            con: physique.map(|physique| multiply_by_ten(physique.con)),
            siz: physique.filter(|_| is_law).map(|physique| multiply_by_ten(physique.siz)),
            int: multiply_by_ten(sorcerer.int),
            pow: multiply_by_ten(sorcerer.pow),
            dex: physique.map(|physique| multiply_by_ten(physique.dex)),
            cha: multiply_by_ten(sorcerer.cha),
            weapon_skill: if is_law { 95 } else { 97 },
            strikes_first: is_law,
            damage_multiple: is_law.then_some(10),
        })
    }
}
