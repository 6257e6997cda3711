//! A campaign's past: the snapshots that undo restores, and the records of its journal.
//!
//! Both are kept as typed values, and are converted to patches and text only for a save.

use alloc::{collections::VecDeque, sync::Arc, vec::Vec};
use core::fmt;

use serde::{Deserialize, Deserializer, Serialize};

use super::{
    campaigner::Campaigner,
    journal::{Record, SavedRecord},
    patch::{Patch, encode_cbor},
    snapshot::SnapshotOf,
};

/// How many changes [`Campaign::undo`](super::Campaign::undo) can take back.
pub const MAX_UNDO: usize = 50;
/// How many entries [`Campaign::journal`](super::Campaign::journal) keeps.
pub const MAX_JOURNAL: usize = 1000;
/// The most bytes of a save that the undo stack may take, and the same for the journal.
const MAX_SAVED_BYTES: usize = 3 << 20;

#[derive(Clone)]
pub(super) struct History<S: Campaigner> {
    /// Oldest first.
    pub undo_stack: VecDeque<Arc<UndoEntry<S>>>,
    /// Oldest first.
    pub records: VecDeque<Arc<Record<S>>>,
    /// Whether the journal's earliest records have been dropped.
    pub is_abridged: bool,
}

type UndoEntry<S> = SnapshotOf<StoredSummoner<S>, <S as Campaigner>::Action>;

pub(super) enum StoredSummoner<S> {
    Whole(S),
    /// A patch against the next summoner. Patches come from a save, so they precede any `Whole`.
    Patch(Patch),
}

/// A [`History`] in a save, oldest first.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "History")]
pub(super) struct SavedHistory<A> {
    undo: Vec<SnapshotOf<Patch, A>>,
    journal: Vec<SavedRecord>,
    abridged: bool,
}

impl<S: Campaigner> History<S> {
    pub fn push_undo_entry(&mut self, entry: UndoEntry<S>) {
        push_bounded(&mut self.undo_stack, entry, MAX_UNDO);
    }

    pub fn push_record(&mut self, record: Record<S>) {
        self.is_abridged |= push_bounded(&mut self.records, record, MAX_JOURNAL);
    }

    /// The saved form of this history, whose newest patch is against `current_summoner`.
    pub fn to_saved(&self, current_summoner: &S) -> SavedHistory<S::Action> {
        let mut next_bytes = None;
        let patches = self.undo_stack.iter().rev().map(|entry| match &entry.summoner {
            StoredSummoner::Patch(patch) => entry.with_summoner(patch.clone()),
            StoredSummoner::Whole(summoner) => {
                let base = next_bytes.take().unwrap_or_else(|| encode_cbor(current_summoner));
                entry.with_summoner(Patch::between(&base, next_bytes.insert(encode_cbor(summoner))))
            }
        });
        let undo = take_within_limit(patches, |entry| {
            entry.summoner.estimate_size() + 2 * encode_cbor(&entry.pending).len()
        });
        let records = self.records.iter().rev().map(|record| record.to_saved());
        let journal = take_within_limit(records, SavedRecord::estimate_size);
        let abridged = self.is_abridged || journal.len() < self.records.len();
        SavedHistory { undo, journal, abridged }
    }
}

impl<S: Campaigner> Default for History<S> {
    fn default() -> Self {
        Self { undo_stack: VecDeque::new(), records: VecDeque::new(), is_abridged: false }
    }
}

impl<S: Campaigner> fmt::Debug for History<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to undo, {} in the journal", self.undo_stack.len(), self.records.len())
    }
}

impl<'de, S: Campaigner> Deserialize<'de> for History<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedHistory { undo, journal, abridged } = SavedHistory::deserialize(deserializer)?;
        let to_entry = |SnapshotOf { clock, generator, summoner, pending }| {
            let summoner = StoredSummoner::Patch(summoner);
            Arc::new(SnapshotOf { clock, generator, summoner, pending })
        };
        Ok(Self {
            undo_stack: undo.into_iter().map(to_entry).collect(),
            records: journal.into_iter().map(|record| Record::Saved(record).into()).collect(),
            is_abridged: abridged,
        })
    }
}

/// The newest items whose sizes sum to at most [`MAX_SAVED_BYTES`], oldest first.
fn take_within_limit<T>(
    newest_first: impl Iterator<Item = T>,
    get_size: impl Fn(&T) -> usize,
) -> Vec<T> {
    let mut total_size = 0;
    let mut items = Vec::from_iter(newest_first.take_while(|item| {
        total_size += get_size(item);
        total_size <= MAX_SAVED_BYTES
    }));
    items.reverse();
    items
}

/// Appends `item`, drops the oldest beyond `max_length`, and returns whether any was dropped.
fn push_bounded<T>(items: &mut VecDeque<Arc<T>>, item: T, max_length: usize) -> bool {
    let dropped_count = items.drain(..(items.len() + 1).saturating_sub(max_length)).count();
    items.push_back(item.into());
    dropped_count > 0
}
