//! A fraction from 0 to 1.

use alloc::format;
use core::{fmt, str::FromStr};

use dashu_int::{UBig, ops::BitTest};
use dashu_ratio::RBig;
use serde::{Deserialize, Serialize};

use super::fraction::{Fraction, format_decimal};
use crate::{Refusal, ensure, messages};

/// The maximum size, in bits, of a denominator that [`Probability::at_least_once`] computes.
const MAX_BITS: u64 = 1 << 20;

/// An exact probability, from 0 to 1.
///
/// `{}` formats a fraction in lowest terms. `{:.1}` formats a percentage, which is 0% or 100% only
/// when that is exact. A product is a `Probability`. A sum or difference may leave the range, so it
/// is a [`Fraction`].
///
/// ```
/// use rules_engine::Probability;
///
/// let botch = Probability::new(58, 8000)?;
/// assert_eq!(format!("{botch} is {botch:.1}"), "29/4000 is 0.7%");
/// assert_eq!(format!("{:.1}", botch.clone() * botch), "<0.1%");
/// # Ok::<(), rules_engine::Refusal>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Fraction", into = "Fraction")]
pub struct Probability(pub(super) Fraction);

impl Probability {
    /// The probability of an impossible event.
    pub const ZERO: Self = Self(Fraction::ZERO);
    /// The probability of a certain event.
    pub const ONE: Self = Self(Fraction::ONE);

    /// Creates the probability `ways / total`.
    ///
    /// # Errors
    ///
    /// [`OutOfRange`](crate::Code::OutOfRange) if `total` is 0 or less than `ways`.
    pub fn new(ways: u64, total: u64) -> Result<Self, Refusal> {
        ensure!(total > 0, messages::zero_denominator("total"));
        Fraction::new(ways, total.into()).try_into()
    }

    /// The numerator in lowest terms.
    pub fn numerator(&self) -> &UBig {
        self.0.numerator().as_ubig().expect("a probability is not negative")
    }

    /// The denominator in lowest terms, which is at least 1.
    pub fn denominator(&self) -> &UBig {
        self.0.denominator()
    }

    /// Borrows the same number as a [`Fraction`].
    pub fn as_fraction(&self) -> &Fraction {
        &self.0
    }

    /// The probability that the event does not occur.
    #[must_use]
    pub fn complement(&self) -> Self {
        Self(Fraction(RBig::ONE - &self.0.0))
    }

    /// The probability that the event occurs at least once in `tries` independent trials.
    ///
    /// # Errors
    ///
    /// [`OutOfRange`](crate::Code::OutOfRange) if the denominator could exceed 2^20 bits.
    pub fn at_least_once(&self, tries: u32) -> Result<Self, Refusal> {
        let max_tries = MAX_BITS / self.0.0.denominator().bit_len() as u64;
        Refusal::check_range("tries", tries.into(), 0..=max_tries)?;
        let all_fail = self.complement().0.0.pow(tries as _);
        Ok(Self(Fraction(RBig::ONE - all_fail)))
    }

    /// The nearest `f64`, which is 0 or 1 only when that is exact.
    pub fn to_f64(&self) -> f64 {
        match self.0.to_f64() {
            0.0 if *self != Self::ZERO => f64::MIN_POSITIVE,
            1.0 if *self != Self::ONE => 1.0_f64.next_down(),
            nearest => nearest,
        }
    }
}

impl fmt::Display for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(precision) = f.precision() else { return self.0.fmt(f) };
        let (scaled, scaled_one) =
            (self.0.round_scaled(precision + 2), UBig::from(10_u8).pow(precision + 2));
        let (prefix, scaled) = if scaled.is_zero() && *self != Self::ZERO {
            ("<", UBig::ONE)
        } else if scaled == scaled_one && *self != Self::ONE {
            (">", scaled_one - UBig::ONE)
        } else {
            ("", scaled)
        };
        f.pad_integral(true, "", &format!("{prefix}{}%", format_decimal(&scaled, precision)))
    }
}

impl fmt::Debug for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl TryFrom<Fraction> for Probability {
    type Error = Refusal;

    fn try_from(fraction: Fraction) -> Result<Self, Refusal> {
        let is_in_range = Self::ZERO.0 <= fraction && fraction <= Self::ONE.0;
        ensure!(is_in_range, messages::probability_out_of_range("", fraction));
        Ok(Self(fraction))
    }
}

impl From<Probability> for Fraction {
    fn from(probability: Probability) -> Self {
        probability.0
    }
}

impl FromStr for Probability {
    type Err = Refusal;

    /// Parses `3/4`, `0.75` or `75%`.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        text.parse::<Fraction>()?.try_into()
    }
}
