//! The odds of a pool's readings: its dice's counts are summed on a grid, one die at a time.

use alloc::{collections::VecDeque, vec, vec::Vec};
use core::{array::from_fn, hash::Hash, ops::Add};

use smallvec::SmallVec;

use super::rows::Rows;
use crate::{
    dice::{Dice, Draw},
    driver::budget::Fault,
    probability::Weight,
};

const LANES: usize = 4;
const MAX_CELLS: usize = 1 << 16;
/// So many of the latest pools are kept.
const MOST_KEPT: usize = 32;

/// Up to four counts of 16 bits, so that one addition sums them all.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Counts(u64);

impl Counts {
    #[inline(always)]
    pub fn pack<const COUNTS: usize>(counts: [u8; COUNTS]) -> Self {
        const { assert!(COUNTS <= LANES, "a pool has at most 4 counts") };
        Self(counts.iter().rev().fold(0, |packed, count| packed << 16 | u64::from(*count)))
    }

    #[inline(always)]
    pub fn unpack<const COUNTS: usize>(self) -> [i32; COUNTS] {
        from_fn(|lane| i32::from((self.0 >> (16 * lane)) as u16))
    }
}

impl Add for Counts {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// Some counts, and the ways to get them.
type Cell<W> = (Counts, W);

/// The cells of each die of a pool.
#[derive(Default, PartialEq)]
struct Scores<W> {
    cells: Vec<Cell<W>>,
    /// Where each die's cells end.
    ends: Vec<usize>,
}

/// The latest pools, each with the cells of its sums. Pools that score alike have the same sums,
/// however they are then read.
#[derive(Default)]
pub(super) struct Pools<W> {
    kept: VecDeque<(Scores<W>, Vec<Cell<W>>)>,
    scores: Scores<W>,
}

impl<W: Weight> Pools<W> {
    /// Adds to `readings` some counts and the ways for each reading, and gives the pool's outcomes.
    #[inline(always)]
    pub fn list_readings<T: Eq + Hash>(
        &mut self,
        die: Dice,
        targets: &[(impl Sized, i32)],
        score: impl Fn(i32, i32) -> Counts,
        read: impl Fn(Counts) -> T,
        readings: &mut Vec<Cell<W>>,
    ) -> Result<W, Fault> {
        let outcomes = self.scores.fill(die, targets, score).ok_or(Fault::Overflow)?;
        let (listed, mut seen) = (readings.len(), Rows::default());
        readings.reserve(32);
        let mut row = 0;
        for (counts, ways) in self.sums()? {
            let reading = read(*counts);
            // Neighbouring sums mostly read alike.
            if seen.rows.get(row).is_none_or(|(last, ())| *last != reading) {
                row = seen.place(reading, || ());
            }
            match readings.get_mut(listed + row) {
                Some((_, all)) => *all += ways,
                None => readings.push((*counts, ways.clone())),
            }
        }
        Ok(outcomes)
    }

    fn sums(&mut self) -> Result<&[Cell<W>], Fault> {
        if let Some(place) = self.kept.iter().position(|(scores, _)| *scores == self.scores) {
            return Ok(&self.kept[place].1);
        }
        let sums = self.scores.convolve()?;
        self.kept.truncate(MOST_KEPT - 1);
        Ok(&self.kept.push_front_mut((core::mem::take(&mut self.scores), sums)).1)
    }
}

impl<W: Weight> Scores<W> {
    /// Scores every total of each die, and gives the pool's outcomes, unless `W` is too small.
    #[inline(always)]
    fn fill(
        &mut self,
        die: Dice,
        targets: &[(impl Sized, i32)],
        score: impl Fn(i32, i32) -> Counts,
    ) -> Option<W> {
        // A single die needs no list of ways.
        let (ways, per_die) = match Draw::from(die).is_one_die() {
            true => (Vec::new(), W::from(die.sides().into())),
            false => Draw::from(die).compute_weights().map(|it| (it.weights, it.outcome_count))?,
        };
        let outcomes =
            targets.iter().try_fold(W::from(1), |all, _| all.checked_multiply(&per_die))?;
        self.cells.clear();
        self.cells.reserve(targets.len() * 12);
        self.ends.clear();
        for (_, target) in targets {
            // Neighbouring totals that score alike are one cell from the start.
            let mut run = (score(die.min(), *target), W::default());
            for (index, total) in (die.min()..die.max() + 1).enumerate() {
                let counts = score(total, *target);
                if counts != run.0 {
                    self.cells.push(core::mem::replace(&mut run, (counts, W::default())));
                }
                run.1 += ways.get(index).unwrap_or(&W::from(1));
            }
            self.cells.push(run);
            self.ends.push(self.cells.len());
        }
        Some(outcomes)
    }

    /// Every sum of one cell from each die.
    fn convolve(&self) -> Result<Vec<Cell<W>>, Fault> {
        let starts = || [&0].into_iter().chain(&self.ends);
        let dice = || starts().zip(&self.ends).map(|(start, end)| &self.cells[*start..*end]);
        let lanes = |counts: Counts| counts.unpack::<LANES>().map(|count| count as usize);
        let mut most = [0; LANES];
        for die in dice() {
            let higher =
                |all: [usize; LANES], cell: &Cell<W>| from_fn(|it| all[it].max(lanes(cell.0)[it]));
            let highest = die.iter().fold([0; LANES], higher);
            most = from_fn(|lane| most[lane] + highest[lane]);
        }
        let (mut strides, mut cells) = ([0; LANES], 1);
        for (stride, most) in strides.iter_mut().zip(most) {
            if most >= MAX_CELLS / cells {
                return Err(Fault::TooLarge);
            }
            (*stride, cells) = (cells, cells * (most + 1));
        }
        let place =
            |counts| lanes(counts).iter().zip(strides).map(|(it, by)| it * by).sum::<usize>();

        let (mut grid, zero) = (vec![W::default(); cells], W::default());
        let mut sums = Vec::with_capacity(cells.min(256));
        sums.push((Counts(0), W::from(1)));
        let mut reached = Vec::with_capacity(sums.capacity());
        for die in dice() {
            let places = SmallVec::<usize, 32>::from_iter(die.iter().map(|cell| place(cell.0)));
            for (so_far, before) in sums.drain(..) {
                let grid = &mut grid[place(so_far)..];
                for ((counts, ways), at) in die.iter().zip(&places[..]) {
                    if grid[*at] == zero {
                        reached.push(so_far + *counts);
                    }
                    grid[*at] += &before.multiply(ways);
                }
            }
            sums.extend(reached.drain(..).map(|it| (it, core::mem::take(&mut grid[place(it)]))));
        }
        Ok(sums)
    }
}
