//! The conformance kit, which checks a ritual against each of the engine's guarantees.
//!
//! It shows that the drivers agree and that a ruleset's data is valid. It cannot show that the
//! rule matches its rulebook, which requires independently computed [`known_answers()`].
//! [`check_campaign`] does for a campaign what [`check`] does for a ritual, and a [`CheckRequest`]
//! runs the kit over the ranges of a ritual that is known only by name.

mod campaign;
mod drivers;
mod failure;
mod field_domain;
mod known_answers;
mod laws;
mod passed;
mod request;
mod ritual;

pub use self::{
    campaign::{Move, check_actions, check_campaign},
    failure::{Check, Failure},
    known_answers::known_answers,
    passed::{BestPlayStatus, Passed},
    request::{CheckReply, CheckRequest, FailedInput},
    ritual::{check, check_procedure, check_ritual},
};
