//! The results of a campaign's calls, for the GM and for the players.

use alloc::{string::String, vec::Vec};
use core::fmt;

use rules_engine::{Log, Need};
use serde::{Deserialize, Serialize};

use super::{
    passage::Dated,
    time::{Clock, Span},
};
use crate::{casting::CastingTime, outcome::Summary, sheet::Sheet};

/// Something that happened in a campaign.
pub trait Event: Clone + fmt::Debug + fmt::Display + Eq + Serialize {
    /// Whether only the GM may know.
    fn is_secret(&self) -> bool {
        false
    }
}

/// One way in which an action can go.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Prospect {
    /// Its result.
    pub outcome: Summary,
    /// What it brings about, in words. What depends on a roll's detail, such as which demons break
    /// free, is left to the result's measures.
    pub events: Vec<String>,
}

/// What an action or the passing of time did, as the GM knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report<E> {
    /// The result of its roll, if it had one.
    pub outcome: Option<Summary>,
    pub(super) appearance: Option<Summary>,
    /// A ritual's casting time, in the game's own units.
    pub casting_time: Option<CastingTime>,
    /// How far the clock moved.
    pub elapsed: Span,
    /// Its rolls and choices.
    pub log: Log,
    /// What followed, in order.
    pub events: Vec<Dated<E>>,
}

/// A [`Report`] with no secrets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerReport<E> {
    /// What seems to have happened.
    pub outcome: Option<Summary>,
    /// A ritual's casting time, in the game's own units.
    pub casting_time: Option<CastingTime>,
    /// How far the clock moved.
    pub elapsed: Span,
    /// The open dice.
    pub log: Log,
    /// The events that the players notice.
    pub events: Vec<Dated<E>>,
}

impl<E: Event> Report<E> {
    /// What the players may be told.
    pub fn for_player(&self) -> PlayerReport<E> {
        let events = self.events.iter().filter(|dated| !dated.event.is_secret()).cloned().collect();
        PlayerReport {
            outcome: self.appearance.clone(),
            casting_time: self.casting_time,
            elapsed: self.elapsed,
            log: self.log.open(),
            events,
        }
    }
}

impl<E> Report<E> {
    /// The events, without their times.
    pub fn happened(&self) -> impl Iterator<Item = &E> {
        self.events.iter().map(|dated| &dated.event)
    }

    /// The same report, with `convert` applied to each event.
    pub fn map<F>(self, mut convert: impl FnMut(E) -> F) -> Report<F> {
        let Self { outcome, appearance, casting_time, elapsed, log, events } = self;
        let events =
            events.into_iter().map(|Dated { at, event }| Dated { at, event: convert(event) });
        Report { outcome, appearance, casting_time, elapsed, log, events: events.collect() }
    }
}

impl<E: fmt::Display> fmt::Display for Report<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_lines(f, &self.log, &self.outcome, &self.events)
    }
}

impl<E: fmt::Display> fmt::Display for PlayerReport<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_lines(f, &self.log, &self.outcome, &self.events)
    }
}

fn write_lines(
    f: &mut fmt::Formatter<'_>,
    log: &Log,
    outcome: &Option<Summary>,
    events: &[Dated<impl fmt::Display>],
) -> fmt::Result {
    let log = (!log.lines().is_empty()).then_some(log as &dyn fmt::Display);
    let outcome = outcome.as_ref().map(|outcome| outcome as &dyn fmt::Display);
    let events = events.iter().map(|event| event as &dyn fmt::Display);
    let mut separator = "";
    for line in log.into_iter().chain(outcome).chain(events) {
        write!(f, "{separator}{line}")?;
        separator = "\n";
    }
    Ok(())
}

/// A campaign as the players know it. It holds no seed, generator or secret roll.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerCampaign {
    /// The current time.
    pub clock: Clock,
    /// The summoner.
    pub summoner: Sheet,
    /// Their demons.
    pub demons: Vec<Sheet>,
    /// The action in progress, if any.
    pub pending: Option<PlayerPending>,
}

/// An action in progress, as the players know it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerPending {
    /// The open dice so far.
    pub log: Log,
    /// What is needed of the players. `None` while it waits on the GM, for whatever reason.
    pub need: Option<Need>,
}
