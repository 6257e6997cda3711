#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![warn(missing_debug_implementations)]

extern crate alloc;

mod action;
mod bestiary;
mod campaign;
mod demon;
pub mod elemental;
mod event;
mod house_rules;
pub mod lord;
pub mod messages;
mod outcome;
mod pact;
mod plan;
mod ritual;
pub mod rolls;
mod rulings;
mod servant_actions;
mod settlement;
mod specimens;
#[cfg(feature = "proptest")]
pub mod strategies;
mod summoner;

pub use rules_core::{self, prelude};

pub use crate::{
    action::{Action, Appeal, Host, Wish},
    demon::{Attributes, Barrier, Class, Demon, Traits, Variety},
    event::Event,
    house_rules::{RulingOverrides, Rulings},
    outcome::{Aftermath, Ending, Runaways, Summoned},
    pact::{Bargain, Keeper, Servant},
    plan::{Intent, Plan, Sacrifice},
    ritual::Summoning,
    summoner::{Physique, Skills, Sorcerer},
};

/// Registers the rituals `stormbringer`, `stormbringer-elemental` and `stormbringer-lord`, their
/// careers, and the campaign `stormbringer`.
#[cfg(feature = "runtime")]
pub fn register(registry: &mut rules_core::runtime::Registry) {
    use rules_core::runtime::{Career, InertList};

    registry.add::<Summoning>().add::<elemental::Summoning>().add::<lord::Summoning>();
    registry.add_campaign::<Sorcerer>();
    let release = |sorcerer: &mut Sorcerer, before: &Sorcerer| {
        sorcerer.bound.truncate(before.bound.len());
        sorcerer.bargains.truncate(before.bargains.len());
        sorcerer.bound_elementals.truncate(before.bound_elementals.len());
    };
    // `bound` is not an `InertList`, since each bound demon rolls in a revolt.
    registry.add_career_with_list(
        Career { cast: Action::Cast, release },
        InertList {
            field: "bargains",
            get: |sorcerer| &sorcerer.bargains,
            get_mut: |sorcerer| &mut sorcerer.bargains,
            get_capacity: |_| None,
            can_expire: |bargain| bargain.demon.leaves_in > 0,
        },
    );
    registry.add_career_with_list(
        Career { cast: Action::CastElemental, release },
        InertList {
            field: "bound_elementals",
            get: |sorcerer| &sorcerer.bound_elementals,
            get_mut: |sorcerer| &mut sorcerer.bound_elementals,
            get_capacity: |_| None,
            can_expire: |_| false,
        },
    );
    registry.add_career(Career { cast: Action::CastLord, release });
}
