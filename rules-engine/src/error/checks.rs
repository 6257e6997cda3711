//! Common validation checks, and the `ensure!` macro.

use core::{fmt::Display, ops::RangeInclusive};

use super::refusal::Refusal;
use crate::messages::{only_for, out_of_range, required_for};

impl Refusal {
    /// Checks that the `value` of `field` is in `range`.
    ///
    /// # Errors
    ///
    /// [`OutOfRange`](crate::Code::OutOfRange) if it is not.
    #[inline]
    pub fn check_range<N: PartialOrd + Display>(
        field: &str,
        value: N,
        range: RangeInclusive<N>,
    ) -> Result<(), Self> {
        let (min, max) = (range.start(), range.end());
        crate::ensure!(range.contains(&value), out_of_range(field, min, max, value));
        Ok(())
    }

    /// Checks that an optional `field` has a `value` exactly if `is_required`. `cases` names the
    /// cases that require it, for the message.
    ///
    /// # Errors
    ///
    /// [`Missing`](crate::Code::Missing) if it is required and absent, and
    /// [`NotApplicable`](crate::Code::NotApplicable) if it is present and not required.
    pub fn check_required_for<T>(
        field: &str,
        value: &Option<T>,
        is_required: bool,
        cases: &str,
    ) -> Result<(), Self> {
        crate::ensure!(value.is_some() || !is_required, required_for(field, cases));
        crate::ensure!(value.is_none() || is_required, only_for(field, cases));
        Ok(())
    }
}

/// Returns early with a [`Refusal`] unless a condition is true. The condition is followed by the
/// refusal, usually from [`refusals!`](crate::refusals), or by a [`Code`](crate::Code), a field and
/// a format string.
///
/// ```
/// use rules_engine::{Refusal, ensure};
///
/// fn light_candles(candles: i32) -> Result<(), Refusal> {
///     ensure!(candles % 2 == 1, Forbidden, "candles", "must be odd, not {candles}");
///     Ok(())
/// }
/// assert_eq!(light_candles(4).unwrap_err().field(), "candles");
/// ```
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $code:ident, $field:expr, $($message:tt)+) => {
        if !$condition {
            let code = $crate::Code::$code;
            return Err($crate::Refusal::new(code, $field, format_args!($($message)+)).into());
        }
    };
    ($condition:expr, $refusal:expr $(,)?) => {
        if !$condition {
            return Err($refusal.into());
        }
    };
}
