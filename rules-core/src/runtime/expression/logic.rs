//! Boolean expressions over any kind of atom.

use alloc::{boxed::Box, vec, vec::Vec};
use core::{cmp::Ordering, ops::Add};

use rules_engine::Fraction;

/// A comparison operator, as the orderings that satisfy it: `<=` is `[Less, Equal]`.
pub(super) type Operator = &'static [Ordering];

/// Atoms of type `T`, combined with `not`, `and` and `or`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Logic<T> {
    Atom(T),
    Not(Box<Self>),
    And(Vec<Self>),
    Or(Vec<Self>),
}

impl<T> Logic<T> {
    pub fn evaluate(&self, evaluate_atom: &impl Fn(&T) -> bool) -> bool {
        match self {
            Self::Atom(atom) => evaluate_atom(atom),
            Self::Not(operand) => !operand.evaluate(evaluate_atom),
            Self::And(operands) => operands.iter().all(|operand| operand.evaluate(evaluate_atom)),
            Self::Or(operands) => operands.iter().any(|operand| operand.evaluate(evaluate_atom)),
        }
    }

    /// The atoms from left to right. A parsed expression has at least one.
    pub fn list_atoms(&self) -> Vec<&T> {
        match self {
            Self::Atom(atom) => vec![atom],
            Self::Not(operand) => operand.list_atoms(),
            Self::And(operands) | Self::Or(operands) => {
                operands.iter().flat_map(Self::list_atoms).collect()
            }
        }
    }

    /// The distance from evaluating to `expected`: the sum of the operands' distances where all
    /// must comply, and their minimum where one is enough.
    pub fn measure_distance(
        &self,
        expected: bool,
        measure_atom: &impl Fn(&T, bool) -> Fraction,
    ) -> Fraction {
        match self {
            Self::Atom(atom) => measure_atom(atom, expected),
            Self::Not(operand) => operand.measure_distance(!expected, measure_atom),
            Self::And(operands) | Self::Or(operands) => {
                let distances =
                    operands.iter().map(|operand| operand.measure_distance(expected, measure_atom));
                let needs_all = matches!(self, Self::And(_)) == expected;
                if needs_all { distances.reduce(Add::add) } else { distances.min() }
                    .unwrap_or_default()
            }
        }
    }
}
