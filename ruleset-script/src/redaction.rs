//! Finds the harms and measures that would tell an ending from the one that it `seems`.
//!
//! The script is solved with every option of every choice, and with the open draws since its first
//! secret as part of its state. Two runs that agree on those look alike to the players.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::ControlFlow::{self, Break, Continue},
};

use rules_core::{
    Budget, Dice, Procedure, Table,
    engine::{OpenDice, dice::Faces},
};

use crate::{
    declared::Declared,
    host::{Asked, Host, Named, Purpose},
    ritual::{Instance, StepResult},
    state::State,
};

/// A tenth of the default. A script that needs more has every harm and measure hidden.
const BUDGET: Budget = Budget(10_000_000);

/// What the players are not shown of the endings that look like one ending.
#[derive(Clone)]
pub struct Redaction {
    pub hides_harm: bool,
    /// One flag for each declared measure.
    pub hides_measure: Vec<bool>,
}

/// The state in which the step of the first secret began, and each open draw from there on. It is
/// `None` before that step, so that loops with no secret merge as usual.
type OpenHistory = Option<(State, Vec<String>)>;

/// One [`Redaction`] for each declared ending, for use where that ending is the apparent one.
pub fn find_redactions(instance: &Instance) -> Vec<Redaction> {
    let Declared { endings, measures, secret_measures, .. } = &instance.book.declared;
    let has_disguise = endings.iter().enumerate().any(|(index, ending)| ending.seems != index);
    let odds = has_disguise.then(|| Explored(instance).odds_within(BUDGET).ok()).flatten();
    let redact = |apparent: usize| {
        let group_size = endings.iter().filter(|ending| ending.seems == apparent).count();
        let can_differ = |get_value: &dyn Fn(&StepResult) -> i32| {
            let Some(odds) = &odds else { return group_size > 1 };
            let (mut by_ending, mut by_history) = (BTreeMap::new(), BTreeMap::new());
            let runs = odds.values().filter(|(result, _)| endings[result.0].seems == apparent);
            for (result, history) in runs {
                by_ending.entry(result.0).or_insert_with(BTreeSet::new).insert(get_value(result));
                if let Some(history) = history {
                    by_history
                        .entry(history)
                        .or_insert_with(BTreeSet::new)
                        .insert(get_value(result));
                }
            }
            // An ending that these inputs rule out is no evidence, and the inputs may be secret.
            group_size > 1
                && (by_ending.len() < group_size
                    || BTreeSet::from_iter(by_ending.values()).len() > 1
                    || by_history.values().any(|values| values.len() > 1))
        };
        let hides = |index| secret_measures.contains(&index) || can_differ(&|it| it.2[index]);
        Redaction {
            hides_harm: can_differ(&|result| result.1 as i32),
            hides_measure: (0..measures.len()).map(hides).collect(),
        }
    };
    (0..endings.len()).map(redact).collect()
}

/// A script whose choices are fair dice, and whose results carry their [`OpenHistory`].
struct Explored<'a>(&'a Instance);

impl Procedure for Explored<'_> {
    type State = (State, OpenHistory);
    type Output = (StepResult, OpenHistory);
    type Detail = ();

    fn step(
        &self,
        (state, history): Self::State,
        table: &mut impl Table,
    ) -> ControlFlow<Self::Output, Self::State> {
        let mut recorder = Recorder { host: table, open_draws: Vec::new(), has_secret: false };
        let (next, work) = self.0.run_step(state.clone(), &mut recorder);
        let Recorder { open_draws, has_secret, .. } = recorder;
        let mut history = history.or_else(|| has_secret.then(|| (state, Vec::new())));
        if let Some((_, draws)) = &mut history {
            draws.extend(open_draws);
            table.spend(draws.iter().map(|draw| 16 + draw.len() as u64).sum());
        }
        table.spend(work);
        match next {
            Ok(Continue(state)) => Continue((state, history)),
            Ok(Break(result)) => Break((result, history)),
            Err(refusal) => {
                table.refuse(refusal);
                Break(((0, rules_core::Harm::None, Vec::new()), None))
            }
        }
    }
}

/// Forwards a step's calls to `host`, and records the results that the players see.
struct Recorder<'a> {
    host: &'a mut dyn Host,
    open_draws: Vec<String>,
    has_secret: bool,
}

impl Recorder<'_> {
    fn record(&mut self, label: &Purpose, result: impl std::fmt::Debug) {
        self.has_secret |= label.secret;
        if !label.secret {
            self.open_draws.push(format!("{}: {result:?}", label.words));
        }
    }
}

impl Host for Recorder<'_> {
    fn ask(&mut self, label: Purpose, asked: Asked<'_>) -> i32 {
        let asked = match asked {
            Asked::Choose(options, usual) => match Dice::new(1, options.len() as u32, -1) {
                Ok(die) => Asked::Roll(die),
                Err(_) => Asked::Choose(options, usual),
            },
            Asked::Term(_) | Asked::Figure(_) | Asked::Consider(_) | Asked::Remark => return 0,
            draw => draw,
        };
        let result = self.host.ask(label.clone(), asked);
        self.record(&label, result);
        result
    }

    fn chart(
        &mut self,
        label: Purpose,
        dice: OpenDice,
        rows: &[(i32, Named)],
        above: Named,
    ) -> Named {
        let row = self.host.chart(label.clone(), dice, rows, above);
        self.record(&label, &row.0);
        row
    }

    fn sorted(&mut self, label: Purpose, dice: Dice) -> Faces {
        let faces = self.host.sorted(label.clone(), dice);
        self.record(&label, &faces);
        faces
    }
}
