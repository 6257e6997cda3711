//! Reads an older save in any serde format, by hiding the fields that were added after its version.
//!
//! A compact format stores a struct as a sequence of fields, and asks the type how many there are.
//! [`Versioned`] forwards every call, and gives the field list of the save's own version. serde then
//! fills each later field with its default.

use core::fmt;

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor,
};

/// Fields that a save version added to one type. New fields go at the end of their struct or variant, and have defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Added {
    /// The first save version that has them.
    pub version: u32,
    /// The name of the struct, or of the variant's enum.
    pub to: &'static str,
    /// The first of the new fields.
    pub field: &'static str,
}

/// A save's version, and all that has been added to its game.
#[derive(Clone, Copy)]
pub(crate) struct SchemaVersion {
    pub version: u32,
    pub added: [&'static [Added]; 2],
    /// The name of the enum that is being read.
    pub enum_name: &'static str,
}

impl SchemaVersion {
    /// The fields among `all` that the type called `type_name` had in this version.
    pub fn trim_fields(
        self,
        type_name: &str,
        all: &'static [&'static str],
    ) -> &'static [&'static str] {
        let is_later = |field: &&str| {
            let mut added = self.added.into_iter().flatten();
            added.any(|entry| {
                entry.version > self.version && (entry.to, entry.field) == (type_name, *field)
            })
        };
        &all[..all.iter().position(is_later).unwrap_or(all.len())]
    }
}

/// Wraps a serde deserializer, visitor or accessor, so that it reads a save of an older version.
pub(super) struct Versioned<T>(pub T, pub SchemaVersion);

impl<'de, T: DeserializeSeed<'de>> DeserializeSeed<'de> for Versioned<T> {
    type Value = T::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T::Value, D::Error> {
        self.0.deserialize(Versioned(deserializer, self.1))
    }
}

macro_rules! forward {
    (deserialize $($method:ident($($argument:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, T::Error> {
            self.0.$method($($argument,)* Versioned(visitor, self.1))
        }
    )*};
    (visit_value $($method:ident($($value:ident: $type:ty)?))*) => {$(
        fn $method<E: Error>(self $(, $value: $type)?) -> Result<T::Value, E> {
            self.0.$method($($value)?)
        }
    )*};
    (visit_nested $($method:ident($part:ident))*) => {$(
        fn $method<P: $part<'de>>(self, part: P) -> Result<T::Value, P::Error> {
            self.0.$method(Versioned(part, self.1))
        }
    )*};
}

impl<'de, T: Deserializer<'de>> Deserializer<'de> for Versioned<T> {
    type Error = T::Error;

    forward! { deserialize
        deserialize_any() deserialize_bool() deserialize_char() deserialize_str() deserialize_string()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_f32() deserialize_f64() deserialize_bytes() deserialize_byte_buf()
        deserialize_option() deserialize_unit() deserialize_seq() deserialize_map()
        deserialize_identifier() deserialize_ignored_any() deserialize_tuple(length: usize)
        deserialize_unit_struct(name: &'static str) deserialize_newtype_struct(name: &'static str)
        deserialize_tuple_struct(name: &'static str, length: usize)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, T::Error> {
        self.0.deserialize_struct(
            name,
            self.1.trim_fields(name, fields),
            Versioned(visitor, self.1),
        )
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        enum_name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, T::Error> {
        self.0.deserialize_enum(
            enum_name,
            variants,
            Versioned(visitor, SchemaVersion { enum_name, ..self.1 }),
        )
    }

    fn is_human_readable(&self) -> bool {
        self.0.is_human_readable()
    }
}

impl<'de, T: Visitor<'de>> Visitor<'de> for Versioned<T> {
    type Value = T::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    // serde hands the narrower numbers, and owned text and bytes, on to these.
    forward! { visit_value
        visit_bool(value: bool) visit_i64(value: i64) visit_i128(value: i128) visit_u64(value: u64)
        visit_u128(value: u128) visit_f64(value: f64) visit_char(value: char) visit_none() visit_unit()
        visit_str(value: &str) visit_borrowed_str(value: &'de str)
        visit_bytes(value: &[u8]) visit_borrowed_bytes(value: &'de [u8])
    }

    forward! { visit_nested
        visit_some(Deserializer) visit_newtype_struct(Deserializer)
        visit_seq(SeqAccess) visit_map(MapAccess) visit_enum(EnumAccess)
    }
}

impl<'de, T: SeqAccess<'de>> SeqAccess<'de> for Versioned<T> {
    type Error = T::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, T::Error> {
        self.0.next_element_seed(Versioned(seed, self.1))
    }
}

impl<'de, T: MapAccess<'de>> MapAccess<'de> for Versioned<T> {
    type Error = T::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, T::Error> {
        self.0.next_key_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, T::Error> {
        self.0.next_value_seed(Versioned(seed, self.1))
    }
}

impl<'de, T: EnumAccess<'de>> EnumAccess<'de> for Versioned<T> {
    type Error = T::Error;
    type Variant = Versioned<T::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), T::Error> {
        self.0.variant_seed(seed).map(|(name, variant)| (name, Versioned(variant, self.1)))
    }
}

impl<'de, T: VariantAccess<'de>> VariantAccess<'de> for Versioned<T> {
    type Error = T::Error;

    forward! { deserialize tuple_variant(length: usize) }

    fn unit_variant(self) -> Result<(), T::Error> {
        self.0.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, T::Error> {
        self.0.newtype_variant_seed(Versioned(seed, self.1))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, T::Error> {
        self.0.struct_variant(
            self.1.trim_fields(self.1.enum_name, fields),
            Versioned(visitor, self.1),
        )
    }
}
