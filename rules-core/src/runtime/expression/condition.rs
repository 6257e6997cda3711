//! Predicates on one outcome.

use rules_engine::names::Text;

use super::logic::{Logic, Operator};
use crate::{Summary, runtime::analysis::aspect::Aspect};

/// A predicate on one outcome, parsed from text.
///
/// A term is a fate, a harm, `comes`, `control`, one of the ritual's own results, or a measure
/// compared with a number, as in `attempts>=3`. The prefix in `result:bound` selects the result
/// where a fate has the same name. Terms are combined with `not`, `and`, `or` and brackets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition(pub(super) Logic<Term>);

/// An atom of a [`Condition`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Term {
    Aspect(Aspect),
    Result(Text),
    Measure { name: Text, operator: Operator, threshold: i32 },
}

impl Condition {
    /// Whether `outcome` satisfies the condition. A comparison of a missing measure is false.
    pub fn holds(&self, outcome: &Summary) -> bool {
        self.0.evaluate(&|term| match term {
            Term::Aspect(aspect) => aspect.holds(outcome.fate, outcome.harm),
            Term::Result(name) => outcome.result.name == *name,
            Term::Measure { name, operator, threshold } => {
                let value = outcome.measures.get(name);
                value.is_some_and(|value| operator.contains(&value.cmp(threshold)))
            }
        })
    }
}
