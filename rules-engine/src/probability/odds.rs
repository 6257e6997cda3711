//! An exact discrete probability distribution.

use alloc::{vec, vec::Vec};
use core::{fmt, ops::Add};

use dashu_int::{IBig, UBig, ops::UnsignedAbs};
use dashu_ratio::RBig;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    fraction::Fraction,
    iter::{IntoIter, Iter, to_probability},
    probability::Probability,
    weight::common_multiple,
};
use crate::{Refusal, ensure, messages};

/// An exact probability distribution: each possible value, in ascending order, with its
/// probability. Values whose probability is 0 are omitted.
///
/// Rows hold integer weights, and a fraction is reduced only when it is requested.
///
/// ```
/// use rules_engine::dice;
///
/// let odds = dice!("2d6").odds();
/// assert_eq!(odds.of(&7).to_string(), "1/6");
/// let high = odds.given(|total| *total >= 10).expect("10 or more is possible");
/// assert_eq!(high.map(|total| total % 2 == 0).of(&true).to_string(), "2/3");
/// ```
#[derive(Clone)]
pub struct Odds<T> {
    rows: Vec<(T, UBig)>,
    total: UBig,
}

impl<T> Odds<T> {
    /// Creates odds from `rows` in strictly ascending order, whose positive weights sum to `total`.
    pub(crate) fn from_sorted(rows: Vec<(T, UBig)>, total: UBig) -> Self {
        Self { rows, total }
    }

    /// Creates odds in which `value` has probability 1.
    pub fn certain(value: T) -> Self {
        Self { rows: vec![(value, UBig::ONE)], total: UBig::ONE }
    }

    /// Iterates over each possible value and its probability, in ascending order of value.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter { rows: self.rows.iter(), total: &self.total }
    }

    /// Iterates over each possible value and the probability of that value or a higher one.
    pub fn at_least(&self) -> impl Iterator<Item = (&T, Probability)> {
        self.rows.iter().scan(self.total.clone(), |remaining, (value, weight)| {
            let chance = to_probability(remaining.clone(), &self.total);
            *remaining -= weight;
            Some((value, chance))
        })
    }

    /// Iterates over each possible value and the probability of that value or a lower one.
    pub fn at_most(&self) -> impl Iterator<Item = (&T, Probability)> {
        self.rows.iter().scan(UBig::ZERO, |cumulative, (value, weight)| {
            *cumulative += weight;
            Some((value, to_probability(cumulative.clone(), &self.total)))
        })
    }

    /// Iterates over the possible values, in ascending order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &T> + DoubleEndedIterator + Clone {
        self.rows.iter().map(|(value, _)| value)
    }

    /// The total probability of the values that satisfy `predicate`.
    pub fn chance(&self, mut predicate: impl FnMut(&T) -> bool) -> Probability {
        to_probability(
            self.rows.iter().filter(|(value, _)| predicate(value)).map(|row| &row.1).sum(),
            &self.total,
        )
    }

    /// The distribution of `transform` of the value. Equal results are merged.
    pub fn map<'a, U: Ord>(&'a self, mut transform: impl FnMut(&'a T) -> U) -> Odds<U> {
        let mut rows: Vec<(U, UBig)> = Vec::new();
        for (value, weight) in &self.rows {
            // Adjacent values often map to the same one. Merging them leaves fewer rows to sort.
            match (rows.last_mut(), transform(value)) {
                (Some((last, sum)), value) if *last == value => *sum += weight,
                (_, value) => rows.push((value, weight.clone())),
            }
        }
        Odds::from_weights(rows, self.total.clone())
    }

    /// As [`map`](Self::map), but consumes the values.
    pub(crate) fn map_into<U: Ord>(self, transform: impl Fn(T) -> U) -> Odds<U> {
        let rows = self.rows.into_iter().map(|(value, weight)| (transform(value), weight));
        Odds::from_weights(rows.collect(), self.total)
    }

    /// The conditional distribution given `condition`, or `None` if no value satisfies it.
    pub fn given(&self, mut condition: impl FnMut(&T) -> bool) -> Option<Self>
    where
        T: Clone,
    {
        let rows: Vec<_> =
            self.rows.iter().filter(|(value, _)| condition(value)).cloned().collect();
        let total = rows.iter().map(|row| &row.1).sum();
        (!rows.is_empty()).then_some(Self { rows, total })
    }

    /// The lowest value whose cumulative probability is at least `level`.
    pub fn quantile(&self, level: &Probability) -> &T {
        let threshold = level.numerator() * &self.total;
        let mut cumulative = UBig::ZERO;
        let below = self.rows.iter().take_while(|(_, weight)| {
            cumulative += weight;
            &cumulative * level.denominator() < threshold
        });
        &self.rows[below.count().min(self.rows.len() - 1)].0
    }

    /// The expected value of `get_score`.
    pub fn mean_of<'a>(&'a self, get_score: impl FnMut(&'a T) -> Fraction) -> Fraction {
        let term = |(get_score, weight): (Fraction, UBig)| get_score.0 * weight;
        Fraction(
            self.map(get_score).rows.into_iter().map(term).fold(RBig::ZERO, Add::add) / &self.total,
        )
    }

    /// Collects each value and its probability, in ascending order of value.
    pub fn into_rows(self) -> Vec<(T, Probability)> {
        self.into_iter().collect()
    }
}

impl<T: Ord> Odds<T> {
    /// Creates odds from `rows` in any order. The weights of equal values are added.
    pub(crate) fn from_weights(mut rows: Vec<(T, UBig)>, total: UBig) -> Self {
        rows.sort_unstable_by(|row, other| row.0.cmp(&other.0));
        rows.dedup_by(|(value, weight), (earlier, sum)| {
            let is_same = value == earlier;
            if is_same {
                *sum += &*weight;
            }
            is_same
        });
        Self { rows, total }
    }

    /// Creates a mixture in which these odds have `own_weight` out of `total`, and the weighted
    /// values in `others` have the rest.
    pub(crate) fn mix_with(&self, own_weight: UBig, others: Vec<(T, UBig)>, total: UBig) -> Self
    where
        T: Clone,
    {
        let mut rows = Vec::with_capacity(self.rows.len() + others.len());
        let mut own_rows = &self.rows[..];
        let scaled = |(value, weight): &(T, UBig)| (value.clone(), weight * &own_weight);
        for (value, weight) in Self::from_weights(others, UBig::ONE).rows {
            let (below, rest) = own_rows.split_at(own_rows.partition_point(|row| row.0 < value));
            rows.extend(below.iter().map(scaled));
            own_rows = rest;
            let mut weight = weight * &self.total;
            if let [(same, same_weight), rest @ ..] = own_rows
                && *same == value
            {
                (weight, own_rows) = (weight + same_weight * &own_weight, rest);
            }
            rows.push((value, weight));
        }
        rows.extend(own_rows.iter().map(scaled));
        Self { rows, total: total * &self.total }
    }

    /// Creates odds from values and their probabilities, in any order. The probabilities of equal
    /// values are added.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::Code::Invalid) if the probabilities do not sum to 1.
    pub fn from_chances(rows: impl IntoIterator<Item = (T, Probability)>) -> Result<Self, Refusal> {
        let rows = Vec::from_iter(rows.into_iter().filter(|row| row.1 != Probability::ZERO));
        let denominators = rows.iter().map(|row| row.1.denominator());
        let total = denominators.fold(UBig::ONE, common_multiple);
        let weighted = rows.into_iter().map(|(value, chance)| {
            let (numerator, denominator) = chance.0.0.into_parts();
            (value, numerator.unsigned_abs() * (&total / denominator))
        });
        let odds = Self::from_weights(weighted.collect(), total);
        let sum = Fraction::from(odds.chance(|_| true));
        ensure!(sum == Fraction::ONE, messages::odds_not_normalized("", sum));
        Ok(odds)
    }

    /// The probability of `value`, which is 0 if it is impossible.
    pub fn of(&self, value: &T) -> Probability {
        let row = self.rows.binary_search_by(|(other, _)| other.cmp(value));
        row.map_or(Probability::ZERO, |row| to_probability(self.rows[row].1.clone(), &self.total))
    }
}

impl<T: Copy + Into<i64>> Odds<T> {
    /// The expected value.
    pub fn mean(&self) -> Fraction {
        self.compute_moment(1)
    }

    /// The expected squared deviation from the mean.
    pub fn variance(&self) -> Fraction {
        let mean = self.mean();
        self.compute_moment(2) - &mean * &mean
    }

    /// Computes the expected value of the `power`-th power.
    fn compute_moment(&self, power: usize) -> Fraction {
        let term = |(value, weight): &(T, UBig)| IBig::from((*value).into()).pow(power) * weight;
        Fraction::new(self.rows.iter().map(term).sum::<IBig>(), self.total.clone())
    }
}

impl<T> IntoIterator for Odds<T> {
    type Item = (T, Probability);
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        IntoIter { rows: self.rows.into_iter(), total: self.total }
    }
}

impl<'a, T> IntoIterator for &'a Odds<T> {
    type Item = (&'a T, Probability);
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

impl<T: PartialEq> PartialEq for Odds<T> {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.rows.iter().zip(&other.rows);
        self.values().eq(other.values())
            && pairs.all(|(own, theirs)| &own.1 * &other.total == &theirs.1 * &self.total)
    }
}

impl<T: Eq> Eq for Odds<T> {}

impl<T: fmt::Debug> fmt::Debug for Odds<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// The serialized form of one value and its probability.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Row<T> {
    value: T,
    probability: Probability,
}

impl<T: Serialize> Serialize for Odds<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(|(value, probability)| Row { value, probability }))
    }
}

impl<'de, T: Deserialize<'de> + Ord> Deserialize<'de> for Odds<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<Row<T>>::deserialize(deserializer)?.into_iter();
        Self::from_chances(rows.map(|row| (row.value, row.probability)))
            .map_err(Refusal::into_de_error)
    }
}
