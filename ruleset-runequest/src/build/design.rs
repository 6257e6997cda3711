//! A demon's attributes and powers, and its budget of demon points.

use alloc::vec::Vec;

use rules_core::{Refusal, ensure, record};

use super::{Attribute, Attributes, Pick, Power};
use crate::{messages, rank::is_greater_rank};

/// The demon points that one pick costs.
pub const PICK_COST: i32 = 5;
/// The demon points that one point of armour costs.
pub const ARMOUR_COST: i32 = 2;

record! {
    /// A demon's attributes and powers, finished or in progress. It never exceeds its demon points.
    pub struct Build {
        /// The demon's rank.
        rank: i32 where 1..=5,
        /// The total demon points, including the wizard's Wizardry.
        points: i32 where 3..=19998,
        /// The POW rolled, before any is added with demon points.
        rolled_pow: i32 where 1..=9999,
    } optional {
        /// The points given to attributes.
        attributes: Attributes = Attributes::default(),
        /// The demon's powers.
        picks: Vec<Pick> = Vec::new(),
        /// The number of picks paid for, including rerolls and enhancements.
        picks_paid: i32 where 0..=3999 = 0,
        /// The demon's armour points.
        armour: i32 where 0..=9999 = 0,
        /// The table on which a Choice was rolled, until a power is chosen for it.
        choice: Option<i32> where 2..=4 = None,
    } checked by Build::check_consistency
}

impl Build {
    /// Returns the demon points not yet spent.
    pub fn points_left(&self) -> i32 {
        let costs =
            [self.picks_paid.saturating_mul(PICK_COST), self.armour.saturating_mul(ARMOUR_COST)];
        costs.into_iter().chain(self.attributes.to_array()).fold(self.points, i32::saturating_sub)
    }

    /// Returns whether the demon has `power`.
    pub fn has(&self, power: Power) -> bool {
        self.picks.iter().any(|pick| pick.power == power)
    }

    /// Returns the rolled POW plus any that was added.
    pub fn pow(&self) -> i32 {
        self.rolled_pow.saturating_add(self.attributes.added_pow)
    }

    /// Returns the value of `attribute`, including added POW and SIZ from extra bodies.
    pub fn attribute(&self, attribute: Attribute) -> i32 {
        let assigned = self.attributes.get_points(attribute);
        match attribute {
            Attribute::Siz => self
                .picks
                .iter()
                .map(|pick| pick.get_extra_siz(self.rank))
                .fold(assigned, i32::saturating_add),
            Attribute::Pow => self.pow(),
            _ => assigned,
        }
    }

    /// Returns the percentage in any skill based on `attribute`, or `None` if that is under 11.
    pub fn skill(&self, attribute: Attribute) -> Option<i32> {
        let value = self.attribute(attribute);
        (value >= 11).then(|| value.saturating_mul(self.rank.saturating_add(5)))
    }

    /// Returns the level at which its powers meet magic, or `None` for a greater demon, which
    /// battle magic does not hinder.
    pub fn level_against_magic(&self) -> Option<i32> {
        (!self.is_greater()).then_some(self.rank)
    }

    /// Returns whether it is a greater demon: one of rank 4 or 5.
    pub fn is_greater(&self) -> bool {
        is_greater_rank(self.rank)
    }

    /// Checks that no Choice has been rolled and is still to be made.
    pub(crate) fn check_no_pending_choice(&self) -> Result<(), Refusal> {
        ensure!(self.choice.is_none(), messages::choice_pending("choice"));
        Ok(())
    }

    /// Checks that a design that is to be summoned has been given attributes, or has no points left.
    pub(crate) fn check_attributes_assigned(&self) -> Result<(), Refusal> {
        let (points_left, is_assigned) =
            (self.points_left(), self.attributes != Attributes::default());
        ensure!(
            is_assigned || points_left == 0,
            messages::attributes_not_assigned("action", points_left)
        );
        Ok(())
    }

    /// Checks the budget, the armour, any pending Choice and each pick.
    fn check_consistency(&self) -> Result<(), Refusal> {
        let excess = -self.points_left();
        ensure!(excess <= 0, messages::points_overspent("points", excess, self.points));
        let is_armour_allowed = self.armour == 0 || self.has(Power::Armour);
        ensure!(is_armour_allowed, messages::armour_without_power("armour", self.armour));
        if let Some(table) = self.choice {
            ensure!(table <= self.rank, messages::choice_above_rank("choice", self.rank, table));
        }
        let picks_used: usize = self.picks.iter().map(|pick| 1 + pick.enhancements.len()).sum();
        let min_picks_paid = picks_used as i32 + i32::from(self.choice.is_some());
        ensure!(
            min_picks_paid <= self.picks_paid,
            messages::too_few_picks_paid("picks_paid", min_picks_paid, self.picks_paid)
        );
        self.picks.iter().enumerate().try_for_each(|(index, pick)| {
            pick.check_rules(self.rank, &self.picks)
                .map_err(|refusal| refusal.under(format_args!("picks[{index}]")))
        })
    }
}
