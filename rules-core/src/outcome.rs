//! The outcome of a ritual, in terms that every ruleset shares.

use alloc::vec::Vec;
use core::fmt;

use rules_engine::{Named, Odds, names::Text, two_forms};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::SmallVec;

use crate::data::pairs;

crate::vocabulary! {
    /// What became of the demon, in words that every ruleset shares.
    pub enum Fate {
        /// Nothing came.
        Absent = "absent",
        /// It came and went without serving.
        Dismissed = "dismissed",
        /// It is here, and hostile or out of control.
        Loose = "loose",
        /// It is here, owes nothing yet, and will talk.
        Parley = "parley",
        /// It owes limited service.
        Serving = "serving",
        /// It is under lasting control.
        Bound = "bound",
    }
}

impl Fate {
    /// Whether a demon appeared.
    pub fn came(self) -> bool {
        self != Self::Absent
    }

    /// Whether the demon obeys the summoner.
    pub fn controlled(self) -> bool {
        matches!(self, Self::Serving | Self::Bound)
    }
}

crate::vocabulary! {
    /// What the rite itself does to the summoner, beyond the price that they chose to pay.
    pub enum Harm {
        /// No harm.
        None = "none",
        /// Harm that heals.
        Passing = "passing",
        /// Harm that does not heal.
        Lasting = "lasting",
    }
}

/// The named integer results of a ritual, such as the points spent.
///
/// ```
/// let measures = rules_core::Measures::from([("candles", 3)]);
/// assert_eq!(measures.get("candles"), Some(3));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Measures(pub(crate) SmallVec<(Text, i32), 3>);

impl Measures {
    /// Returns the value of the measure called `name`, if there is one.
    pub fn get(&self, name: &str) -> Option<i32> {
        self.iter().find_map(|(key, value)| (key == name).then_some(value))
    }

    /// Iterates over the names and values, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, i32)> + Clone {
        self.0.iter().map(|(name, value)| (&**name, *value))
    }
}

impl<const N: usize> From<[(&'static str, i32); N]> for Measures {
    #[inline]
    fn from(measures: [(&'static str, i32); N]) -> Self {
        Self(measures.map(|(name, value)| (name.into(), value)).into())
    }
}

impl<T: Into<Text>> FromIterator<(T, i32)> for Measures {
    fn from_iter<I: IntoIterator<Item = (T, i32)>>(measures: I) -> Self {
        Self(measures.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}

impl<'de> Deserialize<'de> for Measures {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        pairs::deserialize(deserializer).map(|pairs: Vec<(Text, i32)>| Self(pairs.into()))
    }
}

impl Serialize for Measures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        pairs::serialize(&self.0, serializer)
    }
}

/// How a ritual ended.
pub trait Outcome {
    /// The enum of the ruleset's own results.
    type Result: Named;

    /// Returns the ruleset's own result for this outcome.
    fn result(&self) -> Self::Result;

    /// Returns what became of the demon.
    fn fate(&self) -> Fate;

    /// Returns the harm that the ritual did to the summoner. The default is none.
    fn harm(&self) -> Harm {
        Harm::None
    }

    /// Returns the outcome's measures. Every outcome of a ritual must have the same measure names.
    fn measures(&self) -> Measures {
        Measures::default()
    }

    /// Returns the result, fate, harm and measures, in the form that every ruleset shares.
    fn summary(&self) -> Summary {
        let (result, fate) = (self.result().into(), Some(self.fate()));
        Summary { result, fate, harm: self.harm(), measures: self.measures() }
    }

    /// Returns what the players believe has happened. Outcomes that they cannot distinguish must
    /// return equal summaries.
    fn appearance(&self) -> Summary {
        self.summary()
    }
}

/// One of a ruleset's own results, with its type erased. Results sort in the rulebook's order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NamedResult {
    /// The index of the result among the ruleset's results.
    pub order: u32,
    /// The stable name of the result.
    #[serde(rename = "result")]
    pub name: Text,
    /// A description of the result, for users.
    pub words: Text,
}

impl<N: Named> From<N> for NamedResult {
    #[inline]
    fn from(result: N) -> Self {
        Self {
            order: result.index() as u32,
            name: result.name().into(),
            words: result.words().into(),
        }
    }
}

two_forms! { "Summary"
    /// The result of any ritual or other roll, in the form that every ruleset shares.
    ///
    /// ```
    /// use rules_core::{Summary, engine::Test};
    ///
    /// let summary = Summary::of(Test::Success).with([("margin", 4)]);
    /// assert_eq!(summary.to_string(), "The roll succeeds. (margin 4)");
    /// ```
    #[derive(PartialOrd, Ord, Hash)]
    pub struct Summary {
        /// The ruleset's own result.
        #[serde(flatten)]
        pub result: NamedResult,
        /// What became of the demon. Rolls other than rituals have none.
        pub fate: Option<Fate>,
        /// The harm done to the summoner.
        pub harm: Harm,
        /// The named integer results.
        pub measures: Measures,
    }
}

impl Summary {
    /// Creates a summary of `result` that has no fate, harm or measures.
    #[inline]
    pub fn of(result: impl Into<NamedResult>) -> Self {
        Self { result: result.into(), fate: None, harm: Harm::None, measures: Measures::default() }
    }

    /// Replaces the summary's measures.
    #[must_use]
    pub fn with(self, measures: impl Into<Measures>) -> Self {
        Self { measures: measures.into(), ..self }
    }
}

/// A measure of 0 is omitted. `{:#}` writes each underscore in the name of a measure as a space.
impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.result.words)?;
        let mut parts = Vec::new();
        parts.extend(self.fate.map(|fate| fate.name().into()));
        parts.extend((self.harm != Harm::None).then(|| alloc::format!("{} harm", self.harm)));
        let measures = self.measures.iter().filter(|(_, value)| *value != 0);
        let separator = if f.alternate() { " " } else { "_" };
        parts.extend(
            measures
                .map(|(name, value)| alloc::format!("{} {value}", name.replace('_', separator))),
        );
        if parts.is_empty() { Ok(()) } else { write!(f, " ({})", parts.join(", ")) }
    }
}

/// Marginal distributions of a ritual's [`Odds`].
pub trait Outcomes {
    /// Returns the odds of each fate.
    fn fates(&self) -> Odds<Fate>;
    /// Returns the odds of each harm.
    fn harms(&self) -> Odds<Harm>;
    /// Returns the odds of each outcome's [appearance](Outcome::appearance), which the players may
    /// see.
    fn for_player(&self) -> Odds<Summary>;
}

impl<O: Outcome> Outcomes for Odds<O> {
    fn fates(&self) -> Odds<Fate> {
        self.map(O::fate)
    }

    fn harms(&self) -> Odds<Harm> {
        self.map(O::harm)
    }

    fn for_player(&self) -> Odds<Summary> {
        self.map(O::appearance)
    }
}
