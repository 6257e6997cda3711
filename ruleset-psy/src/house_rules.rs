//! The values that house rules may change.

use alloc::{vec, vec::Vec};

use rules_core::{Refusal, ensure, record};

use crate::messages;

record! {
    /// The values that house rules may change. Each default is the rulebook's.
    pub struct Rulings {} optional {
        /// Use a commenter's shorter casting times: 1, 1d4 or 2d4 rounds.
        quick_casting: bool = false,
        /// The amount that each point of PSY adds to the score.
        psy_multiplier: i32 where 0..=100 = 4,
        /// The score modifiers for a lesser, a greater and a major demon.
        rank_modifiers: [i32; 3] where -9999..=9999 = [0, -20, -40],
        /// The amounts of sacrificed CON that add a different amount to the score.
        special_sacrifices: Vec<SpecialSacrifice> = vec![SpecialSacrifice::new(8, 32)],
        /// The lowest d100 roll that brings the demon unbound, at any score. 101 disables it.
        calamity_from: i32 where 1..=101 = 100,
    } checked by Rulings::check_consistency
}

record! {
    /// An amount of sacrificed CON that adds a different amount to the score.
    pub struct SpecialSacrifice {
        /// The exact amount of CON sacrificed.
        con: i32 where 0..=998,
        /// The amount that the sacrifice adds to the score.
        counts_as: i32 where -9999..=9999,
    }
}

impl Rulings {
    /// Checks that no amount of CON is listed twice.
    fn check_consistency(&self) -> Result<(), Refusal> {
        for (index, SpecialSacrifice { con, .. }) in self.special_sacrifices.iter().enumerate() {
            let is_first =
                self.special_sacrifices[..index].iter().all(|earlier| earlier.con != *con);
            ensure!(is_first, messages::duplicate_special_sacrifice("special_sacrifices", con));
        }
        Ok(())
    }

    /// Returns the amount that sacrificing `con` points adds to the score.
    pub(crate) fn get_sacrifice_bonus(&self, con: i32) -> i32 {
        self.special_sacrifices
            .iter()
            .find(|special| special.con == con)
            .map_or(con, |special| special.counts_as)
    }
}

/// The fields of [`Rulings`], each as an `Option`. A `Some` value replaces the summoner's house
/// rule, even if it equals the rulebook's default.
pub type RulingOverrides = rules_core::data::Overrides<Rulings>;
