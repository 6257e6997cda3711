//! An action taken one roll at a time.

use alloc::vec::Vec;

use rules_engine::{Answer, Log, Need, Progress, Refusal, driver::Feed};

use super::{
    campaigner::Campaigner,
    journal::Record,
    messages,
    report::Report,
    snapshot::{Pending, Snapshot},
    state::{Campaign, DryRun},
};
use crate::view::Viewer;

/// An action in progress: what it needs, or the report that finishing it would give.
pub(super) type PendingProgress<S> = Progress<Report<<S as Campaigner>::Event>>;

/// Once an action is accepted it is not refused in secret, whoever is looking.
const ACCEPTED: Viewer = Viewer::Players;

/// Nothing but the generator changes between [`begin`](Self::begin) and [`finish`](Self::finish).
///
/// Within [`before`](Self::before) the players, each call applies to the action as they believe it
/// to be, so they are asked for the same dice whatever the secrets are. The true action uses those
/// that it calls for. The progress that a call returns is always the GM's.
impl<S: Campaigner> Campaign<S> {
    /// Starts an action, and stops at its first roll or choice.
    ///
    /// # Errors
    ///
    /// Fails if another action is in progress, or if the rules refuse this one.
    pub fn begin(&mut self, action: S::Action) -> Result<PendingProgress<S>, Refusal> {
        Self::ensure_permitted(&action, self.viewer)?;
        self.ensure_idle()?;
        self.advance(action, Feed::new(&[]), self.viewer)
    }

    /// The action in progress, if there is one.
    pub fn action(&self) -> Option<&S::Action> {
        self.pending.as_ref().map(|pending| &pending.action)
    }

    /// Where the action in progress stands, if there is one and the rules still allow it.
    pub fn progress(&self) -> Option<PendingProgress<S>> {
        self.replay_pending().ok()
    }

    /// Gives a typed roll or a choice. A roll given at a choice follows the standing order first.
    ///
    /// # Errors
    ///
    /// Fails if no action is in progress, or if `answer` does not fit its next roll or choice.
    pub fn answer(&mut self, answer: impl Into<Answer>) -> Result<PendingProgress<S>, Refusal> {
        let progress = self.get_progress_for(self.viewer)?;
        let is_open = progress.need().is_some_and(|need| !need.is_secret());
        crate::ensure!(self.viewer == Viewer::Gm || is_open, messages::waiting_for_gm("action"));
        self.append_answer(&progress.log, answer.into())
    }

    /// Generates the next roll, or follows the standing order at a choice. For the players, secret
    /// draws in a row are one step, since their count may be a secret.
    ///
    /// # Errors
    ///
    /// Fails if no action is in progress.
    pub fn roll(&mut self) -> Result<PendingProgress<S>, Refusal> {
        let mut progress = self.get_progress_for(self.viewer)?;
        while let Some(need) = progress.need() {
            let is_hidden = self.viewer != Viewer::Gm && need.is_secret();
            let answer = match need {
                Need::Roll { .. } => Answer::Generate,
                Need::Choice { usual, .. } => Answer::from(&**usual),
            };
            let after = self.append_answer(&progress.log, answer)?;
            if !is_hidden {
                return Ok(after);
            }
            progress = self.get_progress_for(self.viewer)?;
            if progress.need().is_none_or(|need| !need.is_secret()) {
                break;
            }
        }
        self.replay_pending()
    }

    /// Generates rolls until a choice comes or the action has its result.
    ///
    /// # Errors
    ///
    /// Fails if no action is in progress.
    pub fn roll_to_choice(&mut self) -> Result<PendingProgress<S>, Refusal> {
        let answers = self.get_progress_for(self.viewer)?.log.answers();
        self.advance(
            self.get_pending()?.action.clone(),
            Feed::new(&answers).then_rolling(),
            ACCEPTED,
        )
    }

    /// Replaces the action in progress, as when a modifier was forgotten, and resolves the same
    /// faces again. Rolls that it no longer calls for are dropped. After a secret roll, only the GM
    /// may do this.
    ///
    /// # Errors
    ///
    /// Fails if no action is in progress, or if the rules refuse `action`.
    pub fn amend(&mut self, action: S::Action) -> Result<PendingProgress<S>, Refusal> {
        Self::ensure_permitted(&action, self.viewer)?;
        let earlier = self.get_progress_for(self.viewer)?.log;
        self.ensure_revisable(&earlier)?;
        self.advance(action, Feed::reusing(&earlier), self.viewer)
    }

    /// Generates whatever rolls remain, follows standing orders, and applies the result.
    ///
    /// # Errors
    ///
    /// Fails if no action is in progress, or if its result would leave the summoner over a limit.
    pub fn finish(&mut self) -> Result<Report<S::Event>, Refusal> {
        let Pending { action, answers, .. } = self.get_pending()?.clone();
        Self::ensure_permitted(&action, self.viewer)?;
        self.complete(&action, Feed::new(&answers).then_rolling(), ACCEPTED)
    }

    /// Takes back the last answer, as for a die that was mistyped. One that was drawn stays drawn.
    /// After a secret roll, only the GM may do this.
    ///
    /// # Errors
    ///
    /// Fails if no action is in progress, or if it has no answer yet.
    pub fn back(&mut self) -> Result<PendingProgress<S>, Refusal> {
        let log = self.get_progress_for(self.viewer)?.log;
        let has_answer = self.viewer.log(log.clone()).draws().next().is_some();
        crate::ensure!(has_answer, messages::no_answer_to_remove("action"));
        self.ensure_revisable(&log)?;
        let mut answers = log.answers();
        answers.pop();
        self.advance(self.get_pending()?.action.clone(), Feed::new(&answers), ACCEPTED)
    }

    /// Drops the action in progress. Dice that it drew stay drawn.
    ///
    /// # Errors
    ///
    /// Fails if no action is in progress.
    pub fn cancel(&mut self) -> Result<(), Refusal> {
        let action = &self.get_pending()?.action;
        Self::ensure_permitted(action, self.viewer)?;
        let record = Record::Cancelled(self.clock, action.clone());
        self.apply_change(Snapshot { pending: None, ..self.take_snapshot() }, Some(record));
        Ok(())
    }

    pub(super) fn get_pending(&self) -> Result<&Pending<S::Action>, Refusal> {
        self.pending.as_ref().ok_or_else(|| messages::no_action_in_progress("action"))
    }

    /// Replays the action in progress from its answers.
    pub(super) fn replay_pending(&self) -> Result<PendingProgress<S>, Refusal> {
        let Pending { action, answers, .. } = self.get_pending()?;
        Ok(self.dry_run(action, Feed::new(answers), ACCEPTED)?.progress)
    }

    /// The action in progress as `viewer` believes it to be. It may still hold secret draws.
    pub(super) fn get_progress_for(&self, viewer: Viewer) -> Result<PendingProgress<S>, Refusal> {
        let Pending { action, unused_draws, .. } = self.get_pending()?;
        Self::ensure_permitted(action, viewer)?;
        let mut truth = self.replay_pending()?;
        if viewer == Viewer::Gm {
            return Ok(truth);
        }
        truth.log.extend(unused_draws.draws().cloned());
        let believed = self.clone_without_secrets();
        Ok(believed.dry_run(action, Feed::reusing(&truth.log), ACCEPTED)?.progress)
    }

    fn append_answer(&mut self, log: &Log, answer: Answer) -> Result<PendingProgress<S>, Refusal> {
        let mut answers = log.answers();
        answers.push(answer);
        self.advance(self.get_pending()?.action.clone(), Feed::new(&answers), ACCEPTED)
    }

    /// Refuses to let the players discard the secret draws in `log`.
    fn ensure_revisable(&self, log: &Log) -> Result<(), Refusal> {
        match log.draws().any(|line| line.label.is_secret()) {
            true => self.viewer.ensure_gm(),
            false => Ok(()),
        }
    }

    /// Makes `action` the one in progress. `feed` answers it as the caller believes it to be, and
    /// `audience` decides whether it may be refused for a secret reason.
    pub(crate) fn advance(
        &mut self,
        action: S::Action,
        feed: Feed<'_>,
        audience: Viewer,
    ) -> Result<PendingProgress<S>, Refusal> {
        let DryRun { mut progress, after } =
            self.known_to(self.viewer).dry_run(&action, feed, audience)?;
        let mut unused_draws =
            self.pending.as_ref().map(|it| it.unused_draws.clone()).unwrap_or_default();
        if self.viewer != Viewer::Gm {
            let believed = progress.log;
            // The GM may have made draws that the believed action never called for.
            let earlier = self.replay_pending().ok().zip(self.get_progress_for(self.viewer).ok());
            let hidden = earlier.map(|(truth, seen)| subtract_draws(&truth.log, &seen.log));
            let hidden = hidden.unwrap_or_default();
            let known = Log::from_iter(believed.draws().chain(hidden.draws()).cloned());
            progress = self.dry_run(&action, Feed::reusing(&known), audience)?.progress;
            unused_draws = subtract_draws(&believed, &progress.log);
        }
        let answers = progress.log.answers();
        let pending = Some(Pending { action, answers, outdated: false, unused_draws });
        self.apply_change(
            Snapshot { generator: after.generator, pending, ..self.take_snapshot() },
            None,
        );
        Ok(progress)
    }
}

/// The draws of `log` that remain once each draw of `other` has removed the first with its key.
fn subtract_draws(log: &Log, other: &Log) -> Log {
    let mut remaining = Vec::from_iter(log.draws());
    for key in other.draws().map(|line| line.label.key()) {
        if let Some(index) = remaining.iter().position(|line| line.label.key() == key) {
            remaining.remove(index);
        }
    }
    remaining.into_iter().cloned().collect()
}
