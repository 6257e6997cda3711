//! Support for the JSON Schemas that `record!` and `variants!` derive.
//!
//! Any crate in a build may enable `runtime`, so a field's type cannot be required to implement
//! `JsonSchema`. A field whose type does not is described as [`AnyValue`].

use alloc::{
    borrow::Cow,
    format,
    string::{String, ToString},
};
use core::{fmt::Display, marker::PhantomData};

use schemars::{JsonSchema, Schema, SchemaGenerator, transform::Transform};
use serde::Serialize;
use serde_json::Value;

/// Expands to the type whose schema describes a field of type `$type`.
#[doc(hidden)]
#[macro_export]
macro_rules! __schema_type {
    ($type:ty) => {
        <$type as $crate::__private::SelectSchema<
            {
                #[allow(unused_imports)]
                use $crate::__private::TypeInfoDefaults as _;
                <$crate::__private::TypeInfo<$type>>::HAS_SCHEMA
            },
            {
                #[allow(unused_imports)]
                use $crate::__private::TypeInfoDefaults as _;
                <$crate::__private::TypeInfo<$type>>::IS_OPTION
            },
        >>::Type
    };
}

/// Expands to the JSON number for a `$bound` of a field of type `$type`.
#[doc(hidden)]
#[macro_export]
macro_rules! __bound_to_json {
    ($type:ty, $bound:expr) => {
        $crate::__private::bound_to_json(&$crate::__private::bound::<$type>($bound))
    };
}

/// Expands to the `RangeSentence` for a field of type `$type`.
#[doc(hidden)]
#[macro_export]
macro_rules! __range_sentence {
    ($type:ty, $min:expr, $max:expr) => {
        $crate::__private::RangeSentence::new(
            &$crate::__private::bound::<$type>($min),
            &$crate::__private::bound::<$type>($max),
        )
    };
}

/// Compile-time facts about a concrete type `T`. An inherent constant whose bounds hold takes
/// precedence over the one in [`TypeInfoDefaults`].
#[derive(Debug)]
pub struct TypeInfo<T>(PhantomData<T>);

impl<T: JsonSchema> TypeInfo<T> {
    /// `T` implements `JsonSchema`.
    pub const HAS_SCHEMA: bool = true;
}

impl<T> TypeInfo<Option<T>> {
    /// The type is an `Option`.
    pub const IS_OPTION: bool = true;
}

/// The constants of a [`TypeInfo`] to which no inherent one applies.
pub trait TypeInfoDefaults {
    /// The type does not implement `JsonSchema`.
    const HAS_SCHEMA: bool = false;
    /// The type is not an `Option`.
    const IS_OPTION: bool = false;
}

impl<T> TypeInfoDefaults for TypeInfo<T> {}

/// Maps a field's type, given its [`TypeInfo`], to a type that implements `JsonSchema`.
pub trait SelectSchema<const HAS_SCHEMA: bool, const IS_OPTION: bool> {
    /// The type whose schema describes the field.
    type Type;
}

impl<T, const IS_OPTION: bool> SelectSchema<true, IS_OPTION> for T {
    type Type = T;
}

impl<T> SelectSchema<false, false> for T {
    type Type = AnyValue;
}

impl<T> SelectSchema<false, true> for T {
    type Type = Option<AnyValue>;
}

/// A type whose schema accepts every value.
#[derive(Debug)]
pub struct AnyValue;

impl JsonSchema for AnyValue {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "AnyValue".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        Schema::default()
    }
}

/// Does nothing. Naming it as a field's `default` makes the field optional in a schema, without
/// requiring `Default` of its type.
pub fn no_default() {}

/// Converts a field's default `value` to JSON, or to null if JSON cannot hold it.
pub fn default_to_json<T: Serialize>(value: T) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

/// Converts an integer `bound` to a JSON number, which is approximate beyond 64 bits.
pub fn bound_to_json(bound: &dyn Display) -> Value {
    bound.to_string().parse().unwrap_or_default()
}

/// Replaces the last sentence of a ranged field's description. That sentence has the bounds as the
/// source spells them, which may be by the names of constants.
#[derive(Debug)]
pub struct RangeSentence(String);

impl RangeSentence {
    /// Makes the sentence for the values `min` and `max`.
    pub fn new(min: &dyn Display, max: &dyn Display) -> Self {
        Self(format!("From {min} to {max}."))
    }
}

impl Transform for RangeSentence {
    fn transform(&mut self, schema: &mut Schema) {
        if let Some(Value::String(description)) = schema.get_mut("description")
            && let Some(start) = description.rfind("From ")
        {
            description.replace_range(start.., &self.0);
        }
    }
}
