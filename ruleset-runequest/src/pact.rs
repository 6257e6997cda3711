//! A bound demon, and the orders that it can be given.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::fmt;

use rules_core::{Named, Refusal, Sheet, ensure, record, resistance, variants, vocabulary};

use crate::{
    Event, Percentile, Skill,
    build::{AttackStats, Attribute, Build, Pick, Power},
    messages,
};

/// The minutes after the first of a day's special attacks at which they all return.
const MINUTES_PER_DAY: i32 = 24 * 60;

variants! {
    /// What a demon is bound into.
    #[derive(Default)]
    pub enum Vessel {
        /// The wizard personally.
        #[default]
        Wizard,
        /// An item, given by name.
        Item(String),
        /// A place, given by name.
        Place(String),
    }
}

impl fmt::Display for Vessel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wizard => f.write_str("the wizard"),
            Self::Item(name) | Self::Place(name) => f.write_str(name),
        }
    }
}

vocabulary! {
    /// How long a binding lasts.
    pub enum Term {
        /// Until the wizard releases or relinquishes the demon.
        Lasting = "lasting",
        /// For one service, not yet done.
        OneService = "one-service",
        /// Its one service is done, but it counts against the limit until it is released.
        Fulfilled = "fulfilled",
    }
}

record! {
    /// A demon on a wizard's roster. A ritual only counts them, so any field may be left out.
    pub struct BoundDemon {} optional {
        /// The demon's name.
        name: String = String::new(),
        /// The demon's rank.
        rank: Option<i32> where 1..=5 = None,
        /// The demon's POW.
        pow: Option<i32> where 1..=19998 = None,
        /// The number of strictures on the demon.
        strictures: i32 where 0..=999 = 0,
        /// The text of the strictures.
        wording: Vec<String> = Vec::new(),
        /// What the demon is bound into.
        vessel: Vessel = Vessel::Wizard,
        /// How long the binding lasts.
        term: Term = Term::Lasting,
        /// The demon's attributes and powers.
        build: Option<Box<Build>> = None,
        /// Special attacks made in the current day.
        attacks_made: i32 where 0..=99999 = 0,
        /// The minutes until the day's special attacks return.
        attacks_return: i32 where 0..=1440 = 0,
        /// POW spent from a crystalline heart.
        heart_spent: i32 where 0..=19998 = 0,
        /// POW that a magical adept has lent to the wizard's reserve.
        pow_lent: i32 where 0..=19998 = 0,
    } checked by BoundDemon::check_consistency
}

/// Returns `value`, or refuses `field` if neither the action nor the roster gave one.
pub(crate) fn require_recorded(field: &str, value: Option<i32>) -> Result<i32, Refusal> {
    value.ok_or_else(|| messages::not_on_record(field))
}

impl BoundDemon {
    /// Returns `given`, or else the recorded rank. Refuses a demon that already has a build.
    pub(crate) fn resolve_unbuilt_rank(&self, given: Option<i32>) -> Result<i32, Refusal> {
        ensure!(self.build.is_none(), messages::already_built("demon"));
        require_recorded("rank", given.or(self.rank))
    }

    /// Gives the demon `build`, and returns the event that reports it.
    pub(crate) fn set_build(&mut self, build: Build) -> Event {
        let build = self.build.insert(build.into()).clone();
        Event::Described { demon: self.name.clone(), build }
    }

    /// Checks the rank, the POW and the POW spent or lent against the build, if there is one.
    fn check_consistency(&self) -> Result<(), Refusal> {
        let Some(build) = &self.build else { return Ok(()) };
        let is_consistent = self.rank.is_none_or(|rank| rank == build.rank)
            && self.pow.is_none_or(|pow| pow == build.pow());
        ensure!(is_consistent, messages::bound_build_mismatch("build", build.rank, build.pow()));
        Refusal::check_range("heart_spent", self.heart_spent, 0..=build.pow())?;
        Refusal::check_range("pow_lent", self.pow_lent, 0..=build.pow() - 1)
    }

    /// Returns the build, if the demon has one and still takes orders.
    fn get_commandable_build(&self) -> Result<&Build, Refusal> {
        ensure!(self.term != Term::Fulfilled, messages::service_fulfilled("demon"));
        self.build.as_deref().ok_or_else(|| messages::not_built("demon"))
    }

    /// Returns the build, if the demon still takes orders and has `power`.
    fn get_build_with_power(&self, power: Power) -> Result<&Build, Refusal> {
        let build = self.get_commandable_build()?;
        ensure!(build.has(power), messages::power_not_held("demon", power));
        Ok(build)
    }

    /// Returns the roll for `skill`, with the bonuses of its powers and `modifier` added.
    pub(crate) fn prepare_skill_roll(
        &self,
        skill: Skill,
        modifier: i32,
    ) -> Result<Percentile, Refusal> {
        let build = self.get_commandable_build()?;
        let get_skill = |attribute: Attribute| {
            build.skill(attribute).ok_or_else(|| {
                messages::attribute_too_low("skill", attribute.words(), build.attribute(attribute))
            })
        };
        let chance = match skill {
            Skill::Of(attribute) => get_skill(attribute)?,
            Skill::Attack if build.has(Power::ImprovedFighting) => {
                get_skill(Attribute::Dex)? + build.get_fighting_bonus()
            }
            Skill::Attack => get_skill(Attribute::Dex)?,
            Skill::Hide => {
                get_skill(Attribute::Dex)?
                    + build.picks.iter().map(Pick::get_hide_bonus).fold(0, i32::max)
            }
            Skill::Track => self.get_build_with_power(Power::Tracking)?.get_tracking_chance(),
        };
        Ok(Percentile(chance + modifier))
    }

    /// Returns the roll of the governing attribute of `power` against the value `against`. Each
    /// point of difference is worth `step` percentage points.
    pub(crate) fn prepare_contest(
        &self,
        power: Power,
        against: i32,
        step: i32,
    ) -> Result<Percentile, Refusal> {
        let build = self.get_build_with_power(power)?;
        let attribute =
            power.governed_by().iter().map(|attribute| build.attribute(*attribute)).max();
        let bonus = if power == Power::Appeal { 25 } else { 0 };
        Ok(Percentile(
            resistance::unclamped_chance(attribute.unwrap_or(0), against, step) as i32 + bonus,
        ))
    }

    /// Spends one of the day's special attacks, and returns its roll to hit.
    pub(crate) fn spend_special_attack(&mut self) -> Result<Percentile, Refusal> {
        let AttackStats { chance, uses_per_day } =
            self.get_build_with_power(Power::SpecialAttack)?.pool_special_attacks();
        ensure!(
            self.attacks_made < uses_per_day,
            messages::no_special_attacks_left("demon", uses_per_day)
        );
        if self.attacks_made == 0 {
            self.attacks_return = MINUTES_PER_DAY;
        }
        self.attacks_made += 1;
        Ok(Percentile(chance))
    }

    /// Spends 1 POW from a crystalline heart for each of `hit_points`.
    pub(crate) fn heal(&mut self, hit_points: i32) -> Result<(), Refusal> {
        let remaining_pow =
            self.get_build_with_power(Power::CrystallineHeart)?.pow() - self.heart_spent;
        ensure!(
            hit_points <= remaining_pow,
            messages::healing_too_large("hit_points", remaining_pow, hit_points)
        );
        self.heart_spent += hit_points;
        Ok(())
    }

    /// Records a magical adept's loan of `pow`. It must keep 1 POW.
    pub(crate) fn lend_pow(&mut self, pow: i32) -> Result<(), Refusal> {
        let available_pow =
            self.get_build_with_power(Power::MagicalAdept)?.pow() - 1 - self.pow_lent;
        ensure!(pow <= available_pow, messages::loan_too_large("pow", available_pow, pow));
        self.pow_lent += pow;
        Ok(())
    }

    /// Returns the demon's sheet: its stat block, then the terms of its binding.
    pub(crate) fn sheet(&self) -> Sheet {
        let sheet = Sheet::named(&self.name);
        let sheet = match &self.build {
            Some(build) => build.add_to_sheet(sheet),
            None => sheet.number("rank", self.rank).number("POW", self.pow),
        };
        sheet
            .nonzero("strictures", self.strictures)
            .list("wording", &self.wording)
            .text("bound to", &self.vessel)
            .text("term", self.term)
            .nonzero("special attacks made", self.attacks_made)
            .nonzero("heart POW spent", self.heart_spent)
            .nonzero("POW lent", self.pow_lent)
    }
}
