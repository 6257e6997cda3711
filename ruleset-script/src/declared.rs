//! What a script's `about()` says, checked once.

use std::collections::BTreeSet;

use rhai::{Array, Dynamic, Map};
use rules_core::{
    Code, Fate, Named, Refusal,
    engine::names::{fold, position},
    ensure,
};

use crate::field::{Field, Kind};

pub const SECTIONS: [&str; 4] = ["summoner", "demon", "plan", "rulings"];
const KEYS: [&str; 8] =
    ["game", "endings", "title", "credit", "price", "time", "measures", "secret_measures"];
const MAX_MEASURES: usize = 16;

pub struct Declared {
    pub game: String,
    pub title: String,
    pub credit: String,
    pub price: String,
    pub time: String,
    /// In the order of their fates.
    pub endings: Vec<Ending>,
    pub measures: Vec<String>,
    /// The indices in `measures` of those that the players are never shown.
    pub secret_measures: Vec<usize>,
    /// The fields of each of the [`SECTIONS`].
    pub sections: [Vec<(String, Field)>; 4],
}

pub struct Ending {
    pub name: String,
    pub fate: Fate,
    pub words: String,
    /// The place of the ending that the players see.
    pub seems: usize,
}

fn must_be<T: Clone + Send + Sync + 'static>(value: Dynamic, like: &str) -> Result<T, Refusal> {
    value.try_cast().ok_or_else(|| Refusal::new(Code::Script, "", format_args!("must be {like}")))
}

fn text(value: Dynamic) -> Result<String, Refusal> {
    must_be(value, "text in quotes")
}

/// Takes `key` out of `map`, and reads it.
fn take<T>(
    map: &mut Map,
    key: &str,
    read: impl FnOnce(Dynamic) -> Result<T, Refusal>,
) -> Result<Option<T>, Refusal> {
    map.remove(key).map(read).transpose().map_err(|why| why.under(key))
}

fn required<T>(key: &str, value: Option<T>) -> Result<T, Refusal> {
    value.ok_or_else(|| Refusal::new(Code::Script, key, "is required"))
}

/// Keys are spelt exactly, so one that only folds alike is told how.
pub fn exactly<'a>(
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Refusal> {
    let place = position(name, known.clone())?;
    let spelling = known.clone().nth(place).unwrap_or_default();
    ensure!(spelling == name, Script, "", "{name:?} is unknown. Did you mean {spelling}?");
    Ok(place)
}

fn only(map: &Map, known: &[&str]) -> Result<(), Refusal> {
    map.keys().try_for_each(|key| exactly(key, known.iter().copied()).map(drop))
}

/// People type these names, in any spelling.
pub fn distinct<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<(), Refusal> {
    let mut seen = BTreeSet::from([String::new()]);
    names.into_iter().try_for_each(|name| {
        ensure!(seen.insert(fold(name)), Script, "", "{name:?} is blank, or is there twice");
        Ok(())
    })
}

impl Declared {
    pub fn read(about: Dynamic) -> Result<Self, Refusal> {
        let about = &mut must_be(
            about,
            r#"a map, as in #{ game: "Moonwell", endings: #{ boon: "serving" } }"#,
        )?;
        only(about, &[&KEYS[..], &SECTIONS[..]].concat())?;
        let mut section = |name| take(about, name, fields).map(Option::unwrap_or_default);
        let mut sections =
            [section("summoner")?, section("demon")?, section("plan")?, section("rulings")?];
        for fields in
            sections[..2].iter_mut().filter(|it| it.iter().all(|(name, _)| fold(name) != "name"))
        {
            fields.push((
                "name".into(),
                Field { kind: Kind::Text, usual: "".into(), help: String::new() },
            ));
        }
        let measure_names = take(about, "measures", measures)?.unwrap_or_default();
        let find_measure = |name: &String| exactly(name, measure_names.iter().map(String::as_str));
        let read_secrets = |names| measures(names)?.iter().map(find_measure).collect();
        let secret_measures = take(about, "secret_measures", read_secrets)?.unwrap_or_default();
        Ok(Self {
            game: required("game", take(about, "game", text)?)?,
            title: take(about, "title", text)?.unwrap_or_default(),
            credit: take(about, "credit", text)?.unwrap_or_default(),
            price: take(about, "price", text)?.unwrap_or("not given".into()),
            time: take(about, "time", text)?.unwrap_or("not given".into()),
            endings: required("endings", take(about, "endings", endings)?)?,
            measures: measure_names,
            secret_measures,
            sections,
        })
    }

    /// The usual value of the field `name` in `section`.
    pub fn get_usual(&self, section: &str, name: &str) -> Option<&serde_json::Value> {
        let fields = &self.sections[SECTIONS.iter().position(|it| *it == section)?];
        fields.iter().find(|(known, _)| known == name).map(|(_, field)| &field.usual)
    }
}

fn fields(section: Dynamic) -> Result<Vec<(String, Field)>, Refusal> {
    let section: Map = must_be(section, "a map of fields, as in #{ lore: number(2, 0..=5) }")?;
    distinct(section.keys().map(|name| name.as_str()))?;
    let field = |(name, field): (String, Dynamic)| {
        ensure!(!name.contains(['.', '[', ']', '=']), Script, &name, "cannot be part of a path");
        let field = must_be(field, "number(..), flag(..), one_of(..) or dice(..)")
            .map_err(|why| why.under(&name))?;
        Ok((name, field))
    };
    section.into_iter().map(|(name, it)| field((name.into(), it))).collect()
}

fn measures(names: Dynamic) -> Result<Vec<String>, Refusal> {
    let names = must_be::<Array>(names, "a list of names")?
        .into_iter()
        .map(text)
        .collect::<Result<Vec<_>, _>>()?;
    ensure!(names.len() <= MAX_MEASURES, Script, "", "may list {MAX_MEASURES} at most");
    distinct(["harm"].into_iter().chain(names.iter().map(String::as_str)))?;
    Ok(names)
}

fn endings(endings: Dynamic) -> Result<Vec<Ending>, Refusal> {
    let endings: Map =
        must_be(endings, r#"a map from each name to its fate, as in #{ boon: "serving" }"#)?;
    ensure!(!endings.is_empty(), Script, "", "must have at least one");
    distinct(endings.keys().map(|name| name.as_str()))?;
    let mut all = Vec::new();
    for (name, value) in endings {
        all.push(ending(&name, value).map_err(|why| why.under(&name))?);
    }
    all.sort_by_key(|(ending, _)| ending.fate);
    let seems = |(ending, seems): &(Ending, Option<String>)| {
        let place =
            exactly(seems.as_ref().unwrap_or(&ending.name), all.iter().map(|it| &*it.0.name));
        place.map_err(|why| why.under("seems").under(&ending.name))
    };
    let seems = all.iter().map(seems).collect::<Result<Vec<_>, _>>()?;
    if let Some((ending, seen)) = all.iter().zip(&seems).find(|(_, seen)| seems[**seen] != **seen) {
        let why = format!("names {:?}, which itself only seems", all[*seen].0.name);
        return Err(Refusal::new(Code::Script, "seems", why).under(&ending.0.name));
    }
    Ok(all.into_iter().zip(seems).map(|((ending, _), seems)| Ending { seems, ..ending }).collect())
}

fn ending(name: &str, value: Dynamic) -> Result<(Ending, Option<String>), Refusal> {
    let map = &mut match value.is_string() {
        true => Map::from([("fate".into(), value)]),
        false => must_be(value, "a fate, or #{ fate: .., words: .., seems: .. }")?,
    };
    only(map, &["fate", "words", "seems"])?;
    let fate: Fate = required("fate", take(map, "fate", |it| text(it)?.parse())?)?;
    let words = take(map, "words", text)?.unwrap_or_else(|| fate.words().into());
    Ok((Ending { name: name.into(), fate, words, seems: 0 }, take(map, "seems", text)?))
}
