//! Fills in the open fields of a matched action. The action's own refusals say which field to ask
//! for next, so no game writes a dialogue.

use alloc::{collections::VecDeque, format, string::String, vec::Vec};

use rules_engine::{
    Code, Refusal,
    names::{position, same_name},
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{
    catalog::{Candidate, Catalog},
    field::{Field, LegalAction, is_required, join_path, list_properties},
    matcher::{Match, is_filler, is_number},
    messages,
};
use crate::runtime::{Input, Setting, input::node::Node};

/// The key of the refusal that says no more than that a field is required.
const MISSING_FIELD_KEY: &str = "runtime.missing_field";

/// An action in a person's words, with their answers so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActionQuery {
    /// Its number or some of its label, then any values and settings: `cast imp strictures=2`.
    pub words: String,
    /// More settings. A field is named by the end of its path, and an empty value leaves it out.
    #[serde(default)]
    pub answers: Vec<Setting>,
}

/// The result of parsing an [`ActionQuery`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Understood {
    /// It could be any of these. One alone means that its demon must be named.
    Several(Vec<LegalAction>),
    /// A field must be given, or given again.
    Asks {
        /// The field.
        field: Field,
        /// The refusal of its current value, unless it is only required and missing.
        problem: Option<Refusal>,
        /// The action so far, in words.
        so_far: String,
        /// The creatures whose names may be given instead.
        bestiary: Vec<String>,
    },
    /// It can be done. Its `fields` include those within tables.
    Ready(LegalAction),
}

impl Eq for Understood {}

struct Form {
    listed: LegalAction,
    /// The path and text of each field that has been set.
    given: Vec<(String, String)>,
}

impl Form {
    fn new(mut listed: LegalAction) -> Result<Self, Refusal> {
        // Outer fields stay first, so that a short name means the nearest.
        let mut index = 0;
        while let Some(table) = listed.fields.get(index).cloned() {
            if table.required && table.is_table() {
                listed.action.put(&table.path, Input::try_from(&json!({}))?)?;
            }
            listed.fields.extend(list_properties(&table.schema).map(|(key, schema)| {
                let required = table.required && is_required(&table.schema, key);
                Field::new(&table.path, key, schema, required)
            }));
            index += 1;
        }
        Ok(Self { listed, given: Vec::new() })
    }

    /// Sets the field whose path ends with `name` to `text`. An empty text removes it.
    fn set(&mut self, name: &str, text: &str) -> Result<(), Refusal> {
        let fields = &self.listed.fields;
        let last_keys = fields.iter().filter_map(|it| it.path.rsplit('.').next());
        let index = fields.iter().position(|it| it.ends_with(name));
        let field = &fields[index.map_or_else(|| position(name, last_keys), Ok)?];
        let is_named = |from: &&Field| from.values().iter().any(|it| same_name(it, text));
        let Field { path, schema, .. } =
            self.find_from_field(field).filter(is_named).unwrap_or(field).clone();
        self.given.retain(|(other, _)| *other != path);
        self.given.push((path.clone(), text.trim().into()));
        let items = text.split(',').map(str::trim).filter(|it| !it.is_empty());
        let value = match text.trim() {
            list if schema["type"] == "array" && !list.starts_with(['[', '{']) => {
                Input::from_node(Node::List(items.map(|item| Node::Text(item.into())).collect()))
            }
            "" => Input::from_node(Node::Null),
            text => Input::from_typed(text).map_err(|refusal| refusal.under(name))?,
        };
        self.listed.action.put(&path, value)
    }

    /// The `from` beside a field that is required without it.
    fn find_from_field(&self, field: &Field) -> Option<&Field> {
        let from = join_path(field.path.rsplit_once('.')?.0, "from");
        let is_open = field.required && self.given.iter().all(|(path, _)| *path != from);
        self.listed.fields.iter().find(|it| is_open && it.path == from)
    }

    fn finish(self) -> LegalAction {
        let given = self.given.iter().filter(|(_, text)| !text.is_empty());
        let given =
            given.map(|(path, text)| format!("{}={text}", path.rsplit('.').next().unwrap_or(path)));
        let words = match Vec::from_iter(given).join(" ") {
            none if none.is_empty() => self.listed.words,
            given => format!("{} {given}", self.listed.label),
        };
        LegalAction { words, needs: Vec::new(), ..self.listed }
    }

    /// The field whose value may be the cause of `refusal`.
    fn find_refused_field(&self, refusal: &Refusal) -> Option<&Field> {
        let plain = || self.listed.fields.iter().filter(|it| !it.is_table());
        let last_key = refusal
            .field()
            .rsplit('.')
            .next()
            .filter(|_| !refusal.field().starts_with("summoner"))?;
        let field = plain().find(|it| it.ends_with(refusal.field()));
        field.or_else(|| plain().find(|it| it.ends_with(last_key)))
    }
}

/// Removes the next value from `extra_words`: one of the `known` values, or a number without
/// any unit, or else all the words up to a number.
fn take_value(extra_words: &mut VecDeque<&str>, known: &[String]) -> String {
    const UNITS: [&str; 6] = ["h", "hd", "hour", "hours", "km", "points"];
    let words = extra_words.make_contiguous();
    let is_known =
        |length: &usize| known.iter().any(|it| same_name(it, &words[..*length].concat()));
    let up_to_number = words.iter().position(|it| is_number(it)).unwrap_or(words.len()).max(1);
    let length = (1..=words.len().min(8)).rfind(is_known).unwrap_or(up_to_number);
    let answer = Vec::from_iter(extra_words.drain(..length)).join(" ");
    if is_number(&answer) && extra_words.front().is_some_and(|it| UNITS.contains(it)) {
        extra_words.pop_front();
    }
    answer
}

impl Catalog<'_> {
    /// Matches `query` to an action, and fills in the values that it gives.
    pub fn understand(&self, query: &ActionQuery) -> Result<Understood, Refusal> {
        Refusal::check_range("words", query.words.len(), 0..=crate::data::MAX_TEXT)?;
        let (words, settings) = Setting::among(&query.words);
        let (Candidate { action, names, .. }, extra_words) = match self.match_action(words)? {
            Match::One(candidate, extra_words) => (candidate, extra_words),
            Match::Ambiguous(actions) => return Ok(Understood::Several(actions)),
        };
        let (mut form, mut extra_words) = (Form::new(action)?, VecDeque::from(extra_words));
        let find_refusal = |form: &Form| self.runner.try_action(&form.listed.action, &names).err();
        settings.iter().try_for_each(|setting| form.set(&setting.path, &setting.value))?;
        while let Some(first) = extra_words.iter().position(|word| !is_filler(word)) {
            extra_words.drain(..first);
            let missing = find_refusal(&form).filter(|refusal| refusal.code() == Code::Missing);
            let Some(field) = missing.and_then(|it| form.find_refused_field(&it).cloned()) else {
                return Err(messages::unexpected_word("", extra_words[0]).at(&form.listed.label));
            };
            let fields = form.find_from_field(&field).into_iter().chain([&field]);
            let known_values = Vec::from_iter(fields.flat_map(Field::values));
            form.set(&field.path, &take_value(&mut extra_words, &known_values))?;
        }
        query.answers.iter().try_for_each(|setting| form.set(&setting.path, &setting.value))?;

        let Some(refusal) = find_refusal(&form) else {
            return Ok(Understood::Ready(form.finish()));
        };
        let Some(field) = form.find_refused_field(&refusal) else {
            return Err(refusal.at(&form.listed.label));
        };
        let required = field.required || refusal.code() == Code::Missing;
        Ok(Understood::Asks {
            bestiary: form.find_from_field(field).map(Field::values).unwrap_or_default(),
            field: Field { required, ..field.clone() },
            problem: (refusal.key() != MISSING_FIELD_KEY).then_some(refusal),
            so_far: form.finish().words,
        })
    }
}

impl Understood {
    /// The action if it is complete, or else a refusal that says what it lacks.
    pub(super) fn into_action(self) -> Result<Input, Refusal> {
        const MAX_LABELS: usize = 60;
        Err(match self {
            Self::Ready(listed) => return Ok(listed.action),
            Self::Asks { problem: Some(refusal), .. } => refusal,
            Self::Asks { field, .. } => {
                messages::missing_value(field.name(), field.name(), &field.help)
            }
            Self::Several(actions) => {
                let labels = actions.iter().take(MAX_LABELS).map(|action| &*action.label);
                let labels = labels.chain((actions.len() > MAX_LABELS).then_some("..."));
                messages::ambiguous_action("action", Vec::from_iter(labels).join(", "))
            }
        })
    }
}
