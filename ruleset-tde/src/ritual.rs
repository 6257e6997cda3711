//! The ritual `tde`: its rolls, and the checks on its inputs.

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::{array, ops::ControlFlow};

use rules_core::{
    About, CastingTime, Draft, Inputs, Known, Named, Performed, Procedure, Refusal, Ritual,
    Scenario, Table, TimeUnit, data::Overlay, dice, engine::OpenDice, ensure, roster, secret,
};

use crate::{
    Aftermath, Checked, Creature, Ending, Invoked, Mage, Modification, Pact, Plan, Rulings,
    SkillCheck, check::CheckRoll, messages,
};

/// The first eight rows of the failure table, whose highest totals are the `failure_bands`. Any
/// higher total is [`Ending::Archdemon`].
const FAILURE_ROWS: [Ending; 8] = [
    Ending::Nothing,
    Ending::NetherMatter,
    Ending::Uncontrolled,
    Ending::OtherDemon,
    Ending::GreaterDemon,
    Ending::Flame,
    Ending::PoisonGas,
    Ending::Feigning,
];

/// The ritual `tde`: a 3d20 check and, if a demon's fails, the GM's secret roll.
///
/// ```
/// use ruleset_tde::{Invocation, prelude::*};
///
/// let odds = Invocation::specimens()[0].prepare()?.odds()?;
/// assert_eq!(odds.harms().of(&Harm::Lasting).to_string(), "87/80000");
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invocation {
    check: SkillCheck,
    /// The arcane energy that a plain success costs.
    cost: i32,
    base_services: i32,
    failure_dice: OpenDice,
    botch_shift: i32,
    failure_table: [(i32, Ending); 8],
    creature: Creature,
    plan: Plan,
}

impl Procedure for Invocation {
    type State = ();
    type Output = Invoked;
    type Detail = Aftermath;

    #[inline(always)]
    fn step(&self, (): (), table: &mut impl Table<Detail = Aftermath>) -> ControlFlow<Invoked> {
        table.note(|aftermath| aftermath.protective_circles = self.plan.protective_circles);
        sum_modifiers(&self.creature, &self.plan, |source, value| table.term(source, value));
        let CheckRoll { checked, fate_point_spent } = self.check.roll(table);
        table.note(|aftermath| aftermath.fate_point_spent = fate_point_spent);

        let half_cost = (self.cost + 1) / 2;
        let (ending, ae_spent) = match checked {
            Checked::Critical(_) => (Ending::Critical, half_cost),
            Checked::Success(_) => (Ending::Success, self.cost),
            _ if !self.creature.kind.is_demon() => (Ending::NoElemental, half_cost),
            _ => (self.roll_failure(checked == Checked::Botch, table), half_cost),
        };
        let (quality, base_services) = (checked.quality(), self.base_services);
        ControlFlow::Break(Invoked { ending, quality, ae_spent, base_services })
    }
}

/// Sums the modifiers to the three attributes. Each passes through `log_term` with its label.
#[inline]
fn sum_modifiers(
    creature: &Creature,
    plan: &Plan,
    mut log_term: impl FnMut(&'static str, i32) -> i32,
) -> i32 {
    log_term("difficulty", creature.invocation_difficulty)
        + plan
            .modifications
            .iter()
            .map(|modification| log_term(modification.name(), modification.modifier()))
            .sum::<i32>()
        + log_term("modifier", plan.modifier)
}

impl Invocation {
    /// Rolls in secret on the failure table, and then for the horns of any greater demon.
    #[inline(always)]
    fn roll_failure(&self, botched: bool, table: &mut impl Table<Detail = Aftermath>) -> Ending {
        let botch = table.term(secret("botch"), if botched { self.botch_shift } else { 0 });
        let (dice, rows) = (self.failure_dice, &self.failure_table);
        let ending =
            table.chart_plus(secret("failure table"), dice, botch, rows, Ending::Archdemon);
        if ending == Ending::GreaterDemon {
            let horns =
                self.creature.horns.unwrap_or(0) + table.roll(secret("extra horns"), dice!("1d3"));
            table.note(|aftermath| aftermath.horns = Some(horns));
        }
        ending
    }
}

impl Ritual for Invocation {
    type Summoner = Mage;
    type Demon = Creature;
    type Plan = Plan;
    type Rulings = Rulings;

    const ABOUT: About = About {
        id: "tde",
        game: "The Dark Eye",
        title: "A 3d20 check for services, with a secret failure table",
        credit: "The Dark Eye, 5th edition, by Ulisses Spiele",
        rulings: crate::rulings::RULINGS,
        example: include_str!("example.toml"),
    };
    const SETTLES_WITHOUT_DETAIL: bool = true;

    fn from_valid(inputs: Inputs<'_, Self>) -> Result<Self, Refusal> {
        let Inputs { summoner: mage, demon: creature, plan, rulings, .. } = inputs;
        creature.check_consistency().map_err(|refusal| refusal.under("demon"))?;
        plan.check_modifications(mage.skill_rating, mage.extra_modifications)?;
        ensure!(
            creature.kind.is_demon() || plan.element_at_hand,
            messages::element_absent("plan.element_at_hand")
        );

        let attributes = [mage.courage, mage.charisma, mage.constitution];
        let modifier = sum_modifiers(creature, plan, |_, value| value);
        let check = SkillCheck::new(attributes, mage.skill_rating, modifier, rulings)
            .map_err(|refusal| refusal.under("summoner"))?;
        let has_fate_point = mage.fate_points > 0 || !plan.fate_point;
        ensure!(has_fate_point, messages::no_fate_points("plan.fate_point"));

        let cost = match if creature.kind.is_major() { 32 } else { 16 } {
            cost if plan.has_modification(Modification::Force) => cost * 2,
            cost if plan.has_modification(Modification::ReduceCost) => cost / 2,
            cost => cost,
        } + plan.cost_change;
        ensure!(cost >= 1, messages::cost_too_low("plan.cost_change", cost));
        let available = mage.arcane_energy;
        ensure!(
            available >= cost,
            messages::energy_too_low("summoner.arcane_energy", cost, available)
        );
        Ok(Self {
            check: check.with_fate_point(plan.fate_point),
            cost,
            base_services: rulings.base_services + mage.extra_services,
            failure_dice: rulings.failure_dice,
            botch_shift: rulings.botch_shift,
            failure_table: array::from_fn(|row| (rulings.failure_bands[row], FAILURE_ROWS[row])),
            creature: creature.clone(),
            plan: plan.clone(),
        })
    }

    #[inline]
    fn rulings_in_force<'a>(summoner: &Mage, rulings: &'a Rulings) -> Cow<'a, Rulings> {
        rulings.over(summoner.house_rules.as_deref())
    }

    fn specimens() -> [Scenario<Self>; 3] {
        crate::specimens::build_scenarios()
    }

    fn bestiary() -> Vec<Known<Creature>> {
        let irrhalk = Creature { horns: None, ..Creature::irrhalk(1) };
        [
            Creature::gotongi().into(),
            Creature::heshthot().into(),
            Known::from(irrhalk).needing(&["horns"]),
            Creature::fire_spirit().into(),
            Creature::fire_djinn().into(),
        ]
        .into()
    }

    fn price(&self) -> String {
        format!(
            "{} AE{}",
            self.cost,
            if self.plan.fate_point { ", perhaps a fate point" } else { "" }
        )
    }

    fn casting_time(&self) -> CastingTime {
        use TimeUnit::{Hours, Minutes};
        const DURATION_STEPS: [(u16, TimeUnit); 5] =
            [(5, Minutes), (30, Minutes), (2, Hours), (8, Hours), (16, Hours)];
        let step = if self.creature.kind.is_major() { 3 } else { 1 }
            + usize::from(self.plan.has_modification(Modification::LongerTime))
            - usize::from(self.plan.has_modification(Modification::ShorterTime));
        let (amount, unit) = DURATION_STEPS[step];
        CastingTime::fixed(amount, unit)
    }

    fn settle(&self, invoked: &Performed<Self>, mage: Draft<'_, Mage>) {
        let mage = mage.open();
        mage.arcane_energy -= invoked.ae_spent;
        mage.fate_points -= i32::from(invoked.detail().fate_point_spent);
        mage.noticed |= invoked.ending == Ending::Archdemon;

        let feigning = invoked.ending == Ending::Feigning;
        let apparent = if feigning { invoked.to_feigned() } else { **invoked };
        if apparent.services() > 0 {
            let name = roster::make_unique_name(
                &self.creature.name,
                "creature",
                mage.creature_names().chain(&mage.turned),
            );
            let pact = Pact::new(Creature { name, ..self.creature.clone() }, apparent.services());
            let quality_to_trade = apparent.quality.min(pact.services - 1);
            mage.pacts.push(Pact { quality_to_trade, feigning, ..pact });
        }
    }
}
