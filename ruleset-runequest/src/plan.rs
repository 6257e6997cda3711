//! The decisions made before the ritual.

use alloc::{string::String, vec::Vec};

use rules_core::record;

use crate::Vessel;

record! {
    /// The wizard's decisions before the ritual.
    pub struct Plan {} optional {
        /// Strictures beyond the three Primes. Each costs 1 permanent POW if the demon is bound.
        strictures: i32 where 0..=999 = 0,
        /// The standing order: after a failure, dismiss the demon if current POW is at most this.
        dismiss_at_pow: i32 where 0..=999 = 0,
        /// The GM's adjustment to the summoning roll.
        modifier: i32 where -9999..=9999 = 0,
        /// The words of the strictures, if they are written down.
        wording: Vec<String> = Vec::new(),
        /// What the demon is bound into.
        vessel: Vessel = Vessel::Wizard,
        /// Whether the demon is bound for one service only.
        single_service: bool = false,
    }
}
