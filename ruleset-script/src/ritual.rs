//! A script with its fields filled in, as a procedure and as a prepared ritual.

use std::{
    cmp::Ordering,
    hash::{Hash, Hasher},
    ops::ControlFlow::{self, Break, Continue},
    sync::{Arc, OnceLock},
};

use rhai::Dynamic;
use rules_core::{
    Fate, Harm, Procedure, Refusal, Sheet, Summary, Table,
    about::MetadataRef,
    engine::names::Text,
    outcome::NamedResult,
    runtime::{AnyBest, AnyProcedure, AnyRitual, Erased, Goal, HouseRule, Summarize},
    view::Viewer,
};
use serde_json::Value;

use crate::{
    book::Book,
    declared::SECTIONS,
    field::for_script,
    functions::Next,
    host::{Host, SCENE, Scene},
    redaction::{Redaction, find_redactions},
    state::State,
};

/// A script with its fields filled in.
pub struct Instance {
    pub book: Arc<Book>,
    given: Dynamic,
    /// Computed when a result is first shown to the players.
    redactions: OnceLock<Vec<Redaction>>,
}

/// The index of an ending, its harm, and each declared measure.
pub type StepResult = (usize, Harm, Vec<i32>);

struct Scripted(Arc<Instance>);

/// How a run ended. It carries its script only for the names and the redactions.
struct Ended {
    result: StepResult,
    instance: Arc<Instance>,
}

impl PartialEq for Ended {
    fn eq(&self, other: &Self) -> bool {
        self.result == other.result
    }
}

impl Eq for Ended {}

impl PartialOrd for Ended {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Ended {
    fn cmp(&self, other: &Self) -> Ordering {
        self.result.cmp(&other.result)
    }
}

impl Hash for Ended {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.result.hash(hasher);
    }
}

impl Summarize for Ended {
    fn summarize(&self, viewer: Viewer) -> Summary {
        let ((index, harm, measures), instance) = (&self.result, &*self.instance);
        let declared = &instance.book.declared;
        let index = viewer.secret(*index).unwrap_or(declared.endings[*index].seems);
        let redaction = (viewer != Viewer::Gm)
            .then(|| &instance.redactions.get_or_init(|| find_redactions(instance))[index]);
        let measures = declared.measures.iter().cloned().zip(measures.iter().copied()).enumerate();
        let measures = measures.filter(|(at, _)| redaction.is_none_or(|it| !it.hides_measure[*at]));
        let ending = &declared.endings[index];
        let (name, words) = (ending.name.clone().into(), ending.words.clone().into());
        Summary {
            result: NamedResult { order: index as u32, name, words },
            fate: Some(ending.fate),
            harm: if redaction.is_some_and(|it| it.hides_harm) { Harm::None } else { *harm },
            measures: measures.map(|(_, measure)| measure).collect(),
        }
    }

    fn fate_and_harm(&self) -> (Option<Fate>, Harm) {
        (Some(self.instance.book.declared.endings[self.result.0].fate), self.result.1)
    }
}

impl Book {
    /// Calls `check` or `step`, and gives its result and its work.
    fn call<const N: usize>(
        &self,
        function: &str,
        arguments: [Dynamic; N],
        table: Option<&mut dyn Host>,
    ) -> (Result<Dynamic, Refusal>, u64) {
        let table = table.map(|table| table as &mut dyn Host);
        let mut scene = Scene { declared: &self.declared, table, calls: 0, work: 0, refusal: None };
        let (result, work) =
            SCENE.set(&mut scene, || self.program.call(function, arguments, Some(&self.declared)));
        (scene.refusal.map_or(result, Err), work + scene.work)
    }
}

impl Instance {
    /// Calls the script's `step`, and gives its result and its work.
    pub fn run_step(
        &self,
        state: State,
        host: &mut dyn Host,
    ) -> (Result<ControlFlow<StepResult, State>, Refusal>, u64) {
        let (book, program) = (&self.book, &self.book.program);
        let (result, work) =
            book.call("step", [self.given.clone(), state.for_script()], Some(host));
        let unfinished = || {
            program
                .fault(program.definition("step"), "step() must return end(name) or again(state)")
        };
        match result.and_then(|next| next.try_cast().ok_or_else(unfinished)) {
            Ok(Next::Again(state)) => {
                let size = state.size();
                (Ok(Continue(state)), work + size)
            }
            // Each distinct result is stored, and then summarized in full.
            Ok(Next::End { ending, harm, measures }) => {
                let size = 50 * measures.len() as u64;
                (Ok(Break((ending, harm, measures))), work + size)
            }
            Err(refusal) => (Err(refusal), work),
        }
    }
}

impl Procedure for Scripted {
    type State = State;
    type Output = Ended;
    type Detail = ();

    fn step(&self, state: State, table: &mut impl Table) -> ControlFlow<Ended, State> {
        state.consider(table);
        let (next, work) = self.0.run_step(state, table);
        table.spend(work);
        let next = next.unwrap_or_else(|refusal| {
            table.refuse(refusal);
            Break((0, Harm::None, Vec::new()))
        });
        next.map_break(|result| Ended { result, instance: self.0.clone() })
    }
}

pub struct Ready {
    book: Arc<Book>,
    /// Every field, under its section.
    scenario: Value,
    procedure: Erased<Scripted>,
}

impl Ready {
    /// Runs the script's `check`.
    pub fn new(book: Arc<Book>, mut scenario: Value) -> Result<Self, Refusal> {
        let given = for_script(&scenario);
        if book.checks {
            book.call("check", [given.clone()], None).0.map(drop)?;
        }
        let name = book.program.name.clone();
        scenario
            .as_object_mut()
            .map(|it| it.shift_insert(0, "ritual".into(), name.as_str().into()));
        Ok(Self {
            book: book.clone(),
            scenario,
            procedure: Erased::new(
                Scripted(Arc::new(Instance { book, given, redactions: OnceLock::new() })),
                name,
            ),
        })
    }

    fn sheet(&self, section: &str) -> Sheet {
        let fields = &self.scenario[section];
        let stats = fields
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, it)| *key != "name" || !it.is_string());
        stats.fold(
            Sheet::named(fields["name"].as_str().unwrap_or_default()),
            |sheet, (key, value)| {
                let label = key.replace('_', " ");
                match value {
                    Value::Bool(false)
                        if self.book.declared.get_usual(section, key) == Some(&true.into()) =>
                    {
                        sheet.text(label, "false")
                    }
                    Value::Bool(flag) => sheet.flag(label, *flag),
                    Value::String(text) => sheet.text(label, text),
                    number => sheet.number(label, number.as_i64().map(|it| it as i32)),
                }
            },
        )
    }
}

impl AnyRitual for Ready {
    fn about(&self) -> MetadataRef<'_> {
        self.book.about()
    }

    fn scenario(&self) -> Value {
        self.scenario.clone()
    }

    /// A script's usual values stand in no book, so they are given too, except among its rulings.
    fn inputs(&self) -> Vec<(String, String)> {
        let fields = SECTIONS.into_iter().zip(&self.book.declared.sections);
        let fields =
            fields.flat_map(|(section, fields)| fields.iter().map(move |field| (section, field)));
        let input = |(section, (name, field)): (&str, &(String, crate::field::Field))| {
            let value = &self.scenario[section][name];
            let plain =
                *value == field.usual && (section == "rulings" || value == "" || value == false);
            (!plain).then(|| {
                (
                    format!("{section}.{name}"),
                    value.as_str().map_or_else(|| value.to_string(), String::from),
                )
            })
        };
        fields.filter_map(input).collect()
    }

    fn house_rules(&self) -> Vec<HouseRule> {
        let [.., rulings] = &self.book.declared.sections;
        let book =
            rulings.iter().map(|(name, field)| (name.clone(), field.usual.clone())).collect();
        HouseRule::among(&self.scenario["rulings"], &book)
    }

    fn sheets(&self) -> [Sheet; 2] {
        ["summoner", "demon"].map(|section| self.sheet(section))
    }

    fn price(&self) -> String {
        self.book.declared.price.clone()
    }

    fn casting_time(&self) -> String {
        self.book.declared.time.clone()
    }

    fn names(&self) -> [Vec<Text>; 2] {
        let declared = &self.book.declared;
        let endings = declared.endings.iter().map(|ending| ending.name.clone().into());
        [endings.collect(), declared.measures.iter().cloned().map(Text::from).collect()]
    }

    fn procedure(&self) -> &dyn AnyProcedure {
        &self.procedure
    }

    fn best(&self, goal: &Goal) -> Result<AnyBest<'_>, Refusal> {
        self.procedure.best(goal)
    }
}
