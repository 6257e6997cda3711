//! A `PATH=VALUE` override.

use alloc::string::String;
use core::str::FromStr;

use rules_engine::Refusal;
use serde::{Deserialize, Serialize};

use super::path::is_within;
use crate::runtime::messages::{self, truncate};

/// An override of one field, as on a command line: `summoner.pow=21`, or `summoner.pow+=2`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    /// The field's path. A trailing `+` or `-` makes the value an increment or a decrement.
    pub path: String,
    /// The value, in the syntax of [`Input::from_typed`](crate::runtime::Input::from_typed).
    pub value: String,
}

impl FromStr for Setting {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (path, value) =
            text.split_once('=').ok_or_else(|| messages::invalid_setting("", truncate(text)))?;
        Ok(Self { path: path.into(), value: value.into() })
    }
}

impl Setting {
    /// Whether it sets the field at `path` or one of that field's descendants.
    pub fn is_within(&self, path: &str) -> bool {
        is_within(&self.path, path)
    }
}
