//! Exact odds: every path through a step from every state, with equal states merged each round.

use alloc::vec::Vec;

use dashu_int::UBig;

use super::{chain, explorer::Explorer, tally::Tally};
use crate::{
    Odds, Refusal,
    driver::{
        budget::{Budget, Fault, MAX_STEPS},
        rule::Rule,
    },
    log::{Fact, Log},
    probability::{RunWeight, Weight},
};

/// The odds from the point that `so_far`, a log of this same rule, has reached. The work is taken
/// from `budget`.
pub(crate) fn solve<P: Rule + ?Sized>(
    rule: &P,
    so_far: &Log,
    budget: &mut Budget,
) -> Result<Odds<P::Output>, Refusal> {
    let given: Vec<_> = so_far.draws().map(|line| &line.fact).collect();
    Ok(from_states(rule, &given, &[(P::State::default(), 1)], budget)?)
}

/// The odds from some states with their weights, in the smallest numbers that hold them.
pub(super) fn from_states<P: Rule + ?Sized>(
    rule: &P,
    given: &[&Fact],
    start: &[(P::State, u128)],
    budget: &mut Budget,
) -> Result<Odds<P::Output>, Fault> {
    match attempt::<P, u128>(rule, given, start, budget) {
        Err(Fault::Overflow) => attempt::<P, UBig>(rule, given, start, budget),
        small => small,
    }
}

fn attempt<P: Rule + ?Sized, W: RunWeight>(
    rule: &P,
    given: &[&Fact],
    start: &[(P::State, u128)],
    budget: &mut Budget,
) -> Result<Odds<P::Output>, Fault> {
    let mut explorer = Explorer::new(given, *budget);
    let tally = Tally::new(W::from(start.iter().map(|(_, weight)| weight).sum::<u128>()));
    let states = start.iter().map(|(state, weight)| (state.clone(), W::from(*weight))).collect();
    let odds = rounds(rule, &mut explorer, tally, states);
    *budget = explorer.meter.left();
    odds
}

fn rounds<P: Rule + ?Sized, W: RunWeight>(
    rule: &P,
    explorer: &mut Explorer<'_, W::Step, P::Detail>,
    mut tally: Tally<P::Output, P::State, W>,
    mut states: Vec<(P::State, W)>,
) -> Result<Odds<P::Output>, Fault> {
    // A rule with finitely many states that goes on for ever comes back to every state that it is
    // in late enough, so one landmark, moved ever more seldom, finds any loop.
    let mut landmark = states[0].0.clone();
    for count in 1..=MAX_STEPS {
        // Where one state is reached in different rounds, the middle one soon is.
        let middle = states[states.len() / 2].0.clone();
        round(rule, explorer, &mut tally, &states)?;
        if tally.states.rows.is_empty() {
            return Ok(Odds::from_weights(big(&mut tally.outputs.rows), tally.total.into()));
        }
        let is_met_again = |state| tally.states.find(state).is_ok();
        if explorer.is_past_given() && (is_met_again(&landmark) || is_met_again(&middle)) {
            let (outputs, states) = (big(&mut tally.outputs.rows), big(&mut tally.states.rows));
            return chain::finish(rule, outputs, states, tally.total.into(), &mut explorer.meter);
        }
        core::mem::swap(&mut tally.states.rows, &mut states);
        tally.states.clear();
        if count.is_power_of_two() {
            landmark = states[0].0.clone();
        }
    }
    Err(Fault::Runaway)
}

/// Takes each of `states` one step, by every path, into `tally`.
#[inline(never)]
pub(super) fn round<P: Rule + ?Sized, W: RunWeight>(
    rule: &P,
    explorer: &mut Explorer<'_, W::Step, P::Detail>,
    tally: &mut Tally<P::Output, P::State, W>,
    states: &[(P::State, W)],
) -> Result<(), Fault> {
    tally.start_round();
    for (state, weight) in states {
        let (mut unit, mut unit_of) = (W::default(), W::Step::default());
        loop {
            let end = rule.advance(state.clone(), explorer);
            let (ways, of) = explorer.path()?;
            if *of != unit_of {
                (unit, unit_of) = (tally.unit(weight, of).ok_or(Fault::Overflow)?, of.clone());
            }
            tally.add(end, unit.multiply_by_step(ways));
            if explorer.meter.tick() {
                explorer.meter.charge(0, tally.rows(), tally.total.cost())?;
            }
            if !explorer.next_path() {
                break;
            }
        }
    }
    // Outputs are scaled up again in every round.
    explorer.meter.charge(tally.outputs.rows.len() as u64, tally.rows(), tally.total.cost())
}

fn big<K>(rows: &mut Vec<(K, impl Weight)>) -> Vec<(K, UBig)> {
    rows.drain(..).map(|(key, weight)| (key, weight.into())).collect()
}
