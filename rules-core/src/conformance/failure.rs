//! The kit's checks, and the error that reports a failed one.

use alloc::{
    format,
    string::{String, ToString},
};
use core::fmt::Debug;

use rules_engine::Refusal;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

crate::vocabulary! {
    /// One of the laws that the kit checks.
    #[non_exhaustive]
    pub enum Check {
        /// The scenario is accepted, rolled and solved.
        Runs = "runs",
        /// The scenario and its logs are unchanged by a round trip through JSON.
        Serde = "serde",
        /// A logged run has the result and the dice of an unlogged one.
        Recording = "recording",
        /// A log replays to the same run, and each prefix of it asks for more.
        Replay = "replay",
        /// The odds of the outcomes, and of each measure, sum to exactly 1.
        Sum = "sum",
        /// The odds equal an enumeration of every sequence of dice. If there are too many
        /// sequences, the odds before a roll equal the weighted sum of the odds after it, along
        /// some seeded runs.
        BruteForce = "brute-force",
        /// The frequencies of seeded rolls are consistent with the odds.
        Fit = "fit",
        /// Best play, its policy's cases and its policy's text each achieve the value that it
        /// claims, which is no less than that of the standing orders.
        Best = "best",
        /// Neither what the players see, nor whether their own action is refused, reveals a secret.
        Secrets = "secrets",
        /// The ritual gives the answers that were computed independently.
        KnownAnswer = "known-answer",
        /// A refused action changes nothing, and pausing an action or splitting a wait does not
        /// change its result.
        Campaign = "campaign",
        /// Whatever a campaign accepts can be saved and loaded again.
        Saves = "saves",
        /// Every planned scenario was tried within the work budget.
        Complete = "complete",
    }
}

/// The first check that failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("the {check} check failed: {detail}")]
pub struct Failure {
    /// The check that failed.
    pub check: Check,
    /// A description of the failure, with the values that disagree.
    pub detail: String,
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self { check: Check::Runs, detail: refusal.to_string() }
    }
}

/// Returns a [`Failure`] of `$check` with a formatted detail, unless `$condition` holds.
macro_rules! require {
    ($condition:expr, $check:ident, $($detail:tt)+) => {
        if !$condition {
            return Err(Failure { check: Check::$check, detail: alloc::format!($($detail)+) });
        }
    };
}
pub(super) use require;

/// Fails `check` unless `value` is unchanged by serializing it to JSON and back.
pub(super) fn check_json_round_trip<T>(value: &T, check: Check) -> Result<(), Failure>
where
    T: Serialize + DeserializeOwned + PartialEq + Debug,
{
    match serde_json::to_string(value).and_then(|json| serde_json::from_str::<T>(&json)) {
        Ok(restored) if restored == *value => Ok(()),
        restored => Err(Failure { check, detail: format!("{value:?} came back as {restored:?}") }),
    }
}
