//! Untyped documents: parsing, overriding by path, and deserialization into typed inputs.

pub(crate) mod loader;
pub(crate) mod node;
mod path;
mod setting;
mod syntax;

use alloc::{
    string::{String, ToString},
    vec::Vec,
};

use rules_engine::{
    Refusal, ensure,
    names::{position, same_name},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use self::node::Node;
pub(crate) use self::path::{is_within, keys};
pub use self::{setting::Setting, syntax::MAX_FILE};
use super::messages::{self, truncate};

/// The maximum number of keys in a path.
const MAX_PATH_DEPTH: usize = 32;

/// A parsed scenario, action or save, with its original spelling and no types yet.
///
/// ```
/// use rules_core::runtime::Input;
///
/// rules_core::record! {
///     /// A witch.
///     struct Witch {
///         /// Her nerve.
///         steady_nerve: i32 where 1..=20,
///     }
/// }
/// let mut input = Input::from_toml("'Steady Nerve' = 12")?;
/// assert_eq!(input.read::<Witch>()?.steady_nerve, 12);
/// input.set("steady-nerve", "21")?;
/// assert_eq!(input.read::<Witch>().unwrap_err().field(), "steady_nerve");
/// # Ok::<(), rules_core::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", transparent)]
pub struct Input(
    /// The root of the document.
    pub(crate) Node,
    /// The paths within `demon` that [`set`](Self::set) has overridden.
    #[serde(skip)]
    Vec<String>,
);

shaped_as_json!(Input);

impl Input {
    /// Decodes a file's `bytes` as UTF-8, or as UTF-16 after a byte order mark, which is removed.
    ///
    /// # Errors
    ///
    /// `out-of-range` for more than [`MAX_FILE`] bytes, and `syntax` for a malformed sequence.
    pub fn decode_text(bytes: &[u8]) -> Result<String, Refusal> {
        syntax::decode_text(bytes)
    }

    /// Parses a TOML document.
    ///
    /// # Errors
    ///
    /// `out-of-range` for more than [`MAX_FILE`] bytes or a million tokens, and `syntax`, with the
    /// line, for malformed TOML.
    pub fn from_toml(text: &str) -> Result<Self, Refusal> {
        syntax::parse_toml(text).map(Self::from_node)
    }

    /// Parses a JSON document.
    ///
    /// # Errors
    ///
    /// `out-of-range` for more than [`MAX_FILE`] bytes, and `syntax` for malformed JSON.
    pub fn from_json(text: &str) -> Result<Self, Refusal> {
        syntax::parse_json(text).map(Self::from_node)
    }

    /// Parses one command-line value: JSON, an inline TOML value, a bare list such as
    /// `[force, longer-time]`, or else plain text. `null` means no value.
    ///
    /// # Errors
    ///
    /// `out-of-range` as for [`from_toml`](Self::from_toml), and `syntax` for text that starts with
    /// a bracket or a quote and has none of these forms.
    pub fn from_typed(text: &str) -> Result<Self, Refusal> {
        syntax::parse_value(text).map(Self::from_node)
    }

    /// Overrides or adds the field at `path`, such as `summoner.bound[0].pow` or
    /// `summoner.bound.Grix.pow`. `value` has the syntax of [`from_typed`](Self::from_typed). If
    /// `path` ends in `+` or `-`, as in `pow+=2`, `value` is added to or subtracted from the field.
    ///
    /// An override of `demon.from` replaces the fields that its creature gives, except for those
    /// that are overridden too.
    ///
    /// # Errors
    ///
    /// Those of [`from_typed`](Self::from_typed) and [`put`](Self::put), and `invalid` if either
    /// operand of an increment is not an integer.
    pub fn set(&mut self, path: &str, value: &str) -> Result<(), Refusal> {
        let field = path.strip_suffix(['+', '-']).unwrap_or(path);
        let value = Self::from_typed(value).and_then(|value| match &path[field.len()..] {
            "" => Ok(value),
            "+" => self.add_to_field(field, value.read::<i32>()?.into()),
            _ => self.add_to_field(field, -i64::from(value.read::<i32>()?)),
        });
        self.put(field, value.map_err(|error| error.under(field.trim()))?)?;
        if is_within(field, "demon") {
            self.1.push(field.into());
        }
        Ok(())
    }

    /// Overrides or adds the field at `path`, and creates any missing tables above it.
    ///
    /// # Errors
    ///
    /// `invalid` unless `path` has 1 to 32 keys, and `unknown` if it names a field of a scalar or a
    /// list item that does not exist. The document is then unchanged.
    pub fn put(&mut self, path: &str, value: Self) -> Result<(), Refusal> {
        let keys = Vec::from_iter(keys(path));
        let is_valid = (1..=MAX_PATH_DEPTH).contains(&keys.len());
        ensure!(is_valid, messages::invalid_path("", truncate(path)));
        self.0.put(&keys, value.0).map_err(|error| error.under(path))
    }

    /// A copy of the top-level field `key`, which is compared after folding.
    pub fn get(&self, key: &str) -> Option<Self> {
        self.0.get(key).cloned().map(Self::from_node)
    }

    /// Removes and returns the top-level field `key`, which is compared after folding.
    pub fn remove(&mut self, key: &str) -> Option<Self> {
        let Node::Table(fields) = &mut self.0 else { return None };
        let index = fields.iter().position(|(name, _)| same_name(name, key))?;
        Some(Self::from_node(fields.remove(index).1))
    }

    /// The key and a copy of the value of each top-level field.
    ///
    /// # Errors
    ///
    /// `invalid` if the document is not a table, and `repeated` if two keys fold to the same name.
    pub fn fields(&self) -> Result<Vec<(&str, Self)>, Refusal> {
        let fields = loader::get_distinct_fields(&self.0)?.iter();
        Ok(fields.map(|(key, field)| (&**key, Self::from_node(field.clone()))).collect())
    }

    /// Deserializes the document as a `T`. Case and separators are ignored in keys and named
    /// values.
    ///
    /// # Errors
    ///
    /// A refusal of the first field that is unknown, repeated, missing, mistyped or invalid.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        loader::read(&self.0)
    }

    pub(crate) fn from_node(node: Node) -> Self {
        Self(node, Vec::new())
    }

    pub(crate) fn is_null(&self) -> bool {
        self.0 == Node::Null
    }

    /// The paths within `demon` that [`set`](Self::set) has overridden.
    pub(crate) fn overridden_demon_paths(&self) -> &[String] {
        &self.1
    }

    /// Expands a `path` that starts with the name of a list item, so that `Grix.pow` becomes
    /// `bound.Grix.pow`. Any other path is returned unchanged.
    pub(crate) fn qualify_item_path(&self, path: &str) -> String {
        let keys = Vec::from_iter(keys(path));
        let name = keys.first().filter(|key| self.0.get(key).is_none());
        let Some(list) = name.and_then(|name| self.0.find_list_with_item(name)) else {
            return path.into();
        };
        // An item's own fields take priority over those of a nested table, such as a pact's
        // creature.
        let field = keys.get(1).map_or("", |key| key.trim_end_matches(['+', '-']));
        let nested_key = match self.0.get_path(&[list, keys[0]]) {
            Some(item @ Node::Table(fields)) if item.get(field).is_none() => {
                fields.iter().find(|(_, value)| value.get(field).is_some()).map(|(key, _)| &**key)
            }
            _ => None,
        };
        let prefix = [list, keys[0]].into_iter().chain(nested_key);
        Vec::from_iter(prefix.chain(keys[1..].iter().copied())).join(".")
    }

    /// Returns the integer at `path` plus `increment`.
    fn add_to_field(&self, path: &str, increment: i64) -> Result<Self, Refusal> {
        let keys = Vec::from_iter(keys(path));
        if let Some((key, parent_keys)) = keys.split_last()
            && let Some(Node::Table(fields)) = self.0.get_path(parent_keys)
        {
            position(key, fields.iter().map(|(name, _)| &**name))?;
        }
        let current = self.0.get_path(&keys).and_then(|node| loader::read::<i32>(node).ok());
        let current = current.ok_or_else(|| messages::increment_of_non_number(""))?;
        Ok(Self::from_node(Node::Integer(i64::from(current) + increment)))
    }
}

impl TryFrom<&serde_json::Value> for Input {
    type Error = Refusal;

    fn try_from(value: &serde_json::Value) -> Result<Self, Refusal> {
        Self::from_json(&value.to_string())
    }
}
