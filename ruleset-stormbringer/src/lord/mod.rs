//! The ritual `stormbringer-lord`: Elemental Rulers, Beast Lords, and the Lords of Law and Chaos.
//!
//! ```
//! use ruleset_stormbringer::{Sorcerer, lord::*, prelude::*};
//!
//! let arioch = Lord::new(Kind::ChaosLord, "Arioch".into());
//! let plan = Plan { human_sacrifices: Some(2), ..Plan::default() };
//! let ritual: Summoning = Scenario::new(Sorcerer::new(20, 28, 12), arioch, plan).prepare()?;
//! assert_eq!(ritual.odds()?.fates().of(&Fate::Parley).to_string(), "3/10");
//! # Ok::<(), Refusal>(())
//! ```

mod actions;
mod avatar;
mod demon;
mod kind;
mod outcome;
mod plan;
mod ritual;

pub use self::{
    avatar::Avatar,
    demon::Lord,
    kind::{Kind, NamedLord},
    outcome::Ending,
    plan::Plan,
    ritual::Summoning,
};
