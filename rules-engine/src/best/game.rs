//! A procedure as a graph of states, choices and ends, and the most that each is worth.

use alloc::{boxed::Box, collections::BTreeMap, format, vec, vec::Vec};
use core::{
    cell::RefCell,
    ops::ControlFlow::{Break, Continue},
};

use dashu_int::UBig;
use dashu_ratio::RBig;
use smallvec::SmallVec;

use super::{
    interceptor::{Choice, ChoiceInterceptor, PoolMode},
    summary::Situation,
    trace::{Path, StepTrace},
};
use crate::{
    Code, Dice, Fraction, Procedure, Refusal, Table,
    driver::{
        Fault, Meter, Rows,
        exact::{
            chain::{add_term, each_path},
            explorer::Explorer,
            linear::{self, Terms},
        },
    },
    names::quoted,
    probability::common_multiple,
};

#[derive(PartialEq, Eq, Hash)]
enum Key<S, O> {
    /// A state, and whether a secret came before it.
    State(S, bool),
    /// The node of a state, and the path from there.
    Choice(usize, Path),
    End(O),
}

/// A state has one option, and an end has none.
#[derive(Default)]
struct Node {
    /// Where each option leads, with what chance.
    options: Vec<Terms>,
    taken: usize,
    situation: Option<Box<Situation>>,
}

impl Node {
    fn onward(&self) -> &[(usize, RBig)] {
        self.options.get(self.taken).map_or(&[], |terms| terms)
    }

    fn usual(&self) -> usize {
        self.situation.as_ref().map_or(0, |situation| situation.usual)
    }
}

pub(super) struct Game<S, O>(Rows<Key<S, O>, Node>);

impl<S: Clone + Default + Eq + core::hash::Hash, O: Eq + core::hash::Hash> Game<S, O> {
    /// Every choice is explored as a fair die. Each option's chances are then scaled to sum to 1.
    /// If a choice follows a pool that `pool_mode` cannot trace, it starts again in a mode that can.
    pub fn explore<P>(
        procedure: &P,
        pool_mode: PoolMode,
        meter: &mut Meter,
    ) -> Result<(Self, PoolMode), Fault>
    where
        P: Procedure<State = S, Output = O> + ?Sized,
    {
        let nodes = RefCell::new(Rows::<Key<S, O>, Node>::default());
        let state_node = || Node { options: vec![Terms::new()], ..Node::default() };
        nodes.borrow_mut().place(Key::State(S::default(), false), state_node);
        let mut explorer = Explorer::new(&[], meter.left());
        let (mut buffer, mut needs_pool_sums) = (Vec::new(), false);
        for from in 0.. {
            let (state, secret, held) = match &nodes.borrow().rows {
                rows if from == rows.len() || needs_pool_sums => break,
                rows => match &rows[from].0 {
                    Key::State(state, secret) => (state.clone(), *secret, 4 * rows.len()),
                    Key::Choice(..) | Key::End(_) => continue,
                },
            };
            let step = |table: &mut Explorer<'_, _, _>| {
                let mut taken = SmallVec::<_, 4>::inline([(from, 0)]);
                let trace = StepTrace::observing(secret, core::mem::take(&mut buffer));
                let mut table =
                    ChoiceInterceptor::new(table, trace, pool_mode, |table, trace, choice| {
                        needs_pool_sums |= trace.has_untraced_pool;
                        if needs_pool_sums {
                            return choice.usual;
                        }
                        let key = Key::Choice(from, trace.path.clone());
                        let node =
                            nodes.borrow_mut().place(key, || choice_node(table, trace, &choice));
                        let die = Dice::new(1, choice.option_count as u32, -1);
                        let option = table.roll("", die) as usize;
                        taken.push((node, option));
                        option
                    });
                let end = match procedure.step(state.clone(), &mut table) {
                    Continue(next) => Key::State(next, table.trace.has_secret),
                    Break(output) => Key::End(output),
                };
                buffer = table.trace.observations.unwrap_or_default();
                (taken, end)
            };
            each_path(&mut explorer, held, step, |(taken, end), chance| {
                let (mut nodes, ends) = (nodes.borrow_mut(), matches!(end, Key::End(_)));
                let mut to = nodes.place(end, || if ends { Node::default() } else { state_node() });
                for (node, option) in taken.into_iter().rev() {
                    add_term(&mut nodes.rows[node].1.options[option], to, chance.clone());
                    to = node;
                }
                Ok(())
            })?;
        }
        *meter = explorer.meter;
        if needs_pool_sums {
            return Self::explore(procedure, PoolMode::Sums, meter);
        }
        let mut nodes = nodes.into_inner();
        for terms in nodes.rows.iter_mut().flat_map(|(_, node)| &mut node.options) {
            let sum = terms.iter().fold(RBig::ZERO, |sum, term| sum + &term.1);
            terms.iter_mut().filter(|_| !sum.is_one()).for_each(|term| term.1 /= &sum);
        }
        Ok((Self(nodes), pool_mode))
    }

    /// Takes the best option at every choice, and gives the value of the start.
    pub fn solve(
        &mut self,
        goal: impl Fn(&O) -> Fraction,
        meter: &mut Meter,
    ) -> Result<Fraction, Fault> {
        let rows = &self.0.rows;
        let worth = |(key, _): &(Key<S, O>, Node)| match key {
            Key::End(output) => goal(output).0,
            Key::State(..) | Key::Choice(..) => RBig::ZERO,
        };
        let mut values = Vec::from_iter(rows.iter().map(worth));
        let terms = |node: usize| rows[node].1.options.iter().flatten();
        let parts =
            linear::find_strong_components(rows.len(), |node| terms(node).map(|term| term.0));
        let whole_goal = values.iter().map(RBig::denominator).fold(UBig::ONE, common_multiple);
        let scale = linear::scale(&parts, terms, meter)? * whole_goal;
        values.iter_mut().for_each(|value| *value = &*value * &scale);
        for part in parts {
            if !matches!(self.0.rows[part[0]].0, Key::End(_)) {
                self.solve_part(&part, &mut values, meter)?;
            }
        }
        Ok(Fraction(values.swap_remove(0) / scale))
    }

    /// Policy iteration. Changing only to a strictly better option never makes a loop with no way
    /// out, but going back to a standing order that ties can, so that is tried last.
    fn solve_part(
        &mut self,
        part: &[usize],
        values: &mut [RBig],
        meter: &mut Meter,
    ) -> Result<(), Fault> {
        let (rows, mut tied) = (&mut self.0.rows, BTreeMap::new());
        let mut improved = true;
        while core::mem::take(&mut improved) {
            part.iter().for_each(|node| values[*node] = RBig::ZERO);
            linear::solve_part(part, |node| rows[node].1.onward(), values, meter)?;
            tied.clear();
            for place in part {
                let (node, mut most) = (&mut rows[*place].1, values[*place].clone());
                let (usual, taken) = (node.usual(), node.taken);
                for (option, terms) in node.options.iter().enumerate().filter(|it| it.0 != taken) {
                    meter.spend(terms.len() as u64 * linear::cost(&most), 0)?;
                    let worth = terms
                        .iter()
                        .fold(RBig::ZERO, |sum, (to, chance)| sum + chance * &values[*to]);
                    if worth > most {
                        (most, node.taken) = (worth, option);
                        improved = part.len() > 1;
                    } else if worth == most && option == usual {
                        tied.insert(*place, taken);
                    }
                }
                // A choice that is in no loop is settled at once.
                if part.len() == 1 {
                    values[*place] = most;
                }
            }
        }
        self.follow_ties(part, tied, meter)
    }

    /// Goes back to the standing order at each `tied` choice, except one in each loop that would
    /// then have no way out. The values stay as they are.
    fn follow_ties(
        &mut self,
        part: &[usize],
        mut tied: BTreeMap<usize, usize>,
        meter: &mut Meter,
    ) -> Result<(), Fault> {
        let rows = &mut self.0.rows;
        tied.keys().for_each(|node| rows[*node].1.taken = rows[*node].1.usual());
        while !tied.is_empty() {
            meter.spend(part.len() as u64, 0)?;
            let next = |place: usize| {
                rows[part[place]].1.onward().iter().map(|term| part.binary_search(&term.0).ok())
            };
            let mut traps =
                linear::find_strong_components(part.len(), |place| next(place).flatten());
            traps.retain(|trap| {
                let mut onward = trap.iter().flat_map(|place| next(*place));
                onward.all(|to| to.is_some_and(|to| trap.binary_search(&to).is_ok()))
            });
            let last_tie =
                |trap: &Vec<usize>| trap.iter().rev().find_map(|it| tied.remove_entry(&part[*it]));
            let ways_out = Vec::from_iter(traps.iter().filter_map(last_tie));
            if ways_out.is_empty() {
                break;
            }
            ways_out.into_iter().for_each(|(node, option)| rows[node].1.taken = option);
        }
        Ok(())
    }

    /// The option to take wherever it is not the usual one, and the choices that best play comes to.
    pub fn into_policy(mut self) -> (Rows<(S, Path), usize>, Vec<Situation>) {
        let (rows, mut policy) = (&mut self.0.rows, Rows::default());
        for (key, node) in rows.iter().filter(|(_, node)| node.taken != node.usual()) {
            if let Key::Choice(from, path) = key
                && let Key::State(state, _) = &rows[*from].0
            {
                policy.place((state.clone(), path.clone()), || node.taken);
            }
        }
        let (mut reached, mut situations) = (vec![0], Vec::new());
        while let Some(place) = reached.pop() {
            let node = core::mem::take(&mut rows[place].1);
            reached.extend(node.onward().iter().map(|term| term.0));
            situations.extend(node.situation.map(|it| Situation { best: node.taken, ..*it }));
        }
        (policy, situations)
    }
}

fn choice_node(table: &mut impl Table, trace: &StepTrace, choice: &Choice<'_>) -> Node {
    if trace.has_secret && !choice.label.is_secret() {
        let what = quoted(choice.label.words());
        let why = format!("the choice {what} can follow a secret, which best play must not use");
        table.refuse(Refusal::new(Code::Forbidden, "", why));
    }
    let situation = Situation {
        label: choice.label.clone(),
        figures: trace.list_figures(),
        options: (0..choice.option_count).map(choice.get_name).collect(),
        usual: choice.usual,
        best: choice.usual,
    };
    Node {
        options: vec![Terms::new(); choice.option_count],
        taken: choice.usual,
        situation: Some(situation.into()),
    }
}
