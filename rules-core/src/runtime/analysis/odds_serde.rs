//! `#[serde(with)]` modules for the distributions in a `Breakdown`.

use alloc::{string::String, vec::Vec};
use core::{fmt::Display, str::FromStr};

use rules_engine::{Fraction, Odds, Probability, Refusal, names::Text};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Fate, data::pairs, outcome::NamedResult};

/// A map key that is a string in every format, as JSON requires.
struct StringKey<T>(T);

impl<T: Display> Serialize for StringKey<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for StringKey<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(Error::custom)
    }
}

/// A map from each value to its probability.
pub mod map {
    use super::*;

    pub fn serialize<S: Serializer>(
        odds: &Odds<impl Display>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_map(odds.iter().map(|(value, chance)| (StringKey(value), chance)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display> + Ord>(
        deserializer: D,
    ) -> Result<Odds<T>, D::Error> {
        let entries: Vec<(StringKey<T>, Probability)> = pairs::deserialize(deserializer)?;
        let entries = entries.into_iter().map(|(StringKey(value), chance)| (value, chance));
        Odds::from_chances(entries).map_err(Refusal::into_de_error)
    }
}

/// A map from each fate to its probability. The remaining probability is that of no fate.
pub mod fates {
    use super::*;

    pub fn serialize<S: Serializer>(
        odds: &Odds<Option<Fate>>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let entries = odds.iter().filter_map(|(fate, chance)| Some((StringKey((*fate)?), chance)));
        serializer.collect_map(entries)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Odds<Option<Fate>>, D::Error> {
        let entries: Vec<(StringKey<Fate>, Probability)> = pairs::deserialize(deserializer)?;
        let remainder = entries.iter().fold(Fraction::from(1), |remainder, (_, chance)| {
            remainder - Fraction::from(chance.clone())
        });
        let entries = entries.into_iter().map(|(StringKey(fate), chance)| (Some(fate), chance));
        Probability::try_from(remainder)
            .and_then(|remainder| Odds::from_chances(entries.chain([(None, remainder)])))
            .map_err(Refusal::into_de_error)
    }
}

/// A map from each measure's name to the [`map`] of its distribution.
pub mod measures {
    use super::*;

    pub fn serialize<S: Serializer>(
        measures: &[(Text, Odds<i32>)],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(transparent)]
        struct Measure<'a>(#[serde(with = "map")] &'a Odds<i32>);
        serializer.collect_map(measures.iter().map(|(name, odds)| (name, Measure(odds))))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<(Text, Odds<i32>)>, D::Error> {
        #[derive(Deserialize)]
        #[serde(transparent)]
        struct Measure(#[serde(with = "map")] Odds<i32>);
        let entries: Vec<(Text, Measure)> = pairs::deserialize(deserializer)?;
        Ok(entries.into_iter().map(|(name, Measure(odds))| (name, odds)).collect())
    }
}

/// A list of results, each with an additional `probability` field.
pub mod results {
    use super::*;

    #[derive(Serialize, Deserialize)]
    struct Row<R> {
        #[serde(flatten)]
        result: R,
        probability: Probability,
    }

    pub fn serialize<S: Serializer>(
        odds: &Odds<NamedResult>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(odds.iter().map(|(result, probability)| Row { result, probability }))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Odds<NamedResult>, D::Error> {
        let rows = Vec::<Row<NamedResult>>::deserialize(deserializer)?.into_iter();
        Odds::from_chances(rows.map(|row| (row.result, row.probability)))
            .map_err(Refusal::into_de_error)
    }
}
