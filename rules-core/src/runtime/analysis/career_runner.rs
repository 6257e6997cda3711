//! Simulates a career: a campaign in which one ritual is cast repeatedly.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::{fmt, iter::repeat_n};

use rules_engine::{Budget, Refusal, ensure};
use serde_json::Value;

use super::{inert_list::InertList, restore::Restorer};
use crate::{
    Call, Campaign, Campaigner, Fate, Harm, Ritual, Scenario, Span, Summary,
    runtime::{input::Input, json::to_json, messages},
};

/// The total work allowed for all the runs of a career. Its unit is that of [`measure_size`].
pub(crate) const CAREER_BUDGET: Budget = Budget(100_000_000_000);
/// The work of one cast, apart from its summoner and its log.
const CAST_COST: u64 = 1000;
const LOG_LINE_COST: u64 = 50;
/// `restore` converts the summoner to JSON and back, which costs as much as this many copies.
const RESTORE_FACTOR: u64 = 10;
/// The number of casts between two measurements of the summoner's size.
const MEASUREMENT_INTERVAL: u32 = 128;

/// The functions with which a campaign casts the ritual `R` repeatedly. Pass it to
/// [`Registry::add_career`](crate::runtime::Registry::add_career).
pub struct Career<R: Ritual<Summoner: Campaigner>> {
    /// Builds the campaign action that casts the ritual.
    pub cast: fn(Call<R>) -> <R::Summoner as Campaigner>::Action,
    /// Removes any demon that a cast added. The arguments are the summoner after the cast, and the
    /// summoner before it.
    pub release: fn(&mut R::Summoner, &R::Summoner),
}

impl<R: Ritual<Summoner: Campaigner>> Clone for Career<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Ritual<Summoner: Campaigner>> Copy for Career<R> {}

impl<R: Ritual<Summoner: Campaigner>> fmt::Debug for Career<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Career").field("ritual", &R::ABOUT.id).finish_non_exhaustive()
    }
}

/// A [`Career`], and any list that its casts add to.
pub(crate) struct RegisteredCareer<R: Ritual<Summoner: Campaigner>, T> {
    pub career: Career<R>,
    pub inert_list: Option<InertList<R::Summoner, T>>,
}

/// The parameters of each run of a career.
#[derive(Clone, Copy)]
pub(crate) struct CareerOptions<'a> {
    pub cast_count: u32,
    /// The time between two casts.
    pub rest: Span,
    /// Whether each summoned demon is removed after its cast.
    pub release: bool,
    /// The paths of the summoner's fields that are reset before each cast.
    pub restored_paths: &'a [String],
}

/// The fate and harm of one cast, or its refusal.
pub(crate) type CastResult = Result<(Fate, Harm), Refusal>;

/// A type-erased [`RegisteredCareer`].
pub(crate) trait AnyCareer: Send + Sync {
    fn ritual_id(&self) -> &'static str;

    /// Prepares the runs of `scenario`, which must be in canonical spelling.
    fn create_runner(
        &self,
        scenario: &Value,
        options: CareerOptions<'_>,
    ) -> Result<Box<dyn CareerRunner>, Refusal>;
}

/// The type-erased state that all the runs of one career share.
pub(crate) trait CareerRunner: Sync {
    /// Plays one campaign from `seed`, charges its work to `budget`, and reports each cast.
    fn play_run(
        &self,
        seed: u64,
        budget: &mut Budget,
        report: &mut dyn FnMut(CastResult),
    ) -> Result<(), Refusal>;
}

impl<R, T: 'static> AnyCareer for RegisteredCareer<R, T>
where
    R: Ritual<Summoner: Campaigner<Action: Sync> + Sync> + 'static,
{
    fn ritual_id(&self) -> &'static str {
        R::ABOUT.id
    }

    fn create_runner(
        &self,
        scenario: &Value,
        options: CareerOptions<'_>,
    ) -> Result<Box<dyn CareerRunner>, Refusal> {
        let (summoner, call) = Input::try_from(scenario)?.read::<Scenario<R>>()?.split();
        let Career { cast, release } = self.career;
        Ok(Box::new(Simulation::new(summoner, cast(call), release, self.inert_list, options)?))
    }
}

/// The [`CareerRunner`] of the summoner `S`. It does not depend on the ritual's type, so the
/// rituals of one game share its code.
struct Simulation<S: Campaigner, T> {
    summoner: S,
    initial_size: u64,
    restorer: Restorer,
    cast: S::Action,
    release: Option<fn(&mut S, &S)>,
    inert_list: Option<InertList<S, T>>,
    cast_count: u32,
    rest: Span,
}

impl<S: Campaigner<Action: Sync> + Sync, T> CareerRunner for Simulation<S, T> {
    fn play_run(
        &self,
        seed: u64,
        budget: &mut Budget,
        report: &mut dyn FnMut(CastResult),
    ) -> Result<(), Refusal> {
        let mut campaign = Campaign::new(self.summoner.clone(), seed)?;
        let (mut detached, mut size, mut refusal_streak) = (Vec::new(), self.initial_size, 0_u32);
        let copy_count = if self.restorer.is_empty() { 1 } else { RESTORE_FACTOR };
        charge_work(budget, size)?;
        for index in 0..self.cast_count {
            let remaining_count = self.cast_count - index;
            // The test for a fixed point is expensive, so it backs off exponentially.
            let is_tested = self.inert_list.is_some() && refusal_streak.is_power_of_two();
            let previous = is_tested.then(|| campaign.summoner().clone());
            if index > 0 && self.rest != Span::default() {
                campaign.pass_time(self.rest)?;
            }
            self.restore_fields(&mut campaign).map_err(|error| error.under("restore"))?;
            if let Some(list) = &self.inert_list {
                list.rebalance(&mut campaign, &mut detached, remaining_count as usize)?;
            }
            if index % MEASUREMENT_INTERVAL == 0 && (index > 0 || !detached.is_empty()) {
                size = measure_size(&to_json(campaign.summoner()))?;
            }
            charge_work(budget, CAST_COST + copy_count * size)?;
            let result = self.cast_once(&mut campaign, budget)?;
            refusal_streak = if result.is_err() { refusal_streak + 1 } else { 0 };
            if result.is_err()
                && previous.is_some_and(|previous| previous == *campaign.summoner())
                && self.is_unchanged_by_rests(&campaign, remaining_count)
            {
                // A refusal draws no dice, so each remaining cast would be refused in the same way.
                repeat_n(result, remaining_count as usize).for_each(report);
                break;
            }
            report(result);
        }
        Ok(())
    }
}

impl<S: Campaigner, T> Simulation<S, T> {
    fn new(
        summoner: S,
        cast: S::Action,
        release: fn(&mut S, &S),
        inert_list: Option<InertList<S, T>>,
        options: CareerOptions<'_>,
    ) -> Result<Self, Refusal> {
        // Starting a campaign normalizes the summoner.
        let summoner = Campaign::new(summoner, 0)?.summoner().clone();
        let json = to_json(&summoner);
        let initial_size = measure_size(&json)?;
        let restorer = Restorer::new(json, options.restored_paths)?;
        Ok(Self {
            inert_list: inert_list.filter(|list| !restorer.resets_field(list.field)),
            release: options.release.then_some(release),
            cast_count: options.cast_count,
            rest: options.rest,
            summoner,
            initial_size,
            restorer,
            cast,
        })
    }

    fn restore_fields(&self, campaign: &mut Campaign<S>) -> Result<(), Refusal> {
        if self.restorer.is_empty() {
            return Ok(());
        }
        self.restorer.restore(to_json(campaign.summoner()), &mut |input| {
            let restored = input.read()?;
            campaign.edit(|summoner| *summoner = restored)
        })
    }

    /// The outer error ends the career, and the inner one refuses only this cast.
    fn cast_once(
        &self,
        campaign: &mut Campaign<S>,
        budget: &mut Budget,
    ) -> Result<CastResult, Refusal> {
        let before = self.release.map(|release| (release, campaign.summoner().clone()));
        let report = campaign.act(&self.cast);
        if let Some((release, before)) = before {
            campaign.edit(|summoner| release(summoner, &before))?;
        }
        let line_count = report.as_ref().map_or(0, |report| report.log.lines().len());
        charge_work(budget, LOG_LINE_COST * line_count as u64)?;
        Ok(report.map(|report| get_fate_and_harm(report.outcome)))
    }

    /// Whether the summoner stays the same through `rest_count` rests and any casting time.
    fn is_unchanged_by_rests(&self, campaign: &Campaign<S>, rest_count: u32) -> bool {
        if self.rest == Span::default() {
            return true;
        }
        let span = repeat_n(self.rest, rest_count as usize).fold(Span::days(365), Span::plus);
        let mut future = campaign.clone();
        future.pass_time(span).is_ok() && future.summoner() == campaign.summoner()
    }
}

/// The fate and harm of a cast. One with no outcome or no fate counts as `absent`.
fn get_fate_and_harm(outcome: Option<Summary>) -> (Fate, Harm) {
    match outcome {
        Some(outcome) => (outcome.fate.unwrap_or(Fate::Absent), outcome.harm),
        None => (Fate::Absent, Harm::None),
    }
}

/// The work of copying and validating `summoner` once.
fn measure_size(summoner: &Value) -> Result<u64, Refusal> {
    Ok(Input::try_from(summoner)?.0.size())
}

fn charge_work(budget: &mut Budget, work: u64) -> Result<(), Refusal> {
    ensure!(work <= budget.0, messages::career_over_budget("runs", CAREER_BUDGET.0));
    budget.0 -= work;
    Ok(())
}
