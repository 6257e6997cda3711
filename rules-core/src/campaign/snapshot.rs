//! A campaign's state at one moment, without its history.

use alloc::vec::Vec;

use rules_engine::{Answer, Log, Refusal, Seeded};
use serde::{Deserialize, Serialize};

use super::{campaigner::Campaigner, time::Clock};
use crate::summoner::{Draft, validate_with_limits};

/// A campaign's state, with its summoner stored as an `S` and its action as an `A`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Step")]
pub(super) struct SnapshotOf<S, A> {
    pub clock: Clock,
    pub generator: Seeded,
    pub summoner: S,
    pub pending: Option<Pending<A>>,
}

pub(super) type Snapshot<S> = SnapshotOf<S, <S as Campaigner>::Action>;

/// An action in progress. Its progress is recomputed by replaying its answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pending<A> {
    pub action: A,
    pub answers: Vec<Answer>,
    /// Whether it was begun under an earlier release, and the current rules refuse it.
    #[serde(default)]
    pub outdated: bool,
    /// Draws that the action calls for as the players believe it to be, but not in truth.
    #[serde(default)]
    pub unused_draws: Log,
}

impl<S, A: Clone> SnapshotOf<S, A> {
    /// A copy with another `summoner`.
    pub fn with_summoner<T>(&self, summoner: T) -> SnapshotOf<T, A> {
        let (generator, pending) = (self.generator.clone(), self.pending.clone());
        SnapshotOf { clock: self.clock, generator, summoner, pending }
    }
}

/// Validates and normalizes a `summoner` who enters a campaign, from a save if `is_saved`.
pub(super) fn validate_summoner<S: Campaigner>(
    mut summoner: S,
    is_saved: bool,
) -> Result<S, Refusal> {
    summoner.validate().map_err(|error| error.under("summoner"))?;
    let mut draft = Draft::new(&mut summoner);
    draft.saved = is_saved;
    S::normalize_state(draft).map_err(|error| error.under("summoner"))?;
    validate_with_limits(&summoner).map(|()| summoner)
}
