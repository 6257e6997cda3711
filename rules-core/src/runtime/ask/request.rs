//! The [`Request`] trait, and the fields that requests share.

use alloc::{format, string::String, vec::Vec};

use rules_engine::Refusal;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};

use crate::runtime::{
    Input, Prepared, Registry, Setting, Workers,
    messages::{self, truncate},
};

/// An operation that a [`Registry`] can answer.
pub trait Request: Serialize + DeserializeOwned {
    /// The type of the result.
    type Reply: Serialize + DeserializeOwned;

    /// Runs the request. Only sweeps, searches, careers and tallies use `workers`.
    ///
    /// # Errors
    ///
    /// A refusal that names the invalid field of the request or its scenario, or `over-budget` if
    /// the request needs too much work.
    fn ask(&self, registry: &Registry, workers: &impl Workers) -> Result<Self::Reply, Refusal>;
}

/// A random seed. It is serialized as a string, since JSON numbers lose precision above 2^53.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse()
            .map(Self)
            .map_err(|_| messages::invalid_seed("", truncate(&text)).into_de_error())
    }
}

/// The changes to apply to a scenario before it is deserialized.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Overrides {
    /// House rules that override the scenario's `[rulings]`, at the top level or under that key.
    pub rules: Option<Input>,
    /// The fields to set after `rules`, in order.
    pub set: Vec<Setting>,
}

impl Overrides {
    /// The field name and value of each house rule.
    pub(super) fn list_house_rules(&self) -> Result<Vec<(String, Input)>, Refusal> {
        let Some(mut rules) = self.rules.clone() else { return Ok(Vec::new()) };
        rules.remove("$schema");
        if let Some(inner) = rules.get("rulings")
            && rules.fields().is_ok_and(|fields| fields.len() == 1)
        {
            rules = inner;
        }
        let fields = rules.fields().map_err(|error| error.under("rules"))?;
        Ok(fields.into_iter().map(|(field, value)| (field.into(), value)).collect())
    }

    /// Applies to `scenario` each house rule whose field `is_applicable`, and then the settings.
    pub(super) fn apply(
        &self,
        mut scenario: Input,
        is_applicable: impl Fn(&str) -> bool,
    ) -> Result<Input, Refusal> {
        for (field, value) in
            self.list_house_rules()?.into_iter().filter(|(field, _)| is_applicable(field))
        {
            scenario.put(&format!("rulings.{field}"), value)?;
        }
        self.set.iter().try_for_each(|Setting { path, value }| scenario.set(path, value))?;
        Ok(scenario)
    }
}

/// The scenario that a request is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subject {
    /// The scenario's name in comparisons and refusals, such as its file name.
    #[serde(default)]
    pub label: String,
    /// The parsed scenario.
    pub scenario: Input,
    /// The changes to apply to it.
    #[serde(default)]
    pub overrides: Overrides,
}

impl From<Input> for Subject {
    fn from(scenario: Input) -> Self {
        Self { label: String::new(), scenario, overrides: Overrides::default() }
    }
}

impl Subject {
    /// The scenario with its overrides applied.
    ///
    /// # Errors
    ///
    /// Those of [`Input::set`], or a refusal of `rules` unless it is a table with distinct keys.
    pub fn input(&self) -> Result<Input, Refusal> {
        self.overrides.apply(self.scenario.clone(), |_| true).map_err(|error| error.at(&self.label))
    }

    /// Applies the overrides and prepares the ritual.
    ///
    /// # Errors
    ///
    /// Those of [`input`](Self::input) and [`Registry::prepare`], with `label` as their source.
    pub fn prepare(&self, registry: &Registry) -> Prepared {
        registry.prepare(&self.input()?).map_err(|error| error.at(&self.label))
    }
}
