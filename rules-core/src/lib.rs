#![doc = include_str!("../README.md")]
#![no_std]
#![warn(missing_debug_implementations)]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(feature = "runtime")]
extern crate std;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
pub mod about;
mod bestiary;
mod call;
pub mod campaign;
mod casting;
#[cfg(feature = "conformance")]
pub mod conformance;
pub mod data;
pub mod messages;
pub mod outcome;
pub mod resistance;
mod ritual;
pub mod roster;
#[cfg(feature = "runtime")]
pub mod runtime;
mod scenario_serde;
pub mod sheet;
mod summoner;
pub mod view;

pub use rules_engine::{
    self as engine, Budget, Code, Dice, Log, Maximise as _, Named, Odds, Performed, Probability,
    Procedure, Refusal, Seeded, Table, Throw, dice, ensure, open_dice, rand_core, refusals, secret,
};

pub use crate::{
    about::{About, Ruling},
    bestiary::Known,
    call::Call,
    campaign::{Campaign, Campaigner, Clock, Event, Halt, Passage, Span, Stage},
    casting::{CastingTime, TimeUnit},
    outcome::{Fate, Harm, Measures, Outcome, Outcomes as _, Summary},
    ritual::{Inputs, NoSwitches, Ritual, Scenario},
    sheet::Sheet,
    summoner::{DemonTemplate, Draft, Summoner},
    view::PlayerView,
};

/// The types and traits that a program which uses a ruleset needs in scope. Each ruleset re-exports
/// this module.
pub mod prelude {
    pub use crate::{
        Call, Campaign, DemonTemplate, Fate, Harm, Named, Outcome, PlayerView, Probability,
        Procedure, Refusal, Ritual, Scenario, Seeded, Span, Summoner, dice, engine::Maximise as _,
        outcome::Outcomes as _,
    };
}
