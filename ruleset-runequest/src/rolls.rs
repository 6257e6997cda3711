//! Percentile rolls, and a demon's skills.

use core::fmt;

use rules_core::{Named, Table, Throw, dice, engine::Test, variants};

use crate::build::Attribute;

variants! {
    /// A demon's skill.
    #[derive(Copy)]
    #[non_exhaustive]
    pub enum Skill {
        /// Any skill that is based on this attribute.
        Of(Attribute),
        /// Attacking, by DEX, with any Improved Fighting.
        Attack,
        /// Hiding, by DEX, with any camouflage.
        Hide,
        /// Tracking, which needs that power.
        Track,
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Of(attribute) => write!(f, "{} skill", attribute.words()),
            Self::Attack => f.write_str("attack"),
            Self::Hide => f.write_str("hiding"),
            Self::Track => f.write_str("tracking"),
        }
    }
}

/// A d100 against a chance, where 1 to 5 always succeeds and 96 to 100 always fails. It is used for
/// the summoning, and for a demon's skills, attacks and contests.
///
/// ```
/// use ruleset_runequest::{Percentile, prelude::*, rules_core::engine::Test};
///
/// assert_eq!(Percentile(150).odds()?.of(&Test::Success).to_string(), "19/20");
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Percentile(pub i32);

impl Percentile {
    /// Rolls the d100, and logs it under `label`.
    #[inline]
    pub(crate) fn roll(self, label: &'static str, table: &mut impl Table) -> Test {
        table.chart(label, dice!("d100"), &[(self.0.clamp(5, 95), Test::Success)], Test::Failure)
    }
}

impl Throw for Percentile {
    type Output = Test;

    fn throw(&self, table: &mut impl Table) -> Test {
        self.roll("roll", table)
    }
}
