//! The requests that start and operate a campaign.

use alloc::{format, string::String, vec::Vec};

use rules_engine::{Log, Need, Odds, Probability, Refusal, ensure, names::Text};
use serde::{Deserialize, Serialize};

use super::{
    odds::Solved,
    request::{Request, Seed, Subject},
};
use crate::{
    CastingTime, Clock, Sheet, Span, Summary,
    campaign::{Dated, Journal, PlayerReport, Prospect, Report, results},
    runtime::{
        ActionQuery, AnyCampaign, AnyEvent, HouseRule, Input, LegalAction, Registry, Understood,
        Update, Workers, campaign::HOUSE_RULES, messages,
    },
    view::Viewer,
};

/// Starts a campaign with a scenario's summoner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StartRequest {
    /// The scenario. Its summoner is the campaign's, and its rulings become house rules.
    pub subject: Subject,
    /// The seed of the campaign's dice.
    pub seed: Seed,
    /// The starting time, and the hours of sunrise and sunset.
    #[serde(default)]
    pub clock: Clock,
}

/// Queries or updates a saved campaign.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CampaignRequest {
    /// The save's name in refusals, such as its file name.
    #[serde(default)]
    pub label: String,
    /// The save, in JSON.
    pub save: String,
    /// The operation.
    pub call: CampaignCall,
    /// The audience, which decides whether secrets are included.
    #[serde(default)]
    pub viewer: Viewer,
}

/// The operation in a [`CampaignRequest`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CampaignCall {
    /// Shows the summoner and their demons.
    Show,
    /// Computes the odds of an action or, with `None`, of the action in progress.
    Odds(Option<Input>),
    /// Computes the odds after each option of the pending choice.
    Options,
    /// Applies an update, and returns the new save.
    Make(Update),
    /// Lists the legal actions.
    Actions,
    /// Lists past actions and events, with their times.
    Journal,
    /// Matches text to an action, and identifies any field that is still needed.
    Understand(ActionQuery),
}

/// The reply to a [`StartRequest`] or a [`CampaignRequest`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CampaignReply {
    /// The new save, if the campaign changed. It contains the GM's secrets, whoever the viewer is.
    pub save: Option<String>,
    /// The result, without whatever the viewer may not see.
    pub news: News,
}

/// The result of a campaign operation, without whatever the viewer may not see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", untagged)]
pub enum News {
    /// The current state.
    Shown(Shown),
    /// The report of an action or a wait.
    Reported(Reported),
    /// The odds of an action.
    Forecast(Forecast),
    /// The past actions and events.
    Journal(Journal),
    /// The result of matching text to an action.
    Understood(Understood),
    /// The odds after each option of a choice. Any empty JSON list deserializes as this variant.
    Options(Vec<(Text, Forecast)>),
    /// The legal actions.
    Actions(Vec<LegalAction>),
}

/// The current state of a campaign.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shown {
    /// The game's name.
    pub game: String,
    /// The current time.
    pub clock: Clock,
    /// The rulings that differ from the book.
    pub house_rules: Vec<HouseRule>,
    /// The summoner's sheet.
    pub summoner: Sheet,
    /// The sheet of each of the summoner's demons.
    pub demons: Vec<Sheet>,
    /// The action in progress, if any.
    pub pending: Option<Paused>,
}

/// An action in progress.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paused {
    /// The rolls and choices so far.
    pub log: Log,
    /// The next roll or choice, if the viewer may see it.
    pub need: Option<Need>,
}

/// The report of a completed action or wait.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reported {
    /// The action's outcome, if it has one.
    pub outcome: Option<Summary>,
    /// A ritual's casting time, in the game's own units.
    pub casting_time: Option<CastingTime>,
    /// The time by which the clock advanced.
    pub elapsed: Span,
    /// The rolls and choices.
    pub log: Log,
    /// The resulting events, in order.
    pub events: Vec<Dated<AnyEvent>>,
    /// The time afterwards.
    pub clock: Clock,
    /// The rulings that differed from the book.
    pub house_rules: Vec<HouseRule>,
}

/// The odds of an action's outcome and events.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Forecast {
    /// The odds of the outcome.
    #[serde(flatten)]
    pub solved: Solved,
    /// The probability of each possible event.
    pub events: Vec<EventChance>,
    /// The rulings that differ from the book.
    pub house_rules: Vec<HouseRule>,
}

/// An event that an action may cause, and its probability.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventChance {
    /// The event's description.
    pub words: String,
    /// The probability that it occurs.
    pub probability: Probability,
}

shaped_as_json!(News, Forecast);

impl Forecast {
    fn new(odds: Odds<Prospect>, house_rules: Vec<HouseRule>) -> Result<Self, Refusal> {
        let mut descriptions: Vec<&String> = Vec::new();
        for description in odds.values().flat_map(|prospect| &prospect.events) {
            if !descriptions.contains(&description) {
                descriptions.push(description);
            }
        }
        let compute_chance = |description: &String| EventChance {
            words: description.clone(),
            probability: odds.chance(|prospect| prospect.events.contains(description)),
        };
        let events = descriptions.into_iter().map(compute_chance).collect();
        Ok(Self { solved: Solved::new(&results(odds), None)?, events, house_rules })
    }
}

/// The rulings in force for `action` that differ from the book and that `viewer` may see.
fn list_house_rules(
    registry: &Registry,
    campaign: &dyn AnyCampaign,
    action: Option<&Input>,
    viewer: Viewer,
) -> Vec<HouseRule> {
    let book = registry.ritual(campaign.game()).map(|listing| listing.book()).unwrap_or_default();
    campaign.house_rules(action, viewer, &book)
}

/// The state of `campaign`, as `viewer` may see it.
fn describe_state(registry: &Registry, campaign: &dyn AnyCampaign, viewer: Viewer) -> News {
    let player_view = campaign.for_player();
    let (summoner, demons) = viewer
        .secret(())
        .map_or((player_view.summoner, player_view.demons), |()| campaign.sheets());
    let pending = match viewer.secret(campaign.progress()).flatten() {
        Some(progress) => Some(Paused { need: progress.need().cloned(), log: progress.log }),
        None => player_view.pending.map(|pending| Paused { log: pending.log, need: pending.need }),
    };
    let (game, house_rules) =
        (campaign.game().into(), list_house_rules(registry, campaign, None, viewer));
    News::Shown(Shown { game, clock: player_view.clock, house_rules, summoner, demons, pending })
}

/// The `report` of an action or a wait, as `viewer` may see it.
fn describe_report(
    report: Report<AnyEvent>,
    clock: Clock,
    house_rules: Vec<HouseRule>,
    viewer: Viewer,
) -> News {
    let PlayerReport { outcome, casting_time, elapsed, log, events } = report.for_player();
    let gm_view = viewer.secret((report.outcome, report.log, report.events));
    let (outcome, log, events) = gm_view.unwrap_or((outcome, log, events));
    News::Reported(Reported { outcome, casting_time, elapsed, log, events, clock, house_rules })
}

impl StartRequest {
    fn start_campaign(&self, registry: &Registry) -> Result<CampaignReply, Refusal> {
        let Subject { scenario, overrides, .. } = &self.subject;
        for setting in &overrides.set {
            let is_used =
                ["summoner", "ritual", "rulings"].iter().any(|key| setting.is_within(key));
            ensure!(is_used, messages::unused_setting(&setting.path));
        }
        let scenario = overrides.apply(scenario.clone(), |_| true)?;
        let game = registry.main_ritual(registry.ritual_of(&scenario)?).about.id;
        let mut summoner =
            scenario.get("summoner").ok_or_else(|| messages::missing_field("summoner"))?;
        if let Some(rulings) = scenario.get("rulings").filter(|rulings| !rulings.is_null()) {
            let fields = rulings.fields().map_err(|error| error.under("rulings"))?;
            for (field, value) in fields.into_iter().filter(|(_, value)| !value.is_null()) {
                summoner.put(&format!("{HOUSE_RULES}.{field}"), value)?;
            }
        }
        let campaign = registry.start(game, &summoner, self.seed.0, self.clock)?;
        Ok(CampaignReply {
            save: Some(campaign.save()?),
            news: describe_state(registry, &*campaign, Viewer::Gm),
        })
    }
}

impl Request for StartRequest {
    type Reply = CampaignReply;

    fn ask(&self, registry: &Registry, _: &impl Workers) -> Result<CampaignReply, Refusal> {
        self.start_campaign(registry).map_err(|error| error.at(&self.subject.label))
    }
}

impl CampaignRequest {
    /// Labels an error in reading or writing the save. Its field and message may reveal secrets, so
    /// players get only its code, unless it is about the save's version.
    fn redact_save_error(&self, error: Refusal) -> Refusal {
        let is_visible = self.viewer == Viewer::Gm || error.field() == "version";
        if is_visible { error } else { messages::redact_save_error(error.code()) }.at(&self.label)
    }
}

impl Request for CampaignRequest {
    type Reply = CampaignReply;

    fn ask(&self, registry: &Registry, _: &impl Workers) -> Result<CampaignReply, Refusal> {
        let viewer = self.viewer;
        let mut campaign = Input::from_json(&self.save)
            .and_then(|save| registry.open(&save))
            .map_err(|error| self.redact_save_error(error))?;
        let action = match &self.call {
            CampaignCall::Odds(action) => action.as_ref(),
            CampaignCall::Make(Update::Act { action, .. }) => Some(action),
            _ => None,
        };
        let house_rules = list_house_rules(registry, &*campaign, action, viewer);
        let news = match &self.call {
            CampaignCall::Make(update) => {
                let news = match campaign.make(update, viewer)? {
                    Some(report) => describe_report(report, campaign.clock(), house_rules, viewer),
                    None => describe_state(registry, &*campaign, viewer),
                };
                return Ok(CampaignReply {
                    save: Some(campaign.save().map_err(|error| self.redact_save_error(error))?),
                    news,
                });
            }
            CampaignCall::Actions => News::Actions(campaign.actions(viewer)?),
            CampaignCall::Understand(query) => {
                News::Understood(campaign.understand(query, viewer)?)
            }
            CampaignCall::Journal => News::Journal(campaign.journal(viewer)),
            CampaignCall::Show => describe_state(registry, &*campaign, viewer),
            CampaignCall::Odds(_) => {
                News::Forecast(Forecast::new(campaign.forecast(action, viewer)?, house_rules)?)
            }
            CampaignCall::Options => {
                let options = campaign.forecast_options(viewer)?.into_iter();
                let options = options
                    .map(|(option, odds)| Ok((option, Forecast::new(odds, house_rules.clone())?)));
                News::Options(options.collect::<Result<_, Refusal>>()?)
            }
        };
        Ok(CampaignReply { save: None, news })
    }
}
