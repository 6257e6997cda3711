//! The macro that states each field's range and default once, for serde, the schema and validation.

/// Declares a struct of plain data with public fields.
///
/// The struct implements [`Validate`](crate::data::Validate), serde's traits and, with the `runtime`
/// feature, `JsonSchema`. Deserializing it validates it.
///
/// - A field may have any type that is [`Data`](crate::data::Data), such as another record or
///   [a host's own type](crate::data::Validate).
/// - An integer of any type, or an `Option` or array of integers, may have a range, as
///   `where MIN..=MAX`. Each bound is a literal or the path of a constant, with an optional minus
///   sign, or else a constant expression in parentheses.
/// - Fields in the `optional` block have defaults, and the rest are the arguments of `new`. If all
///   have defaults, the struct implements `Default` and [`Overlay`](crate::data::Overlay) instead.
/// - A closing `checked by` names a function that checks fields against each other.
///
/// ```
/// use rules_core::data::Validate;
///
/// const MAX_NERVE: u8 = 20;
///
/// rules_core::record! {
///     /// A summoner.
///     pub struct Witch {
///         /// The target of her rolls.
///         nerve: u8 where 1..=MAX_NERVE,
///     } optional {
///         /// Whether she has a cat.
///         cat: bool = true,
///     }
/// }
/// assert!(Witch::new(12).cat);
/// assert_eq!(Witch { cat: false, ..Witch::new(21) }.validate().unwrap_err().field(), "nerve");
/// ```
#[macro_export]
macro_rules! record {
    // No `expr` fragment may precede `..=` or `=`. So a bound is matched as its first token, then the
    // literal or name that follows a minus sign, then the rest of a path.
    ($(#[$meta:meta])* $vis:vis struct $name:ident {$(
        $(#[$field_meta:meta])* $field:ident: $type:ty
        $(where $min:tt $($min_literal:literal)? $($min_name:ident)? $(::$min_path:ident)*
            ..= $max:tt $($max_literal:literal)? $($max_name:ident)? $(::$max_path:ident)*)?
    ),* $(,)?} $(optional {$(
        $(#[$opt_meta:meta])* $opt_field:ident: $opt_type:ty
        $(where $low:tt $($low_literal:literal)? $($low_name:ident)? $(::$low_path:ident)*
            ..= $high:tt $($high_literal:literal)? $($high_name:ident)? $(::$high_path:ident)*)?
        = $default:expr
    ),* $(,)?})? $(checked by $check:path)?) => {
        $crate::__with_schema! {
            __record $(#[$meta])* $vis struct $name {$(
                $(#[$field_meta])* $field: $type $([
                    $min $($min_literal)? $($min_name)? $(::$min_path)*,
                    $max $($max_literal)? $($max_name)? $(::$max_path)*
                ])?,
            )*} optional {$($(
                $(#[$opt_meta])* $opt_field: $opt_type $([
                    $low $($low_literal)? $($low_name)? $(::$low_path)*,
                    $high $($high_literal)? $($high_name)? $(::$high_path)*
                ])? = $default,
            )*)?} $(checked by $check)?
        }
    };
}

/// Expands a `record!` whose ranges have been rewritten as `[min, max]`.
#[doc(hidden)]
#[macro_export]
macro_rules! __record {
    ([$schema:meta] $(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[$field_meta:meta])* $field:ident: $type:ty $([$min:expr, $max:expr])?,)*
    } optional {
        $($(#[$opt_meta:meta])* $opt_field:ident: $opt_type:ty
            $([$low:expr, $high:expr])? = $default:expr,)*
    } $(checked by $check:path)?) => {
        #[allow(unused_imports)]
        use $crate::__private::scope::*;

        const _: () = {
            $($crate::__private::assert_data::<$type>();)*
            $($crate::__private::assert_data::<$opt_type>();)*
            $($crate::__assert_range!($field: $type $([$min, $max])?);)*
            $($crate::__assert_range!($opt_field: $opt_type $([$low, $high])?);)*
        };

        #[cfg_attr($schema, $crate::__private::map_schema_types($crate::__schema_type))]
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq, $crate::__private::serde::Serialize)]
        #[cfg_attr($schema, derive($crate::__private::schemars::JsonSchema))]
        #[serde(crate = "__rules_core::serde", deny_unknown_fields)]
        #[cfg_attr($schema, schemars(crate = "__rules_core::schemars"))]
        $vis struct $name {
            $(
                $(#[$field_meta])*
                $(#[doc = concat!(" From ", stringify!($min), " to ", stringify!($max), ".")]
                #[cfg_attr($schema, schemars(
                    range(
                        min = $crate::__bound_to_json!($type, $min),
                        max = $crate::__bound_to_json!($type, $max)
                    ),
                    transform = $crate::__range_sentence!($type, $min, $max)
                ))])?
                pub $field: $type,
            )*
            $(
                $(#[$opt_meta])*
                $(#[doc = concat!(" From ", stringify!($low), " to ", stringify!($high), ".")]
                #[cfg_attr($schema, schemars(
                    range(
                        min = $crate::__bound_to_json!($opt_type, $low),
                        max = $crate::__bound_to_json!($opt_type, $high)
                    ),
                    transform = $crate::__range_sentence!($opt_type, $low, $high)
                ))])?
                #[cfg_attr($schema, schemars(
                    default = "__rules_core::no_default",
                    extend("default" = ($crate::__private::default_to_json::<$opt_type>($default)))
                ))]
                pub $opt_field: $opt_type,
            )*
        }

        $crate::__constructor! {
            [$schema] $name ($($field: $type),*)
            { $($opt_field: $opt_type $([$low, $high])? = $default,)* }
        }

        impl $crate::data::Validate for $name {
            #[inline]
            fn validate(&self) -> ::core::result::Result<(), $crate::Refusal> {
                $($crate::__validate_field!(&self.$field, $field: $type $([$min, $max])?);)*
                $($crate::__validate_field!(
                    &self.$opt_field, $opt_field: $opt_type $([$low, $high])?
                );)*
                $($check(self)?;)?
                Ok(())
            }
        }

        impl<'de> $crate::__private::serde::Deserialize<'de> for $name {
            #[allow(clippy::unused_unit, reason = "a record may have no fields")]
            fn deserialize<__D>(deserializer: __D) -> ::core::result::Result<Self, __D::Error>
            where
                __D: $crate::__private::serde::Deserializer<'de>,
            {
                // The types are named here, where the record's name still means the record.
                #[allow(non_camel_case_types, dead_code)]
                trait __FieldTypes { $(type $field;)* $(type $opt_field;)* }

                impl __FieldTypes for () {
                    $(type $field = $crate::__field_wrapper!($type $([$min, $max])?);)*
                    $(type $opt_field = $crate::__field_wrapper!($opt_type $([$low, $high])?);)*
                }

                let ($($field,)* $($opt_field,)*) = {
                    // It has the record's name, by which formats and migrations identify it.
                    #[derive($crate::__private::serde::Deserialize)]
                    #[serde(crate = "__rules_core::serde")]
                    #[serde(deny_unknown_fields, expecting = "a table of fields")]
                    struct $name {
                        $($field: <() as __FieldTypes>::$field,)*
                        $(
                            #[serde(default)]
                            $opt_field:
                                $crate::__private::Omissible<<() as __FieldTypes>::$opt_field>,
                        )*
                    }
                    let $name { $($field,)* $($opt_field,)* } = $name::deserialize(deserializer)?;
                    ($($field,)* $($opt_field,)*)
                };
                let record = Self {
                    $($field: $field.0,)*
                    $($opt_field: match $opt_field.0 { Some(value) => value.0, None => $default },)*
                };
                $crate::data::Validate::validate(&record).map_err($crate::Refusal::into_de_error)?;
                Ok(record)
            }
        }
    };
}

/// Implements `new` for a record that has required fields, and otherwise `Default` and `Overlay`.
#[doc(hidden)]
#[macro_export]
macro_rules! __constructor {
    ([$schema:meta] $name:ident () {
        $($field:ident: $type:ty $([$min:expr, $max:expr])? = $default:expr,)*
    }) => {
        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        #[allow(unused_variables, missing_docs)]
        const _: () = {
            #[derive(Clone, Debug, Default, PartialEq, Eq)]
            #[derive($crate::__private::serde::Serialize, $crate::__private::serde::Deserialize)]
            #[serde(crate = "__rules_core::serde")]
            #[serde(default, deny_unknown_fields, expecting = "a table of fields")]
            pub struct __Overrides {
                $(pub $field: Option<$type>,)*
            }

            impl $crate::data::Validate for __Overrides {
                fn validate(&self) -> ::core::result::Result<(), $crate::Refusal> {
                    $(if let Some(value) = &self.$field {
                        $crate::__validate_field!(value, $field: $type $([$min, $max])?);
                    })*
                    Ok(())
                }
            }

            // Files state overrides under `rulings`, so a schema omits a field of this type.
            #[cfg($schema)]
            impl $crate::__private::schemars::JsonSchema for __Overrides {
                fn schema_name() -> $crate::__private::Cow<'static, str> {
                    "Overrides".into()
                }

                fn json_schema(
                    _: &mut $crate::__private::schemars::SchemaGenerator,
                ) -> $crate::__private::schemars::Schema {
                    $crate::__private::schemars::json_schema!({ "readOnly": true })
                }
            }

            impl $crate::data::Overlay for $name {
                type Overrides = __Overrides;

                #[inline]
                fn over(&self, base: Option<&Self>) -> $crate::__private::Cow<'_, Self> {
                    let Some(base) = base else { return $crate::__private::Cow::Borrowed(self) };
                    let defaults = Self::default();
                    $crate::__private::Cow::Owned(Self {$(
                        $field: Clone::clone(
                            &if self.$field == defaults.$field { base } else { self }.$field
                        ),
                    )*})
                }

                #[inline]
                fn overridden(self, overrides: &__Overrides) -> Self {
                    Self { $($field: Clone::clone(&overrides.$field).unwrap_or(self.$field),)* }
                }

                #[inline]
                fn at_defaults(overrides: &__Overrides) -> __Overrides {
                    __Overrides { $($field: overrides.$field.as_ref().map(|_| $default),)* }
                }

                fn deserialize_stated<'de, __D>(
                    deserializer: __D,
                ) -> ::core::result::Result<__Overrides, __D::Error>
                where
                    __D: $crate::__private::serde::Deserializer<'de>,
                {
                    #[derive($crate::__private::serde::Deserialize)]
                    #[serde(crate = "__rules_core::serde")]
                    #[serde(deny_unknown_fields, expecting = "a table of fields")]
                    struct Stated {$(
                        #[serde(default)]
                        $field: $crate::__private::Omissible<
                            $crate::__field_wrapper!($type $([$min, $max])?)
                        >,
                    )*}
                    let stated: Stated =
                        $crate::__private::serde::Deserialize::deserialize(deserializer)?;
                    Ok(__Overrides { $($field: stated.$field.0.map(|value| value.0),)* })
                }
            }
        };
    };
    ([$schema:meta] $name:ident ($($field:ident: $type:ty),+) {
        $($opt_field:ident: $opt_type:ty $([$min:expr, $max:expr])? = $default:expr,)*
    }) => {
        impl $name {
            /// Creates a record from its required fields. The others have their defaults.
            #[allow(clippy::too_many_arguments)]
            pub fn new($($field: $type),+) -> Self {
                Self { $($field,)+ $($opt_field: $default,)* }
            }
        }
    };
}

/// Expands to the type through which a field of type `$type` is deserialized.
#[doc(hidden)]
#[macro_export]
macro_rules! __field_wrapper {
    ($type:ty) => { $crate::__private::Plain<$type> };
    ($type:ty [$min:expr, $max:expr]) => {
        $crate::__private::Ranged<
            $type,
            { $crate::__private::bound::<$type>($min) as i128 },
            { $crate::__private::bound::<$type>($max) as i128 },
        >
    };
}
