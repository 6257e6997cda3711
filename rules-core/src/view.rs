//! The GM's and the players' views, which differ in whether they include secrets.

use rules_engine::{Log, Refusal, driver::Feed, ensure};
use serde::{Deserialize, Serialize};

use crate::{
    messages,
    outcome::{Outcome, Summary},
};

/// The audience of an output, which decides whether secrets are included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Viewer {
    /// The GM, who sees everything.
    #[default]
    Gm,
    /// The players, who see the open rolls and the appearance of each outcome.
    Players,
}

impl Viewer {
    /// Returns the summary of `outcome` for the GM, or its appearance for the players.
    #[inline]
    pub fn outcome(self, outcome: &impl Outcome) -> Summary {
        if self == Self::Gm { outcome.summary() } else { outcome.appearance() }
    }

    /// Returns all of `log` for the GM, or its open lines for the players.
    pub fn log(self, log: Log) -> Log {
        if self == Self::Gm { log } else { log.open() }
    }

    /// Returns `secret` for the GM, or `None` for the players.
    pub fn secret<T>(self, secret: T) -> Option<T> {
        (self == Self::Gm).then_some(secret)
    }

    /// Checks that the viewer is the GM, before an operation that is restricted to the GM.
    ///
    /// # Errors
    ///
    /// The players always get the same [`Forbidden`](crate::Code::Forbidden) refusal, since even
    /// whether such an operation would succeed can reveal a secret.
    pub fn ensure_gm(self) -> Result<(), Refusal> {
        ensure!(self == Self::Gm, messages::gm_only(""));
        Ok(())
    }

    /// Returns `feed`. For the players, it is set to omit secrets from its refusals.
    pub fn feed(self, feed: Feed<'_>) -> Feed<'_> {
        if self == Self::Gm { feed } else { feed.hiding_secrets() }
    }
}

/// A finished ritual as the players may see it: the open dice, and what seems to have happened.
///
/// Two runs that differ only in a secret roll, and have the same appearance, give equal views.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerView {
    /// What the players believe.
    pub outcome: Summary,
    /// The open rolls.
    pub log: Log,
}

impl PlayerView {
    /// Creates the players' view of `outcome` and its `log`.
    pub fn of(outcome: &impl Outcome, log: &Log) -> Self {
        Self { outcome: outcome.appearance(), log: log.open() }
    }
}
