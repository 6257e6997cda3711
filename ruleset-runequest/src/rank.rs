//! The table of demon ranks.

use rules_core::{Dice, Refusal, dice, ensure};

use crate::messages;

/// The maximum POW or demon points that dice may give.
const MAX_ROLL: i32 = 9999;

/// The rulebook's values for one rank of demon.
///
/// ```
/// use ruleset_runequest::Rank;
///
/// assert_eq!(Rank::of(3)?.summoning, -20);
/// # Ok::<(), ruleset_runequest::prelude::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rank {
    /// The name that wizards give to a demon of this rank.
    pub title: &'static str,
    /// The dice for POW, where a source gives them.
    pub pow: Option<Dice>,
    /// The dice for demon points, before Wizardry is added, where a source gives them.
    pub points: Option<Dice>,
    /// The modifier to the summoning chance, in percentage points.
    pub summoning: i32,
    /// The amount subtracted from the Manipulation Limit in a binding.
    pub binding_resistance: i32,
    /// The dice for base damage.
    pub damage: Dice,
}

#[rustfmt::skip]
pub(crate) const RANKS: [Rank; 5] = [
    Rank { title: "churl", pow: Some(dice!("2d8+8")), points: Some(dice!("8d8")), summoning: 20, binding_resistance: 0, damage: dice!("1d4") },
    Rank { title: "demonling", pow: Some(dice!("3d8+8")), points: Some(dice!("12d8")), summoning: 0, binding_resistance: 0, damage: dice!("1d6") },
    Rank { title: "knight", pow: Some(dice!("2d8+12")), points: Some(dice!("16d8")), summoning: -20, binding_resistance: 0, damage: dice!("1d8") },
    Rank { title: "lord", pow: Some(dice!("4d8+24")), points: Some(dice!("22d8")), summoning: -40, binding_resistance: 2, damage: dice!("2d8") },
    Rank { title: "duke", pow: None, points: None, summoning: -80, binding_resistance: 4, damage: dice!("3d8") },
];

impl Rank {
    /// Returns the values for `rank`.
    ///
    /// # Errors
    ///
    /// Refuses a `rank` outside 1 to 5.
    pub fn of(rank: i32) -> Result<&'static Self, Refusal> {
        Refusal::check_range("rank", rank, 1..=5)?;
        Ok(&RANKS[rank as usize - 1])
    }
}

/// Returns the dice `given` for `field`, or else the rank's `default`, after checking their range.
pub(crate) fn resolve_dice(
    field: &str,
    given: Option<Dice>,
    default: Option<Dice>,
) -> Result<Dice, Refusal> {
    let dice = given.or(default).ok_or_else(|| messages::required_at_rank_5(field))?;
    let is_in_range = dice.min() >= 1 && dice.max() <= MAX_ROLL;
    ensure!(is_in_range, messages::dice_out_of_range(field, 1, MAX_ROLL, dice));
    Ok(dice)
}

/// Returns whether a demon of `rank` is a greater demon.
pub(crate) fn is_greater_rank(rank: i32) -> bool {
    rank >= 4
}
