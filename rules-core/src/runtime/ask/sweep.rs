//! The request that sweeps a scenario over a grid of inputs.

use alloc::{string::String, vec::Vec};
use core::convert::identity;

use rules_engine::{Odds, Refusal, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{
    refused::Refused,
    request::{Request, Subject},
};
use crate::{
    Summary,
    data::pairs,
    runtime::{
        AnyRitual, Axis, Breakdown, Goal, HouseRule, MAX_POINTS, Point, Quantity, Registry, Sweep,
        Workers, analysis::grid::SWEEP_BUDGET, expression::given::Given, messages,
    },
};

/// Computes the odds at every combination of the values of one or two fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SweepRequest {
    /// The scenario.
    pub subject: Subject,
    /// The axes, of which the last changes fastest.
    pub vary: Vec<Axis>,
    /// Additional scenarios to sweep. With any, `vary` must have exactly one axis.
    #[serde(default)]
    pub beside: Vec<Subject>,
    /// The text of each condition that outcomes must satisfy.
    #[serde(default)]
    pub given: Vec<String>,
    /// The text of each [`Goal`] to evaluate at every point.
    #[serde(default)]
    pub plot: Vec<String>,
}

/// One point in the reply to a [`SweepRequest`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct SweepPoint {
    /// The scenario's label, if the request has several scenarios.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The value of each axis, by path.
    pub inputs: Map<String, Value>,
    /// The rulings that differ from the book.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub house_rules: Vec<HouseRule>,
    /// The text and value of each goal in the request's `plot`.
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "pairs")]
    pub plotted: Vec<(String, Quantity)>,
    /// The odds or the refusal.
    #[serde(flatten)]
    pub found: PointResult,
}

/// The odds at one point of a sweep, or its refusal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", untagged)]
pub enum PointResult {
    /// The point was solved.
    Odds(Breakdown),
    /// The point was refused.
    Refused(Refused),
}

shaped_as_json!(SweepPoint, PointResult);

impl SweepPoint {
    /// A point whose other fields are empty.
    fn from_result(found: PointResult) -> Self {
        let (label, inputs, house_rules, plotted) = Default::default();
        Self { label, inputs, house_rules, plotted, found }
    }
}

impl From<Refusal> for SweepPoint {
    fn from(error: Refusal) -> Self {
        Self::from_result(PointResult::Refused(error.into()))
    }
}

/// The sweep of `subject` over `axes`. It refuses a setting that an axis would overwrite.
pub(super) fn create_sweep<'a>(
    registry: &'a Registry,
    subject: &Subject,
    axes: &[Axis],
) -> Result<Sweep<'a>, Refusal> {
    for setting in &subject.overrides.set {
        let is_varied = axes.iter().any(|axis| setting.is_within(&axis.path));
        ensure!(!is_varied, messages::set_and_varied(&setting.path));
    }
    Sweep::new(registry, subject.input()?, axes.into())
}

impl SweepRequest {
    /// `subject`, and then each of `beside`.
    pub fn subjects(&self) -> impl Iterator<Item = &Subject> + Clone {
        [&self.subject].into_iter().chain(&self.beside)
    }

    /// As [`ask`](Request::ask), with only a few thousand points in memory at once. The workers
    /// call `map_point`, and `consume` receives its results in order.
    ///
    /// # Errors
    ///
    /// Those of [`ask`](Request::ask), and the first from `consume`, which may already have
    /// received some points.
    pub fn stream<T: Send, E: From<Refusal>>(
        &self,
        registry: &Registry,
        workers: &impl Workers,
        map_point: impl Fn(SweepPoint) -> T + Sync,
        mut consume: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        for (Subject { label, .. }, sweep) in self.subjects().zip(self.create_sweeps(registry)?) {
            sweep.stream(
                &mut { SWEEP_BUDGET },
                workers,
                |ritual, odds| self.evaluate_point(ritual, odds),
                |point| map_point(self.label_point(point, label)),
                &mut consume,
                |error| error.at(label).into(),
            )?;
        }
        Ok(())
    }

    /// One sweep for each subject.
    fn create_sweeps<'a>(&self, registry: &'a Registry) -> Result<Vec<Sweep<'a>>, Refusal> {
        ensure!(
            self.beside.is_empty() || self.vary.len() == 1,
            messages::several_axes_and_scenarios("vary", self.vary.len())
        );
        let sweeps = self.subjects().map(|subject| create_sweep(registry, subject, &self.vary));
        let sweeps = sweeps.collect::<Result<Vec<_>, _>>()?;
        let count = sweeps.iter().map(Sweep::point_count).sum::<usize>();
        ensure!(count <= MAX_POINTS, messages::too_many_points("vary", MAX_POINTS, count));
        Ok(sweeps)
    }

    /// Applies `given` to `odds`, and evaluates each goal in `plot`.
    fn evaluate_point(
        &self,
        ritual: &dyn AnyRitual,
        odds: &Odds<Summary>,
    ) -> Result<SweepPoint, Refusal> {
        let goals = self.plot.iter().map(|text| Goal::parse(text, ritual));
        let goals = goals.collect::<Result<Vec<_>, _>>().map_err(|error| error.under("plot"))?;
        let odds = match Given::parse(&self.given, ritual)?.apply(odds) {
            Ok(conditional) => conditional.odds,
            Err(error) => return Ok(error.into()),
        };
        let values = goals.iter().map(|goal| goal.quantity(&odds));
        Ok(SweepPoint {
            house_rules: ritual.house_rules(),
            plotted: self.plot.iter().cloned().zip(values).collect(),
            ..SweepPoint::from_result(PointResult::Odds(Breakdown::of(&odds)))
        })
    }

    /// Fills in the inputs of `point`, and its `label` if there are several subjects.
    fn label_point(&self, point: Point<SweepPoint>, label: &str) -> SweepPoint {
        SweepPoint {
            label: (!self.beside.is_empty()).then(|| label.into()),
            inputs: self.vary.iter().map(|axis| axis.path.clone()).zip(point.inputs).collect(),
            ..point.result.unwrap_or_else(SweepPoint::from)
        }
    }
}

impl Request for SweepRequest {
    type Reply = Vec<SweepPoint>;

    fn ask(&self, registry: &Registry, workers: &impl Workers) -> Result<Self::Reply, Refusal> {
        let mut points = Vec::new();
        self.stream(registry, workers, identity, |point| {
            points.push(point);
            Ok::<_, Refusal>(())
        })?;
        Ok(points)
    }
}
