//! Sparse linear systems in exact numbers, solved one strongly connected part at a time.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use dashu_int::{
    UBig,
    ops::{BitTest, UnsignedAbs},
};
use dashu_ratio::RBig;
use smallvec::SmallVec;

use crate::{
    driver::budget::{Fault, Meter},
    probability::{Weight, common_multiple},
};

/// Some unknowns, each with its factor.
pub(crate) type Terms = SmallVec<(usize, RBig), 1>;

/// What one sum or product with `number` costs the budget. Reducing is quadratic.
pub(crate) fn cost(number: &RBig) -> u64 {
    let words = number.denominator().bit_len() as u64 / 64;
    15 + number.numerator().bit_len() as u64 / 256 + 10 * words + words * words / 8
}

/// A number by which to multiply all the constants, so that the unknowns come out whole, except
/// from a loop of several. Any number gives the right answers, but whole numbers need no reducing,
/// which is most of the work.
///
/// An unknown's level is the longest chain of terms below it, so a chain meets each level once.
pub(crate) fn scale<'a, I: Iterator<Item = &'a (usize, RBig)>>(
    parts: &[Vec<usize>],
    terms: impl Fn(usize) -> I,
    meter: &mut Meter,
) -> Result<UBig, Fault> {
    let mut levels = vec![0; parts.iter().map(Vec::len).sum()];
    let mut multiples = Vec::<UBig>::new();
    for unknown in parts.iter().flatten().copied() {
        let (mut level, mut multiple, mut leaving) = (0, UBig::ONE, RBig::ONE);
        for (other, factor) in terms(unknown) {
            if *other == unknown {
                leaving -= factor;
            } else {
                level = level.max(levels[*other] + 1);
                multiple = common_multiple(multiple, factor.denominator());
            }
        }
        levels[unknown] = level;
        multiples.resize(multiples.len().max(level + 1), UBig::ONE);
        multiple *= leaving.numerator().unsigned_abs().max(UBig::ONE);
        multiples[level] = common_multiple(core::mem::take(&mut multiples[level]), &multiple);
        meter.spend(multiples[level].cost(), 0)?;
    }
    // Every unknown will be about as large as this.
    let words = multiples.iter().map(|it| it.bit_len() as u64).sum::<u64>() / 64;
    let fits = meter.spend(0, levels.len() as u64 * words / 8).is_ok();
    Ok(if fits { multiples.iter().product() } else { UBig::ONE })
}

/// The strongly connected parts of a graph, each after all those that it leads to (Tarjan's method).
pub(crate) fn find_strong_components<I: Iterator<Item = usize>>(
    nodes: usize,
    next: impl Fn(usize) -> I,
) -> Vec<Vec<usize>> {
    const PLACED: usize = usize::MAX;
    let (mut lowest, mut open, mut parts) = (vec![0; nodes], Vec::new(), Vec::new());
    let mut path = Vec::new();
    for root in 0..nodes {
        let mut entering = Some(root).filter(|root| lowest[*root] == 0);
        loop {
            if let Some(node) = entering.take() {
                open.push(node);
                lowest[node] = open.len();
                path.push((node, open.len(), next(node).peekable()));
            }
            let Some((node, height, edges)) = path.last_mut() else { break };
            match edges.peek().copied() {
                Some(to) if lowest[to] == 0 => entering = Some(to),
                Some(to) => {
                    lowest[*node] = lowest[*node].min(lowest[to]);
                    edges.next();
                }
                None => {
                    if lowest[*node] == *height {
                        let mut part = open.split_off(*height - 1);
                        part.iter().for_each(|member| lowest[*member] = PLACED);
                        part.sort_unstable();
                        parts.push(part);
                    }
                    path.pop();
                }
            }
        }
    }
    parts
}

/// Solves x = constant + terms for each unknown of `part`, whose constants are in `values` and are
/// replaced there. The other unknowns in the terms must be solved already.
pub(crate) fn solve_part<'a>(
    part: &[usize],
    terms: impl Fn(usize) -> &'a [(usize, RBig)],
    values: &mut [RBig],
    meter: &mut Meter,
) -> Result<(), Fault> {
    // Each unknown is first put in terms of later ones alone.
    let (mut later, mut held) = (Vec::<BTreeMap<usize, RBig>>::with_capacity(part.len()), 0);
    for (place, unknown) in part.iter().enumerate() {
        let (mut row, mut constant) =
            (BTreeMap::<usize, RBig>::new(), core::mem::take(&mut values[*unknown]));
        for (other, factor) in terms(*unknown) {
            match part.binary_search(other) {
                Ok(other) => *row.entry(other).or_default() += factor,
                Err(_) => constant += factor * &values[*other],
            }
            meter.spend(cost(&constant), 0)?;
        }
        while let Some(first) = row.first_entry().filter(|first| *first.key() < place) {
            let (earlier, factor) = first.remove_entry();
            meter.spend((1 + later[earlier].len() as u64) * 2 * cost(&factor), held)?;
            constant += &factor * &values[part[earlier]];
            for (other, onward) in &later[earlier] {
                *row.entry(*other).or_default() += &factor * onward;
            }
        }
        if let Some(again) = row.remove(&place) {
            let leaving =
                Some(RBig::ONE - again).filter(|it| !it.is_zero()).ok_or(Fault::Endless)?;
            row.values_mut().chain([&mut constant]).for_each(|factor| *factor /= &leaving);
        }
        held += row.values().map(|factor| cost(factor) / 10).sum::<u64>();
        values[*unknown] = constant;
        later.push(row);
    }
    for (unknown, row) in part.iter().zip(later).rev() {
        for (other, factor) in row {
            let more = factor * &values[part[other]];
            meter.spend(2 * cost(&more), 0)?;
            values[*unknown] += more;
        }
    }
    Ok(())
}
