//! The game's rolls outside its rituals. Each can be rolled, replayed or solved on its own.
//!
//! ```
//! use ruleset_stormbringer::{prelude::*, rolls::Struggle, rules_core::engine::Test};
//!
//! let odds = Struggle { active: 14, passive: 12, step: 5 }.odds()?;
//! assert_eq!(odds.of(&Test::Success).to_string(), "3/5");
//! # Ok::<(), Refusal>(())
//! ```

use rules_core::{
    Table, Throw, dice, engine::Test, engine::log::Label, resistance, secret, vocabulary,
};

use crate::Class;

/// Rolls a d100, and returns whether it is at most `chance`. A 100 always fails.
#[inline]
pub(crate) fn roll_percentage(
    table: &mut impl Table,
    label: impl Into<Label>,
    chance: i32,
) -> bool {
    table.under(label, dice!("d100"), chance.min(99))
}

/// Converts whether a roll `succeeded` to a [`Test`].
fn to_test(succeeded: bool) -> Test {
    if succeeded { Test::Success } else { Test::Failure }
}

/// A d100 against a percentage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    /// The roll's label in the log.
    pub label: &'static str,
    /// The percentage chance of success.
    pub percent: i32,
}

impl Throw for Chance {
    type Output = Test;

    fn throw(&self, table: &mut impl Table) -> Test {
        to_test(roll_percentage(table, self.label, self.percent))
    }
}

/// A struggle of POW. It succeeds if the active side wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Struggle {
    /// The POW of the side that rolls.
    pub active: i32,
    /// The POW of the side that resists.
    pub passive: i32,
    /// The percentage for each point of difference in POW: the house rule `contest_step`.
    pub step: i32,
}

impl Struggle {
    /// Computes and logs the active side's percentage chance, with `modifier` added, from 5 to 95.
    #[inline]
    pub(crate) fn compute_chance(self, modifier: i32, table: &mut impl Table) -> i32 {
        let unclamped = resistance::unclamped_chance(
            table.figure("POW", self.active),
            table.figure("against POW", self.passive),
            self.step,
        );
        // Add `modifier` before clamping, so that it cannot make a struggle certain.
        resistance::clamp_chance(
            unclamped.saturating_add(table.term("binding modifier", modifier).into()),
        )
    }

    /// Rolls the struggle under `label`, and returns whether the active side wins.
    #[inline]
    pub(crate) fn roll_win(self, label: &'static str, table: &mut impl Table) -> bool {
        let chance = self.compute_chance(0, table);
        roll_percentage(table, label, chance)
    }

    /// Returns whether a demon of possession, the active side, takes a free host. It needs the
    /// higher POW, and then a winning roll.
    #[inline]
    pub(crate) fn roll_possession(self, table: &mut impl Table) -> bool {
        self.active > self.passive && self.roll_win("possession", table)
    }
}

impl Throw for Struggle {
    type Output = Test;

    fn throw(&self, table: &mut impl Table) -> Test {
        to_test(self.roll_win("struggle", table))
    }
}

vocabulary! {
    /// The result of a new master's struggle for a binding object.
    pub enum Mastered {
        /// The new master holds the demon.
        Held = "held",
        /// The demon goes free, and returns to its own plane.
        Freed = "freed",
        /// The demon goes free, and possesses the new master.
        Possesses = "possesses",
        /// The demon goes free, and is destroyed trying to possess the new master.
        Destroyed = "destroyed",
        /// The demon goes free, and attacks the new master.
        Attacks = "attacks",
    }
}

/// A new master's struggle with a bound demon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mastery {
    /// The new master's POW.
    pub master_pow: i32,
    /// Whether the new master wears a charm against possession.
    pub charmed: bool,
    /// The demon's class.
    pub class: Class,
    /// The demon's POW.
    pub demon_pow: i32,
    /// The percentage for each point of difference in POW: the house rule `contest_step`.
    pub step: i32,
}

impl Throw for Mastery {
    type Output = Mastered;

    fn throw(&self, table: &mut impl Table) -> Mastered {
        let Self { master_pow, charmed, class, demon_pow, step } = *self;
        match class {
            _ if Struggle { active: master_pow, passive: demon_pow, step }
                .roll_win("mastery", table) =>
            {
                Mastered::Held
            }
            Class::Possession
                if !charmed
                    && (Struggle { active: demon_pow, passive: master_pow, step })
                        .roll_possession(table) =>
            {
                Mastered::Possesses
            }
            Class::Possession => Mastered::Destroyed,
            Class::Combat => Mastered::Attacks,
            _ => Mastered::Freed,
        }
    }
}

vocabulary! {
    /// The result of a question to a demon of knowledge.
    pub enum Reply {
        /// The demon knows, and answers truly.
        Knows = "knows",
        /// The demon finds out on its home plane, and answers truly.
        FindsOut = "finds-out",
        /// The demon answers with the most harmful lie that it can think of.
        Lies = "lies",
        /// The demon cannot find out, and says so.
        Baffled = "baffled",
    }
}

/// A question put to a demon of knowledge. The GM rolls it in secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    /// The INT of the demon's summoner.
    pub summoner_int: i32,
    /// The demon's POW, if it is bound.
    pub bound_pow: Option<i32>,
}

impl Throw for Question {
    type Output = Reply;

    fn throw(&self, table: &mut impl Table) -> Reply {
        match self.bound_pow {
            _ if roll_percentage(table, secret("knowing"), self.summoner_int) => Reply::Knows,
            None => Reply::Lies,
            Some(pow) if roll_percentage(table, secret("asking at home"), pow) => Reply::FindsOut,
            Some(_) => Reply::Baffled,
        }
    }
}
