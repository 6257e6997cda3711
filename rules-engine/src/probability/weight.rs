//! The integer types in which the solver counts outcomes.

use core::ops::{AddAssign, SubAssign};

use dashu_int::{
    UBig,
    ops::{BitTest, Gcd},
};

/// A number of equally likely outcomes. A computation is tried in machine words first and, if they
/// overflow, repeated in big integers.
///
/// No weight exceeds the total of which it is a part, so only totals need
/// [`Weight::checked_multiply`].
pub(crate) trait Weight:
    Clone
    + Default
    + Eq
    + From<u64>
    + Into<UBig>
    + for<'a> AddAssign<&'a Self>
    + for<'a> SubAssign<&'a Self>
{
    fn multiply(&self, other: &Self) -> Self;
    fn checked_multiply(&self, other: &Self) -> Option<Self>;
    fn divide(&self, divisor: &Self) -> Self;
    /// The greatest common divisor.
    fn common_factor(&self, other: &Self) -> Self;

    /// The cost of adding and storing this number, relative to a machine word.
    fn cost(&self) -> u64 {
        1
    }
}

/// The weight of a whole run, which is the product of the narrower weights of its steps.
pub(crate) trait RunWeight: Weight + From<u128> {
    type Step: Weight;

    fn from_step(weight: Self::Step) -> Self;
    fn multiply_by_step(&self, weight: &Self::Step) -> Self;
}

macro_rules! impl_machine_weight {
    ($($type:ty),*) => {$(
        impl Weight for $type {
            #[inline(always)]
            fn multiply(&self, other: &Self) -> Self {
                self * other
            }

            #[inline(always)]
            fn checked_multiply(&self, other: &Self) -> Option<Self> {
                self.checked_mul(*other)
            }

            #[inline]
            fn divide(&self, divisor: &Self) -> Self {
                self / divisor
            }

            #[inline]
            fn common_factor(&self, other: &Self) -> Self {
                self.gcd(*other)
            }
        }
    )*};
}

impl_machine_weight!(u64, u128);

impl RunWeight for u128 {
    type Step = u64;

    #[inline(always)]
    fn from_step(weight: u64) -> Self {
        weight.into()
    }

    #[inline(always)]
    fn multiply_by_step(&self, weight: &u64) -> Self {
        self * Self::from(*weight)
    }
}

impl Weight for UBig {
    #[inline]
    fn multiply(&self, other: &Self) -> Self {
        self * other
    }

    #[inline]
    fn checked_multiply(&self, other: &Self) -> Option<Self> {
        Some(self * other)
    }

    #[inline]
    fn divide(&self, divisor: &Self) -> Self {
        self / divisor
    }

    fn common_factor(&self, other: &Self) -> Self {
        self.gcd(other)
    }

    fn cost(&self) -> u64 {
        2 + self.bit_len() as u64 / 512
    }
}

impl RunWeight for UBig {
    type Step = Self;

    #[inline]
    fn from_step(weight: Self) -> Self {
        weight
    }

    #[inline]
    fn multiply_by_step(&self, weight: &Self) -> Self {
        self * weight
    }
}

/// Computes the least common multiple.
pub(crate) fn common_multiple(number: UBig, other: &UBig) -> UBig {
    if number == *other { number } else { other / (&number).gcd(other) * number }
}
