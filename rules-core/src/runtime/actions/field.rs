//! A listed action, and the fields that it leaves open.

use alloc::{format, string::String, vec::Vec};

use rules_engine::names::same_name;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::runtime::{Input, input::keys};

/// An action that can be taken now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LegalAction {
    /// Its position in the list, from 1. It is 0 in an action that was matched from words.
    pub number: usize,
    /// The action, with its demon and its named values.
    pub action: Input,
    /// A short name for a button: `order Ash labour`.
    pub label: String,
    /// The label, and what it does.
    pub words: String,
    /// Whether only the GM takes it.
    pub gm: bool,
    /// The [name](Field::name) of each field that must still be given. If there are none, the
    /// action is accepted as it is.
    pub needs: Vec<String>,
    /// Those fields, and any that may be given.
    pub fields: Vec<Field>,
}

impl Eq for LegalAction {}

/// A field that a [`LegalAction`] leaves open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Field {
    /// Its path in the action, as [`Input::set`] takes it: `sacrifice.hit_dice`.
    pub path: String,
    /// Whether it must be given.
    pub required: bool,
    /// Its description.
    pub help: String,
    /// Its JSON Schema, which has no references.
    pub schema: Value,
}

shaped_as_json!(Field);

impl Field {
    /// Its path without the action's own name: `hit_dice`.
    pub fn name(&self) -> &str {
        self.path.split_once('.').map_or(&self.path, |(_, name)| name)
    }

    /// The field called `key` of the table at `parent_path`.
    pub(super) fn new(parent_path: &str, key: &str, schema: &Value, required: bool) -> Self {
        let (path, help) = (join_path(parent_path, key), get_description(schema));
        Self { path, required, help, schema: schema.clone() }
    }

    /// Whether it is required text, which may be a name.
    pub(super) fn is_text(&self) -> bool {
        self.required && self.schema["type"] == "string"
    }

    /// The named values that it can take, if it takes no others.
    pub fn values(&self) -> Vec<String> {
        fn collect_values(schema: &Value, values: &mut Vec<String>) {
            let list = |key| schema[key].as_array().into_iter().flatten();
            let names = list("enum").chain([&schema["const"]]).filter_map(Value::as_str);
            values.extend(names.map(String::from));
            let inner = list("oneOf").chain(list("anyOf")).chain(schema.get("items"));
            inner.for_each(|it| collect_values(it, values));
        }
        let mut values = Vec::new();
        collect_values(&self.schema, &mut values);
        values
    }

    /// Whether it is a table of other fields.
    pub fn is_table(&self) -> bool {
        list_properties(&self.schema).next().is_some()
    }

    /// Whether its path ends with `path`, ignoring spelling and list indices.
    pub(super) fn ends_with(&self, path: &str) -> bool {
        let mut own = self.path.rsplit('.');
        let named = Vec::from_iter(keys(path).filter(|key| key.parse::<usize>().is_err()));
        let is_own = |key: &&str| own.next().is_some_and(|own| same_name(own, key));
        !named.is_empty() && named.iter().rev().all(is_own)
    }
}

/// A schema's description as one line: the first paragraph, without rustdoc's links.
pub(super) fn get_description(schema: &Value) -> String {
    let text = schema["description"].as_str().unwrap_or_default();
    let text = text.split("\n\n").next().unwrap_or_default().replace("[`", "`").replace("`]", "`");
    Vec::from_iter(text.split_whitespace()).join(" ")
}

pub(super) fn join_path(parent_path: &str, key: &str) -> String {
    if parent_path.is_empty() { key.into() } else { format!("{parent_path}.{key}") }
}

/// The key and schema of each field of a table, or of an optional table.
pub(super) fn list_properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    let fields = schema["properties"].as_object().or(schema["anyOf"][0]["properties"].as_object());
    fields.into_iter().flatten()
}

/// Whether the table that `schema` describes requires the field called `key`.
pub(super) fn is_required(schema: &Value, key: &str) -> bool {
    // A demon's fields are required unless it is taken from the bestiary.
    let keys = schema["required"].as_array().or(schema["anyOf"][0]["required"].as_array());
    keys.is_some_and(|keys| keys.iter().any(|required| required == key))
}
