//! Generates and caches schemas.

use alloc::{collections::BTreeMap, sync::Arc};
use core::any::TypeId;
use std::sync::{Mutex, PoisonError};

use schemars::{
    JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings, transform::RecursiveTransform,
};
use serde_json::Value;

/// The schema of `T`. Subschemas are inlined, so that form builders need not resolve references.
pub(crate) fn get_schema<T: JsonSchema + 'static>() -> Arc<Value> {
    get_or_generate(TypeId::of::<T>(), SchemaGenerator::into_root_schema_for::<T>)
}

fn get_or_generate(type_id: TypeId, generate: fn(SchemaGenerator) -> Schema) -> Arc<Value> {
    /// A schema takes up to a millisecond to generate, and a program has only a few.
    static CACHE: Mutex<BTreeMap<TypeId, Arc<Value>>> = Mutex::new(BTreeMap::new());
    let lock_cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(schema) = lock_cache().get(&type_id) {
        return schema.clone();
    }
    // Generation re-enters this function for the bestiary, so it runs without the lock.
    let settings = SchemaSettings::draft2020_12()
        .with(|settings| settings.inline_subschemas = true)
        .with_transform(RecursiveTransform(simplify_schema));
    let schema = generate(settings.into_generator()).to_value();
    lock_cache().entry(type_id).or_insert(schema.into()).clone()
}

/// Removes `format`, whose Rust type names strict validators refuse, and read-only properties.
fn simplify_schema(schema: &mut Schema) {
    schema.remove("format");
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.retain(|_, property| property["readOnly"] != true);
    }
}
