//! The summoner's state and character sheet.

use alloc::{boxed::Box, string::String, vec::Vec};

use rules_core::{Refusal, Sheet, Summoner, ensure, record};

use crate::{BoundDemon, Rulings, build::Build, messages};

record! {
    /// A character who summons and binds demons.
    pub struct Wizard {
        /// Permanent personal POW.
        pow: i32 where 1..=999,
        /// The Wizardry skill, as a percentage.
        wizardry: i32 where 0..=9999,
        /// The Manipulation Limit. The author's later post gives INT / 3, rounded up.
        manipulation_limit: i32 where 0..=999,
    } optional {
        /// The wizard's name.
        name: String = String::new(),
        /// POW in a familiar or other store, which takes damage first.
        reserve_pow: i32 where 0..=9999 = 0,
        /// The demons that the wizard has bound.
        bound: Vec<BoundDemon> = Vec::new(),
        /// Damage to personal POW that has not yet healed.
        pow_lost: i32 where 0..=999 = 0,
        /// Progress towards healing the next point of POW, which heals at 120.
        recovery: i32 where 0..=119 = 0,
        /// Whether the wizard is resting, and so heals four times as fast.
        resting: bool = false,
        /// The demon that the wizard is building.
        design: Option<Box<Build>> = None,
        /// The number of designs that the wizard has discarded.
        discarded: i32 where 0..=999999 = 0,
        /// The house rules of the wizard's campaign.
        house_rules: Option<Box<Rulings>> = None,
    } checked by Wizard::check_consistency
}

impl Wizard {
    /// Returns `pow` minus the damage that has not yet healed.
    pub fn current_pow(&self) -> i32 {
        self.pow.saturating_sub(self.pow_lost)
    }

    pub(crate) fn iter_demon_names(&self) -> impl Iterator<Item = &String> + Clone {
        self.bound.iter().map(|demon| &demon.name)
    }

    /// Checks `recovery` against `pow_lost`, and `pow_lost` against `pow`.
    fn check_consistency(&self) -> Result<(), Refusal> {
        rules_core::campaign::ensure_recovering(self.recovery, self.pow_lost)?;
        Refusal::check_range("pow_lost", self.pow_lost, 0..=self.pow)
    }
}

impl Summoner for Wizard {
    fn sheet(&self) -> Sheet {
        Sheet::named(&self.name)
            .number("POW", self.current_pow())
            .nonzero("POW to heal", self.pow_lost)
            .number("Wizardry", self.wizardry)
            .number("Manipulation Limit", self.manipulation_limit)
            .nonzero("reserve POW", self.reserve_pow)
            .flag("resting", self.resting)
            .nonzero("designs discarded", self.discarded)
    }

    fn demons(&self) -> Vec<Sheet> {
        let design = self
            .design
            .iter()
            .map(|build| build.add_to_sheet(Sheet::named("The design, not yet summoned")));
        self.bound.iter().map(BoundDemon::sheet).chain(design).collect()
    }

    fn check_limits(&self) -> Result<(), Refusal> {
        let limit = self.manipulation_limit;
        ensure!(
            self.bound.len() as i32 <= limit,
            messages::roster_over_limit("bound", limit, self.bound.len())
        );
        Ok(())
    }
}
