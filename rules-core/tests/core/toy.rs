//! A witch lights a candle and calls on 2d6 against her nerve. After a miss she may try once more,
//! which burns her. A spirit that comes is false on a secret 1 on a d4.

use std::{fmt, ops::ControlFlow};

use rules_core::{engine::Test, *};

record! {
    /// The summoner.
    pub struct Witch {
        /// What 2d6 must not exceed.
        steady_nerve: i32 where 2..=12,
    } optional {
        /// Her name.
        name: String = String::new(),
        /// Each ritual burns one.
        candles: i32 where 0..=13 = 3,
        /// Burns to heal, at one an hour.
        burns: i32 where 0..=9 = 0,
        /// Minutes towards the next.
        healing: i32 = 0,
        /// Whether she heals three times as fast.
        salved: bool = false,
        /// Who has come.
        spirits: Vec<Spirit> = Vec::new(),
    }
}

record! {
    /// The demon.
    pub struct Spirit {} optional {
        /// Its name.
        name: String = String::new(),
        /// Minutes until it leaves, or 0.
        stay: i32 where 0..=999 = 0,
        /// A secret.
        is_false: bool = false,
        /// Its weight.
        weight: Option<i32> where 1..=9 = None,
    }
}

record! {
    /// The plan.
    pub struct Plan {} optional {
        /// The standing order.
        after_a_miss: Next = Next::TryAgain,
        /// Added to her nerve.
        modifier: i32 where -20..=20 = 0,
        /// Dice that change nothing.
        flourish: Dice = dice!("1"),
    }
}

vocabulary! {
    /// What she does after a miss.
    pub enum Next {
        /// She tries again.
        TryAgain = "try-again",
        /// She stops.
        Stop = "stop",
    }
}

vocabulary! {
    /// How it ends.
    pub enum Ending {
        /// It is true.
        Faithful = "faithful",
        /// It is false.
        Faithless = "faithless",
        /// Nothing comes.
        Silence = "silence",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Called(pub Ending, pub i32);

impl Outcome for Called {
    type Result = Ending;

    fn result(&self) -> Ending {
        self.0
    }

    fn fate(&self) -> Fate {
        [Fate::Bound, Fate::Loose, Fate::Absent][self.0 as usize]
    }

    fn harm(&self) -> Harm {
        if self.1 > 1 { Harm::Passing } else { Harm::None }
    }

    fn measures(&self) -> Measures {
        [("tries", self.1)].into()
    }

    fn appearance(&self) -> Summary {
        Self(if self.0 == Ending::Silence { self.0 } else { Ending::Faithful }, self.1).summary()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Calling(i32, Spirit, Plan);

impl Procedure for Calling {
    type State = i32;
    type Output = Called;
    type Detail = Option<i32>;

    fn step(
        &self,
        missed: i32,
        table: &mut impl Table<Detail = Option<i32>>,
    ) -> ControlFlow<Called, i32> {
        let nerve = table.figure("nerve", self.0) + table.term("modifier", self.2.modifier);
        if table.under("calling", dice!("2d6"), nerve) {
            let heart = table.roll(secret("heart"), dice!("1d4"));
            table.note(|detail| *detail = Some(heart));
            ControlFlow::Break(Called(
                if heart == 1 { Ending::Faithless } else { Ending::Faithful },
                missed + 1,
            ))
        } else if missed == 0 && table.choose("next", self.2.after_a_miss) == Next::TryAgain {
            ControlFlow::Continue(1)
        } else {
            ControlFlow::Break(Called(Ending::Silence, missed + 1))
        }
    }
}

impl Summoner for Witch {
    fn sheet(&self) -> Sheet {
        Sheet::named(&self.name).number("candles", self.candles)
    }

    fn demons(&self) -> Vec<Sheet> {
        self.spirits.iter().map(Spirit::sheet).collect()
    }
}

impl DemonTemplate for Spirit {
    fn sheet(&self) -> Sheet {
        Sheet::named(&self.name).flag("false", self.is_false)
    }
}

pub const EXAMPLE: &str = "ritual = 'candle'\n[summoner]\nsteady_nerve = 6\n[demon]\n";

pub fn scenario(nerve: i32) -> Scenario<Calling> {
    Scenario::new(Witch::new(nerve), Spirit::default(), Plan::default())
}

impl Ritual for Calling {
    type Summoner = Witch;
    type Demon = Spirit;
    type Plan = Plan;
    type Rulings = NoSwitches;

    const ABOUT: About = About {
        id: "candle",
        game: "Candle",
        title: "A toy",
        credit: "",
        rulings: &[
            Ruling::text("a", ""),
            Ruling::ours("b", "").switched_by("x"),
            Ruling::ours("c", "").beyond_ritual(),
        ],
        example: EXAMPLE,
    };

    fn from_valid(inputs: Inputs<'_, Self>) -> Result<Self, Refusal> {
        ensure!(inputs.summoner.candles > 0, Forbidden, "summoner.candles", "none are left");
        Ok(Self(inputs.summoner.steady_nerve, inputs.demon.clone(), inputs.plan.clone()))
    }

    fn specimens() -> [Scenario<Self>; 3] {
        [4, 6, 12].map(scenario)
    }

    fn price(&self) -> String {
        "1 candle".into()
    }

    fn casting_time(&self) -> CastingTime {
        CastingTime::fixed(1, TimeUnit::Hours)
    }

    fn settle(&self, called: &Performed<Self>, witch: Draft<'_, Witch>) {
        let witch = witch.open();
        witch.candles -= 1;
        witch.burns += called.1 - 1;
        if called.0 != Ending::Silence {
            witch
                .spirits
                .push(Spirit { is_false: called.0 == Ending::Faithless, ..self.1.clone() });
            roster::make_names_unique(
                witch.spirits.iter_mut().map(|spirit| &mut spirit.name),
                "spirit",
            );
        }
    }
}

variants! {
    /// What she does.
    pub enum Deed {
        /// The ritual.
        Call(Call<Calling>),
        /// Gets candles.
        Buy {
            /// How many.
            candle_count: i32 where 1..=13,
        },
        /// Rolls a d6 for nothing.
        Fidget,
    }
}

variants! {
    /// What happens.
    pub enum News {
        /// A secret.
        Deceived,
        /// A spirit goes.
        Left(String),
        /// The burns are gone.
        Healed,
    }
}

impl Event for News {
    fn is_secret(&self) -> bool {
        *self == Self::Deceived
    }
}

impl fmt::Display for News {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

impl Campaigner for Witch {
    const GAME: &'static str = "candle";

    type Action = Deed;
    type Event = News;

    fn act(witch: Draft<'_, Self>, deed: &Deed, stage: &mut Stage<'_, News>) -> Result<(), Halt> {
        let witch = witch.open();
        match deed {
            Deed::Call(call) => {
                if stage.cast(&call.prepare(witch)?, witch)?.0 == Ending::Faithless {
                    stage.emit_event(News::Deceived);
                }
            }
            Deed::Buy { candle_count } => witch.candles += candle_count,
            Deed::Fidget => {
                _ = stage
                    .run(&dice!("1d6"), |roll| Summary::of(Test::Success).with([("roll", *roll)]))?
            }
        }
        Ok(())
    }

    fn pass_time(witch: Draft<'_, Self>, passage: &mut Passage<News>) {
        let Self { burns, healing, salved, spirits, .. } = witch.open();
        passage.regain(burns, healing, 60, if *salved { 3 } else { 1 }, News::Healed);
        spirits.retain_mut(|spirit| {
            let leaves = passage.count_down(&mut spirit.stay);
            leaves
                .inspect(|minute| passage.emit_event(*minute, News::Left(spirit.name.clone())))
                .is_none()
        });
    }

    fn normalize_state(witch: Draft<'_, Self>) -> Result<(), Refusal> {
        roster::make_names_unique(
            witch.open().spirits.iter_mut().map(|spirit| &mut spirit.name),
            "spirit",
        );
        Ok(())
    }

    fn forget_secrets(witch: Draft<'_, Self>) {
        witch.open().spirits.iter_mut().for_each(|spirit| spirit.is_false = false);
    }
}

pub fn registry() -> runtime::Registry {
    runtime::Registry::with(&[|registry| _ = registry.add::<Calling>().add_campaign::<Witch>()])
}
