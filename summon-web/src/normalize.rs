//! Converts the shorthand that a request from JavaScript may hold (dice, ranges, times and
//! scenarios as text) to the library's serialized forms.

use rules_core::{
    Refusal,
    engine::Answer,
    runtime::{Axis, Input, Registry, Update},
};
use serde_json::{Value, json};

/// Recursively expands the shorthand in `value`, which is at `key` in a request. The key of the
/// root is empty.
pub fn normalize_request(key: &str, value: &Value, registry: &Registry) -> Result<Value, Refusal> {
    Ok(match (key, value) {
        ("value" | "seed", _) => to_text(value).into(),
        (_, Value::Null) => Value::Null,
        ("scenario", Value::String(name)) if !name.contains('=') => {
            json!(Input::from_toml(registry.ritual(name)?.about.example)?)
        }
        ("action" | "odds" | "begin" | "amend", Value::Number(_)) => to_text(value).into(),
        ("scenario" | "rules", Value::String(toml)) => json!(Input::from_toml(toml)?),
        // The keys inside these belong to a game, so do not recurse into them.
        ("scenario" | "rules" | "action" | "odds" | "begin" | "amend" | "blueprint", _) => {
            value.clone()
        }
        ("dice" | "typed", _) => {
            let lists = as_list(value).iter().map(parse_answers).collect::<Result<Vec<_>, _>>()?;
            lists.concat().into()
        }
        // `Answer::Generate` in its serialized form, which would otherwise parse as a choice.
        ("answer", _) if value == "generate" => value.clone(),
        ("answer", Value::String(_) | Value::Number(_)) => json!(to_text(value).parse::<Answer>()?),
        ("vary", _) => as_list(value)
            .iter()
            .map(parse_axis)
            .collect::<Result<_, _>>()
            .map_err(|error| error.under(key))?,
        ("make", _) if value["wait"].is_string() => {
            json!(Update::waiting(&to_text(&value["wait"]))?)
        }
        ("make", _) if value["edit"].is_string() => {
            json!(Update::editing(&to_text(&value["edit"]))?)
        }
        (_, Value::Array(items)) => items
            .iter()
            .map(|item| normalize_request(key, item, registry))
            .collect::<Result<_, _>>()?,
        (_, Value::Object(fields)) => {
            let normalize_field = |(key, field): (&String, _)| {
                Ok((key.clone(), normalize_request(key, field, registry)?))
            };
            Value::Object(fields.iter().map(normalize_field).collect::<Result<_, Refusal>>()?)
        }
        _ => value.clone(),
    })
}

/// The items of an array, or any other `value` as a list of one.
fn as_list(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// The contents of a string, or the JSON of any other `value`.
fn to_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// Parses `item` as a list of rolls and choices, unless it is already a serialized answer.
fn parse_answers(item: &Value) -> Result<Vec<Value>, Refusal> {
    if item.is_object() || item == "generate" {
        return Ok(vec![item.clone()]);
    }
    Ok(Answer::list(&to_text(item))?.iter().map(|answer| json!(answer)).collect())
}

/// Parses `item` as `PATH=VALUES` if it is a string, and otherwise returns it unchanged.
fn parse_axis(item: &Value) -> Result<Value, Refusal> {
    item.as_str().map_or(Ok(item.clone()), |text| Ok(json!(text.parse::<Axis>()?)))
}
