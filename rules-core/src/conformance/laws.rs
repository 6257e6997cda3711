//! The laws that hold of any procedure.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use rules_engine::{
    Answer, Budget, Fraction, Log, Odds, Probability, Seeded, answer::Status, driver::Feed,
};

use super::{
    drivers::{Drivers, Views},
    failure::{Check, Failure, check_json_round_trip, require},
    passed::{BestPlayStatus, Passed},
};

/// The maximum number of prefixes that a full enumeration replays.
const MAX_REPLAYS: u64 = 40_000;
/// The maximum number of answers in such a prefix.
const MAX_ANSWERS: usize = 60;
/// The maximum number of rolls whose frequencies are compared with the odds.
const MAX_SAMPLE_SIZE: u64 = 20_000;
/// The maximum number of seeded runs that are logged and replayed.
const MAX_SEEDED_RUNS: u64 = 40;
/// The number of seeded runs along which the odds are checked one roll at a time.
const STEPWISE_RUN_COUNT: usize = 3;
/// The number of times that the secret rolls of each seeded run are rolled again.
const SECRET_REROLL_COUNT: usize = 8;

/// The probability of each output, summed over enumerated sequences of dice.
type Tally<O> = BTreeMap<O, Fraction>;

/// Checks every law but best play, and returns the coverage and the odds. A rule that is expensive
/// to solve is expensive to roll, so the number of runs is inversely proportional to its cost.
pub(super) fn check_laws<P: Drivers>(rule: &P) -> Result<(Passed, Odds<P::Output>), Failure> {
    let mut budget = Budget::default();
    let odds = rule.odds_from(&Log::default(), &mut budget)?;
    let max_run_count = (10 * Budget::default().0 / (1 + Budget::default().0 - budget.0)).max(10);
    let seeds = 0..MAX_SEEDED_RUNS.min(max_run_count / 10);
    let logs = seeds.map(|seed| check_seeded_run(rule, seed)).collect::<Result<Vec<_>, _>>()?;
    let sum = odds.chance(|_| true);
    require!(sum == Probability::ONE, Sum, "the odds sum to {sum}");
    let full_tally = enumerate_outputs(rule, MAX_REPLAYS.min(max_run_count))?;
    match &full_tally {
        Some(tally) => compare_with_tally(&odds, tally, &Log::default())?,
        None => check_odds_stepwise(rule, logs, budget)?,
    }
    check_sample_frequencies(rule, &odds, MAX_SAMPLE_SIZE.min(max_run_count))?;
    Ok((
        Passed { brute_forced: full_tally.is_some(), best_play: BestPlayStatus::NotApplicable },
        odds,
    ))
}

/// Checks that neither logging nor replaying changes the run for `seed`, and that its log reveals
/// no secret. Returns the log.
fn check_seeded_run<P: Drivers>(rule: &P, seed: u64) -> Result<Log, Failure> {
    let (mut unlogged_rng, mut logged_rng) = (Seeded::new(seed), Seeded::new(seed));
    let (unlogged, (logged, log)) =
        (rule.perform(&mut unlogged_rng)?, rule.perform_logged(&mut logged_rng)?);
    require!(
        unlogged == logged,
        Recording,
        "seed {seed} gives {unlogged:?}, but {logged:?} when logged"
    );
    require!(unlogged_rng == logged_rng, Recording, "seed {seed} draws other dice when logged");
    check_json_round_trip(&log, Check::Serde)?;

    let answers = log.answers();
    for length in (0..answers.len()).step_by(1 + answers.len() / MAX_ANSWERS) {
        let needs_answer =
            rule.play(Feed::new(&answers[..length]), None).is_ok_and(|run| run.need().is_some());
        require!(needs_answer, Replay, "the first {length} answers of `{log}` do not ask for more");
    }
    let replayed = rule.play(Feed::new(&answers), None).and_then(|replay| replay.finished()).ok();
    let Some((observation, _)) = replayed.filter(|(observation, replayed_log)| {
        observation.output == unlogged && *replayed_log == log
    }) else {
        return Err(Failure {
            check: Check::Replay,
            detail: alloc::format!("`{log}` does not replay to {unlogged:?}"),
        });
    };
    check_secret_rolls(rule, &log, observation.views.as_ref(), &mut unlogged_rng)?;
    Ok(log)
}

/// Replays the open rolls of `log` with other secret rolls. If such a run has the same apparent
/// result as `views`, the players must be unable to distinguish the two.
fn check_secret_rolls<P: Drivers>(
    rule: &P,
    log: &Log,
    views: Option<&Views>,
    rng: &mut Seeded,
) -> Result<(), Failure> {
    let open_log = log.open();
    if open_log.draws().count() >= log.answers().len() {
        return Ok(());
    }
    for _ in 0..SECRET_REROLL_COUNT {
        let feed = Feed::reusing(&open_log).then_rolling().with_standing_orders();
        let (observation, other_log) = rule.play(feed, Some(&mut *rng))?.finished()?;
        if let (Some(views), Some(other)) = (views, observation.views)
            && views.appearance.result == other.appearance.result
            && other_log.open().answers() == open_log.answers()
        {
            let is_indistinguishable = other_log.open() == open_log
                && (views.summary.result == other.summary.result
                    || views.appearance == other.appearance);
            require!(
                is_indistinguishable,
                Secrets,
                "players can tell `{log}` ({}) from `{other_log}` ({})",
                views.appearance,
                other.appearance
            );
        }
    }
    Ok(())
}

fn add_to_tally<O: Ord>(tally: &mut Tally<O>, output: O, chance: Probability) {
    let sum = tally.entry(output).or_default();
    *sum = core::mem::take(sum) + chance.into();
}

/// Checks that each output in `tally` has the same probability in `odds`. Both are conditional on
/// `prefix_log`.
fn compare_with_tally<O: Ord + core::fmt::Debug>(
    odds: &Odds<O>,
    tally: &Tally<O>,
    prefix_log: &Log,
) -> Result<(), Failure> {
    tally.iter().try_for_each(|(output, counted)| {
        let solved = Fraction::from(odds.of(output));
        require!(
            solved == *counted,
            BruteForce,
            "after `{prefix_log}`, {output:?} is solved as {solved}, but counts as {counted}"
        );
        Ok(())
    })
}

/// Tries every answer to every roll through the replay driver, with no merging of states. Returns
/// `None` if that would exceed `remaining_replays` or [`MAX_ANSWERS`].
fn enumerate_outputs<P: Drivers>(
    rule: &P,
    mut remaining_replays: u64,
) -> Result<Option<Tally<P::Output>>, Failure> {
    let (mut tally, mut prefixes) = (Tally::new(), vec![(Vec::<Answer>::new(), Probability::ONE)]);
    while let Some((answers, chance)) = prefixes.pop() {
        match rule.play(Feed::new(&answers), None)?.status {
            Status::Done(observation) => add_to_tally(&mut tally, observation.output, chance),
            Status::Needs(need) => {
                let Some(next_answers) =
                    need.answers(remaining_replays).filter(|_| answers.len() < MAX_ANSWERS)
                else {
                    return Ok(None);
                };
                remaining_replays = remaining_replays.saturating_sub(next_answers.len() as u64);
                let extend_prefix = |(answer, answer_chance)| {
                    ([&answers[..], &[answer]].concat(), chance.clone() * answer_chance)
                };
                prefixes.extend(next_answers.into_iter().map(extend_prefix));
            }
        }
    }
    Ok(Some(tally))
}

/// Checks that the odds before a roll equal the weighted sum of the odds after each answer to it.
/// It takes the rolls of the longest `logs`, last first, until `budget` is spent, and fails if it
/// could check none.
fn check_odds_stepwise<P: Drivers>(
    rule: &P,
    mut logs: Vec<Log>,
    mut budget: Budget,
) -> Result<(), Failure> {
    logs.sort_by_key(|log| usize::MAX - log.lines().len());
    let mut checked_prefixes = Vec::new();
    'logs: for answers in logs.iter().take(STEPWISE_RUN_COUNT).map(Log::answers) {
        for prefix in (0..answers.len().min(MAX_ANSWERS)).rev().map(|length| &answers[..length]) {
            let progress = rule.play(Feed::new(prefix), None)?;
            let next_answers = progress.need().and_then(|need| need.answers(MAX_REPLAYS));
            let Some(next_answers) =
                next_answers.filter(|_| !checked_prefixes.contains(&progress.log))
            else {
                continue;
            };
            let mut tally = Tally::new();
            for (answer, answer_chance) in next_answers {
                let prefix_log = rule.play(Feed::new(&[prefix, &[answer]].concat()), None)?.log;
                let Ok(odds) = rule.odds_from(&prefix_log, &mut budget) else { break 'logs };
                odds.into_rows().into_iter().for_each(|(output, chance)| {
                    add_to_tally(&mut tally, output, chance * answer_chance.clone())
                });
            }
            compare_with_tally(
                &rule.odds_from(&progress.log, &mut Budget::default())?,
                &tally,
                &progress.log,
            )?;
            checked_prefixes.push(progress.log);
        }
    }
    require!(
        !checked_prefixes.is_empty(),
        BruteForce,
        "no roll is small enough to tally; check a smaller scenario"
    );
    Ok(())
}

/// Compares the frequencies in `sample_size` seeded rolls with `odds`. By Bernstein's inequality, a
/// correct rule fails on an outcome with probability under 10^-10.
fn check_sample_frequencies<P: Drivers>(
    rule: &P,
    odds: &Odds<P::Output>,
    sample_size: u64,
) -> Result<(), Failure> {
    const EXPONENT: f64 = 24.0;
    let (mut counts, mut rng) = (BTreeMap::<P::Output, u32>::new(), Seeded::new(0));
    for _ in 0..sample_size {
        *counts.entry(rule.perform(&mut rng)?).or_default() += 1;
    }
    for (outcome, chance) in odds.iter() {
        let (count, chance) = (counts.remove(outcome).unwrap_or(0), chance.to_f64());
        let expected = sample_size as f64 * chance;
        let deviation = (f64::from(count) - expected).abs();
        let is_within_bound =
            deviation * deviation <= 2.0 * EXPONENT * (expected * (1.0 - chance) + deviation / 3.0);
        require!(
            is_within_bound,
            Fit,
            "{outcome:?} came up {count} times, where {expected:.0} were expected"
        );
    }
    require!(counts.is_empty(), Fit, "{:?} came up, though the odds rule them out", counts.keys());
    Ok(())
}
