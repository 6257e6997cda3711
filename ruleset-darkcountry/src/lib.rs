#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![warn(missing_debug_implementations)]

extern crate alloc;

mod action;
mod audience;
mod campaign;
mod demon;
mod entry;
mod event;
mod house_rules;
pub mod messages;
mod outcome;
mod plan;
mod ritual;
mod rulings;
mod specimens;
#[cfg(feature = "proptest")]
pub mod strategies;
mod summoner;
mod valax;

pub use rules_core::{self, prelude};

pub use crate::{
    action::{Action, Rite},
    audience::Audience,
    demon::Demon,
    entry::{Entry, Lore, Requirement, Research, Taboo, Terms},
    event::Event,
    house_rules::{RulingOverrides, Rulings},
    outcome::{Conjured, Ending, Reaction},
    plan::Plan,
    ritual::Conjuring,
    summoner::{Alignment, Class, Conjurer},
};

/// Adds the ritual `darkcountry`, its campaign and its career simulation to `registry`.
#[cfg(feature = "runtime")]
pub fn register(registry: &mut rules_core::runtime::Registry) {
    use rules_core::runtime::{Career, InertList};

    registry.add::<Conjuring>().add_campaign::<Conjurer>();
    registry.add_career_with_list(
        Career { cast: Action::Cast, release: |conjurer, _| conjurer.audience = None },
        InertList {
            field: "cursed_by",
            get: |conjurer| &conjurer.cursed_by,
            get_mut: |conjurer| &mut conjurer.cursed_by,
            get_capacity: |_| None,
            can_expire: |_| false,
        },
    );
}
