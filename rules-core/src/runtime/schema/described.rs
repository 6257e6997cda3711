//! The bounds that the run-time layer needs on a ritual.

use schemars::JsonSchema;
use serde::Serialize;

use crate::Ritual;

/// A ritual that has JSON Schemas and can be shared between threads. It is implemented for every
/// ritual whose inputs come from [`record!`](crate::record) and whose detail can be serialized.
pub trait Described:
    Ritual<
        Summoner: JsonSchema + Send + Sync,
        Demon: JsonSchema + Send + Sync,
        Plan: JsonSchema + Send + Sync,
        Rulings: JsonSchema + Send + Sync,
        Detail: Serialize,
    > + Send
    + Sync
    + 'static
{
}

impl<R> Described for R where
    R: Ritual<
            Summoner: JsonSchema + Send + Sync,
            Demon: JsonSchema + Send + Sync,
            Plan: JsonSchema + Send + Sync,
            Rulings: JsonSchema + Send + Sync,
            Detail: Serialize,
        > + Send
        + Sync
        + 'static
{
}
