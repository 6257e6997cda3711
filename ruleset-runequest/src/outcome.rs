//! The outcome of the ritual, and its fate and measures.

use rules_core::{Fate, Harm, Measures, Outcome, record, vocabulary};

vocabulary! {
    /// How a summoning and binding ends.
    pub enum Ending {
        /// The wizard wins the contest, and the demon is bound.
        Bound = "bound",
        /// The summoning fails.
        Nothing = "nothing",
        /// The wizard chooses to dismiss the demon.
        GaveUp = "gave-up",
        /// The attempts run out, and the wizard must dismiss the demon.
        OutOfAttempts = "out-of-attempts",
        /// The wizard has too little POW left to go on, and must dismiss the demon.
        TooWeak = "too-weak",
        /// The wizard fumbles, and the sigil no longer holds the demon.
        Fumble = "fumble",
    }
}

record! {
    /// The outcome of a summoning and binding.
    #[derive(Copy, PartialOrd, Ord, Hash)]
    pub struct Contested {
        /// How the ritual ended.
        ending: Ending,
        /// The number of binding attempts made.
        attempts: i32 where 0..=999,
        /// The damage to personal POW.
        pow_damage: i32 where 0..=999,
        /// The permanent POW paid for strictures.
        pow_sacrificed: i32 where 0..=999,
    }
}

record! {
    /// The details of a performed binding, which its exact odds leave out.
    pub struct Contest {} optional {
        /// The demon's POW, if it came.
        demon_pow: Option<i32> where 1..=19998 = None,
        /// The POW damage that the reserve absorbed.
        reserve_spent: i32 where 0..=9999 = 0,
    }
}

impl Outcome for Contested {
    type Result = Ending;

    fn result(&self) -> Ending {
        self.ending
    }

    fn fate(&self) -> Fate {
        match self.ending {
            Ending::Bound => Fate::Bound,
            Ending::Nothing => Fate::Absent,
            Ending::GaveUp | Ending::OutOfAttempts | Ending::TooWeak => Fate::Dismissed,
            Ending::Fumble => Fate::Loose,
        }
    }

    fn harm(&self) -> Harm {
        if self.pow_damage > 0 { Harm::Passing } else { Harm::None }
    }

    fn measures(&self) -> Measures {
        let Self { attempts, pow_damage, pow_sacrificed, .. } = *self;
        [("attempts", attempts), ("pow_damage", pow_damage), ("pow_sacrificed", pow_sacrificed)]
            .into()
    }
}
