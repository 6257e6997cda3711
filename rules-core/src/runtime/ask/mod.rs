//! Each operation as a request type and a reply type, both plain serde data. A reply's JSON is
//! what the command prints, so a front end only builds requests and displays replies.
//!
//! ```
//! use rules_core::runtime::{Registry, Serial, ask::*};
//!
//! fn answer(registry: &Registry, json: &str) -> Result<String, Box<dyn std::error::Error>> {
//!     let request: OddsRequest = serde_json::from_str(json)?;
//!     Ok(serde_json::to_string(&request.ask(registry, &Serial)?)?)
//! }
//! ```

mod about;
mod best;
mod campaign;
mod career;
mod compare;
mod odds;
mod play;
mod refused;
mod request;
mod roll;
mod solve;
mod sweep;

pub use self::{
    about::*, best::*, campaign::*, career::*, compare::*, odds::*, play::*, refused::*,
    request::*, roll::*, solve::*, sweep::*,
};
pub use super::analysis::ranking::Aim;
