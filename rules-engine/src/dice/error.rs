//! The errors of dice, and their conversion to refusals.

use core::fmt;

use super::limits::{MAX_BONUS, MAX_COUNT, MAX_FACES, MAX_KEPT_FACES};
use crate::{Code, Refusal, messages};

/// The reason why text or numbers are not valid [`Dice`](crate::Dice), or do not suit a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiceError {
    /// The text is not in dice notation.
    Syntax,
    /// The dice have no sides, or their number is negative.
    Empty,
    /// There are too many dice or sides.
    TooMany,
    /// The constant is too large.
    BonusTooLarge,
    /// The number of kept dice is 0, or exceeds the number rolled.
    Keep,
    /// So many dice are kept that their exact odds would take too long.
    TooManyKept,
    /// Open-ended dice were given for a roll that has no cap.
    Uncapped,
    /// The dice cannot be open-ended, because they have one side or some are dropped.
    CannotOpen,
    /// Hits were requested of dice that have a constant or drop some dice.
    NotAPool,
    /// Sorted faces were requested of dice that have a constant.
    Constant,
}

impl From<DiceError> for Refusal {
    fn from(error: DiceError) -> Self {
        match error {
            DiceError::Syntax => messages::dice_syntax(""),
            DiceError::Empty => messages::dice_empty(""),
            DiceError::TooMany => messages::dice_too_many("", MAX_COUNT, MAX_FACES),
            DiceError::BonusTooLarge => messages::dice_bonus_too_large("", MAX_BONUS),
            DiceError::Keep => messages::dice_kept_out_of_range(""),
            DiceError::TooManyKept => messages::dice_too_many_kept("", MAX_KEPT_FACES),
            DiceError::Uncapped => messages::dice_uncapped(""),
            DiceError::CannotOpen => messages::dice_cannot_open(""),
            DiceError::NotAPool => messages::dice_not_a_pool(""),
            DiceError::Constant => messages::dice_sorted_with_constant(""),
        }
    }
}

impl fmt::Display for DiceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Refusal::from(*self).message())
    }
}

impl core::error::Error for DiceError {}

impl DiceError {
    /// Converts the error to a refusal that quotes the notation `text` which caused it.
    pub(crate) fn into_notation_refusal(self, text: &str) -> Refusal {
        let cause = Refusal::from(self);
        let refusal = match cause.code() {
            Code::OutOfRange => messages::notation_out_of_range("", text, cause.message()),
            Code::OverBudget => messages::notation_over_budget("", text, cause.message()),
            _ => messages::notation_invalid("", text, cause.message()),
        };
        refusal.with_cause(cause)
    }

    /// Converts the error to a refusal that quotes the `label` of the roll which caused it.
    pub(crate) fn into_roll_refusal(self, label: &str) -> Refusal {
        let cause = Refusal::from(self);
        let refusal = match cause.code() {
            Code::OutOfRange => messages::roll_out_of_range("", label, cause.message()),
            Code::OverBudget => messages::roll_over_budget("", label, cause.message()),
            _ => messages::roll_invalid("", label, cause.message()),
        };
        refusal.with_cause(cause)
    }
}

/// The `?` operator for `const fn`.
macro_rules! const_try {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}
pub(super) use const_try;
