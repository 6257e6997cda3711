//! The builder's rolls, each of which can be rolled, replayed or solved on its own.

use rules_core::{
    Dice, Named, Refusal, Summary, Table, Throw, data::Validate, dice, ensure, record, vocabulary,
};

use super::{Location, Power};
use crate::{Rank, messages, rank::resolve_dice};

record! {
    /// The inputs from which a new demon's POW and demon points are rolled.
    pub struct Blueprint {
        /// The demon's rank.
        rank: i32 where 1..=5,
        /// The wizard's Wizardry, which is added to the demon points.
        wizardry: i32 where 0..=9999,
    } optional {
        /// The dice for POW. Defaults to the rank's, and is required at rank 5.
        pow: Option<Dice> = None,
        /// The dice for demon points, before Wizardry is added. Defaults to the rank's, and is
        /// required at rank 5.
        points: Option<Dice> = None,
    }
}

/// The rolls for a new demon's POW and demon points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InitialRoll {
    pow: Dice,
    points: Dice,
    wizardry: i32,
}

record! {
    /// A new demon's rolled POW and demon points.
    #[derive(Copy, PartialOrd, Ord, Hash)]
    pub struct InitialStats {
        /// The POW rolled.
        pow: i32 where 1..=9999,
        /// The demon points, with Wizardry.
        points: i32 where 3..=19998,
    }
}

vocabulary! {
    /// The only result of an [`InitialRoll`].
    enum InitialResult {
        /// The demon's POW and points are rolled.
        Endowed = "endowed",
    }
}

impl InitialRoll {
    /// Prepares the rolls for `blueprint`.
    ///
    /// # Errors
    ///
    /// Refuses a field that is out of range, missing dice at rank 5, and dice that can give fewer
    /// than 3 demon points.
    pub fn of(blueprint: &Blueprint) -> Result<Self, Refusal> {
        blueprint.validate()?;
        let (rank, wizardry) = (Rank::of(blueprint.rank)?, blueprint.wizardry);
        let pow = resolve_dice("pow", blueprint.pow, rank.pow)?;
        let points = resolve_dice("points", blueprint.points, rank.points)?;
        let min_points = points.min() + wizardry;
        ensure!(min_points >= 3, messages::too_few_points("points", min_points));
        Ok(Self { pow, points, wizardry })
    }
}

impl Throw for InitialRoll {
    type Output = InitialStats;

    fn throw(&self, table: &mut impl Table) -> InitialStats {
        let pow = table.roll("demon's POW", self.pow);
        let points =
            table.roll("demon points", self.points) + table.term("Wizardry", self.wizardry);
        InitialStats { pow, points }
    }
}

impl InitialStats {
    pub(super) fn summary(&self) -> Summary {
        Summary::of(InitialResult::Endowed).with([("pow", self.pow), ("points", self.points)])
    }
}

/// The rolls for one pick: its table, unless the power is chosen, and then the power's own dice.
///
/// ```
/// use ruleset_runequest::{build::{PickRoll, Power}, prelude::*};
///
/// let odds = PickRoll::on_table(2)?.odds()?;
/// assert_eq!(odds.chance(|result| result.power == Power::Wings).to_string(), "1/12");
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PickRoll {
    entries: &'static [Power],
    die: Dice,
    location: Option<Location>,
}

record! {
    /// The power that a pick gives, and the dice rolled for it.
    #[derive(Copy, PartialOrd, Ord, Hash)]
    pub struct PickResult {
        /// The entry of the power table.
        power: Power,
    } optional {
        /// The location, for an extra or missing one.
        location: Option<Location> = None,
        /// The roll of the power's own die.
        die: Option<i32> where 1..=8 = None,
    }
}

impl PickRoll {
    /// Prepares a roll on the power table `table`.
    ///
    /// # Errors
    ///
    /// Refuses a `table` outside 1 to 4.
    pub fn on_table(table: i32) -> Result<Self, Refusal> {
        Refusal::check_range("table", table, 1..=4)?;
        let entries = Power::on_table(table);
        Ok(Self { entries, die: Dice::new(1, entries.len() as u32, 0)?, location: None })
    }

    /// Prepares the dice that the chosen `power` rolls for itself.
    pub fn of(power: Power) -> Self {
        Self { entries: &Power::ALL[power as usize..][..1], die: dice!("1"), location: None }
    }

    /// Prepares the dice for an extra location that is chosen, not rolled.
    pub(super) fn for_extra_location(location: Location) -> Self {
        Self { location: Some(location), ..Self::of(Power::ExtraLocation) }
    }
}

impl Throw for PickRoll {
    type Output = PickResult;

    fn throw(&self, table: &mut impl Table) -> PickResult {
        let power = self.entries[table.roll("power table", self.die) as usize - 1];
        let has_location = matches!(power, Power::ExtraLocation | Power::MissingLocation);
        let location = self.location.or_else(|| has_location.then(|| roll_hit_location(table)));
        let die = match power {
            Power::ExtraLocation if location.is_some_and(Location::is_body) => {
                Some(table.roll("extra SIZ", dice!("1d4")))
            }
            Power::Chameleonic => Some(table.roll("camouflage", dice!("1d8"))),
            Power::Poison | Power::PoisonCloud => {
                Some(table.roll("poisoned attribute", dice!("1d8")))
            }
            _ => None,
        };
        PickResult { power, location, die }
    }
}

fn roll_hit_location(table: &mut impl Table) -> Location {
    use Location::*;
    let rows =
        [(4, RightLeg), (8, LeftLeg), (11, Abdomen), (12, Chest), (15, RightArm), (18, LeftArm)];
    table.chart("location", dice!("d20"), &rows, Head)
}

impl PickResult {
    /// Summarises the pick. The measure `location` is the 1-based index in [`Location`], and a die
    /// that was not rolled is 0.
    pub(super) fn summary(&self) -> Summary {
        let location = self.location.map_or(0, |location| location as i32 + 1);
        Summary::of(self.power).with([("location", location), ("die", self.die.unwrap_or(0))])
    }
}
