//! Names and labelled values, which a tool can show without knowing the game.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::fmt;

use rules_engine::{names::Text, two_forms};
use serde::{Deserialize, Serialize};

/// A character sheet or a stat block.
///
/// ```
/// use rules_core::sheet::{Sheet, Value};
///
/// let sheet = Sheet::named("Valax").number("hit dice", 13).flag("warded", false);
/// assert_eq!(sheet.to_string(), "Valax: hit dice 13");
/// assert_eq!(sheet.get("hit dice"), Some(&Value::Number(13)));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    /// The name of the character or creature. It may be empty.
    pub name: String,
    /// The labelled values, in display order.
    pub stats: Vec<Stat>,
}

/// One line of a [`Sheet`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stat {
    /// The name of the value, such as `hit dice`.
    pub label: Text,
    /// The value that has this label.
    pub value: Value,
}

two_forms! { "Value"
    /// The value of a [`Stat`].
    #[serde(untagged)]
    pub enum Value {
        /// An integer.
        Number(i32),
        /// Whether the label applies.
        Flag(bool),
        /// Any other value, as text.
        Text(String),
    }
}

impl Sheet {
    /// Creates a sheet that has a `name` and no values.
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), stats: Vec::new() }
    }

    /// Appends the number `value`, unless it is `None`.
    #[must_use]
    pub fn number(self, label: impl Into<Text>, value: impl Into<Option<i32>>) -> Self {
        self.push_stat(label, value.into().map(Value::Number))
    }

    /// Appends the number `value`, unless it is 0.
    #[must_use]
    pub fn nonzero(self, label: impl Into<Text>, value: i32) -> Self {
        self.number(label, (value != 0).then_some(value))
    }

    /// Appends `label` as a flag, if `is_set` is true.
    #[must_use]
    pub fn flag(self, label: impl Into<Text>, is_set: bool) -> Self {
        self.push_stat(label, is_set.then_some(Value::Flag(true)))
    }

    /// Appends `value` as text, unless that is empty.
    #[must_use]
    pub fn text(self, label: impl Into<Text>, value: impl fmt::Display) -> Self {
        let text = value.to_string();
        self.push_stat(label, (!text.is_empty()).then_some(Value::Text(text)))
    }

    /// Appends `values` as one text, separated by semicolons, unless there are none.
    #[must_use]
    pub fn list(
        self,
        label: impl Into<Text>,
        values: impl IntoIterator<Item: fmt::Display>,
    ) -> Self {
        let values: Vec<_> = values.into_iter().map(|value| value.to_string()).collect();
        self.text(label, values.join("; "))
    }

    fn push_stat(mut self, label: impl Into<Text>, value: Option<Value>) -> Self {
        self.stats.extend(value.map(|value| Stat { label: label.into(), value }));
        self
    }

    /// Returns the first value that is labelled `label`.
    pub fn get(&self, label: &str) -> Option<&Value> {
        self.stats.iter().find(|stat| stat.label == label).map(|stat| &stat.value)
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        let mut separator = if self.name.is_empty() { "" } else { ": " };
        for stat in &self.stats {
            write!(f, "{separator}{stat}")?;
            separator = ", ";
        }
        Ok(())
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::Number(number) => write!(f, "{} {number}", self.label),
            Value::Text(text) => write!(f, "{} {text}", self.label),
            Value::Flag(true) => f.write_str(&self.label),
            Value::Flag(false) => write!(f, "not {}", self.label),
        }
    }
}
