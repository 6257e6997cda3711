//! Integer fields that have a `where` range.

use core::fmt::{self, Display};

use rules_engine::Refusal;
use serde::{
    Deserialize, Deserializer,
    de::{Error, Unexpected, Visitor},
};

/// The type of a field that may have a `where` range.
#[diagnostic::on_unimplemented(
    message = "a field of type `{Self}` cannot have a `where` range",
    label = "expected an integer, or an `Option` or array of integers"
)]
pub trait RangeField: Sized {
    /// The type of the range's bounds.
    type Bound: Copy;

    /// Checks that each integer in `self` is in `min..=max`.
    ///
    /// # Errors
    ///
    /// Returns an `OutOfRange` refusal of `field` for the first that is not.
    fn check_range(&self, field: &str, min: Self::Bound, max: Self::Bound) -> Result<(), Refusal>;

    /// Deserializes a value. `MIN` and `MAX` are the bounds, cast to `i128` without loss of bits.
    ///
    /// # Errors
    ///
    /// Fails if the input has the wrong type. A single integer also fails if it is out of range.
    fn deserialize_in_range<'de, D: Deserializer<'de>, const MIN: i128, const MAX: i128>(
        deserializer: D,
    ) -> Result<Self, D::Error>;
}

/// Returns `value`, with the type of the bounds of a field of type `T`.
pub const fn bound<T: RangeField>(value: T::Bound) -> T::Bound {
    value
}

macro_rules! impl_range_field {
    ($($integer:ty: $deserialize:ident),*) => {$(
        impl RangeField for $integer {
            type Bound = Self;

            #[inline]
            fn check_range(&self, field: &str, min: Self, max: Self) -> Result<(), Refusal> {
                Refusal::check_range(field, *self, min..=max)
            }

            fn deserialize_in_range<'de, D: Deserializer<'de>, const MIN: i128, const MAX: i128>(
                deserializer: D,
            ) -> Result<Self, D::Error> {
                deserializer.$deserialize(RangeVisitor { min: MIN as Self, max: MAX as Self })
            }
        }
    )*};
}

impl_range_field! {
    i8: deserialize_i8, i16: deserialize_i16, i32: deserialize_i32, i64: deserialize_i64,
    u8: deserialize_u8, u16: deserialize_u16, u32: deserialize_u32, u64: deserialize_u64,
    i128: deserialize_i128, u128: deserialize_u128, isize: deserialize_i64, usize: deserialize_u64
}

impl<T: RangeField> RangeField for Option<T> {
    type Bound = T::Bound;

    #[inline]
    fn check_range(&self, field: &str, min: T::Bound, max: T::Bound) -> Result<(), Refusal> {
        self.as_ref().map_or(Ok(()), |value| value.check_range(field, min, max))
    }

    fn deserialize_in_range<'de, D: Deserializer<'de>, const MIN: i128, const MAX: i128>(
        deserializer: D,
    ) -> Result<Self, D::Error> {
        Ok(Option::<Ranged<T, MIN, MAX>>::deserialize(deserializer)?.map(|ranged| ranged.0))
    }
}

impl<T: RangeField, const N: usize> RangeField for [T; N]
where
    Self: for<'de> Deserialize<'de>,
{
    type Bound = T::Bound;

    #[inline]
    fn check_range(&self, field: &str, min: T::Bound, max: T::Bound) -> Result<(), Refusal> {
        self.iter().try_for_each(|value| value.check_range(field, min, max))
    }

    // The record's validation, which follows, checks the elements.
    fn deserialize_in_range<'de, D: Deserializer<'de>, const MIN: i128, const MAX: i128>(
        deserializer: D,
    ) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }
}

/// Accepts an integer in `min..=max`, and states that range in each error.
struct RangeVisitor<N> {
    min: N,
    max: N,
}

impl<N: PartialOrd> RangeVisitor<N> {
    /// Converts `value` to an `N`, if it is in the range.
    fn convert(&self, value: impl TryInto<N>) -> Option<N> {
        value.try_into().ok().filter(|value| self.min <= *value && *value <= self.max)
    }
}

impl<N> Visitor<'_> for RangeVisitor<N>
where
    N: PartialOrd + Display + TryFrom<i64> + TryFrom<u64> + TryFrom<i128> + TryFrom<u128>,
{
    type Value = N;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number from {} to {}", self.min, self.max)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<N, E> {
        self.convert(value).ok_or_else(|| E::invalid_value(Unexpected::Signed(value), &self))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<N, E> {
        self.convert(value).ok_or_else(|| E::invalid_value(Unexpected::Unsigned(value), &self))
    }

    fn visit_i128<E: Error>(self, value: i128) -> Result<N, E> {
        self.convert(value).ok_or_else(|| self.reject(&value))
    }

    fn visit_u128<E: Error>(self, value: u128) -> Result<N, E> {
        self.convert(value).ok_or_else(|| self.reject(&value))
    }
}

impl<N> RangeVisitor<N>
where
    Self: serde::de::Expected,
{
    /// Returns the error for a 128-bit `value`, for which `Unexpected` has no variant.
    fn reject<E: Error>(&self, value: &dyn Display) -> E {
        E::invalid_value(Unexpected::Other(&alloc::format!("integer `{value}`")), self)
    }
}

/// A deserialized field whose range is `MIN..=MAX`.
#[derive(Debug)]
pub struct Ranged<T, const MIN: i128, const MAX: i128>(pub T);

impl<'de, T: RangeField, const MIN: i128, const MAX: i128> Deserialize<'de>
    for Ranged<T, MIN, MAX>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize_in_range::<D, MIN, MAX>(deserializer).map(Self)
    }
}
