//! The ritual `stormbringer-elemental`, and elementals once bound.
//!
//! ```
//! use ruleset_stormbringer::{Skills, Sorcerer, elemental::*, prelude::*};
//!
//! let sorcerer = Sorcerer { skills: Skills::all(70), ..Sorcerer::new(18, 20, 12) };
//! let (sylph, plan) = (Elemental::new(Element::Air), Plan::new(Intent::Bind));
//! let ritual: Summoning = Scenario::new(sorcerer, sylph, plan).prepare()?;
//! // 70% to summon, then 3 x POW to bind.
//! assert_eq!(format!("{:.0}", ritual.odds()?.fates().of(&Fate::Bound)), "42%");
//! # Ok::<(), Refusal>(())
//! ```

mod actions;
mod element;
mod outcome;
mod pact;
mod plan;
mod ritual;

pub use self::{
    element::{Element, Elemental},
    outcome::Ending,
    pact::BoundElemental,
    plan::{Intent, Plan},
    ritual::Summoning,
};
