//! The context in which an action runs its procedures and emits its events.

use alloc::{
    boxed::Box,
    string::{String, ToString},
    vec::Vec,
};
use core::{any::Any, fmt};

use rules_engine::{
    Budget, Log, Named, Need, Odds, Performed, Probability, Procedure, Refusal, Seeded,
    answer::Status,
    driver::Feed,
    log::{Fact, Label, Line},
    rand_core::Rng,
};

use super::{messages, passage::Dated, time::Clock};
use crate::{casting::CastingTime, outcome::Summary, view::Viewer};

/// Where an action rolls its dice and emits its events. Like a [`Table`](crate::Table), it lets
/// one piece of code be rolled, paused and solved.
///
/// An action runs on a copy of the summoner, which is kept only if it returns `Ok`. Its odds follow
/// each result of each procedure to the action's end. They leave out a procedure's
/// [`Detail`](Procedure::Detail), so they end at one that has any: make that the last roll. A
/// ritual can let them go on, with [`SETTLES_WITHOUT_DETAIL`](crate::Ritual::SETTLES_WITHOUT_DETAIL).
pub struct Stage<'a, E> {
    pub(super) feed: Feed<'a>,
    pub(super) source: Source<'a>,
    pub(super) viewer: Viewer,
    pub(super) clock: Clock,
    pub(super) log: Log,
    /// The last result, as it is and as it appears.
    pub(super) last_result: Option<[Summary; 2]>,
    pub(super) casting_time: Option<CastingTime>,
    pub(super) events: Vec<Dated<E>>,
    /// Whom or what the rolls are for.
    subject: Option<String>,
}

/// Where results come from once the feed has run out.
pub(super) enum Source<'a> {
    Campaign(&'a mut Seeded),
    External(&'a mut dyn Rng),
    /// The forks that this run has yet to reach, and a list for any new ones.
    Forecast {
        remaining: &'a mut [Fork],
        new_forks: &'a mut Vec<Fork>,
        budget: &'a mut Budget,
    },
}

/// The results of one procedure, of which the odds follow one at a time.
pub(super) struct Fork {
    /// A `Vec<Option<Output>>`. Each is taken when it is followed.
    outputs: Box<dyn Any>,
    pub chances: Vec<Probability>,
    pub taken: usize,
}

/// Why an action stopped early. Pass it on with `?`.
#[derive(Debug)]
pub struct Halt(pub(super) Reason);

#[derive(Debug)]
pub(super) enum Reason {
    Refused(Refusal),
    Needs(Need),
    Solved(Odds<Summary>),
}

impl<E> fmt::Debug for Stage<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut stage = f.debug_struct("Stage");
        stage.field("clock", &self.clock).field("log", &self.log).finish_non_exhaustive()
    }
}

impl From<Refusal> for Halt {
    fn from(refusal: Refusal) -> Self {
        Self(Reason::Refused(refusal))
    }
}

impl<'a, E> Stage<'a, E> {
    pub(super) fn new(feed: Feed<'a>, source: Source<'a>, viewer: Viewer, clock: Clock) -> Self {
        let (log, events, subject) = Default::default();
        Self {
            feed,
            source,
            viewer,
            clock,
            log,
            last_result: None,
            casting_time: None,
            events,
            subject,
        }
    }

    /// Runs `action` outside any campaign, with dice from `rng`, and gives its log. Its events
    /// are dropped.
    ///
    /// # Errors
    ///
    /// Returns the refusal of `action`.
    pub fn alone(
        rng: &mut dyn Rng,
        action: impl FnOnce(&mut Stage<'_, E>) -> Result<(), Halt>,
    ) -> Result<Log, Refusal> {
        let feed = Feed::new(&[]).then_rolling().with_standing_orders();
        let mut stage = Stage::new(feed, Source::External(rng), Viewer::Gm, Clock::default());
        match action(&mut stage) {
            Err(Halt(Reason::Refused(refusal))) => Err(refusal),
            _ => Ok(stage.log),
        }
    }

    /// The campaign's time.
    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// Records `event` at the current time.
    pub fn emit_event(&mut self, event: E) {
        self.events.push(Dated { at: self.clock, event });
    }

    /// Names whom or what the rolls from here on are for, in the log and when they are asked for.
    pub fn roll_for(&mut self, subject: impl ToString) {
        self.subject = Some(subject.to_string());
    }

    /// Gives the action a result that needs no roll, so that its report and its odds name it.
    pub fn conclude(&mut self, result: impl Named) {
        self.last_result = Some([Summary::of(result), Summary::of(result)]);
    }

    /// Refuses for a reason that is a secret. A refusal would reveal it to the players, so if they
    /// are the viewer, the action goes on, and the reason is logged for the GM.
    ///
    /// # Errors
    ///
    /// Returns `refusal` if the viewer is the GM.
    pub fn refuse_in_secret(&mut self, refusal: Refusal) -> Result<(), Refusal> {
        let label = Label::from(("not-refused", &refusal)).secret_if(true);
        self.log.extend([Line { label, fact: Fact::Remark }]);
        self.viewer.secret(refusal).map_or(Ok(()), Err)
    }

    /// Runs a procedure whose result everyone sees.
    ///
    /// # Errors
    ///
    /// Returns a [`Halt`] if the procedure is refused or needs an answer. Pass it on with `?`.
    pub fn run<P: Procedure<Output: 'static>>(
        &mut self,
        procedure: &P,
        summary: impl Fn(&P::Output) -> Summary,
    ) -> Result<Performed<P>, Halt> {
        self.run_redacted(procedure, &summary, &summary)
    }

    /// Runs a procedure whose result the players see only as its `appearance`.
    ///
    /// # Errors
    ///
    /// Returns a [`Halt`] if the procedure is refused or needs an answer. Pass it on with `?`.
    pub fn run_redacted<P: Procedure<Output: 'static>>(
        &mut self,
        procedure: &P,
        summary: impl Fn(&P::Output) -> Summary,
        appearance: impl Fn(&P::Output) -> Summary,
    ) -> Result<Performed<P>, Halt> {
        self.run_procedure(procedure, summary, appearance, size_of::<P::Detail>() == 0)
    }

    /// Whether the action is being run for its odds, in which every detail is the default.
    pub fn is_forecast(&self) -> bool {
        matches!(self.source, Source::Forecast { .. })
    }

    /// A forecast ends at `procedure` unless it `continues_without_detail`.
    pub(super) fn run_procedure<P: Procedure<Output: 'static>>(
        &mut self,
        procedure: &P,
        summary: impl Fn(&P::Output) -> Summary,
        appearance: impl Fn(&P::Output) -> Summary,
        continues_without_detail: bool,
    ) -> Result<Performed<P>, Halt> {
        let rng = match &mut self.source {
            Source::Campaign(generator) => Some(*generator as &mut dyn Rng),
            Source::External(rng) => Some(&mut **rng as &mut dyn Rng),
            Source::Forecast { .. } => None,
        };
        let start = self.log.lines().len();
        let mut status = procedure.play_on(&mut self.feed, rng, &mut self.log)?;
        if let Some(subject) = &self.subject {
            let name = |label: &mut Label| {
                let words = alloc::format!("{} for {subject}", label.words());
                *label = Label::from((&*label.key(), words)).secret_if(label.is_secret());
            };
            let mut lines = self.log.lines().to_vec();
            lines[start..].iter_mut().filter(|it| it.is_draw()).for_each(|it| name(&mut it.label));
            self.log = Log::from_iter(lines);
            if let Status::Needs(Need::Roll { label, .. }) = &mut status {
                name(label);
            }
        }
        let performed = match (status, &mut self.source) {
            (Status::Done(performed), _) => performed,
            (Status::Needs(_), Source::Forecast { remaining, new_forks, budget }) => {
                let earlier_draws = Log::from_iter(self.log.lines()[start..].iter().cloned());
                let mut solve = || procedure.odds_from(&earlier_draws, budget);
                if !continues_without_detail {
                    let seen = |it: &_| {
                        if self.viewer == Viewer::Gm { summary(it) } else { appearance(it) }
                    };
                    return Err(Halt(Reason::Solved(solve()?.map(seen))));
                }
                let fork = remaining.split_off_first_mut().unwrap_or_else(|| {
                    new_forks.push(Fork { outputs: Box::new(()), chances: Vec::new(), taken: 0 });
                    let last = new_forks.len() - 1;
                    &mut new_forks[last]
                });
                Performed::without_detail(fork.take(solve)?)
            }
            (Status::Needs(need), _) => return Err(Halt(Reason::Needs(need))),
        };
        self.last_result = Some([summary(&performed), appearance(&performed)]);
        Ok(performed)
    }

    /// A generator whose draws do not advance the campaign's own. A forecast has none.
    pub(super) fn fork_generator(&self) -> Option<Seeded> {
        let Source::Campaign(generator) = &self.source else { return None };
        Some(generator.fork(self.clock.now().in_minutes()))
    }
}

impl Fork {
    /// Takes the output of the current branch. Outputs need not be `Clone`, so it calls `solve` again
    /// if that one has already been taken.
    fn take<O: 'static>(
        &mut self,
        solve: impl FnOnce() -> Result<Odds<O>, Refusal>,
    ) -> Result<O, Refusal> {
        let known = self.outputs.downcast_mut::<Vec<Option<O>>>();
        if let Some(output) = known.and_then(|outputs| outputs.get_mut(self.taken)?.take()) {
            return Ok(output);
        }
        let rows = solve()?.into_rows().into_iter().map(|(output, chance)| (Some(output), chance));
        let (mut outputs, chances): (Vec<_>, _) = rows.unzip();
        let output = outputs.get_mut(self.taken).and_then(Option::take);
        (self.outputs, self.chances) = (Box::new(outputs), chances);
        output.ok_or_else(|| messages::impure_action("action"))
    }
}
