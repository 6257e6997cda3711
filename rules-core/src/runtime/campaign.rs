//! A campaign of any game, behind a trait object.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt;

use rules_engine::{Answer, Code, Odds, Options, Progress, Refusal, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(super) use super::actions::HOUSE_RULES;
use super::{
    actions::{ActionQuery, LegalAction, Understood, Update, messages, read_action},
    dynamic::ritual::HouseRule,
    input::{Input, MAX_FILE, Setting},
    json::to_json,
};
use crate::{
    Campaign, Campaigner, Clock, Event, Sheet, Span, Summary,
    campaign::{Journal, PlayerCampaign, Prospect, Report, results, results_of_each},
    view::Viewer,
};

type ReportResult = Result<Report<AnyEvent>, Refusal>;
type ProgressResult = Result<Progress<Report<AnyEvent>>, Refusal>;

/// A [`Campaign`] of any game, whose actions are [`Input`]s.
pub trait AnyCampaign: Send + Sync {
    /// The game's name.
    fn game(&self) -> &'static str;
    /// The current time.
    fn clock(&self) -> Clock;
    /// The summoner's sheet, then each demon's, as the GM knows them.
    fn sheets(&self) -> (Sheet, Vec<Sheet>);
    /// The campaign as the players know it.
    fn for_player(&self) -> PlayerCampaign;
    /// The rulings in force for `action`, or else for the action in progress or the campaign, that
    /// differ from the `book`: a table of each field's default.
    fn house_rules(&self, action: Option<&Input>, viewer: Viewer, book: &Value) -> Vec<HouseRule>;
    /// The save, in JSON. [`Registry::open`](super::Registry::open) reads it.
    fn save(&self) -> Result<String, Refusal>;
    /// Where the action in progress stands.
    fn progress(&self) -> Option<Progress<Report<AnyEvent>>>;
    /// Every way in which `action`, or else the action in progress, can go.
    fn forecast(&self, action: Option<&Input>, viewer: Viewer) -> Result<Odds<Prospect>, Refusal>;
    /// The same after each option of the choice at hand.
    fn forecast_options(&self, viewer: Viewer) -> Result<Options<Prospect>, Refusal>;
    /// What can be done now, as `viewer` knows it.
    fn actions(&self, viewer: Viewer) -> Result<Vec<LegalAction>, Refusal>;
    /// Which of those someone means, and what they must still be asked.
    fn understand(&self, query: &ActionQuery, viewer: Viewer) -> Result<Understood, Refusal>;
    /// What has happened and when, as `viewer` knows it.
    fn journal(&self, viewer: Viewer) -> Journal;
    /// Makes an update, such that `viewer` may be shown its refusal. It has a report if it ends an
    /// action or passes time.
    fn make(
        &mut self,
        update: &Update,
        viewer: Viewer,
    ) -> Result<Option<Report<AnyEvent>>, Refusal>;
}

/// The calls of a [`Campaign`], as documented there.
#[allow(missing_docs)]
impl dyn AnyCampaign + '_ {
    /// Each change is a path within the summoner, and a typed value.
    pub fn edit(&mut self, changes: &[(&str, &str)]) -> Result<(), Refusal> {
        let setting =
            |(path, value): &(&str, &str)| Setting { path: (*path).into(), value: (*value).into() };
        self.make(&Update::Edit(changes.iter().map(setting).collect()), Viewer::Gm).map(drop)
    }

    pub fn act(&mut self, action: &Input) -> ReportResult {
        self.make_for_report(Update::Act { action: action.clone(), dice: None })
    }

    pub fn pass_time(&mut self, span: Span) -> ReportResult {
        self.make_for_report(Update::Wait(span))
    }

    pub fn begin(&mut self, action: &Input) -> ProgressResult {
        self.make_for_progress(Update::Begin(action.clone()))
    }

    pub fn answer(&mut self, answer: Answer) -> ProgressResult {
        self.make_for_progress(Update::Answer(answer))
    }

    pub fn roll(&mut self) -> ProgressResult {
        self.make_for_progress(Update::Roll)
    }

    pub fn roll_to_choice(&mut self) -> ProgressResult {
        self.make_for_progress(Update::RollToChoice)
    }

    pub fn amend(&mut self, action: &Input) -> ProgressResult {
        self.make_for_progress(Update::Amend(action.clone()))
    }

    pub fn finish(&mut self) -> ReportResult {
        self.make_for_report(Update::Finish)
    }

    pub fn cancel(&mut self) -> Result<(), Refusal> {
        self.make(&Update::Cancel, Viewer::Gm).map(drop)
    }

    pub fn undo(&mut self) -> Result<(), Refusal> {
        self.make(&Update::Undo, Viewer::Gm).map(drop)
    }

    pub fn odds(&self, action: &Input) -> Result<Odds<Summary>, Refusal> {
        self.forecast(Some(action), Viewer::Gm).map(results)
    }

    pub fn odds_for_player(&self, action: &Input) -> Result<Odds<Summary>, Refusal> {
        self.forecast(Some(action), Viewer::Players).map(results)
    }

    pub fn odds_from_here(&self) -> Result<Odds<Summary>, Refusal> {
        self.forecast(None, Viewer::Gm).map(results)
    }

    pub fn odds_from_here_for_player(&self) -> Result<Odds<Summary>, Refusal> {
        self.forecast(None, Viewer::Players).map(results)
    }

    pub fn options(&self) -> Result<Options<Summary>, Refusal> {
        self.forecast_options(Viewer::Gm).map(results_of_each)
    }

    pub fn options_for_player(&self) -> Result<Options<Summary>, Refusal> {
        self.forecast_options(Viewer::Players).map(results_of_each)
    }

    fn make_for_report(&mut self, update: Update) -> ReportResult {
        self.make(&update, Viewer::Gm)?.ok_or_else(|| messages::no_report("action"))
    }

    fn make_for_progress(&mut self, update: Update) -> ProgressResult {
        self.make(&update, Viewer::Gm)?;
        self.progress().ok_or_else(|| messages::no_report("action"))
    }
}

/// An event of any game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct AnyEvent {
    /// The event as text.
    pub words: String,
    /// The ruleset's own form of it.
    pub data: Value,
    /// Whether only the GM may know.
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    pub secret: bool,
}

shaped_as_json!(AnyEvent);

impl Event for AnyEvent {
    fn is_secret(&self) -> bool {
        self.secret
    }
}

impl fmt::Display for AnyEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

fn erase_report(report: Report<impl Event>) -> Report<AnyEvent> {
    report.map(|event| AnyEvent {
        words: event.to_string(),
        data: to_json(&event),
        secret: event.is_secret(),
    })
}

impl<S> AnyCampaign for Campaign<S>
where
    S: Campaigner<Action: schemars::JsonSchema + Send + Sync, Event: Send + Sync> + Send + Sync,
{
    fn game(&self) -> &'static str {
        S::GAME
    }

    fn clock(&self) -> Clock {
        self.clock()
    }

    fn sheets(&self) -> (Sheet, Vec<Sheet>) {
        (self.summoner().sheet(), self.summoner().demons())
    }

    fn for_player(&self) -> PlayerCampaign {
        self.for_player()
    }

    fn house_rules(&self, action: Option<&Input>, viewer: Viewer, book: &Value) -> Vec<HouseRule> {
        let read = |action| self.parse_action(action, viewer).ok();
        let action = to_json(&action.map_or(self.action().cloned(), read));
        let call = action.as_object().and_then(|variant| variant.values().next());
        let (call, summoner) = (call.unwrap_or(&Value::Null), to_json(self.summoner()));
        let resolve = |(field, default): (&String, &Value)| {
            let plain = Some(&call["rulings"][field]).filter(|value| *value != default);
            let layers = [&call["overrides"][field], &summoner[HOUSE_RULES][field]];
            let value = plain.into_iter().chain(layers).find(|value| !value.is_null());
            (field.clone(), value.unwrap_or(default).clone())
        };
        HouseRule::among(&book.as_object().into_iter().flatten().map(resolve).collect(), book)
    }

    fn save(&self) -> Result<String, Refusal> {
        let serialize =
            |it| serde_json::to_string(it).map_err(|error| Refusal::new(Code::Invalid, "", error));
        let mut save = serialize(self)?;
        let mut abridged;
        if save.len() >= MAX_FILE {
            abridged = self.clone();
            abridged.abridge();
            save = serialize(&abridged)?;
        }
        // What could not be opened again must not replace a save that can.
        ensure!(save.len() < MAX_FILE, messages::save_too_large("", MAX_FILE >> 20));
        Ok(save)
    }

    fn progress(&self) -> Option<Progress<Report<AnyEvent>>> {
        Some(self.progress()?.map(erase_report))
    }

    fn forecast(&self, action: Option<&Input>, viewer: Viewer) -> Result<Odds<Prospect>, Refusal> {
        action.map_or_else(
            || self.forecast_from_here(viewer),
            |it| self.forecast(&self.parse_action(it, viewer)?, viewer),
        )
    }

    fn forecast_options(&self, viewer: Viewer) -> Result<Options<Prospect>, Refusal> {
        self.forecast_options(viewer)
    }

    fn actions(&self, viewer: Viewer) -> Result<Vec<LegalAction>, Refusal> {
        self.actions(viewer)
    }

    fn understand(&self, query: &ActionQuery, viewer: Viewer) -> Result<Understood, Refusal> {
        self.understand(query, viewer)
    }

    fn journal(&self, viewer: Viewer) -> Journal {
        self.journal(viewer)
    }

    fn make(
        &mut self,
        update: &Update,
        viewer: Viewer,
    ) -> Result<Option<Report<AnyEvent>>, Refusal> {
        let report = self.before(viewer, |campaign| {
            match update {
                Update::Act { action, dice } => {
                    let action = campaign.parse_action(action, viewer)?;
                    return campaign.act_before(viewer, &action, dice.as_deref()).map(Some);
                }
                Update::Wait(span) => return campaign.pass_time(*span).map(Some),
                Update::WaitUntil(time) => {
                    return campaign.pass_time(campaign.clock().until(*time)?).map(Some);
                }
                Update::Finish => return campaign.finish().map(Some),
                Update::Edit(settings) => {
                    viewer.ensure_gm()?;
                    let summoner = apply_settings(campaign.summoner(), settings)
                        .map_err(|error| error.under("summoner"))?;
                    let changes = settings
                        .iter()
                        .map(|setting| format!("{}={}", setting.path, setting.value));
                    campaign.replace(summoner, Vec::from_iter(changes).join(", ").into())?
                }
                Update::Begin(action) => {
                    campaign.begin(campaign.parse_action(action, viewer)?).map(drop)?
                }
                Update::Answer(answer) => campaign.answer(answer.clone()).map(drop)?,
                Update::Roll => campaign.roll().map(drop)?,
                Update::RollToChoice => campaign.roll_to_choice().map(drop)?,
                Update::Amend(action) => campaign.amend(read_action::<S>(action)?).map(drop)?,
                Update::Back => campaign.back().map(drop)?,
                Update::Cancel => campaign.cancel()?,
                Update::Undo => campaign.undo()?,
            }
            Ok(None)
        });
        Ok(report?.map(erase_report))
    }
}

fn apply_settings<S: Campaigner>(summoner: &S, settings: &[Setting]) -> Result<S, Refusal> {
    let mut input = Input::try_from(&to_json(summoner))?;
    for Setting { path, value } in settings {
        let path = path.strip_prefix("summoner.").unwrap_or(path);
        input.set(&input.qualify_item_path(path), value)?;
    }
    input.read()
}
