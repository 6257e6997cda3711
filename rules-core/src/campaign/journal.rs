//! A campaign's journal: each change as text, for the GM and for the players.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use rules_engine::{Log, names::Text};
use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::{
    campaigner::Campaigner,
    passage::Dated,
    patch::{decode_cbor, encode_cbor},
    report::Report,
    time::Clock,
};
use crate::{outcome::Summary, view::Viewer};

/// What has happened in a campaign, as one viewer knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Journal {
    /// The entries, oldest first.
    pub entries: Vec<Entry>,
    /// Whether earlier entries have been dropped to stay within the limits.
    pub abridged: bool,
}

/// One action, wait or edit in a [`Journal`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// When it began.
    pub at: Clock,
    /// What was done, as in `order Ash labour`.
    pub what: String,
    /// Each roll and choice, with what led up to it.
    pub rolls: Vec<String>,
    /// Its result, if it had one.
    pub outcome: Option<String>,
    /// What followed, in order.
    pub events: Vec<Dated<String>>,
}

/// A change, and when it began.
pub(super) enum Record<S: Campaigner> {
    /// An action, or a wait if there is none.
    Done(Clock, Option<S::Action>, Report<S::Event>),
    Edited(Clock, Text),
    Cancelled(Clock, S::Action),
    Saved(SavedRecord),
}

/// A [`Record`] as a save holds it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedRecord {
    gm: Entry,
    players: PlayerEntry,
}

/// The players' entry for a change, relative to the GM's.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum PlayerEntry {
    Nothing,
    Same,
    Only(Entry),
}

impl Entry {
    fn with_heading(at: Clock, what: String) -> Self {
        Self { at, what, rolls: Vec::new(), outcome: None, events: Vec::new() }
    }

    fn with_results(
        self,
        log: &Log,
        outcome: &Option<Summary>,
        events: &[Dated<impl ToString>],
    ) -> Self {
        let events = events.iter().map(|it| Dated { at: it.at, event: it.event.to_string() });
        Self {
            rolls: log.format_sentences(),
            outcome: outcome.as_ref().map(|outcome| format!("{outcome:#}")),
            events: events.collect(),
            ..self
        }
    }
}

impl<S: Campaigner> Record<S> {
    pub fn to_saved(&self) -> SavedRecord {
        let gm_only = |at, what| SavedRecord {
            gm: Entry::with_heading(at, what),
            players: PlayerEntry::Nothing,
        };
        let (at, action, report) = match self {
            Self::Saved(saved) => return saved.clone(),
            Self::Edited(at, what) => return gm_only(*at, format!("edit {what}")),
            Self::Cancelled(at, action) => {
                return gm_only(*at, format!("cancel {}", format_action(action)));
            }
            Self::Done(at, action, report) => (*at, action, report),
        };
        let what =
            action.as_ref().map_or_else(|| format!("wait {}", report.elapsed), format_action);
        // The players see the open results of a GM's action, but not its heading.
        let is_gm_action = action.as_ref().is_some_and(S::is_the_gms);
        let heading =
            Entry::with_heading(at, if is_gm_action { "meanwhile".into() } else { what.clone() });
        let player_report = report.for_player();
        let gm = Entry::with_heading(at, what).with_results(
            &report.log,
            &report.outcome,
            &report.events,
        );
        let players = match heading.clone().with_results(
            &player_report.log,
            &player_report.outcome,
            &player_report.events,
        ) {
            entry if is_gm_action && entry == heading => PlayerEntry::Nothing,
            entry if entry == gm => PlayerEntry::Same,
            entry => PlayerEntry::Only(entry),
        };
        SavedRecord { gm, players }
    }
}

impl SavedRecord {
    pub fn into_entry_for(self, viewer: Viewer) -> Option<Entry> {
        match (viewer, self.players) {
            (Viewer::Gm, _) | (_, PlayerEntry::Same) => Some(self.gm),
            (_, PlayerEntry::Only(entry)) => Some(entry),
            (_, PlayerEntry::Nothing) => None,
        }
    }

    /// About how many bytes of a save it takes.
    pub fn estimate_size(&self) -> usize {
        encode_cbor(self).len() * 3 / 2
    }
}

/// A part of any game's serialized action, in the forms that a heading uses.
#[derive(Deserialize)]
#[serde(untagged)]
enum ActionPart {
    Text(String),
    Flag(bool),
    Number(i64),
    Table(#[serde(with = "crate::data::pairs")] Vec<(String, ActionPart)>),
    Other(IgnoredAny),
}

/// A journal heading: the action's name and its own fields. A nested table gives only its `name`.
fn format_action(action: &impl Serialize) -> String {
    fn collect_words(key: &str, part: &ActionPart, depth: u8, words: &mut Vec<String>) {
        match part {
            ActionPart::Text(text) => words.push(text.clone()),
            ActionPart::Flag(flag) if depth == 1 => {
                words.push(if *flag { "on" } else { "off" }.into())
            }
            ActionPart::Flag(true) => words.push(key.replace('_', " ")),
            ActionPart::Number(number) if *number != 0 => {
                words.push(format!("({} {number})", key.replace('_', " ")))
            }
            ActionPart::Table(fields) => {
                for (key, field) in fields {
                    // An enum's variant is a table of one.
                    let is_variant = fields.len() == 1 && matches!(field, ActionPart::Table(_));
                    if depth == 0 || is_variant {
                        words.push(key.clone());
                    }
                    if depth < 2 || is_variant || fields.len() == 1 || key == "name" {
                        collect_words(key, field, depth + 1, words);
                    }
                }
            }
            _ => {}
        }
    }
    let mut words = Vec::new();
    decode_cbor(&encode_cbor(action)).inspect(|action| collect_words("", action, 0, &mut words));
    words.retain(|word| !word.is_empty());
    words.join(" ")
}
