//! The outcome of the ritual, and its fate and measures.

use rules_core::{Fate, Measures, Outcome, record, vocabulary};

vocabulary! {
    /// How a summoning ends.
    pub enum Ending {
        /// The demon comes, bound to the caster.
        Bound = "bound",
        /// Nothing comes.
        Nothing = "nothing",
        /// The demon comes unbound, and fights the party to the death.
        Calamity = "calamity",
    }
}

record! {
    /// The outcome of a summoning.
    #[derive(Copy, PartialOrd, Ord, Hash)]
    pub struct Summoned {
        /// How the summoning ended.
        ending: Ending,
        /// The points of CON sacrificed.
        con_spent: i32 where 0..=998,
    }
}

impl Outcome for Summoned {
    type Result = Ending;

    fn result(&self) -> Ending {
        self.ending
    }

    fn fate(&self) -> Fate {
        match self.ending {
            Ending::Bound => Fate::Bound,
            Ending::Nothing => Fate::Absent,
            Ending::Calamity => Fate::Loose,
        }
    }

    fn measures(&self) -> Measures {
        [("con_spent", self.con_spent)].into()
    }
}
