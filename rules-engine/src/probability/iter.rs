//! The iterators over the rows of [`Odds`](crate::Odds).

use alloc::vec;
use core::{iter::FusedIterator, slice};

use dashu_int::UBig;

use super::{fraction::Fraction, probability::Probability};

/// Reduces `weight / total`, where `weight` is at most `total` and `total` is not 0.
pub(super) fn to_probability(weight: UBig, total: &UBig) -> Probability {
    Probability(Fraction::new(weight, total.clone()))
}

/// An iterator over the borrowed values of [`Odds`](crate::Odds) and their probabilities, in
/// ascending order of value.
#[derive(Debug)]
pub struct Iter<'a, T> {
    pub(super) rows: slice::Iter<'a, (T, UBig)>,
    pub(super) total: &'a UBig,
}

// Deriving `Clone` would require it of `T`.
impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self { rows: self.rows.clone(), total: self.total }
    }
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = (&'a T, Probability);

    fn next(&mut self) -> Option<Self::Item> {
        let (value, weight) = self.rows.next()?;
        Some((value, to_probability(weight.clone(), self.total)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl<T> DoubleEndedIterator for Iter<'_, T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let (value, weight) = self.rows.next_back()?;
        Some((value, to_probability(weight.clone(), self.total)))
    }
}

impl<T> ExactSizeIterator for Iter<'_, T> {}

impl<T> FusedIterator for Iter<'_, T> {}

/// An iterator over the owned values of [`Odds`](crate::Odds) and their probabilities, in
/// ascending order of value.
#[derive(Clone, Debug)]
pub struct IntoIter<T> {
    pub(super) rows: vec::IntoIter<(T, UBig)>,
    pub(super) total: UBig,
}

impl<T> Iterator for IntoIter<T> {
    type Item = (T, Probability);

    fn next(&mut self) -> Option<Self::Item> {
        let (value, weight) = self.rows.next()?;
        Some((value, to_probability(weight, &self.total)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl<T> DoubleEndedIterator for IntoIter<T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let (value, weight) = self.rows.next_back()?;
        Some((value, to_probability(weight, &self.total)))
    }
}

impl<T> ExactSizeIterator for IntoIter<T> {}

impl<T> FusedIterator for IntoIter<T> {}
