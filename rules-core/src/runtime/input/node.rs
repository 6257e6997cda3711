//! The tree of an untyped document.

use alloc::{
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::{fmt, iter};

use rules_engine::{
    Refusal,
    names::{position, same_name},
};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{Error, MapAccess, SeqAccess, Visitor},
};

use crate::runtime::messages::{self, truncate};

/// A TOML or JSON value. Unlike `serde_json::Value`, it keeps repeated keys, so that the loader can
/// refuse them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Node {
    Null,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    List(Vec<Node>),
    #[serde(with = "crate::data::pairs")]
    Table(Vec<(String, Node)>),
}

impl Node {
    /// The first field of a table whose key folds to the same name as `key`.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Table(fields) = self else { return None };
        fields.iter().find(|(name, _)| same_name(name, key)).map(|(_, value)| value)
    }

    /// The descendant at `keys`. A list item's key is its index or its name.
    pub fn get_path(&self, keys: &[&str]) -> Option<&Self> {
        keys.iter().try_fold(self, |node, key| match node {
            Self::List(items) => items.get(find_item_index(items, key).ok()?),
            _ => node.get(key),
        })
    }

    /// A table's `name` field, or else that of a nested table, such as a pact's creature.
    fn get_name(&self) -> Option<&str> {
        let Self::Table(fields) = self else { return None };
        let find_nested = || fields.iter().find_map(|(_, value)| value.get("name"));
        match self.get("name").or_else(find_nested)? {
            Self::Text(name) => Some(name),
            _ => None,
        }
    }

    /// The key of the first field that is a list with an item called `name`.
    pub fn find_list_with_item(&self, name: &str) -> Option<&str> {
        let Self::Table(fields) = self else { return None };
        let has_name = |item: &Self| item.get_name().is_some_and(|own| same_name(own, name));
        let has_item =
            |field: &Self| matches!(field, Self::List(items) if items.iter().any(has_name));
        fields.iter().find(|(_, field)| has_item(field)).map(|(key, _)| &**key)
    }

    /// The estimated cost of cloning and deserializing the tree, in units of a `Budget`.
    pub fn size(&self) -> u64 {
        10 + match self {
            Self::Text(text) => text.len() as u64 / 4,
            Self::List(items) => items.iter().map(Self::size).sum(),
            Self::Table(fields) => {
                fields.iter().map(|(key, value)| key.len() as u64 + value.size()).sum()
            }
            _ => 0,
        }
    }

    /// Sets the descendant at `keys`, and creates any missing tables. An error changes nothing.
    pub fn put(&mut self, keys: &[&str], value: Self) -> Result<(), Refusal> {
        let wrap_in_tables = |keys: &[&str], value| {
            keys.iter().rfold(value, |inner, key| Self::Table(vec![((*key).into(), inner)]))
        };
        match (&mut *self, keys) {
            (_, []) | (Self::Null, _) => *self = wrap_in_tables(keys, value),
            (Self::Table(fields), [key, rest @ ..]) => {
                match fields.iter_mut().find(|(name, _)| same_name(name, key)) {
                    Some((_, field)) => field.put(rest, value)?,
                    None => fields.push(((*key).into(), wrap_in_tables(rest, value))),
                }
            }
            (Self::List(items), [key, rest @ ..]) => {
                let index = find_item_index(items, key)?;
                items[index].put(rest, value)?;
            }
            (_, [key, ..]) => return Err(messages::field_of_scalar("", truncate(key))),
        }
        Ok(())
    }
}

/// Resolves `key`, which is an index or an item's name, to an index into `items`.
fn find_item_index(items: &[Node], key: &str) -> Result<usize, Refusal> {
    let names = items.iter().map(|item| item.get_name().unwrap_or_default());
    match key.parse() {
        Ok(index) if index < items.len() => Ok(index),
        Err(_) if names.clone().any(|name| !name.is_empty()) => position(key, names),
        _ => Err(messages::no_such_item("", truncate(key), items.len())),
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that fits 64 bits")
    }

    fn visit_unit<E: Error>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Node, E> {
        Ok(Node::Bool(value))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Node, E> {
        Ok(Node::Integer(number))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Node, E> {
        Ok(number.try_into().map_or_else(|_| Node::Text(number.to_string()), Node::Integer))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Node, E> {
        Ok(Node::Float(number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Node, E> {
        Ok(Node::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Node, A::Error> {
        iter::from_fn(|| fields.next_entry().transpose()).collect::<Result<_, _>>().map(Node::Table)
    }
}
