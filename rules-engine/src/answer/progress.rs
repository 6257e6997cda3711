//! The state of a run that may be paused.

use serde::{Deserialize, Serialize};

use super::need::{Need, format_options};
use crate::{Log, Refusal, messages};

/// A finished or paused run, and its log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress<T> {
    /// The lines that have been logged so far.
    pub log: Log,
    /// The result, or the roll or choice that is needed next.
    pub status: Status<T>,
}

/// Whether a run is finished or paused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status<T> {
    /// The run finished with this result.
    Done(T),
    /// The run is paused at this roll or choice.
    Needs(Need),
}

impl<T> Progress<T> {
    /// The roll or choice that is needed next, or `None` if the run is finished.
    pub fn need(&self) -> Option<&Need> {
        match &self.status {
            Status::Done(_) => None,
            Status::Needs(need) => Some(need),
        }
    }

    /// Returns the result and the log of a finished run.
    ///
    /// # Errors
    ///
    /// [`BadAnswer`](crate::Code::BadAnswer) if the run is paused. The message names the roll or
    /// choice that it needs.
    pub fn finished(self) -> Result<(T, Log), Refusal> {
        match self.status {
            Status::Done(result) => Ok((result, self.log)),
            Status::Needs(Need::Roll { label, draw }) => {
                Err(messages::missing_roll("dice", label.words(), draw))
            }
            Status::Needs(Need::Choice { label, options, .. }) => {
                Err(messages::missing_choice("dice", label.words(), format_options(&options)))
            }
        }
    }

    /// Applies `transform` to the result, if there is one.
    pub fn map<U>(self, transform: impl FnOnce(T) -> U) -> Progress<U> {
        let status = match self.status {
            Status::Done(result) => Status::Done(transform(result)),
            Status::Needs(need) => Status::Needs(need),
        };
        Progress { log: self.log, status }
    }
}
