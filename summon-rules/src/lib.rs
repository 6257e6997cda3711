#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![warn(missing_debug_implementations)]

#[cfg(feature = "runtime")]
mod registry;

pub use rules_core::{self, *};
#[cfg(feature = "darkcountry")]
pub use ruleset_darkcountry as darkcountry;
#[cfg(feature = "psy")]
pub use ruleset_psy as psy;
#[cfg(feature = "runequest")]
pub use ruleset_runequest as runequest;
#[cfg(feature = "script")]
pub use ruleset_script as script;
#[cfg(feature = "stormbringer")]
pub use ruleset_stormbringer as stormbringer;
#[cfg(feature = "tde")]
pub use ruleset_tde as tde;

#[cfg(feature = "runtime")]
pub use crate::registry::{built_in, built_in_rituals};
