//! JSON Schemas of scenarios and actions: generating them, and reading them.

pub(crate) mod bestiary;
mod defaults;
mod described;
mod generate;
mod scenario;
mod view;

pub use self::described::Described;
pub(crate) use self::{
    defaults::{remove_defaults, remove_nulls},
    generate::get_schema,
    view::SchemaView,
};
