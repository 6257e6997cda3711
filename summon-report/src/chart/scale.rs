//! Axis ticks and their labels.

use serde_json::Value;

use super::canvas::SMALL_FONT;
use crate::labels::format_value;

/// One axis of a chart: its name, and the value at each position.
#[derive(Clone, Debug)]
pub struct Scale {
    pub name: String,
    pub values: Vec<Value>,
}

impl Scale {
    /// Returns a label for each value. If text labels exceed `available_width`, it returns numbers
    /// instead, and a key to them.
    pub(super) fn build_labels(&self, available_width: f64) -> (Vec<String>, Option<String>) {
        let labels = Vec::from_iter(self.values.iter().map(format_value));
        if self.values.iter().all(Value::is_number)
            || SMALL_FONT.estimate_max_width(&labels) <= available_width
        {
            return (labels, None);
        }
        let numbers = Vec::from_iter((1..=labels.len()).map(|number| format!("#{number}")));
        let key = Vec::from_iter(
            numbers.iter().zip(labels).map(|(number, label)| format!("{number} {label}")),
        );
        (numbers, Some(key.join("; ")))
    }
}

/// The smallest of 1, 2 and 5 times a power of ten that is at least `min_step`.
pub fn round_up_step(min_step: f64) -> f64 {
    let power = 10_f64.powf(min_step.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|value| value * power)
        .into_iter()
        .find(|value| *value >= min_step)
        .unwrap_or(10.0 * power)
}

/// The value and label of each tick of an axis that spans 0 and all `values`.
pub fn compute_ticks(values: impl Iterator<Item = f64>) -> Vec<(f64, String)> {
    let (low, high) =
        values.fold((0.0, 0.0), |(low, high), value| (value.min(low), value.max(high)));
    let high = if high - low < 1e-290 { 1.0 } else { high };
    let step = round_up_step((high - low) / 5.0);
    let decimal_places = (-step.log10()).ceil().max(0.0) as usize;
    let label = |value: f64| match decimal_places {
        _ if value == 0.0 => "0".into(),
        0..=4 => format!("{value:.decimal_places$}"),
        _ => format!("{value:.1e}"),
    };
    let steps = (low / step).floor() as i64..=(high / step - 1e-9).ceil() as i64;
    steps.map(|value| value as f64 * step).map(|value| (value, label(value))).collect()
}
