#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![warn(missing_debug_implementations)]

extern crate alloc;

mod action;
mod campaign;
mod check;
mod demon;
mod event;
mod house_rules;
pub mod messages;
mod outcome;
mod pact;
mod plan;
mod ritual;
mod rulings;
mod service;
mod specimens;
mod stats;
#[cfg(feature = "proptest")]
pub mod strategies;
mod summoner;

pub use rules_core::{self, prelude};

pub use crate::{
    action::Action,
    check::{Checked, SkillCheck},
    demon::{Creature, Kind},
    event::Event,
    house_rules::{RulingOverrides, Rulings},
    outcome::{Aftermath, Ending, Invoked, POISON_DAMAGE},
    pact::Pact,
    plan::{Modification, Plan},
    ritual::Invocation,
    service::{Duty, Order, Service},
    stats::{Attack, Improvement, Mental, Physical, Spell, Stats},
    summoner::Mage,
};

/// Registers the ritual `tde`, its career, and the campaign `tde`.
#[cfg(feature = "runtime")]
pub fn register(registry: &mut rules_core::runtime::Registry) {
    use rules_core::runtime::{Career, InertList};

    registry.add::<Invocation>().add_campaign::<Mage>();
    registry.add_career_with_list(
        Career {
            cast: Action::Cast,
            release: |mage, before| {
                mage.pacts.retain(|pact| {
                    before.pacts.iter().any(|earlier| earlier.creature.name == pact.creature.name)
                })
            },
        },
        InertList {
            field: "pacts",
            get: |mage| &mage.pacts,
            get_mut: |mage| &mut mage.pacts,
            get_capacity: |_| None,
            can_expire: |_| true,
        },
    );
}
