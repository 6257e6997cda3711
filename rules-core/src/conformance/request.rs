//! The request that runs the kit over the ranges of a ritual's fields.

use alloc::{format, vec, vec::Vec};

use rules_engine::{Budget, Code, Log, Odds, Refusal, Seeded, names::Text};
use serde::{Deserialize, Serialize};

use super::{
    failure::{Check, Failure},
    field_domain::{FieldDomain, make_setting},
    passed::BestPlayStatus,
    ritual::check_untyped,
};
use crate::{
    Summary,
    runtime::{
        AnyRitual, Goal, Input, Registry, Setting, Workers,
        ask::{Request, Subject},
    },
    view::Viewer,
};

/// The number of scenarios that have every field set at random.
const RANDOM_TRIAL_COUNT: usize = 200;
/// The number of those scenarios on which every law is checked.
const FULL_CHECK_COUNT: usize = 5;
const MAX_FAILURES: usize = 10;
/// The total work after which no more scenarios are tried.
const CHECK_BUDGET: Budget = Budget(3_000_000_000);
/// The same limit, once a failure has been found.
const BUDGET_AFTER_FAILURE: Budget = Budget(300_000_000);

/// A request to check a ritual: in the given scenario, with each field in turn at each bound of its
/// range, and with all fields at seeded random values. Fields that the subject sets do not vary.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CheckRequest {
    /// The scenario whose fields are varied.
    pub subject: Subject,
}

/// The reply to a [`CheckRequest`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckReply {
    /// The number of scenarios that were solved.
    pub solved: u32,
    /// The number of scenarios that the rules refuse. A refusal is not a failure.
    pub refused: u32,
    /// The number of scenarios that were not tried. If it is not 0, `failures` is not empty.
    pub untried: u32,
    /// The number of scenarios in which a check of the choices was due but skipped, because best
    /// play is over budget or undefined. They were still solved under the standing orders.
    #[serde(default)]
    pub choices_untried: u32,
    /// The names of the results that no scenario gave, under the standing orders or under best
    /// play.
    pub never_reached: Vec<Text>,
    /// The first input that gave each failure. The check passes only if this is empty.
    pub failures: Vec<FailedInput>,
}

/// A scenario that fails a check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FailedInput {
    /// The settings by which it differs from the subject's scenario and settings.
    pub set: Vec<Setting>,
    /// The check that fails.
    pub failure: Failure,
}

/// Removes from `unreached` the name of each result that is possible in `odds`.
fn remove_reached(unreached: &mut Vec<Text>, odds: &Odds<Summary>) {
    unreached.retain(|name| odds.values().all(|summary| summary.result.name != *name));
}

/// Tries every option of each choice, by solving best play for the goal `comes` and for each
/// `unreached` result.
fn try_choices(ritual: &dyn AnyRitual, unreached: &mut Vec<Text>) -> Result<(), Refusal> {
    let goals = [Text::from("comes")].into_iter().chain(unreached.clone());
    for goal in goals.filter_map(|name| Goal::parse(&name, ritual).ok()) {
        let (best, mut budget) = (ritual.best(&goal)?, Budget::default());
        let odds = best.procedure.odds_from(&Log::default(), &mut budget, Viewer::Gm)?;
        remove_reached(unreached, &odds);
    }
    Ok(())
}

/// Reports a failure to run as a failure of best play, since solving the odds would not reproduce it.
fn attribute_to_best_play(failure: Failure) -> Failure {
    match failure.check {
        Check::Runs => Failure { check: Check::Best, ..failure },
        _ => failure,
    }
}

/// How a trial's scenario differs from the subject's.
#[derive(Clone, Copy, PartialEq)]
enum TrialKind {
    /// It does not differ.
    Unchanged,
    /// One field is at a bound of its range, or at one of its listed values.
    Boundary,
    /// Every field has a random value.
    Random,
}

/// Returns the kind and the settings of each scenario to try, in order.
fn plan_trials(fields: &[FieldDomain]) -> Vec<(TrialKind, Vec<Setting>)> {
    let mut trials = vec![(TrialKind::Unchanged, Vec::new())];
    let boundary_settings = fields.iter().flat_map(FieldDomain::iter_boundary_settings);
    trials.extend(boundary_settings.map(|setting| (TrialKind::Boundary, vec![setting])));
    if !fields.is_empty() {
        let mut rng = Seeded::new(0);
        trials.extend((0..RANDOM_TRIAL_COUNT).map(|_| {
            (TrialKind::Random, fields.iter().map(|field| field.sample_setting(&mut rng)).collect())
        }));
    }
    trials
}

/// The state of a [`CheckRequest`] between its trials.
struct TrialRunner<'a> {
    registry: &'a Registry,
    reply: CheckReply,
    /// The number of random trials on which every law is still to be checked.
    remaining_full_checks: usize,
    /// Whether best play has exceeded its budget, after which no more choices are tried.
    choices_over_budget: bool,
}

impl TrialRunner<'_> {
    /// Solves and checks `scenario`, and updates the reply's counts. Its odds are charged to `budget`.
    fn run_trial(
        &mut self,
        scenario: &Input,
        kind: TrialKind,
        budget: &mut Budget,
    ) -> Result<(), Failure> {
        let ritual = match self.registry.prepare(scenario) {
            Err(error) if error.code() != Code::Script => {
                self.reply.refused += 1;
                return Ok(());
            }
            prepared => prepared?,
        };
        match ritual.procedure().odds_from(&Log::default(), budget, Viewer::Gm) {
            Err(error) if error.code() == Code::Forbidden => {
                self.reply.refused += 1;
                return Ok(());
            }
            odds => remove_reached(&mut self.reply.never_reached, &odds?),
        }
        self.reply.solved += 1;

        let is_cheap = Budget::default().0 - budget.0 < Budget::default().0 / 100;
        let checks_every_law = match kind {
            TrialKind::Unchanged => true,
            TrialKind::Boundary => false,
            TrialKind::Random if is_cheap && self.remaining_full_checks > 0 => {
                self.remaining_full_checks -= 1;
                true
            }
            TrialKind::Random => return Ok(()),
        };
        let has_tried_choices =
            (checks_every_law || is_cheap) && self.try_choices_within_budget(&*ritual)?;
        self.reply.choices_untried += u32::from(!has_tried_choices);
        if checks_every_law {
            let status = check_untyped(&*ritual).map_err(attribute_to_best_play)?;
            let is_skipped = status != BestPlayStatus::Checked;
            self.reply.choices_untried += u32::from(has_tried_choices && is_skipped);
        }
        Ok(())
    }

    /// Runs [`try_choices`]. Returns false if best play is over budget or undefined.
    fn try_choices_within_budget(&mut self, ritual: &dyn AnyRitual) -> Result<bool, Failure> {
        if self.choices_over_budget {
            return Ok(false);
        }
        match try_choices(ritual, &mut self.reply.never_reached) {
            Ok(()) => Ok(true),
            Err(error) if matches!(error.code(), Code::OverBudget | Code::Forbidden) => {
                self.choices_over_budget = error.code() == Code::OverBudget;
                Ok(false)
            }
            Err(error) => Err(attribute_to_best_play(error.into())),
        }
    }
}

impl Request for CheckRequest {
    type Reply = CheckReply;

    fn ask(&self, registry: &Registry, _: &impl Workers) -> Result<CheckReply, Refusal> {
        run_check(&self.subject, registry)
    }
}

/// Runs each trial of `subject`, until there are too many failures or the budget is spent.
fn run_check(subject: &Subject, registry: &Registry) -> Result<CheckReply, Refusal> {
    let (scenario, ritual) = (subject.input()?, subject.prepare(registry)?);
    // Fail early if even the unchanged scenario cannot be solved.
    ritual.odds().map_err(|refusal| refusal.at(&subject.label))?;

    let is_set = |path: &str| subject.overrides.set.iter().any(|setting| setting.is_within(path));
    // The subject's house rules do not vary either, and are reported as part of a failing input.
    let rules = subject.overrides.rules.iter().flat_map(|_| ritual.house_rules());
    let rules = rules.map(|rule| make_setting(format!("rulings.{}", rule.field), &rule.value));
    let rules = Vec::from_iter(rules.filter(|rule| !is_set(&rule.path)));
    let mut fields = FieldDomain::list(&registry.ritual_of(&scenario)?.schema());
    fields.retain(|field| !is_set(&field.path) && rules.iter().all(|rule| rule.path != field.path));

    let trials = plan_trials(&fields);
    let ([never_reached, _], trial_count) = (ritual.names(), trials.len());
    let mut runner = TrialRunner {
        registry,
        reply: CheckReply { untried: trial_count as u32, never_reached, ..CheckReply::default() },
        remaining_full_checks: FULL_CHECK_COUNT,
        choices_over_budget: false,
    };
    let mut work_spent = 0;
    for (kind, settings) in trials {
        let to_failed_input =
            |failure| FailedInput { set: [&rules[..], &settings].concat(), failure };
        let failure_count = runner.reply.failures.len();
        if failure_count == MAX_FAILURES
            || (failure_count > 0 && work_spent >= BUDGET_AFTER_FAILURE.0)
        {
            break;
        }
        if work_spent >= CHECK_BUDGET.0 {
            let detail = format!(
                "the work budget ran out with {} of {trial_count} scenarios untried; narrow the \
                 fields' ranges, or set the fields that make it expensive",
                runner.reply.untried
            );
            runner.reply.failures.push(to_failed_input(Failure { check: Check::Complete, detail }));
            break;
        }
        runner.reply.untried -= 1;
        let mut scenario = scenario.clone();
        settings.iter().try_for_each(|Setting { path, value }| scenario.set(path, value))?;
        let mut budget = Budget::default();
        if let Err(failure) = runner.run_trial(&scenario, kind, &mut budget)
            && runner.reply.failures.iter().all(|earlier| earlier.failure != failure)
        {
            runner.reply.failures.push(to_failed_input(failure));
        }
        work_spent += Budget::default().0 - budget.0;
    }
    Ok(runner.reply)
}
