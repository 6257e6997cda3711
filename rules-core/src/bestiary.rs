//! The entries of a ritual's bestiary.

use alloc::string::String;

use crate::summoner::DemonTemplate;

/// A creature that a game's sources name: one entry of a [`Ritual::bestiary`](crate::Ritual::bestiary).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Known<D> {
    /// The creature's name, which is the value of `from` in a scenario file.
    pub name: String,
    /// The creature's fields, or `None` if the sources give only its name.
    pub demon: Option<D>,
    /// The names of the fields that a summoning requires and that no source gives.
    pub needs: &'static [&'static str],
}

impl<D: DemonTemplate> From<D> for Known<D> {
    /// Creates an entry that has the name on the sheet of `demon`.
    fn from(demon: D) -> Self {
        Self { name: demon.sheet().name, demon: Some(demon), needs: &[] }
    }
}

impl<D> Known<D> {
    /// Creates an entry for a creature of which the sources give only the `name`.
    pub fn only_by_name(name: &str) -> Self {
        Self { name: name.into(), demon: None, needs: &[] }
    }

    /// Sets the names of the `fields` that the GM must supply.
    #[must_use]
    pub fn needing(self, fields: &'static [&'static str]) -> Self {
        Self { needs: fields, ..self }
    }
}
