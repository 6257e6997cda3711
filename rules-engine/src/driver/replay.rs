//! The driver that runs a rule with typed or recorded answers.

use alloc::{borrow::Cow, collections::BTreeSet, vec::Vec};

use rand_core::Rng;

use super::{
    budget::Fault,
    rule::{Ended, Rule},
    sample::{self, Source},
};
use crate::{
    Refusal, Seeded,
    answer::{Answer, Need, Status, format_options},
    dice::{Aggregation, Draw},
    log::{Fact, Label, Line, Log, Reading, secret},
    messages,
    names::{Text, find_suggestion, fold, position},
};

/// The answers for one or more runs, and the behaviour when they are exhausted. By default the run
/// pauses.
#[derive(Clone, Debug)]
pub struct Feed<'a> {
    answers: Answers<'a>,
    generates_missing_rolls: bool,
    follows_standing_orders: bool,
    secrets: SecretState,
}

#[derive(Clone, Debug)]
enum Answers<'a> {
    /// Answers that are consumed from the front. `total_count` includes those already consumed.
    InOrder { remaining: &'a [Answer], total_count: usize },
    /// The unused draws of an earlier log, which are matched by their key and dice.
    ByKey(Vec<&'a Line>),
}

/// Whether refusals must hide secret draws, and whether one has occurred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SecretState {
    /// Secrets are not hidden.
    Visible,
    /// Secrets are hidden, and no secret draw has occurred.
    Undrawn,
    /// A secret draw has occurred. Later draws depend on it, so refusing an answer could reveal it.
    Drawn,
}

impl<'a> Feed<'a> {
    /// Creates a feed that supplies `answers` in order.
    pub fn new(answers: &'a [Answer]) -> Self {
        let answers = Answers::InOrder { remaining: answers, total_count: answers.len() };
        Self {
            answers,
            generates_missing_rolls: false,
            follows_standing_orders: false,
            secrets: SecretState::Visible,
        }
    }

    /// Creates a feed that supplies each roll and choice of an `earlier` log to the draw with the
    /// same key and dice.
    pub fn reusing(earlier: &'a Log) -> Self {
        Self { answers: Answers::ByKey(earlier.draws().collect()), ..Self::new(&[]) }
    }

    /// Follows the standing order at any choice that has no answer.
    #[must_use]
    pub fn with_standing_orders(self) -> Self {
        Self { follows_standing_orders: true, ..self }
    }

    /// Generates any roll that has no answer.
    #[must_use]
    pub fn then_rolling(self) -> Self {
        Self { generates_missing_rolls: true, ..self }
    }

    /// Prevents refusals from revealing a secret. After the first secret draw, a secret roll whose
    /// answer is missing or invalid is generated, and unused answers are ignored.
    #[must_use]
    pub fn hiding_secrets(self) -> Self {
        Self { secrets: SecretState::Undrawn, ..self }
    }

    /// Checks that every typed answer was consumed.
    ///
    /// # Errors
    ///
    /// [`BadAnswer`](crate::Code::BadAnswer) if an answer other than [`Answer::Generate`] remains,
    /// unless reporting it could reveal a hidden secret.
    pub fn ensure_consumed(&self) -> Result<(), Refusal> {
        let Answers::InOrder { remaining, total_count } = self.answers else { return Ok(()) };
        // A surplus `?` is allowed, because a player cannot know whether the GM's roll will occur.
        if self.secrets == SecretState::Drawn
            || remaining.iter().all(|answer| *answer == Answer::Generate)
        {
            return Ok(());
        }
        Err(match total_count - remaining.len() {
            1 => messages::too_many_answers_one("dice", total_count),
            expected => messages::too_many_answers("dice", expected, total_count),
        })
    }

    /// Runs `rule` until it ends or needs an answer that the feed lacks, and appends to `log`.
    pub(crate) fn run<P: Rule + ?Sized>(
        &mut self,
        rule: &P,
        rng: Option<&mut dyn Rng>,
        log: &mut Log,
    ) -> Result<Status<Ended<P>>, Refusal> {
        let mut source = ReplaySource { feed: self, rng, halt: None };
        match (sample::run(rule, &mut source, log), source.halt) {
            (Ok(result), _) => Ok(Status::Done(result)),
            (Err(Some(refusal)), _) => Err(refusal),
            (Err(None), Some(halt)) => halt.reason.map(Status::Needs),
            (Err(None), None) => Err(Fault::Runaway.into()),
        }
    }

    /// Takes the answer for the roll `draw`, or for a choice if `draw` is `None`. If a choice meets
    /// a roll's answer, that answer is returned and not consumed.
    #[inline]
    fn take_answer(&mut self, label: &Label, draw: Option<Draw>) -> Option<Cow<'a, Answer>> {
        match &mut self.answers {
            Answers::InOrder { remaining, .. } => {
                let (first, rest) = remaining.split_first()?;
                if draw.is_some() || matches!(first, Answer::Choice(_) | Answer::Numbered(_)) {
                    *remaining = rest;
                }
                Some(Cow::Borrowed(first))
            }
            Answers::ByKey(lines) => {
                let requested =
                    draw.map(|draw| (draw.dice, matches!(draw.aggregation, Aggregation::Hits(_))));
                let index = lines.iter().position(|line| {
                    let rolled = match &line.fact {
                        Fact::Roll { dice, reading, .. } => {
                            Some((*dice, matches!(reading, Some(Reading::Hits { .. }))))
                        }
                        _ => None,
                    };
                    rolled == requested && line.label.has_same_key(label)
                })?;
                lines.remove(index).to_answer().map(Cow::Owned)
            }
        }
    }

    /// Updates the secret state for a draw. Returns whether the draw is a hidden secret that
    /// follows an earlier one.
    #[inline]
    fn register_draw(&mut self, label: &Label) -> bool {
        let hidden = label.is_secret() && self.secrets != SecretState::Visible;
        hidden && core::mem::replace(&mut self.secrets, SecretState::Drawn) == SecretState::Drawn
    }
}

/// The [`Source`] that takes its values from a feed.
struct ReplaySource<'f, 'a, 'r> {
    feed: &'f mut Feed<'a>,
    rng: Option<&'r mut dyn Rng>,
    halt: Option<Halt>,
}

/// The first reason to stop a run. A rule cannot return early, so this is stored until the current
/// step returns.
struct Halt {
    /// The draw at which the run pauses, or the refusal of an answer.
    reason: Result<Need, Refusal>,
    /// Supplies the step's remaining rolls. They vary, so that a loop that rolls until it succeeds
    /// still ends.
    placeholder_rng: Seeded,
}

impl Halt {
    fn new(reason: Result<Need, Refusal>) -> Self {
        Self { reason, placeholder_rng: Seeded::new(0) }
    }
}

impl Source for ReplaySource<'_, '_, '_> {
    type ReturnedLabel<L: Into<Label>> = Label;

    #[inline(always)]
    fn roll<L: Into<Label>>(
        &mut self,
        label: L,
        draw: Draw,
        on_face: impl FnMut(u16),
    ) -> (Label, i32) {
        let label = label.into();
        let number = self.supply_roll(&label, draw, on_face);
        (label, number)
    }

    #[inline(always)]
    fn choose<L: Into<Label>>(
        &mut self,
        label: L,
        option_count: usize,
        get_name: impl Fn(usize) -> Text,
        usual: usize,
    ) -> (Label, usize) {
        let label = label.into();
        let chosen = self.supply_choice(&label, option_count, get_name, usual);
        (label, chosen)
    }

    #[inline(always)]
    fn is_halted(&self) -> bool {
        self.halt.is_some()
    }
}

impl ReplaySource<'_, '_, '_> {
    /// Returns the result of `draw` from the next answer or the generator. If neither supplies one,
    /// it halts the run and returns a placeholder.
    fn supply_roll(&mut self, label: &Label, draw: Draw, mut on_face: impl FnMut(u16)) -> i32 {
        if let Some(halt) = &mut self.halt {
            return draw.roll(&mut halt.placeholder_rng, on_face);
        }
        let (answer, follows_secret) =
            (self.feed.take_answer(label, Some(draw)), self.feed.register_draw(label));
        if let Some(number) =
            answer.as_ref().and_then(|answer| evaluate_answer(answer, draw, &mut on_face))
        {
            return number;
        }
        let should_generate = follows_secret
            || answer
                .as_ref()
                .map_or(self.feed.generates_missing_rolls, |answer| **answer == Answer::Generate);
        if let Some(rng) = self.rng.as_mut().filter(|_| should_generate) {
            return draw.roll(*rng, on_face);
        }
        let is_hidden = label.is_secret() && self.feed.secrets != SecretState::Visible;
        let label = if is_hidden { secret("the GM's roll") } else { label.clone() };
        let reason = match answer.filter(|_| !follows_secret) {
            Some(answer) => Err(refuse_roll(&answer, &label, draw)),
            None => Ok(Need::Roll { label, draw }),
        };
        draw.roll(&mut self.halt.insert(Halt::new(reason)).placeholder_rng, on_face)
    }

    /// Returns the index of the option that the next answer selects, or else `usual`. It halts the
    /// run if a required answer is missing or invalid.
    fn supply_choice(
        &mut self,
        label: &Label,
        option_count: usize,
        get_name: impl Fn(usize) -> Text,
        usual: usize,
    ) -> usize {
        if self.is_halted() {
            return usual;
        }
        let (answer, follows_secret) =
            (self.feed.take_answer(label, None), self.feed.register_draw(label));
        let list_options = || Vec::from_iter((0..option_count).map(&get_name));
        let reason = match answer.as_deref() {
            Some(Answer::Choice(typed))
                if let Some(exact) = (0..option_count).find(|index| get_name(*index) == *typed) =>
            {
                return exact;
            }
            Some(Answer::Choice(typed)) => match find_option(typed, &list_options()) {
                Ok(chosen) => return chosen,
                Err(refusal) => Err(refusal),
            },
            Some(Answer::Numbered(number)) => match (*number as usize).checked_sub(1) {
                Some(chosen) if chosen < option_count => return chosen,
                _ => Err(messages::option_number_out_of_range(
                    "choice",
                    label.words(),
                    format_options(&list_options()),
                    number,
                    option_count,
                )),
            },
            None if !self.feed.follows_standing_orders => Ok(Need::Choice {
                label: label.clone(),
                options: list_options(),
                usual: get_name(usual),
            }),
            _ => return usual,
        };
        if reason.is_ok() || !follows_secret {
            self.halt = Some(Halt::new(reason));
        }
        usual
    }
}

/// Returns the result that `answer` gives for `draw`, or `None` if it is impossible. On a d10, a
/// typed 0 means 10.
fn evaluate_answer(answer: &Answer, draw: Draw, mut on_face: impl FnMut(u16)) -> Option<i32> {
    let dice = draw.dice.base();
    let is_single_die = dice.count() == 1 && !matches!(draw.aggregation, Aggregation::Hits(_));
    match answer {
        Answer::Total(0) if is_single_die && dice.totals() == (1..=10) => {
            evaluate_answer(&Answer::Total(10), draw, on_face)
        }
        Answer::Total(number) if draw.is_possible_result(*number) => {
            // The total of a single roll determines its face, which the log must record.
            if is_single_die && *number <= dice.max() {
                on_face((number - dice.bonus()) as u16);
            }
            Some(*number)
        }
        Answer::Faces(faces) => {
            let normalize_face =
                |face: &u16| if *face == 0 && dice.sides() == 10 { 10 } else { *face };
            let mut faces = Vec::from_iter(faces.iter().map(normalize_face));
            draw.is_possible_sequence(&faces).then(|| {
                faces.iter().copied().for_each(on_face);
                draw.aggregate(&mut faces)
            })
        }
        _ => None,
    }
}

/// Builds the refusal of an `answer` that `draw` cannot produce, with a hint if one applies.
fn refuse_roll(answer: &Answer, label: &Label, draw: Draw) -> Refusal {
    match answer {
        Answer::Faces(_) => messages::impossible_roll_faces("dice", answer, label.words(), draw),
        Answer::Total(0) if draw.is_possible_result(100) => {
            messages::impossible_roll_zero("dice", label.words(), draw)
        }
        _ => messages::impossible_roll("dice", answer, label.words(), draw),
    }
}

/// Finds the index of the option that `typed` names. The parts of an option such as
/// `courage+charisma` may be in any order.
fn find_option(typed: &str, options: &[Text]) -> Result<usize, Refusal> {
    let names = Vec::from_iter(options.iter().map(|option| &**option));
    let split_parts = |option: &str| BTreeSet::from_iter(option.split('+').map(fold));
    let find_reordered =
        || names.iter().position(|option| split_parts(option) == split_parts(typed));
    position(typed, names.iter().copied()).ok().or_else(find_reordered).ok_or_else(|| {
        let allowed = names.join(", ");
        match find_suggestion(typed, &names) {
            Some(suggestion) => {
                messages::unknown_option_with_suggestion("choice", typed, suggestion, allowed)
            }
            None => messages::unknown_option("choice", typed, allowed),
        }
    })
}
