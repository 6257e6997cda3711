//! A campaign's actions at run time: reading them, listing the legal ones, and parsing words.

mod catalog;
mod field;
mod form;
mod matcher;
pub mod messages;
mod query;
mod reader;
mod shape;
mod update;

pub(super) use self::reader::read_action;
pub use self::{
    field::{Field, LegalAction},
    form::{ActionQuery, Understood},
    update::Update,
};

/// The summoner's field in which a game keeps a campaign's house rules.
pub(super) const HOUSE_RULES: &str = "house_rules";
