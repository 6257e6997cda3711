//! The log of a run, as keys and numbers for programs and as text for people.

mod label;
mod line;

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::fmt;

use serde::{Deserialize, Serialize};

pub use self::{
    label::{Label, secret},
    line::{Fact, Line, Reading},
};

/// Every roll, modifier and choice of one procedure, in order.
///
/// `{}` gives one line that fits a chat message, and `{:#}` a line for each roll or choice.
///
/// ```
/// use rules_engine::{Procedure, dice};
///
/// let (_, log) = dice!("2d6+1").resolve(&[9])?;
/// assert_eq!(log.to_string(), "roll 2d6+1: 9");
/// # Ok::<(), rules_engine::Refusal>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Log {
    pub(crate) lines: Vec<Line>,
}

impl Log {
    /// Creates an empty log with capacity for most runs. Nine lines fit the largest block that
    /// common allocators cache per thread.
    #[inline]
    pub(crate) fn with_default_capacity() -> Self {
        Self { lines: Vec::with_capacity(9) }
    }

    /// The lines, in the order in which they were logged.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Returns a copy without the secret lines, which the players may see.
    #[must_use]
    pub fn open(&self) -> Self {
        Self { lines: self.lines.iter().filter(|line| !line.label.is_secret()).cloned().collect() }
    }

    /// Iterates over the lines that are rolls or choices.
    pub fn draws(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| line.is_draw())
    }

    /// Formats each roll or choice as one string, together with the modifiers, figures and remarks
    /// before it. A secret line after a public one starts a new string.
    pub fn format_sentences(&self) -> Vec<String> {
        let is_same_sentence = |previous: &Line, next: &Line| {
            !previous.is_draw() && previous.label.is_secret() >= next.label.is_secret()
        };
        let format_sentence =
            |lines: &[Line]| Vec::from_iter(lines.iter().map(Line::to_string)).join(", ");
        self.lines.chunk_by(is_same_sentence).map(format_sentence).collect()
    }
}

impl Extend<Line> for Log {
    fn extend<I: IntoIterator<Item = Line>>(&mut self, lines: I) {
        self.lines.extend(lines);
    }
}

impl FromIterator<Line> for Log {
    fn from_iter<I: IntoIterator<Item = Line>>(lines: I) -> Self {
        Self { lines: lines.into_iter().collect() }
    }
}

impl fmt::Display for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for line in &self.lines {
            write!(f, "{separator}{line}")?;
            separator = match line.fact {
                Fact::Modifier { .. } | Fact::Figure { .. } | Fact::Remark => ", ",
                _ if f.alternate() => "\n",
                _ => "; ",
            };
        }
        Ok(())
    }
}
