//! The interface through which a rule rolls dice, makes choices and logs numbers.

use alloc::{format, vec::Vec};
use core::{array, hash::Hash};

use serde::{Deserialize, Serialize};

use crate::{
    Refusal,
    dice::{Aggregation, Dice, DiceError, Draw, Faces, OpenDice, Rollable},
    log::{Fact, Label, Reading},
    messages,
    names::{Named, Row, Text},
};

/// The primitives that a driver implements, on which every method of [`Table`] is built. Rules do
/// not call them.
pub trait Draws {
    /// Rolls `draw`, and returns the total or the number of hits.
    ///
    /// `get_last_equivalent` maps a result to the highest one that the rule treats the same way, so
    /// that the solver can merge them. `reading` describes a result for the log.
    fn draw(
        &mut self,
        label: impl Into<Label>,
        draw: Draw,
        get_last_equivalent: impl Fn(i32) -> i32,
        reading: impl FnOnce(i32) -> Option<Reading>,
    ) -> i32;

    /// Rolls `draw`, and returns the kept faces, highest first.
    fn draw_sorted(&mut self, label: impl Into<Label>, draw: Draw) -> Faces;

    /// Rolls `die` once for each target, and returns `read` of the summed scores.
    fn draw_pool<const COUNTS: usize, T: Eq + Hash>(
        &mut self,
        die: Dice,
        targets: &[(impl Into<Label> + Clone, i32)],
        score: impl Fn(i32, i32) -> [u8; COUNTS],
        read: impl Fn([i32; COUNTS]) -> T,
    ) -> T;

    /// Makes a choice, and returns the index of the chosen option. `usual` is the index of the
    /// standing order, and is less than `option_count`.
    fn draw_option(
        &mut self,
        label: impl Into<Label>,
        option_count: usize,
        get_name: impl Fn(usize) -> Text,
        usual: usize,
    ) -> usize;

    /// Logs a fact, if the driver keeps a log.
    #[inline(always)]
    fn record(&mut self, _: impl Into<Label>, _: impl FnOnce() -> Fact) {}
}

/// The interface through which a rule rolls dice and makes choices. Each driver of a
/// [`Procedure`](crate::Procedure) has its own implementation, so the same rule is rolled,
/// replayed, solved and optimized.
///
/// The solver tries every value that a method can return, so request no more than the rule needs: a
/// [`chart`](Self::chart) of three rows is 3 cases, and a [`roll`](Self::roll) of d100 is 100.
pub trait Table: Draws {
    /// The value that [`note`](Self::note) writes to.
    type Detail;

    /// Fails the whole run with `refusal`. The current step runs to its end, and its result is
    /// discarded.
    fn refuse(&mut self, refusal: Refusal);

    /// Charges `work` units to the [`Budget`](crate::Budget), for a step that is itself expensive,
    /// such as one that runs an interpreter.
    fn spend(&mut self, work: u64);

    /// Records detail of a single run. The solver never calls `write`.
    #[inline(always)]
    fn note(&mut self, write: impl FnOnce(&mut Self::Detail)) {
        let _ = write;
    }

    /// Names a number on which the next choice may depend, so that advice on best play can refer to
    /// it. It is not logged. Advice can also refer to a [`figure`](Self::figure).
    #[inline(always)]
    fn consider(&mut self, label: impl Into<Label>, value: i32) {
        let _ = (label, value);
    }

    /// As [`consider`](Self::consider), for a `value` that is not a number, such as a mood.
    #[inline(always)]
    fn consider_text(&mut self, label: impl Into<Label>, value: impl core::fmt::Display) {
        let _ = (label, value);
    }

    /// Rolls `dice`, and returns their total. A plain number is returned without a roll.
    #[inline(always)]
    fn roll(&mut self, label: impl Into<Label>, dice: impl Rollable<Dice>) -> i32 {
        match dice.try_into_dice() {
            Ok(dice) => self.draw(label, dice.into(), |total| total, |_| None),
            Err(error) => refuse_dice(self, label.into(), error),
        }
    }

    /// Rolls `dice`, and returns `read` of the total. It is logged as a plain roll. The solver
    /// merges consecutive totals for which `read` returns equal values.
    #[inline(always)]
    fn roll_for<T: PartialEq>(
        &mut self,
        label: impl Into<Label>,
        dice: Dice,
        read: impl Fn(i32) -> T,
    ) -> T {
        read(self.draw(
            label,
            dice.into(),
            |total| find_last_equivalent(dice, total, &read),
            |_| None,
        ))
    }

    /// Rolls `dice`, which may be open-ended, and returns the smaller of their total and `cap`.
    #[inline(always)]
    fn roll_to(&mut self, label: impl Into<Label>, dice: impl Rollable<OpenDice>, cap: i32) -> i32 {
        roll_capped(self, label, dice.try_into_dice(), Aggregation::Total, cap)
    }

    /// Rolls `dice`, and returns the number that show `at_least` or more.
    #[inline(always)]
    fn hits(&mut self, label: impl Into<Label>, dice: impl Rollable<Dice>, at_least: i32) -> i32 {
        self.hits_to(label, dice.try_into_dice(), at_least, i32::MAX)
    }

    /// Rolls `dice`, and returns the smaller of the number of hits and `cap`. Each extra roll of an
    /// open-ended die counts as a separate die.
    #[inline(always)]
    fn hits_to(
        &mut self,
        label: impl Into<Label>,
        dice: impl Rollable<OpenDice>,
        at_least: i32,
        cap: i32,
    ) -> i32 {
        let pool = dice.try_into_dice().and_then(|dice| match dice.base() {
            base if base.bonus() == 0 && base.kept() == base.count() => Ok(dice),
            _ => Err(DiceError::NotAPool),
        });
        roll_capped(self, label, pool, Aggregation::Hits(at_least), cap)
    }

    /// Rolls `dice`, and returns the kept faces, highest first. The solver tries every such hand,
    /// so keep no more dice than the rule uses.
    fn sorted(&mut self, label: impl Into<Label>, dice: impl Rollable<Dice>) -> Faces {
        match dice.try_into_dice() {
            Ok(dice) if dice.bonus() != 0 => {
                _ = refuse_dice(self, label.into(), DiceError::Constant)
            }
            Ok(dice) if dice.is_fixed() => {}
            Ok(dice) => {
                return self.draw_sorted(label, Draw::new(dice.into(), Aggregation::Sorted, 0));
            }
            Err(error) => _ = refuse_dice(self, label.into(), error),
        }
        Faces::new()
    }

    /// Rolls `dice`, and returns whether their total is at most `target`.
    #[inline(always)]
    fn under(
        &mut self,
        label: impl Into<Label>,
        dice: impl Rollable<OpenDice>,
        target: i32,
    ) -> bool {
        self.chart(label, dice, &[(target, Test::Success)], Test::Failure) == Test::Success
    }

    /// Rolls `dice`, and returns the value of the first of `rows` whose upper bound is at least the
    /// total, or `above` if there is none.
    #[inline(always)]
    fn chart<T: Clone + Row>(
        &mut self,
        label: impl Into<Label>,
        dice: impl Rollable<OpenDice>,
        rows: &[(i32, T)],
        above: T,
    ) -> T {
        roll_chart(self, label, dice.try_into_dice(), None, rows, above)
    }

    /// As [`chart`](Self::chart), but adds `bonus` to the total first. The log shows the sum, and
    /// the row's whole range as a rulebook prints it.
    #[inline(always)]
    fn chart_plus<T: Clone + Row>(
        &mut self,
        label: impl Into<Label>,
        dice: impl Rollable<OpenDice>,
        bonus: i32,
        rows: &[(i32, T)],
        above: T,
    ) -> T {
        roll_chart(self, label, dice.try_into_dice(), Some(bonus), rows, above)
    }

    /// Rolls `die` once against each target, in order. `score(total, target)` returns the counts
    /// for one die. The result is `read` of their sums over all the dice.
    ///
    /// A pool has at most 256 dice and 4 counts. The solver's time is proportional to the number of
    /// distinct sums.
    #[inline(always)]
    fn pool<const DICE: usize, const COUNTS: usize, T: Eq + Hash>(
        &mut self,
        die: Dice,
        targets: [(&'static str, i32); DICE],
        score: impl Fn(i32, i32) -> [u8; COUNTS],
        read: impl Fn([i32; COUNTS]) -> T,
    ) -> T {
        const { assert!(DICE <= 256, "a pool has at most 256 dice") };
        self.draw_pool(die, &targets, score, read)
    }

    /// As [`pool`](Self::pool), followed by a choice of dice to reroll once. The second result is
    /// whether any die was rerolled.
    ///
    /// `usual` receives each die's counts. It returns the dice that the standing order rerolls, or
    /// `None` if no choice is offered. The options are `keep`, and the dice's names joined by `+`.
    fn pool_with_reroll<const DICE: usize, const COUNTS: usize, T: Eq + Hash>(
        &mut self,
        label: impl Into<Label>,
        die: Dice,
        targets: [(&'static str, i32); DICE],
        score: impl Fn(i32, i32) -> [u8; COUNTS],
        read: impl Fn([i32; COUNTS]) -> T,
        usual: impl FnOnce(&mut Self, [[u8; COUNTS]; DICE]) -> Option<[bool; DICE]>,
    ) -> (T, bool) {
        const { assert!(DICE <= 8, "at most 8 dice may be rerolled by choice") };
        let scores = targets.map(|(name, target)| {
            let get_last_equivalent =
                |total| find_last_equivalent(die, total, |total| score(total, target));
            let reading = |_| Some(Reading::Against { target });
            score(self.draw(name, die.into(), get_last_equivalent, reading), target)
        });
        let select_dice = |mask: usize| (0..DICE).filter(move |die| mask >> die & 1 == 1);
        let get_name = |mask| match mask {
            0 => "keep".into(),
            _ => Vec::from_iter(select_dice(mask).map(|die| targets[die].0)).join("+").into(),
        };
        let reroll_mask = usual(self, scores).map_or(0, |usual| {
            let usual = (0..DICE).map(|die| usize::from(usual[die]) << die).sum();
            self.draw_option(label, 1 << DICE, get_name, usual)
        });
        let kept: [i32; COUNTS] = array::from_fn(|count| {
            select_dice(!reroll_mask).map(|die| i32::from(scores[die][count])).sum()
        });
        let rerolled = smallvec::SmallVec::<_, 8>::from_iter(
            select_dice(reroll_mask).map(|die| (RerollLabel(targets[die].0), targets[die].1)),
        );
        let with_kept = |rerolled_sums: [i32; COUNTS]| {
            read(array::from_fn(|count| kept[count] + rerolled_sums[count]))
        };
        (self.draw_pool(die, &rerolled, score, with_kept), reroll_mask != 0)
    }

    /// Makes a choice among all the values of `C`. `usual` is the standing order: the option that
    /// is taken unless a person or best play selects another.
    #[inline(always)]
    fn choose<C: Named>(&mut self, label: impl Into<Label>, usual: C) -> C {
        let (get_name, usual_index) = (|index: usize| C::ALL[index].name().into(), usual.index());
        match self.draw_option(label, C::ALL.len(), get_name, usual_index) {
            chosen if chosen == usual_index => usual,
            chosen => C::ALL[chosen],
        }
    }

    /// Makes a choice among `options` that are known only at run time, and returns the index of the
    /// chosen one. The run is refused if `usual`, the standing order's index, is out of range.
    fn choose_from(
        &mut self,
        label: impl Into<Label>,
        options: &[impl Row],
        usual: usize,
    ) -> usize {
        if usual < options.len() {
            return self.draw_option(label, options.len(), |index| options[index].shown(), usual);
        }
        self.refuse(refuse_standing_order(label.into(), usual, options.len()));
        0
    }

    /// Returns the modifier `value`, and logs it with its source unless it is 0.
    #[inline(always)]
    fn term(&mut self, source: impl Into<Label>, value: i32) -> i32 {
        if value != 0 {
            self.record(source, || Fact::Modifier { value });
        }
        value
    }

    /// Returns `value`, a base number or a result, and logs it.
    #[inline(always)]
    fn figure(&mut self, label: impl Into<Label>, value: i32) -> i32 {
        self.record(label, || Fact::Figure { value });
        value
    }

    /// Logs a circumstance that has no number, such as the reason why no die is rolled.
    #[inline(always)]
    fn remark(&mut self, label: impl Into<Label>) {
        self.record(label, || Fact::Remark);
    }
}

/// The label of a rerolled die, which is formatted only if it is logged.
#[derive(Clone, Copy)]
struct RerollLabel(&'static str);

impl From<RerollLabel> for Label {
    fn from(RerollLabel(name): RerollLabel) -> Self {
        format!("{name} again").into()
    }
}

/// Finds the highest total of `dice` such that `read` is constant from `total` up to it.
#[inline(always)]
fn find_last_equivalent<T: PartialEq>(dice: Dice, total: i32, read: impl Fn(i32) -> T) -> i32 {
    let first = read(total);
    (total..dice.max()).find(|last| read(last + 1) != first).unwrap_or(dice.max())
}

/// Builds the refusal of a standing order whose `index` is not less than `option_count`.
#[cold]
fn refuse_standing_order(label: Label, index: usize, option_count: usize) -> Refusal {
    messages::standing_order_out_of_range("", label.words(), index, option_count)
}

/// Refuses the run because of invalid dice, and returns a placeholder total.
#[cold]
fn refuse_dice(table: &mut (impl Table + ?Sized), label: Label, error: DiceError) -> i32 {
    table.refuse(error.into_roll_refusal(label.words()));
    0
}

/// Rolls `dice`, and returns the smaller of the result and `cap`.
#[inline(always)]
fn roll_capped(
    table: &mut (impl Table + ?Sized),
    label: impl Into<Label>,
    dice: Result<OpenDice, DiceError>,
    aggregation: Aggregation,
    cap: i32,
) -> i32 {
    let dice = match dice {
        Ok(dice) => dice,
        Err(error) => return refuse_dice(table, label.into(), error),
    };
    let reading = |_| match aggregation {
        Aggregation::Hits(at_least) => Some(Reading::Hits { at_least }),
        Aggregation::Total | Aggregation::Sorted => None,
    };
    let get_last_equivalent = |number| if number < cap { number } else { i32::MAX };
    table.draw(label, Draw::new(dice, aggregation, cap), get_last_equivalent, reading).min(cap)
}

/// Rolls `dice`, and looks the total up in `rows`. With a `printed_bonus`, the log shows the row's
/// whole range; without one, only the part that the dice can reach.
#[inline(always)]
fn roll_chart<T: Clone + Row>(
    table: &mut (impl Table + ?Sized),
    label: impl Into<Label>,
    dice: Result<OpenDice, DiceError>,
    printed_bonus: Option<i32>,
    rows: &[(i32, T)],
    above: T,
) -> T {
    let dice = match dice {
        Ok(dice) => dice,
        Err(error) => {
            refuse_dice(table, label.into(), error);
            return above;
        }
    };
    let bonus = printed_bonus.unwrap_or(0);
    let find_index = |total: i32| rows.iter().position(|row| total.saturating_add(bonus) <= row.0);
    let get_row =
        |total| find_index(total).map_or((i32::MAX, &above), |row| (rows[row].0, &rows[row].1));
    let get_last_equivalent =
        |total| find_index(total).map_or(i32::MAX, |row| rows[row].0.saturating_sub(bonus));
    let find_lower_bound = |rows: &[(i32, T)], min| {
        rows.iter().fold(min, |from: i32, row| from.max(row.0.saturating_add(1)))
    };
    let reading = |total: i32| {
        let ((to, row), base) = (get_row(total), dice.base());
        let (from, to) = match (&rows[..find_index(total).unwrap_or(rows.len())], printed_bonus) {
            ([], Some(_)) => (base.min().saturating_add(bonus.min(0)), to),
            (earlier, Some(_)) => (find_lower_bound(earlier, i32::MIN), to),
            (earlier, None) if dice.is_open() => (find_lower_bound(earlier, base.min()), to),
            (earlier, None) => (find_lower_bound(earlier, base.min()), to.min(base.max())),
        };
        Some(Reading::Row { name: row.shown(), bonus, from, to })
    };
    let cap =
        if dice.is_open() { find_lower_bound(rows, i32::MIN).saturating_sub(bonus) } else { 0 };
    let draw = Draw::new(dice, Aggregation::Total, cap);
    get_row(table.draw(label, draw, get_last_equivalent, reading)).1.clone()
}

/// The result of a roll that either succeeds or fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Test {
    /// The roll succeeds.
    Success,
    /// The roll fails.
    Failure,
}

impl Named for Test {
    const ALL: &'static [Self] = &[Self::Success, Self::Failure];

    #[inline]
    fn name(self) -> &'static str {
        ["success", "failure"][self as usize]
    }

    fn words(self) -> &'static str {
        ["The roll succeeds.", "The roll fails."][self as usize]
    }
}
