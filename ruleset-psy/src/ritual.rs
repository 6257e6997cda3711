//! The ritual, in the order of the rulebook.

use alloc::{borrow::Cow, format, string::String, vec::Vec};

use rules_core::{
    About, CastingTime, Draft, Inputs, Known, Performed, Refusal, Ritual, Scenario, Table, Throw,
    TimeUnit, data::Overlay, dice, ensure, roster,
};

use crate::{Caster, Demon, Ending, Plan, Rank, Rulings, Summoned, messages};

/// The ritual `psy`: one d100 against the summoning score.
///
/// ```
/// use ruleset_psy::{Summoning, prelude::*};
///
/// let (_, log) = Summoning::specimens()[0].prepare()?.resolve(&[55])?;
/// assert!(log.to_string().starts_with("4 x PSY 52, level +1, CON sacrificed +2, score 55"));
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summoning {
    psy: i32,
    psy_multiplier: i32,
    level: i32,
    sacrifice_bonus: i32,
    rank_modifier: i32,
    calamity_from: i32,
    quick_casting: bool,
    demon: Demon,
    plan: Plan,
}

impl Throw for Summoning {
    type Output = Summoned;

    #[inline(always)]
    fn throw(&self, table: &mut impl Table) -> Summoned {
        let multiplier = self.psy_multiplier;
        let score = table
            .figure(("psy", format_args!("{multiplier} x PSY")), multiplier * self.psy)
            + table.term("level", self.level)
            + table.term("CON sacrificed", self.sacrifice_bonus)
            + table.term("rank", self.rank_modifier)
            + table.term("modifier", self.plan.modifier);
        table.figure("score", score);

        let max_safe_roll = self.calamity_from - 1;
        let rows = [(score.min(max_safe_roll), Ending::Bound), (max_safe_roll, Ending::Nothing)];
        let ending = table.chart("summoning", dice!("d100"), &rows, Ending::Calamity);
        Summoned { ending, con_spent: self.plan.con_sacrificed }
    }
}

impl Ritual for Summoning {
    type Summoner = Caster;
    type Demon = Demon;
    type Plan = Plan;
    type Rulings = Rulings;

    const ABOUT: About = About {
        id: "psy",
        game: "PSY",
        title: "A percentile summoning score, raised by sacrificing CON",
        credit: "A play group's draft on the Nefarious Nine blog, 2014",
        rulings: crate::rulings::RULINGS,
        example: include_str!("example.toml"),
    };

    fn from_valid(inputs: Inputs<'_, Self>) -> Result<Self, Refusal> {
        let Inputs { summoner, demon, plan, rulings, .. } = inputs;
        let max_sacrifice = summoner.current_con() - 1;
        ensure!(
            plan.con_sacrificed <= max_sacrifice,
            messages::sacrifice_too_large(
                "plan.con_sacrificed",
                max_sacrifice,
                plan.con_sacrificed
            )
        );
        Ok(Self {
            psy: summoner.psy,
            psy_multiplier: rulings.psy_multiplier,
            level: summoner.level,
            sacrifice_bonus: rulings.get_sacrifice_bonus(plan.con_sacrificed),
            rank_modifier: rulings.rank_modifiers[demon.rank as usize],
            calamity_from: rulings.calamity_from,
            quick_casting: rulings.quick_casting,
            demon: demon.clone(),
            plan: plan.clone(),
        })
    }

    #[inline]
    fn rulings_in_force<'a>(summoner: &Caster, rulings: &'a Rulings) -> Cow<'a, Rulings> {
        rulings.over(summoner.house_rules.as_deref())
    }

    fn specimens() -> [Scenario<Self>; 3] {
        crate::specimens::build_scenarios()
    }

    fn bestiary() -> Vec<Known<Demon>> {
        [Demon { rank: Rank::Major, name: "Demon of Anat".into() }.into()].into()
    }

    fn price(&self) -> String {
        match self.plan.con_sacrificed {
            0 => "nothing".into(),
            con => format!("{con} CON"),
        }
    }

    fn casting_time(&self) -> CastingTime {
        let rounds = match (self.demon.rank, self.quick_casting) {
            (Rank::Lesser, false) => dice!("1d3"),
            (Rank::Greater, false) => dice!("1d6+1"),
            (Rank::Major, false) => dice!("2d6"),
            (Rank::Lesser, true) => dice!("1"),
            (Rank::Greater, true) => dice!("1d4"),
            (Rank::Major, true) => dice!("2d4"),
        };
        CastingTime::Takes(rounds, TimeUnit::Rounds)
    }

    fn settle(&self, summoned: &Performed<Self>, caster: Draft<'_, Caster>) {
        let caster = caster.open();
        caster.con_lost += summoned.con_spent;
        if summoned.ending == Ending::Bound {
            let name =
                roster::make_unique_name(&self.demon.name, "demon", caster.iter_demon_names());
            caster.bound.push(Demon { name, rank: self.demon.rank });
        }
    }
}
