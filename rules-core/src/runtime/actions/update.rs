//! The calls that change a campaign, and the parsers of waits, edits and settings typed as words.

use alloc::{format, vec::Vec};

use rules_engine::{Answer, Refusal};
use serde::{Deserialize, Serialize};

use super::messages;
use crate::{
    Span,
    campaign::TimeOfDay,
    runtime::{Input, Setting},
};

/// A call that changes a campaign. Each is as on [`Campaign`](crate::Campaign).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Update {
    /// Sets fields of the summoner as the GM decides.
    Edit(Vec<Setting>),
    /// Does a whole action.
    Act {
        /// The action.
        action: Input,
        /// All its dice, or `None` to generate them.
        dice: Option<Vec<Answer>>,
    },
    /// Lets time pass.
    Wait(Span),
    /// Starts an action, and stops at its first roll or choice.
    Begin(Input),
    /// Gives a typed roll or a choice.
    Answer(Answer),
    /// Generates the next roll, or follows the standing order.
    Roll,
    /// Generates rolls until a choice comes.
    RollToChoice,
    /// Replaces the action in progress, and resolves the same faces again.
    Amend(Input),
    /// Generates whatever rolls remain, and applies the result.
    Finish,
    /// Drops the action in progress.
    Cancel,
    /// Takes back the last answer.
    Back,
    /// Takes back the last change.
    Undo,
    /// Lets time pass until the next such time of day.
    WaitUntil(TimeOfDay),
}

impl Update {
    /// A wait in words: `8 hours`, `until sunrise` or `21:30`.
    ///
    /// # Errors
    ///
    /// Fails if `words` are neither a length of time nor a time of day.
    pub fn waiting(words: &str) -> Result<Self, Refusal> {
        let words = words.trim().to_lowercase();
        let words = ["until ", "till ", "for "]
            .iter()
            .find_map(|it| words.strip_prefix(it))
            .unwrap_or(&words);
        let counted = ["a ", "an ", "one "].iter().find_map(|it| words.strip_prefix(it));
        let span = counted.map_or_else(|| words.parse(), |unit| format!("1 {unit}").parse());
        span.map(Self::Wait)
            .or_else(|_| words.parse().map(Self::WaitUntil))
            .map_err(|_| messages::invalid_wait("wait", words))
    }

    /// An edit in words: `level=3 arcane_energy+=8`.
    ///
    /// # Errors
    ///
    /// Fails if `words` hold no `FIELD=VALUE`.
    pub fn editing(words: &str) -> Result<Self, Refusal> {
        match Setting::among(words) {
            (start, mut changes) if !changes.is_empty() => {
                // A path may start with a name of several words.
                changes[0].path = [start, &changes[0].path].join(" ").trim().into();
                Ok(Self::Edit(changes))
            }
            _ => Err(messages::invalid_edit("edit", words)),
        }
    }
}

impl Setting {
    /// The settings in a line such as `cast imp name=Old Nick strictures = 2`, and the words before
    /// them. A value runs up to the next setting.
    pub fn among(line: &str) -> (&str, Vec<Self>) {
        let mut depth = 0;
        let is_sign = |&(_, c): &(usize, char)| {
            depth += i32::from("[{".contains(c)) - i32::from("]}".contains(c));
            c == '=' && depth == 0
        };
        let signs = Vec::from_iter(line.char_indices().filter(is_sign).map(|(offset, _)| offset));
        let (mut rest, mut settings) = (line, Vec::new());
        for sign in signs.into_iter().rev() {
            let Some((before, value)) = rest.get(..sign).zip(rest.get(sign + 1..)) else {
                continue;
            };
            let name = before.trim_end_matches(['+', '-', ' ']);
            let start = name.len() - name.rsplit(char::is_whitespace).next().map_or(0, str::len);
            let value = value.trim().trim_end_matches(',');
            settings.insert(0, Self { path: before[start..].trim().into(), value: value.into() });
            rest = &before[..start];
        }
        (rest.trim(), settings)
    }
}
