//! A policy in terms of the rule's own figures: every case, and a few lines for use at a table.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::fmt;

use serde::{Deserialize, Serialize};

use super::trace::{Figure, Value};

/// The category of a figure that has no value at a choice, such as a roll that was not made.
pub(super) const UNSET: &str = "unset";

/// How best play makes one choice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advice {
    /// The choice's label.
    pub choice: String,
    /// Follow the first of these that applies. Each is correct wherever it is the first.
    pub maxims: Vec<Maxim>,
    /// The option for each value of the figures that matter, sorted by `when`. A case is missing
    /// only where the option depends on a part of the state that the rule does not name with
    /// [`Table::consider`](crate::Table::consider).
    pub cases: Vec<Case>,
    /// Whether some maxim applies in every case. It is false if a case is missing, or if that
    /// would take over 40 maxims.
    pub complete: bool,
}

/// One line of [`Advice`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Maxim {
    /// What to choose, or `None` for the standing order.
    pub option: Option<String>,
    /// All of these must hold. The last maxim of complete advice has none.
    pub when: Vec<Bound>,
}

/// A condition on one figure: a range of numbers, or a category.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bound {
    /// The figure's name.
    pub figure: String,
    /// Its least value, if it has one.
    pub least: Option<i32>,
    /// Its greatest value, if it has one.
    pub most: Option<i32>,
    /// The chart row, option or text that it must be, or `unset` if it must have no value.
    #[serde(default)]
    pub equals: Option<String>,
}

/// The best option where some figures have exactly these values.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Case {
    /// Each figure's name and number. A category is the key `NAME is CATEGORY`, with the value 1.
    pub when: BTreeMap<String, i32>,
    /// What to choose.
    pub option: String,
}

/// The value of the figure called `name`, if it is among `figures`.
fn find_value<'a>(figures: &'a [Figure], name: &str) -> Option<&'a Value> {
    figures.iter().find(|it| it.name == name).map(|it| &it.value)
}

/// The category of a figure that is not a number.
pub(super) fn get_category(value: Option<&Value>) -> Option<&str> {
    match value {
        None => Some(UNSET),
        Some(Value::Category(category)) => Some(category),
        Some(Value::Number(_)) => None,
    }
}

/// A figure as an entry of [`Case::when`].
pub(super) fn format_entry(name: &str, value: Option<&Value>) -> (String, i32) {
    match value {
        Some(Value::Number(number)) => (name.into(), *number),
        _ => (format!("{name} is {}", get_category(value).unwrap_or_default()), 1),
    }
}

impl Advice {
    /// The option of the case whose `when` holds of `figures`. `keys` are those of all the cases.
    pub(super) fn find_case(&self, keys: &[String], figures: &[Figure]) -> Option<&str> {
        let known = figures.iter().map(|it| format_entry(&it.name, Some(&it.value)));
        let unset = keys.iter().filter(|key| {
            let name = key.strip_suffix(UNSET).and_then(|it| it.strip_suffix(" is "));
            name.is_some_and(|name| find_value(figures, name).is_none())
        });
        let known = known.filter(|(key, _)| keys.binary_search(key).is_ok());
        let when = BTreeMap::from_iter(known.chain(unset.map(|key| (key.clone(), 1))));
        let index = self.cases.binary_search_by(|case| case.when.cmp(&when)).ok()?;
        Some(&self.cases[index].option)
    }

    /// The first maxim that applies to `figures`.
    pub(super) fn find_maxim(&self, figures: &[Figure]) -> Option<&Maxim> {
        let holds = |bound: &Bound| match find_value(figures, &bound.figure) {
            Some(Value::Number(number)) if bound.equals.is_none() => {
                (bound.least.unwrap_or(i32::MIN)..=bound.most.unwrap_or(i32::MAX)).contains(number)
            }
            value => bound.equals.is_some() && get_category(value) == bound.equals.as_deref(),
        };
        self.maxims.iter().find(|maxim| maxim.when.iter().all(holds))
    }
}

impl fmt::Display for Maxim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.option.as_deref().unwrap_or("follow the standing order"))?;
        for (index, Bound { figure, least, most, equals }) in self.when.iter().enumerate() {
            write!(f, " {} {figure} is ", if index == 0 { "when" } else { "and" })?;
            match (least, most) {
                (Some(least), Some(most)) if least == most => write!(f, "{least}"),
                (Some(least), Some(most)) => write!(f, "{least} to {most}"),
                (Some(least), None) => write!(f, "{least} or more"),
                (None, Some(most)) => write!(f, "{most} or less"),
                (None, None) => f.write_str(equals.as_deref().unwrap_or("anything")),
            }?;
        }
        Ok(())
    }
}
