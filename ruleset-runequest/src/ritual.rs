//! The ritual, in the order of the rulebook.

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::ops::ControlFlow::{self, Break, Continue};

use rules_core::{
    About, CastingTime, Dice, Draft, Inputs, Known, Performed, Procedure, Refusal, Ritual,
    Scenario, Table, data::Overlay, dice, engine::Test, ensure, resistance, roster, vocabulary,
};

use crate::{
    BoundDemon, Contest, Contested, Demon, Ending, Percentile, Plan, Rank, Rulings, Term, Wizard,
    messages,
};

/// Every binding enforces three Primes, before any stricture.
const PRIMES: i32 = 3;

vocabulary! {
    /// The wizard's choice after a failed binding attempt.
    pub enum RetryChoice {
        /// Try again.
        PressOn = "press-on",
        /// Send the demon home.
        Dismiss = "dismiss",
    }
}

vocabulary! {
    /// The result of one binding attempt.
    enum Attempt {
        /// The demon is bound.
        Win = "win",
        /// The wizard takes POW damage.
        Failure = "failure",
        /// The demon is loose.
        Fumble = "fumble",
    }
}

/// The ritual `runequest`: the summoning roll, then POW contests until the demon is bound, loose or
/// dismissed.
///
/// ```
/// use ruleset_runequest::{Binding, prelude::*};
///
/// // It comes with POW 26, and is bound at the second attempt, after 3 damage.
/// let (contested, _) = Binding::specimens()[1].prepare()?.resolve(&[76, 26, 51, 3, 35])?;
/// assert_eq!((contested.attempts, contested.pow_damage, contested.pow_sacrificed), (2, 3, 2));
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    pow: i32,
    wizardry: i32,
    wizardry_bonus: i32,
    reserve: i32,
    modified_limit: i32,
    rank: &'static Rank,
    demon_pow: Dice,
    demon: Demon,
    plan: Plan,
    rulings: Rulings,
}

/// The state that is carried from one binding attempt to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BindingState {
    /// The demon's POW, or 0 before the summoning roll succeeds.
    demon_pow: i32,
    /// The number of attempts made.
    attempts: i32,
    /// The total POW damage, to the reserve and to personal POW.
    damage: i32,
}

impl Procedure for Binding {
    type State = BindingState;
    type Output = Contested;
    type Detail = Contest;

    #[inline(always)]
    fn step(
        &self,
        state: BindingState,
        table: &mut impl Table<Detail = Contest>,
    ) -> ControlFlow<Contested, BindingState> {
        if state.demon_pow == 0 {
            self.roll_summoning(table)
        } else {
            self.attempt_binding(state, table)
        }
    }

    /// Compares the fields that the binding attempts read. The others affect only the summoning.
    fn goes_on_like(&self, other: &Self) -> bool {
        let get_contest_inputs = |binding: &Self| {
            let Self { pow, wizardry_bonus, reserve, modified_limit, ref plan, .. } = *binding;
            [pow, wizardry_bonus, reserve, modified_limit, plan.strictures, plan.dismiss_at_pow]
        };
        get_contest_inputs(self) == get_contest_inputs(other) && self.rulings == other.rulings
    }
}

impl Binding {
    /// Rolls Wizardry to summon the demon, and then its POW if it comes.
    #[inline(always)]
    fn roll_summoning(
        &self,
        table: &mut impl Table<Detail = Contest>,
    ) -> ControlFlow<Contested, BindingState> {
        let chance = table.figure("Wizardry", self.wizardry)
            + table.term("rank", self.rulings.summoning_modifiers[self.demon.rank as usize - 1])
            + table.term("modifier", self.plan.modifier);
        if Percentile(chance).roll("summoning", table) == Test::Failure {
            return Break(self.build_outcome(Ending::Nothing, BindingState::default()));
        }
        let demon_pow = table.roll("demon's POW", self.demon_pow)
            + table.term("added POW", self.demon.bonus_pow);
        table.note(|contest| contest.demon_pow = Some(demon_pow));
        Continue(BindingState { demon_pow, attempts: 0, damage: 0 })
    }

    /// Makes one binding attempt. After a plain failure, applies the damage and decides whether the
    /// ritual continues.
    #[inline(always)]
    fn attempt_binding(
        &self,
        mut state: BindingState,
        table: &mut impl Table<Detail = Contest>,
    ) -> ControlFlow<Contested, BindingState> {
        state.attempts += 1;
        match self.roll_contest(state, table) {
            Attempt::Win => return Break(self.build_outcome(Ending::Bound, state)),
            Attempt::Fumble => return Break(self.build_outcome(Ending::Fumble, state)),
            Attempt::Failure => state.damage += table.roll("POW damage", self.rulings.damage_dice),
        }
        table.note(|contest| contest.reserve_spent = state.damage.min(self.reserve));

        let pow = self.pow - self.get_personal_damage(state);
        if state.attempts == self.modified_limit {
            Break(self.build_outcome(Ending::OutOfAttempts, state))
        } else if pow <= self.plan.strictures {
            Break(self.build_outcome(Ending::TooWeak, state))
        } else if self.choose_retry(state, table) == RetryChoice::Dismiss {
            Break(self.build_outcome(Ending::GaveUp, state))
        } else {
            Continue(state)
        }
    }

    /// Asks whether to try again. The standing order is to dismiss at `dismiss_at_pow`.
    #[inline]
    fn choose_retry(&self, state: BindingState, table: &mut impl Table) -> RetryChoice {
        let pow = self.pow - self.get_personal_damage(state);
        let step = self.rulings.contest_step;
        let chance = resistance::unclamped_chance(pow + self.wizardry_bonus, state.demon_pow, step);
        table.consider("the reserve", (self.reserve - state.damage).max(0));
        table.consider("attempts left", self.modified_limit - state.attempts);
        table.consider("POW", pow);
        table.consider("the next chance", resistance::clamp_chance(chance));
        let standing_order = if pow <= self.plan.dismiss_at_pow {
            RetryChoice::Dismiss
        } else {
            RetryChoice::PressOn
        };
        table.choose("after the failure", standing_order)
    }

    /// Rolls the wizard's POW against the demon's on the resistance table.
    #[inline(always)]
    fn roll_contest(&self, state: BindingState, table: &mut impl Table) -> Attempt {
        let pow = table.figure("POW", self.pow - self.get_personal_damage(state))
            + table.term("Wizardry bonus", self.wizardry_bonus);
        let demon_pow = table.figure("against POW", state.demon_pow);
        let open_chance = resistance::unclamped_chance(pow, demon_pow, self.rulings.contest_step);
        if self.rulings.open_contests && !(1..100).contains(&open_chance) {
            table.remark("too uneven to roll");
            return if open_chance >= 100 { Attempt::Win } else { Attempt::Failure };
        }
        let chance = resistance::clamp_chance(open_chance);
        // A fumble starts at 96 for a chance up to 10, and 1 higher for each 20 more.
        let first_fumble = (96 + (chance + 9) / 20).min(100);
        let rows = [(chance, Attempt::Win), (first_fumble - 1, Attempt::Failure)];
        table.chart("binding", dice!("d100"), &rows, Attempt::Fumble)
    }

    /// Returns the damage that the reserve did not absorb, up to the wizard's POW.
    #[inline]
    fn get_personal_damage(&self, state: BindingState) -> i32 {
        (state.damage - self.reserve).max(0).min(self.pow)
    }

    /// Returns the outcome for `ending`. Strictures are paid for only if the demon is bound.
    #[inline]
    fn build_outcome(&self, ending: Ending, state: BindingState) -> Contested {
        let pow_sacrificed = if ending == Ending::Bound { self.plan.strictures } else { 0 };
        Contested {
            ending,
            attempts: state.attempts,
            pow_damage: self.get_personal_damage(state),
            pow_sacrificed,
        }
    }
}

impl Ritual for Binding {
    type Summoner = Wizard;
    type Demon = Demon;
    type Plan = Plan;
    type Rulings = Rulings;

    const ABOUT: About = About {
        id: "runequest",
        game: "RuneQuest",
        title: "A Wizardry roll to summon, then POW contests to bind",
        credit: "Clint Staples's Wizardry house rules, RuneQuest Thursday #75",
        rulings: crate::rulings::RULINGS,
        example: include_str!("example.toml"),
    };
    const SETTLES_WITHOUT_DETAIL: bool = true;

    fn from_valid(inputs: Inputs<'_, Self>) -> Result<Self, Refusal> {
        let Inputs { summoner: wizard, demon, plan, rulings, .. } = inputs;
        let rank = Rank::of(demon.rank)?;
        let demon =
            demon.resolve_build(wizard.wizardry).map_err(|refusal| refusal.under("demon"))?;
        let demon_pow = demon.get_pow_dice().map_err(|refusal| refusal.under("demon"))?;

        let (limit, resistance, pow) =
            (wizard.manipulation_limit, rank.binding_resistance, wizard.current_pow());
        let modified_limit = limit - resistance;
        let max_strictures = modified_limit - PRIMES;
        ensure!(
            max_strictures >= 0,
            messages::manipulation_limit_too_low(
                "summoner.manipulation_limit",
                PRIMES + resistance,
                resistance,
                limit
            )
        );
        ensure!(
            (wizard.bound.len() as i32) < limit,
            messages::roster_full("summoner.bound", limit)
        );
        let (strictures, field) = (plan.strictures, "plan.strictures");
        ensure!(
            strictures <= max_strictures,
            messages::strictures_over_limit(field, max_strictures, strictures)
        );
        ensure!(strictures < pow, messages::strictures_over_pow(field, pow));
        let line_count = plan.wording.len() as i32;
        ensure!(
            line_count <= strictures,
            messages::too_much_wording("plan.wording", line_count, strictures)
        );

        let (wizardry, reserve) = (wizard.wizardry, wizard.reserve_pow);
        let (plan, rulings) = (plan.clone(), rulings.clone());
        let wizardry_bonus = wizardry / rulings.wizardry_per_pow;
        Ok(Self {
            pow,
            wizardry,
            wizardry_bonus,
            reserve,
            modified_limit,
            rank,
            demon_pow,
            demon,
            plan,
            rulings,
        })
    }

    #[inline]
    fn rulings_in_force<'a>(summoner: &Wizard, rulings: &'a Rulings) -> Cow<'a, Rulings> {
        rulings.over(summoner.house_rules.as_deref())
    }

    fn specimens() -> [Scenario<Self>; 3] {
        crate::specimens::build_scenarios()
    }

    fn bestiary() -> Vec<Known<Demon>> {
        crate::bestiary::list_demons()
    }

    fn price(&self) -> String {
        match self.plan.strictures {
            0 => "nothing".into(),
            pow => format!("{pow} POW if bound"),
        }
    }

    fn casting_time(&self) -> CastingTime {
        CastingTime::NotGiven
    }

    fn settle(&self, contested: &Performed<Self>, wizard: Draft<'_, Wizard>) {
        let wizard = wizard.open();
        wizard.resting = false;
        wizard.reserve_pow -= contested.detail().reserve_spent;
        wizard.pow_lost += contested.pow_damage;
        wizard.pow -= contested.pow_sacrificed;
        if contested.ending == Ending::Bound {
            let new_demon = BoundDemon {
                name: roster::make_unique_name(
                    &self.demon.name,
                    self.rank.title,
                    wizard.iter_demon_names(),
                ),
                rank: Some(self.demon.rank),
                pow: contested.detail().demon_pow,
                strictures: self.plan.strictures,
                wording: self.plan.wording.clone(),
                vessel: self.plan.vessel.clone(),
                term: if self.plan.single_service { Term::OneService } else { Term::Lasting },
                build: self.demon.build.clone(),
                ..BoundDemon::default()
            };
            wizard.bound.push(new_demon);
        }
    }
}
