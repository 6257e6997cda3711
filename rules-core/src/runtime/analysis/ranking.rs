//! Scores the points of a sweep against a want and an aim.

use alloc::{string::String, vec::Vec};

use rules_engine::{Fraction, Odds, Refusal};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::grid::{Point, Sweep, is_unsolved};
use crate::{
    Summary,
    runtime::{
        dynamic::ritual::{AnyRitual, HouseRule},
        expression::{
            given::Given,
            goal::{Goal, Quantity},
            want::Want,
        },
        messages,
        workers::{Serial, Workers},
    },
};

/// The text of a [`Goal`], and the direction in which to optimise it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    /// A higher value is better.
    Maximise(String),
    /// A lower value is better.
    Minimise(String),
}

/// The unparsed criteria of a search. They are parsed at each point, whose names may differ.
#[derive(Default)]
pub(crate) struct Criteria<'a> {
    pub want: Option<&'a str>,
    pub aim: Option<&'a Aim>,
    pub given: &'a [String],
}

/// The sort key of a point. Lower is better, and the fields are compared in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    /// Whether there is a want that the point does not satisfy.
    pub is_unmet: bool,
    shortfall: Fraction,
    /// The value of the aim, negated if it is maximised.
    cost: Fraction,
}

/// One point, scored against [`Criteria`].
pub(crate) struct Score {
    pub rank: Rank,
    /// The value of the aim, or else of the first goal in the want.
    pub value: Quantity,
    /// The text and value of each goal in the want, if the want is unmet.
    pub unmet_goal_values: Vec<(String, Quantity)>,
    pub house_rules: Vec<HouseRule>,
}

impl Criteria<'_> {
    /// The outer error is in the criteria and fails the search. The inner one refuses this point.
    fn score_point(
        &self,
        ritual: &dyn AnyRitual,
        odds: &Odds<Summary>,
    ) -> Result<Result<Score, Refusal>, Refusal> {
        let want = self.want.map(|text| Want::parse(text, ritual));
        let want = want.transpose().map_err(|error| error.under("want"))?;
        let parse_goal =
            |text, field| Goal::parse(text, ritual).map_err(|error| error.under(field));
        let (goal, cost_sign) = match (self.aim, &want) {
            (Some(Aim::Maximise(text)), _) => (parse_goal(text, "maximise")?, -1),
            (Some(Aim::Minimise(text)), _) => (parse_goal(text, "minimise")?, 1),
            (None, Some(want)) => (want.goal().clone(), 0),
            (None, None) => return Err(messages::missing_want("want")),
        };
        Ok(Given::parse(self.given, ritual)?.apply(odds).map(|conditional| {
            let odds = &*conditional.odds;
            let value = goal.quantity(odds);
            let unmet_want = want.as_ref().filter(|want| !want.is_satisfied_by(odds));
            Score {
                rank: Rank {
                    is_unmet: unmet_want.is_some(),
                    shortfall: unmet_want.map(|want| want.shortfall(odds)).unwrap_or_default(),
                    cost: Fraction::from(value.clone()) * Fraction::from(cost_sign),
                },
                value,
                unmet_goal_values: unmet_want.map(|want| want.readings(odds)).unwrap_or_default(),
                house_rules: ritual.house_rules(),
            }
        }))
    }
}

impl Sweep<'_> {
    /// The inputs of every point that satisfies `want`, each with the value of the want's first
    /// goal. Every point is solved, since the odds need not be monotonic.
    ///
    /// # Errors
    ///
    /// Those of [`evaluate`](Self::evaluate) and [`Want::parse`]. Also the refusal of the first
    /// point that is over its budget or whose script fails, since that point might satisfy `want`.
    pub fn solve(&self, want: &str) -> Result<Vec<(Vec<Value>, Fraction)>, Refusal> {
        let criteria = Criteria { want: Some(want), ..Criteria::default() };
        let mut solutions = Vec::new();
        for Point { inputs, result } in self.score_points(&criteria, &Serial)? {
            match result {
                Ok(score) if !score.rank.is_unmet => solutions.push((inputs, score.value.into())),
                Err(error) if is_unsolved(error.code()) => return Err(error),
                _ => {}
            }
        }
        Ok(solutions)
    }

    pub(crate) fn score_points(
        &self,
        criteria: &Criteria<'_>,
        workers: &impl Workers,
    ) -> Result<Vec<Point<Score>>, Refusal> {
        let points = self.evaluate(workers, |ritual, odds| criteria.score_point(ritual, odds))?;
        let points = points.into_iter();
        Ok(points
            .map(|Point { inputs, result }| Point { inputs, result: result.flatten() })
            .collect())
    }
}
