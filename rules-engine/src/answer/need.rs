//! The roll or choice at which a run is paused.

use alloc::{string::String, vec, vec::Vec};
use core::fmt;

use rand_core::Rng;

use super::input::Answer;
use crate::{
    Odds, Probability, Refusal,
    dice::{Aggregation, Draw},
    log::Label,
    text::Text,
    two_forms,
};

/// The name of each option of a choice, with the odds that follow it.
pub type Options<T> = Vec<(Text, Odds<T>)>;

two_forms! { "Need"
    /// The roll or choice at which a procedure is paused.
    #[serde(tag = "kind", rename_all = "kebab-case")]
    pub enum Need {
        /// Dice must be rolled.
        Roll {
            /// The purpose of the roll.
            #[serde(flatten)]
            label: Label,
            /// The dice, and how their faces are aggregated.
            #[serde(flatten)]
            draw: Draw,
        },
        /// An option must be chosen.
        Choice {
            /// The question.
            #[serde(flatten)]
            label: Label,
            /// The name of each option.
            options: Vec<Text>,
            /// The name of the standing order: the option that is taken by default.
            usual: Text,
        },
    }
}

impl Need {
    /// Rolls the dice with `rng`, or returns the standing order. Answering every need this way
    /// draws the same dice from `rng` as [`Procedure::perform`](crate::Procedure::perform).
    pub fn answer_with(&self, rng: &mut (impl Rng + ?Sized)) -> Answer {
        match self {
            Self::Roll { draw, .. } => {
                let mut faces = Vec::new();
                let number = draw.roll(rng, |face| faces.push(face));
                Answer::from_roll(&faces, number, matches!(draw.aggregation, Aggregation::Hits(_)))
            }
            Self::Choice { usual, .. } => Answer::from(usual.as_ref()),
        }
    }

    /// Lists every answer that the rule can distinguish, with its probability. For a choice, that
    /// is the standing order alone. Returns `None` if the estimated number exceeds `max_count`.
    pub fn answers(&self, max_count: u64) -> Option<Vec<(Answer, Probability)>> {
        let draw = match self {
            Self::Choice { usual, .. } => return Some(vec![((&**usual).into(), Probability::ONE)]),
            Self::Roll { draw, .. } => {
                Some(*draw).filter(|draw| draw.estimate_cost().row_count <= max_count)?
            }
        };
        Some(match draw.aggregation {
            Aggregation::Sorted => Vec::from_iter(
                draw.enumerate_hands().map(|(faces, chance)| (Answer::Faces(faces), chance)),
            ),
            _ => Vec::from_iter(
                draw.odds().iter().map(|(total, chance)| (Answer::Total(*total), chance)),
            ),
        })
    }

    /// Parses the line that a person `typed` in reply. An empty line means a generated roll or the
    /// standing order. At a choice, a number selects an option by its position, unless an option
    /// has that number as its name.
    ///
    /// # Errors
    ///
    /// [`BadAnswer`](crate::Code::BadAnswer) if the line does not parse as answers.
    pub fn read(&self, typed: &str) -> Result<Vec<Answer>, Refusal> {
        Ok(vec![match (self, typed.trim()) {
            (Self::Roll { .. }, "") => Answer::Generate,
            (Self::Roll { .. }, typed) => return Answer::list(typed),
            (Self::Choice { usual, .. }, "") => Answer::from(&**usual),
            (_, typed) if self.options().iter().any(|option| option == typed) => typed.into(),
            (_, typed) => match typed.parse()? {
                Answer::Total(number) => Answer::Numbered(number.try_into().unwrap_or(0)),
                other => other,
            },
        }])
    }

    /// Pairs each option with the odds that `get_odds` computes for it. A roll has no options.
    ///
    /// # Errors
    ///
    /// The first error from `get_odds`.
    pub fn compute_option_odds<T>(
        &self,
        get_odds: impl Fn(Answer) -> Result<Odds<T>, Refusal>,
    ) -> Result<Options<T>, Refusal> {
        self.options()
            .iter()
            .map(|name| Ok((name.clone(), get_odds(Answer::from(&**name))?)))
            .collect()
    }

    /// The label of the roll or choice.
    pub fn label(&self) -> &Label {
        let (Self::Roll { label, .. } | Self::Choice { label, .. }) = self;
        label
    }

    /// Whether the roll or choice is hidden from the players.
    pub fn is_secret(&self) -> bool {
        self.label().is_secret()
    }

    /// The names of a choice's options. The slice is empty for a roll.
    pub fn options(&self) -> &[Text] {
        match self {
            Self::Roll { .. } => &[],
            Self::Choice { options, .. } => options,
        }
    }
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = self.label().words();
        match self {
            Self::Roll { draw, .. } => write!(f, "{label}, {draw}"),
            Self::Choice { options, .. } => write!(f, "{label} ({})", format_options(options)),
        }
    }
}

/// Joins the names of `options` as a prompt lists them.
pub(crate) fn format_options(options: &[Text]) -> String {
    options.join(" or ")
}
