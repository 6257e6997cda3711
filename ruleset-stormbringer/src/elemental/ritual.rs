//! The ritual `stormbringer-elemental`: its rolls, and the checks on its inputs.

use alloc::{string::String, vec::Vec};

use rules_core::{
    About, CastingTime, Draft, Inputs, Known, Named, NoSwitches, Performed, Refusal, Ritual,
    Scenario, Table, Throw, TimeUnit, dice, ensure, roster,
};

use super::{BoundElemental, Elemental, Ending, Intent, Plan};
use crate::{Sorcerer, messages, rolls::roll_percentage};

/// The ritual `stormbringer-elemental`: a skill roll, then a command or a binding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summoning {
    skill: i32,
    pow: i32,
    elemental: Elemental,
    plan: Plan,
}

impl Throw for Summoning {
    type Output = Ending;

    #[inline]
    fn throw(&self, table: &mut impl Table) -> Ending {
        let mut chance =
            table.figure("skill", self.skill) + table.term("modifier", self.plan.modifier);
        if self.plan.interrupted {
            chance = table.figure("interrupted", 0);
        }
        if !roll_percentage(table, "summoning", chance) {
            return Ending::Nothing;
        }
        if self.plan.intent == Intent::Command {
            return if self.plan.against.is_some() { Ending::Neutralised } else { Ending::Obeys };
        }
        let chance = table.figure("3 x POW", 3 * self.pow);
        if !roll_percentage(table, "binding", chance) {
            return Ending::Escaped;
        }
        let irritates = self
            .plan
            .irritation_chance
            .is_some_and(|chance| roll_percentage(table, "irritation", chance));
        if irritates { Ending::Irritated } else { Ending::Bound }
    }
}

impl Ritual for Summoning {
    type Summoner = Sorcerer;
    type Demon = Elemental;
    type Plan = Plan;
    type Rulings = NoSwitches;

    const ABOUT: About = About {
        id: "stormbringer-elemental",
        title: "A lesser elemental, commanded once or bound",
        rulings: crate::rulings::ELEMENTAL,
        example: concat!(include_str!("example.toml"), include_str!("../sorcerer.toml")),
        ..crate::Summoning::ABOUT
    };

    fn from_valid(inputs: Inputs<'_, Self>) -> Result<Self, Refusal> {
        let Inputs { summoner: sorcerer, demon: elemental, plan, .. } = inputs;
        sorcerer.ensure_rank(1)?;
        let skill = sorcerer.skills.get_required(elemental.element)?;
        ensure!(
            plan.element_at_hand,
            messages::element_absent("plan.element_at_hand", elemental.element)
        );
        let is_binding = plan.intent == Intent::Bind;
        ensure!(is_binding || plan.object.is_empty(), messages::only_for_binding("plan.object"));
        if let Some(against) = plan.against {
            ensure!(!is_binding, messages::only_for_command("plan.against"));
            elemental.element.ensure_destroys(against, "plan.against")?;
        }
        let (can_irritate, cases) = (
            is_binding && !sorcerer.bound_elementals.is_empty(),
            "binding a second or later elemental",
        );
        Refusal::check_required_for(
            "plan.irritation_chance",
            &plan.irritation_chance,
            can_irritate,
            cases,
        )?;
        Ok(Self {
            skill,
            pow: sorcerer.current_pow(),
            elemental: elemental.clone(),
            plan: plan.clone(),
        })
    }

    fn specimens() -> [Scenario<Self>; 3] {
        crate::specimens::build_elemental_scenarios()
    }

    fn bestiary() -> Vec<Known<Elemental>> {
        crate::bestiary::list_elementals()
    }

    fn price(&self) -> String {
        "nothing".into()
    }

    fn casting_time(&self) -> CastingTime {
        CastingTime::Takes(dice!("2d10"), TimeUnit::Minutes)
    }

    fn settle(&self, ending: &Performed<Self>, sorcerer: Draft<'_, Sorcerer>) {
        let (sorcerer, element) = (sorcerer.open(), self.elemental.element);
        sorcerer.interrupt_rest();
        match **ending {
            Ending::Bound | Ending::Irritated => {
                let existing_names = sorcerer.bound_elementals.iter().map(|other| &other.name);
                let (name, object) = (
                    roster::make_unique_name(&self.elemental.name, element.words(), existing_names),
                    self.plan.object.clone(),
                );
                sorcerer.bound_elementals.push(BoundElemental {
                    name,
                    object,
                    ..BoundElemental::new(element)
                });
            }
            Ending::Escaped => sorcerer.drain_pow_to_one(true),
            Ending::Obeys | Ending::Neutralised | Ending::Nothing => {}
        }
        if **ending == Ending::Irritated && !sorcerer.irritated.contains(&element) {
            sorcerer.irritated.push(element);
        }
    }
}
