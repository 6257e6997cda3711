use alloc::vec::Vec;
use core::{hash::Hash, ops::ControlFlow};

use super::rows::Rows;
use crate::probability::{RunWeight, Weight};

/// The weight of every output so far and of every state in the next round, out of one total.
///
/// Paths through a step roll different dice, so their own totals differ. Each is scaled up to the
/// least common multiple, which is found as the paths come.
pub(super) struct Tally<O, S, W: RunWeight> {
    pub outputs: Rows<O, W>,
    pub states: Rows<S, W>,
    pub total: W,
    /// The least common multiple of this round's paths.
    round: W::Step,
    /// Each path total met this round, and what brings it up to `round`.
    scales: Vec<(W::Step, W::Step)>,
}

impl<O: Eq + Hash, S: Eq + Hash, W: RunWeight> Tally<O, S, W> {
    pub fn new(total: W) -> Self {
        Self {
            outputs: Rows::default(),
            states: Rows::default(),
            total,
            round: W::Step::from(1),
            scales: Vec::new(),
        }
    }

    pub fn start_again(&mut self) {
        self.outputs.clear();
        self.states.clear();
        self.total = W::from(1_u64);
    }

    pub fn start_round(&mut self) {
        self.round = W::Step::from(1);
        self.scales.clear();
    }

    pub fn rows(&self) -> u64 {
        (self.outputs.rows.len() + self.states.rows.len()) as u64
    }

    /// What one way in `of` is worth from a state of weight `weight`. `None` on overflow. It holds
    /// until the next call, which may scale everything up.
    #[inline(always)]
    pub fn unit(&mut self, weight: &W, of: &W::Step) -> Option<W> {
        match self.scales.iter().find(|(known, _)| known == of) {
            Some((_, scale)) => Some(weight.multiply_by_step(scale)),
            None => self.admit(of).map(|scale| weight.multiply_by_step(&scale)),
        }
    }

    #[inline(always)]
    pub fn add(&mut self, end: ControlFlow<O, S>, share: W) {
        match end {
            ControlFlow::Break(output) => self.outputs.add(output, share),
            ControlFlow::Continue(state) => self.states.add(state, share),
        }
    }

    #[inline(never)]
    fn admit(&mut self, of: &W::Step) -> Option<W::Step> {
        let growth = of.divide(&of.common_factor(&self.round));
        if growth != W::Step::from(1) {
            self.round = self.round.checked_multiply(&growth)?;
            self.scales.iter_mut().for_each(|(_, scale)| *scale = scale.multiply(&growth));
            let growth = W::from_step(growth);
            self.total = self.total.checked_multiply(&growth)?;
            let outputs = self.outputs.rows.iter_mut().map(|row| &mut row.1);
            for weight in outputs.chain(self.states.rows.iter_mut().map(|row| &mut row.1)) {
                *weight = weight.multiply(&growth);
            }
        }
        let scale = self.round.divide(of);
        self.scales.push((of.clone(), scale.clone()));
        Some(scale)
    }
}
