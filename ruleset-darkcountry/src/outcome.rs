//! The outcome of the ritual, and its fate and measures.

use rules_core::{Fate, Harm, Measures, Outcome, record, vocabulary};

vocabulary! {
    /// The demon's reaction, which is rolled whether or not it comes.
    pub enum Reaction {
        /// 2 or less.
        Friendly = "friendly",
        /// 3 to 5.
        Indifferent = "indifferent",
        /// 6 to 8.
        Neutral = "neutral",
        /// 9 to 11.
        Unfriendly = "unfriendly",
        /// 12 or more.
        Hostile = "hostile",
    }
}

vocabulary! {
    /// How a conjuring ends.
    pub enum Ending {
        /// The demon comes, friendly, and will answer for little in return.
        Friendly = "friendly",
        /// The demon comes, indifferent, and will hear an offer.
        Indifferent = "indifferent",
        /// The demon comes, neutral, and will hear an offer.
        Neutral = "neutral",
        /// The demon comes, unfriendly, but will hear an offer.
        Unfriendly = "unfriendly",
        /// The demon comes and attacks at once.
        Attack = "attack",
        /// Nothing comes, but the demon looks kindly on the conjurer.
        Favour = "favour",
        /// Nothing comes.
        Nothing = "nothing",
        /// Nothing comes, and the demon curses the conjurer.
        Curse = "curse",
    }
}

record! {
    /// The outcome of a conjuring.
    #[derive(Copy, PartialOrd, Ord, Hash)]
    pub struct Conjured {
        /// Whether the demon came.
        came: bool,
        /// The demon's reaction.
        reaction: Reaction,
        /// The favour bonus gained by this conjuring.
        favour_gained: i32 where 0..=999,
    }
}

impl Outcome for Conjured {
    type Result = Ending;

    fn result(&self) -> Ending {
        match (self.came, self.reaction) {
            (true, Reaction::Friendly) => Ending::Friendly,
            (true, Reaction::Indifferent) => Ending::Indifferent,
            (true, Reaction::Neutral) => Ending::Neutral,
            (true, Reaction::Unfriendly) => Ending::Unfriendly,
            (true, Reaction::Hostile) => Ending::Attack,
            (false, Reaction::Friendly) => Ending::Favour,
            (false, Reaction::Hostile) => Ending::Curse,
            (false, _) => Ending::Nothing,
        }
    }

    fn fate(&self) -> Fate {
        match self.result() {
            Ending::Friendly => Fate::Serving,
            Ending::Indifferent | Ending::Neutral | Ending::Unfriendly => Fate::Parley,
            Ending::Attack => Fate::Loose,
            Ending::Favour | Ending::Nothing | Ending::Curse => Fate::Absent,
        }
    }

    fn harm(&self) -> Harm {
        if self.result() == Ending::Curse { Harm::Lasting } else { Harm::None }
    }

    fn measures(&self) -> Measures {
        [("favour_gained", self.favour_gained)].into()
    }
}
