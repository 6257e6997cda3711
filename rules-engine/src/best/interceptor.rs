//! A table that forwards draws to another, traces them, and makes the choices itself.

use alloc::string::ToString;
use core::{fmt::Display, hash::Hash};

use super::trace::{Observation, StepTrace, Value};
use crate::{
    Refusal,
    dice::{Dice, Draw, Faces},
    log::{Fact, Label, Reading},
    names::Text,
    table::{Draws, Table},
};

/// The arguments of one `Table::choose`.
pub(super) struct Choice<'a> {
    pub label: Label,
    pub option_count: usize,
    pub get_name: &'a dyn Fn(usize) -> Text,
    /// The index of the standing order.
    pub usual: usize,
}

/// How much of a pool is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PoolMode {
    /// Only the rule's reading. This has the fewest paths, but a reading cannot be stored in a
    /// path, so no choice may follow it in the same step.
    Reading,
    /// The sums from which the reading is computed.
    Sums,
}

pub(super) struct ChoiceInterceptor<'a, T, C> {
    table: &'a mut T,
    pub trace: StepTrace,
    pool_mode: PoolMode,
    choose: C,
}

impl<'a, T, C: FnMut(&mut T, &StepTrace, Choice<'_>) -> usize> ChoiceInterceptor<'a, T, C> {
    pub fn new(table: &'a mut T, trace: StepTrace, pool_mode: PoolMode, choose: C) -> Self {
        Self { table, trace, pool_mode, choose }
    }
}

impl<T: Table, C> ChoiceInterceptor<'_, T, C> {
    /// [`Draws::draw`] without its generics, so that it is not compiled for each call in a rule.
    fn draw_total(
        &mut self,
        label: Label,
        draw: Draw,
        alike_up_to: &dyn Fn(i32) -> i32,
        compute_reading: &mut dyn FnMut(i32) -> Option<Reading>,
    ) -> i32 {
        // The log and the trace may each need the reading, which can be computed only once.
        let mut cached = None;
        let mut get_reading =
            |number| cached.get_or_insert_with(|| compute_reading(number)).clone();
        let number = self.table.draw(label.clone(), draw, alike_up_to, &mut get_reading);
        self.trace.path.push(alike_up_to(number));
        self.trace.observe(label, || observe_total(number, draw, alike_up_to, get_reading(number)));
        number
    }

    /// [`Draws::record`] without its generics.
    fn record_fact(&mut self, label: Label, fact: Fact) {
        self.table.record(label.clone(), || fact.clone());
        match fact {
            Fact::Figure { value } => self.trace.observe_number(label, value, Observation::Named),
            Fact::Modifier { value } => self.trace.observe_number(label, value, Observation::Drawn),
            _ => self.trace.has_secret |= label.is_secret(),
        }
    }
}

/// What the rule learns from a total of `number`, which to it stands for its whole range. The exact
/// drivers supply the lowest total of a range and a real roll any, so this depends on the range alone.
fn observe_total(
    number: i32,
    draw: Draw,
    alike_up_to: &dyn Fn(i32) -> i32,
    reading: Option<Reading>,
) -> Observation {
    let last = alike_up_to(number);
    if let Some(Reading::Row { name, .. }) = reading {
        return Observation::Range { last, row: Some(name) };
    }
    let (mut first, mut upper_bound) = (draw.bounds().min.min(number), number);
    if number > first && alike_up_to(number - 1) != last {
        first = number;
    }
    while first < upper_bound {
        let middle = first + (upper_bound - first) / 2;
        if alike_up_to(middle) == last { upper_bound = middle } else { first = middle + 1 }
    }
    // A range with no end is that of a cap, and the rule is given the cap.
    match first == last || last == i32::MAX {
        true => Observation::Drawn(Value::Number(first)),
        false => Observation::Range { last, row: None },
    }
}

impl<T: Table, C: FnMut(&mut T, &StepTrace, Choice<'_>) -> usize> Draws
    for ChoiceInterceptor<'_, T, C>
{
    fn draw(
        &mut self,
        what: impl Into<Label>,
        draw: Draw,
        alike_up_to: impl Fn(i32) -> i32,
        reading: impl FnOnce(i32) -> Option<Reading>,
    ) -> i32 {
        let mut compute = Some(reading);
        self.draw_total(what.into(), draw, &alike_up_to, &mut |number| compute.take()?(number))
    }

    fn draw_sorted(&mut self, what: impl Into<Label>, draw: Draw) -> Faces {
        let label = what.into();
        let faces = self.table.draw_sorted(label.clone(), draw);
        self.trace.path.extend(faces.iter().copied().map(i32::from));
        self.trace.observe(label, || Observation::Hand(faces.clone()));
        faces
    }

    fn draw_pool<const COUNTS: usize, R: Eq + Hash>(
        &mut self,
        die: Dice,
        targets: &[(impl Into<Label> + Clone, i32)],
        score: impl Fn(i32, i32) -> [u8; COUNTS],
        read: impl Fn([i32; COUNTS]) -> R,
    ) -> R {
        if self.pool_mode == PoolMode::Reading {
            self.trace.has_untraced_pool = true;
            return self.table.draw_pool(die, targets, score, read);
        }
        let sums = self.table.draw_pool(die, targets, score, |sums| sums);
        self.trace.path.extend(sums);
        self.trace.observe("pool".into(), || Observation::Counts(sums.into_iter().collect()));
        read(sums)
    }

    fn draw_option(
        &mut self,
        what: impl Into<Label>,
        option_count: usize,
        name: impl Fn(usize) -> Text,
        usual: usize,
    ) -> usize {
        let label = what.into();
        let choice = Choice { label: label.clone(), option_count, get_name: &name, usual };
        let chosen = (self.choose)(self.table, &self.trace, choice);
        self.trace.path.push(chosen as i32);
        self.trace.observe(label, || Observation::Drawn(Value::Category(name(chosen))));
        chosen
    }

    fn record(&mut self, what: impl Into<Label>, fact: impl FnOnce() -> Fact) {
        if self.trace.observations.is_none() {
            return self.table.record(what, fact);
        }
        self.record_fact(what.into(), fact());
    }
}

impl<T: Table, C: FnMut(&mut T, &StepTrace, Choice<'_>) -> usize> Table
    for ChoiceInterceptor<'_, T, C>
{
    type Detail = T::Detail;

    fn refuse(&mut self, refusal: Refusal) {
        self.table.refuse(refusal);
    }

    fn spend(&mut self, work: u64) {
        self.table.spend(work);
    }

    fn note(&mut self, write: impl FnOnce(&mut T::Detail)) {
        self.table.note(write);
    }

    fn consider(&mut self, what: impl Into<Label>, value: i32) {
        if self.trace.observations.is_some() {
            self.trace.observe_number(what.into(), value, Observation::Named);
        }
    }

    fn consider_text(&mut self, what: impl Into<Label>, value: impl Display) {
        if self.trace.observations.is_some() {
            let category = || Observation::Named(Value::Category(value.to_string().into()));
            self.trace.observe(what.into(), category);
        }
    }
}
