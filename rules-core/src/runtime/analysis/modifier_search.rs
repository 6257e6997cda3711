//! Searches for the modifier that brings a scenario nearest to a target.

use alloc::{vec, vec::Vec};
use core::ops::RangeInclusive;

use rules_engine::{Code, Fraction, Refusal, ensure};

use super::{
    axis::{Axis, MAX_POINTS},
    grid::{Point, SWEEP_BUDGET, Sweep, is_unsolved},
};
use crate::runtime::{
    expression::want::Want, input::Input, messages, registry::Registry, schema::SchemaView,
    workers::Workers,
};

pub(crate) const MODIFIER_PATH: &str = "plan.modifier";
/// The modifiers in the first batch: -100 to 100. Each later batch doubles the total.
const FIRST_BATCH_SIZE: usize = 201;

/// A target, and the modifiers that one scenario allows.
pub(crate) struct ModifierSearch {
    pub target: Want,
    range: RangeInclusive<i64>,
}

/// The result of a [`ModifierSearch`].
pub(crate) struct BestModifier {
    pub modifier: i64,
    /// The modifiers that were tried, if the budget ran out while a nearer one could still exist.
    pub searched_only: Option<RangeInclusive<i64>>,
}

impl ModifierSearch {
    pub fn new(registry: &Registry, scenario: &Input, target_text: &str) -> Result<Self, Refusal> {
        let target = Want::parse(target_text, &*registry.prepare(scenario)?);
        let target = target.map_err(|error| error.under("match"))?;
        ensure!(target.has_only_equalities(), messages::target_not_equality("match", target_text));
        let listing = registry.ritual_of(scenario)?;
        let schema = listing.schema();
        let range = SchemaView(&schema).property("plan").property("modifier").integer_range();
        let range = range.ok_or_else(|| messages::no_modifier("match", listing.about.id))?;
        Ok(Self { target, range })
    }

    /// The first [`MAX_POINTS`] modifiers in the order that breaks ties: 0, -1, 1, -2 and so on.
    fn list_candidates(&self) -> impl Iterator<Item = i64> {
        let center = 0.clamp(*self.range.start(), *self.range.end());
        let pairs = (1..).map(move |distance| [center - distance, center + distance]);
        let pairs =
            pairs.take_while(|pair| pair.iter().any(|modifier| self.range.contains(modifier)));
        let others = pairs.flatten().filter(|modifier| self.range.contains(modifier));
        [center].into_iter().chain(others).take(MAX_POINTS)
    }

    /// Tries every modifier, and stops early only at an exact match or the end of one sweep's
    /// budget. The odds need be neither monotonic nor continuous in the modifier.
    pub fn find_best_modifier(
        &self,
        registry: &Registry,
        scenario: &Input,
        workers: &impl Workers,
    ) -> Result<BestModifier, Refusal> {
        let (mut candidates, mut tried) = (self.list_candidates(), Vec::new());
        let (mut best, mut budget) = (None::<(Fraction, i64)>, SWEEP_BUDGET);
        loop {
            let batch = Vec::from_iter(candidates.by_ref().take(tried.len().max(FIRST_BATCH_SIZE)));
            if batch.is_empty() {
                break;
            }
            let values = batch.iter().map(|modifier| (*modifier).into()).collect();
            let axis = Axis { path: MODIFIER_PATH.into(), values, label: None };
            let sweep = Sweep::new(registry, scenario.clone(), vec![axis])?;
            let points = sweep
                .evaluate_within(&mut budget, workers, |_, odds| Ok(self.target.shortfall(odds)));
            let points = match points {
                Err(error) if error.code() == Code::OverBudget && best.is_some() => break,
                points => points?,
            };
            for (&modifier, Point { result, .. }) in batch.iter().zip(points) {
                match result {
                    Ok(gap) if gap == Fraction::default() => {
                        return Ok(BestModifier { modifier, searched_only: None });
                    }
                    Ok(gap) if best.as_ref().is_none_or(|(best_gap, _)| gap < *best_gap) => {
                        best = Some((gap, modifier));
                    }
                    Err(error) if is_unsolved(error.code()) => return Err(error),
                    _ => {}
                }
            }
            tried.extend(batch);
        }
        let bounds = tried.iter().min().zip(tried.iter().max());
        let searched_only =
            bounds.map(|(min, max)| *min..=*max).filter(|range| *range != self.range);
        match (best, searched_only) {
            (Some((_, modifier)), searched_only) => Ok(BestModifier { modifier, searched_only }),
            (None, None) => Err(messages::all_modifiers_refused("match")),
            (None, Some(range)) => {
                let (min, max) = range.into_inner();
                Err(messages::searched_modifiers_refused("match", min, max, MAX_POINTS))
            }
        }
    }
}
