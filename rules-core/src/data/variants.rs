//! The macro that declares an enum whose variants may hold data.

/// Declares an enum whose variants may hold data, such as a campaign's actions or events.
///
/// Variants are written in kebab case in files. Fields may have ranges as in
/// [`record!`](crate::record), which [`Validate`](crate::data::Validate) checks.
///
/// ```
/// use rules_core::data::Validate;
///
/// rules_core::variants! {
///     /// What a witch does.
///     pub enum Action {
///         /// She waits.
///         Wait,
///         /// She lights candles.
///         Light {
///             /// The number of candles.
///             candles: u8 where 1..=13,
///         },
///     }
/// }
/// assert_eq!(Action::Light { candles: 14 }.validate().unwrap_err().field(), "candles");
/// ```
#[macro_export]
macro_rules! variants {
    // The bounds are matched as in `record!`.
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident $(($inner:ty))? $({$(
            $(#[$field_meta:meta])* $field:ident: $type:ty
            $(where $min:tt $($min_literal:literal)? $($min_name:ident)? $(::$min_path:ident)*
                ..= $max:tt $($max_literal:literal)? $($max_name:ident)? $(::$max_path:ident)*)?
        ),* $(,)?})?),+ $(,)?
    }) => {
        $crate::__with_schema! {
            __variants $(#[$meta])* $vis enum $name {
                $($(#[$variant_meta])* $variant $(($inner))? $({$(
                    $(#[$field_meta])* $field: $type $([
                        $min $($min_literal)? $($min_name)? $(::$min_path)*,
                        $max $($max_literal)? $($max_name)? $(::$max_path)*
                    ])?,
                )*})?,)+
            }
        }
    };
}

/// Expands a `variants!` whose ranges have been rewritten as `[min, max]`.
#[doc(hidden)]
#[macro_export]
macro_rules! __variants {
    ([$schema:meta] $(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident $(($inner:ty))? $({
            $($(#[$field_meta:meta])* $field:ident: $type:ty $([$min:expr, $max:expr])?,)*
        })?,)+
    }) => {
        const _: () = { $($($($crate::__assert_range!($field: $type $([$min, $max])?);)*)?)+ };

        $crate::__derive_enum! {
            [$schema]
            $(#[$meta])*
            $vis enum $name {
                $($(#[$variant_meta])* $variant $(($inner))? $({$(
                    $(#[$field_meta])*
                    $(#[doc = concat!(" From ", stringify!($min), " to ", stringify!($max), ".")]
                    #[cfg_attr($schema, schemars(
                        range(
                            min = $crate::__bound_to_json!($type, $min),
                            max = $crate::__bound_to_json!($type, $max)
                        ),
                        transform = $crate::__range_sentence!($type, $min, $max)
                    ))])?
                    $field: $type,
                )*})?,)+
            }
        }

        impl $crate::data::Validate for $name {
            fn validate(&self) -> ::core::result::Result<(), $crate::Refusal> {
                match self {$(
                    Self::$variant $(($crate::__binding!(inner, $inner)))? $({ $($field),* })? => {
                        $(<$inner as $crate::data::Validate>::validate(inner)?;)?
                        $($($crate::__validate_field!($field, $field: $type $([$min, $max])?);)*)?
                    }
                )+}
                Ok(())
            }
        }
    };
}

/// Expands to `$name`. `$type` only drives the repetition in which it is called.
#[doc(hidden)]
#[macro_export]
macro_rules! __binding {
    ($name:ident, $type:ty) => {
        $name
    };
}
