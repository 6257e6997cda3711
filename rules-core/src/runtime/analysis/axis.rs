//! One dimension of a sweep.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::str::FromStr;

use rules_engine::{Refusal, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::runtime::messages::{self, truncate};

/// The maximum number of points in one [`Sweep`](crate::runtime::Sweep).
pub const MAX_POINTS: usize = 100_000;

/// A field and the values that it takes. It parses from the inclusive range `PATH=A..B`,
/// `PATH=A..B:STEP`, or `PATH=a,b,c`.
///
/// ```
/// let axis: rules_core::runtime::Axis = "plan.modifier=-2..2".parse()?;
/// assert_eq!(axis.values, [-2, -1, 0, 1, 2]);
/// # Ok::<(), rules_core::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Axis {
    /// The field's path.
    pub path: String,
    /// The values: numbers, booleans, or text in the syntax of a command-line value.
    pub values: Vec<Value>,
    /// The label in tables and charts. The default is derived from `path`.
    #[serde(default)]
    pub label: Option<String>,
}

shaped_as_json!(Axis);

impl Axis {
    /// The common difference, if the values are two or more evenly spaced, ascending integers.
    pub fn step(&self) -> Option<i64> {
        let get_gap = |pair: &[Value]| pair[1].as_i64()?.checked_sub(pair[0].as_i64()?);
        let mut gaps = self.values.windows(2).map(get_gap);
        gaps.next()?.filter(|first| *first > 0 && gaps.all(|gap| gap == Some(*first)))
    }

    /// Parses the inclusive range `A..B` or `A..B:STEP`, and appends its values.
    fn push_range(&mut self, text: &str) -> Result<(), Refusal> {
        let (start, rest) = text.split_once("..").unwrap_or((text, ""));
        let split_step = |separator| rest.split_once(separator);
        let (end, step) = split_step(":").or_else(|| split_step("step")).unwrap_or((rest, "1"));
        let numbers = [start, end.trim_start_matches('='), step];
        let [Ok(start), Ok(end), Ok(step @ 1..)] = numbers.map(|text| text.trim().parse::<i32>())
        else {
            return Err(messages::invalid_range(&self.path, truncate(text)));
        };
        ensure!(start <= end, messages::descending_range(&self.path, end, start));
        let step_count = u64::from(end.abs_diff(start) / step.unsigned_abs());
        let count = self.values.len() as u64 + step_count + 1;
        ensure!(
            count <= MAX_POINTS as u64,
            messages::too_many_points(&self.path, MAX_POINTS, count)
        );
        self.values.extend((start..=end).step_by(step as usize).map(Value::from));
        Ok(())
    }
}

impl FromStr for Axis {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (path, items) = text.split_once('=').unwrap_or((text, ""));
        let mut axis = Self { path: path.trim().into(), values: Vec::new(), label: None };
        for item in split_top_level(items) {
            ensure!(!item.is_empty(), messages::invalid_axis("", truncate(text)));
            if item.contains("..") && !item.starts_with(['[', '{', '"', '\'']) {
                axis.push_range(item)?;
            } else {
                axis.values.push(parse_scalar(item));
            }
        }
        Ok(axis)
    }
}

/// Parses a boolean or a canonical integer. Anything else stays text, since `007` may be a name.
fn parse_scalar(text: &str) -> Value {
    let integer = text.parse::<i64>().ok().filter(|integer| integer.to_string() == text);
    let boolean = || text.parse::<bool>().ok().map(Value::from);
    integer.map(Value::from).or_else(boolean).unwrap_or_else(|| text.into())
}

/// Splits at commas outside brackets, so that a value may be a list.
fn split_top_level(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_i64;
    let items = text.split(move |c| {
        depth += i64::from(matches!(c, '[' | '{')) - i64::from(matches!(c, ']' | '}'));
        c == ',' && depth == 0
    });
    items.map(str::trim)
}
