//! An elemental that is bound.

use alloc::{string::String, vec::Vec};

use rules_core::{Refusal, Sheet, record};

use super::Element;

pub(super) const MINUTES_PER_HOUR: i32 = 60;
/// The maximum number of calls in one hour that keep the binding. The next releases the elemental.
pub(super) const MAX_CALLS_PER_HOUR: usize = 3;

record! {
    /// An elemental bound into an object.
    pub struct BoundElemental {
        /// The elemental's element.
        element: Element,
    } optional {
        /// The elemental's name.
        name: String = String::new(),
        /// The object that the elemental is bound into.
        object: String = String::new(),
        /// For each call in the last hour, the minutes until it no longer counts.
        recent_calls: Vec<i32> = Vec::new(),
    } checked by BoundElemental::check_consistency
}

impl BoundElemental {
    /// Checks the length of `recent_calls`, and the range of each timer in it.
    fn check_consistency(&self) -> Result<(), Refusal> {
        Refusal::check_range("recent_calls", self.recent_calls.len(), 0..=MAX_CALLS_PER_HOUR)?;
        self.recent_calls.iter().try_for_each(|timer| {
            Refusal::check_range("recent_calls", *timer, 1..=MINUTES_PER_HOUR)
        })
    }

    /// The elemental's stat block and current state.
    pub(crate) fn sheet(&self) -> Sheet {
        Sheet::named(&self.name)
            .text("element", self.element)
            .text("bound into", &self.object)
            .nonzero("calls this hour", self.recent_calls.len() as i32)
    }
}
