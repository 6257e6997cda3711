//! A host's data, declared with the macros that `summon-rules` and a game crate re-export.
//!
//! It must compile with and without the `runtime` feature, which only its tests enable.
#![no_std]

extern crate alloc;

#[cfg(compile_errors)]
mod compile_errors;

use alloc::{boxed::Box, vec::Vec};

use serde::{Deserialize, Serialize};
use summon_rules::{Refusal, data::Validate, record, variants, vocabulary};

/// A host's own type, which has no JSON Schema.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntityId(pub u32);

impl Validate for EntityId {
    fn validate(&self) -> Result<(), Refusal> {
        Refusal::check_range("", self.0, 1..=99)
    }
}

record! {
    /// Fields of the host's type.
    pub struct Familiar {
        /// Its entity.
        entity: EntityId,
        /// Its owner.
        owner: Option<EntityId>,
    } optional {
        /// Its home.
        home: EntityId = EntityId(1),
        /// Its offspring.
        offspring: Vec<Familiar> = Vec::new(),
    }
}

variants! {
    /// Variants that hold the host's type.
    pub enum Order {
        /// Follow an entity.
        Follow(EntityId),
        /// Guard an entity.
        Guard {
            /// The entity.
            target: EntityId,
            /// The duration.
            hours: u8 where 1..=limits::MAX_HOURS,
        },
        /// Repeat an order.
        Repeat(Box<Self>),
    }
}

vocabulary! {
    /// Named values.
    pub enum Mood {
        /// It is calm.
        Calm = "calm",
    }
}

record! {
    /// A field of each integer type.
    pub struct Integers {} optional {
        /// An `i8`.
        i8: i8 where -5..=5 = 0,
        /// An `i16`.
        i16: i16 where -5..=5 = 0,
        /// An `i32`.
        i32: i32 where -5..=5 = 0,
        /// An `i64`.
        i64: i64 where -5..=5 = 0,
        /// An `i128`.
        i128: i128 where -5..=5 = 0,
        /// An `isize`.
        isize: isize where -5..=5 = 0,
        /// A `u8`.
        u8: u8 where 0..=5 = 0,
        /// A `u16`.
        u16: u16 where 0..=5 = 0,
        /// A `u32`.
        u32: u32 where 0..=5 = 0,
        /// A `u64`.
        u64: u64 where 0..=5 = 0,
        /// A `u128`.
        u128: u128 where 0..=5 = 0,
        /// A `usize`.
        usize: usize where 0..=5 = 0,
        /// An optional integer.
        option: Option<u16> where 1..=5 = None,
        /// An array of integers.
        array: [u8; 2] where 1..=5 = [1, 2],
        /// An integer with no range.
        unbounded: u64 = 0,
    }
}

const MAX_MODIFIER: i16 = 20;

mod limits {
    pub const MAX_HOURS: u8 = 24;
}

record! {
    /// Each form of bound.
    pub struct Bounds {
        /// A constant.
        modifier: i16 where -MAX_MODIFIER..=MAX_MODIFIER,
    } optional {
        /// A path and an expression.
        hours: u8 where (limits::MAX_HOURS / 2)..=limits::MAX_HOURS = 12,
        /// The record's own constant.
        level: u8 where 1..=Bounds::MAX_LEVEL = 1,
        /// More than 32 bits.
        gold: u64 where 5_000_000_000..=u64::MAX = 5_000_000_000,
        /// More than 127 bits.
        serial: u128 where 1..=u128::MAX = 1
    }
}

impl Bounds {
    const MAX_LEVEL: u8 = 9;
}

/// The macros, by way of a game crate alone.
pub mod through_game {
    ruleset_psy::rules_core::record! {
        /// A record that holds the game's types.
        pub struct Patron {
            /// The patron's rank.
            rank: ruleset_psy::Rank,
        }
    }

    ruleset_psy::rules_core::variants! {
        /// An enum that holds the game's types.
        pub enum Visit {
            /// The patron arrives.
            Arrival(Patron),
        }
    }

    ruleset_psy::rules_core::vocabulary! {
        /// Named values.
        pub enum Omen {
            /// A comet.
            Comet = "comet",
        }
    }
}
