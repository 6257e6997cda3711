//! The campaign, and the calls that make a whole change to it.

use alloc::sync::Arc;

use rules_engine::{Progress, Refusal, Seeded, answer::Status, driver::Feed, ensure, names::Text};

use super::{
    campaigner::Campaigner,
    history::History,
    journal::Record,
    messages,
    report::Report,
    snapshot::{Pending, Snapshot, validate_summoner},
    stage::{Halt, Reason, Source, Stage},
    time::{Clock, Span},
};
use crate::{
    data::Validate,
    summoner::{Draft, validate_with_limits},
    view::Viewer,
};

/// A summoner, their demons, the clock and the generator's position.
///
/// A refused call changes nothing and draws no dice. Serializing a campaign saves it, at any
/// point. The campaign, its saves and its [`Report`]s are the GM's: show players only what
/// [`for_player`](Self::for_player) and its like give.
///
/// Equality compares the current state, and ignores the history.
#[derive(Clone, Debug)]
pub struct Campaign<S: Campaigner> {
    pub(super) summoner: S,
    pub(super) clock: Clock,
    pub(crate) generator: Seeded,
    pub(super) pending: Option<Pending<S::Action>>,
    pub(super) history: Arc<History<S>>,
    /// Who is making the current call. It is the GM except within [`before`](Self::before).
    pub(super) viewer: Viewer,
}

impl<S: Campaigner> PartialEq for Campaign<S> {
    fn eq(&self, other: &Self) -> bool {
        (&self.summoner, self.clock, &self.generator, &self.pending)
            == (&other.summoner, other.clock, &other.generator, &other.pending)
    }
}

impl<S: Campaigner> Eq for Campaign<S> {}

/// An action run as far as its feed goes, and the state that committing it would leave.
pub(super) struct DryRun<S: Campaigner> {
    pub progress: Progress<Report<S::Event>>,
    pub after: Snapshot<S>,
}

/// The progress of a dry run, and the clock and generator after it.
type StageResult<E> = (Progress<Report<E>>, Clock, Seeded);

impl<S: Campaigner> Campaign<S> {
    /// A campaign on the default [`Clock`].
    ///
    /// # Errors
    ///
    /// Fails if `summoner` is invalid, or holds more than the rules allow.
    pub fn new(summoner: S, seed: u64) -> Result<Self, Refusal> {
        Self::starting_at(summoner, seed, Clock::default())
    }

    /// A campaign that begins at the time of `clock`, with its hours of sunrise and sunset.
    ///
    /// # Errors
    ///
    /// Fails if `summoner` is invalid, or holds more than the rules allow.
    pub fn starting_at(summoner: S, seed: u64, clock: Clock) -> Result<Self, Refusal> {
        let summoner = validate_summoner(summoner, false)?;
        let (generator, history) = (Seeded::new(seed), Arc::default());
        Ok(Self { summoner, clock, generator, pending: None, history, viewer: Viewer::Gm })
    }

    /// The summoner, with the demons that they hold.
    pub fn summoner(&self) -> &S {
        &self.summoner
    }

    /// The current time.
    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// Changes the summoner as the GM decides, such as for a new level or regained energy.
    ///
    /// # Errors
    ///
    /// Fails if an action is in progress, if the changed summoner is invalid, or if the caller is
    /// the players.
    pub fn edit(&mut self, change: impl FnOnce(&mut S)) -> Result<(), Refusal> {
        self.viewer.ensure_gm()?;
        self.ensure_idle()?;
        let mut summoner = self.summoner.clone();
        change(&mut summoner);
        self.replace(summoner, "the summoner".into())
    }

    /// Replaces the summoner, and records an edit with the heading `what`.
    pub(crate) fn replace(&mut self, summoner: S, what: Text) -> Result<(), Refusal> {
        self.ensure_idle()?;
        let (summoner, generator) = (validate_summoner(summoner, false)?, self.generator.clone());
        let next = Snapshot { summoner, clock: self.clock, generator, pending: None };
        self.apply_change(next, Some(Record::Edited(self.clock, what)));
        Ok(())
    }

    /// Does a whole action, with generated dice and standing orders. A ritual moves the clock by
    /// its casting time, and takes effect at the end of it.
    ///
    /// # Errors
    ///
    /// Fails if another action is in progress, or if the rules refuse this one.
    pub fn act(&mut self, action: &S::Action) -> Result<Report<S::Event>, Refusal> {
        Self::ensure_permitted(action, self.viewer)?;
        self.ensure_idle()?;
        self.complete(action, Feed::new(&[]).then_rolling(), self.viewer)
    }

    /// Lets time pass.
    ///
    /// # Errors
    ///
    /// Fails if an action is in progress, or if the clock would pass [`Span::LIMIT`].
    pub fn pass_time(&mut self, span: Span) -> Result<Report<S::Event>, Refusal> {
        self.ensure_idle()?;
        let wait = |summoner: &mut S, stage: &mut Stage<'_, _>| {
            Ok(stage.advance_time(summoner, span, false)?)
        };
        let dry_run = self.run_on_copy(Feed::new(&[]), Viewer::Gm, wait)?;
        self.commit(dry_run, None)
    }

    pub(crate) fn ensure_idle(&self) -> Result<(), Refusal> {
        ensure!(self.pending.is_none(), messages::action_in_progress("action"));
        Ok(())
    }

    /// Runs `action` to its end with `feed` and the standing orders, and commits it.
    pub(super) fn complete(
        &mut self,
        action: &S::Action,
        feed: Feed<'_>,
        viewer: Viewer,
    ) -> Result<Report<S::Event>, Refusal> {
        let dry_run = self.dry_run(action, feed.with_standing_orders(), viewer)?;
        self.commit(dry_run, Some(action.clone()))
    }

    /// Applies a finished dry run of `action`, or of a wait if there is none.
    pub(super) fn commit(
        &mut self,
        DryRun { progress, after }: DryRun<S>,
        action: Option<S::Action>,
    ) -> Result<Report<S::Event>, Refusal> {
        let (report, log) = progress.finished()?;
        let (outcome, appearance) = (report.outcome.clone(), report.appearance.clone());
        let copy = Report { outcome, appearance, log, events: report.events.clone(), ..report };
        self.apply_change(after, Some(Record::Done(self.clock, action, copy)));
        Ok(report)
    }

    /// Runs `action` on a copy of the campaign, as far as `feed` goes.
    pub(super) fn dry_run(
        &self,
        action: &S::Action,
        feed: Feed<'_>,
        viewer: Viewer,
    ) -> Result<DryRun<S>, Refusal> {
        action.validate()?;
        self.run_on_copy(feed, viewer, |summoner, stage| {
            S::act(Draft::new(summoner), action, stage)
        })
    }

    /// Refuses an action that could not be begun in front of `viewer`. It is tried on `copy`, which
    /// must equal the summoner, and may then differ.
    #[cfg(feature = "runtime")]
    pub(crate) fn allows(
        &self,
        action: &S::Action,
        viewer: Viewer,
        copy: &mut S,
    ) -> Result<(), Refusal> {
        action.validate()?;
        let act = |summoner: &mut S, stage: &mut Stage<'_, _>| {
            S::act(Draft::new(summoner), action, stage)
        };
        self.run_on(copy, Feed::new(&[]), viewer, act).map(drop)
    }

    /// Runs `play` on a copy of the summoner.
    fn run_on_copy(
        &self,
        feed: Feed<'_>,
        viewer: Viewer,
        play: impl FnOnce(&mut S, &mut Stage<'_, S::Event>) -> Result<(), Halt>,
    ) -> Result<DryRun<S>, Refusal> {
        let mut summoner = self.summoner.clone();
        let (progress, clock, generator) = self.run_on(&mut summoner, feed, viewer, play)?;
        Ok(DryRun { progress, after: Snapshot { summoner, clock, generator, pending: None } })
    }

    /// Runs `play` on `summoner`, which is a copy that the caller has made.
    fn run_on(
        &self,
        summoner: &mut S,
        feed: Feed<'_>,
        viewer: Viewer,
        play: impl FnOnce(&mut S, &mut Stage<'_, S::Event>) -> Result<(), Halt>,
    ) -> Result<StageResult<S::Event>, Refusal> {
        let mut generator = self.generator.clone();
        let mut stage = Stage::new(feed, Source::Campaign(&mut generator), viewer, self.clock);
        let played = play(summoner, &mut stage);
        let Stage { feed, clock, log, last_result, casting_time, events, .. } = stage;
        let status = match played {
            Err(Halt(Reason::Refused(refusal))) => return Err(refusal),
            Err(Halt(Reason::Needs(need))) => Status::Needs(need),
            Ok(()) | Err(Halt(Reason::Solved(_))) => {
                feed.ensure_consumed()?;
                validate_with_limits(summoner)?;
                let (outcome, appearance) = last_result.map(|[truth, seen]| (truth, seen)).unzip();
                let (log, elapsed) = (log.clone(), clock.since(self.clock));
                Status::Done(Report { outcome, appearance, casting_time, elapsed, log, events })
            }
        };
        Ok((Progress { log, status }, clock, generator))
    }
}
