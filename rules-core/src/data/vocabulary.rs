//! The macro that declares an enum of named values.

/// Declares an enum of named values. Each variant's doc comment is also its
/// [`words`](crate::Named::words), which users see.
///
/// ```
/// use rules_core::Named;
///
/// rules_core::vocabulary! {
///     /// How a candle burns.
///     pub enum Flame {
///         /// It burns steadily.
///         Steady = "steady",
///         /// It goes out.
///         SnuffedOut = "snuffed-out",
///     }
/// }
/// assert_eq!("Snuffed Out".parse(), Ok(Flame::SnuffedOut));
/// assert_eq!(Flame::Steady.words(), "It burns steadily.");
/// ```
#[macro_export]
macro_rules! vocabulary {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[doc = $words:literal])+ $variant:ident = $text:literal),+ $(,)?
    }) => {
        $crate::__with_schema! {
            __derive_enum
            $(#[$meta])*
            #[derive(Copy, PartialOrd, Ord, Hash)]
            $vis enum $name { $($(#[doc = $words])+ #[serde(rename = $text)] $variant),+ }
        }

        impl $crate::Named for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            #[inline]
            fn name(self) -> &'static str {
                match self { $(Self::$variant => $text),+ }
            }

            #[inline]
            fn index(self) -> usize {
                self as usize
            }

            fn words(self) -> &'static str {
                match self { $(Self::$variant => const { concat!($($words),+).trim_ascii() }),+ }
            }
        }

        impl $crate::data::Validate for $name {}

        impl ::core::fmt::Display for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad($crate::Named::name(*self))
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = $crate::Refusal;

            fn from_str(name: &str) -> ::core::result::Result<Self, Self::Err> {
                $crate::Named::from_name(name)
            }
        }
    };
}
