#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![warn(missing_debug_implementations)]

extern crate alloc;

mod action;
mod campaign;
mod demon;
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

pub use rules_core::{self, prelude};

pub use crate::{
    action::Action,
    demon::{Demon, Rank},
    event::Event,
    house_rules::{RulingOverrides, Rulings, SpecialSacrifice},
    outcome::{Ending, Summoned},
    plan::Plan,
    ritual::Summoning,
    summoner::Caster,
};

/// Adds the ritual `psy`, its campaign and its career simulation to `registry`.
#[cfg(feature = "runtime")]
pub fn register(registry: &mut rules_core::runtime::Registry) {
    use rules_core::runtime::{Career, InertList};

    registry.add::<Summoning>().add_campaign::<Caster>();
    registry.add_career_with_list(
        Career {
            cast: Action::Cast,
            release: |caster, before| caster.bound.truncate(before.bound.len()),
        },
        InertList {
            field: "bound",
            get: |caster| &caster.bound,
            get_mut: |caster| &mut caster.bound,
            get_capacity: |_| None,
            can_expire: |_| false,
        },
    );
}
