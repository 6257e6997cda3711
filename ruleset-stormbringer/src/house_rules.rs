//! The numbers that house rules may change.

use rules_core::record;

record! {
    /// The numbers that house rules may change. Each default is the book's.
    #[derive(Copy)]
    pub struct Rulings {} optional {
        /// The percentage that each point of difference in POW adds to the chance in any struggle.
        contest_step: i32 where 0..=100 = 5,
        /// The multiple of CHA that is the percentage chance that a demon keeps a bargain.
        bargain_multiplier: i32 where 0..=100 = 5,
    }
}

/// The fields of [`Rulings`], each as an `Option`. A value that is given replaces the summoner's
/// house rule, even if it is the book's.
pub type RulingOverrides = rules_core::data::Overrides<Rulings>;
