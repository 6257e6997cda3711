//! The quantities that a sweep can show, and the indexing of its points.

use rules_core::{
    Fate, Harm,
    runtime::{Aspect, Quantity, ask::SweepRequest},
};
use serde_json::Value;

use super::summary::{Point, PointSummaries};
use crate::{
    chart::Scale,
    labels::{capitalise, format_axis, format_goal},
};

/// A quantity that has a value at each point.
#[derive(Clone, Copy)]
pub enum Plot<'a> {
    Aspect(Aspect),
    Mean(&'a str),
    /// A goal of the request's, and whether it is a chance.
    Goal(&'a str, bool),
}

impl Plot<'_> {
    /// The value at `point`. Returns `None` if the point is refused or lacks this quantity.
    pub fn evaluate(self, point: &Point) -> Option<Quantity> {
        let summary = point.as_ref().ok()?;
        let value = match self {
            Self::Aspect(aspect) => summary.get_chance(aspect),
            Self::Mean(name) => summary.get_mean(name)?,
            Self::Goal(goal, _) => summary.get_goal_value(goal)?,
        };
        match self.is_chance() {
            true => value.try_into().ok().map(Quantity::Chance),
            false => Some(Quantity::Mean(value)),
        }
    }

    pub fn is_chance(self) -> bool {
        matches!(self, Self::Aspect(_) | Self::Goal(_, true))
    }

    /// The column heading in CSV.
    pub fn format_csv_heading(self) -> String {
        match self {
            Self::Aspect(aspect) => aspect.name().into(),
            Self::Mean(name) => format!("mean_{name}"),
            Self::Goal(goal, _) => goal.into(),
        }
    }

    /// The display name.
    pub fn format_label(self) -> String {
        match self {
            Self::Aspect(aspect) => aspect.label(),
            Self::Goal(goal, false) if !goal.trim_start().starts_with("mean") => {
                format!("mean {}", format_goal(goal))
            }
            _ => format_goal(&self.format_csv_heading()),
        }
    }

    /// The display name, with its unit.
    pub fn format_axis_title(self) -> String {
        match self.is_chance() {
            true => format!("Chance of {} (%)", self.format_label()),
            false => capitalise(&self.format_label()),
        }
    }
}

/// A sweep's points, its scales and the quantities that it can show.
pub struct SweepData<'a> {
    pub request: &'a SweepRequest,
    pub points: &'a [Point],
    /// The first field, and then the second field or the scenarios, if there are several.
    pub scales: Vec<Scale>,
    /// The goals in the request's `plot`.
    pub requested: Vec<Plot<'a>>,
    /// Each fate and harm that can happen.
    pub aspects: Vec<Plot<'a>>,
    /// The mean of each measure.
    pub means: Vec<Plot<'a>>,
    /// Success, and then each danger that can happen.
    pub headline: Vec<Plot<'a>>,
}

impl<'a> SweepData<'a> {
    pub fn new(request: &'a SweepRequest, points: &'a PointSummaries, names: &[String]) -> Self {
        let scale = |name: &str, values| Scale { name: capitalise(name), values };
        let mut scales = Vec::from_iter(
            request.vary.iter().map(|axis| scale(&format_axis(axis), axis.values.clone())),
        );
        scales.extend(
            (names.len() > 1)
                .then(|| scale("scenario", names.iter().map(|name| (**name).into()).collect())),
        );

        let is_possible = |aspect: &Aspect| {
            points.layouts().any(|layout| layout.find_component_indices(*aspect).next().is_some())
        };
        let success = if is_possible(&Aspect::Control) { Aspect::Control } else { Aspect::Comes };
        let dangers =
            [Aspect::Fate(Fate::Loose), Aspect::Harm(Harm::Lasting), Aspect::Harm(Harm::Passing)];
        let mut measures = Vec::new();
        for name in points.layouts().flat_map(|layout| &layout.measures) {
            measures.extend((!measures.contains(&&**name)).then_some(&**name));
        }
        let requested = points.layouts().take(1).flat_map(|layout| &layout.goals);
        Self {
            request,
            points: &points.all,
            scales,
            requested: requested.map(|(goal, is_chance)| Plot::Goal(goal, *is_chance)).collect(),
            aspects: Aspect::fates_and_harms().filter(is_possible).map(Plot::Aspect).collect(),
            means: measures.into_iter().map(Plot::Mean).collect(),
            headline: [success]
                .into_iter()
                .chain(dangers.into_iter().filter(is_possible))
                .map(Plot::Aspect)
                .collect(),
        }
    }

    /// The requested goals, or `default` if there are none.
    pub fn get_requested_or<'s>(&'s self, default: &'s [Plot<'a>]) -> &'s [Plot<'a>] {
        if self.requested.is_empty() { default } else { &self.requested }
    }

    /// The label of the scenario of the point at `index`. Returns `None` if there is only one
    /// scenario.
    pub fn get_scenario_label(&self, index: usize) -> Option<&'a str> {
        let points_per_subject = self.points.len() / self.request.subjects().count();
        let subject = self.request.subjects().nth(index / points_per_subject.max(1))?;
        (!self.request.beside.is_empty()).then_some(&subject.label)
    }

    /// The point at index `first` of the first scale and `second` of the second.
    pub fn get_point(&self, first: usize, second: usize) -> &'a Point {
        let [first_count, second_count] = [0, 1].map(|scale| self.scales[scale].values.len());
        let by_scenario = !self.request.beside.is_empty();
        &self.points
            [if by_scenario { second * first_count + first } else { first * second_count + second }]
    }

    /// Returns the row and column scales, and the points in row-major order. A second field that is
    /// long, and longer than the first, becomes the rows.
    pub fn arrange_grid(&self) -> ([Scale; 2], Vec<&'a Point>) {
        let [first, second] = [0, 1].map(|scale| self.scales[scale].clone());
        let is_transposed =
            self.request.beside.is_empty() && second.values.len() > first.values.len().max(6);
        let [row_scale, column_scale] =
            if is_transposed { [second, first] } else { [first, second] };
        let column_count = column_scale.values.len();
        let points = (0..self.points.len()).map(|index| {
            match (index / column_count, index % column_count) {
                (row, column) if is_transposed => self.get_point(column, row),
                (row, column) => self.get_point(row, column),
            }
        });
        ([row_scale, column_scale], points.collect())
    }
}

/// The value of each varied field at the point at `index`.
pub fn get_inputs(request: &SweepRequest, index: usize) -> impl Iterator<Item = &Value> {
    request.vary.iter().enumerate().map(move |(axis_index, axis)| {
        let stride: usize =
            request.vary[axis_index + 1..].iter().map(|axis| axis.values.len()).product();
        &axis.values[index / stride % axis.values.len()]
    })
}
