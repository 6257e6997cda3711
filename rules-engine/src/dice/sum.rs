//! The [`Dice`] type and its limits.

use core::ops::RangeInclusive;

use super::{
    error::{DiceError, const_try},
    limits,
};

/// The sum of identical dice and a constant, such as `3d8+8`; the sum of the highest or lowest of
/// them, such as `4d6kh3`; or a plain number.
///
/// ```
/// use rules_engine::{Dice, dice};
///
/// let pow: Dice = "3D8 + 8".parse()?;
/// assert_eq!(pow, dice!("3d8+8"));
/// assert_eq!((pow.min(), pow.max()), (11, 32));
/// assert_eq!(pow.odds().mean().to_string(), "43/2");
/// # Ok::<(), rules_engine::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    pub(super) count: u16,
    pub(super) sides: u16,
    /// The number of lowest dice that are dropped or, if negative, of highest dice.
    pub(super) dropped: i16,
    /// 1 inside an open-ended `OpenDice`, and otherwise 0. A `bool` would add padding, and a struct
    /// with padding is copied field by field, which stalls every roll.
    pub(super) open: u16,
    pub(super) bonus: i32,
}

impl Dice {
    /// The maximum number of dice.
    pub const MAX_COUNT: u32 = limits::MAX_COUNT;
    /// The maximum of the number of dice times their sides.
    pub const MAX_FACES: u32 = limits::MAX_FACES;
    /// The maximum of the number of kept dice, less one, times their sides, if any are dropped.
    pub const MAX_KEPT_FACES: u32 = limits::MAX_KEPT_FACES;
    /// The maximum absolute value of the constant.
    pub const MAX_BONUS: u32 = limits::MAX_BONUS;

    /// Creates `count` dice with `sides` sides, plus `bonus`. A `count` of 0 gives a plain number.
    ///
    /// # Errors
    ///
    /// [`DiceError::Empty`] if `sides` is 0, [`DiceError::TooMany`] above
    /// [`MAX_COUNT`](Self::MAX_COUNT) or [`MAX_FACES`](Self::MAX_FACES), and otherwise as for
    /// [`plus`](Self::plus).
    pub const fn new(count: u32, sides: u32, bonus: i32) -> Result<Self, DiceError> {
        if sides == 0 {
            Err(DiceError::Empty)
        } else if count > Self::MAX_COUNT || count.saturating_mul(sides) > Self::MAX_FACES {
            Err(DiceError::TooMany)
        } else {
            let (count, sides) = (count as u16, if count == 0 { 1 } else { sides as u16 });
            Self { count, sides, dropped: 0, open: 0, bonus: 0 }.plus(bonus)
        }
    }

    /// Creates a plain number, which is never rolled.
    ///
    /// # Errors
    ///
    /// As for [`plus`](Self::plus).
    pub const fn fixed(number: i32) -> Result<Self, DiceError> {
        Self::new(0, 1, number)
    }

    /// Adds `amount` to the constant.
    ///
    /// # Errors
    ///
    /// [`DiceError::BonusTooLarge`] if the constant would exceed [`MAX_BONUS`](Self::MAX_BONUS).
    pub const fn plus(self, amount: i32) -> Result<Self, DiceError> {
        match self.bonus.checked_add(amount) {
            Some(bonus) if bonus.unsigned_abs() <= Self::MAX_BONUS => Ok(Self { bonus, ..self }),
            _ => Err(DiceError::BonusTooLarge),
        }
    }

    /// Creates a pool of `count` dice with the same sides and no constant. A
    /// [`Table`](crate::Table) accepts the `Result` directly, and refuses the run if it is an
    /// error.
    ///
    /// # Errors
    ///
    /// [`DiceError::Empty`] if `count` is negative, and otherwise as for [`new`](Self::new).
    pub const fn times(self, count: i32) -> Result<Self, DiceError> {
        if count < 0 { Err(DiceError::Empty) } else { Self::new(count as u32, self.sides(), 0) }
    }

    /// Keeps only the highest `kept` dice in the total.
    ///
    /// # Errors
    ///
    /// [`DiceError::Keep`] if `kept` is 0 or exceeds the number of dice, and
    /// [`DiceError::TooManyKept`] above [`MAX_KEPT_FACES`](Self::MAX_KEPT_FACES).
    pub const fn keep_highest(self, kept: u32) -> Result<Self, DiceError> {
        if kept == 0 || kept > self.count() {
            Err(DiceError::Keep)
        } else if kept < self.count() && (kept - 1) * self.sides() > Self::MAX_KEPT_FACES {
            Err(DiceError::TooManyKept)
        } else {
            Ok(Self { dropped: (self.count() - kept) as i16, ..self })
        }
    }

    /// Keeps only the lowest `kept` dice in the total.
    ///
    /// # Errors
    ///
    /// As for [`keep_highest`](Self::keep_highest).
    pub const fn keep_lowest(self, kept: u32) -> Result<Self, DiceError> {
        let highest = const_try!(self.keep_highest(kept));
        Ok(Self { dropped: -highest.dropped, ..self })
    }

    /// The number of dice that are rolled, which is 0 for a plain number.
    #[inline]
    pub const fn count(self) -> u32 {
        self.count as u32
    }

    /// The number of dice that are included in the total.
    #[inline]
    pub const fn kept(self) -> u32 {
        (self.count - self.dropped.unsigned_abs()) as u32
    }

    /// The number of sides of each die.
    #[inline]
    pub const fn sides(self) -> u32 {
        self.sides as u32
    }

    /// The constant that is added to the total.
    #[inline]
    pub const fn bonus(self) -> i32 {
        self.bonus
    }

    /// Whether this is a plain number.
    #[inline]
    pub const fn is_fixed(self) -> bool {
        self.count == 0
    }

    /// The lowest total.
    #[inline]
    pub const fn min(self) -> i32 {
        self.kept() as i32 + self.bonus
    }

    /// The highest total.
    #[inline]
    pub const fn max(self) -> i32 {
        self.kept() as i32 * self.sides as i32 + self.bonus
    }

    /// The range of possible totals.
    #[inline]
    pub const fn totals(self) -> RangeInclusive<i32> {
        self.min()..=self.max()
    }
}
