//! The shapes of a game's actions, read from their JSON Schema: one for each combination of a
//! variant and its required named values.

use alloc::{collections::BTreeMap, string::String, sync::Arc, vec, vec::Vec};
use core::any::TypeId;
use std::sync::{Mutex, PoisonError};

use rules_engine::{Refusal, names::fold};
use serde_json::{Value, json};

use super::field::{Field, get_description, is_required, join_path, list_properties};
use crate::runtime::{Input, input::node::Node};

/// The value of a required text in a dry run, until the user gives one.
pub(super) const PLACEHOLDER: &str = "(to be given)";

/// An action whose variant and named values are fixed, and whose other fields are open.
#[derive(Clone, Default)]
pub(super) struct Shape {
    /// The path and value of each fixed part.
    fixed: Vec<(String, Value)>,
    pub label: Vec<LabelPart>,
    /// The description of each fixed part.
    pub descriptions: Vec<String>,
    pub open_fields: Vec<Field>,
}

#[derive(Clone)]
pub(super) enum LabelPart {
    /// The name of the variant or named value at `path`, and its [`split_folded`] words.
    Keyword { path: String, text: String, words: Vec<String> },
    /// A required text. It is part of the label if the game lists names for it.
    Text { path: String },
}

/// The folded parts of `text` between spaces, hyphens and underscores.
pub(super) fn split_folded(text: &str) -> Vec<String> {
    text.split([' ', '-', '_']).map(fold).filter(|part| !part.is_empty()).collect()
}

/// Every shape of the action type `type_id`. They are computed once, from `get_schema`.
pub(super) fn get_shapes(type_id: TypeId, get_schema: fn() -> Arc<Value>) -> Arc<[Shape]> {
    static CACHE: Mutex<BTreeMap<TypeId, Arc<[Shape]>>> = Mutex::new(BTreeMap::new());
    let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    let compute = || Shape::default().expand_enum(&get_schema(), "").into();
    cache.entry(type_id).or_insert_with(compute).clone()
}

/// The schema of each value or variant, if `schema` is an enum's or a flag's.
fn list_alternatives(schema: &Value) -> Option<Vec<Value>> {
    let flags = [json!(true), json!(false)];
    let values = schema["enum"].as_array().map(|values| &values[..]);
    match values.or((schema["type"] == "boolean").then_some(&flags)) {
        Some(values) => Some(values.iter().map(|value| json!({ "const": value })).collect()),
        None => schema["oneOf"].as_array().cloned(),
    }
}

impl Shape {
    /// This shape with each alternative of the enum that `schema` describes, fixed at `path`.
    fn expand_enum(mut self, schema: &Value, path: &str) -> Vec<Self> {
        if let Some(alternatives) = list_alternatives(schema) {
            return alternatives.iter().flat_map(|it| self.clone().expand_enum(it, path)).collect();
        }
        self.descriptions.push(get_description(schema));
        let Some((variant, data)) = list_properties(schema).next() else {
            let keyword = match &schema["const"] {
                Value::String(name) => name,
                Value::Bool(true) => "on",
                _ => "off",
            };
            self.push_keyword(path, keyword);
            self.fixed.push((path.into(), schema["const"].clone()));
            return vec![self];
        };
        let variant_path = join_path(path, variant);
        self.push_keyword(&variant_path, variant);
        if list_alternatives(data).is_some() || data["type"] != "object" {
            return self.expand_field(Field::new(path, variant, data, true));
        }
        self.fixed.push((variant_path.clone(), json!({})));
        list_properties(data).fold(vec![self], |shapes, (key, schema)| {
            let field = Field::new(&variant_path, key, schema, is_required(data, key));
            shapes.into_iter().flat_map(|shape| shape.expand_field(field.clone())).collect()
        })
    }

    fn push_keyword(&mut self, path: &str, text: &str) {
        let words = split_folded(text);
        self.label.push(LabelPart::Keyword { path: path.into(), text: text.into(), words });
    }

    fn expand_field(mut self, field: Field) -> Vec<Self> {
        if field.required && list_alternatives(&field.schema).is_some() {
            return self.expand_enum(&field.schema, &field.path);
        }
        self.label.extend(field.is_text().then(|| LabelPart::Text { path: field.path.clone() }));
        self.open_fields.push(field);
        vec![self]
    }

    /// The action with only its fixed parts.
    pub fn build_action(&self) -> Result<Input, Refusal> {
        let mut action = Input::from_node(Node::Null);
        for (path, value) in &self.fixed {
            match Input::try_from(value)? {
                whole if path.is_empty() => action = whole,
                value => action.put(path, value)?,
            }
        }
        Ok(action)
    }

    /// The action with a placeholder in each required field, for a dry run.
    pub fn build_sample(&self) -> Result<Input, Refusal> {
        let mut action = self.build_action()?;
        for field in self.open_fields.iter().filter(|field| field.required) {
            action.put(&field.path, Input::try_from(&build_placeholder(&field.schema))?)?;
        }
        Ok(action)
    }
}

/// A value that fits `schema`. A number is the allowed one that is nearest to 1.
pub(super) fn build_placeholder(schema: &Value) -> Value {
    let first = schema["oneOf"].get(0).or(schema["anyOf"].get(0));
    if let Some(first) = first.filter(|_| schema["type"] != "object") {
        return build_placeholder(first);
    }
    match schema["type"].as_str().or(schema["type"][0].as_str()) {
        _ if !schema["const"].is_null() => schema["const"].clone(),
        _ if schema["enum"].is_array() => schema["enum"][0].clone(),
        Some("object") => (list_properties(schema).filter(|(key, _)| is_required(schema, key)))
            .map(|(key, field)| (key.clone(), build_placeholder(field)))
            .collect(),
        Some("array") => json!([]),
        Some("boolean") => json!(false),
        Some("string") if schema["pattern"].is_null() => json!(PLACEHOLDER),
        _ => {
            let [min, max] = ["minimum", "maximum"].map(|key| schema[key].as_i64());
            json!(min.unwrap_or(1).max(1).min(max.unwrap_or(i64::MAX)))
        }
    }
}
