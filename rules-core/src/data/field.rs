//! Wrappers through which the fields of a record are deserialized.

use serde::{Deserialize, Deserializer};

/// A deserialized field that has no `where` range.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Plain<T>(pub T);

/// A deserialized field that may be absent. Unlike `Option`, it adds no tag in binary formats.
#[derive(Debug)]
pub struct Omissible<T>(pub Option<T>);

impl<T> Default for Omissible<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Omissible<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(|value| Self(Some(value)))
    }
}
