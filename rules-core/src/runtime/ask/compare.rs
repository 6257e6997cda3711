//! The request that compares scenarios.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use rules_engine::{
    Budget, Fraction, Log, Probability, Refusal, ensure,
    names::{position, same_name},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    best::find_best_play,
    odds::{MAX_TRIES, Solved},
    request::{Overrides, Request, Subject},
    solve::GoalValues,
};
use crate::{
    runtime::{
        Column, Difference, Goal, Headline, HouseRule, Input, Prepared, Registry, Workers,
        analysis::modifier_search::{BestModifier, MODIFIER_PATH, ModifierSearch},
        campaign::HOUSE_RULES,
        expression::given::Given,
        messages,
    },
    view::Viewer,
};

/// Solves several scenarios for comparison.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CompareRequest {
    /// The scenarios.
    pub subjects: Vec<Subject>,
    /// Whether to put each game's specimens first. They are always included if `subjects` is empty.
    pub specimens: bool,
    /// The changes to every scenario. A house rule applies only to the rituals that have its field.
    pub overrides: Overrides,
    /// Whether to precede each scenario that has house rules with a copy that has none.
    pub book: bool,
    /// A target, such as `comes=70%`. Each `plan.modifier` is set to come nearest to it, under the
    /// standing orders and before any condition.
    #[serde(rename = "match")]
    pub target: Option<String>,
    /// The text of a [`Goal`] whose optimal policy replaces the standing orders.
    pub goal: Option<String>,
    /// The text of each condition that outcomes must satisfy.
    pub given: Vec<String>,
    /// A number of independent attempts, from 1 to 10,000, for the at-least-once probabilities.
    pub tries: Option<u32>,
}

/// One scenario in the reply to a [`CompareRequest`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Compared {
    /// The scenario's label.
    pub label: String,
    /// The ritual's id.
    pub ritual: String,
    /// The scenario in canonical spelling, with every default filled in.
    pub scenario: Value,
    /// The path and value of each input that is not at its default.
    pub inputs: Vec<(String, String)>,
    /// The rulings that differ from the book.
    pub house_rules: Vec<HouseRule>,
    /// The cost that the summoner chooses to pay, as display text.
    pub price: String,
    /// The casting time, as display text.
    pub casting_time: String,
    /// The five chances by which rituals are compared.
    pub headline: Headline,
    /// The probability of each of those at least once, if the request has `tries`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub headline_at_least_once: Option<Headline>,
    /// The chance of each condition, given those before it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub given_chances: Vec<Probability>,
    /// The result of the modifier search, if the request has a `target`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub matched: Option<Matched>,
    /// The goal's means, if the request has a `goal`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worth: Option<Worth>,
    /// The odds, given the conditions.
    #[serde(flatten)]
    pub solved: Solved,
    /// The changes from the previous scenario, if that has the same ritual, and is either this
    /// scenario without house rules or the only other one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference>,
}

shaped_as_json!(Compared);

/// The modifier that brings a scenario nearest to a target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Matched {
    /// The chosen value of `plan.modifier`.
    pub modifier: i64,
    /// The value of each goal in the target, at that modifier.
    pub reached: GoalValues,
    /// The distance from those values to the target.
    pub gap: Fraction,
    /// The minimum and maximum modifier tried, if the budget ran out. Otherwise no modifier in
    /// the declared range comes nearer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub searched_only: Option<[i64; 2]>,
}

/// The mean of a goal under two policies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Worth {
    /// The mean under the optimal policy.
    pub value: Fraction,
    /// The mean under the standing orders.
    pub standing_value: Fraction,
}

/// A validated scenario that is ready to be solved.
struct Entry {
    label: String,
    scenario: Input,
    search: Option<ModifierSearch>,
    /// Whether the reply gives its difference from the previous entry.
    is_paired: bool,
}

impl CompareRequest {
    /// The label and scenario of each specimen and subject, with all overrides applied.
    fn collect_scenarios(&self, registry: &Registry) -> Result<Vec<(String, Input)>, Refusal> {
        let mut scenarios = Vec::new();
        if self.specimens || self.subjects.is_empty() {
            for Column { label, ritual, .. } in registry.specimens()? {
                scenarios.push((label, Input::try_from(&ritual.scenario())?));
            }
        }
        for subject in &self.subjects {
            scenarios.push((subject.label.clone(), subject.input()?));
        }

        let house_rules = self.overrides.list_house_rules()?;
        let mut known_rulings = Vec::<String>::new();
        for (label, scenario) in &mut scenarios {
            let mut rulings = Vec::new();
            if !house_rules.is_empty() {
                let book = registry.ritual_of(scenario).map_err(|error| error.at(&label))?.book();
                rulings.extend(book.as_object().into_iter().flat_map(|book| book.keys().cloned()));
            }
            let has_ruling = |field: &str| rulings.iter().any(|name| same_name(name, field));
            let overridden = self.overrides.apply(scenario.clone(), has_ruling);
            *scenario = overridden.map_err(|error| error.at(&label))?;
            rulings.retain(|name| !known_rulings.contains(name));
            known_rulings.extend(rulings);
        }
        // Each house rule must apply to at least one ritual.
        for (field, _) in house_rules {
            position(&field, known_rulings.iter().map(String::as_str))
                .map_err(|error| error.under(&field).under("rulings"))?;
        }
        Ok(scenarios)
    }

    /// Prepares `scenario`, and checks that `given` and `goal` parse for its ritual.
    fn validate_scenario(&self, registry: &Registry, scenario: &Input) -> Prepared {
        let ritual = registry.prepare(scenario)?;
        Given::parse(&self.given, &*ritual)?;
        if let Some(goal) = &self.goal {
            Goal::parse(goal, &*ritual).map_err(|error| error.under("goal"))?;
        }
        Ok(ritual)
    }

    /// Validates the whole request, so that an error is reported before any subject is solved.
    fn collect_entries(&self, registry: &Registry) -> Result<Vec<Entry>, Refusal> {
        if let Some(tries) = self.tries {
            Refusal::check_range("tries", tries, 1..=MAX_TRIES)?;
        }
        let subject_settings = self.subjects.iter().flat_map(|subject| &subject.overrides.set);
        let mut settings = subject_settings.chain(&self.overrides.set);
        let sets_modifier = settings.any(|setting| setting.is_within(MODIFIER_PATH));
        ensure!(self.target.is_none() || !sets_modifier, messages::set_and_matched(MODIFIER_PATH));

        let create_entry = |label: String, scenario: Input, is_paired| {
            let create_search = |target| ModifierSearch::new(registry, &scenario, target);
            let search = self.target.as_deref().map(create_search).transpose();
            let search = search.map_err(|error| error.at(&label))?;
            Ok::<_, Refusal>(Entry { label, scenario, search, is_paired })
        };
        let scenarios = self.collect_scenarios(registry)?;
        let (scenario_count, mut entries) = (scenarios.len(), Vec::new());
        for (label, scenario) in scenarios {
            let ritual = self.validate_scenario(registry, &scenario);
            let ritual = ritual.map_err(|error| error.at(&label))?;
            let has_baseline = self.book && !ritual.house_rules().is_empty();
            if has_baseline {
                let baseline = remove_house_rules(ritual.scenario())?;
                entries.push(create_entry(format!("{label}, by the book"), baseline, false)?);
            }
            let is_paired = has_baseline || (scenario_count == 2 && entries.len() == 1);
            entries.push(create_entry(label, scenario, is_paired)?);
        }
        ensure!(!self.book || entries.len() > scenario_count, messages::no_house_rules("book"));
        Ok(entries)
    }

    /// Solves `entry`, with `best_modifier` as its `plan.modifier` if there is a target.
    fn solve_entry(
        &self,
        entry: &Entry,
        best_modifier: Option<BestModifier>,
        registry: &Registry,
    ) -> Result<(Compared, Column), Refusal> {
        let mut scenario = entry.scenario.clone();
        if let Some(best) = &best_modifier {
            scenario.set(MODIFIER_PATH, &best.modifier.to_string())?;
        }
        let ritual = registry.prepare(&scenario)?;
        let mut odds = ritual.odds()?;
        let matched = entry.search.as_ref().zip(best_modifier).map(|(search, best)| Matched {
            modifier: best.modifier,
            searched_only: best.searched_only.map(|range| range.into_inner().into()),
            reached: GoalValues(search.target.readings(&odds)),
            gap: search.target.shortfall(&odds),
        });
        let mut worth = None;
        if let Some(goal) = &self.goal {
            let (goal, best) = find_best_play(&*ritual, goal)?;
            worth = Some(Worth { value: best.value, standing_value: goal.value(&odds) });
            odds = best.procedure.odds_from(&Log::default(), &mut Budget::default(), Viewer::Gm)?;
        }
        let conditional = Given::parse(&self.given, &*ritual)?.apply(&odds)?;
        let solved = Solved::new(&conditional.odds, self.tries)?;
        let (headline, breakdown) = (solved.odds.headline(), solved.odds.clone());
        let at_least_once = self.tries.map(|tries| headline.at_least_once(tries)).transpose()?;
        let compared = Compared {
            label: entry.label.clone(),
            ritual: ritual.about().id.into(),
            scenario: ritual.scenario(),
            inputs: ritual.inputs(),
            house_rules: ritual.house_rules(),
            price: ritual.price(),
            casting_time: ritual.casting_time(),
            headline,
            headline_at_least_once: at_least_once,
            given_chances: conditional.chances,
            matched,
            worth,
            solved,
            difference: None,
        };
        Ok((compared, Column { label: entry.label.clone(), ritual, odds: breakdown }))
    }
}

/// The canonical `scenario` without its rulings or its summoner's house rules.
fn remove_house_rules(mut scenario: Value) -> Result<Input, Refusal> {
    scenario["rulings"] = Value::Null;
    if let Value::Object(summoner) = &mut scenario["summoner"] {
        summoner.remove(HOUSE_RULES);
    }
    Input::try_from(&scenario)
}

impl Request for CompareRequest {
    type Reply = Vec<Compared>;

    fn ask(&self, registry: &Registry, workers: &impl Workers) -> Result<Vec<Compared>, Refusal> {
        let (mut reply, mut previous_column) = (Vec::new(), None::<Column>);
        for entry in self.collect_entries(registry)? {
            let search = entry.search.as_ref();
            let (compared, column) = search
                .map(|search| search.find_best_modifier(registry, &entry.scenario, workers))
                .transpose()
                .and_then(|best_modifier| self.solve_entry(&entry, best_modifier, registry))
                .map_err(|error| error.at(&entry.label))?;
            let baseline = previous_column.filter(|_| entry.is_paired);
            let difference = baseline.and_then(|baseline| baseline.difference(&column));
            reply.push(Compared { difference, ..compared });
            previous_column = Some(column);
        }
        Ok(reply)
    }
}
