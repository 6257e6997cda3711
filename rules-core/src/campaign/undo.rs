//! Recording a campaign's changes, and taking them back.

use alloc::sync::Arc;
use core::mem::replace;

use rules_engine::Refusal;

use super::{
    campaigner::Campaigner,
    history::{History, StoredSummoner},
    journal::{Journal, Record},
    messages,
    patch::{decode_cbor, encode_cbor},
    snapshot::{Snapshot, SnapshotOf, validate_summoner},
    state::Campaign,
};
use crate::view::Viewer;

impl<S: Campaigner> Campaign<S> {
    /// Takes back the last action, wait, edit or cancellation, with its time, its dice and its
    /// journal entry. Doing it again rolls the same. An action in progress is taken back whole.
    ///
    /// # Errors
    ///
    /// Fails if there is nothing to undo, if the save was edited by hand since that change, or if
    /// the caller is the players.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        self.viewer.ensure_gm()?;
        let entry = self.history.undo_stack.back().ok_or_else(|| messages::nothing_to_undo(""))?;
        let summoner = match &entry.summoner {
            StoredSummoner::Whole(summoner) => Some(summoner.clone()),
            StoredSummoner::Patch(patch) => (patch.apply_to(&encode_cbor(&self.summoner)))
                .and_then(|bytes| validate_summoner(decode_cbor(&bytes)?, true).ok()),
        };
        let summoner = summoner.ok_or_else(|| messages::history_mismatch("history"))?;
        let SnapshotOf { clock, generator, summoner, pending } = entry.with_summoner(summoner);

        let history = Arc::make_mut(&mut self.history);
        history.undo_stack.pop_back();
        // An action in progress has no journal record yet.
        if self.pending.is_none() {
            history.records.pop_back();
        }
        (self.clock, self.generator, self.summoner, self.pending) =
            (clock, generator, summoner, pending);
        if let (Err(_), Some(pending)) = (self.replay_pending(), &mut self.pending) {
            pending.outdated = true;
        }
        Ok(())
    }

    /// What has happened and when, as `viewer` knows it.
    pub fn journal(&self, viewer: Viewer) -> Journal {
        let records = self.history.records.iter();
        let entries = records.filter_map(|record| record.to_saved().into_entry_for(viewer));
        Journal { entries: entries.collect(), abridged: self.history.is_abridged }
    }

    /// Empties the journal and the undo stack.
    pub fn abridge(&mut self) {
        let is_abridged = self.history.is_abridged || !self.history.records.is_empty();
        self.history = Arc::new(History { is_abridged, ..History::default() });
    }

    /// Replaces the state with `next`, and adds any `record` to the journal. All the steps of an
    /// action that is taken roll by roll share one undo entry.
    pub(super) fn apply_change(&mut self, next: Snapshot<S>, record: Option<Record<S>>) {
        let history = Arc::make_mut(&mut self.history);
        let previous = SnapshotOf {
            clock: replace(&mut self.clock, next.clock),
            generator: replace(&mut self.generator, next.generator),
            summoner: StoredSummoner::Whole(replace(&mut self.summoner, next.summoner)),
            pending: replace(&mut self.pending, next.pending),
        };
        let continues_action =
            previous.pending.is_some() && !matches!(record, Some(Record::Cancelled(..)));
        match history.undo_stack.back_mut().filter(|_| continues_action) {
            // A patch would not apply to the new summoner, so store the previous one whole.
            Some(entry) => *entry = entry.with_summoner(previous.summoner).into(),
            None => history.push_undo_entry(previous),
        }
        if let Some(record) = record {
            history.push_record(record);
        }
    }

    pub(super) fn take_snapshot(&self) -> Snapshot<S> {
        let (summoner, generator) = (self.summoner.clone(), self.generator.clone());
        Snapshot { summoner, clock: self.clock, generator, pending: self.pending.clone() }
    }
}
