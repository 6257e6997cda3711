//! Internal macros that `record!`, `variants!` and `vocabulary!` share.

/// Calls the macro `$inner` with a `cfg` predicate that holds if this crate has `runtime`. The
/// schema follows this crate's feature, so a ruleset needs no feature of its own for it.
#[cfg(feature = "runtime")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_schema {
    ($inner:ident $($input:tt)*) => { $crate::$inner! { [all()] $($input)* } };
}

#[cfg(not(feature = "runtime"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_schema {
    ($inner:ident $($input:tt)*) => { $crate::$inner! { [any()] $($input)* } };
}

/// Derives the standard traits, serde's and the schema for an enum.
#[doc(hidden)]
#[macro_export]
macro_rules! __derive_enum {
    ([$schema:meta] $($item:tt)*) => {
        #[allow(unused_imports)]
        use $crate::__private::scope::*;

        #[cfg_attr($schema, $crate::__private::map_schema_types($crate::__schema_type))]
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[derive($crate::__private::serde::Serialize, $crate::__private::serde::Deserialize)]
        #[cfg_attr($schema, derive($crate::__private::schemars::JsonSchema))]
        #[serde(crate = "__rules_core::serde", rename_all = "kebab-case", deny_unknown_fields)]
        #[cfg_attr($schema, schemars(crate = "__rules_core::schemars"))]
        $($item)*
    };
}

/// Validates `$value`, a reference to the field `$field`, and returns early with any refusal.
#[doc(hidden)]
#[macro_export]
macro_rules! __validate_field {
    ($value:expr, $field:ident: $type:ty) => {
        <$type as $crate::data::Validate>::validate($value)
            .map_err(|refusal| refusal.under(stringify!($field)))?
    };
    ($value:expr, $field:ident: $type:ty [$min:expr, $max:expr]) => {
        <$type as $crate::__private::RangeField>::check_range(
            $value,
            stringify!($field),
            $min,
            $max,
        )?
    };
}

/// Fails to compile if the range of `$field` is empty.
#[doc(hidden)]
#[macro_export]
macro_rules! __assert_range {
    ($field:ident: $type:ty) => {};
    ($field:ident: $type:ty [$min:expr, $max:expr]) => {
        assert!(
            $crate::__private::bound::<$type>($min) <= $crate::__private::bound::<$type>($max),
            concat!("the range of the field `", stringify!($field), "` is empty"),
        )
    };
}
