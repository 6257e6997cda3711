//! The table that walks every path through one step.
//!
//! The step is run once for each path. The first run to reach a draw opens a fork; later runs
//! retrace the earlier forks and take the next branch of the last one, like an odometer.

use alloc::vec::Vec;
use core::{hash::Hash, marker::PhantomData};

use super::pool::{Counts, Pools};
use crate::{
    Refusal, Seeded,
    dice::{Cost, Dice, Draw, Faces, WeightTable},
    driver::budget::{Budget, Fault, MAX_DRAWS, Meter},
    log::{Fact, Label, Reading},
    names::Text,
    probability::Weight,
    table::{Draws, Table},
};

/// One draw on the current path. A branch is a span of cases that the rule reads alike, and the
/// rule is given the lowest.
struct Fork<W> {
    from: i32,
    to: i32,
    last: i32,
    /// The place of its cases in `spreads`. A single die and a pool have none.
    spread: u32,
    /// The ways of the path before this draw, and with this branch.
    before: W,
    ways: W,
    /// The total of the path up to and including this draw.
    of: W,
    /// The length of `readings` before this fork.
    listed: usize,
}

pub(crate) struct Explorer<'a, W, D> {
    pub meter: Meter,
    /// Draws already made, which come before any fork.
    given: &'a [&'a Fact],
    forks: Vec<Fork<W>>,
    /// The next draw: a fork or, while it is negative, one so far from the end of `given`.
    depth: isize,
    /// The depth at which this step begins.
    start: isize,
    /// For each reading of each open pool, some counts that read so, and its ways.
    readings: Vec<(Counts, W)>,
    spreads: Vec<(Draw, WeightTable<W>)>,
    /// The spreads of the procedure before this one, which are not worked out again.
    earlier: Vec<(Draw, WeightTable<W>)>,
    pools: Pools<W>,
    /// The size of all the spreads, in the budget's rows.
    held: u64,
    one: W,
    /// The first fault, and dice for the rest of that step. They vary, so that a loop still ends.
    fault: Option<(Fault, Seeded)>,
    detail: PhantomData<D>,
}

impl<'a, W: Weight, D> Explorer<'a, W, D> {
    pub fn new(given: &'a [&'a Fact], budget: Budget) -> Self {
        Self {
            meter: Meter::new(budget),
            given,
            forks: Vec::new(),
            depth: -(given.len() as isize),
            start: -(given.len() as isize),
            readings: Vec::new(),
            spreads: Vec::new(),
            earlier: Vec::new(),
            pools: Pools::default(),
            held: 0,
            one: W::from(1),
            fault: None,
            detail: PhantomData,
        }
    }

    /// Makes ready for another procedure, with no draws already made.
    pub fn start_again(&mut self, budget: Budget) {
        self.forks.clear();
        self.readings.clear();
        self.earlier.clear();
        core::mem::swap(&mut self.spreads, &mut self.earlier);
        (self.meter, self.depth, self.held, self.fault) = (Meter::new(budget), 0, 0, None);
    }

    /// The chance of the path just run, as ways in a total.
    #[inline(always)]
    pub fn path(&self) -> Result<(&W, &W), Fault> {
        self.fault.as_ref().map_or(Ok(self.so_far()), |(fault, _)| Err(fault.clone()))
    }

    #[inline(always)]
    fn so_far(&self) -> (&W, &W) {
        self.forks.last().map_or((&self.one, &self.one), |fork| (&fork.ways, &fork.of))
    }

    /// Whether the next step is past all the draws already made.
    pub fn is_past_given(&self) -> bool {
        self.start == 0
    }

    /// Moves to the next path, or to the start of another step if there is none.
    #[inline(always)]
    pub fn next_path(&mut self) -> bool {
        while let Some(fork) = self.forks.last_mut() {
            if fork.to < fork.last {
                fork.to += 1;
                fork.from = fork.to;
                self.depth = self.start;
                return true;
            }
            self.readings.truncate(fork.listed);
            self.forks.pop();
        }
        self.start = self.depth.min(0);
        self.depth = self.start;
        false
    }

    #[inline(always)]
    fn next_given(&mut self) -> Option<&'a Fact> {
        (self.depth < 0).then(|| {
            self.depth += 1;
            self.given[self.given.len() - 1 - self.depth.unsigned_abs()]
        })
    }

    /// The number of a roll that needs no fork.
    #[inline(always)]
    fn known_total(&mut self, dice: Dice) -> Option<i32> {
        if dice.is_fixed() {
            return Some(dice.bonus());
        }
        match self.next_given()? {
            Fact::Roll { total, .. } => Some(*total),
            _ => None,
        }
    }

    /// Opens a fork at its first case. It is weighed when it is taken.
    #[inline(always)]
    fn open(
        &mut self,
        [from, last]: [i32; 2],
        spread: u32,
        outcomes: &W,
        listed: usize,
    ) -> Result<(), Fault> {
        let (before, of) = self.so_far();
        let (before, of) = (before.clone(), of.checked_multiply(outcomes).ok_or(Fault::Overflow)?);
        if self.forks.len() == MAX_DRAWS {
            return Err(Fault::Runaway);
        }
        let fork = || Fork { from, to: from, last, spread, ways: W::default(), before, of, listed };
        self.forks.extend(core::iter::once_with(fork));
        Ok(())
    }

    #[inline(never)]
    fn open_spread(&mut self, draw: Draw, first: i32) -> Result<(), Fault> {
        let known = self.spreads.iter().position(|(other, _)| *other == draw);
        let place = known.unwrap_or(self.spreads.len());
        if known.is_none() {
            let Cost { row_count, work } = draw.estimate_cost();
            self.held = self.held.saturating_add(row_count);
            self.meter.spend(work, self.held)?;
            let earlier = self.earlier.extract_if(.., |(other, _)| *other == draw).next();
            let spread = earlier.or_else(|| Some((draw, draw.compute_weights()?)));
            self.spreads.push(spread.ok_or(Fault::Overflow)?);
        }
        let WeightTable { weights, outcome_count, .. } = &self.spreads[place].1;
        let (cases, outcomes) = (weights.len(), outcome_count.clone());
        // Finding it, and adding up its branches, are cheap beside a path.
        self.meter.spend((place + cases) as u64 * outcomes.cost() / 8, 0)?;
        self.open([first, first + cases as i32 - 1], place as u32, &outcomes, self.readings.len())
    }

    #[inline(never)]
    fn open_pool<T: Eq + Hash>(
        &mut self,
        die: Dice,
        targets: &[(impl Sized, i32)],
        score: impl Fn(i32, i32) -> Counts,
        read: impl Fn(Counts) -> T,
    ) -> Result<(), Fault> {
        let listed = self.readings.len();
        let outcomes = self.pools.list_readings(die, targets, score, read, &mut self.readings)?;
        self.meter.spend((targets.len() * die.totals().count()) as u64, 0)?;
        self.open([listed as i32, self.readings.len() as i32 - 1], 0, &outcomes, listed)
    }

    /// Keeps the first fault, and gives dice for the rest of the step.
    #[cold]
    fn give_up(&mut self, fault: Fault) -> &mut Seeded {
        &mut self.fault.get_or_insert_with(|| (fault, Seeded::new(0))).1
    }

    /// Takes the branch of the next fork, and weighs it if it is new. Cases count from `first`.
    #[inline(always)]
    fn take(&mut self, one_die: bool, first: i32, alike_up_to: impl Fn(i32) -> i32) -> i32 {
        let open = self.forks.len();
        let fork = &mut self.forks[self.depth as usize];
        self.depth += 1;
        if self.depth as usize == open && one_die {
            fork.to = alike_up_to(fork.from).min(fork.last);
            fork.ways = fork.before.multiply(&W::from((fork.to - fork.from + 1) as u64));
        } else if self.depth as usize == open {
            let cases = &self.spreads[fork.spread as usize].1.weights;
            // Some totals of open-ended dice cannot come up.
            while cases[(fork.from - first) as usize] == W::default() {
                fork.from += 1;
            }
            fork.to = alike_up_to(fork.from).min(fork.last);
            fork.ways = match &cases[(fork.from - first) as usize..=(fork.to - first) as usize] {
                [ways] => fork.before.multiply(ways),
                span => {
                    let mut ways = W::default();
                    span.iter().for_each(|more| ways += more);
                    fork.before.multiply(&ways)
                }
            };
        }
        fork.from
    }
}

impl<W: Weight, D> Draws for Explorer<'_, W, D> {
    #[inline(always)]
    fn draw(
        &mut self,
        _: impl Into<Label>,
        draw: Draw,
        alike_up_to: impl Fn(i32) -> i32,
        _: impl FnOnce(i32) -> Option<Reading>,
    ) -> i32 {
        let (dice, first) = (draw.dice.base(), draw.bounds().min);
        if dice.is_fixed() || self.depth as usize >= self.forks.len() {
            if let Some(total) = self.known_total(dice) {
                return total;
            }
            let opened = if draw.is_one_die() {
                self.open(
                    [first, dice.max()],
                    0,
                    &W::from(dice.sides().into()),
                    self.readings.len(),
                )
            } else {
                self.open_spread(draw, first)
            };
            if let Err(fault) = opened {
                return draw.roll(self.give_up(fault), |_| ());
            }
        }
        self.take(draw.is_one_die(), first, alike_up_to)
    }

    fn draw_sorted(&mut self, _: impl Into<Label>, draw: Draw) -> Faces {
        let mut faces = Faces::new();
        if let Some(Fact::Roll { faces: given, .. }) = self.next_given() {
            faces.clone_from(given);
        } else if self.depth as usize == self.forks.len()
            && let Err(fault) = self.open_spread(draw, 0)
        {
            draw.roll(self.give_up(fault), |face| faces.push(face));
        } else {
            let spread = self.forks[self.depth as usize].spread as usize;
            let place = self.take(false, 0, |place| place);
            return self.spreads[spread].1.hands[place as usize].clone();
        }
        draw.select_kept(&mut faces).into()
    }

    #[inline(always)]
    fn draw_pool<const COUNTS: usize, T: Eq + Hash>(
        &mut self,
        die: Dice,
        targets: &[(impl Into<Label> + Clone, i32)],
        score: impl Fn(i32, i32) -> [u8; COUNTS],
        read: impl Fn([i32; COUNTS]) -> T,
    ) -> T {
        let score = |total, target| Counts::pack(score(total, target));
        let (mut known, mut open) = (Counts::default(), targets);
        while let Some(((_, target), rest)) = open.split_first()
            && let Some(total) = self.known_total(die)
        {
            (known, open) = (known + score(total, *target), rest);
        }
        let read = |more: Counts| read((known + more).unpack());
        if open.is_empty() {
            return read(Counts::default());
        }
        if self.depth as usize == self.forks.len()
            && let Err(fault) = self.open_pool(die, open, score, read)
        {
            let filler = self.give_up(fault);
            let scores = open.iter().map(|(_, target)| score(die.roll(filler), *target));
            return read(scores.fold(Counts::default(), |sum, more| sum + more));
        }
        let fork = &mut self.forks[self.depth as usize];
        self.depth += 1;
        let Some((counts, ways)) = self.readings.get(fork.from as usize) else {
            return read(Counts::default());
        };
        fork.ways = fork.before.multiply(ways);
        read(*counts)
    }

    #[inline(always)]
    fn draw_option(
        &mut self,
        _: impl Into<Label>,
        options: usize,
        name: impl Fn(usize) -> Text,
        usual: usize,
    ) -> usize {
        match self.next_given() {
            Some(Fact::Choice { chosen }) => {
                (0..options).find(|place| name(*place) == *chosen).unwrap_or(usual)
            }
            _ => usual,
        }
    }
}

impl<W: Weight, D> Table for Explorer<'_, W, D> {
    type Detail = D;

    fn refuse(&mut self, refusal: Refusal) {
        self.give_up(Fault::Refused(refusal));
    }

    fn spend(&mut self, work: u64) {
        if let Err(fault) = self.meter.spend(work, 0) {
            self.give_up(fault);
        }
    }
}
