//! One typed or recorded answer, and its text form.

use alloc::{format, string::String, vec::Vec};
use core::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::{
    Refusal,
    log::{Fact, Line, Log, Reading},
    messages,
    text::quoted,
};

/// The result of one roll or choice, as a person types it or a log records it.
///
/// ```
/// use rules_engine::Answer;
///
/// let typed = Answer::list("07; 6+6+1  dismiss")?;
/// assert_eq!(typed, [7.into(), Answer::Faces(vec![6, 6, 1]), "dismiss".into()]);
/// # Ok::<(), rules_engine::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Answer {
    /// The total of a roll, including its constant: 11 to 32 for `3d8+8`. For hits, their number.
    Total(i32),
    /// The face of each die of a roll. An open-ended die's extra rolls directly follow it.
    Faces(Vec<u16>),
    /// The name of an option.
    Choice(String),
    /// The number of an option, from 1.
    Numbered(u32),
    /// A request that the generator make this roll.
    Generate,
}

impl Answer {
    /// Parses answers that are separated by commas, semicolons or spaces. Full-width digits are
    /// accepted.
    ///
    /// # Errors
    ///
    /// [`BadAnswer`](crate::Code::BadAnswer) if an item is not a total, faces, an option or `?`.
    pub fn list(text: &str) -> Result<Vec<Self>, Refusal> {
        let text = String::from_iter(text.nfkc());
        let text = Vec::from_iter(text.split('+').map(str::trim)).join("+");
        let items = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '、'));
        items.filter(|item| !item.is_empty()).map(str::parse).collect()
    }

    /// The shortest answer that reproduces a roll: its `number`, unless that does not determine the
    /// `faces`.
    pub(super) fn from_roll(faces: &[u16], number: i32, counts_hits: bool) -> Self {
        if faces.len() > usize::from(!counts_hits) {
            Self::Faces(faces.into())
        } else {
            Self::Total(number)
        }
    }
}

impl FromStr for Answer {
    type Err = Refusal;

    /// Parses `26`, `00`, `6+6+1`, `dismiss`, `=2` or `?`.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = String::from_iter(text.trim().nfkc()).replace(['−', '–'], "-");
        let parse_face = |face: &str| if face == "00" { Some(100) } else { face.parse().ok() };
        let answer = match text.strip_prefix('=') {
            Some(number) => number.parse().ok().map(Self::Numbered),
            None if text == "?" => Some(Self::Generate),
            None if text.chars().any(char::is_alphabetic) => Some(Self::Choice(text.clone())),
            None if text != "00" && text.parse::<i32>().is_ok() => {
                text.parse().ok().map(Self::Total)
            }
            None => text
                .split('+')
                .map(str::trim)
                .map(parse_face)
                .collect::<Option<_>>()
                .map(Self::Faces),
        };
        answer.ok_or_else(|| messages::answer_syntax("dice", &text))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Total(total) => write!(f, "{total}"),
            Self::Faces(faces) => {
                f.write_str(&Vec::from_iter(faces.iter().map(|face| format!("{face}"))).join("+"))
            }
            Self::Choice(name) => f.write_str(&quoted(name)),
            Self::Numbered(number) => write!(f, "={number}"),
            Self::Generate => f.write_str("?"),
        }
    }
}

impl From<i32> for Answer {
    fn from(total: i32) -> Self {
        Self::Total(total)
    }
}

impl From<&str> for Answer {
    fn from(option: &str) -> Self {
        Self::Choice(option.into())
    }
}

impl Line {
    /// The answer that reproduces this line, if it is a roll or a choice.
    pub(crate) fn to_answer(&self) -> Option<Answer> {
        match &self.fact {
            Fact::Roll { faces, total, reading, .. } => Some(Answer::from_roll(
                faces,
                *total,
                matches!(reading, Some(Reading::Hits { .. })),
            )),
            Fact::Choice { chosen } => Some(Answer::from(&**chosen)),
            Fact::Modifier { .. } | Fact::Figure { .. } | Fact::Remark => None,
        }
    }
}

impl Log {
    /// The answers that reproduce this log when they are replayed.
    pub fn answers(&self) -> Vec<Answer> {
        self.lines.iter().filter_map(Line::to_answer).collect()
    }
}
