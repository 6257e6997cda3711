//! The sorcerer's decisions before summoning an elemental.

use alloc::string::String;

use rules_core::{record, vocabulary};

use super::Element;

vocabulary! {
    /// The purpose of the summoning.
    pub enum Intent {
        /// One command, after which it is free.
        Command = "command",
        /// Lasting control, which must come before any command.
        Bind = "bind",
    }
}

record! {
    /// The sorcerer's decisions before the rite.
    pub struct Plan {
        /// Whether to command or to bind.
        intent: Intent,
    } optional {
        /// Whether some of the element is at hand, as it must be.
        element_at_hand: bool = true,
        /// The percentage chance of irritating the element's ruler, when binding a second or later
        /// elemental. No source gives it.
        irritation_chance: Option<i32> where 0..=100 = None,
        /// The GM's adjustment to the summoning roll.
        modifier: i32 where -9999..=9999 = 0,
        /// Whether the chant is interrupted, so that nothing comes.
        interrupted: bool = false,
        /// The object to bind the elemental into.
        object: String = String::new(),
        /// The opposite element, if the one command is to destroy an elemental of it.
        against: Option<Element> = None,
    }
}
