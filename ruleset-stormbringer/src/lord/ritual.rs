//! The ritual `stormbringer-lord`: its rolls, and the checks on its inputs.

use alloc::{format, string::String, vec::Vec};
use core::ops::ControlFlow::{self, Break};

use rules_core::{
    About, CastingTime, Draft, Inputs, Known, NoSwitches, Performed, Procedure, Refusal, Ritual,
    Scenario, Table, engine::names::same_name, ensure,
};

use super::{Avatar, Ending, Kind, Lord, Plan};
use crate::{Sorcerer, messages, rolls::roll_percentage};

/// The ritual `stormbringer-lord`: one d100. Its detail is the avatar that appears, if any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summoning {
    pow: i32,
    cha: i32,
    melnibonean: bool,
    pub(super) avatar: Option<Avatar>,
    lord: Lord,
    plan: Plan,
}

impl Procedure for Summoning {
    type State = ();
    type Output = Ending;
    type Detail = Option<Avatar>;

    #[inline]
    fn step(&self, (): (), table: &mut impl Table<Detail = Option<Avatar>>) -> ControlFlow<Ending> {
        let Plan { human_sacrifices, chance, lawful_cause, modifier, chaos_abroad, .. } = self.plan;
        let chance = match self.lord.kind {
            Kind::ElementalRuler => table.figure("POW", self.pow) + table.term("CHA", self.cha),
            Kind::ChaosLord => {
                table.figure("POW", self.pow)
                    + table.term("sacrifices", human_sacrifices.unwrap_or(0))
            }
            Kind::BeastLord | Kind::LawLord => table.figure("chance", chance.unwrap_or(0)),
        } + table.term("modifier", modifier);
        if !roll_percentage(table, "summoning", chance) {
            return Break(Ending::Nothing);
        }
        table.note(|avatar| *avatar = self.avatar);
        Break(match self.lord.kind {
            Kind::BeastLord if self.melnibonean => Ending::Helps,
            Kind::LawLord if lawful_cause == Some(true) || chaos_abroad => Ending::Helps,
            _ => Ending::Listens,
        })
    }
}

impl Ritual for Summoning {
    type Summoner = Sorcerer;
    type Demon = Lord;
    type Plan = Plan;
    type Rulings = NoSwitches;

    const ABOUT: About = About {
        id: "stormbringer-lord",
        title: "An Elemental Ruler, a Beast Lord, or a Lord of Law or Chaos",
        rulings: crate::rulings::LORD,
        example: concat!(include_str!("example.toml"), include_str!("../sorcerer.toml")),
        ..crate::Summoning::ABOUT
    };
    const SETTLES_WITHOUT_DETAIL: bool = true;

    fn from_valid(inputs: Inputs<'_, Self>) -> Result<Self, Refusal> {
        let Inputs { summoner: sorcerer, demon: lord, plan, .. } = inputs;
        let kind = lord.kind;
        ensure!(!lord.name.trim().is_empty(), messages::blank_name("demon.name"));
        sorcerer.ensure_rank(match kind {
            Kind::ElementalRuler => 3,
            Kind::BeastLord => 4,
            Kind::LawLord | Kind::ChaosLord => 5,
        })?;
        let chance_is_input = matches!(kind, Kind::BeastLord | Kind::LawLord);
        Refusal::check_required_for(
            "plan.human_sacrifices",
            &plan.human_sacrifices,
            kind == Kind::ChaosLord,
            "a Lord of Chaos",
        )?;
        Refusal::check_required_for(
            "plan.chance",
            &plan.chance,
            chance_is_input,
            "a Beast Lord or a Lord of Law",
        )?;
        Refusal::check_required_for(
            "plan.lawful_cause",
            &plan.lawful_cause,
            kind == Kind::LawLord,
            "a Lord of Law",
        )?;
        ensure!(
            !plan.chaos_abroad || kind == Kind::LawLord,
            messages::only_for_law_lord("plan.chaos_abroad", kind)
        );
        ensure!(
            plan.knows_rune || kind != Kind::BeastLord,
            messages::rune_unknown("plan.knows_rune")
        );
        Ok(Self {
            pow: sorcerer.current_pow(),
            cha: sorcerer.cha,
            melnibonean: sorcerer.melnibonean,
            avatar: Avatar::of(kind, sorcerer),
            lord: lord.clone(),
            plan: plan.clone(),
        })
    }

    fn specimens() -> [Scenario<Self>; 3] {
        crate::specimens::build_lord_scenarios()
    }

    fn bestiary() -> Vec<Known<Lord>> {
        crate::bestiary::list_lords()
    }

    fn price(&self) -> String {
        match self.plan.human_sacrifices {
            None => "nothing".into(),
            Some(1) => "1 human".into(),
            Some(humans) => format!("{humans} humans"),
        }
    }

    fn casting_time(&self) -> CastingTime {
        CastingTime::NotGiven
    }

    fn settle(&self, ending: &Performed<Self>, sorcerer: Draft<'_, Sorcerer>) {
        let (sorcerer, Lord { kind, name }) = (sorcerer.open(), &self.lord);
        sorcerer.interrupt_rest();
        let is_new_bond = !sorcerer.bonds.iter().any(|bond| same_name(bond, name));
        if *kind == Kind::ChaosLord && **ending != Ending::Nothing && is_new_bond {
            sorcerer.bonds.push(name.clone());
        }
    }
}
