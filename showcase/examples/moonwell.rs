//! Moonwell, an invented game. Drop coins in a well and roll 2d6 + Lore + coins - the spirit's
//! depth: 10 or more and it serves, 7 or more and it talks, 3 or less and it climbs out angry.

use rules_core::{runtime::Registry, *};

record! {
    /// One who calls down wells.
    pub struct Caller {
        /// Knowledge of the deep.
        lore: i32 where 0..=5,
    }
}

record! {
    /// What lives down there.
    pub struct Spirit {
        /// How far down.
        depth: i32 where 0..=9,
    }
}

record! {
    /// What the caller decides.
    pub struct Plan {} optional {
        /// Each adds 1 to the roll. No more than the caller's Lore.
        coins: i32 where 0..=5 = 0,
    }
}

vocabulary! {
    /// How a calling ends.
    pub enum Ending {
        /// The spirit climbs out, angry.
        Angry = "angry",
        /// The water stays still.
        Still = "still",
        /// A voice answers.
        Voice = "voice",
        /// The spirit grants a boon.
        Boon = "boon",
    }
}

impl Summoner for Caller {
    fn sheet(&self) -> Sheet {
        Sheet::default().number("Lore", self.lore)
    }
}

impl DemonTemplate for Spirit {
    fn sheet(&self) -> Sheet {
        Sheet::default().number("depth", self.depth)
    }
}

impl Outcome for Ending {
    type Result = Self;

    fn result(&self) -> Self {
        *self
    }

    fn fate(&self) -> Fate {
        match self {
            Self::Angry => Fate::Loose,
            Self::Still => Fate::Absent,
            Self::Voice => Fate::Parley,
            Self::Boon => Fate::Serving,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Calling {
    lore: i32,
    coins: i32,
    depth: i32,
}

impl Throw for Calling {
    type Output = Ending;

    fn throw(&self, table: &mut impl Table) -> Ending {
        let bonus = table.term("Lore", self.lore)
            + table.term("coins", self.coins)
            + table.term("depth", -self.depth);
        match table.roll("calling", dice!("2d6")) + bonus {
            ..=3 => Ending::Angry,
            4..=6 => Ending::Still,
            7..=9 => Ending::Voice,
            10.. => Ending::Boon,
        }
    }
}

impl Ritual for Calling {
    type Summoner = Caller;
    type Demon = Spirit;
    type Plan = Plan;
    type Rulings = NoSwitches;

    const ABOUT: About = About {
        id: "moonwell",
        game: "Moonwell",
        title: "Coins down a well, and 2d6",
        credit: "Invented for this guide",
        rulings: &[Ruling::ours("coins", "A caller may drop as many coins as they have Lore.")],
        example: "ritual = 'moonwell'\n[summoner]\nlore = 2\n[demon]\ndepth = 3\n[plan]\ncoins = 1\n",
    };

    fn from_valid(inputs: Inputs<'_, Self>) -> Result<Self, Refusal> {
        let (lore, coins) = (inputs.summoner.lore, inputs.plan.coins);
        ensure!(coins <= lore, Forbidden, "plan.coins", "may be at most the Lore of {lore}");
        Ok(Self { lore, coins, depth: inputs.demon.depth })
    }

    fn specimens() -> [Scenario<Self>; 3] {
        [1, 3, 5].map(|lore| Scenario::new(Caller::new(lore), Spirit::new(3), Plan { coins: 1 }))
    }

    fn price(&self) -> String {
        format!("{} in silver", self.coins)
    }

    fn casting_time(&self) -> CastingTime {
        CastingTime::Takes(dice!("1d6"), TimeUnit::Minutes)
    }
}

fn main() -> std::process::ExitCode {
    summon_cli::run(Registry::default().add::<Calling>())
}

#[test]
fn it_conforms() {
    conformance::check_ritual::<Calling>().unwrap();
}
