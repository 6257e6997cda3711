//! Keeps the cost of a career's cast independent of how many demons the summoner holds.
//!
//! Each action copies and validates the whole summoner. So a career moves the demons that cannot
//! affect a cast out of the summoner, and moves them back only when their list becomes full.

use alloc::vec::Vec;
use core::fmt;

use rules_engine::Refusal;

use crate::{Campaign, Campaigner, data::MAX_LIST};

/// The minimum number of items that justifies the cost of an edit to detach them.
const MIN_DETACH_COUNT: usize = 8;

/// A list in the summoner `S` that grows during a [`Career`](crate::runtime::Career), such as the
/// bound demons.
///
/// A declaration asserts that:
///
/// - a cast adds at most one item;
/// - the list affects a cast's dice, fate and harm only by being empty or full;
/// - the clock affects a cast only through [`Campaigner::pass_time`].
pub struct InertList<S, T> {
    /// The name of the list's field in the summoner.
    pub field: &'static str,
    /// Borrows the list.
    pub get: fn(&S) -> &[T],
    /// Borrows the list mutably.
    pub get_mut: fn(&mut S) -> &mut Vec<T>,
    /// The length at which the rules allow no more items, if they limit it.
    pub get_capacity: fn(&S) -> Option<usize>,
    /// Whether time or a cast can remove an item.
    pub can_expire: fn(&T) -> bool,
}

impl<S, T> Clone for InertList<S, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, T> Copy for InertList<S, T> {}

impl<S, T> fmt::Debug for InertList<S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("InertList").field("field", &self.field).finish_non_exhaustive()
    }
}

impl<S: Campaigner, T> InertList<S, T> {
    /// Moves items between the summoner and `detached`, so that the next cast goes as if the
    /// summoner held them all. `remaining_casts` includes that cast.
    pub(crate) fn rebalance(
        &self,
        campaign: &mut Campaign<S>,
        detached: &mut Vec<T>,
        remaining_casts: usize,
    ) -> Result<(), Refusal> {
        let items = (self.get)(campaign.summoner());
        let capacity = (self.get_capacity)(campaign.summoner()).unwrap_or(MAX_LIST).min(MAX_LIST);
        let free_count = capacity.saturating_sub(items.len() + detached.len());
        if free_count == 0 {
            return match detached.is_empty() {
                true => Ok(()),
                false => campaign.edit(|summoner| (self.get_mut)(summoner).append(detached)),
            };
        }
        // A detached item never expires, which matters only if the list can still become full.
        let is_detachable = |item: &T| remaining_casts <= free_count || !(self.can_expire)(item);
        let detachable_count = items.iter().filter(|item| is_detachable(item)).count();
        if detachable_count <= MIN_DETACH_COUNT {
            return Ok(());
        }
        campaign.edit(|summoner| {
            // One stays, so that the list is not empty.
            let extracted = (self.get_mut)(summoner).extract_if(.., |item| is_detachable(item));
            detached.extend(extracted.take(detachable_count - 1));
        })
    }
}
