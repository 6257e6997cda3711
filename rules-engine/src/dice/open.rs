//! Open-ended (exploding) dice, and the types that a table accepts as dice.

use super::{
    error::{DiceError, const_try},
    sum::Dice,
};

/// [`Dice`] that may be open-ended, such as `1d8!`: a die that shows its highest face is rolled
/// again, and the new roll is added. The total has no maximum, so a table rolls such dice only
/// against a cap or a chart.
///
/// ```
/// use rules_engine::{Dice, OpenDice, dice::DiceError, open_dice};
///
/// assert_eq!("1d8!".parse::<OpenDice>()?, open_dice!("d8!"));
/// assert_eq!("1d8!".parse::<Dice>(), Err(DiceError::Uncapped));
/// # Ok::<(), rules_engine::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpenDice(pub(super) Dice);

impl OpenDice {
    /// Makes `dice` open-ended.
    ///
    /// # Errors
    ///
    /// [`DiceError::CannotOpen`] if the dice have one side, or some are dropped.
    pub const fn new(dice: Dice) -> Result<Self, DiceError> {
        if dice.dropped != 0 || (dice.sides == 1 && !dice.is_fixed()) {
            return Err(DiceError::CannotOpen);
        }
        Ok(Self(Dice { open: !dice.is_fixed() as u16, ..dice }))
    }

    /// Whether a die that shows its highest face is rolled again.
    #[inline]
    pub const fn is_open(self) -> bool {
        self.0.open != 0
    }

    /// The same dice without the extra rolls.
    #[inline]
    pub const fn base(self) -> Dice {
        Dice { open: 0, ..self.0 }
    }

    /// Converts to [`Dice`].
    ///
    /// # Errors
    ///
    /// [`DiceError::Uncapped`] if the dice are open-ended.
    pub const fn closed(self) -> Result<Dice, DiceError> {
        if self.is_open() { Err(DiceError::Uncapped) } else { Ok(self.0) }
    }

    /// Creates a pool of `count` such dice.
    ///
    /// # Errors
    ///
    /// As for [`Dice::times`].
    pub const fn times(self, count: i32) -> Result<Self, DiceError> {
        let pool = const_try!(self.0.times(count));
        if self.is_open() { Self::new(pool) } else { Ok(Self(pool)) }
    }
}

impl From<Dice> for OpenDice {
    #[inline]
    fn from(dice: Dice) -> Self {
        Self(dice)
    }
}

/// A value that a table can roll as a `D`: dice, or the `Result` of constructing dice at run time.
pub trait Rollable<D> {
    /// Returns the dice.
    ///
    /// # Errors
    ///
    /// The error with which their construction failed.
    fn try_into_dice(self) -> Result<D, DiceError>;
}

impl<D: From<Dice>> Rollable<D> for Dice {
    #[inline(always)]
    fn try_into_dice(self) -> Result<D, DiceError> {
        Ok(self.into())
    }
}

impl Rollable<OpenDice> for OpenDice {
    #[inline(always)]
    fn try_into_dice(self) -> Result<Self, DiceError> {
        Ok(self)
    }
}

impl<D, T: Rollable<D>> Rollable<D> for Result<T, DiceError> {
    #[inline(always)]
    fn try_into_dice(self) -> Result<D, DiceError> {
        self?.try_into_dice()
    }
}
