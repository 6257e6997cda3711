//! The categories of error.

use core::fmt::{self, Display};

use serde::{Deserialize, Serialize};

/// The category of a [`Refusal`](crate::Refusal). The names are stable, so programs may match on
/// them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Code {
    /// A number or length is outside its limits.
    OutOfRange,
    /// A required field was not given.
    Missing,
    /// A field was given where it has no meaning.
    NotApplicable,
    /// A name matches no field, value or demon.
    Unknown,
    /// Something was given twice.
    Repeated,
    /// A value has the wrong form, or contradicts another.
    Invalid,
    /// The text is not TOML or JSON.
    Syntax,
    /// The game's rules forbid the request.
    Forbidden,
    /// Typed dice or choices do not match what the rule requests.
    BadAnswer,
    /// An action is in progress when none may be, or none is when one must be.
    OutOfTurn,
    /// The computation needs more work than its budget allows.
    OverBudget,
    /// The save was written by a later release.
    NewerSave,
    /// Another process holds the lock on the save.
    Locked,
    /// A file or stream could not be read or written.
    Io,
    /// The command line is invalid.
    Usage,
    /// A script has an error, or exceeded a limit.
    Script,
}

impl Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
