//! The odds of a rule that can come back to a state, as a finite absorbing chain.

use alloc::vec::Vec;
use core::ops::ControlFlow::{self, Break, Continue};

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::{
    explorer::Explorer,
    linear::{self, Terms},
    rows::Rows,
};
use crate::{
    Fraction, Odds,
    driver::{
        budget::{Fault, Meter},
        rule::Rule,
    },
};

/// Runs `step` once for each of its paths, and hands `take` the result and the path's chance.
pub(crate) fn each_path<D, T>(
    explorer: &mut Explorer<'_, UBig, D>,
    rows_held: usize,
    mut step: impl FnMut(&mut Explorer<'_, UBig, D>) -> T,
    mut take: impl FnMut(T, RBig) -> Result<(), Fault>,
) -> Result<(), Fault> {
    for paths in rows_held as u64.. {
        let end = step(explorer);
        let (ways, of) = explorer.path()?;
        let chance = RBig::from_parts(ways.clone().into(), of.clone());
        explorer.meter.spend(linear::cost(&chance), paths)?;
        take(end, chance)?;
        if !explorer.next_path() {
            break;
        }
    }
    Ok(())
}

/// Adds `chance` to the term for `node`. Paths to one node mostly come close together.
pub(crate) fn add_term(terms: &mut Terms, node: usize, chance: RBig) {
    match terms.iter_mut().rev().take(16).find(|term| term.0 == node) {
        Some((_, sum)) => *sum += chance,
        None => terms.push((node, chance)),
    }
}

/// Finishes odds in which some `outputs` and `states` have so much of `total`. Each state's
/// expected visits, and each output's chance, is what it starts with and what flows into it.
pub(super) fn finish<P: Rule + ?Sized>(
    rule: &P,
    outputs: Vec<(P::Output, UBig)>,
    states: Vec<(P::State, UBig)>,
    total: UBig,
    meter: &mut Meter,
) -> Result<Odds<P::Output>, Fault> {
    let mut nodes = Rows::<ControlFlow<P::Output, P::State>, Terms>::default();
    let mut weights = Vec::new();
    let outputs = outputs.into_iter().map(|(output, weight)| (Break(output), weight));
    for (node, weight) in
        outputs.chain(states.into_iter().map(|(it, weight)| (Continue(it), weight)))
    {
        nodes.place(node, Terms::new);
        weights.push(weight);
    }

    let (mut explorer, mut from, mut edges) = (Explorer::new(&[], meter.left()), 0, 0);
    while let Some((node, _)) = nodes.rows.get(from) {
        if let Continue(state) = node {
            let state = state.clone();
            let step = |table: &mut Explorer<'_, _, _>| rule.advance(state.clone(), table);
            let explored = each_path(&mut explorer, edges + from, step, |end, chance| {
                let to = nodes.place(end, Terms::new);
                let inflow = &mut nodes.rows[to].1;
                edges += usize::from(inflow.last().is_none_or(|term| term.0 != from));
                add_term(inflow, from, chance);
                Ok(())
            });
            meter.spend(meter.left().0 - explorer.meter.left().0, 0).and(explored)?;
        }
        from += 1;
    }

    let inflow = |node: usize| &nodes.rows[node].1[..];
    let parts = linear::find_strong_components(from, |node| inflow(node).iter().map(|term| term.0));
    let scale = linear::scale(&parts, |node| inflow(node).iter(), meter)?;
    let mut visits = Vec::from_iter(weights.iter().map(|weight| RBig::from(weight * &scale)));
    visits.resize(from, RBig::ZERO);
    for part in &parts {
        linear::solve_part(part, inflow, &mut visits, meter)?;
    }
    let total = total * scale;
    let ends = nodes.rows.into_iter().zip(visits).filter_map(|((node, _), weight)| {
        Some((node.break_value()?, Fraction(weight / &total).try_into().ok()?))
    });
    Odds::from_chances(ends).map_err(Fault::Refused)
}
