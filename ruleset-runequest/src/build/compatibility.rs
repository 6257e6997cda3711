//! Which powers conflict in one demon. These are heuristics that only the generator obeys.

use super::{Form, Location, Pick, Power};

impl Pick {
    /// Returns whether the two picks are different powers, and neither conflicts with the other.
    pub(super) fn is_compatible_with(&self, other: &Self) -> bool {
        self.power != other.power && !self.conflicts_with(other) && !other.conflicts_with(self)
    }

    /// Returns whether this pick makes `other` useless or contradicts it.
    fn conflicts_with(&self, other: &Self) -> bool {
        match (self.power, self.part()) {
            (Power::Blind, _) => other.needs_eyes(),
            (Power::MissingLocation, Some(part)) => other.needs_location(part),
            (Power::Appeal, _) => {
                matches!(other.power, Power::DisturbingAppearance | Power::FoulSmelling)
            }
            _ => false,
        }
    }

    /// Returns whether the power depends on sight.
    fn needs_eyes(&self) -> bool {
        use Power::{DarkVision, FarVision, HeatVision, ParalysingGaze};
        matches!(self.power, DarkVision | FarVision | HeatVision | ParalysingGaze)
            || self.details.form == Some(Form::Glance)
    }

    /// Returns whether the power makes no sense in a demon that lacks `part`.
    fn needs_location(&self, part: Location) -> bool {
        let is_same_kind = |extra: Location| {
            extra == part
                || [Location::is_leg, Location::is_arm, Location::is_body]
                    .iter()
                    .any(|is_kind| is_kind(extra) && is_kind(part))
        };
        match self.power {
            Power::ExtraLocation => self.part().is_some_and(is_same_kind),
            Power::Leaping | Power::Running => part.is_leg(),
            Power::CrystallineHeart | Power::Wings => part == Location::Chest,
            Power::ImprovedDamage if ["bite", "horns"].contains(&&*self.details.subject) => {
                part == Location::Head
            }
            Power::Appeal | Power::Blind | Power::Poison | Power::PoisonCloud => {
                part == Location::Head
            }
            _ => part == Location::Head && self.needs_eyes(),
        }
    }
}
