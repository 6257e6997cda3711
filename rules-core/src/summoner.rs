//! The traits of a summoner and a demon, and the working copy through which a summoner changes.

use alloc::vec::Vec;

use rules_engine::Refusal;

use crate::{data::Validate, sheet::Sheet};

/// A character who summons. One summoner type may serve several rituals.
pub trait Summoner: Validate {
    /// Returns the summoner's character sheet, including what only the GM knows.
    fn sheet(&self) -> Sheet;

    /// Returns the sheet of each demon that the summoner holds.
    fn demons(&self) -> Vec<Sheet> {
        Vec::new()
    }

    /// Checks the limits on what a summoner may hold. A scenario may exceed them, but a campaign
    /// and the result of a ritual, action or wait may not.
    ///
    /// # Errors
    ///
    /// Returns a refusal of the field that exceeds its limit.
    fn check_limits(&self) -> Result<(), Refusal> {
        Ok(())
    }
}

/// The demon that a ritual summons. The trait is minimal, because the games' demons have no
/// attributes in common.
pub trait DemonTemplate: Validate {
    /// Returns the demon's name and stat block.
    fn sheet(&self) -> Sheet;
}

/// Checks the ranges of the summoner's fields, and then the game's limits.
pub(crate) fn validate_with_limits(summoner: &impl Summoner) -> Result<(), Refusal> {
    summoner
        .validate()
        .and_then(|()| summoner.check_limits())
        .map_err(|refusal| refusal.under("summoner"))
}

/// A working copy of a valid summoner, which is validated again before it is committed. Only this
/// crate creates one, so a hook that takes it never receives an out-of-range value.
#[derive(Debug)]
pub struct Draft<'a, S> {
    summoner: &'a mut S,
    pub(crate) saved: bool,
}

impl<'a, S> Draft<'a, S> {
    pub(crate) fn new(summoner: &'a mut S) -> Self {
        Self { summoner, saved: false }
    }

    /// Whether the summoner has just been loaded from a save, whose names must not change.
    pub fn is_saved(&self) -> bool {
        self.saved
    }

    /// Returns the summoner, for modification.
    pub fn open(self) -> &'a mut S {
        self.summoner
    }
}
