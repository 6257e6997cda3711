//! Building a demon: demon points, attributes and powers.
//!
//! A player calls [`Build::start`] and then [`Build::take`] for each [`Step`]. A GM calls
//! [`Build::generate`]. A [`Build`] displays as its stat block.
//!
//! ```
//! use ruleset_runequest::{Demon, build::*, prelude::*};
//!
//! let mut rng = Seeded::new(3);
//! let mut build = Build::start(&Blueprint::new(2, 76), &mut rng)?;
//! build.take(&Step::Choose(Power::Wings), &mut rng)?;
//! build.take(&Step::Assign(Attributes { dex: 14, added_pow: 2, ..Attributes::default() }), &mut rng)?;
//! assert_eq!(build.skill(Attribute::Dex), Some(14 * 5 + 14 * 2));
//! assert_eq!(Demon::built(build)?.bonus_pow, 2);
//! # Ok::<(), Refusal>(())
//! ```

mod attributes;
mod compatibility;
mod design;
mod figures;
mod generate;
mod pick;
mod pick_validation;
mod power;
#[cfg(feature = "runtime")]
mod request;
mod rolls;
mod seed_roll;
mod stat_block;
mod steps;

#[cfg(feature = "runtime")]
pub use self::request::{DemonReply, DemonRequest, ListedFigure, ListedPower};
pub use self::{
    attributes::{Attribute, Attributes},
    design::{ARMOUR_COST, Build, PICK_COST},
    figures::{Amount, Figure},
    generate::GenerationOptions,
    pick::{Aspect, Details, Enhancement, Extension, Location, Pick},
    power::{Form, Power},
    rolls::{Blueprint, InitialRoll, InitialStats, PickResult, PickRoll},
    steps::Step,
};
pub(crate) use self::{figures::AttackStats, seed_roll::generate_with_rolled_seed};
