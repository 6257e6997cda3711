//! The summoner's state and character sheet.

use alloc::{boxed::Box, string::String, vec::Vec};

use rules_core::{DemonTemplate, Refusal, Sheet, Summoner, ensure, record};

use crate::{Demon, Rulings, messages};

record! {
    /// A character who summons demons with PSY.
    pub struct Caster {
        /// The PSY score.
        psy: i32 where 1..=999,
        /// Character level.
        level: i32 where 0..=999,
        /// The CON score before any sacrifice.
        con: i32 where 1..=999,
    } optional {
        /// The caster's name.
        name: String = String::new(),
        /// The demons bound to the caster.
        bound: Vec<Demon> = Vec::new(),
        /// CON sacrificed and not yet regained.
        con_lost: i32 where 0..=998 = 0,
        /// Minutes already passed towards the next point of CON.
        recovery: i32 where 0..=1439 = 0,
        /// The house rules of the caster's campaign.
        house_rules: Option<Box<Rulings>> = None,
    } checked by Caster::check_consistency
}

impl Caster {
    /// Returns `con` minus the points sacrificed and not yet regained.
    pub fn current_con(&self) -> i32 {
        self.con.saturating_sub(self.con_lost)
    }

    pub(crate) fn iter_demon_names(&self) -> impl Iterator<Item = &String> + Clone {
        self.bound.iter().map(|demon| &demon.name)
    }

    /// Checks `con_lost` against `con`, and `recovery` against `con_lost`.
    fn check_consistency(&self) -> Result<(), Refusal> {
        ensure!(
            self.current_con() >= 1,
            messages::con_lost_too_large("con_lost", self.con, self.con_lost)
        );
        rules_core::campaign::ensure_recovering(self.recovery, self.con_lost)
    }
}

impl Summoner for Caster {
    fn sheet(&self) -> Sheet {
        Sheet::named(&self.name)
            .number("PSY", self.psy)
            .number("level", self.level)
            .number("CON", self.current_con())
            .nonzero("CON to regain", self.con_lost)
    }

    fn demons(&self) -> Vec<Sheet> {
        self.bound.iter().map(Demon::sheet).collect()
    }
}
