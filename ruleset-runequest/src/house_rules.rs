//! The values that house rules may change.

use rules_core::{Dice, Refusal, dice, ensure, record};

use crate::{messages, rank::RANKS};

record! {
    /// The values that house rules may change. Each default is the rulebook's.
    pub struct Rulings {} optional {
        /// A contest at 100% or more is won, and one at 0% or less plainly fails, with no d100.
        open_contests: bool = false,
        /// The modifier to the summoning chance for each rank from 1 to 5.
        summoning_modifiers: [i32; 5] where -9999..=9999 = RANKS.map(|rank| rank.summoning),
        /// The Wizardry that adds 1 POW in a binding.
        wizardry_per_pow: i32 where 1..=9999 = 10,
        /// The percentage points that each point of difference adds to the chance in a contest.
        contest_step: i32 where 0..=100 = 5,
        /// The POW damage from a plain failure.
        damage_dice: Dice = dice!("1d3"),
    } checked by Rulings::check_consistency
}

impl Rulings {
    /// Checks the range of the damage dice.
    fn check_consistency(&self) -> Result<(), Refusal> {
        let dice = self.damage_dice;
        let is_in_range = dice.min() >= 0 && dice.max() <= 9999;
        ensure!(is_in_range, messages::dice_out_of_range("damage_dice", 0, 9999, dice));
        Ok(())
    }
}

/// The fields of [`Rulings`], each as an `Option`. A `Some` value replaces the summoner's house
/// rule, even if it equals the rulebook's default.
pub type RulingOverrides = rules_core::data::Overrides<Rulings>;
