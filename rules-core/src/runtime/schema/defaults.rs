//! Removes the fields of a JSON value that a document may omit.

use serde_json::Value;

use super::view::SchemaView;

/// Recursively removes each field of `value` that equals its default in `schema`. A field with no
/// default is removed if it is null.
pub(crate) fn remove_defaults(value: &mut Value, schema: SchemaView<'_>) {
    match value {
        Value::Array(items) => {
            items.iter_mut().for_each(|item| remove_defaults(item, schema.items()));
        }
        Value::Object(fields) => fields.retain(|key, field| {
            let schema = schema.property(key);
            let is_default = field == schema.default_value();
            remove_defaults(field, schema);
            !is_default
        }),
        _ => {}
    }
}

/// Recursively removes each field of `value` that is null.
pub(crate) fn remove_nulls(value: &mut Value) {
    remove_defaults(value, SchemaView(&Value::Null));
}
