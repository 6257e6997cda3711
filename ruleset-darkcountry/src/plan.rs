//! The decisions made before the ritual.

use rules_core::record;

record! {
    /// How the rite is performed.
    pub struct Plan {} optional {
        /// The demon's true name is used, so it always comes.
        true_name: bool = false,
        /// Something has spoiled the rite, so it always fails.
        spoiled: bool = false,
        /// The GM's adjustment to the conjuring roll.
        modifier: i32 where -9999..=9999 = 0,
    }
}
