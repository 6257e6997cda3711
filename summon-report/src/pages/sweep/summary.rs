//! The part of each point that tables and charts need. A sweep can hold 100,000 summaries, so they
//! are small.

use std::sync::Arc;

use rules_core::{
    Fate, Probability,
    engine::{Fraction, names::Text},
    runtime::{
        Aspect, HouseRule, Quantity,
        ask::{PointResult, Refused, SweepPoint},
    },
};

/// The summary of a point of a sweep, or its refusal.
pub type Point = Result<PointSummary, Box<Refused>>;

/// The numbers of one solved point.
pub struct PointSummary {
    pub layout: Arc<SummaryLayout>,
    /// In the order of the layout: chances, then means, then goals.
    values: Box<[Fraction]>,
}

/// The meaning of each value of a summary. Neighbouring points nearly always share one.
#[derive(PartialEq)]
pub struct SummaryLayout {
    /// Each fate and harm that can happen.
    pub aspects: Vec<Aspect>,
    pub measures: Vec<Text>,
    /// Each goal, and whether it is a chance.
    pub goals: Vec<(String, bool)>,
    pub house_rules: Vec<HouseRule>,
}

pub fn summarize_point(SweepPoint { found, plotted, house_rules, .. }: &SweepPoint) -> Point {
    let odds = match found {
        PointResult::Odds(odds) => odds,
        PointResult::Refused(error) => return Err(error.clone().into()),
    };
    let chances = Aspect::fates_and_harms().map(|aspect| (aspect, odds.chance(aspect)));
    let (aspects, chances): (_, Vec<_>) =
        chances.filter(|(_, chance)| *chance != Probability::ZERO).unzip();
    let mut values = Vec::with_capacity(chances.len() + odds.measures.len() + plotted.len());
    values.extend(chances.into_iter().map(Fraction::from));
    values.extend(odds.measures.iter().map(|(_, odds)| odds.mean()));
    values.extend(plotted.iter().map(|(_, quantity)| Fraction::from(quantity.clone())));
    let layout = SummaryLayout {
        aspects,
        measures: odds.measures.iter().map(|(name, _)| name.clone()).collect(),
        goals: plotted
            .iter()
            .map(|(goal, quantity)| (goal.clone(), matches!(quantity, Quantity::Chance(_))))
            .collect(),
        house_rules: house_rules.clone(),
    };
    Ok(PointSummary { layout: layout.into(), values: values.into() })
}

/// The points of a sweep, in order, with their layouts deduplicated.
#[derive(Default)]
pub struct PointSummaries {
    pub all: Vec<Point>,
    layouts: Vec<Arc<SummaryLayout>>,
}

impl PointSummaries {
    /// How many of the latest layouts a new one is compared with.
    const MAX_SEARCHED_LAYOUTS: usize = 64;

    pub fn push(&mut self, mut point: Point) {
        if let Ok(PointSummary { layout, .. }) = &mut point {
            match self
                .layouts
                .iter()
                .rev()
                .take(Self::MAX_SEARCHED_LAYOUTS)
                .find(|known| *known == layout)
            {
                Some(known) => *layout = known.clone(),
                None => self.layouts.push(layout.clone()),
            }
        }
        self.all.push(point);
    }

    /// The layouts of the solved points, in order of first appearance.
    pub fn layouts(&self) -> impl Iterator<Item = &SummaryLayout> {
        self.layouts.iter().map(|layout| &**layout)
    }
}

impl FromIterator<Point> for PointSummaries {
    fn from_iter<I: IntoIterator<Item = Point>>(items: I) -> Self {
        let mut points = Self::default();
        items.into_iter().for_each(|point| points.push(point));
        points
    }
}

impl SummaryLayout {
    /// The indices of the values that sum to the chance of `aspect`.
    pub fn find_component_indices(&self, aspect: Aspect) -> impl Iterator<Item = usize> {
        let is_component = move |candidate: Aspect| match (aspect, candidate) {
            (Aspect::Comes, Aspect::Fate(fate)) => Fate::came(fate),
            (Aspect::Control, Aspect::Fate(fate)) => Fate::controlled(fate),
            _ => aspect == candidate,
        };
        (0..self.aspects.len()).filter(move |index| is_component(self.aspects[*index]))
    }
}

impl PointSummary {
    /// The chance of `aspect`, which is 0 if it cannot happen.
    pub fn get_chance(&self, aspect: Aspect) -> Fraction {
        let terms =
            self.layout.find_component_indices(aspect).map(|index| self.values[index].clone());
        terms.reduce(|sum, term| sum + term).unwrap_or_default()
    }

    /// The mean of the measure `name`, if this point has it.
    pub fn get_mean(&self, name: &str) -> Option<Fraction> {
        let index = self.layout.measures.iter().position(|measure| measure == name)?;
        Some(self.values[self.layout.aspects.len() + index].clone())
    }

    /// The value of `goal`, if the request has it.
    pub fn get_goal_value(&self, goal: &str) -> Option<Fraction> {
        let SummaryLayout { aspects, measures, goals, .. } = &*self.layout;
        let index = goals.iter().position(|(known, _)| known == goal)?;
        Some(self.values[aspects.len() + measures.len() + index].clone())
    }
}
