//! The arithmetic operators of [`Fraction`] and [`Probability`].
//!
//! An owned left operand takes only an owned right operand. A second implementation would stop the
//! compiler from inferring the right operand's type in `sum + count.into()`. To borrow the right
//! operand, write `&sum + &term` or `sum += &term`.

use core::{
    iter::{Product, Sum},
    ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign},
};

use super::{fraction::Fraction, probability::Probability};

/// Implements a binary operator for a newtype, by applying it to the inner values and passing the
/// result to `$wrap`.
macro_rules! impl_binary_operator {
    ($trait:ident::$method:ident for $type:ty => $output:ty, $wrap:expr) => {
        impl $trait for $type {
            type Output = $output;

            fn $method(self, other: Self) -> $output {
                $wrap(self.0.$method(other.0))
            }
        }

        impl $trait<$type> for &$type {
            type Output = $output;

            fn $method(self, other: $type) -> $output {
                $wrap($trait::$method(&self.0, other.0))
            }
        }

        impl $trait<&$type> for &$type {
            type Output = $output;

            fn $method(self, other: &$type) -> $output {
                $wrap($trait::$method(&self.0, &other.0))
            }
        }
    };
}

impl_binary_operator!(Add::add for Fraction => Fraction, Fraction);
impl_binary_operator!(Sub::sub for Fraction => Fraction, Fraction);
impl_binary_operator!(Mul::mul for Fraction => Fraction, Fraction);
impl_binary_operator!(Add::add for Probability => Fraction, Fraction::from);
impl_binary_operator!(Sub::sub for Probability => Fraction, Fraction::from);
impl_binary_operator!(Mul::mul for Probability => Probability, Probability);

/// Implements a compound assignment operator for a newtype, with owned and borrowed operands.
macro_rules! impl_assign_operator {
    ($trait:ident::$method:ident for $type:ty) => {
        impl $trait for $type {
            fn $method(&mut self, other: Self) {
                self.0.$method(other.0);
            }
        }

        impl $trait<&Self> for $type {
            fn $method(&mut self, other: &Self) {
                self.0.$method(&other.0);
            }
        }
    };
}

impl_assign_operator!(AddAssign::add_assign for Fraction);
impl_assign_operator!(SubAssign::sub_assign for Fraction);
impl_assign_operator!(MulAssign::mul_assign for Fraction);
impl_assign_operator!(MulAssign::mul_assign for Probability);

/// Implements `Sum` or `Product` over owned and borrowed items, as a fold from `$identity`.
/// `$field`, if given, selects the operand inside each item.
macro_rules! impl_fold {
    (
        $trait:ident::$method:ident of $item:ty => $type:ty,
        $identity:ident, $assign:ident $(, $field:tt)?
    ) => {
        impl $trait<$item> for $type {
            fn $method<I: Iterator<Item = $item>>(items: I) -> Self {
                let mut result = Self::$identity;
                items.for_each(|item| result.$assign(item$(.$field)?));
                result
            }
        }

        impl<'a> $trait<&'a $item> for $type {
            fn $method<I: Iterator<Item = &'a $item>>(items: I) -> Self {
                let mut result = Self::$identity;
                items.for_each(|item| result.$assign(&(*item)$(.$field)?));
                result
            }
        }
    };
}

impl_fold!(Sum::sum of Fraction => Fraction, ZERO, add_assign);
impl_fold!(Sum::sum of Probability => Fraction, ZERO, add_assign, 0);
impl_fold!(Product::product of Fraction => Fraction, ONE, mul_assign);
impl_fold!(Product::product of Probability => Probability, ONE, mul_assign);

impl Neg for Fraction {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Neg for &Fraction {
    type Output = Fraction;

    fn neg(self) -> Fraction {
        Fraction(-&self.0)
    }
}
