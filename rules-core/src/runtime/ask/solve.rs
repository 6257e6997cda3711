//! The request that searches for the inputs that satisfy a want or optimise a goal.

use alloc::{string::String, vec::Vec};

use rules_engine::{Fraction, Refusal};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    refused::Refused,
    request::{Request, Subject},
    sweep::create_sweep,
};
use crate::{
    data::pairs,
    runtime::{
        Axis, HouseRule, Point, Quantity, Registry, Workers,
        analysis::ranking::{Aim, Criteria, Score},
    },
};

/// Finds the values of one or two fields that satisfy a [`Want`](crate::runtime::Want), that
/// optimise an [`Aim`], or that optimise the aim subject to the want.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SolveRequest {
    /// The scenario.
    pub subject: Subject,
    /// The one or two axes to search.
    pub vary: Vec<Axis>,
    /// The text of the want. It is required if there is no `aim`.
    #[serde(default)]
    pub want: Option<String>,
    /// The goal to maximise or minimise.
    #[serde(default)]
    pub aim: Option<Aim>,
    /// The text of each condition that outcomes must satisfy.
    #[serde(default)]
    pub given: Vec<String>,
}

/// The reply to a [`SolveRequest`]. Over two fields, each value is a list of two.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct SolveReply {
    /// The solutions, including all ties.
    pub values: Vec<Value>,
    /// For each solution, the value of the aim, or else of the first goal in the want.
    pub reached: Vec<Fraction>,
    /// Whether `reached` holds probabilities, as opposed to means.
    pub chances: bool,
    /// The solutions as ranges, each with the minimum and maximum of `reached` in it.
    pub ranges: Vec<ValueRange<[Quantity; 2]>>,
    /// If no value satisfies the want, the ranges with the smallest shortfall, and their goal
    /// values.
    pub nearest: Vec<ValueRange<GoalValues>>,
    /// The values that are refused.
    pub refused: Vec<Value>,
    /// The refusal of each value in `refused`.
    pub refusals: Vec<Refused>,
    /// The refused values as ranges, each with the refusal of its first value.
    pub refused_ranges: Vec<ValueRange<Refused>>,
    /// The rulings that differ from the book at every value.
    pub house_rules: Vec<HouseRule>,
}

shaped_as_json!(SolveReply);

/// A run of points that are adjacent on the last axis.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ValueRange<T> {
    /// The value of each axis at the first point.
    pub from: Vec<Value>,
    /// The value of the last axis at the last point.
    pub to: Value,
    /// The result that the points share.
    pub found: T,
}

/// The text and value of each goal in a want.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GoalValues(#[serde(with = "pairs")] pub Vec<(String, Quantity)>);

/// A point's position in the sweep, and some data about it.
struct IndexedPoint<T> {
    index: usize,
    inputs: Vec<Value>,
    data: T,
}

impl<T> IndexedPoint<T> {
    /// The value of the only axis, or a list of both values.
    fn get_value(&self) -> Value {
        match &self.inputs[..] {
            [value] => value.clone(),
            values => values.into(),
        }
    }

    fn with_data<U>(&self, data: U) -> IndexedPoint<U> {
        IndexedPoint { index: self.index, inputs: self.inputs.clone(), data }
    }
}

impl SolveRequest {
    /// Groups `points` that are adjacent on the last axis, if that axis is evenly spaced.
    /// `try_merge` folds a point's data into the preceding range, or returns false to start
    /// another.
    fn group_into_ranges<T>(
        &self,
        points: impl IntoIterator<Item = IndexedPoint<T>>,
        try_merge: impl Fn(&mut T, &T) -> bool,
    ) -> Vec<ValueRange<T>> {
        let last_axis = self.vary.last().filter(|axis| axis.step().is_some());
        let row_length = last_axis.map_or(1, |axis| axis.values.len());
        let (mut ranges, mut next_index) = (Vec::<ValueRange<T>>::new(), 0);
        for IndexedPoint { index, inputs, data } in points {
            let last_value = inputs.last().cloned().unwrap_or_default();
            let is_adjacent = index == next_index && index % row_length != 0;
            if is_adjacent
                && let Some(range) = ranges.last_mut()
                && try_merge(&mut range.found, &data)
            {
                range.to = last_value;
            } else {
                ranges.push(ValueRange { from: inputs, to: last_value, found: data });
            }
            next_index = index + 1;
        }
        ranges
    }

    fn build_reply(&self, points: Vec<Point<Score>>) -> Result<SolveReply, Refusal> {
        let (mut scored, mut refused) = (Vec::new(), Vec::new());
        for (index, Point { inputs, result }) in points.into_iter().enumerate() {
            match result {
                Ok(data) => scored.push(IndexedPoint { index, inputs, data }),
                Err(data) => refused.push(IndexedPoint { index, inputs, data }),
            }
        }
        let scores = scored.iter().map(|point| &point.data);
        let Some(best) = scores.clone().min_by_key(|score| &score.rank) else {
            // An empty reply would wrongly imply that the criteria were tested and not met.
            let label = &self.subject.label;
            return Err(refused.remove(0).data.at(format_args!("{label}: every value is refused")));
        };
        let mut house_rules = best.house_rules.clone();
        house_rules.retain(|rule| scores.clone().all(|score| score.house_rules.contains(rule)));

        let best_points = scored.iter().filter(|point| point.data.rank == best.rank);
        let (nearest, solutions): (Vec<_>, Vec<_>) =
            best_points.partition(|point| point.data.rank.is_unmet);
        let bounds = solutions
            .iter()
            .map(|point| point.with_data([point.data.value.clone(), point.data.value.clone()]));
        let extend_bounds = |[min, max]: &mut [Quantity; 2], [value, _]: &[Quantity; 2]| {
            (*min, *max) = (value.min(min).clone(), value.max(max).clone());
            true
        };
        let nearest = nearest
            .iter()
            .map(|point| point.with_data(GoalValues(point.data.unmet_goal_values.clone())));
        let refused =
            refused.iter().map(|point| point.with_data(Refused::from(point.data.clone())));
        let refused = Vec::from_iter(refused);
        Ok(SolveReply {
            values: solutions.iter().map(|point| point.get_value()).collect(),
            reached: solutions.iter().map(|point| point.data.value.clone().into()).collect(),
            chances: matches!(best.value, Quantity::Chance(_)),
            ranges: self.group_into_ranges(bounds, extend_bounds),
            nearest: self.group_into_ranges(nearest, |first, next| first == next),
            refused: refused.iter().map(IndexedPoint::get_value).collect(),
            refusals: refused.iter().map(|point| point.data.clone()).collect(),
            refused_ranges: self.group_into_ranges(refused, |first, next| {
                first.code == next.code && first.field == next.field
            }),
            house_rules,
        })
    }
}

impl Request for SolveRequest {
    type Reply = SolveReply;

    fn ask(&self, registry: &Registry, workers: &impl Workers) -> Result<SolveReply, Refusal> {
        let criteria =
            Criteria { want: self.want.as_deref(), aim: self.aim.as_ref(), given: &self.given };
        let points =
            create_sweep(registry, &self.subject, &self.vary)?.score_points(&criteria, workers);
        self.build_reply(points.map_err(|error| error.at(&self.subject.label))?)
    }
}
