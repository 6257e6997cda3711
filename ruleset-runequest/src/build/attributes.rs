//! A demon's attributes, and the demon points given to them.

use rules_core::{record, vocabulary};

vocabulary! {
    /// One of RuneQuest's seven attributes, in the order of a d8.
    pub enum Attribute {
        /// STR
        Str = "str",
        /// CON
        Con = "con",
        /// SIZ
        Siz = "siz",
        /// INT
        Int = "int",
        /// POW
        Pow = "pow",
        /// DEX
        Dex = "dex",
        /// CHA
        Cha = "cha",
    }
}

record! {
    /// The demon points given to each attribute. Only STR, DEX and CHA may be 0.
    #[derive(Copy)]
    pub struct Attributes {} optional {
        /// The demon points given to STR.
        str: i32 where 0..=9999 = 0,
        /// The demon points given to CON.
        con: i32 where 1..=9999 = 1,
        /// The demon points given to SIZ.
        siz: i32 where 1..=9999 = 1,
        /// The demon points given to INT.
        int: i32 where 1..=9999 = 1,
        /// The demon points given to DEX.
        dex: i32 where 0..=9999 = 0,
        /// The demon points given to CHA.
        cha: i32 where 0..=9999 = 0,
        /// POW beyond what was rolled. It makes the demon harder to bind.
        added_pow: i32 where 0..=9999 = 0,
    }
}

impl Attributes {
    /// Returns the field for `attribute`. For POW, that is `added_pow`.
    pub(super) fn get_points_mut(&mut self, attribute: Attribute) -> &mut i32 {
        let Self { str, con, siz, int, dex, cha, added_pow } = self;
        match attribute {
            Attribute::Str => str,
            Attribute::Con => con,
            Attribute::Siz => siz,
            Attribute::Int => int,
            Attribute::Pow => added_pow,
            Attribute::Dex => dex,
            Attribute::Cha => cha,
        }
    }

    /// Returns the demon points given to `attribute`.
    pub(super) fn get_points(mut self, attribute: Attribute) -> i32 {
        *self.get_points_mut(attribute)
    }

    /// Returns the demon points given to each attribute.
    pub(super) fn to_array(self) -> [i32; 7] {
        [self.str, self.con, self.siz, self.int, self.dex, self.cha, self.added_pow]
    }
}
