//! The steps that build a demon, and what each costs.

use rules_core::{
    Halt, Log, Procedure, Refusal, Stage,
    data::{MAX_LIST, Validate},
    ensure,
    rand_core::Rng,
    variants,
};

use super::{
    Attributes, Blueprint, Build, Details, Enhancement, Extension, InitialRoll, InitialStats,
    PICK_COST, Pick, PickResult, PickRoll, Power,
};
use crate::messages;

/// The maximum of [`Build::points`].
const MAX_POINTS: i32 = 19_998;

variants! {
    /// One step in building a demon.
    #[non_exhaustive]
    pub enum Step {
        /// Sets the attributes, at 1 demon point each. A later assignment replaces an earlier one.
        Assign(Attributes),
        /// Spends a pick to roll on a table of the demon's rank or lower.
        Roll {
            /// The number of the power table.
            table: i32 where 1..=4,
        },
        /// Spends a new pick to replace a power with another roll on its table. Nothing is refunded.
        Reroll {
            /// The index of the power among the demon's picks.
            pick: i32 where 0..=999,
        },
        /// Chooses a power: two picks from the demon's own table, and one from a lower. After a
        /// Choice, it is one pick from the table that was rolled, and none from a lower.
        Choose(Power),
        /// Spends a pick on a power that the demon has.
        Enhance {
            /// The index of the power among the demon's picks.
            pick: i32 where 0..=999,
            /// The enhancement to buy.
            enhancement: Enhancement,
        },
        /// Sets the details of a power, at no cost.
        Specify {
            /// The index of the power among the demon's picks.
            pick: i32 where 0..=999,
            /// The details, which replace any earlier ones.
            details: Details,
        },
        /// Sets the armour of a demon with that power, at 2 demon points each.
        Armour {
            /// The demon's total armour points.
            points: i32 where 0..=9999,
        },
    }
}

impl Build {
    /// Rolls a new demon's POW and demon points. It starts with 1 each in CON, SIZ and INT.
    ///
    /// # Errors
    ///
    /// Refuses a `blueprint` that [`InitialRoll::of`] refuses.
    pub fn start(blueprint: &Blueprint, rng: &mut (impl Rng + ?Sized)) -> Result<Self, Refusal> {
        let stats = InitialRoll::of(blueprint)?.perform(rng)?;
        Ok(Self::new(blueprint.rank, stats.points, stats.pow))
    }

    /// Applies `step`, and returns the log of its dice. To supply the dice or see a step's odds,
    /// take it in a campaign.
    ///
    /// # Errors
    ///
    /// Refuses a build that is not valid, and a `step` that the rules or the remaining demon points
    /// do not allow. A refused step changes nothing and draws no dice.
    pub fn take(&mut self, step: &Step, mut rng: &mut (impl Rng + ?Sized)) -> Result<Log, Refusal> {
        self.validate()?;
        step.validate()?;
        let mut next = self.clone();
        let log = Stage::<()>::alone(&mut rng, |stage| next.take_on(step, stage))?;
        *self = next;
        Ok(log)
    }

    /// Does the same as [`start`](Self::start), with the dice of a campaign's `stage`.
    pub(crate) fn start_on<E>(
        blueprint: &Blueprint,
        stage: &mut Stage<'_, E>,
    ) -> Result<Self, Halt> {
        let stats = stage.run(&InitialRoll::of(blueprint)?, InitialStats::summary)?;
        Ok(Self::new(blueprint.rank, stats.points, stats.pow))
    }

    /// Builds the demon that the GM describes, with exactly as many demon points as it costs.
    pub(crate) fn from_description_on<E>(
        rank: i32,
        pow: i32,
        attributes: Attributes,
        powers: &[Power],
        stage: &mut Stage<'_, E>,
    ) -> Result<Self, Halt> {
        let mut build = Self { attributes, ..Self::new(rank, MAX_POINTS, pow) };
        powers.iter().try_for_each(|power| build.take_on(&Step::Choose(*power), stage))?;
        Ok(Self { points: build.points - build.points_left().max(0), ..build })
    }

    /// Applies `step` with the dice of a campaign's `stage`.
    pub(crate) fn take_on<E>(&mut self, step: &Step, stage: &mut Stage<'_, E>) -> Result<(), Halt> {
        self.take_with(step, |roll| Ok(*stage.run(&roll, PickResult::summary)?))
    }

    /// Applies `step`, and calls `roll` for any dice. Every refusal is raised before that call.
    pub(super) fn take_with<E: From<Refusal>>(
        &mut self,
        step: &Step,
        roll: impl FnOnce(PickRoll) -> Result<PickResult, E>,
    ) -> Result<(), E> {
        match step {
            Step::Assign(attributes) => self.attributes = *attributes,
            Step::Roll { table } => {
                ensure!(*table <= self.rank, messages::table_above_rank("table", self.rank, table));
                self.check_no_pending_choice()?;
                self.pay_picks(1)?;
                self.add_pick(roll(PickRoll::on_table(*table)?)?);
            }
            Step::Reroll { pick } => {
                let table = self.get_pick_mut(*pick)?.power.table();
                self.check_no_pending_choice()?;
                self.remove_pick(*pick as usize);
                self.pay_picks(1)?;
                self.add_pick(roll(PickRoll::on_table(table)?)?);
            }
            Step::Choose(power) => {
                ensure!(!power.is_choice(), messages::choice_as_power("power", power));
                let (max_table, already_paid) =
                    self.choice.take().map_or((self.rank, 0), |table| (table, 1));
                ensure!(
                    power.table() <= max_table,
                    messages::power_above_table("power", power, max_table)
                );
                self.pay_picks(if power.table() == max_table { 2 } else { 1 } - already_paid)?;
                self.add_pick(roll(PickRoll::of(*power))?);
            }
            Step::Enhance { pick, enhancement } => {
                self.pay_picks(1)?;
                self.get_pick_mut(*pick)?.enhancements.push(*enhancement);
            }
            Step::Specify { pick, details } => self.set_details(*pick, details, roll)?,
            Step::Armour { points } => self.armour = *points,
        }
        Ok(self.validate()?)
    }

    /// Returns the pick at `index`, or a refusal if there is none.
    fn get_pick_mut(&mut self, index: i32) -> Result<&mut Pick, Refusal> {
        let count = self.picks.len();
        self.picks
            .get_mut(index as usize)
            .ok_or_else(|| messages::unknown_pick("pick", count, index))
    }

    /// Spends the demon points for `picks` picks.
    fn pay_picks(&mut self, picks: i32) -> Result<(), Refusal> {
        let (cost, points_left) = (picks * PICK_COST, self.points_left());
        ensure!(cost <= points_left, messages::step_too_costly("points", cost, points_left));
        ensure!(self.picks.len() < MAX_LIST, messages::too_many_picks("picks", MAX_LIST));
        self.picks_paid += picks;
        Ok(())
    }

    /// Adds the power that was rolled, or records a Choice as pending.
    fn add_pick(&mut self, PickResult { power, location, die }: PickResult) {
        if power.is_choice() {
            self.choice = Some(power.table());
        } else {
            self.picks.push(Pick { location, die, ..Pick::new(power) });
        }
    }

    /// Removes the pick at `index`. If no other has its power, this also clears the Extensions of
    /// that power, and refunds the armour that depended on it.
    fn remove_pick(&mut self, index: usize) {
        let removed = self.picks.remove(index).power;
        if !self.has(removed) {
            for pick in &mut self.picks {
                pick.details.extension.take_if(|extension| extension.power == removed);
            }
            if removed == Power::Armour {
                self.armour = 0;
            }
        }
    }

    /// Replaces the details of the pick at `index`, and calls `roll` if a new extra body needs its
    /// d4.
    fn set_details<E: From<Refusal>>(
        &mut self,
        index: i32,
        details: &Details,
        roll: impl FnOnce(PickRoll) -> Result<PickResult, E>,
    ) -> Result<(), E> {
        let pick = self.get_pick_mut(index)?;
        pick.details.clone_from(details);
        // A body whose SIZ is not chosen rolls its d4 once, and keeps it through any change.
        let lacks_siz = details.siz_per_rank.or(pick.die).is_none();
        let new_body = pick.part().filter(|part| part.is_body() && lacks_siz);
        if let Some(body) = new_body.filter(|_| pick.power == Power::ExtraLocation) {
            // A placeholder lets validation refuse the step before the die is rolled.
            pick.die = Some(1);
            self.validate()?;
            self.picks[index as usize].die = roll(PickRoll::for_extra_location(body))?.die;
        }
        if let Some(extension @ Extension { power, aspect }) = details.extension {
            self.validate()?;
            let mut baseline = self.clone();
            baseline.picks[index as usize].details.extension = None;
            ensure!(
                self.has_larger_figure_than(&baseline) || self.is_extended_by_gm(extension),
                messages::aspect_not_extendable("details.extension", power, aspect)
            );
        }
        Ok(())
    }
}
