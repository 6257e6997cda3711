//! Tests of the ruleset against its rulebook.

mod campaign;
mod ritual;
