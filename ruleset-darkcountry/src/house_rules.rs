//! The values that house rules may change.

use rules_core::{Refusal, data::check_increasing, engine::OpenDice, ensure, open_dice, record};

use crate::messages;

record! {
    /// The values that house rules may change. Each default is the rulebook's.
    #[derive(Copy)]
    pub struct Rulings {} optional {
        /// Add Labyrinth Lord's Charisma adjustment to the reaction roll.
        reaction_uses_charisma: bool = false,
        /// The dice for the conjuring roll.
        conjuring_dice: OpenDice = open_dice!("1d20"),
        /// The total that the conjuring roll must reach, including every modifier.
        target: i32 where -9999..=9999 = 20,
        /// The lowest total of the conjuring dice always fails, and the highest always succeeds.
        /// Open-ended dice have no highest.
        natural_rolls: bool = true,
        /// The dice for the demon's reaction.
        reaction_dice: OpenDice = open_dice!("2d6"),
        /// The highest totals for friendly, indifferent, neutral and unfriendly.
        reaction_bands: [i32; 4] where -9999..=9999 = [2, 5, 8, 11],
        /// The bonus that a demon's favour adds to every later attempt to conjure it.
        favour: i32 where 0..=999 = 2,
    } checked by Rulings::check_consistency
}

impl Rulings {
    /// Checks that natural rolls have more than one total, and that the reaction bands increase.
    fn check_consistency(&self) -> Result<(), Refusal> {
        let dice = self.conjuring_dice.base();
        let is_valid = dice.min() < dice.max() || !self.natural_rolls;
        ensure!(is_valid, messages::constant_conjuring_dice("conjuring_dice", dice));
        check_increasing("reaction_bands", &self.reaction_bands)
    }
}

/// The fields of [`Rulings`], each as an `Option`. A `Some` value replaces the summoner's house
/// rule, even if it equals the rulebook's default.
pub type RulingOverrides = rules_core::data::Overrides<Rulings>;
