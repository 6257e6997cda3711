//! The 3d20 skill check.

use core::cell::Cell;

use rules_core::{Refusal, Table, Throw, dice, ensure, variants};

use crate::{Rulings, messages};

/// The 3d20 check on Courage, Charisma and Constitution, which can be rolled or solved alone.
///
/// ```
/// use ruleset_tde::{Checked, Rulings, SkillCheck, prelude::*};
///
/// let check = SkillCheck::new([14, 13, 15], 10, -2, &Rulings::default())?;
/// // Against 12, 11 and 13 these dice cost 3 and 1, which leaves 6 points.
/// assert_eq!(*check.resolve(&[15, 12, 4])?.0, Checked::Success(2));
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SkillCheck {
    /// The name of each attribute, and its value after modifiers.
    targets: [(&'static str, i32); 3],
    rating: i32,
    points_per_quality: i32,
    critical_bonus_die: bool,
    fate_point: bool,
}

variants! {
    /// The result of a skill check. A number is the quality level, from 1 to 6.
    #[derive(Copy, PartialOrd, Ord, Hash)]
    pub enum Checked {
        /// Two or more 20s.
        Botch,
        /// The skill rating did not cover the dice.
        Failure,
        /// The skill rating covered the dice.
        Success(i32),
        /// Two or more 1s.
        Critical(i32),
    }
}

impl Checked {
    /// The quality level, or 0 for a failure.
    #[inline]
    pub fn quality(self) -> i32 {
        match self {
            Self::Botch | Self::Failure => 0,
            Self::Success(quality) | Self::Critical(quality) => quality,
        }
    }
}

impl SkillCheck {
    /// Builds a check on `attributes`, which are Courage, Charisma and Constitution, with the skill
    /// `rating`. `modifier` is added to each attribute.
    ///
    /// # Errors
    ///
    /// Refuses an attribute outside 1 to 999, or one that `modifier` lowers to 0 or less. Also
    /// refuses a `rating` outside 0 to 999, a `modifier` outside -20,000 to 20,000, and a
    /// `points_per_quality` outside 1 to 999.
    #[inline]
    pub fn new(
        attributes: [i32; 3],
        rating: i32,
        modifier: i32,
        rulings: &Rulings,
    ) -> Result<Self, Refusal> {
        Refusal::check_range("skill_rating", rating, 0..=999)?;
        Refusal::check_range("modifier", modifier, -20_000..=20_000)?;
        let mut targets = [("courage", 0), ("charisma", 0), ("constitution", 0)];
        for ((name, target), attribute) in targets.iter_mut().zip(attributes) {
            Refusal::check_range(name, attribute, 1..=999)?;
            *target = attribute + modifier;
            ensure!(*target > 0, messages::attribute_not_positive(name, attribute, *target));
        }
        let Rulings { points_per_quality, critical_bonus_die, .. } = *rulings;
        Refusal::check_range("points_per_quality", points_per_quality, 1..=999)?;
        Ok(Self { targets, rating, points_per_quality, critical_bonus_die, fate_point: false })
    }

    /// The same check, in which a fate point may be spent if `allowed`.
    #[must_use]
    pub fn with_fate_point(self, allowed: bool) -> Self {
        Self { fate_point: allowed, ..self }
    }
}

/// The result of the three dice, before any critical bonus die.
#[derive(PartialEq, Eq, Hash)]
enum PoolResult {
    /// A critical success, whose quality level depends on the bonus die.
    Critical { points_left: i32 },
    /// Any other result, which needs no further roll.
    Final(Checked),
}

/// The result of rolling a [`SkillCheck`], with what it cost.
pub(crate) struct CheckRoll {
    pub checked: Checked,
    pub fate_point_spent: bool,
}

impl Throw for SkillCheck {
    type Output = Checked;

    #[inline]
    fn throw(&self, table: &mut impl Table) -> Checked {
        self.roll(table).checked
    }
}

/// Scores one die as the three values that the pool sums: its excess over `attribute`, 1 if it is a
/// 1, and 1 if it is a 20.
#[inline]
fn score_die(die: i32, attribute: i32) -> [u8; 3] {
    [(die - attribute).max(0) as u8, u8::from(die == 1), u8::from(die == 20)]
}

impl SkillCheck {
    /// Rolls the check, including any reroll and critical bonus die.
    #[inline(always)]
    pub(crate) fn roll(&self, table: &mut impl Table) -> CheckRoll {
        table.figure("skill rating", self.rating);
        // Only the log needs the points spent. Keeping them out of `PoolResult` lets the solver
        // merge rolls of equal quality.
        let points_spent = Cell::new(0);
        let classify_sums = |sums: [i32; 3]| {
            points_spent.set(sums[0]);
            self.classify_sums(sums)
        };
        let (result, rerolled) = if self.fate_point {
            self.roll_with_fate_point(classify_sums, table)
        } else {
            (table.pool(dice!("d20"), self.targets, score_die, classify_sums), false)
        };
        table.figure("skill points spent", points_spent.get());
        table.figure("skill points left", self.rating - points_spent.get());
        let checked = match result {
            PoolResult::Final(checked) => checked,
            PoolResult::Critical { points_left } => {
                let die = if self.critical_bonus_die { dice!("1d6") } else { dice!("0") };
                let to_quality = |bonus| self.compute_quality(points_left + bonus);
                Checked::Critical(table.roll_for("critical bonus", die, to_quality))
            }
        };
        CheckRoll { checked, fate_point_spent: rerolled }
    }

    /// Classifies the three dice from the sums of their [`score_die`] values.
    #[inline(always)]
    fn classify_sums(&self, [excess, ones, twenties]: [i32; 3]) -> PoolResult {
        match self.rating - excess {
            points_left if ones >= 2 => PoolResult::Critical { points_left: points_left.max(0) },
            _ if twenties >= 2 => PoolResult::Final(Checked::Botch),
            ..0 => PoolResult::Final(Checked::Failure),
            points_left => PoolResult::Final(Checked::Success(self.compute_quality(points_left))),
        }
    }

    /// Rolls the dice with the choice of a reroll, and returns the result and whether any die was
    /// rerolled. A botch cannot be rerolled. The standing order rerolls only after a plain failure,
    /// and then each die that is over its attribute.
    #[inline(always)]
    fn roll_with_fate_point(
        &self,
        classify_sums: impl Fn([i32; 3]) -> PoolResult,
        table: &mut impl Table,
    ) -> (PoolResult, bool) {
        table.pool_with_reroll(
            "fate point",
            dice!("d20"),
            self.targets,
            score_die,
            classify_sums,
            |table, dice| {
                let sums =
                    [0, 1, 2].map(|index| dice.iter().map(|die| i32::from(die[index])).sum());
                for ((name, _), [excess, ..]) in self.targets.iter().zip(dice) {
                    table.consider((*name, format_args!("{name} excess")), excess.into());
                }
                table.consider("the count of 1s", sums[1]);
                table.consider("the count of 20s", sums[2]);
                table.consider("points left", self.rating - sums[0]);
                match self.classify_sums(sums) {
                    PoolResult::Final(Checked::Botch) => None,
                    PoolResult::Final(Checked::Failure) => {
                        Some(dice.map(|[excess, ..]| excess > 0))
                    }
                    _ => Some([false; 3]),
                }
            },
        )
    }

    /// Converts `points_left` to a quality level from 1 to 6: one for each `points_per_quality`,
    /// rounded up. Five comparisons are faster than a division.
    #[inline(always)]
    fn compute_quality(&self, points_left: i32) -> i32 {
        1 + (1..6)
            .map(|level| i32::from(points_left > level * self.points_per_quality))
            .sum::<i32>()
    }
}
