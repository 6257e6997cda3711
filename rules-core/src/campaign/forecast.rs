//! The exact odds of a whole action: it is run once for each result of each of its procedures.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};

use rules_engine::{Budget, Log, Odds, Options, Probability, Refusal, driver::Feed, ensure};

use super::{
    campaigner::Campaigner,
    messages,
    report::{Event, Prospect},
    stage::{Fork, Halt, Reason, Source, Stage},
    state::Campaign,
};
use crate::{data::Validate, outcome::Summary, summoner::Draft, view::Viewer};

const MAX_PROSPECTS: usize = 50_000;

crate::vocabulary! {
    /// The result of an action that names none.
    enum Certain {
        /// It is done, with no roll.
        Done = "done",
    }
}

impl<S: Campaigner> Campaign<S> {
    /// Every way in which an action can go, as `viewer` would compute it from what they know.
    ///
    /// # Errors
    ///
    /// Fails if the rules refuse `action`, or if solving it exceeds the work budget.
    pub fn forecast(&self, action: &S::Action, viewer: Viewer) -> Result<Odds<Prospect>, Refusal> {
        Self::ensure_permitted(action, viewer)?;
        self.known_to(viewer).list_prospects(action, &Log::default(), viewer)
    }

    /// The same for the action in progress, from the dice that `viewer` has seen.
    ///
    /// # Errors
    ///
    /// Fails if no action is in progress, or if solving it exceeds the work budget.
    pub fn forecast_from_here(&self, viewer: Viewer) -> Result<Odds<Prospect>, Refusal> {
        let seen = viewer.log(self.get_progress_for(viewer)?.log);
        self.known_to(viewer).list_prospects(&self.get_pending()?.action, &seen, viewer)
    }

    /// The same after each option of the choice at hand, if there is one that `viewer` may see.
    ///
    /// # Errors
    ///
    /// Fails if no action is in progress, or if solving it exceeds the work budget.
    pub fn forecast_options(&self, viewer: Viewer) -> Result<Options<Prospect>, Refusal> {
        let progress = self.get_progress_for(viewer)?;
        let need = progress.need().filter(|need| viewer == Viewer::Gm || !need.is_secret());
        let after = |option| {
            let mut next = Self { viewer, ..self.clone() };
            next.answer(option)?;
            next.forecast_from_here(viewer)
        };
        need.map_or(Ok(Vec::new()), |need| need.compute_option_odds(after))
    }

    /// The exact odds of an action's result.
    ///
    /// # Errors
    ///
    /// Fails if the rules refuse `action`, or if solving it exceeds the work budget.
    pub fn odds(&self, action: &S::Action) -> Result<Odds<Summary>, Refusal> {
        self.forecast(action, Viewer::Gm).map(results)
    }

    /// The exact odds of the result from here.
    ///
    /// # Errors
    ///
    /// Fails if no action is in progress, or if solving it exceeds the work budget.
    pub fn odds_from_here(&self) -> Result<Odds<Summary>, Refusal> {
        self.forecast_from_here(Viewer::Gm).map(results)
    }

    /// The exact odds of the result after each option of the choice at hand. Empty at a roll.
    ///
    /// # Errors
    ///
    /// Fails if no action is in progress, or if solving it exceeds the work budget.
    pub fn options(&self) -> Result<Options<Summary>, Refusal> {
        self.forecast_options(Viewer::Gm).map(results_of_each)
    }

    /// [`odds`](Self::odds) as the players would compute them.
    ///
    /// # Errors
    ///
    /// Fails if the rules refuse `action`, or if solving it exceeds the work budget.
    pub fn odds_for_player(&self, action: &S::Action) -> Result<Odds<Summary>, Refusal> {
        self.forecast(action, Viewer::Players).map(results)
    }

    /// [`odds_from_here`](Self::odds_from_here) as the players would compute them.
    ///
    /// # Errors
    ///
    /// Fails if no action is in progress, or if solving it exceeds the work budget.
    pub fn odds_from_here_for_player(&self) -> Result<Odds<Summary>, Refusal> {
        self.forecast_from_here(Viewer::Players).map(results)
    }

    /// [`options`](Self::options) as the players would compute them.
    ///
    /// # Errors
    ///
    /// Fails if no action is in progress, or if solving it exceeds the work budget.
    pub fn options_for_player(&self) -> Result<Options<Summary>, Refusal> {
        self.forecast_options(Viewer::Players).map(results_of_each)
    }

    /// Runs `action` once for each combination of results of its procedures, after `earlier_draws`.
    fn list_prospects(
        &self,
        action: &S::Action,
        earlier_draws: &Log,
        viewer: Viewer,
    ) -> Result<Odds<Prospect>, Refusal> {
        action.validate()?;
        let (mut forks, mut rows, mut budget) = (Vec::<Fork>::new(), Vec::new(), Budget::default());
        loop {
            let mut new_forks = Vec::new();
            let source = Source::Forecast {
                remaining: &mut forks,
                new_forks: &mut new_forks,
                budget: &mut budget,
            };
            let mut stage = Stage::new(Feed::reusing(earlier_draws), source, viewer, self.clock);
            let result = S::act(Draft::new(&mut self.summoner.clone()), action, &mut stage);
            let seen =
                stage.events.iter().filter(|it| viewer == Viewer::Gm || !it.event.is_secret());
            let events = Vec::from_iter(seen.map(|dated| dated.event.to_string()));
            let outcomes = match (result, stage.last_result) {
                (Err(Halt(Reason::Refused(refusal))), _) => return Err(refusal),
                (Err(Halt(Reason::Solved(odds))), _) => odds,
                (_, Some([truth, seen])) => Odds::certain(viewer.secret(truth).unwrap_or(seen)),
                (_, None) => Odds::certain(summarize_events(&events)),
            };
            forks.append(&mut new_forks);
            let path =
                forks.iter().fold(Probability::ONE, |path, it| path * it.chances[it.taken].clone());
            rows.extend(outcomes.into_rows().into_iter().map(|(outcome, chance)| {
                (Prospect { outcome, events: events.clone() }, path.clone() * chance)
            }));
            while forks.pop_if(|fork| fork.taken + 1 == fork.chances.len()).is_some() {}
            let Some(fork) = forks.last_mut() else { return Odds::from_chances(rows) };
            fork.taken += 1;
            ensure!(
                rows.len() < MAX_PROSPECTS,
                messages::too_many_prospects("action", MAX_PROSPECTS)
            );
        }
    }
}

/// The summary of an action that has no result of its own: its events, as text.
fn summarize_events(events: &[String]) -> Summary {
    let mut summary = Summary::of(Certain::Done);
    if !events.is_empty() {
        summary.result.words = events.join(" ").into();
    }
    summary
}

/// The odds of the results alone, without their events.
pub(crate) fn results(odds: Odds<Prospect>) -> Odds<Summary> {
    odds.map(|prospect| prospect.outcome.clone())
}

pub(crate) fn results_of_each(options: Options<Prospect>) -> Options<Summary> {
    options.into_iter().map(|(option, odds)| (option, results(odds))).collect()
}
