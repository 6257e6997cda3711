//! Exact fractions, probabilities and distributions.

mod fraction;
mod iter;
mod odds;
mod operators;
#[expect(clippy::module_inception, reason = "each file is named after its type")]
mod probability;
mod weight;

/// The integer types of a numerator and a denominator.
pub use dashu_int::{IBig, UBig};

pub(crate) use self::weight::{RunWeight, Weight, common_multiple};
pub use self::{
    fraction::Fraction,
    iter::{IntoIter, Iter},
    odds::Odds,
    probability::Probability,
};
