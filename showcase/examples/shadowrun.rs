//! Summoning a spirit in Shadowrun, 5th edition, by Catalyst Game Labs. A d6 hits on 5 or 6.

use rules_core::{runtime::Registry, *};
use std::ops::ControlFlow::{self, Break, Continue};

record! {
    /// One who rerolls misses once, on both rolls.
    pub struct Magician {
        /** The dice to summon with. */ summoning: i32 where 1..=30,
        /** The dice to resist drain with. */ drain: i32 where 1..=30,
        /** Sets how much drain can be borne. */ body: i32 where 1..=12,
    }
}
record! {
    /// What is summoned.
    pub struct Spirit {
        /** Its dice, and the most summoning hits that count. */ force: i32 where 1..=12,
        /** Whether it adds half as many dice again, and its sixes explode. */ edge: bool,
    }
}
vocabulary! {
    /// How a summoning ends.
    pub enum Ending {
        /** The spirit owes a service for each net hit. */ Services = "services",
        /** The spirit resists. */ Resisted = "resisted",
        /** Drain knocks the magician out. */ Unconscious = "unconscious",
        /** Drain kills the magician. */ Dead = "dead",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Summoning(Magician, Spirit);

fn hits_with_reroll(table: &mut impl Table, what: &'static str, dice: i32) -> i32 {
    let hits = table.hits(what, dice!("d6").times(dice), 5);
    hits + table.hits(format!("{what} again"), dice!("d6").times(dice - hits), 5)
}

impl Procedure for Summoning {
    type State = Option<(bool, i32)>; // After the contest: whether it was won, and the drain.
    type Output = Ending;
    type Detail = ();

    fn step(&self, state: Self::State, table: &mut impl Table) -> ControlFlow<Ending, Self::State> {
        let Self(Magician { summoning, drain, body }, Spirit { force, edge }) = *self;
        let Some((won, due)) = state else {
            let ours = hits_with_reroll(table, "summoning", summoning).min(force);
            let (die, more) =
                if edge { (open_dice!("d6!"), force / 2) } else { (open_dice!("d6"), 0) };
            let theirs = table.hits_to("spirit", die.times(force + more), 5, 30); // 30 kill anyone.
            return Continue(Some((ours > theirs, table.figure("drain", (2 * theirs).max(2)))));
        };
        Break(match due - hits_with_reroll(table, "resisting", drain) - (8 + (body + 1) / 2) {
            beyond if beyond > body => Ending::Dead,
            0.. => Ending::Unconscious,
            _ if won => Ending::Services,
            _ => Ending::Resisted,
        })
    }
}

#[rustfmt::skip]
impl Outcome for Ending {
    type Result = Self;
    fn result(&self) -> Self { *self }
    fn fate(&self) -> Fate { if *self == Self::Services { Fate::Serving } else { Fate::Absent } }
    fn harm(&self) -> Harm { [Harm::None, Harm::None, Harm::Passing, Harm::Lasting][*self as usize] }
}
#[rustfmt::skip]
impl Summoner for Magician { fn sheet(&self) -> Sheet { Sheet::default().number("Body", self.body) } }
#[rustfmt::skip]
impl DemonTemplate for Spirit { fn sheet(&self) -> Sheet { Sheet::default().number("Force", self.force) } }

#[rustfmt::skip]
impl Ritual for Summoning {
    type Summoner = Magician;
    type Demon = Spirit;
    type Plan = NoSwitches;
    type Rulings = NoSwitches;
    const ABOUT: About = About {
        id: "shadowrun", game: "Shadowrun", title: "Opposed pools of d6, then drain",
        credit: "Shadowrun, 5th edition, by Catalyst Game Labs",
        rulings: &[Ruling::ours("drain-first", "A magician who falls gets no services.")],
        example: "ritual = 'shadowrun'\n[summoner]\nsummoning = 16\ndrain = 10\nbody = 3\n\
            [demon]\nforce = 12\nedge = true\n",
    };
    fn from_valid(it: Inputs<'_, Self>) -> Result<Self, Refusal> { Ok(Self(it.summoner.clone(), it.demon.clone())) }
    fn specimens() -> [Scenario<Self>; 3] {
        [2, 4, 6].map(|n| Scenario::new(Magician::new(n + 2, n, 3), Spirit::new(4, false), NoSwitches {}))
    }
    fn price(&self) -> String { "drain".into() }
    fn casting_time(&self) -> CastingTime { CastingTime::NotGiven }
}

fn main() -> std::process::ExitCode {
    summon_cli::run(Registry::default().add::<Summoning>())
}
