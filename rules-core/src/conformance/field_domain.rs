//! The values that each field of a scenario can take, according to its JSON Schema.

use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};

use rules_engine::{Seeded, rand_core::Rng};
use serde_json::Value;

use crate::runtime::{Setting, schema::SchemaView};

/// A field of a scenario, and the values that it can take.
pub(super) struct FieldDomain {
    /// The dotted path of the field, such as `summoner.lore`.
    pub path: String,
    /// Every value of the field, or its minimum and maximum if `is_range`.
    values: Vec<Value>,
    is_range: bool,
}

impl FieldDomain {
    /// Returns each flag, named value and bounded number in the sections of a scenario's `schema`.
    pub fn list(schema: &Value) -> Vec<Self> {
        let fields = SchemaView(schema).properties().flat_map(|(section, section_schema)| {
            section_schema
                .properties()
                .map(move |(name, field_schema)| (format!("{section}.{name}"), field_schema))
        });
        fields.filter_map(|(path, field_schema)| Self::from_schema(path, field_schema.0)).collect()
    }

    fn from_schema(path: String, schema: &Value) -> Option<Self> {
        let constants = schema["oneOf"]
            .as_array()
            .map(|variants| variants.iter().map(|variant| variant["const"].clone()).collect());
        let (values, is_range) =
            match (schema["enum"].as_array().cloned().or(constants), schema["type"].as_str()) {
                (Some(values), _) => (values, false),
                (_, Some("boolean")) => (vec![false.into(), true.into()], false),
                _ => (vec![schema["minimum"].clone(), schema["maximum"].clone()], true),
            };
        (!values.contains(&Value::Null)).then_some(Self { path, values, is_range })
    }

    /// Returns a setting for each value of the field, or for each bound of a range.
    pub fn iter_boundary_settings(&self) -> impl Iterator<Item = Setting> {
        self.values.iter().map(|value| make_setting(self.path.clone(), value))
    }

    /// Returns a setting of the field to a random one of its values.
    pub fn sample_setting(&self, rng: &mut Seeded) -> Setting {
        let (first, last) = (self.values[0].as_i64(), self.values.last().and_then(Value::as_i64));
        let value = match (self.is_range, first, last) {
            (true, Some(min), Some(max)) => {
                let offset = rng.next_u64() % max.abs_diff(min).saturating_add(1);
                min.wrapping_add_unsigned(offset).into()
            }
            _ => self.values[rng.next_u32() as usize % self.values.len()].clone(),
        };
        make_setting(self.path.clone(), &value)
    }
}

/// Returns the setting of `path` to `value`, as `--set` takes it. A simple name has no quotes.
pub(super) fn make_setting(path: String, value: &Value) -> Setting {
    let unquoted = value
        .as_str()
        .filter(|text| text.chars().all(|c| c.is_alphanumeric() || c == '-') && *text != "null");
    Setting { path, value: unquoted.map_or_else(|| value.to_string(), String::from) }
}
