//! The predicates on outcomes that every ruleset shares.

use alloc::{format, string::String};

use rules_engine::Named;

use crate::{Fate, Harm};

/// A predicate on an outcome's fate or harm, which applies to every ruleset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// The fate is not `absent`.
    Comes,
    /// The fate is `serving` or `bound`.
    Control,
    /// The outcome has this fate.
    Fate(Fate),
    /// The outcome has this harm.
    Harm(Harm),
}

impl Aspect {
    /// Each fate, and then each harm other than `none`.
    pub fn fates_and_harms() -> impl Iterator<Item = Self> + Clone {
        let fates = Fate::ALL.iter().copied().map(Self::Fate);
        fates.chain([Harm::Passing, Harm::Lasting].map(Self::Harm))
    }

    /// Every aspect, in display order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [Self::Comes, Self::Control]
            .into_iter()
            .chain(Self::fates_and_harms())
            .chain([Self::Harm(Harm::None)])
    }

    /// The name that a condition uses, such as `passing`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Comes => "comes",
            Self::Control => "control",
            Self::Fate(fate) => fate.name(),
            Self::Harm(harm) => harm.name(),
        }
    }

    /// The display name, such as `passing harm`.
    pub fn label(self) -> String {
        format!("{}{}", self.name(), if matches!(self, Self::Harm(_)) { " harm" } else { "" })
    }

    pub(crate) fn holds(self, fate: Option<Fate>, harm: Harm) -> bool {
        match self {
            Self::Comes => fate.is_some_and(Fate::came),
            Self::Control => fate.is_some_and(Fate::controlled),
            Self::Fate(expected) => fate == Some(expected),
            Self::Harm(expected) => harm == expected,
        }
    }
}
