//! The ritual `stormbringer`: its rolls, and the checks on its inputs.

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::ops::ControlFlow::{self, Break, Continue};

use rules_core::{
    About, CastingTime, Draft, Inputs, Known, Named, Performed, Procedure, Refusal, Ritual,
    Scenario, Table, TimeUnit, data::Overlay, dice, ensure, secret, vocabulary,
};

use crate::{
    Aftermath, Class, Demon, Ending, Intent, Plan, Rulings, Sacrifice, Sorcerer, Summoned, Variety,
    demon::LOW_INT,
    messages,
    rolls::{Struggle, roll_percentage},
    settlement::ControlledDemon,
};

vocabulary! {
    /// The result of the struggle to bind.
    enum Binding {
        /// A win at a tenth of the chance.
        Critical = "critical",
        /// The demon is bound.
        Win = "win",
        /// The demon is free.
        Failure = "failure",
    }
}

/// The ritual `stormbringer`: summoning a lesser demon, then a bargain or a binding, and the revolt
/// that follows a failed one.
///
/// ```
/// use ruleset_stormbringer::{Summoning, prelude::*};
///
/// // It comes with POW 10, and the binding fails. The second of three older demons breaks free.
/// let (summoned, _) = Summoning::specimens()[2].prepare()?.resolve(&[1, 10, 99, 50, 5, 50])?;
/// assert_eq!(summoned.detail().runaways.indices(), [1]);
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summoning {
    skill: i32,
    /// The sorcerer's current POW.
    pow: i32,
    /// The sorcerer's permanent POW.
    full_pow: i32,
    cha: i32,
    charmed: bool,
    rulings: Rulings,
    /// The demons that roll in a revolt.
    controlled: Vec<ControlledDemon>,
    demon: Demon,
    plan: Plan,
}

/// The state of a revolt between two rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revolt {
    /// How the failed binding ended.
    ending: Ending,
    /// The index in `controlled` of the next demon to roll.
    next_index: usize,
    /// The number of demons that have broken free so far.
    broke_free: i32,
}

impl Procedure for Summoning {
    type State = Option<Revolt>;
    type Output = Summoned;
    type Detail = Aftermath;

    #[inline(always)]
    fn step(
        &self,
        revolt: Option<Revolt>,
        table: &mut impl Table<Detail = Aftermath>,
    ) -> ControlFlow<Summoned, Option<Revolt>> {
        if let Some(revolt) = revolt {
            return self.roll_revolt(revolt, table);
        }
        match self.roll_summoning(table) {
            Summoned { ending, .. } if ending.is_failed_binding() => {
                Continue(Some(Revolt { ending, next_index: 0, broke_free: 0 }))
            }
            summoned => Break(summoned),
        }
    }
}

impl Summoning {
    /// Rolls the summoning, and then the binding or bargain. `broke_free` in the result is 0.
    #[inline]
    fn roll_summoning(&self, table: &mut impl Table<Detail = Aftermath>) -> Summoned {
        table.note(|aftermath| aftermath.triangle = self.plan.triangle);
        let mut chance = table.figure("skill", self.skill)
            + table.term("modifier", self.plan.modifier)
            + table.term("stronger demon", -self.plan.strength_penalty.unwrap_or(0));
        if self.plan.impromptu {
            chance = table.figure("halved, impromptu", chance.div_euclid(2));
        }
        if self.plan.interrupted {
            chance = table.figure("interrupted", 0);
        }
        if !roll_percentage(table, "summoning", chance) {
            return Summoned::from_ending(Ending::Nothing);
        }

        let demon_pow = table.roll("demon's POW", self.demon.pow);
        table.note(|aftermath| aftermath.demon_pow = Some(demon_pow));
        match self.plan.intent {
            Intent::Bind => self.roll_binding(demon_pow, table),
            Intent::Bargain
                if roll_percentage(
                    table,
                    secret("bargain"),
                    self.rulings.bargain_multiplier * self.cha,
                ) =>
            {
                Summoned::from_ending(Ending::Promised)
            }
            Intent::Bargain => Summoned::from_ending(Ending::Faithless),
        }
    }

    /// Rolls the struggle to bind a demon of `demon_pow`, and then any POW gain or escape.
    #[inline]
    fn roll_binding(&self, demon_pow: i32, table: &mut impl Table) -> Summoned {
        let struggle = self.build_struggle(self.pow, demon_pow);
        let chance = struggle.compute_chance(self.plan.binding_modifier, table);
        let rows = [((chance / 10).max(1), Binding::Critical), (chance, Binding::Win)];
        match table.chart("binding", dice!("d100"), &rows, Binding::Failure) {
            Binding::Critical if demon_pow >= self.full_pow => Summoned {
                pow_change: table.roll("POW gain", dice!("1d4")) + table.term("POW gain", -1),
                ..Summoned::from_ending(Ending::Mastered)
            },
            Binding::Critical | Binding::Win => Summoned::from_ending(Ending::Bound),
            Binding::Failure => Summoned::from_ending(self.resolve_escape(demon_pow, table)),
        }
    }

    /// Resolves what the new demon does after a failed binding, which depends on its class.
    #[inline]
    fn resolve_escape(&self, demon_pow: i32, table: &mut impl Table) -> Ending {
        match self.demon.class {
            Class::Combat => Ending::Attacks,
            Class::Possession
                if !self.charmed
                    && self.build_struggle(demon_pow, self.pow).roll_possession(table) =>
            {
                Ending::Possesses
            }
            Class::Possession => Ending::Destroyed,
            Class::Protection | Class::Knowledge | Class::Travel | Class::Desire => Ending::Fled,
        }
    }

    /// Rolls the revolt of the next bound demon. With one demon in each step, the solver's state is
    /// the count of runaways, not their set.
    #[inline]
    fn roll_revolt(
        &self,
        revolt: Revolt,
        table: &mut impl Table<Detail = Aftermath>,
    ) -> ControlFlow<Summoned, Option<Revolt>> {
        let Revolt { ending, next_index, mut broke_free } = revolt;
        let Some(bound_demon) = self.controlled.get(next_index) else {
            // POW drops to 1 and returns to one less than before, though never to less than that 1.
            return Break(Summoned {
                ending,
                pow_change: -i32::from(self.full_pow > 1),
                broke_free,
            });
        };
        if self.build_struggle(bound_demon.pow, self.full_pow).roll_win("revolt", table) {
            broke_free += 1;
            table.note(|aftermath| aftermath.runaways.insert(next_index));
        }
        Continue(Some(Revolt { ending, next_index: next_index + 1, broke_free }))
    }

    /// Builds a struggle between two POW values under the house rules.
    #[inline]
    fn build_struggle(&self, active: i32, passive: i32) -> Struggle {
        Struggle { active, passive, step: self.rulings.contest_step }
    }
}

impl Ritual for Summoning {
    type Summoner = Sorcerer;
    type Demon = Demon;
    type Plan = Plan;
    type Rulings = Rulings;

    const ABOUT: About = About {
        id: "stormbringer",
        game: "Stormbringer",
        title: "A lesser demon, bargained with or bound by a POW struggle",
        credit: "Stormbringer, by Ken St. Andre and Steve Perrin (Chaosium), after Michael Moorcock",
        rulings: crate::rulings::RULINGS,
        example: concat!(include_str!("example.toml"), include_str!("sorcerer.toml")),
    };
    const SETTLES_WITHOUT_DETAIL: bool = true;

    fn from_valid(inputs: Inputs<'_, Self>) -> Result<Self, Refusal> {
        let Inputs { summoner: sorcerer, demon, plan, rulings, .. } = inputs;
        let class = demon.class;
        sorcerer.ensure_rank(2)?;
        let skill = sorcerer.skills.get_required(class)?;
        demon.check_consistency().map_err(|refusal| refusal.under("demon"))?;

        let (offered, usual) = (plan.get_sacrifice(class), Sacrifice::usual_for(class));
        ensure!(
            offered.satisfies(class),
            match class {
                Class::Travel => messages::sacrifice_required("plan.sacrifice", class, usual),
                _ => messages::wrong_sacrifice("plan.sacrifice", usual, class, offered),
            }
        );
        ensure!(
            !plan.impromptu || plan.hours.is_none(),
            messages::hours_with_impromptu("plan.hours")
        );

        let (total, budget) = (demon.attribute_total(), sorcerer.attribute_total());
        ensure!(
            total.is_none() || budget.is_some(),
            messages::physique_required("summoner.physique")
        );
        let cases = "a demon with more attribute points than the sorcerer";
        // Without the demon's attributes, the GM decides whether a penalty applies.
        if total.is_some() {
            Refusal::check_required_for(
                "plan.strength_penalty",
                &plan.strength_penalty,
                total > budget,
                cases,
            )?;
        }

        if plan.intent == Intent::Bind {
            ensure!(
                demon.variety != Some(Variety::GatewayOpener),
                messages::gateway_opener_bound("demon.variety")
            );
            sorcerer.ensure_can_bind(class)?;
        } else {
            ensure!(plan.object.is_empty(), messages::only_for_binding("plan.object"));
            ensure!(
                plan.binding_modifier == 0,
                messages::only_for_binding("plan.binding_modifier")
            );
            ensure!(
                demon.variety != Some(Variety::Weapon),
                messages::unbound_weapon("demon.variety")
            );
            ensure!(
                !demon.traits.has_low_int(),
                messages::int_too_low_to_bargain(
                    "demon.traits.attributes.int",
                    LOW_INT,
                    demon.traits.attributes.unwrap_or_default().int
                )
            );
        }
        Ok(Self {
            skill,
            pow: sorcerer.current_pow(),
            full_pow: sorcerer.pow,
            cha: sorcerer.cha,
            charmed: sorcerer.charmed,
            rulings: *rulings,
            controlled: sorcerer
                .controlled()
                .map(|demon| ControlledDemon { name: demon.name.clone(), pow: demon.pow })
                .collect(),
            demon: demon.clone(),
            plan: plan.clone(),
        })
    }

    #[inline]
    fn rulings_in_force<'a>(summoner: &Sorcerer, rulings: &'a Rulings) -> Cow<'a, Rulings> {
        rulings.over(summoner.house_rules.as_deref())
    }

    fn specimens() -> [Scenario<Self>; 3] {
        crate::specimens::build_demon_scenarios()
    }

    fn bestiary() -> Vec<Known<Demon>> {
        crate::bestiary::list_demons()
    }

    fn price(&self) -> String {
        match self.plan.get_sacrifice(self.demon.class) {
            Sacrifice::None => "nothing".into(),
            sacrifice => format!("1 {}", sacrifice.name().replace('-', " ")),
        }
    }

    fn casting_time(&self) -> CastingTime {
        match self.plan.hours {
            _ if self.plan.impromptu => CastingTime::Takes(dice!("2d10"), TimeUnit::Minutes),
            Some(hours) => CastingTime::fixed(hours as u16, TimeUnit::Hours),
            None => CastingTime::NotGiven,
        }
    }

    fn settle(&self, summoned: &Performed<Self>, sorcerer: Draft<'_, Sorcerer>) {
        let Self { demon, plan, controlled, .. } = self;
        sorcerer.open().apply_summoning(demon, plan, controlled, summoned, summoned.detail());
    }
}
