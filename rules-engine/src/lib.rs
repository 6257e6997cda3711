#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![warn(missing_debug_implementations)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod answer;
pub mod best;
pub mod dice;
pub mod driver;
mod error;
mod forms;
pub mod log;
pub mod messages;
pub mod names;
pub mod probability;
mod procedure;
mod table;
pub mod template;
mod text;

pub use rand_core;

pub use crate::{
    answer::{Answer, Need, Options, Progress},
    best::Maximise,
    dice::{Dice, OpenDice, Seeded},
    driver::Budget,
    error::{Code, Refusal},
    log::{Log, secret},
    names::Named,
    probability::{Fraction, Odds, Probability},
    procedure::{Performed, Procedure, Throw},
    table::{Table, Test},
};
