//! The demon that a ritual summons.

use alloc::string::String;

use rules_core::{DemonTemplate, Sheet, record};

record! {
    /// The demon to conjure.
    pub struct Demon {
        /// The demon's name, under which its favour and curses are recorded.
        name: String,
        /// The demon's hit dice, which are subtracted from the conjuring roll.
        hit_dice: i32 where 1..=999,
    }
}

impl DemonTemplate for Demon {
    fn sheet(&self) -> Sheet {
        Sheet::named(&self.name).number("hit dice", self.hit_dice)
    }
}
