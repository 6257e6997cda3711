//! The limits of dice, which both their constructors and their error messages use. The associated
//! constants of [`Dice`](crate::Dice) document them.

pub(super) const MAX_COUNT: u32 = 1000;
pub(super) const MAX_FACES: u32 = 20_000;
pub(super) const MAX_KEPT_FACES: u32 = 2000;
pub(super) const MAX_BONUS: u32 = 1_000_000;
