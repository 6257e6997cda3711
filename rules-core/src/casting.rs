//! The time that a ritual takes.

use core::fmt;

use rules_engine::Dice;
use serde::{Deserialize, Serialize};

crate::vocabulary! {
    /// A game's own unit of casting time.
    #[non_exhaustive]
    pub enum TimeUnit {
        /// Combat rounds.
        Rounds = "rounds",
        /// Minutes.
        Minutes = "minutes",
        /// Hours.
        Hours = "hours",
    }
}

/// How long a ritual takes. The dice are a [`Procedure`](crate::Procedure) of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CastingTime {
    /// A number of units, which is rolled or constant.
    Takes(Dice, TimeUnit),
    /// No source gives a casting time.
    NotGiven,
}

impl CastingTime {
    /// Creates a constant time of `amount` units. It is `NotGiven` if [`Dice::fixed`] rejects
    /// `amount`.
    pub fn fixed(amount: u16, unit: TimeUnit) -> Self {
        Dice::fixed(amount.into()).map_or(Self::NotGiven, |dice| Self::Takes(dice, unit))
    }
}

impl fmt::Display for CastingTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Takes(dice, unit) if dice.max() == 1 => {
                write!(f, "{dice} {}", crate::Named::name(*unit).trim_end_matches('s'))
            }
            Self::Takes(dice, unit) => write!(f, "{dice} {unit}"),
            Self::NotGiven => f.write_str("not given"),
        }
    }
}
