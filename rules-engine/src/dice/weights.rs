//! The exact distribution of a draw, computed in time that is polynomial in the number of dice.
//!
//! A weight is a number of equally likely outcomes. As in the formulas, `n` is the number of dice,
//! `s` their sides, and `k` the number kept or, where none are dropped, a loop index.

use alloc::{vec, vec::Vec};

use dashu_int::UBig;

use super::{
    draw::{Aggregation, Bounds, Draw, Faces},
    sum::Dice,
};
use crate::probability::{Odds, Probability, Weight};

/// The weight of each case of a [`Draw`]. A case is a result, counted from the lowest, or for
/// sorted dice an index into `hands`. The first and last weights are never 0.
pub(crate) struct WeightTable<W> {
    pub weights: Vec<W>,
    /// The sum of `weights`.
    pub outcome_count: W,
    /// The kept faces of each case. It is empty unless the dice are sorted.
    pub hands: Vec<Faces>,
}

/// The estimated cost of building a [`WeightTable`], in the units of a budget.
pub(crate) struct Cost {
    /// The memory that it holds.
    pub row_count: u64,
    /// The arithmetic that it takes.
    pub work: u64,
}

/// The results of an open-ended draw that are below its cap.
#[derive(Clone, Copy)]
struct BelowCap {
    case_count: usize,
    /// The amount that each extra roll adds to the result.
    step: usize,
}

fn to_weight<W: Weight>(number: usize) -> W {
    W::from(number as u64)
}

/// Computes `base` to the power of `exponent`, which must fit in `W`.
fn power<W: Weight>(base: usize, exponent: usize) -> W {
    (0..exponent).fold(to_weight(1), |product: W, _| product.multiply(&to_weight(base)))
}

/// Computes `base` to the power of `exponent`, or `None` unless `headroom` times that fits in `W`.
fn checked_power<W: Weight>(base: usize, exponent: usize, headroom: usize) -> Option<W> {
    let multiply_by_base = |product: W, _| product.checked_multiply(&to_weight(base));
    let outcome_count = (0..exponent).try_fold(to_weight(1), multiply_by_base)?;
    outcome_count.checked_multiply(&to_weight(headroom)).map(|_| outcome_count)
}

/// Iterates over the binomial coefficients C(n, 0) to C(n, n).
fn iter_binomials<W: Weight>(n: usize) -> impl Iterator<Item = W> {
    (0..=n).scan(to_weight::<W>(1), move |ways, k| {
        let next = ways.multiply(&to_weight(n - k)).divide(&to_weight(k + 1));
        Some(core::mem::replace(ways, next))
    })
}

/// Computes the weight of each sum of `n` dice with `s` sides, from the lowest.
///
/// The weights are the coefficients of P = ((1 - x^s) / (1 - x))^n. Comparing P with its derivative
/// gives each from three earlier ones, so the cost is linear in the number of sums. The upper half
/// mirrors the lower.
fn count_sums<W: Weight>(n: usize, s: usize) -> Vec<W> {
    let last = n * s.saturating_sub(1);
    let mut ways: Vec<W> = Vec::with_capacity(last + 1);
    ways.push(to_weight(1));
    for k in 0..last / 2 {
        let mut next = ways[k].multiply(&to_weight(k + n));
        if k >= s {
            next += &ways[k - s].multiply(&to_weight(last + s - k));
        }
        if k + 1 >= s {
            next -= &ways[k + 1 - s].multiply(&to_weight(n * s + s - k - 1));
        }
        ways.push(next.divide(&to_weight(k + 1)));
    }
    for k in ways.len()..=last {
        ways.push(ways[last - k].clone());
    }
    ways
}

/// Computes the weight of each number of hits of `n` dice, from the lowest possible number.
fn count_hits<W: Weight>(n: usize, hit_faces: usize, miss_faces: usize) -> Vec<W> {
    if hit_faces == 0 || miss_faces == 0 {
        return vec![power(hit_faces + miss_faces, n)];
    }
    let mut ways = vec![power::<W>(miss_faces, n)];
    for k in 0..n {
        ways.push(
            ways[k]
                .multiply(&to_weight((n - k) * hit_faces))
                .divide(&to_weight((k + 1) * miss_faces)),
        );
    }
    ways
}

/// Counts the outcomes of `n` dice in which none exceeds `face`, and at least `min_count` show it.
fn count_completions<W: Weight>(n: usize, face: usize, min_count: usize) -> W {
    let too_few = iter_binomials::<W>(n).take(min_count).fold(W::default(), |sum, ways| {
        let mut sum = sum.multiply(&to_weight(face - 1));
        sum += &ways;
        sum
    });
    let mut ways = power::<W>(face, n);
    ways -= &too_few.multiply(&power(face - 1, n + 1 - min_count));
    ways
}

/// Computes the weight of each sum of the highest `k` of `n` dice. Given the lowest kept face and
/// the number of dice above it, those dice are a plain sum.
fn count_kept_sums<W: Weight>(n: usize, s: usize, k: usize) -> Vec<W> {
    let mut ways = vec![W::default(); k * (s - 1) + 1];
    for face in 1..=s {
        for (above, choices) in
            iter_binomials::<W>(n).take(if face == s { 1 } else { k }).enumerate()
        {
            let rest = choices.multiply(&count_completions(n - above, face, k - above));
            let cells = ways[k * (face - 1) + above..].iter_mut();
            cells
                .zip(count_sums::<W>(above, s - face))
                .for_each(|(cell, sum)| *cell += &sum.multiply(&rest));
        }
    }
    ways
}

/// Lists every hand of the highest `k` of `n` dice, and their weights. It extends partial hands one
/// face at a time, from the highest.
fn count_hands<W: Weight>(n: usize, s: usize, k: usize) -> (Vec<Faces>, Vec<W>) {
    let (mut complete, mut partial) =
        ((Vec::new(), Vec::new()), vec![(Faces::new(), to_weight::<W>(1))]);
    for face in (1..=s).rev() {
        let completions = Vec::from_iter(
            (0..k).map(|hand_size| count_completions::<W>(n - hand_size, face, k - hand_size)),
        );
        for (mut hand, ways) in core::mem::take(&mut partial) {
            let hand_size = hand.len();
            for choices in
                iter_binomials::<W>(n - hand_size).take(if face > 1 { k - hand_size } else { 0 })
            {
                partial.push((hand.clone(), ways.multiply(&choices)));
                hand.push(face as u16);
            }
            hand.resize(k, face as u16);
            complete.extend([(hand, ways.multiply(&completions[hand_size]))]);
        }
    }
    complete
}

impl Draw {
    /// Returns `None` unless the draw is open-ended and its result is unbounded.
    fn find_cases_below_cap(self) -> Option<BelowCap> {
        let Bounds { min, max: None } = self.bounds() else { return None };
        let step =
            if self.aggregation == Aggregation::Total { self.dice.0.sides.into() } else { 1 };
        Some(BelowCap { case_count: self.cap.saturating_sub(min).max(0) as usize, step })
    }

    /// Estimates the cost of [`compute_weights`](Self::compute_weights) without running it.
    pub(crate) fn estimate_cost(self) -> Cost {
        let dice = self.dice.0;
        let [n, s, k] = [dice.count(), dice.sides(), dice.kept()].map(u64::from);
        let (below_cap, step) = self
            .find_cases_below_cap()
            .map_or((0, 1), |below| (below.case_count as u64, below.step));
        let max_extra = below_cap / step as u64;
        let weight_size = 1 + (n + max_extra) * u64::from(s.ilog2() + 1) / 512;
        let (cases, work) = match self.aggregation {
            Aggregation::Sorted => {
                let hand_count =
                    (1..=k).try_fold(1_u64, |ways, i| Some(ways.checked_mul(s - 1 + i)? / i));
                let cases = hand_count.unwrap_or(u64::MAX).saturating_mul(1 + k / 8);
                (cases, cases.saturating_mul(4).saturating_add(s * k * n))
            }
            Aggregation::Hits(_) => (n + below_cap, n * (1 + max_extra)),
            Aggregation::Total if k < n => (k * s, s * k * (3 * n + (k - 1) * s)),
            Aggregation::Total => (n * s + below_cap, n * s * (1 + max_extra)),
        };
        Cost {
            row_count: cases.saturating_mul(weight_size),
            work: work.saturating_mul(weight_size),
        }
    }

    /// Computes the weight of each case, or `None` if `W` would overflow.
    pub(crate) fn compute_weights<W: Weight>(self) -> Option<WeightTable<W>> {
        let (dice, keeps_lowest) = (self.dice.0, self.dice.0.dropped < 0);
        let [n, s, k] = [dice.count(), dice.sides(), dice.kept()].map(|number| number as usize);
        // An open-ended die ends on any face except its highest.
        let last = s - usize::from(self.find_cases_below_cap().is_some());
        // One-sided dice have one outcome, but their binomial coefficients can still overflow.
        if s == 1 {
            checked_power::<W>(2, n, n + 1)?;
        }
        // The headroom is for intermediate values, which are multiplied before they are divided.
        let mut table = WeightTable {
            weights: Vec::new(),
            outcome_count: checked_power(s, n, 2 * (n + 1) * s)?,
            hands: Vec::new(),
        };
        match self.aggregation {
            Aggregation::Total if k == n => table.weights = count_sums(n, last),
            Aggregation::Total => {
                table.weights = count_kept_sums(n, s, k);
                if keeps_lowest {
                    table.weights.reverse();
                }
            }
            Aggregation::Hits(at_least) => {
                let miss_faces = (at_least.max(1) as usize - 1).min(last);
                table.weights = count_hits(n, last - miss_faces, miss_faces);
            }
            Aggregation::Sorted => {
                (table.hands, table.weights) = count_hands(n, s, k);
                for hand in table.hands.iter_mut().filter(|_| keeps_lowest) {
                    *hand = hand.iter().rev().map(|face| s as u16 + 1 - face).collect();
                }
            }
        }
        self.find_cases_below_cap().map_or(Some(()), |below| table.explode(n, s, below))?;
        Some(table)
    }

    /// Computes the exact odds of the total or the number of hits. Every result that reaches an
    /// open-ended draw's cap is counted as the lowest one that does.
    pub(crate) fn odds(self) -> Odds<i32> {
        match self.compute_weights::<u128>() {
            Some(table) => table.into_odds(self),
            None => self.compute_big_weights().into_odds(self),
        }
    }

    /// Lists each hand of sorted dice with its probability. A hand is padded with dropped dice, so
    /// that it is a valid answer for the draw.
    pub(crate) fn enumerate_hands(self) -> impl Iterator<Item = (Vec<u16>, Probability)> {
        let (WeightTable { weights, outcome_count, hands }, dice) =
            (self.compute_big_weights(), self.dice.0);
        let add_dropped = move |(mut hand, ways): (Faces, UBig)| {
            hand.resize(dice.count.into(), if dice.dropped < 0 { dice.sides } else { 1 });
            (hand.into_vec(), ways)
        };
        Odds::from_weights(hands.into_iter().zip(weights).map(add_dropped).collect(), outcome_count)
            .into_iter()
    }

    fn compute_big_weights(self) -> WeightTable<UBig> {
        self.compute_weights().expect("big integers never overflow")
    }
}

impl<W: Weight> WeightTable<W> {
    /// Turns the weights of each die's final roll into those of open-ended dice, or returns `None`
    /// on overflow. `m` extra rolls are distributed among `n` dice in C(m + n - 1, m) ways. All
    /// results that reach the cap form one last case.
    fn explode(&mut self, n: usize, s: usize, below: BelowCap) -> Option<()> {
        let BelowCap { case_count, step } = below;
        let max_extra = case_count / step;
        self.outcome_count = checked_power(s, n + max_extra, n + max_extra + 1)?;
        let (mut ways, mut capped) = (vec![W::default(); case_count], self.outcome_count.clone());
        let (mut arrangements, mut scale) = (to_weight::<W>(1), power::<W>(s, max_extra));
        for m in 0..=max_extra {
            let factor = arrangements.multiply(&scale);
            for (cell, last) in ways[m * step..].iter_mut().zip(&self.weights) {
                *cell += &last.multiply(&factor);
            }
            (arrangements, scale) = (
                arrangements.multiply(&to_weight(m + n)).divide(&to_weight(m + 1)),
                scale.divide(&to_weight(s)),
            );
        }
        ways.iter().for_each(|ways| capped -= ways);
        ways.push(capped);
        self.weights = ways;
        Some(())
    }

    /// Pairs the weights with the results of `draw`, and drops the impossible ones.
    fn into_odds(self, draw: Draw) -> Odds<i32> {
        let mut rows = Vec::with_capacity(self.weights.len());
        rows.extend((draw.bounds().min..).zip(self.weights.into_iter().map(Into::<UBig>::into)));
        if draw.dice.is_open() {
            rows.retain(|(_, ways)| !ways.is_zero());
            if let Some((capped, _)) = rows.last_mut() {
                *capped += i32::from(!draw.is_possible_result(*capped));
            }
        }
        Odds::from_sorted(rows, self.outcome_count.into())
    }
}

impl Dice {
    /// Computes the exact odds of each total.
    pub fn odds(self) -> Odds<i32> {
        Draw::from(self).odds()
    }
}
