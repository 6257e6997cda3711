//! The sorcerer's decisions before summoning a lord.

use rules_core::record;

record! {
    /// The sorcerer's decisions and circumstances before the rite.
    pub struct Plan {} optional {
        /// For a Lord of Chaos: the number of human sacrifices. Each adds 1 to the chance.
        human_sacrifices: Option<i32> where 1..=9999 = None,
        /// For a Beast Lord or a Lord of Law: the percentage chance. No source gives it.
        chance: Option<i32> where 0..=9999 = None,
        /// For a Lord of Law: whether the sorcerer's cause is Lawful.
        lawful_cause: Option<bool> = None,
        /// Whether the sorcerer knows the rune that a Beast Lord needs.
        knows_rune: bool = true,
        /// The GM's adjustment to the summoning roll.
        modifier: i32 where -9999..=9999 = 0,
        /// For a Lord of Law: whether a Lord or minion of Chaos is abroad, which it always opposes.
        chaos_abroad: bool = false,
    }
}
