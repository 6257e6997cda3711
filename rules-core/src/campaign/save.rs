//! A campaign's serialized form.

use alloc::{string::String, sync::Arc};
use core::{fmt, marker::PhantomData};

use rules_engine::{Code, Refusal, Seeded, ensure, names::same_name};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor},
    ser::SerializeStruct,
};

use super::{
    campaigner::Campaigner,
    history::History,
    messages,
    migration::{Added, SchemaVersion, Versioned},
    snapshot::{Pending, validate_summoner},
    state::Campaign,
    time::Clock,
};
use crate::view::Viewer;

/// The format version that this release writes. It reads every version up to this one.
pub const SAVE_VERSION: u32 = 3;

const ADDED: &[Added] = &[
    Added { version: 2, to: "Pending", field: "outdated" },
    Added { version: 3, to: "Pending", field: "unused_draws" },
    Added { version: 3, to: "Call", field: "overrides" },
];
const KEYS: &[&str] = &["version", "game", "clock", "generator", "summoner", "pending", "history"];

/// Returns `version` if this release can read it.
pub(crate) fn check_version(version: u32) -> Result<u32, Refusal> {
    ensure!(version <= SAVE_VERSION, messages::newer_save("", version, SAVE_VERSION));
    Refusal::check_range("", version, 1..=SAVE_VERSION).map(|()| version)
}

/// The fields that a save of `version` has, in the game of `S`.
pub(crate) fn get_schema_version<S: Campaigner>(version: u32) -> SchemaVersion {
    SchemaVersion { version, added: [ADDED, S::ADDED], enum_name: "" }
}

impl<S: Campaigner> Serialize for Campaign<S> {
    fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        let mut save = serializer.serialize_struct("Saving", KEYS.len())?;
        save.serialize_field("version", &SAVE_VERSION)?;
        save.serialize_field("game", S::GAME)?;
        save.serialize_field("clock", &self.clock)?;
        save.serialize_field("generator", &self.generator)?;
        save.serialize_field("summoner", &self.summoner)?;
        save.serialize_field("pending", &self.pending)?;
        save.serialize_field("history", &self.history.to_saved(&self.summoner))?;
        save.end()
    }
}

impl<'de, S: Campaigner> Deserialize<'de> for Campaign<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SaveLoader::<S, false>::new(SAVE_VERSION, true).deserialize(deserializer)
    }
}

/// A partly read save. A compact format has the version first. A format with keys may not, but
/// there serde detects a missing field and gives it its default.
///
/// With `IS_MIGRATED`, the deserializer hides later fields itself. That saves compiling a second
/// deserializer of every type.
pub(crate) struct SaveLoader<S: Campaigner, const IS_MIGRATED: bool> {
    version: u32,
    keys: &'static [&'static str],
    clock: Option<Clock>,
    generator: Option<Seeded>,
    summoner: Option<S>,
    pending: Option<Pending<S::Action>>,
    history: History<S>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Key {
    Version,
    Game,
    Clock,
    Generator,
    Summoner,
    Pending,
    History,
}

impl<S: Campaigner, const IS_MIGRATED: bool> SaveLoader<S, IS_MIGRATED> {
    /// A save need not have a history: version 1 has none, and it may be deleted.
    pub fn new(version: u32, has_history: bool) -> Self {
        let (keys, history) = (&KEYS[..KEYS.len() - usize::from(!has_history)], History::default());
        Self { version, keys, clock: None, generator: None, summoner: None, pending: None, history }
    }

    fn deserialize_versioned<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        &self,
        deserializer: D,
    ) -> Result<T, D::Error> {
        if IS_MIGRATED {
            return T::deserialize(deserializer);
        }
        if self.version == SAVE_VERSION {
            return T::deserialize(deserializer);
        }
        Versioned(PhantomData, get_schema_version::<S>(self.version)).deserialize(deserializer)
    }

    fn finish(self) -> Result<Campaign<S>, Refusal> {
        let missing = |key| move || messages::missing_key(key);
        let mut campaign = Campaign {
            clock: self.clock.ok_or_else(missing("clock"))?,
            generator: self.generator.ok_or_else(missing("generator"))?,
            summoner: validate_summoner(self.summoner.ok_or_else(missing("summoner"))?, true)?,
            pending: self.pending,
            viewer: Viewer::Gm,
            history: Arc::new(self.history),
        };
        if let (Err(error), Some(pending)) = (campaign.replay_pending(), &mut campaign.pending) {
            // The rules may have been corrected since the save was written. Such an action can still be cancelled.
            pending.outdated |= self.version < SAVE_VERSION && error.code() != Code::BadAnswer;
            if !pending.outdated {
                return Err(error.under("pending"));
            }
        }
        Ok(campaign)
    }
}

/// Reads the value of one key.
struct KeySeed<'a, S: Campaigner, const IS_MIGRATED: bool>(&'a mut SaveLoader<S, IS_MIGRATED>, Key);

impl<'de, S: Campaigner, const IS_MIGRATED: bool> DeserializeSeed<'de>
    for KeySeed<'_, S, IS_MIGRATED>
{
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let Self(save, key) = self;
        match key {
            Key::Version => {
                save.version = check_version(u32::deserialize(deserializer)?)
                    .map_err(Refusal::into_de_error)?
            }
            Key::Game => match String::deserialize(deserializer)? {
                game if same_name(&game, S::GAME) => {}
                game => Err(messages::wrong_game("", game, S::GAME).into_de_error())?,
            },
            Key::Clock => save.clock = Some(Clock::deserialize(deserializer)?),
            Key::Generator => save.generator = Some(Seeded::deserialize(deserializer)?),
            Key::Summoner => save.summoner = Some(save.deserialize_versioned(deserializer)?),
            Key::Pending => save.pending = save.deserialize_versioned(deserializer)?,
            Key::History => save.history = save.deserialize_versioned(deserializer)?,
        }
        Ok(())
    }
}

impl<'de, S: Campaigner, const IS_MIGRATED: bool> DeserializeSeed<'de>
    for SaveLoader<S, IS_MIGRATED>
{
    type Value = Campaign<S>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Campaign<S>, D::Error> {
        deserializer
            .deserialize_struct("Saving", self.keys, self)?
            .finish()
            .map_err(Refusal::into_de_error)
    }
}

impl<'de, S: Campaigner, const IS_MIGRATED: bool> Visitor<'de> for SaveLoader<S, IS_MIGRATED> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved campaign")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut values: A) -> Result<Self, A::Error> {
        use Key::{Clock, Game, Generator, History, Pending, Summoner, Version};
        for key in [Version, Game, Clock, Generator, Summoner, Pending, History] {
            if matches!((key, self.version), (History, 1)) {
                break;
            }
            let read = values.next_element_seed(KeySeed(&mut self, key))?;
            read.ok_or_else(|| Error::missing_field(KEYS[key as usize]))?;
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        let mut seen = [false; KEYS.len()];
        while let Some(key) = fields.next_key::<Key>()? {
            if core::mem::replace(&mut seen[key as usize], true) {
                return Err(Error::duplicate_field(KEYS[key as usize]));
            }
            fields.next_value_seed(KeySeed(&mut self, key))?;
        }
        let missing = seen[..Key::Pending as usize].iter().position(|seen| !seen);
        missing.map_or(Ok(self), |key| Err(Error::missing_field(KEYS[key])))
    }
}
