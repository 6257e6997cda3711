//! The table for a single run, and the source that samples its dice from a generator. The replay
//! driver uses the same table with another source.

use core::{hash::Hash, ops::ControlFlow};

use rand_core::Rng;

use super::{
    budget::{Budget, Fault, MAX_STEPS},
    rule::{Ended, Rule},
};
use crate::{
    Refusal,
    dice::{Dice, Draw, Faces},
    log::{Fact, Label, Line, Log, Reading},
    table::{Draws, Table},
    text::Text,
};

/// Supplies the rolls and choices of a single run.
pub(super) trait Source {
    /// The label that each method hands back for the log. A source that does not read the label
    /// returns it unconverted, because the conversion may allocate.
    type ReturnedLabel<L: Into<Label>>: Into<Label>;

    /// Returns the total or the number of hits of `draw`, and passes each known face to `on_face`.
    fn roll<L: Into<Label>>(
        &mut self,
        label: L,
        draw: Draw,
        on_face: impl FnMut(u16),
    ) -> (Self::ReturnedLabel<L>, i32);

    /// Returns the index of the chosen option. `usual` is the index of the standing order.
    fn choose<L: Into<Label>>(
        &mut self,
        label: L,
        option_count: usize,
        get_name: impl Fn(usize) -> Text,
        usual: usize,
    ) -> (Self::ReturnedLabel<L>, usize);

    /// Whether the source has stopped. It then supplies placeholder values so that the current step
    /// can return, and the step's result is discarded.
    #[inline(always)]
    fn is_halted(&self) -> bool {
        false
    }
}

/// Rolls dice with a generator, and follows the standing order at every choice.
struct RngSource<'a, R: ?Sized>(&'a mut R);

impl<R: Rng + ?Sized> Source for RngSource<'_, R> {
    type ReturnedLabel<L: Into<Label>> = L;

    #[inline(always)]
    fn roll<L: Into<Label>>(&mut self, label: L, draw: Draw, on_face: impl FnMut(u16)) -> (L, i32) {
        (label, draw.roll(self.0, on_face))
    }

    #[inline(always)]
    fn choose<L: Into<Label>>(
        &mut self,
        label: L,
        _: usize,
        _: impl Fn(usize) -> Text,
        usual: usize,
    ) -> (L, usize) {
        (label, usual)
    }
}

/// The destination of log lines: a [`Log`], or `()`, for which recording compiles to nothing.
pub(crate) trait Recorder {
    const IS_ENABLED: bool;

    fn push_with(&mut self, line: impl FnOnce() -> Line);
}

impl Recorder for () {
    const IS_ENABLED: bool = false;

    fn push_with(&mut self, _: impl FnOnce() -> Line) {}
}

impl Recorder for Log {
    const IS_ENABLED: bool = true;

    /// Unlike `Vec::push`, this reserves capacity first, so the line is built in place.
    #[inline(always)]
    fn push_with(&mut self, line: impl FnOnce() -> Line) {
        self.lines.extend(core::iter::once_with(line));
    }
}

/// The [`Table`] of a single run, which takes values from `source` and logs them to `recorder`.
struct RunTable<'a, S, R, D> {
    source: &'a mut S,
    recorder: &'a mut R,
    detail: D,
    work_spent: u64,
    /// The first refusal. It is borrowed so that the table has no destructor, and can be kept in
    /// registers.
    refusal: &'a mut Option<Refusal>,
}

impl<S: Source, R: Recorder, D> RunTable<'_, S, R, D> {
    /// Rolls `draw`, logs it, and passes each face to `on_face`.
    #[inline(always)]
    fn roll_and_record(
        &mut self,
        label: impl Into<Label>,
        draw: Draw,
        reading: impl FnOnce(i32) -> Option<Reading>,
        mut on_face: impl FnMut(u16),
    ) -> i32 {
        let (mut rolled_faces, is_one_die) = (Faces::new(), draw.is_one_die());
        let (label, total) = self.source.roll(label, draw, |face| {
            on_face(face);
            if R::IS_ENABLED && !is_one_die {
                rolled_faces.push(face)
            }
        });
        self.record(label, || {
            let face = (total - draw.dice.base().bonus()) as u16;
            // Initializing the whole buffer lets it be copied in one instruction.
            let faces =
                if is_one_die { Faces::inline_with_length([face; 8], 1) } else { rolled_faces };
            Fact::Roll { dice: draw.dice, faces, total, reading: reading(total) }
        });
        total
    }
}

impl<S: Source, R: Recorder, D> Draws for RunTable<'_, S, R, D> {
    #[inline(always)]
    fn draw(
        &mut self,
        label: impl Into<Label>,
        draw: Draw,
        _: impl Fn(i32) -> i32,
        reading: impl FnOnce(i32) -> Option<Reading>,
    ) -> i32 {
        match draw.dice.base() {
            dice if dice.is_fixed() => dice.bonus(),
            _ => self.roll_and_record(label, draw, reading, |_| ()),
        }
    }

    fn draw_sorted(&mut self, label: impl Into<Label>, draw: Draw) -> Faces {
        let mut faces = Faces::new();
        self.roll_and_record(label, draw, |_| None, |face| faces.push(face));
        draw.select_kept(&mut faces).into()
    }

    #[inline(always)]
    fn draw_pool<const COUNTS: usize, T: Eq + Hash>(
        &mut self,
        die: Dice,
        targets: &[(impl Into<Label> + Clone, i32)],
        score: impl Fn(i32, i32) -> [u8; COUNTS],
        read: impl Fn([i32; COUNTS]) -> T,
    ) -> T {
        let mut sums = [0; COUNTS];
        for (label, target) in targets.iter().cloned() {
            let total =
                self.draw(label, die.into(), |total| total, |_| Some(Reading::Against { target }));
            for (sum, count) in sums.iter_mut().zip(score(total, target)) {
                *sum += i32::from(count);
            }
        }
        read(sums)
    }

    #[inline(always)]
    fn draw_option(
        &mut self,
        label: impl Into<Label>,
        option_count: usize,
        get_name: impl Fn(usize) -> Text,
        usual: usize,
    ) -> usize {
        let (label, chosen) = self.source.choose(label, option_count, &get_name, usual);
        self.record(label, || Fact::Choice { chosen: get_name(chosen) });
        chosen
    }

    #[inline(always)]
    fn record(&mut self, label: impl Into<Label>, fact: impl FnOnce() -> Fact) {
        if R::IS_ENABLED && !self.source.is_halted() {
            self.recorder.push_with(|| Line { label: label.into(), fact: fact() });
        }
    }
}

impl<S: Source, R: Recorder, D> Table for RunTable<'_, S, R, D> {
    type Detail = D;

    /// Keeps the first refusal. Ignores those raised after the source began to supply placeholders.
    #[inline(always)]
    fn refuse(&mut self, refusal: Refusal) {
        if !self.source.is_halted() && self.refusal.is_none() {
            *self.refusal = Some(refusal);
        }
    }

    fn spend(&mut self, work: u64) {
        self.work_spent = self.work_spent.saturating_add(work);
        if self.work_spent > Budget::default().0 {
            self.refuse(Fault::TooLarge.into());
        }
    }

    #[inline(always)]
    fn note(&mut self, write: impl FnOnce(&mut D)) {
        write(&mut self.detail);
    }
}

/// Runs `rule` to its end, and returns its output and detail. The error is the rule's refusal, or
/// `None` if the source halted or the run exceeded `MAX_STEPS`.
#[inline(always)]
pub(super) fn run<P: Rule + ?Sized>(
    rule: &P,
    source: &mut impl Source,
    recorder: &mut impl Recorder,
) -> Result<Ended<P>, Option<Refusal>> {
    let (detail, mut refusal) = (P::Detail::default(), None);
    let mut table = RunTable { source, recorder, detail, work_spent: 0, refusal: &mut refusal };
    let mut state = P::State::default();
    for _ in 0..MAX_STEPS {
        match rule.advance(state, &mut table) {
            _ if table.refusal.is_some() || table.source.is_halted() => break,
            ControlFlow::Break(output) => return Ok((output, table.detail)),
            ControlFlow::Continue(next) => state = next,
        }
    }
    Err(refusal)
}

/// Runs `rule` with dice from `rng`, following standing orders.
#[inline(always)]
pub(crate) fn perform<P: Rule + ?Sized>(
    rule: &P,
    rng: &mut (impl Rng + ?Sized),
    recorder: &mut impl Recorder,
) -> Result<Ended<P>, Refusal> {
    run(rule, &mut RngSource(rng), recorder)
        .map_err(|refusal| refusal.unwrap_or_else(|| Fault::Runaway.into()))
}
