//! An interval of game time, and the timers and events in it.

use alloc::vec::Vec;
use core::fmt;

use rules_engine::{Refusal, ensure};
use serde::{Deserialize, Serialize};

use super::{
    messages,
    time::{Clock, Span},
};

/// An event and when it happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dated<E> {
    /// The time of the event.
    pub at: Clock,
    /// The event.
    pub event: E,
}

impl<E: fmt::Display> fmt::Display for Dated<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.at, self.event)
    }
}

/// An interval of time that is passing, and the events in it.
#[derive(Clone, Debug)]
pub struct Passage<E> {
    pub(super) start: Clock,
    pub(super) minutes: i32,
    pub(super) casting: bool,
    pub(super) events: Vec<Dated<E>>,
}

/// Checks `recovery`, the progress that [`Passage::regain`] keeps.
///
/// # Errors
///
/// Fails if `recovery` is not 0 although nothing is `lost`.
pub fn ensure_recovering(recovery: i32, lost: i32) -> Result<(), Refusal> {
    ensure!(recovery == 0 || lost > 0, messages::needless_recovery("recovery", recovery));
    Ok(())
}

impl<E> Passage<E> {
    /// The clock when it began.
    pub fn start(&self) -> Clock {
        self.start
    }

    /// Its length in minutes: at most 1,000 years, which is under a quarter of `i32::MAX`.
    pub fn minutes(&self) -> i32 {
        self.minutes
    }

    /// Whether the summoner spends it on a ritual.
    pub fn is_casting(&self) -> bool {
        self.casting
    }

    /// Records `event` at `minutes` after the start. Events are sorted by time afterwards.
    pub fn emit_event(&mut self, minutes: i32, event: E) {
        let at = self.start.after(Span::minutes(minutes.unsigned_abs())).unwrap_or(self.start);
        self.events.push(Dated { at, event });
    }

    /// Runs a timer down, where 0 is one that is not running. Gives the minute at which it ends,
    /// if that falls in this passage.
    pub fn count_down(&self, timer: &mut i32) -> Option<i32> {
        let left = *timer;
        *timer = left.saturating_sub(self.minutes).max(0);
        (left > 0 && *timer == 0).then_some(left)
    }

    /// Gives back one of the `lost` points for each `period` of `progress`, which grows by `rate`
    /// a minute and carries over. Emits `recovered` when the last point returns.
    pub fn regain(
        &mut self,
        lost: &mut i32,
        progress: &mut i32,
        period: u16,
        rate: u8,
        recovered: E,
    ) {
        let (period, rate) = (i64::from(period.max(1)), i64::from(rate));
        let needed = i64::from(*lost) * period - i64::from(*progress);
        let gained = i64::from(self.minutes) * rate;
        if *lost > 0 && gained < needed {
            let progress_now = i64::from(*progress) + gained;
            *lost -= (progress_now / period) as i32;
            *progress = (progress_now % period) as i32;
        } else if *lost > 0 {
            self.emit_event(((needed + rate - 1) / rate.max(1)) as i32, recovered);
            (*lost, *progress) = (0, 0);
        }
    }
}
