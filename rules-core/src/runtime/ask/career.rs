//! The request that simulates careers.

use alloc::{collections::BTreeMap, string::String, vec, vec::Vec};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rules_engine::{Budget, Refusal, Seeded, ensure, rand_core::Rng};
use serde::{Deserialize, Serialize};

use super::{
    refused::Refused,
    request::{Request, Seed, Subject},
};
use crate::{
    Fate, Harm, Span,
    runtime::{
        HouseRule, Registry, Tally, Workers,
        analysis::career_runner::{CAREER_BUDGET, CareerOptions, CareerRunner},
        dynamic::procedure::OutcomeCounts,
        messages,
    },
};

/// The maximum number of casts in one run.
const MAX_RITES: u32 = 1000;
/// The maximum number of casts in all runs together.
const MAX_CASTS: u64 = 20_000_000;
/// The exclusive limit on the total rest in one run, in years.
const MAX_YEARS: u64 = 900;
/// The maximum number of jobs that the runs are divided into. Each job has its own counts.
const MAX_JOBS: u64 = 200;

/// Simulates many campaigns, in each of which a scenario's summoner casts its ritual repeatedly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CareerRequest {
    /// The scenario.
    pub subject: Subject,
    /// The number of casts in each campaign, from 1 to 1,000. A refused cast is counted and
    /// skipped.
    pub rites: u32,
    /// The time between two casts, in hours.
    #[serde(default)]
    pub rest_hours: u32,
    /// The number of campaigns.
    pub runs: u64,
    /// The seed. The reply for a seed does not depend on the workers.
    pub seed: Seed,
    /// Whether each summoned demon is removed immediately after its cast.
    #[serde(default)]
    pub release: bool,
    /// The paths of the summoner's fields that are reset to their initial values before each cast.
    #[serde(default)]
    pub restore: Vec<String>,
}

/// The reply to a [`CareerRequest`]. Every number in it is a count of runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CareerReply {
    /// The ritual's id.
    pub ritual: String,
    /// The seed.
    pub seed: Seed,
    /// The rulings that differ from the book.
    pub house_rules: Vec<HouseRule>,
    /// The total number of runs.
    pub runs: u64,
    /// The runs in which each fate occurred at least once.
    pub ever: BTreeMap<Fate, u64>,
    /// The runs in which each harm occurred at least once.
    pub ever_harm: BTreeMap<Harm, u64>,
    /// The runs in which at least one cast was refused.
    pub ever_refused: u64,
    /// The counts for each cast, in order.
    pub rites: Vec<CareerRite>,
    /// The first refusal for each field that caused one.
    pub refusals: Vec<Refused>,
}

/// The counts for one cast in a [`CareerReply`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CareerRite {
    /// The runs in which this cast had each fate.
    pub fate: BTreeMap<Fate, u64>,
    /// The runs in which this cast did each harm.
    pub harm: BTreeMap<Harm, u64>,
    /// The runs in which this cast was refused.
    pub refused: u64,
    /// The runs with no loose demon, lasting harm or refusal up to and including this cast.
    pub unscathed: u64,
}

/// The dense form of a [`CareerRite`].
#[derive(Clone, Copy, Default)]
struct CastCounts {
    outcomes: OutcomeCounts,
    refused: u64,
    unscathed: u64,
}

impl CastCounts {
    fn merge(&mut self, other: &Self) {
        self.outcomes.merge(&other.outcomes);
        self.refused += other.refused;
        self.unscathed += other.unscathed;
    }
}

impl From<CastCounts> for CareerRite {
    fn from(CastCounts { outcomes, refused, unscathed }: CastCounts) -> Self {
        let Tally { fate, harm } = outcomes.into();
        Self { fate, harm, refused, unscathed }
    }
}

/// The accumulated results of some runs.
struct CareerCounts {
    /// The counts for each cast, in order.
    per_cast: Vec<CastCounts>,
    /// The number of runs in which each result occurred at least once.
    any_cast: CastCounts,
    /// The first refusal of each distinct field.
    refusals: Vec<Refusal>,
}

impl CareerCounts {
    fn new(cast_count: u32) -> Self {
        let per_cast = vec![CastCounts::default(); cast_count as usize];
        Self { per_cast, any_cast: CastCounts::default(), refusals: Vec::new() }
    }

    /// Plays one run from `seed`, and adds its results.
    fn record_run(
        &mut self,
        runner: &dyn CareerRunner,
        seed: u64,
        budget: &mut Budget,
    ) -> Result<(), Refusal> {
        // Each count in `occurred` is 0 or 1.
        let (mut occurred, mut is_unscathed, mut index) = (CastCounts::default(), true, 0);
        runner.play_run(seed, budget, &mut |result| {
            match result {
                Ok((fate, harm)) => {
                    self.per_cast[index].outcomes.record(fate, harm);
                    occurred.outcomes.fates[fate as usize] = 1;
                    occurred.outcomes.harms[harm as usize] = 1;
                    is_unscathed &= fate != Fate::Loose && harm != Harm::Lasting;
                }
                Err(error) => {
                    self.per_cast[index].refused += 1;
                    self.record_refusal(error);
                    occurred.refused = 1;
                    is_unscathed = false;
                }
            }
            self.per_cast[index].unscathed += u64::from(is_unscathed);
            index += 1;
        })?;
        self.any_cast.merge(&occurred);
        Ok(())
    }

    fn record_refusal(&mut self, error: Refusal) {
        if self.refusals.iter().all(|earlier| earlier.field() != error.field()) {
            self.refusals.push(error);
        }
    }

    fn merge(&mut self, other: Self) {
        self.per_cast.iter_mut().zip(&other.per_cast).for_each(|(sum, counts)| sum.merge(counts));
        self.any_cast.merge(&other.any_cast);
        other.refusals.into_iter().for_each(|error| self.record_refusal(error));
    }
}

impl CareerRequest {
    fn check_limits(&self) -> Result<(), Refusal> {
        Refusal::check_range("rites", self.rites, 1..=MAX_RITES)?;
        Refusal::check_range("runs", self.runs, 1..=MAX_CASTS / u64::from(self.rites))?;
        let years = u64::from(self.rest_hours) * u64::from(self.rites - 1) / (24 * 365);
        ensure!(years < MAX_YEARS, messages::career_too_long("rest_hours", MAX_YEARS, years));
        Ok(())
    }

    /// Divides the runs into jobs, and merges their counts in job order.
    fn play_runs(
        &self,
        runner: &dyn CareerRunner,
        workers: &impl Workers,
    ) -> Result<CareerCounts, Refusal> {
        let (base_seed, runs) = (Seeded::new(self.seed.0).next_u64(), self.runs);
        let job_count = runs.min(MAX_JOBS);
        // Each job has its runs' share of the budget, and the first job that fails gives the error.
        // So a refusal comes early, and does not depend on the workers.
        let first_failed_job = AtomicUsize::new(usize::MAX);
        let job_results = workers.map(job_count as usize, |job| {
            let mut run_indices =
                job as u64 * runs / job_count..(job as u64 + 1) * runs / job_count;
            let mut budget = Budget(CAREER_BUDGET.0 / runs * (run_indices.end - run_indices.start));
            let mut counts = CareerCounts::new(self.rites);
            while job < first_failed_job.load(Relaxed)
                && let Some(run) = run_indices.next()
            {
                counts
                    .record_run(runner, base_seed ^ run, &mut budget)
                    .inspect_err(|_| _ = first_failed_job.fetch_min(job, Relaxed))?;
            }
            Ok::<_, Refusal>(counts)
        });
        let mut total = CareerCounts::new(self.rites);
        for counts in job_results {
            total.merge(counts?);
        }
        Ok(total)
    }

    fn simulate(
        &self,
        registry: &Registry,
        workers: &impl Workers,
    ) -> Result<CareerReply, Refusal> {
        self.check_limits()?;
        let ritual = self.subject.prepare(registry)?;
        let id = ritual.about().id;
        let career =
            registry.careers().find(|career| career.ritual_id() == id).ok_or_else(|| {
                let allowed = Vec::from_iter(registry.careers().map(|career| career.ritual_id()));
                messages::no_career("ritual", id, allowed.join(", "))
            })?;
        let options = CareerOptions {
            cast_count: self.rites,
            rest: Span::hours(self.rest_hours),
            release: self.release,
            restored_paths: &self.restore,
        };
        let counts =
            self.play_runs(&*career.create_runner(&ritual.scenario(), options)?, workers)?;
        let any_cast = CareerRite::from(counts.any_cast);
        Ok(CareerReply {
            ritual: id.into(),
            seed: self.seed,
            house_rules: ritual.house_rules(),
            runs: self.runs,
            ever: any_cast.fate,
            ever_harm: any_cast.harm,
            ever_refused: any_cast.refused,
            rites: counts.per_cast.into_iter().map(CareerRite::from).collect(),
            refusals: counts.refusals.into_iter().map(Refused::from).collect(),
        })
    }
}

impl Request for CareerRequest {
    type Reply = CareerReply;

    fn ask(&self, registry: &Registry, workers: &impl Workers) -> Result<CareerReply, Refusal> {
        self.simulate(registry, workers).map_err(|error| error.at(&self.subject.label))
    }
}
