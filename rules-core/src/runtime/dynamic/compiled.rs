//! Implements [`Rulebook`] and [`AnyRitual`] for rituals that are compiled in.
//!
//! The generic code here is instantiated for every ritual, so it only converts typed values and
//! calls non-generic functions.

use alloc::{
    boxed::Box,
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};
use core::{any::Any, marker::PhantomData};

use rules_engine::{Budget, Named, Odds, Refusal, Seeded, driver::Solver, names::Text};
use serde_json::Value;

use super::{
    erased::Erased,
    procedure::{AnyBest, AnyProcedure},
    ritual::{AnyRitual, HouseRule, Prepared, Rulebook},
};
use crate::{
    DemonTemplate, Measures, Outcome, Ritual, Scenario, Sheet, Summary, Summoner,
    about::MetadataRef,
    runtime::{
        expression::{goal::Goal, parser::ExpressionParser},
        input::Input,
        json::{flatten_fields, to_json},
        schema::{
            self, Described, SchemaView,
            bestiary::{self, Creature},
        },
    },
};

/// The [`Rulebook`] of the ritual `R`.
pub(crate) struct CompiledRulebook<R>(pub PhantomData<R>);

impl<R: Described> Rulebook for CompiledRulebook<R> {
    fn about(&self) -> MetadataRef<'_> {
        R::ABOUT
    }

    fn schema(&self) -> Value {
        Value::clone(&schema::get_schema::<Scenario<R>>())
    }

    fn read(&self, scenario: &Input) -> Result<Prepared, Refusal> {
        let expanded = expand_creature(scenario, schema::get_schema::<Scenario<R>>)?;
        expanded.as_ref().unwrap_or(scenario).read().map(Scenario::<R>::erase)
    }

    fn bestiary(&self) -> Vec<Creature> {
        bestiary::list_creatures::<R>()
    }

    fn specimens(&self) -> Vec<(Text, Prepared)> {
        let [novice, adept, master] = R::specimens();
        label_specimens([novice.erase(), adept.erase(), master.erase()])
    }
}

/// `scenario` with its `demon.from` expanded, or `None` if it has no such key.
fn expand_creature(
    scenario: &Input,
    get_schema: fn() -> Arc<Value>,
) -> Result<Option<Input>, Refusal> {
    let has_creature = bestiary::has_creature(&scenario.0);
    has_creature.then(|| bestiary::expand_creature(scenario.clone(), &get_schema())).transpose()
}

fn label_specimens(specimens: [Prepared; 3]) -> Vec<(Text, Prepared)> {
    ["novice", "adept", "master"].map(Text::from).into_iter().zip(specimens).collect()
}

/// A valid scenario and the ritual that was prepared from it.
struct PreparedRitual<R: Described> {
    scenario: Scenario<R>,
    ritual: Erased<R>,
}

impl<R: Described> Scenario<R> {
    /// Prepares the ritual and erases its type.
    ///
    /// # Errors
    ///
    /// Those of [`prepare`](Self::prepare).
    pub fn erase(self) -> Prepared {
        Ok(Box::new(PreparedRitual { ritual: Erased::new(self.prepare()?, ""), scenario: self }))
    }
}

impl<R: Described> AnyRitual for PreparedRitual<R> {
    fn about(&self) -> MetadataRef<'_> {
        R::ABOUT
    }

    fn scenario(&self) -> Value {
        let mut scenario = to_json(&self.scenario);
        schema::remove_nulls(&mut scenario);
        scenario
    }

    fn inputs(&self) -> Vec<(String, String)> {
        list_non_default_inputs(to_json(&self.scenario), &schema::get_schema::<Scenario<R>>())
    }

    fn house_rules(&self) -> Vec<HouseRule> {
        let (rulings, book) = (self.scenario.resolve_rulings(), R::Rulings::default());
        if *rulings == book {
            return Vec::new();
        }
        HouseRule::among(&to_json(&*rulings), &to_json(&book))
    }

    fn sheets(&self) -> [Sheet; 2] {
        [self.scenario.summoner.sheet(), self.scenario.demon.sheet()]
    }

    fn price(&self) -> String {
        self.ritual.procedure.price()
    }

    fn casting_time(&self) -> String {
        self.ritual.procedure.casting_time().to_string()
    }

    fn names(&self) -> [Vec<Text>; 2] {
        list_names(&self.ritual.procedure)
    }

    fn procedure(&self) -> &dyn AnyProcedure {
        &self.ritual
    }

    fn best(&self, goal: &Goal) -> Result<AnyBest<'_>, Refusal> {
        self.ritual.best(goal)
    }

    fn odds_with_cache(
        &self,
        cache: &mut Option<Box<dyn Any>>,
        budget: &mut Budget,
    ) -> Result<Odds<Summary>, Refusal> {
        let cached_solver = cache.take().and_then(|cached| cached.downcast().ok());
        let mut solver: Box<Solver<R, Summary>> = cached_solver.unwrap_or_else(|| {
            Solver::with_projection(|output: R::Output| output.summary()).into()
        });
        let odds = solver.odds_within(&self.ritual.procedure, budget);
        *cache = Some(solver);
        odds
    }
}

/// The path and value of each field of `scenario` that differs from its default in `schema`.
fn list_non_default_inputs(mut scenario: Value, schema: &Value) -> Vec<(String, String)> {
    scenario["ritual"] = Value::Null;
    schema::remove_defaults(&mut scenario, SchemaView(schema));
    flatten_fields(&scenario)
}

/// The names of the results of `ritual`, and then of its measures.
fn list_names<R: Ritual>(ritual: &R) -> [Vec<Text>; 2] {
    let results = <R::Output as Outcome>::Result::ALL.iter().map(|result| result.name().into());
    // Every outcome of a ritual has the same measures, so one roll is enough to list them.
    let measures = ritual.perform(&mut Seeded::new(0)).ok().map(|outcome| outcome.measures());
    [results.collect(), list_measure_names(measures)]
}

fn list_measure_names(measures: Option<Measures>) -> Vec<Text> {
    measures.into_iter().flat_map(|measures| measures.0).map(|(name, _)| name).collect()
}

impl Goal {
    /// As [`parse`](Self::parse), for a ritual whose type is known.
    ///
    /// # Errors
    ///
    /// Those of [`parse`](Self::parse).
    pub fn of_typed(text: &str, ritual: &impl Ritual) -> Result<Self, Refusal> {
        ExpressionParser::new(list_names(ritual)).parse_goal(text)
    }
}
