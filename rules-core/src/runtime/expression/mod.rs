//! The expression language of conditions, goals and wants.

pub(crate) mod condition;
pub(crate) mod given;
pub(crate) mod goal;
mod logic;
pub(crate) mod parser;
pub(crate) mod want;
