use alloc::vec::Vec;
use core::{
    hash::{BuildHasher, Hash},
    ops::AddAssign,
};

use rustc_hash::FxBuildHasher;

const EMPTY: u32 = u32::MAX;

/// Keys and their values, in the order they first came.
///
/// The odds spend most of their time here. Rows that stay in order keep a rule's branches
/// predictable, and a sparse index finds nearly every key at the first probe. It is public only so
/// that a benchmark can race it against `indexmap`.
#[derive(Debug)]
pub struct Rows<K, V> {
    pub(crate) rows: Vec<(K, V)>,
    /// The index of a row, or `EMPTY`. Its length is a power of two, and about four times the rows'.
    slots: Vec<u32>,
}

impl<K, V> Default for Rows<K, V> {
    fn default() -> Self {
        Self { rows: Vec::new(), slots: Vec::new() }
    }
}

impl<K: Eq + Hash, V> Rows<K, V> {
    /// Adds `weight` to the row of `key`.
    #[inline(always)]
    pub fn add(&mut self, key: K, weight: V)
    where
        V: for<'a> AddAssign<&'a V>,
    {
        match self.find(&key) {
            Ok(row) => self.rows[row].1 += &weight,
            Err(slot) => self.push(slot, key, weight),
        }
    }

    /// The row of `key`, which is made if it is new.
    #[inline]
    pub(crate) fn place(&mut self, key: K, value: impl FnOnce() -> V) -> usize {
        self.find(&key).unwrap_or_else(|slot| {
            self.push(slot, key, value());
            self.rows.len() - 1
        })
    }

    /// The row of `key`, or else the slot where it would go.
    #[inline(always)]
    pub(crate) fn find(&self, key: &K) -> Result<usize, usize> {
        let mask = self.slots.len().wrapping_sub(1);
        let mut at = hash(key) & mask;
        while let Some(row) = self.slots.get(at).map(|slot| *slot as usize)
            && let Some((known, _)) = self.rows.get(row)
        {
            if known == key {
                return Ok(row);
            }
            at = (at + 1) & mask;
        }
        Err(at)
    }

    #[inline(always)]
    fn push(&mut self, slot: usize, key: K, value: V) {
        let row = self.rows.len();
        self.rows.extend(core::iter::once_with(|| (key, value)));
        if row * 4 < self.slots.len() {
            self.slots[slot] = row as u32;
        } else {
            self.grow();
        }
    }

    /// Keeps the room for more.
    pub(crate) fn clear(&mut self) {
        self.rows.clear();
        self.slots.fill(EMPTY);
    }

    #[inline(never)]
    fn grow(&mut self) {
        // A small table is rebuilt seldom, and a large one wastes little.
        let length = (self.slots.len() * if self.slots.len() < 8192 { 4 } else { 2 }).max(128);
        self.slots.clear();
        self.slots.resize(length, EMPTY);
        self.rows.reserve(self.slots.len() / 4 - self.rows.len());
        let mask = self.slots.len() - 1;
        for (index, (key, _)) in self.rows.iter().enumerate() {
            let mut at = hash(key) & mask;
            while self.slots[at] != EMPTY {
                at = (at + 1) & mask;
            }
            self.slots[at] = index as u32;
        }
    }
}

#[inline(always)]
fn hash(key: &impl Hash) -> usize {
    FxBuildHasher.hash_one(key) as usize
}
