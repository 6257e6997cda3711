//! Resets fields of a summoner to their initial values between the casts of a career.

use alloc::{string::String, vec::Vec};

use rules_engine::{Refusal, ensure, names::position};
use serde_json::Value;

use crate::runtime::{
    input::{Input, keys},
    messages::{self, truncate},
};

/// A summoner's initial state, and the fields to reset to it.
pub(super) struct Restorer {
    initial_summoner: Value,
    /// The JSON pointer of each field.
    pointers: Vec<String>,
}

impl Restorer {
    /// Resolves `paths`, which may have any spelling, against `initial_summoner`.
    pub fn new(initial_summoner: Value, paths: &[String]) -> Result<Self, Refusal> {
        let pointers = paths.iter().map(|path| to_json_pointer(&initial_summoner, path));
        let pointers =
            pointers.collect::<Result<_, _>>().map_err(|error| error.under("restore"))?;
        Ok(Self { initial_summoner, pointers })
    }

    pub fn is_empty(&self) -> bool {
        self.pointers.is_empty()
    }

    /// Whether the whole of the top-level field `name` is reset.
    pub fn resets_field(&self, name: &str) -> bool {
        self.pointers.iter().any(|pointer| pointer[1..] == *name)
    }

    /// Resets the fields of `summoner` and, if any changed, passes the result to `commit`.
    ///
    /// If `commit` refuses another field, that field is reset too, and `commit` is retried. For
    /// example, progress towards healing is invalid once the damage has been reset.
    pub fn restore(
        &self,
        mut summoner: Value,
        commit: &mut dyn FnMut(&Input) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut is_changed = false;
        for pointer in &self.pointers {
            is_changed |= self.reset_field(&mut summoner, pointer);
        }
        if !is_changed {
            return Ok(());
        }
        while let Err(error) = commit(&Input::try_from(&summoner)?) {
            let pointer = to_json_pointer(&self.initial_summoner, error.field());
            if !pointer.is_ok_and(|pointer| self.reset_field(&mut summoner, &pointer)) {
                return Err(error);
            }
        }
        Ok(())
    }

    /// Resets the field at `pointer`, and returns whether its value changed.
    fn reset_field(&self, summoner: &mut Value, pointer: &str) -> bool {
        match (summoner.pointer_mut(pointer), self.initial_summoner.pointer(pointer)) {
            (Some(current), Some(initial)) if current != initial => {
                current.clone_from(initial);
                true
            }
            _ => false,
        }
    }
}

/// Converts `path`, with or without the prefix `summoner.`, to a JSON pointer into `summoner`.
fn to_json_pointer(summoner: &Value, path: &str) -> Result<String, Refusal> {
    let (mut keys, mut pointer, mut current) = (keys(path).peekable(), String::new(), summoner);
    keys.next_if(|key| key.eq_ignore_ascii_case("summoner"));
    for key in keys {
        let Value::Object(fields) = current else {
            return Err(messages::unknown_summoner_field(path));
        };
        let index = position(key, fields.keys().map(String::as_str))?;
        let (key, child) = fields.iter().nth(index).expect("`position` returns a valid index");
        pointer.extend(["/", key]);
        current = child;
    }
    ensure!(!pointer.is_empty(), messages::missing_restore_field("", truncate(path)));
    Ok(pointer)
}
