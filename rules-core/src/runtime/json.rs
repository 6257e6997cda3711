//! Helpers for JSON values, the common form of typed data in the run-time layer.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use serde::Serialize;
use serde_json::Value;

/// Implements serde for a type that derives it with `remote = "Self"` and needs a self-describing
/// format. A binary format stores the value as one string of JSON.
macro_rules! shaped_as_json {
    ($($type:ty),*) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() {
                    return Self::serialize(self, serializer);
                }
                let json = serde_json::to_string(self).map_err(serde::ser::Error::custom)?;
                serializer.serialize_str(&json)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                if deserializer.is_human_readable() {
                    return Self::deserialize(deserializer);
                }
                let json: alloc::string::String = serde::Deserialize::deserialize(deserializer)?;
                serde_json::from_str(&json).map_err(serde::de::Error::custom)
            }
        }
    )*};
}

/// Serializes `value`. If JSON cannot represent it, the result is a string with the error.
pub(super) fn to_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_else(describe_error)
}

fn describe_error(error: serde_json::Error) -> Value {
    format!("not JSON: {error}").into()
}

/// The dotted path and [`format_compact`] text of each non-null leaf. An array is one leaf.
pub(super) fn flatten_fields(value: &Value) -> Vec<(String, String)> {
    fn visit(value: &Value, path: &str, leaves: &mut Vec<(String, String)>) {
        match value {
            Value::Null => {}
            Value::Object(fields) => {
                let separator = if path.is_empty() { "" } else { "." };
                for (key, field) in fields {
                    visit(field, &format!("{path}{separator}{key}"), leaves);
                }
            }
            _ => leaves.push((path.into(), format_compact(value))),
        }
    }
    let mut leaves = Vec::new();
    visit(value, "", &mut leaves);
    leaves
}

/// Formats `value` on one line with no quotes, as in `[name Imp stay 5; name Mane]`.
pub(super) fn format_compact(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(format_compact)).join("; "))
        }
        Value::Object(fields) => {
            let fields =
                fields.iter().map(|(key, field)| format!("{key} {}", format_compact(field)));
            Vec::from_iter(fields).join(" ")
        }
        _ => value.to_string(),
    }
}
