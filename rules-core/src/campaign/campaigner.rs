//! The trait by which a game adds actions and the passing of time to its summoner.

use alloc::{borrow::Cow, vec::Vec};

use rules_engine::{Performed, Refusal};

use super::{
    migration::Added,
    passage::Passage,
    report::Event,
    stage::{Halt, Stage},
    time::Span,
};
use crate::{
    casting::{CastingTime, TimeUnit},
    data::Data,
    outcome::Outcome,
    ritual::Ritual,
    summoner::{Draft, Summoner},
};

/// A summoner whose pacts go on after the ritual. A ruleset need not have one.
///
/// Each hook works on a [`Draft`], which is kept only if it succeeds and leaves a valid summoner.
pub trait Campaigner: Summoner + Data {
    /// The game's name in saves.
    const GAME: &'static str;
    /// The fields of the summoner and the actions that older saves lack.
    const ADDED: &'static [Added] = &[];

    /// The game's actions, including its casts.
    type Action: Data + 'static;
    /// The game's events.
    type Event: Event;

    /// The rules of each action, whose fields are within their ranges.
    ///
    /// # Errors
    ///
    /// Returns a refusal if the rules forbid `action`, or a [`Halt`] from `stage`.
    fn act(
        summoner: Draft<'_, Self>,
        action: &Self::Action,
        stage: &mut Stage<'_, Self::Event>,
    ) -> Result<(), Halt>;

    /// Whether only the GM takes `action`. Whether any other is refused must not depend on a secret.
    fn is_the_gms(action: &Self::Action) -> bool {
        let _ = action;
        false
    }

    /// The names that the text fields of actions can refer to. Each action is listed, and understood
    /// in words, with each of its names. By default, a field called `demon` takes the name of one of
    /// the [`demons`](Summoner::demons).
    fn list_names(&self) -> Vec<NameList<'_>> {
        let names = self.demons().into_iter().map(|sheet| sheet.name.into()).collect();
        alloc::vec![NameList { fields: &["demon"], names }]
    }

    /// Reduces the lists in `self`, a copy of `source`, to the entries that decide whether an
    /// action on `names` is legal. Dry runs use the copy, so that their cost does not grow with the
    /// number of demons. By default the lists stay whole.
    fn select_named(&mut self, source: &Self, names: &[&str]) {
        let _ = (source, names);
    }

    /// The rules of passing time. Two halves must equal the whole, at a cost that does not grow
    /// with the length.
    fn pass_time(summoner: Draft<'_, Self>, passage: &mut Passage<Self::Event>) {
        let _ = (summoner, passage);
    }

    /// Normalizes a summoner who was written by hand or loaded, such as by giving each demon a
    /// distinct name. It must be idempotent.
    ///
    /// # Errors
    ///
    /// Returns a refusal if the summoner is inconsistent.
    fn normalize_state(summoner: Draft<'_, Self>) -> Result<(), Refusal> {
        let _ = summoner;
        Ok(())
    }

    /// Removes every secret, which leaves the summoner as the players believe them to be.
    fn forget_secrets(summoner: Draft<'_, Self>) {
        let _ = summoner;
    }
}

/// The names that some text fields of a game's actions can take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameList<'a> {
    /// Each field's key, such as `demon`, or its path, such as `turn.demon`, which has precedence.
    pub fields: &'static [&'static str],
    /// The names, whether or not an action on them is legal.
    pub names: Vec<Cow<'a, str>>,
}

impl<'a> NameList<'a> {
    /// A list that borrows its `names`.
    pub fn new<N: AsRef<str> + ?Sized + 'a>(
        fields: &'static [&'static str],
        names: impl IntoIterator<Item = &'a N>,
    ) -> Self {
        Self { fields, names: names.into_iter().map(|name| name.as_ref().into()).collect() }
    }
}

/// Clones each of `items` whose name is exactly one of `names`, for [`Campaigner::select_named`].
pub fn clone_named<T: Clone>(items: &[T], names: &[&str], get_name: fn(&T) -> &str) -> Vec<T> {
    items.iter().filter(|item| names.contains(&get_name(item))).cloned().collect()
}

impl<E: Event> Stage<'_, E> {
    /// Runs a ritual, moves the clock to its end, and applies it to the summoner there. So demons
    /// may have left by the time that this returns, and a newcomer is the last.
    ///
    /// # Errors
    ///
    /// Returns a [`Halt`] if the procedure is refused or needs an answer. Pass it on with `?`.
    pub fn cast<R: Ritual<Summoner: Campaigner<Event = E>, Output: 'static>>(
        &mut self,
        ritual: &R,
        summoner: &mut R::Summoner,
    ) -> Result<Performed<R>, Halt> {
        let time = ritual.casting_time();
        self.casting_time = Some(time);
        let (dice, minutes) = match time {
            CastingTime::Takes(dice, TimeUnit::Minutes) => (dice, 1),
            CastingTime::Takes(dice, TimeUnit::Hours) => (dice, 60),
            CastingTime::Takes(_, TimeUnit::Rounds) | CastingTime::NotGiven => {
                (rules_engine::dice!("0"), 0)
            }
        };
        let span = |amount: i32| Span::minutes(amount.max(0).unsigned_abs() * minutes);
        // The ritual is already prepared, so a fixed time can pass first, where a forecast sees it.
        if dice.is_fixed() {
            self.advance_time(summoner, span(dice.bonus()), true)?;
        }
        let performed = self.run_procedure(
            ritual,
            Outcome::summary,
            Outcome::appearance,
            R::SETTLES_WITHOUT_DETAIL,
        )?;
        if let Some(mut generator) = self.fork_generator().filter(|_| !dice.is_fixed()) {
            self.advance_time(summoner, span(dice.roll(&mut generator)), true)?;
        }
        ritual.settle(&performed, Draft::new(summoner));
        Ok(performed)
    }

    /// Moves the clock by `span`, and applies the rules of passing time to `summoner`.
    pub(super) fn advance_time<S: Campaigner<Event = E>>(
        &mut self,
        summoner: &mut S,
        span: Span,
        casting: bool,
    ) -> Result<(), Refusal> {
        if casting && span == Span::default() {
            return Ok(());
        }
        let (start, minutes) = (self.clock, span.in_minutes() as i32);
        self.clock = start.after(span)?;
        let mut passage = Passage { start, minutes, casting, events: Default::default() };
        S::pass_time(Draft::new(summoner), &mut passage);
        passage.events.sort_by_key(|dated| dated.at.now());
        self.events.append(&mut passage.events);
        Ok(())
    }
}
