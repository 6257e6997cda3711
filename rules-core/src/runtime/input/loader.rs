//! A serde `Deserializer` over [`Node`] that accepts lenient spellings and reports field paths.
//!
//! serde passes a type's field and variant names to the deserializer, so this needs no schema. The
//! trait methods are compiled once for each visitor, so their logic is in non-generic functions.

use alloc::{
    collections::BTreeSet,
    format,
    string::{String, ToString},
    vec::{self, Vec},
};
use core::{fmt::Display, slice};

use rules_engine::{
    Refusal, ensure,
    names::{fold, position, quoted},
};
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, Error, Expected, Unexpected, Visitor,
    value::StrDeserializer,
};

use super::node::Node;
use crate::{campaign::SchemaVersion, runtime::messages};

/// Deserializes a document that a person wrote.
pub(crate) fn read<T: DeserializeOwned>(node: &Node) -> Result<T, Refusal> {
    T::deserialize(NodeDeserializer::new(node, Source::User)).map_err(LoadError::into_refusal)
}

/// Deserializes a save of `version`. A missing field that it should have indicates
/// corruption, so it does not take its default.
pub(crate) fn read_saved<'de, S: DeserializeSeed<'de>>(
    node: &Node,
    version: &SchemaVersion,
    seed: S,
) -> Result<S::Value, Refusal> {
    seed.deserialize(NodeDeserializer::new(node, Source::Save(version)))
        .map_err(LoadError::into_refusal)
}

/// The fields of `node`, which must be a table with no two keys that fold to the same name.
pub(crate) fn get_distinct_fields(node: &Node) -> Result<&[(String, Node)], Refusal> {
    let Node::Table(fields) = node else {
        return Err(messages::expected_table("", describe_node(node)));
    };
    let mut folded_keys = BTreeSet::new();
    match fields.iter().find(|(key, _)| !folded_keys.insert(fold(key))) {
        Some((key, _)) => Err(messages::repeated_field(key)),
        None => Ok(fields),
    }
}

/// A [`Refusal`] as a serde error.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct LoadError(#[from] Refusal);

impl LoadError {
    fn into_refusal(self) -> Refusal {
        self.0
    }

    #[cold]
    fn under_key(self, key: &str) -> Self {
        Self(self.0.under(key))
    }

    #[cold]
    fn under_index(self, index: usize) -> Self {
        Self(self.0.under(format_args!("[{index}]")))
    }
}

impl Error for LoadError {
    fn custom<T: Display>(message: T) -> Self {
        Self(Refusal::from_de_error(message))
    }

    fn invalid_type(value: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self(messages::invalid_type("", describe_expected(expected), describe_value(value)))
    }

    fn invalid_value(value: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self(messages::invalid_value("", describe_expected(expected), describe_value(value)))
    }

    fn missing_field(field: &'static str) -> Self {
        Self(messages::missing_field(field))
    }
}

/// Formats a rejected value for a message: a scalar as a literal, and anything else by its kind.
fn describe_value(value: Unexpected<'_>) -> String {
    match value {
        Unexpected::Bool(value) => value.to_string(),
        Unexpected::Signed(number) => number.to_string(),
        Unexpected::Unsigned(number) => number.to_string(),
        Unexpected::Float(number) => format!("{number:?}"),
        Unexpected::Str(text) => quoted(text),
        Unexpected::Unit => "nothing".into(),
        Unexpected::Seq => "a list".into(),
        Unexpected::Map => "a table".into(),
        other => other.to_string(),
    }
}

fn describe_node(node: &Node) -> String {
    describe_value(match node {
        Node::Null => Unexpected::Unit,
        Node::Bool(value) => Unexpected::Bool(*value),
        Node::Integer(number) => Unexpected::Signed(*number),
        Node::Float(number) => Unexpected::Float(*number),
        Node::Text(text) => Unexpected::Str(text),
        Node::List(_) => Unexpected::Seq,
        Node::Table(_) => Unexpected::Map,
    })
}

/// Formats what a visitor expects. serde's integer visitors give Rust type names, which are
/// replaced.
fn describe_expected(expected: &dyn Expected) -> String {
    let description = expected.to_string();
    match description.as_str() {
        "i8" | "i16" | "i32" | "i64" => "a whole number".into(),
        "u8" | "u16" | "u32" | "u64" => "a whole number from 0".into(),
        _ => description,
    }
}

/// The origin of a document, which decides whether defaults and shorthands apply.
#[derive(Clone, Copy)]
enum Source<'a> {
    User,
    Save(&'a SchemaVersion),
}

#[derive(Clone, Copy)]
struct NodeDeserializer<'a> {
    node: &'a Node,
    source: Source<'a>,
    is_list_item: bool,
}

impl<'a> NodeDeserializer<'a> {
    fn new(node: &'a Node, source: Source<'a>) -> Self {
        Self { node, source, is_list_item: false }
    }

    /// Accepts a boolean, or the text `true`, `false`, `yes` or `no`.
    fn to_bool(self) -> Result<bool, LoadError> {
        let value = match self.node {
            Node::Bool(value) => Some(*value),
            Node::Text(text) => {
                position(text, ["false", "true", "no", "yes"]).ok().map(|index| index % 2 == 1)
            }
            _ => None,
        };
        value.ok_or_else(|| messages::expected_bool("", describe_node(self.node)).into())
    }

    /// Converts text or a float to an integer, since spreadsheets and scripts write 19 as `19.0`.
    fn coerce_to_integer(self) -> Option<i64> {
        match self.node {
            Node::Text(text) => {
                let text = text.trim().replace(['−', '–'], "-");
                let (integer, fraction) = text.split_once('.').unwrap_or((&text, "0"));
                // `1.000` is ambiguous: many locales use the dot as a thousands separator.
                integer.parse().ok().filter(|_| matches!(fraction, "0" | "00"))
            }
            Node::Float(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                Some(*number as i64)
            }
            _ => None,
        }
    }

    /// Accepts text, or an integer as its digits.
    fn to_text(self) -> Result<String, LoadError> {
        match self.node {
            Node::Text(text) => Ok(text.clone()),
            Node::Integer(number) => Ok(number.to_string()),
            node => Err(messages::expected_text("", describe_node(node)).into()),
        }
    }

    /// Accepts a list, or text as a list of one item.
    fn to_list(self) -> Result<ListAccess<'a>, LoadError> {
        match self.node {
            Node::List(items) => Ok(ListAccess::new(items, self.source)),
            Node::Text(_) => Ok(ListAccess::new(slice::from_ref(self.node), self.source)),
            node => Err(messages::expected_list("", describe_node(node)).into()),
        }
    }

    /// Accepts a list of exactly `length` items.
    fn to_tuple(self, length: usize) -> Result<ListAccess<'a>, LoadError> {
        let Node::List(items) = self.node else {
            return Err(messages::expected_tuple("", length, describe_node(self.node)).into());
        };
        ensure!(items.len() == length, messages::wrong_length("", length, items.len()));
        Ok(ListAccess::new(items, self.source))
    }

    /// Accepts a table with any keys that are distinct.
    fn to_map(self) -> Result<TableAccess<'a>, LoadError> {
        let fields = get_distinct_fields(self.node)?.iter().map(|(key, node)| (&**key, node));
        Ok(TableAccess::new(fields.collect(), self.source))
    }

    /// Accepts a table whose keys are among `names`. In a list, text is shorthand for a table with
    /// only the first field, as in `bound = ["Imp"]`.
    fn to_struct(
        self,
        type_name: &str,
        names: &'static [&'static str],
    ) -> Result<TableAccess<'a>, LoadError> {
        let names = match self.source {
            Source::Save(version) => version.trim_fields(type_name, names),
            Source::User => names,
        };
        let fields = match (self.node, names) {
            (Node::Table(fields), _) => canonicalize_fields(fields, names, self.source)?,
            (Node::Text(_), [first, ..])
                if self.is_list_item && matches!(self.source, Source::User) =>
            {
                alloc::vec![(*first, self.node)]
            }
            (node, _) => {
                let error = messages::expected_fields("", names.join(", "), describe_node(node));
                return Err(error.into());
            }
        };
        Ok(TableAccess::new(fields, self.source))
    }

    /// Accepts one of `names`, as text or as the only key of a table.
    fn to_variant(
        self,
        enum_name: &'static str,
        names: &'static [&'static str],
    ) -> Result<Variant<'a>, LoadError> {
        static EMPTY_TABLE: Node = Node::Table(Vec::new());
        let (name, content) = match self.node {
            Node::Text(name) => (name, &EMPTY_TABLE),
            Node::Table(fields) if let [(name, content)] = &fields[..] => (name, content),
            node => {
                let error = messages::expected_variant("", names.join(", "), describe_node(node));
                return Err(error.into());
            }
        };
        let name = names[position(name, names.iter().copied())?];
        Ok(Variant { enum_name, name, content: Self::new(content, self.source) })
    }
}

macro_rules! forward_to_i64 {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, LoadError> {
            self.deserialize_i64(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for NodeDeserializer<'_> {
    type Error = LoadError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, LoadError> {
        match self.node {
            Node::Null => visitor.visit_unit(),
            Node::Bool(value) => visitor.visit_bool(*value),
            Node::Integer(number) => visitor.visit_i64(*number),
            Node::Float(number) => visitor.visit_f64(*number),
            Node::Text(text) => visitor.visit_str(text),
            Node::List(items) => visitor.visit_seq(ListAccess::new(items, self.source)),
            Node::Table(_) => visitor.visit_map(self.to_map()?),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, LoadError> {
        visitor.visit_bool(self.to_bool()?)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, LoadError> {
        match self.coerce_to_integer() {
            Some(number) => visitor.visit_i64(number),
            None => self.deserialize_any(visitor),
        }
    }

    forward_to_i64!(deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i128);
    forward_to_i64!(deserialize_u8 deserialize_u16 deserialize_u32);
    forward_to_i64!(deserialize_u64 deserialize_u128);

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, LoadError> {
        visitor.visit_string(self.to_text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, LoadError> {
        match self.node {
            Node::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, LoadError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, LoadError> {
        visitor.visit_seq(self.to_list()?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, LoadError> {
        visitor.visit_seq(self.to_tuple(length)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        type_name: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, LoadError> {
        visitor.visit_map(self.to_struct(type_name, names)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        enum_name: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, LoadError> {
        let variant = self.to_variant(enum_name, names)?;
        match visitor.visit_enum(variant) {
            Err(error) => Err(error.under_key(variant.name)),
            value => value,
        }
    }

    serde::forward_to_deserialize_any! {
        f32 f64 char str bytes byte_buf unit unit_struct tuple_struct map identifier ignored_any
    }
}

/// Maps each key of `fields` to its canonical spelling in `names`. A user's null fields are
/// dropped, so that they take their defaults. A save must have every field.
fn canonicalize_fields<'a>(
    fields: &'a [(String, Node)],
    names: &'static [&'static str],
    source: Source<'a>,
) -> Result<Vec<(&'a str, &'a Node)>, Refusal> {
    let mut canonical: Vec<(&str, &Node)> = Vec::with_capacity(names.len());
    let find_field = |fields: &[(&str, &'a Node)], name: &str| {
        fields.iter().find(|(key, _)| *key == name).map(|(_, node)| *node)
    };
    // Only editors read `$schema`.
    for (key, node) in fields.iter().filter(|(key, _)| key != "$schema") {
        let index = position(key, names.iter().copied());
        let name = names[index.map_err(|error| error.under(quoted(key).trim_matches('"')))?];
        ensure!(find_field(&canonical, name).is_none(), messages::repeated_field(name));
        canonical.push((name, node));
    }
    match source {
        Source::User => {
            canonical.retain(|(_, node)| !matches!(node, Node::Null));
            // Every field that is explicit under `rulings` is an override, even at its default.
            if let Some(rulings) = find_field(&canonical, "rulings")
                && find_field(&canonical, "overrides").is_none()
                && names.contains(&"overrides")
            {
                canonical.push(("overrides", rulings));
            }
        }
        Source::Save(_) if canonical.len() < names.len() => {
            let missing = names.iter().find(|name| find_field(&canonical, name).is_none());
            return Err(messages::missing_saved_field(missing.unwrap_or(&"")));
        }
        Source::Save(_) => {}
    }
    Ok(canonical)
}

struct ListAccess<'a> {
    items: &'a [Node],
    next_index: usize,
    source: Source<'a>,
}

impl<'a> ListAccess<'a> {
    fn new(items: &'a [Node], source: Source<'a>) -> Self {
        Self { items, next_index: 0, source }
    }

    fn next_item(&mut self) -> Option<NodeDeserializer<'a>> {
        let node = self.items.get(self.next_index)?;
        self.next_index += 1;
        Some(NodeDeserializer { node, source: self.source, is_list_item: true })
    }
}

impl<'de> de::SeqAccess<'de> for ListAccess<'_> {
    type Error = LoadError;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, LoadError> {
        let Some(item) = self.next_item() else { return Ok(None) };
        match seed.deserialize(item) {
            Ok(value) => Ok(Some(value)),
            Err(error) => Err(error.under_index(self.next_index - 1)),
        }
    }
}

/// Serves both maps and structs, so that each visitor's `visit_map` is compiled only once.
struct TableAccess<'a> {
    remaining: vec::IntoIter<(&'a str, &'a Node)>,
    key: &'a str,
    value: &'a Node,
    source: Source<'a>,
}

impl<'a> TableAccess<'a> {
    fn new(fields: Vec<(&'a str, &'a Node)>, source: Source<'a>) -> Self {
        Self { remaining: fields.into_iter(), key: "", value: &Node::Null, source }
    }

    /// Moves to the next field, and returns a deserializer of its key.
    fn advance(&mut self) -> Option<StrDeserializer<'a, LoadError>> {
        (self.key, self.value) = self.remaining.next()?;
        Some(StrDeserializer::new(self.key))
    }
}

impl<'de> de::MapAccess<'de> for TableAccess<'_> {
    type Error = LoadError;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, LoadError> {
        let Some(key) = self.advance() else { return Ok(None) };
        Ok(Some(seed.deserialize(key)?))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, LoadError> {
        match seed.deserialize(NodeDeserializer::new(self.value, self.source)) {
            Err(error) => Err(error.under_key(self.key)),
            value => value,
        }
    }
}

/// An enum variant's canonical name and its content.
#[derive(Clone, Copy)]
struct Variant<'a> {
    enum_name: &'static str,
    name: &'static str,
    content: NodeDeserializer<'a>,
}

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = LoadError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), LoadError> {
        Ok((seed.deserialize(StrDeserializer::<LoadError>::new(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = LoadError;

    fn unit_variant(self) -> Result<(), LoadError> {
        match self.content.node {
            Node::Null => Ok(()),
            Node::Table(fields) if fields.is_empty() => Ok(()),
            node => Err(messages::expected_empty("", describe_node(node)).into()),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, LoadError> {
        seed.deserialize(self.content)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, LoadError> {
        self.content.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, LoadError> {
        self.content.deserialize_struct(self.enum_name, names, visitor)
    }
}
