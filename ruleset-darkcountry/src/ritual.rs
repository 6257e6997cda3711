//! The ritual, in the order of the rulebook.

use alloc::{borrow::Cow, string::String, vec::Vec};

use rules_core::{
    About, CastingTime, Dice, Draft, Fate, Inputs, Known, Outcome, Performed, Refusal, Ritual,
    Scenario, Table, Throw, data::Overlay, engine::Test, ensure, secret,
};

use crate::{
    Alignment, Audience, Class, Conjured, Conjurer, Demon, Ending, Entry, Plan, Reaction, Rulings,
    messages,
};

/// The ritual `darkcountry`: a d20 to bring the demon, then its reaction whether it came or not.
///
/// ```
/// use ruleset_darkcountry::{Conjuring, Ending, prelude::*};
///
/// let (conjured, _) = Conjuring::specimens()[0].prepare()?.resolve(&[1, 2])?;
/// assert_eq!(conjured.result(), Ending::Favour);
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conjuring {
    class: Class,
    level: i32,
    charisma: i32,
    alignment: Alignment,
    pious: bool,
    wicked: bool,
    favoured: bool,
    /// The lowest total of the conjuring dice that succeeds.
    min_roll: i32,
    demon: Demon,
    plan: Plan,
    rulings: Rulings,
}

impl Throw for Conjuring {
    type Output = Conjured;

    #[inline(always)]
    fn throw(&self, table: &mut impl Table) -> Conjured {
        let came = if self.plan.spoiled {
            table.remark(secret("the rite is spoiled"));
            false
        } else if self.plan.true_name {
            table.remark("its true name brings it");
            true
        } else {
            self.roll_conjuring(table)
        };
        let reaction = self.roll_reaction(table);
        let gains_favour = !came && reaction == Reaction::Friendly && !self.favoured;
        Conjured {
            came,
            reaction,
            favour_gained: if gains_favour { self.rulings.favour } else { 0 },
        }
    }
}

impl Conjuring {
    /// Logs the modifiers, rolls the conjuring dice, and returns whether the demon comes.
    #[inline(always)]
    fn roll_conjuring(&self, table: &mut impl Table) -> bool {
        self.sum_modifiers(|source, value| table.term(source, value));
        let rows = [(self.min_roll - 1, Test::Failure)];
        table.chart("conjuring", self.rulings.conjuring_dice, &rows, Test::Success) == Test::Success
    }

    /// Sums the modifiers of the conjuring roll. Each passes through `term`, which may log it.
    #[inline(always)]
    fn sum_modifiers(&self, mut term: impl FnMut(&'static str, i32) -> i32) -> i32 {
        let level = match self.class {
            Class::Cleric | Class::Cultist | Class::MagicUser => term("level", self.level),
            _ => term("half level", self.level / 2),
        };
        let charisma = match self.charisma {
            ..=3 => -3,
            4..=5 => -2,
            6..=8 => -1,
            9..=12 => 0,
            13..=15 => 1,
            16..=17 => 2,
            18.. => 3,
        };
        let alignment = match self.alignment {
            Alignment::Lawful => 5,
            Alignment::Neutral => 0,
            Alignment::Chaotic => 3,
        };
        level
            + term("Charisma", charisma)
            + term("alignment", alignment)
            + term("pious", if self.pious { 5 } else { 0 })
            + term("wicked", if self.wicked { 2 } else { 0 })
            + term("favour", if self.favoured { self.rulings.favour } else { 0 })
            + term("hit dice", -self.demon.hit_dice)
            + term("modifier", self.plan.modifier)
    }

    /// Returns the lowest total of the conjuring dice that succeeds, allowing for natural rolls.
    fn compute_min_roll(&self) -> i32 {
        let Rulings { conjuring_dice: dice, target, natural_rolls, .. } = self.rulings;
        let mut min_roll = target - self.sum_modifiers(|_, value| value);
        if natural_rolls {
            let max_roll = dice.closed().map_or(i32::MAX, Dice::max);
            min_roll = min_roll.max(dice.base().min() + 1).min(max_roll);
        }
        min_roll
    }

    /// Rolls on the reaction table.
    #[inline(always)]
    fn roll_reaction(&self, table: &mut impl Table) -> Reaction {
        let adjustment = match self.charisma {
            _ if !self.rulings.reaction_uses_charisma => 0,
            ..=3 => 2,
            4..=8 => 1,
            9..=12 => 0,
            13..=17 => -1,
            18.. => -2,
        };
        let adjustment = table.term("Charisma on reaction", adjustment);
        let [friendly, indifferent, neutral, unfriendly] = self.rulings.reaction_bands;
        let rows = [
            (friendly, Reaction::Friendly),
            (indifferent, Reaction::Indifferent),
            (neutral, Reaction::Neutral),
            (unfriendly, Reaction::Unfriendly),
        ];
        table.chart_plus(
            "reaction",
            self.rulings.reaction_dice,
            adjustment,
            &rows,
            Reaction::Hostile,
        )
    }
}

impl Ritual for Conjuring {
    type Summoner = Conjurer;
    type Demon = Demon;
    type Plan = Plan;
    type Rulings = Rulings;

    const ABOUT: About = About {
        id: "darkcountry",
        game: "Dark Country",
        title: "A d20 conjuring for Labyrinth Lord, then the demon's reaction",
        credit: "The In Places Deep blog, 2012, on a formula from Zak S.",
        rulings: crate::rulings::RULINGS,
        example: include_str!("example.toml"),
    };

    fn from_valid(inputs: Inputs<'_, Self>) -> Result<Self, Refusal> {
        let Inputs { summoner, demon, plan, rulings, .. } = inputs;
        ensure!(!demon.name.trim().is_empty(), messages::blank_name("demon.name"));

        ensure!(summoner.audience.is_none(), messages::audience_in_progress("summoner.audience"));
        let Conjurer { class, level, charisma, alignment, pious, wicked, .. } = *summoner;
        let favoured = summoner.is_favoured_by(&demon.name);
        let (demon, plan, rulings) = (demon.clone(), plan.clone(), *rulings);
        let ritual = Self {
            min_roll: 0,
            class,
            level,
            charisma,
            alignment,
            pious,
            wicked,
            favoured,
            demon,
            plan,
            rulings,
        };
        Ok(Self { min_roll: ritual.compute_min_roll(), ..ritual })
    }

    #[inline]
    fn rulings_in_force<'a>(summoner: &Conjurer, rulings: &'a Rulings) -> Cow<'a, Rulings> {
        rulings.over(summoner.house_rules.as_deref())
    }

    fn specimens() -> [Scenario<Self>; 3] {
        crate::specimens::build_scenarios()
    }

    fn bestiary() -> Vec<Known<Demon>> {
        let Entry { name, hit_dice, .. } = Entry::valax();
        let armadeus = Known::only_by_name("Armadeus").needing(&["hit_dice"]);
        [Demon::new(name, hit_dice).into(), armadeus].into()
    }

    fn price(&self) -> String {
        "components, sacrifices".into()
    }

    fn casting_time(&self) -> CastingTime {
        CastingTime::NotGiven
    }

    fn settle(&self, conjured: &Performed<Self>, conjurer: Draft<'_, Conjurer>) {
        let (conjurer, demon) = (conjurer.open(), self.demon.name.clone());
        if matches!(conjured.fate(), Fate::Serving | Fate::Parley) {
            conjurer.audience = Some(Audience::new(demon, conjured.reaction));
        } else if conjured.result() == Ending::Curse {
            conjurer.cursed_by.push(demon);
        } else if conjured.result() == Ending::Favour && !conjurer.is_favoured_by(&demon) {
            conjurer.favoured_by.push(demon);
        }
    }
}
