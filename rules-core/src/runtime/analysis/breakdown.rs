//! The marginal distributions of a ritual's outcomes.

use alloc::vec::Vec;

use rules_engine::{Odds, Probability, Refusal, names::Text};
use serde::{Deserialize, Serialize};

use super::{aspect::Aspect, odds_serde};
use crate::{Fate, Harm, Summary, outcome::NamedResult};

/// The five chances by which rituals are compared. There is no single danger score, as the games
/// do not agree on what a harm is worth.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Headline {
    /// The probability that the fate is not `absent`.
    pub comes: Probability,
    /// The probability of `serving` or `bound`.
    pub control: Probability,
    /// The probability of `loose`.
    pub loose: Probability,
    /// The probability that the summoner takes harm that heals.
    pub passing: Probability,
    /// The probability that the summoner takes permanent harm.
    pub lasting: Probability,
}

impl Headline {
    /// The five probabilities in field order, each with its aspect.
    pub fn chances(&self) -> [(Aspect, &Probability); 5] {
        [
            (Aspect::Comes, &self.comes),
            (Aspect::Control, &self.control),
            (Aspect::Fate(Fate::Loose), &self.loose),
            (Aspect::Harm(Harm::Passing), &self.passing),
            (Aspect::Harm(Harm::Lasting), &self.lasting),
        ]
    }

    /// The probability that each occurs at least once in `tries` independent attempts.
    ///
    /// # Errors
    ///
    /// Those of [`Probability::at_least_once`].
    pub fn at_least_once(&self, tries: u32) -> Result<Self, Refusal> {
        let [comes, control, loose, passing, lasting] =
            self.chances().map(|(_, chance)| chance.at_least_once(tries));
        Ok(Self {
            comes: comes?,
            control: control?,
            loose: loose?,
            passing: passing?,
            lasting: lasting?,
        })
    }
}

/// The marginal distributions of fate, harm, each measure and the named result. Its JSON is that of
/// the `odds` command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Breakdown {
    /// The distribution of the demon's fate, which is `None` for a roll that is not a ritual.
    #[serde(with = "odds_serde::fates")]
    pub fate: Odds<Option<Fate>>,
    /// The distribution of the harm to the summoner.
    #[serde(with = "odds_serde::map")]
    pub harm: Odds<Harm>,
    /// The distribution of each measure, conditional on the outcome having that measure.
    #[serde(with = "odds_serde::measures")]
    pub measures: Vec<(Text, Odds<i32>)>,
    /// The distribution of the ruleset's own results.
    #[serde(with = "odds_serde::results")]
    pub outcomes: Odds<NamedResult>,
}

shaped_as_json!(Breakdown);

impl Breakdown {
    /// Computes the marginal distributions of `odds`.
    pub fn of(odds: &Odds<Summary>) -> Self {
        let mut names: Vec<&Text> = Vec::new();
        for summary in odds.values() {
            for (index, (name, _)) in summary.measures.0.iter().enumerate() {
                let is_listed = names.get(index).is_some_and(|other| is_same_pointer(other, name));
                if !is_listed && !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        let get_measure_odds = |(index, name): (usize, &Text)| {
            let values = odds.map(|Summary { measures, .. }| match measures.0.get(index) {
                Some((other, value)) if is_same_pointer(other, name) => Some(*value),
                _ => measures.get(name),
            });
            let values = values.given(Option::is_some)?;
            Some((name.clone(), values.map(|value| value.unwrap_or_default())))
        };
        Self {
            fate: odds.map(|summary| summary.fate),
            harm: odds.map(|summary| summary.harm),
            measures: names.into_iter().enumerate().filter_map(get_measure_odds).collect(),
            outcomes: odds.map(|summary| &summary.result).map(|result| (*result).clone()),
        }
    }

    /// The chance of `aspect`.
    pub fn chance(&self, aspect: Aspect) -> Probability {
        match aspect {
            Aspect::Harm(harm) => self.harm.of(&harm),
            _ => self.fate.chance(|fate| aspect.holds(*fate, Harm::None)),
        }
    }

    /// The chance of `fate`.
    pub fn fate(&self, fate: Fate) -> Probability {
        self.chance(Aspect::Fate(fate))
    }

    /// The odds of the measure called `name`.
    pub fn measure(&self, name: &str) -> Option<&Odds<i32>> {
        self.measures.iter().find(|(other, _)| other == name).map(|(_, odds)| odds)
    }

    /// The five chances by which rituals are compared.
    pub fn headline(&self) -> Headline {
        Headline {
            comes: self.chance(Aspect::Comes),
            control: self.chance(Aspect::Control),
            loose: self.fate(Fate::Loose),
            passing: self.harm.of(&Harm::Passing),
            lasting: self.harm.of(&Harm::Lasting),
        }
    }
}

/// Whether `left` and `right` are the same string in memory. This is the fast path of a comparison,
/// since outcomes nearly always have the same static names at the same indices.
fn is_same_pointer(left: &str, right: &str) -> bool {
    core::ptr::eq(left, right)
}
