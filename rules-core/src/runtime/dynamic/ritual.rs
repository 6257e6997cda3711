//! The object-safe interfaces of a ritual, whether it is compiled in or defined at run time.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::{any::Any, fmt};

use rules_engine::{
    Answer, Budget, Log, Odds, Options, Progress, Refusal, driver::Feed, names::Text,
    rand_core::Rng,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::procedure::{AnyBest, AnyOutcome, AnyProcedure};
use crate::{
    Ruling, Sheet, Summary,
    about::{MetadataRef, Provenance},
    runtime::{
        expression::goal::Goal, input::Input, json::format_compact, schema::bestiary::Creature,
    },
    view::Viewer,
};

/// A prepared ritual, or the refusal of its scenario.
pub type Prepared = Result<Box<dyn AnyRitual>, Refusal>;

/// The definition of one ritual, which prepares an [`AnyRitual`] from each scenario.
pub trait Rulebook: Send + Sync {
    /// The ritual's id, source, rulings and example.
    fn about(&self) -> MetadataRef<'_>;
    /// The JSON Schema of its scenarios, in their canonical spelling.
    fn schema(&self) -> Value;
    /// Deserializes `scenario` and prepares the ritual.
    ///
    /// # Errors
    ///
    /// The outer error means that `scenario` does not deserialize. The inner one means that the
    /// game's rules forbid it.
    fn read(&self, scenario: &Input) -> Result<Prepared, Refusal>;
    /// Typical scenarios, each with a label such as `novice`.
    fn specimens(&self) -> Vec<(Text, Prepared)>;
    /// The creatures that its sources name.
    fn bestiary(&self) -> Vec<Creature> {
        Vec::new()
    }
}

impl fmt::Debug for dyn Rulebook + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rulebook").field("id", &self.about().id).finish_non_exhaustive()
    }
}

/// A prepared ritual of any ruleset.
pub trait AnyRitual: Send + Sync {
    /// The ritual's id, source and rulings.
    fn about(&self) -> MetadataRef<'_>;
    /// Its scenario in canonical spelling, with every default filled in.
    fn scenario(&self) -> Value;
    /// The path and value of each input that is not at its default.
    fn inputs(&self) -> Vec<(String, String)>;
    /// The rulings in force that differ from the book.
    fn house_rules(&self) -> Vec<HouseRule>;
    /// The summoner's sheet, then the demon's.
    fn sheets(&self) -> [Sheet; 2];
    /// The cost that the summoner chooses to pay, as display text.
    fn price(&self) -> String;
    /// The casting time, as display text.
    fn casting_time(&self) -> String;
    /// The names of all the ruleset's results, even impossible ones, and then of its measures.
    fn names(&self) -> [Vec<Text>; 2];
    /// Its rule, with the plan's standing orders.
    fn procedure(&self) -> &dyn AnyProcedure;
    /// Finds the policy that maximises the mean of `goal`.
    ///
    /// # Errors
    ///
    /// Those of [`Maximise::best`](crate::engine::Maximise::best).
    fn best(&self, goal: &Goal) -> Result<AnyBest<'_>, Refusal>;

    /// The exact odds for the GM, in a series of similar rituals. An implementation may store
    /// anything in `cache` that speeds up the next call.
    ///
    /// # Errors
    ///
    /// Those of [`AnyProcedure::odds_from`].
    fn odds_with_cache(
        &self,
        cache: &mut Option<Box<dyn Any>>,
        budget: &mut Budget,
    ) -> Result<Odds<Summary>, Refusal> {
        let _ = cache;
        self.procedure().odds_from(&Log::default(), budget, Viewer::Gm)
    }
}

impl fmt::Debug for dyn AnyRitual + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyRitual").field("id", &self.about().id).finish_non_exhaustive()
    }
}

/// The convenience methods of [`Procedure`](crate::Procedure).
impl dyn AnyRitual + '_ {
    /// The exact odds under the standing orders.
    ///
    /// # Errors
    ///
    /// `over-budget` if solving exceeds the default [`Budget`], or an error in the rule.
    pub fn odds(&self) -> Result<Odds<Summary>, Refusal> {
        self.procedure().odds_from(&Log::default(), &mut Budget::default(), Viewer::Gm)
    }

    /// The exact odds after `answers`.
    ///
    /// # Errors
    ///
    /// Those of `replay` and `odds`.
    pub fn odds_after(&self, answers: &[Answer]) -> Result<Odds<Summary>, Refusal> {
        self.procedure().odds_from(&self.replay(answers)?.log, &mut Budget::default(), Viewer::Gm)
    }

    /// The exact odds after each option of the choice that follows `answers`. The list is empty if
    /// no choice follows.
    ///
    /// # Errors
    ///
    /// Those of `odds_after`.
    pub fn options_after(&self, answers: &[Answer]) -> Result<Options<Summary>, Refusal> {
        let solve_option = |option| self.odds_after(&[answers, &[option]].concat());
        self.replay(answers)?
            .need()
            .map_or(Ok(Vec::new()), |need| need.compute_option_odds(solve_option))
    }

    /// Rolls the ritual once, with no log.
    ///
    /// # Errors
    ///
    /// Those of [`AnyProcedure::perform`].
    pub fn perform(&self, rng: &mut dyn Rng) -> Result<Summary, Refusal> {
        self.procedure().perform(rng)
    }

    /// Rolls the ritual once, and logs each roll and choice.
    ///
    /// # Errors
    ///
    /// Those of [`AnyProcedure::perform`].
    pub fn perform_logged(&self, rng: &mut dyn Rng) -> Result<(AnyOutcome, Log), Refusal> {
        let feed = Feed::new(&[]).then_rolling().with_standing_orders();
        self.procedure().play(feed, Some(rng))?.finished()
    }

    /// Runs the ritual with one of `totals` for each roll, under the standing orders.
    ///
    /// # Errors
    ///
    /// `bad-answer` if a total does not fit its roll, or if there are too few or too many.
    pub fn resolve(&self, totals: &[i32]) -> Result<(AnyOutcome, Log), Refusal> {
        let answers = Vec::from_iter(totals.iter().copied().map(Answer::Total));
        self.procedure().play(Feed::new(&answers).with_standing_orders(), None)?.finished()
    }

    /// Runs the ritual on `answers`, until it ends or needs another.
    ///
    /// # Errors
    ///
    /// `bad-answer` if an answer does not fit its roll or choice, or is left over.
    pub fn replay(&self, answers: &[Answer]) -> Result<Progress<AnyOutcome>, Refusal> {
        self.procedure().play(Feed::new(answers), None)
    }

    /// This library's own rulings that affect the odds, except those that a house rule overrides.
    pub fn rests_on(&self) -> Vec<&Ruling> {
        let house_rules = self.house_rules();
        let is_relevant = |ruling: &&Ruling| {
            ruling.provenance == Provenance::Ours
                && ruling.in_ritual
                && house_rules.iter().all(|rule| ruling.switch.as_deref() != Some(&rule.field))
        };
        self.about().rulings.iter().filter(is_relevant).collect()
    }
}

/// A field of `[rulings]` that differs from the book.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct HouseRule {
    /// The field's name.
    pub field: String,
    /// The value in force.
    pub value: Value,
    /// The rulebook's value, which is the default.
    pub book: Value,
}

shaped_as_json!(HouseRule);

impl HouseRule {
    /// Each field of the object `rulings` whose value differs in the object `book`.
    pub fn among(rulings: &Value, book: &Value) -> Vec<Self> {
        let fields = rulings.as_object().into_iter().flatten();
        let to_rule = |(field, value): (&String, &Value)| Self {
            field: field.clone(),
            value: value.clone(),
            book: book[field].clone(),
        };
        fields.filter(|(field, value)| **value != book[field]).map(to_rule).collect()
    }
}

impl fmt::Display for HouseRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (value, book) = (format_compact(&self.value), format_compact(&self.book));
        write!(f, "{} {value} (the book has {book})", self.field)
    }
}
