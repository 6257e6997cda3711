//! One line of a log, and its English text.

use core::fmt;

use super::label::Label;
use crate::{
    dice::{Faces, OpenDice},
    text::Text,
    two_forms,
};

/// A line omits the faces of a roll that has more than this, so that it fits a chat message.
const MAX_FACES_SHOWN: usize = 8;

two_forms! { "Line"
    /// One line of a [`Log`](crate::Log).
    pub struct Line {
        /// The purpose of a roll or choice, or the source of a number.
        #[serde(flatten)]
        pub label: Label,
        /// The event that the line records.
        #[serde(flatten)]
        pub fact: Fact,
    }
}

two_forms! { "Fact"
    /// The event that a [`Line`] records.
    #[serde(tag = "kind", rename_all = "kebab-case")]
    #[non_exhaustive]
    pub enum Fact {
        /// Dice were rolled or typed.
        Roll {
            /// The dice that were rolled.
            dice: OpenDice,
            /// The face of each die. It is empty if only a total was typed for several dice.
            faces: Faces,
            /// The total, including the constant, or the number of hits.
            total: i32,
            /// How the rule interpreted the total, if it did.
            reading: Option<Reading>,
        },
        /// A modifier was applied.
        Modifier {
            /// The amount added, which may be negative.
            value: i32,
        },
        /// A base number was used, or a result was computed.
        Figure {
            /// The number.
            value: i32,
        },
        /// A circumstance that has no number applied.
        Remark,
        /// A choice was made.
        Choice {
            /// The name of the chosen option.
            chosen: Text,
        },
    }
}

two_forms! { "Reading"
    /// How a rule interpreted a roll.
    #[serde(untagged)]
    #[non_exhaustive]
    pub enum Reading {
        /// The roll selected a row of a chart.
        Row {
            /// The row's name.
            name: Text,
            /// The bonus that was added to the total before the lookup.
            #[serde(default)]
            bonus: i32,
            /// The lowest sum of total and bonus that selects the row.
            from: i32,
            /// The highest such sum, or `i32::MAX` if the row has no upper bound.
            to: i32,
        },
        /// The roll was one die of a pool.
        Against {
            /// The number that the die was rolled against.
            target: i32,
        },
        /// The dice that reached a threshold were counted.
        Hits {
            /// The lowest face that counts as a hit.
            at_least: i32,
        },
    }
}

impl Line {
    /// Whether the line records a roll or a choice.
    pub fn is_draw(&self) -> bool {
        matches!(self.fact, Fact::Roll { .. } | Fact::Choice { .. })
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.label.is_secret() { "[GM] " } else { "" }, self.label.words())?;
        let (dice, faces, total, reading) = match &self.fact {
            Fact::Modifier { value } => return write!(f, " {value:+}"),
            Fact::Figure { value } => return write!(f, " {value}"),
            Fact::Remark => return Ok(()),
            Fact::Choice { chosen } => return write!(f, ": {chosen}"),
            Fact::Roll { dice, faces, total, reading } => (dice, faces, *total, reading),
        };
        write!(f, " {dice}: {total}")?;
        if let Some(Reading::Hits { at_least }) = reading {
            write!(f, " {} on {at_least} or more", if total == 1 { "hit" } else { "hits" })?;
        }
        if (2..=MAX_FACES_SHOWN).contains(&faces.len()) {
            write!(f, " {faces:?}")?;
        }
        match reading {
            Some(Reading::Row { name, bonus, from, to }) => {
                if *bonus != 0 {
                    let (sign, sum) =
                        (if *bonus < 0 { '-' } else { '+' }, total.saturating_add(*bonus));
                    write!(f, " {sign} {} = {sum}", bonus.unsigned_abs())?;
                }
                match *to {
                    _ if from == to => write!(f, " = {name}"),
                    i32::MAX => write!(f, " = {name} ({from} or more)"),
                    _ if *from < 0 => write!(f, " = {name} ({from} to {to})"),
                    _ => write!(f, " = {name} ({from}-{to})"),
                }
            }
            Some(Reading::Against { target }) => write!(f, " against {target}"),
            Some(Reading::Hits { .. }) | None => Ok(()),
        }
    }
}
