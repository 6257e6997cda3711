#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![warn(missing_debug_implementations)]

extern crate alloc;

mod action;
mod bestiary;
pub mod build;
mod campaign;
mod demon;
mod event;
mod house_rules;
pub mod messages;
mod outcome;
mod pact;
mod plan;
mod rank;
mod ritual;
mod rolls;
mod rulings;
mod specimens;
#[cfg(feature = "proptest")]
pub mod strategies;
mod summoner;

pub use rules_core::{self, prelude};

pub use crate::{
    action::Action,
    demon::{Demon, Generated},
    event::Event,
    house_rules::{RulingOverrides, Rulings},
    outcome::{Contest, Contested, Ending},
    pact::{BoundDemon, Term, Vessel},
    plan::Plan,
    rank::Rank,
    ritual::{Binding, RetryChoice},
    rolls::{Percentile, Skill},
    summoner::Wizard,
};

/// Adds the ritual `runequest`, its campaign and its career simulation to `registry`.
#[cfg(feature = "runtime")]
pub fn register(registry: &mut rules_core::runtime::Registry) {
    use rules_core::runtime::{Career, InertList};

    registry.add::<Binding>().add_campaign::<Wizard>();
    registry.add_career_with_list(
        Career {
            cast: Action::Cast,
            release: |wizard, before| wizard.bound.truncate(before.bound.len()),
        },
        InertList {
            field: "bound",
            get: |wizard| &wizard.bound,
            get_mut: |wizard| &mut wizard.bound,
            get_capacity: |wizard| wizard.manipulation_limit.try_into().ok(),
            can_expire: |_| false,
        },
    );
}
