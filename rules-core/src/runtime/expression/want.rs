//! Predicates on a whole distribution of outcomes.

use alloc::{string::String, vec::Vec};
use core::cmp::Ordering;

use rules_engine::{Fraction, Odds};

use super::{
    goal::{Goal, Quantity},
    logic::{Logic, Operator},
};
use crate::Summary;

/// A predicate on odds: the value of a [`Goal`] compared with a number, as in `bound>=80%` or
/// `mean(attempts)<=2`. Comparisons are combined with `not`, `and`, `or` and brackets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Want(pub(super) Logic<Constraint>);

/// An atom of a [`Want`]: `goal operator threshold`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Constraint {
    /// The source text of `goal`.
    pub goal_text: String,
    pub goal: Goal,
    pub operator: Operator,
    pub threshold: Fraction,
}

impl Constraint {
    fn is_satisfied_by(&self, value: &Fraction) -> bool {
        self.operator.contains(&value.cmp(&self.threshold))
    }
}

impl Want {
    /// The goal of the first comparison.
    pub fn goal(&self) -> &Goal {
        &self.0.list_atoms()[0].goal
    }

    /// The value of the [first goal](Self::goal) if `odds` satisfy the want, and otherwise `None`.
    pub fn met_by(&self, odds: &Odds<Summary>) -> Option<Fraction> {
        self.is_satisfied_by(odds).then(|| self.goal().value(odds))
    }

    pub(crate) fn is_satisfied_by(&self, odds: &Odds<Summary>) -> bool {
        self.0.evaluate(&|constraint| constraint.is_satisfied_by(&constraint.goal.value(odds)))
    }

    /// The smallest total distance by which the goals' values must move to satisfy the want.
    pub fn shortfall(&self, odds: &Odds<Summary>) -> Fraction {
        self.0.measure_distance(true, &|constraint, expected| {
            let (value, threshold) = (constraint.goal.value(odds), &constraint.threshold);
            if constraint.is_satisfied_by(&value) == expected {
                return Fraction::default();
            }
            (value.clone() - threshold.clone()).max(threshold.clone() - value)
        })
    }

    /// The source text of each distinct goal, and its value under `odds`.
    pub fn readings(&self, odds: &Odds<Summary>) -> Vec<(String, Quantity)> {
        let mut values: Vec<(String, _)> = Vec::new();
        for Constraint { goal_text, goal, .. } in self.0.list_atoms() {
            if values.iter().all(|(text, _)| text != goal_text) {
                values.push((goal_text.clone(), goal.quantity(odds)));
            }
        }
        values
    }

    /// Whether every comparison is an equality.
    pub(crate) fn has_only_equalities(&self) -> bool {
        self.0.list_atoms().iter().all(|constraint| constraint.operator == [Ordering::Equal])
    }
}
