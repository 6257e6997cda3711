//! The registry of rituals, campaigns and careers.

use alloc::{boxed::Box, format, string::String, sync::Arc, vec::Vec};
use core::{fmt, marker::PhantomData, ops::Deref};

use rules_engine::{
    Code, Refusal,
    names::{position, quoted},
};
use serde_json::Value;

use super::{
    analysis::{
        career_runner::{AnyCareer, Career, RegisteredCareer},
        column::Column,
        inert_list::InertList,
    },
    campaign::AnyCampaign,
    dynamic::{
        compiled::CompiledRulebook,
        ritual::{Prepared, Rulebook},
    },
    input::{Input, loader, node::Node},
    messages,
    schema::{self, Described, SchemaView},
};
use crate::{
    Campaign, Campaigner, Clock,
    about::MetadataRef,
    campaign::{SaveLoader, check_version, get_schema_version},
};

/// The maximum number of a document's keys that a message lists.
const MAX_LISTED_KEYS: usize = 8;

type CampaignResult = Result<Box<dyn AnyCampaign>, Refusal>;

/// The rituals and campaigns that a program can look up by name. Each ruleset has a `register`
/// function that adds its own.
#[derive(Clone, Default)]
pub struct Registry {
    rituals: Vec<Arc<dyn Rulebook>>,
    games: Vec<Game>,
    careers: Vec<Arc<dyn AnyCareer>>,
}

/// One ritual in a [`Registry`]. It dereferences to its [`Rulebook`].
#[derive(Clone, Copy)]
pub struct Listing<'a> {
    /// The ritual's id, source, rulings and example.
    pub about: MetadataRef<'a>,
    rulebook: &'a dyn Rulebook,
}

/// The type-erased constructors of one game's campaign.
#[derive(Clone, Copy)]
struct Game {
    name: &'static str,
    start: fn(&Input, u64, Clock) -> CampaignResult,
    open: fn(&Input, u32) -> CampaignResult,
    action_schema: fn() -> Arc<Value>,
}

impl<'a> Listing<'a> {
    fn new(rulebook: &'a Arc<dyn Rulebook>) -> Self {
        Self { about: rulebook.about(), rulebook: &**rulebook }
    }

    /// Deserializes `scenario` and prepares its ritual.
    ///
    /// # Errors
    ///
    /// As for [`Rulebook::read`]. If a top-level key belongs in a section, the refusal names it.
    pub fn read(&self, scenario: &Input) -> Result<Prepared, Refusal> {
        self.rulebook.read(scenario).map_err(|error| self.suggest_section(error))
    }

    /// Replaces the refusal of an unknown key with a suggestion, if some section has that key.
    fn suggest_section(&self, error: Refusal) -> Refusal {
        if error.code() != Code::Unknown {
            return error;
        }
        let (schema, field) = (self.schema(), error.field());
        match SchemaView(&schema).properties().find(|(_, section)| section.property(field).exists())
        {
            Some((section, _)) => messages::misplaced_field(field, format!("{section}.{field}")),
            None => error,
        }
    }

    /// The rulebook's rulings: a JSON object with the default of each field of `[rulings]`.
    pub fn book(&self) -> Value {
        let schema = self.schema();
        let fields = SchemaView(&schema).property("rulings").properties();
        fields.map(|(name, field)| (name, field.default_value().clone())).collect()
    }
}

impl<'a> Deref for Listing<'a> {
    type Target = dyn Rulebook + 'a;

    fn deref(&self) -> &Self::Target {
        self.rulebook
    }
}

impl fmt::Debug for Listing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listing").field("id", &self.about.id).finish_non_exhaustive()
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry")
            .field("rituals", &Vec::from_iter(self.ritual_ids()))
            .field("games", &Vec::from_iter(self.game_names()))
            .field("careers", &Vec::from_iter(self.careers().map(AnyCareer::ritual_id)))
            .finish()
    }
}

impl Registry {
    /// Creates a registry, and calls each `register` function in `rulesets` on it.
    pub fn with(rulesets: &[fn(&mut Self)]) -> Self {
        let mut registry = Self::default();
        rulesets.iter().for_each(|register| register(&mut registry));
        registry
    }

    /// Adds the ritual `R`, or replaces the one with its id. The first ritual that is added for a
    /// game is its main ritual.
    pub fn add<R: Described>(&mut self) -> &mut Self {
        self.add_rulebook(CompiledRulebook::<R>(PhantomData))
    }

    /// As [`add`](Self::add), for a ritual that is defined at run time, such as a script.
    pub fn add_rulebook(&mut self, rulebook: impl Rulebook + 'static) -> &mut Self {
        self.insert_rulebook(Arc::new(rulebook))
    }

    fn insert_rulebook(&mut self, rulebook: Arc<dyn Rulebook>) -> &mut Self {
        match self.rituals.iter_mut().find(|other| other.about().id == rulebook.about().id) {
            Some(existing) => *existing = rulebook,
            None => self.rituals.push(rulebook),
        }
        self
    }

    /// Adds the campaign of the summoner `S`, or replaces the one with its game's name.
    pub fn add_campaign<S>(&mut self) -> &mut Self
    where
        S: Campaigner<Action: schemars::JsonSchema + Send + Sync, Event: Send + Sync>,
        S: Send + Sync + 'static,
    {
        self.games.retain(|known| known.name != S::GAME);
        self.games.push(Game {
            name: S::GAME,
            start: |summoner, seed, clock| {
                let summoner: S = summoner.read().map_err(|refusal| refusal.under("summoner"))?;
                Ok(Box::new(Campaign::starting_at(summoner, seed, clock)?))
            },
            action_schema: schema::get_schema::<S::Action>,
            open: |save, version| {
                let loading = SaveLoader::<S, true>::new(version, save.0.get("history").is_some());
                Ok(Box::new(loader::read_saved(
                    &save.0,
                    &get_schema_version::<S>(version),
                    loading,
                )?))
            },
        });
        self
    }

    /// Enables career simulations of the ritual `R`, which cast it repeatedly in a campaign.
    pub fn add_career<R>(&mut self, career: Career<R>) -> &mut Self
    where
        R: crate::Ritual<Summoner: Campaigner<Action: Sync> + Sync> + 'static,
    {
        self.insert_career(Arc::new(RegisteredCareer::<R, ()> { career, inert_list: None }))
    }

    /// As [`add_career`](Self::add_career), for a ritual whose casts add to a list. With `list`
    /// declared, a career's running time is linear in its number of casts.
    pub fn add_career_with_list<R, T: 'static>(
        &mut self,
        career: Career<R>,
        list: InertList<R::Summoner, T>,
    ) -> &mut Self
    where
        R: crate::Ritual<Summoner: Campaigner<Action: Sync> + Sync> + 'static,
    {
        self.insert_career(Arc::new(RegisteredCareer { career, inert_list: Some(list) }))
    }

    fn insert_career(&mut self, career: Arc<dyn AnyCareer>) -> &mut Self {
        self.careers.retain(|other| other.ritual_id() != career.ritual_id());
        self.careers.push(career);
        self
    }

    pub(super) fn careers(&self) -> impl Iterator<Item = &dyn AnyCareer> {
        self.careers.iter().map(|career| &**career)
    }

    /// The rituals, in the order in which they were added.
    pub fn rituals(&self) -> Vec<Listing<'_>> {
        self.rituals.iter().map(Listing::new).collect()
    }

    fn ritual_ids(&self) -> impl Iterator<Item = &str> + Clone {
        self.rituals.iter().map(|rulebook| rulebook.about().id)
    }

    fn game_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.games.iter().map(|game| game.name)
    }

    /// Looks up the ritual with this `id`.
    ///
    /// # Errors
    ///
    /// `unknown`, with the registered ids, if there is none.
    pub fn ritual(&self, id: &str) -> Result<Listing<'_>, Refusal> {
        let index = position(id, self.ritual_ids()).map_err(|error| error.under("ritual"))?;
        Ok(Listing::new(&self.rituals[index]))
    }

    /// Looks up the ritual in the `ritual` field of `scenario`.
    ///
    /// # Errors
    ///
    /// A refusal of `ritual`, if that field is missing or is not a registered id.
    pub fn ritual_of(&self, scenario: &Input) -> Result<Listing<'_>, Refusal> {
        Ok(Listing::new(&self.rituals[resolve_name(scenario, "ritual", self.ritual_ids())?]))
    }

    /// Deserializes `scenario` and prepares the ritual that it names.
    ///
    /// # Errors
    ///
    /// Those of [`ritual_of`](Self::ritual_of), and both kinds from [`Listing::read`].
    pub fn prepare(&self, scenario: &Input) -> Prepared {
        self.ritual_of(scenario)?.read(scenario)?
    }

    /// The first registered ritual of the same game as `listing`.
    pub fn main_ritual<'a>(&'a self, listing: Listing<'a>) -> Listing<'a> {
        let main = self.rituals.iter().find(|other| other.about().game == listing.about.game);
        main.map_or(listing, Listing::new)
    }

    /// Solves the specimens of each game's main ritual, and labels them as in `psy novice`.
    ///
    /// # Errors
    ///
    /// The refusal of the first specimen that cannot be prepared or solved.
    pub fn specimens(&self) -> Result<Vec<Column>, Refusal> {
        let mut columns = Vec::new();
        for listing in self.rituals() {
            let id = listing.about.id;
            if self.main_ritual(listing).about.id == id {
                for (grade, ritual) in listing.specimens() {
                    columns.push(Column::new(format!("{id} {grade}"), ritual?)?);
                }
            }
        }
        Ok(columns)
    }

    /// Starts a campaign of `game`, whose name is the id of its main ritual.
    ///
    /// # Errors
    ///
    /// `unknown` if `game` has no campaign, or a refusal of `summoner` or `clock`.
    pub fn start(&self, game: &str, summoner: &Input, seed: u64, clock: Clock) -> CampaignResult {
        (self.find_game(game)?.start)(summoner, seed, clock)
    }

    /// The JSON Schema of the actions in a campaign of `game`.
    ///
    /// # Errors
    ///
    /// `unknown` if `game` has no campaign.
    pub fn action_schema(&self, game: &str) -> Result<Value, Refusal> {
        Ok(Value::clone(&(self.find_game(game)?.action_schema)()))
    }

    fn find_game(&self, name: &str) -> Result<&Game, Refusal> {
        Ok(&self.games[position(name, self.game_names()).map_err(|error| error.under("game"))?])
    }

    /// Opens a saved campaign of any registered game, and of any version up to this release's.
    ///
    /// # Errors
    ///
    /// `newer-save` for a later version, `unknown` for an unregistered game, or a refusal of the
    /// first field that is missing or invalid.
    pub fn open(&self, save: &Input) -> CampaignResult {
        // A newer save may have an unknown game or layout, so its version is checked first.
        let version =
            save.0.get("version").ok_or_else(|| messages::missing_save_version("version"))?;
        let version = loader::read(version)
            .and_then(check_version)
            .map_err(|error| error.under("version"))?;
        let index = resolve_name(save, "game", self.game_names())?;
        (self.games[index].open)(save, version)
    }
}

/// Reads the top-level field `key` of `input`, and returns the index of its value in `names`.
fn resolve_name<'a>(
    input: &Input,
    key: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Refusal> {
    let Some(name) = input.0.get(key) else {
        let allowed = Vec::from_iter(names).join(", ");
        return Err(match &input.0 {
            Node::Table(fields) if !fields.is_empty() => {
                let keys = fields.iter().take(MAX_LISTED_KEYS).map(|(key, _)| quoted(key));
                messages::missing_name_among_keys(key, allowed, Vec::from_iter(keys).join(", "))
            }
            _ => messages::missing_name(key, allowed),
        });
    };
    let index = loader::read(name).and_then(|name: String| position(&name, names));
    index.map_err(|error| error.under(key))
}
