//! The comparison of two solved scenarios.

use alloc::{
    boxed::Box,
    collections::{BTreeMap, BTreeSet},
    string::{String, ToString},
    vec::Vec,
};

use rules_engine::{Fraction, Probability, Refusal};
use serde::{Deserialize, Serialize};

use super::{aspect::Aspect, breakdown::Breakdown};
use crate::runtime::{dynamic::ritual::AnyRitual, json::flatten_fields};

/// One solved scenario in a comparison.
#[derive(Debug)]
pub struct Column {
    /// The column's heading.
    pub label: String,
    /// The prepared ritual, which gives the inputs, price and casting time.
    pub ritual: Box<dyn AnyRitual>,
    /// The ritual's odds.
    pub odds: Breakdown,
}

/// How two scenarios of one ritual differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    /// The inputs that differ. One that a scenario lacks is `None`.
    pub inputs: Vec<Change<Option<String>>>,
    /// The chances of fates and harms that differ.
    pub chances: Vec<Change<Probability>>,
    /// The means of measures that differ.
    pub means: Vec<Change<Fraction>>,
}

/// One value that differs between two scenarios.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change<T> {
    /// The input's path, the aspect's label or the measure's name.
    pub name: String,
    /// The value in the first scenario.
    pub from: T,
    /// The value in the second scenario.
    pub to: T,
}

impl<T: Clone + Into<Fraction>> Change<T> {
    /// The signed difference `to - from`.
    pub fn by(&self) -> Fraction {
        self.to.clone().into() - self.from.clone().into()
    }
}

impl Column {
    /// Solves `ritual`.
    ///
    /// # Errors
    ///
    /// `over-budget` if solving exceeds the default budget, or an error in the rule.
    pub fn new(label: impl Into<String>, ritual: Box<dyn AnyRitual>) -> Result<Self, Refusal> {
        Ok(Self { label: label.into(), odds: Breakdown::of(&ritual.odds()?), ritual })
    }

    /// The changes from this scenario to `other`, or `None` if their rituals differ.
    pub fn difference(&self, other: &Self) -> Option<Difference> {
        if self.ritual.about().id != other.ritual.about().id {
            return None;
        }
        let [old_inputs, new_inputs] = [self, other].map(Self::collect_inputs);
        let paths = BTreeSet::from_iter(old_inputs.keys().chain(new_inputs.keys())).into_iter();
        let inputs = paths.map(|path| Change {
            name: path.clone(),
            from: old_inputs.get(path).cloned(),
            to: new_inputs.get(path).cloned(),
        });

        let (from, to) = (&self.odds, &other.odds);
        let chances = Aspect::fates_and_harms().map(|aspect| Change {
            name: aspect.label(),
            from: from.chance(aspect),
            to: to.chance(aspect),
        });
        let means = from.measures.iter().filter_map(|(name, odds)| {
            Some(Change { name: name.to_string(), from: odds.mean(), to: to.measure(name)?.mean() })
        });
        Some(Difference {
            inputs: collect_changed(inputs),
            chances: collect_changed(chances),
            means: collect_changed(means),
        })
    }

    /// The display value of every input, by path.
    fn collect_inputs(&self) -> BTreeMap<String, String> {
        // `inputs` comes last and wins, since it omits the defaults within list items.
        flatten_fields(&self.ritual.scenario()).into_iter().chain(self.ritual.inputs()).collect()
    }
}

fn collect_changed<T: PartialEq>(candidates: impl Iterator<Item = Change<T>>) -> Vec<Change<T>> {
    candidates.filter(|change| change.from != change.to).collect()
}
