//! Separate serde representations for human-readable and compact formats.
//!
//! JSON is clearest with flattened, tagged and omitted fields. A format that is not
//! self-describing, such as postcard, supports none of them.

/// Declares a type whose `#[serde]` attributes apply only in human-readable formats. The first
/// argument is the type's name as a string literal, which `#[serde(remote)]` requires.
#[doc(hidden)]
#[macro_export]
macro_rules! two_forms {
    ($path:literal $(#[doc = $doc:literal])* $(#[derive $derive:tt])? $(#[serde $attr:tt])*
    $vis:vis struct $name:ident {
        $($(#[doc = $fdoc:literal])* $(#[serde $fattr:tt])* $fvis:vis $field:ident: $type:ty,)*
    }) => {
        $(#[doc = $doc])* #[derive(Clone, Debug, PartialEq, Eq)] $(#[derive $derive])?
        $vis struct $name { $($(#[doc = $fdoc])* $fvis $field: $type,)* }

        $crate::two_forms!(@impl $path $name
            { $(#[serde $attr])* struct Readable { $($(#[serde $fattr])* $field: $type,)* } }
            { struct Compact { $($field: $type,)* } });
    };
    ($path:literal $(#[doc = $doc:literal])* $(#[derive $derive:tt])? $(#[serde $attr:tt])*
    // `$marker` never matches. A repetition needs a metavariable to be expanded.
    $(#[non_exhaustive $($marker:tt)?])? $vis:vis enum $name:ident {
        $($(#[doc = $vdoc:literal])* $variant:ident $(($inner:ty))? $({
            $($(#[doc = $fdoc:literal])* $(#[serde $fattr:tt])* $field:ident: $type:ty,)*
        })?,)*
    }) => {
        $(#[doc = $doc])* #[derive(Clone, Debug, PartialEq, Eq)] $(#[derive $derive])?
        $(#[non_exhaustive $($marker)?])? $vis enum $name {
            $($(#[doc = $vdoc])* $variant $(($inner))? $({ $($(#[doc = $fdoc])* $field: $type,)* })?,)*
        }

        $crate::two_forms!(@impl $path $name
            { $(#[serde $attr])* enum Readable {
                $($variant $(($inner))? $({ $($(#[serde $fattr])* $field: $type,)* })?,)*
            } }
            { enum Compact { $($variant $(($inner))? $({ $($field: $type,)* })?,)* } });
    };
    (@impl $path:literal $name:ident { $readable:item } { $compact:item }) => {
        const _: () = {
            use ::serde::{Deserialize, Deserializer, Serialize, Serializer};

            #[derive(Serialize, Deserialize)]
            #[serde(remote = $path, rename = $path)]
            $readable

            #[derive(Serialize, Deserialize)]
            #[serde(remote = $path, rename = $path)]
            $compact

            impl Serialize for $name {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    match serializer.is_human_readable() {
                        true => Readable::serialize(self, serializer),
                        false => Compact::serialize(self, serializer),
                    }
                }
            }

            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    match deserializer.is_human_readable() {
                        true => Readable::deserialize(deserializer),
                        false => Compact::deserialize(deserializer),
                    }
                }
            }
        };
    };
}
