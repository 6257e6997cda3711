//! The decisions made before the ritual.

use rules_core::record;

record! {
    /// The caster's decisions before the ritual.
    pub struct Plan {} optional {
        /// The points of CON sacrificed to raise the score. At least 1 must remain.
        con_sacrificed: i32 where 0..=998 = 0,
        /// The GM's adjustment to the score.
        modifier: i32 where -9999..=9999 = 0,
    }
}
