//! The numbers that house rules may change.

use rules_core::{Refusal, data::check_increasing, engine::OpenDice, open_dice, record};

record! {
    /// The numbers that house rules may change. Each default is the book's.
    pub struct Rulings {} optional {
        /// Whether a critical success adds 1d6 to the points left.
        critical_bonus_die: bool = true,
        /// The skill points left that make one quality level.
        points_per_quality: i32 where 1..=999 = 3,
        /// The services that a success is owed before its quality levels.
        base_services: i32 where 0..=99 = 1,
        /// The dice for the failure table.
        failure_dice: OpenDice = open_dice!("1d20"),
        /// The number that a botch adds to the roll on the failure table.
        botch_shift: i32 where -9999..=9999 = 15,
        /// The highest total of each of the failure table's first eight rows, in ascending order.
        failure_bands: [i32; 8] where -9999..=9999 = [14, 18, 21, 23, 25, 27, 29, 32],
    } checked by Rulings::check_consistency
}

impl Rulings {
    /// Checks that `failure_bands` is strictly ascending.
    fn check_consistency(&self) -> Result<(), Refusal> {
        check_increasing("failure_bands", &self.failure_bands)
    }
}

/// The fields of [`Rulings`], each as an `Option`. A value that is given replaces the summoner's
/// house rule, even if it is the book's.
pub type RulingOverrides = rules_core::data::Overrides<Rulings>;
