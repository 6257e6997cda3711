//! The outcome of an invocation.

use rules_core::{Dice, Fate, Harm, Measures, Outcome, Summary, dice, record, vocabulary};

/// The damage of [`Ending::PoisonGas`] in each combat round to one who breathes it, ignoring PRO.
pub const POISON_DAMAGE: Dice = dice!("1d6");

vocabulary! {
    /// How an invocation ends. The last nine are the rows of the failure table.
    pub enum Ending {
        /// A critical success: the creature comes to serve, at half the cost.
        Critical = "critical",
        /// The creature comes to serve.
        Success = "success",
        /// The elemental does not come.
        NoElemental = "no-elemental",
        /// Nothing comes.
        Nothing = "nothing",
        /// A heap of matter from the Netherhells fills the circle.
        NetherMatter = "nether-matter",
        /// The demon comes, uncontrolled.
        Uncontrolled = "uncontrolled",
        /// A demon of the GM's choice, with no more horns, comes uncontrolled.
        OtherDemon = "other-demon",
        /// A demon of the GM's choice, with 1d3 more horns, comes uncontrolled.
        GreaterDemon = "greater-demon",
        /// Fire roars up from the circle, and may set things alight.
        Flame = "flame",
        /// Poison gas rolls out: 1d6 damage a round to breathe, ignoring armour.
        PoisonGas = "poison-gas",
        /// The demon comes and only pretends to obey. It stays until sunset.
        Feigning = "feigning",
        /// Nothing comes, but an archdemon takes notice.
        Archdemon = "archdemon",
    }
}

record! {
    /// The outcome of an invocation.
    #[derive(Copy, PartialOrd, Ord, Hash)]
    pub struct Invoked {
        /// How the invocation ended.
        ending: Ending,
        /// The quality level, or 0 on a failure.
        quality: i32 where 0..=6,
        /// The arcane energy that the invocation cost.
        ae_spent: i32 where 0..=9999,
        /// The services that a success is owed before its quality levels.
        base_services: i32 where 0..=198,
    }
}

record! {
    /// The details of a rolled invocation that its odds do not distinguish.
    pub struct Aftermath {} optional {
        /// Whether circles of protection were drawn.
        protective_circles: bool = false,
        /// The number of horns of the greater demon that came instead.
        horns: Option<i32> where 1..=8 = None,
        /// Whether a fate point was spent.
        fate_point_spent: bool = false,
    }
}

impl Invoked {
    /// The services owed, before improvements: the base, and one for each quality level.
    pub fn services(&self) -> i32 {
        if self.quality == 0 { 0 } else { self.quality.saturating_add(self.base_services) }
    }

    /// Returns the outcome that players see for a feigning demon: a success at quality level 1.
    pub(crate) fn to_feigned(self) -> Self {
        Self { ending: Ending::Success, quality: 1, ..self }
    }
}

impl Outcome for Invoked {
    type Result = Ending;

    fn result(&self) -> Ending {
        self.ending
    }

    fn fate(&self) -> Fate {
        use Ending::*;
        match self.ending {
            Critical | Success => Fate::Serving,
            Uncontrolled | OtherDemon | GreaterDemon | Feigning => Fate::Loose,
            NoElemental | Nothing | NetherMatter | Flame | PoisonGas | Archdemon => Fate::Absent,
        }
    }

    fn harm(&self) -> Harm {
        match self.ending {
            Ending::Flame | Ending::PoisonGas => Harm::Passing,
            Ending::Archdemon => Harm::Lasting,
            _ => Harm::None,
        }
    }

    fn measures(&self) -> Measures {
        [("quality", self.quality), ("services", self.services()), ("ae_spent", self.ae_spent)]
            .into()
    }

    fn appearance(&self) -> Summary {
        match self.ending {
            Ending::Feigning => self.to_feigned().summary(),
            Ending::Archdemon => Self { ending: Ending::Nothing, ..*self }.summary(),
            // Players see one result for these three, since the demon's identity is secret.
            Ending::Uncontrolled | Ending::OtherDemon | Ending::GreaterDemon => {
                let mut visible = Self { ending: Ending::Uncontrolled, ..*self }.summary();
                visible.result.words = "A demon comes, uncontrolled.".into();
                visible
            }
            _ => self.summary(),
        }
    }
}
