//! Typed, read-only navigation of a JSON Schema.

use core::ops::RangeInclusive;

use serde_json::Value;

/// A borrowed schema with no references. A missing subschema is represented by null, so calls can
/// be chained.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SchemaView<'a>(pub &'a Value);

impl<'a> SchemaView<'a> {
    /// The schema of `T`, if this is the schema of an `Option<T>` written with `anyOf`.
    fn unwrap_optional(self) -> &'a Value {
        match self.0["anyOf"].get(0) {
            Some(inner) if self.0["type"].is_null() && self.0["properties"].is_null() => inner,
            _ => self.0,
        }
    }

    /// Whether the subschema is present in its parent.
    pub fn exists(self) -> bool {
        !self.0.is_null()
    }

    /// The schema of the property `name` of an object or an optional object.
    pub fn property(self, name: &str) -> Self {
        Self(&self.unwrap_optional()["properties"][name])
    }

    /// The name and schema of each property of an object or an optional object.
    pub fn properties(self) -> impl Iterator<Item = (&'a str, Self)> {
        let properties = self.unwrap_optional()["properties"].as_object().into_iter().flatten();
        properties.map(|(name, schema)| (name.as_str(), Self(schema)))
    }

    /// The schema of the items of an array or an optional array.
    pub fn items(self) -> Self {
        Self(&self.unwrap_optional()["items"])
    }

    /// The default value, or null.
    pub fn default_value(self) -> &'a Value {
        &self.0["default"]
    }

    /// The example values, if the schema lists any.
    pub fn examples(self) -> Option<&'a [Value]> {
        self.0["examples"].as_array().map(|examples| &examples[..])
    }

    /// The allowed integers, if the schema has both bounds.
    pub fn integer_range(self) -> Option<RangeInclusive<i64>> {
        Some(self.0["minimum"].as_i64()?..=self.0["maximum"].as_i64()?)
    }
}
