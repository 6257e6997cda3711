//! Solves one scenario at every point of a grid of inputs.

use alloc::{
    boxed::Box,
    collections::{BTreeMap, BTreeSet},
    string::{String, ToString},
    vec::Vec,
};
use core::{
    any::Any,
    convert::identity,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use rules_engine::{Budget, Code, Odds, Refusal, ensure};
use serde_json::Value;

use super::{
    axis::{Axis, MAX_POINTS},
    breakdown::Breakdown,
};
use crate::{
    Summary,
    runtime::{
        dynamic::ritual::AnyRitual,
        input::{Input, is_within},
        messages,
        registry::Registry,
        workers::{Serial, Workers},
    },
};

/// The total work allowed for one sweep.
pub(crate) const SWEEP_BUDGET: Budget = Budget(3_000_000_000);
/// The number of points that are solved first, to refuse early a sweep that would exceed its
/// budget.
const PROBE_COUNT: usize = 16;
/// The number of points that are held in memory at once.
const BATCH_SIZE: usize = 2048;
/// The maximum number of adjacent points in one job. They share a solver cache.
const MAX_CHUNK_SIZE: usize = 128;

/// Whether a point refused with `code` has unknown odds, as opposed to inputs that are not allowed.
pub(crate) fn is_unsolved(code: Code) -> bool {
    matches!(code, Code::OverBudget | Code::Script)
}

/// One scenario at every combination of the values of one or two fields.
#[derive(Clone, Debug)]
pub struct Sweep<'a> {
    registry: &'a Registry,
    scenario: Input,
    axes: Vec<Axis>,
}

/// One point of a [`Sweep`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Point<T = Breakdown> {
    /// The value of each axis.
    pub inputs: Vec<Value>,
    /// The result at this point, or its refusal.
    pub result: Result<T, Refusal>,
}

/// The outcome of preparing and solving one point.
enum Solution {
    Solved {
        ritual: Box<dyn AnyRitual>,
        odds: Odds<Summary>,
    },
    /// The scenario does not deserialize.
    Unreadable(Refusal),
    /// The rules forbid the scenario, or solving it failed.
    Refused(Refusal),
}

impl<'a> Sweep<'a> {
    /// A sweep of `scenario` over one or two `axes`, of which the last changes fastest.
    ///
    /// # Errors
    ///
    /// `out-of-range` for any other number of axes, or unless there are 1 to [`MAX_POINTS`] points.
    /// `repeated` if one axis's path is within the other's.
    pub fn new(registry: &'a Registry, scenario: Input, axes: Vec<Axis>) -> Result<Self, Refusal> {
        ensure!(matches!(axes.len(), 1 | 2), messages::axis_count_out_of_range("vary", axes.len()));
        if let [Axis { path: first, .. }, Axis { path: second, .. }] = &axes[..] {
            let are_disjoint = !is_within(first, second) && !is_within(second, first);
            ensure!(are_disjoint, messages::overlapping_axes(second, first));
        }
        let sweep = Self { registry, scenario, axes };
        let count = sweep.point_count();
        ensure!(
            (1..=MAX_POINTS).contains(&count),
            messages::point_count_out_of_range("vary", MAX_POINTS, count)
        );
        Ok(sweep)
    }

    /// The number of points.
    pub fn point_count(&self) -> usize {
        self.axes.iter().fold(1, |count, axis| count.saturating_mul(axis.values.len()))
    }

    /// Computes the odds at every point.
    ///
    /// # Errors
    ///
    /// Those of [`evaluate`](Self::evaluate).
    pub fn run(&self) -> Result<Vec<Point>, Refusal> {
        self.evaluate(&Serial, |_, odds| Ok(Breakdown::of(odds)))
    }

    /// Calls `evaluate_point` with the ritual and the odds at every point. A point that is refused
    /// is returned with its refusal, and does not fail the sweep.
    ///
    /// # Errors
    ///
    /// `unknown` for a misspelt path or value, `over-budget` if the total work exceeds the limit of
    /// a sweep, the scenario's refusal if it deserializes at no point, and any error from
    /// `evaluate_point`.
    pub fn evaluate<T: Send>(
        &self,
        workers: &impl Workers,
        evaluate_point: impl Fn(&dyn AnyRitual, &Odds<Summary>) -> Result<T, Refusal> + Sync,
    ) -> Result<Vec<Point<T>>, Refusal> {
        self.evaluate_within(&mut { SWEEP_BUDGET }, workers, evaluate_point)
    }

    /// As [`evaluate`](Self::evaluate), with the work charged to `total_budget`.
    pub(crate) fn evaluate_within<T: Send>(
        &self,
        total_budget: &mut Budget,
        workers: &impl Workers,
        evaluate_point: impl Fn(&dyn AnyRitual, &Odds<Summary>) -> Result<T, Refusal> + Sync,
    ) -> Result<Vec<Point<T>>, Refusal> {
        let mut points = Vec::with_capacity(self.point_count());
        let push_point = |point| {
            points.push(point);
            Ok(())
        };
        self.stream(total_budget, workers, evaluate_point, identity, push_point, identity)?;
        Ok(points)
    }

    /// As [`evaluate_within`](Self::evaluate_within), one batch at a time. The workers call
    /// `map_point`, and `consume` receives its results in order. It may receive some before the
    /// sweep fails with a refusal, which `map_error` converts.
    pub(crate) fn stream<T, U: Send, E>(
        &self,
        total_budget: &mut Budget,
        workers: &impl Workers,
        evaluate_point: impl Fn(&dyn AnyRitual, &Odds<Summary>) -> Result<T, Refusal> + Sync,
        map_point: impl Fn(Point<T>) -> U + Sync,
        mut consume: impl FnMut(U) -> Result<(), E>,
        map_error: impl Fn(Refusal) -> E,
    ) -> Result<(), E> {
        let (point_count, scenario_size) = (self.point_count(), self.scenario.0.size());
        let total_work = AtomicU64::new(0);
        // Returns the mapped point, and the error if its scenario does not deserialize.
        let process_point = |index: usize, cache: &mut _| {
            let (inputs, mut budget) = (self.get_inputs(index), Budget::default());
            let solution = self.solve_point(&inputs, cache, &mut budget)?;
            total_work.fetch_add(scenario_size + Budget::default().0 - budget.0, Relaxed);
            let (result, read_error) = match solution {
                Solution::Solved { ritual, odds } => (Ok(evaluate_point(&*ritual, &odds)?), None),
                Solution::Unreadable(error) => (Err(error.clone()), Some(error)),
                Solution::Refused(error) => (Err(error), None),
            };
            Ok((map_point(Point { inputs, result }), read_error))
        };
        // The total is a sum, so whether it exceeds `work_limit` does not depend on scheduling.
        let process_batch = |indices: &[usize], work_limit: u64| {
            let is_within_limit = || total_work.load(Relaxed) <= work_limit;
            let chunk_size = (indices.len() / PROBE_COUNT).clamp(1, MAX_CHUNK_SIZE);
            let chunks = Vec::from_iter(indices.chunks(chunk_size));
            let results = workers.map(chunks.len(), |chunk_index| {
                let indices = chunks[chunk_index].iter().take_while(|_| is_within_limit());
                let mut cache = None;
                Vec::from_iter(indices.map(|index| process_point(*index, &mut cache)))
            });
            ensure!(is_within_limit(), messages::sweep_over_budget("vary", point_count));
            results.into_iter().flatten().collect::<Result<Vec<_>, Refusal>>()
        };

        let probe_indices = choose_probe_indices(point_count);
        let probe_limit = total_budget.0 * probe_indices.len() as u64 / point_count as u64;
        let probes = process_batch(&probe_indices, probe_limit).map_err(&map_error)?;
        let mut probes = BTreeMap::from_iter(probe_indices.into_iter().zip(probes));

        // Points are buffered until one deserializes, since the error may be in the file itself.
        let (mut buffer, mut file_error, mut is_any_readable) = (Vec::new(), None, false);
        for start in (0..point_count).step_by(BATCH_SIZE) {
            if point_count > BATCH_SIZE {
                workers.progress(start as u64, point_count as u64);
            }
            let indices = start..point_count.min(start + BATCH_SIZE);
            let unprobed = indices.clone().filter(|index| !probes.contains_key(index));
            let batch = process_batch(&Vec::from_iter(unprobed), total_budget.0);
            let mut batch = batch.map_err(&map_error)?.into_iter();
            for (point, read_error) in
                indices.filter_map(|index| probes.remove(&index).or_else(|| batch.next()))
            {
                is_any_readable |= read_error.is_none();
                file_error = file_error.or(read_error.filter(|error| !self.is_axis_error(error)));
                buffer.push(point);
            }
            if is_any_readable {
                buffer.drain(..).try_for_each(&mut consume)?;
            }
        }
        total_budget.0 -= total_work.load(Relaxed);
        match file_error.filter(|_| !is_any_readable) {
            Some(error) => Err(map_error(error)),
            None => buffer.into_iter().try_for_each(consume),
        }
    }

    /// Whether `error` says that the value of an axis is out of range.
    fn is_axis_error(&self, error: &Refusal) -> bool {
        error.code() == Code::OutOfRange
            && self.axes.iter().any(|axis| is_within(error.field(), &axis.path))
    }

    /// The value of each axis at the point `index`, in row-major order.
    fn get_inputs(&self, index: usize) -> Vec<Value> {
        let mut stride = self.point_count();
        let get_value = |axis: &Axis| {
            stride /= axis.values.len();
            axis.values[index / stride % axis.values.len()].clone()
        };
        self.axes.iter().map(get_value).collect()
    }

    /// Prepares and solves the scenario at `inputs`. An error, such as a misspelt name, fails the
    /// whole sweep.
    fn solve_point(
        &self,
        inputs: &[Value],
        cache: &mut Option<Box<dyn Any>>,
        budget: &mut Budget,
    ) -> Result<Solution, Refusal> {
        let mut scenario = self.scenario.clone();
        for (axis, value) in self.axes.iter().zip(inputs) {
            let text = value.as_str().map_or_else(|| value.to_string(), String::from);
            scenario.set(&axis.path, &text)?;
        }
        Ok(match self.registry.ritual_of(&scenario)?.read(&scenario) {
            Err(error) if error.code() == Code::Unknown => return Err(error),
            Err(error) => Solution::Unreadable(error),
            Ok(Err(error)) => Solution::Refused(error),
            Ok(Ok(ritual)) => match ritual.odds_with_cache(cache, budget) {
                Ok(odds) => Solution::Solved { ritual, odds },
                Err(error) => Solution::Refused(error),
            },
        })
    }
}

/// One index from each of [`PROBE_COUNT`] equal parts of `0..point_count`, sorted and distinct. A
/// prime varies the offsets, so that the probes do not all fall in one column of the grid.
fn choose_probe_indices(point_count: usize) -> Vec<usize> {
    let indices = (0..PROBE_COUNT)
        .map(|probe| (probe * point_count + probe * 7919 % point_count) / PROBE_COUNT);
    Vec::from_iter(BTreeSet::from_iter(indices))
}
