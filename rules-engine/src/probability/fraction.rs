//! An arbitrary-precision rational number, and its text forms.

use alloc::{
    format,
    string::{String, ToString},
};
use core::{fmt, str::FromStr};

use dashu_int::{
    IBig, UBig,
    ops::{BitTest, UnsignedAbs},
};
use dashu_ratio::RBig;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Refusal, ensure, messages};

/// The maximum length of the text to parse. Reducing a fraction takes quadratic time.
const MAX_DIGITS: usize = 100_000;

/// An exact rational number of any size, such as a mean or the difference of two probabilities.
///
/// `{}` formats it in lowest terms, and `{:.2}` as a rounded decimal. It has `+`, `-`, `*`, `Sum`
/// and `Product`. Division can fail, so it is [`checked_div`](Self::checked_div).
///
/// ```
/// use rules_engine::Fraction;
///
/// let difference = "1/3".parse::<Fraction>()? - "50%".parse()?;
/// assert_eq!(format!("{difference} or {difference:.2}"), "-1/6 or -0.17");
/// # Ok::<(), rules_engine::Refusal>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fraction(pub(crate) RBig);

impl Fraction {
    /// The number 0.
    pub const ZERO: Self = Self(RBig::ZERO);
    /// The number 1.
    pub const ONE: Self = Self(RBig::ONE);

    /// Creates the reduced fraction `numerator / denominator`.
    ///
    /// # Errors
    ///
    /// [`OutOfRange`](crate::Code::OutOfRange) if `denominator` is 0.
    ///
    /// # Examples
    ///
    /// ```
    /// use rules_engine::Fraction;
    ///
    /// let fraction = Fraction::from_parts(-6, 8_u32)?;
    /// assert_eq!(i32::try_from(fraction.numerator()), Ok(-3));
    /// assert_eq!(u32::try_from(fraction.denominator()), Ok(4));
    /// # Ok::<(), rules_engine::Refusal>(())
    /// ```
    pub fn from_parts(
        numerator: impl Into<IBig>,
        denominator: impl Into<UBig>,
    ) -> Result<Self, Refusal> {
        let denominator = denominator.into();
        ensure!(!denominator.is_zero(), messages::zero_denominator("denominator"));
        Ok(Self::new(numerator, denominator))
    }

    /// As [`from_parts`](Self::from_parts), for a `denominator` that is known not to be 0.
    pub(crate) fn new(numerator: impl Into<IBig>, denominator: UBig) -> Self {
        Self(RBig::from_parts(numerator.into(), denominator))
    }

    /// The numerator in lowest terms, which carries the sign.
    pub fn numerator(&self) -> &IBig {
        self.0.numerator()
    }

    /// The denominator in lowest terms, which is at least 1.
    pub fn denominator(&self) -> &UBig {
        self.0.denominator()
    }

    /// The nearest `f64`.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }

    /// Divides by `divisor`, or returns `None` if it is 0.
    pub fn checked_div(&self, divisor: &Self) -> Option<Self> {
        (!divisor.0.is_zero()).then(|| Self(&self.0 / &divisor.0))
    }

    /// Rounds the absolute value times 10^`precision` to an integer, with halves rounded up.
    pub(super) fn round_scaled(&self, precision: usize) -> UBig {
        let twice = self.0.numerator().unsigned_abs() * UBig::from(10_u8).pow(precision) * 2_u8;
        (twice + self.0.denominator()) / (self.0.denominator() * 2_u8)
    }
}

/// Formats `scaled` / 10^`precision` with `precision` decimal places.
pub(super) fn format_decimal(scaled: &UBig, precision: usize) -> String {
    let mut digits = scaled.to_string();
    digits.insert_str(0, &"0".repeat((precision + 1).saturating_sub(digits.len())));
    if precision > 0 {
        digits.insert(digits.len() - precision, '.');
    }
    digits
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (numerator, denominator) = (self.0.numerator(), self.0.denominator());
        // Fast path: a sweep formats millions of fractions, nearly all small and without flags.
        if (f.precision(), f.width(), f.sign_plus()) == (None, None, false)
            && let (Ok(numerator), Ok(denominator)) =
                (i128::try_from(numerator), u128::try_from(denominator))
        {
            return write!(f, "{numerator}/{denominator}");
        }
        let magnitude = match f.precision() {
            Some(precision) => format_decimal(&self.round_scaled(precision), precision),
            None => format!("{}/{denominator}", numerator.unsigned_abs()),
        };
        f.pad_integral(self.0 >= RBig::ZERO, "", &magnitude)
    }
}

/// Formats seven significant digits and an exponent, even outside the range of an `f64`.
impl fmt::LowerExp for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bits = self.0.denominator().bit_len() as isize - self.0.numerator().bit_len() as isize;
        let shift = bits * 30_103 / 100_000;
        let normalized = format!("{:.6e}", (&self.0 * RBig::from(10).pow(shift)).to_f64().value());
        let (mantissa, exponent) = normalized.split_once('e').unwrap_or((&normalized, "0"));
        write!(f, "{mantissa}e{}", exponent.parse().unwrap_or(0) - shift)
    }
}

impl fmt::Debug for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Fraction {
    type Err = Refusal;

    /// Parses `-3/4`, `0.75` or `75%`.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        ensure!(text.len() <= MAX_DIGITS, messages::fraction_too_long("", MAX_DIGITS, text.len()));
        let try_parse = || {
            let (sign, magnitude) =
                text.trim().strip_prefix('-').map_or((1, text), |magnitude| (-1, magnitude));
            let (numerator, denominator) = match magnitude.trim().strip_suffix('%') {
                Some(percent) => (percent, "100"),
                None => magnitude.split_once('/').unwrap_or((magnitude, "1")),
            };
            let (whole, decimals) = numerator.trim().split_once('.').unwrap_or((numerator, ""));
            let numerator = parse_digits(&format!("{whole}{decimals}"))?;
            let denominator = parse_digits(denominator)? * UBig::from(10_u8).pow(decimals.len());
            (!denominator.is_zero()).then(|| Self::new(IBig::from(numerator) * sign, denominator))
        };
        try_parse().ok_or_else(|| messages::fraction_syntax("", text))
    }
}

/// Parses an unsigned decimal integer, with no sign, prefix or separators.
fn parse_digits(text: &str) -> Option<UBig> {
    let text = text.trim();
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

impl From<i32> for Fraction {
    fn from(number: i32) -> Self {
        Self(number.into())
    }
}

impl Serialize for Fraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Fraction {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(Error::custom)
    }
}
