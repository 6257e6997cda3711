//! Requests for descriptions of rituals, creatures and scenarios.

use alloc::{string::String, vec::Vec};

use rules_engine::Refusal;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::request::{Request, Subject};
use crate::{
    Ruling, Sheet,
    about::MetadataRef,
    runtime::{AnyRitual, Creature, HouseRule, Input, Registry, Workers, messages},
    view::Viewer,
};

/// Lists the registered rituals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListRequest {}

/// A ritual's name and source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Title {
    /// The value of `ritual` in a scenario.
    pub ritual: String,
    /// The game's name.
    pub game: String,
    /// A one-line description of the ritual.
    pub title: String,
    /// The attribution of the rules.
    pub credit: String,
}

impl From<MetadataRef<'_>> for Title {
    fn from(about: MetadataRef<'_>) -> Self {
        let [ritual, game, title, credit] =
            [about.id, about.game, about.title, about.credit].map(String::from);
        Self { ritual, game, title, credit }
    }
}

impl Request for ListRequest {
    type Reply = Vec<Title>;

    fn ask(&self, registry: &Registry, _: &impl Workers) -> Result<Vec<Title>, Refusal> {
        Ok(registry.rituals().iter().map(|listing| listing.about.into()).collect())
    }
}

/// Describes one ritual: its source, rulings, example and schemas.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AboutRequest {
    /// The ritual's id.
    pub ritual: String,
}

/// The reply to an [`AboutRequest`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct AboutReply {
    /// The ritual's name and source.
    pub title: Title,
    /// This library's interpretations of the source.
    pub rulings: Vec<ListedRuling>,
    /// A commented scenario in TOML.
    pub example: String,
    /// That scenario in canonical spelling, with every default filled in, unless the rules refuse
    /// it.
    pub scenario: Option<Value>,
    /// The JSON Schema of its scenarios.
    pub schema: Value,
    /// The JSON Schema of its campaign's actions, if its game has a campaign.
    pub actions: Option<Value>,
}

/// A ruling, and the default of its switch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct ListedRuling {
    /// The ruling.
    #[serde(flatten)]
    pub ruling: Ruling,
    /// The default of its field in `[rulings]`, or null if it has no such field.
    pub default: Value,
}

shaped_as_json!(AboutReply, ListedRuling);

impl AboutReply {
    /// The example in canonical spelling, from [`scenario`](Self::scenario).
    ///
    /// # Errors
    ///
    /// `forbidden` if the ritual's rules refuse its example.
    pub fn accepted_example(&self) -> Result<&Value, Refusal> {
        self.scenario
            .as_ref()
            .ok_or_else(|| messages::example_refused("ritual", &self.title.ritual))
    }
}

impl Request for AboutRequest {
    type Reply = AboutReply;

    fn ask(&self, registry: &Registry, _: &impl Workers) -> Result<AboutReply, Refusal> {
        let listing = registry.ritual(&self.ritual)?;
        let (about, book) = (listing.about, listing.book());
        let attach_default = |ruling: &Ruling| ListedRuling {
            ruling: ruling.clone(),
            default: ruling.switch.as_deref().map(|field| book[field].clone()).unwrap_or_default(),
        };
        let example = Input::from_toml(about.example).and_then(|example| listing.read(&example)?);
        Ok(AboutReply {
            title: about.into(),
            rulings: about.rulings.iter().map(attach_default).collect(),
            example: about.example.into(),
            scenario: example.ok().map(|ritual| ritual.scenario()),
            schema: listing.schema(),
            actions: registry.action_schema(registry.main_ritual(listing).about.id).ok(),
        })
    }
}

/// Lists the creatures that a game's sources name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BestiaryRequest {
    /// A ritual's id. That of a game's main ritual selects the creatures of all the game's rituals.
    pub game: String,
}

impl Request for BestiaryRequest {
    type Reply = Vec<Creature>;

    fn ask(&self, registry: &Registry, _: &impl Workers) -> Result<Vec<Creature>, Refusal> {
        let id = registry.ritual(&self.game)?.about.id;
        let mut listings = registry.rituals();
        listings.retain(|listing| {
            listing.about.id == id || registry.main_ritual(*listing).about.id == id
        });
        Ok(listings.iter().flat_map(|listing| listing.bestiary()).collect())
    }
}

/// Summarizes a scenario's summoner, demon and price, as a header for any other reply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IntroductionRequest {
    /// The scenario.
    pub subject: Subject,
    /// The audience, which decides whether secrets are included.
    #[serde(default)]
    pub viewer: Viewer,
}

/// The reply to an [`IntroductionRequest`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Introduction {
    /// The scenario's label.
    pub label: String,
    /// The ritual's name and source.
    pub title: Title,
    /// The summoner's sheet. It may hold secrets, so it is `None` for players.
    pub summoner: Option<Sheet>,
    /// The sheet of the demon to be summoned.
    pub demon: Sheet,
    /// The path and value of each field of the plan that is not at its default. A plan may hold
    /// what only the GM knows, so players get none.
    pub plan: Vec<(String, String)>,
    /// The cost that the summoner chooses to pay, as display text.
    pub price: String,
    /// The casting time, as display text.
    pub casting_time: String,
    /// The rulings that differ from the book.
    pub house_rules: Vec<HouseRule>,
    /// This library's own rulings that affect the odds.
    pub rests_on: Vec<Ruling>,
}

impl Request for IntroductionRequest {
    type Reply = Introduction;

    fn ask(&self, registry: &Registry, _: &impl Workers) -> Result<Introduction, Refusal> {
        let ritual: &dyn AnyRitual = &*self.subject.prepare(registry)?;
        let [summoner, demon] = ritual.sheets();
        let mut plan = ritual.inputs();
        plan.retain(|(path, _)| path.starts_with("plan."));
        Ok(Introduction {
            label: self.subject.label.clone(),
            title: ritual.about().into(),
            summoner: self.viewer.secret(summoner),
            demon,
            plan: self.viewer.secret(plan).unwrap_or_default(),
            price: ritual.price(),
            casting_time: ritual.casting_time(),
            house_rules: ritual.house_rules(),
            rests_on: ritual.rests_on().into_iter().cloned().collect(),
        })
    }
}
