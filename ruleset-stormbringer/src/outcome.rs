//! The outcome of summoning a lesser demon.

use alloc::vec::Vec;

use rules_core::{Fate, Harm, Measures, Outcome, Summary, record, vocabulary};
use serde::{Serialize, Serializer};

vocabulary! {
    /// How the summoning of a lesser demon ends.
    pub enum Ending {
        /// The demon is bound.
        Bound = "bound",
        /// The demon is bound with a critical, against POW at least the sorcerer's own.
        Mastered = "mastered",
        /// The demon promises one service.
        Promised = "promised",
        /// The demon promises one service, and means to break its word.
        Faithless = "faithless",
        /// Nothing comes.
        Nothing = "nothing",
        /// The binding fails, and the demon goes home.
        Fled = "fled",
        /// The binding fails, and the demon is destroyed trying to possess the sorcerer.
        Destroyed = "destroyed",
        /// The binding fails, and the demon attacks.
        Attacks = "attacks",
        /// The binding fails, and the demon possesses the sorcerer.
        Possesses = "possesses",
    }
}

impl Ending {
    /// Whether the binding failed, which starts a revolt.
    pub(crate) fn is_failed_binding(self) -> bool {
        matches!(self, Self::Fled | Self::Destroyed | Self::Attacks | Self::Possesses)
    }
}

record! {
    /// The outcome of summoning a lesser demon.
    #[derive(Copy, PartialOrd, Ord, Hash)]
    pub struct Summoned {
        /// How the summoning ended for the new demon.
        ending: Ending,
        /// The change in permanent POW.
        pow_change: i32 where -1..=3,
        /// The number of previously bound demons that broke free.
        broke_free: i32 where 0..=1000,
    }
}

/// The details of a rolled summoning that its odds do not distinguish.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Aftermath {
    /// The demon's POW, if it came.
    pub demon_pow: Option<i32>,
    /// Whether a triangle of Law keeps attackers from reaching the sorcerer.
    pub triangle: bool,
    /// The previously bound demons that broke free.
    pub runaways: Runaways,
}

/// The demons that broke free, as indices into
/// [`Sorcerer::controlled`](crate::Sorcerer::controlled) before the summoning. It is a bit set, so
/// that a roll does not allocate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Runaways([u64; 8]);

impl Runaways {
    /// Whether the demon at `index` broke free.
    pub fn contains(&self, index: usize) -> bool {
        self.0.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// The index of each demon that broke free, in ascending order.
    pub fn indices(&self) -> Vec<usize> {
        (0..self.0.len() * 64).filter(|index| self.contains(*index)).collect()
    }

    /// Adds `index`. It is under 512, since CHA is at most 999 and the limit is half of CHA.
    pub(crate) fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }
}

impl Serialize for Runaways {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.indices().serialize(serializer)
    }
}

impl Summoned {
    /// An outcome with `ending`, no change in POW and no runaways.
    #[inline]
    pub(crate) fn from_ending(ending: Ending) -> Self {
        Self { ending, pow_change: 0, broke_free: 0 }
    }
}

impl Outcome for Summoned {
    type Result = Ending;

    fn result(&self) -> Ending {
        self.ending
    }

    fn fate(&self) -> Fate {
        match self.ending {
            Ending::Bound | Ending::Mastered => Fate::Bound,
            Ending::Promised => Fate::Serving,
            Ending::Nothing => Fate::Absent,
            Ending::Fled | Ending::Destroyed => Fate::Dismissed,
            Ending::Faithless | Ending::Attacks | Ending::Possesses => Fate::Loose,
        }
    }

    fn harm(&self) -> Harm {
        if self.ending.is_failed_binding() { Harm::Lasting } else { Harm::None }
    }

    fn measures(&self) -> Measures {
        [("pow_change", self.pow_change), ("broke_free", self.broke_free)].into()
    }

    fn appearance(&self) -> Summary {
        let ending = if self.ending == Ending::Faithless { Ending::Promised } else { self.ending };
        Self { ending, ..*self }.summary()
    }
}
