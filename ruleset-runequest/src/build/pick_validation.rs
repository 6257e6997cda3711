//! The rules that a pick must obey.

use rules_core::{Named, Refusal, engine::names::same_name, ensure};

use super::{Details, Enhancement, Location, Pick, Power};
use crate::{messages, rank::is_greater_rank};

impl Pick {
    /// Returns how many times a demon of `rank` may buy `enhancement` for this power.
    fn get_enhancement_limit(&self, enhancement: Enhancement, rank: i32) -> i32 {
        let is_limb = self.part().is_some_and(|part| part.is_arm() || part.is_leg());
        match (self.power, enhancement) {
            (Power::ExtraLocation, Enhancement::Pair) => is_limb.into(),
            // No source gives a base damage above rank 5.
            (Power::SpecialAttack, Enhancement::Damage) => 5 - rank,
            (
                Power::SpecialAttack,
                Enhancement::Range | Enhancement::Chance | Enhancement::Uses,
            ) => i32::MAX,
            (Power::Tunnelling, Enhancement::OpenTunnel) => 1,
            (Power::Invisible, Enhancement::SharedInvisibility) => 1,
            (Power::Teleportation, Enhancement::Interdimensional) => {
                (!is_greater_rank(rank)).into()
            }
            _ => 0,
        }
    }

    /// Checks the power, enhancements, dice and details, for a demon of `rank` that has `picks`.
    pub(super) fn check_rules(&self, rank: i32, picks: &[Self]) -> Result<(), Refusal> {
        let power = self.power;
        ensure!(
            power.table() <= rank,
            messages::power_above_rank("power", power, rank, power.table())
        );
        ensure!(!power.is_choice(), messages::choice_as_power("power", power));
        for enhancement in Enhancement::ALL.iter().copied() {
            let (max, count) =
                (self.get_enhancement_limit(enhancement, rank), self.count(enhancement));
            ensure!(
                count <= max,
                messages::too_many_enhancements("enhancements", power, enhancement, max, count)
            );
        }

        let has_location = matches!(power, Power::ExtraLocation | Power::MissingLocation);
        Refusal::check_required_for(
            "location",
            &self.location,
            has_location,
            "extra and missing locations",
        )?;
        if power == Power::ExtraLocation {
            if let Some(die) = self.die {
                ensure!(die <= 4, messages::body_die_out_of_range("die", die));
            }
            let has_siz = self.details.siz_per_rank.or(self.die).is_some();
            let is_complete = has_siz || !self.part().is_some_and(Location::is_body);
            ensure!(is_complete, messages::body_die_required("die"));
        } else {
            let has_die = self.is_poison() || power == Power::Chameleonic;
            Refusal::check_required_for(
                "die",
                &self.die,
                has_die,
                "chameleons, poisons and extra bodies",
            )?;
        }
        self.check_details(rank, picks).map_err(|refusal| refusal.under("details"))
    }

    /// Checks that each detail given is one that the wizard may choose for this power.
    fn check_details(&self, rank: i32, picks: &[Self]) -> Result<(), Refusal> {
        let (power, Details { subject, form, attribute, location, extension, siz_per_rank }) =
            (self.power, &self.details);
        ensure!(
            subject.is_empty() || power.subject().is_some(),
            messages::subject_not_applicable("subject", power)
        );
        let is_sense_allowed = power != Power::Blind
            || rank > 2
            || subject.is_empty()
            || same_name(subject, "hearing");
        ensure!(is_sense_allowed, messages::blind_needs_hearing("subject", subject));
        if let Some(form) = form {
            ensure!(
                power.forms().contains(form),
                messages::form_not_applicable("form", power, form)
            );
        }
        let may_choose_attribute = self.is_poison() && self.die == Some(8);
        ensure!(
            attribute.is_none() || may_choose_attribute,
            messages::attribute_not_choosable("attribute")
        );
        let may_choose_location = power == Power::ExtraLocation && is_greater_rank(rank);
        ensure!(
            location.is_none() || may_choose_location,
            messages::location_not_choosable("location")
        );
        let may_choose_siz = may_choose_location && self.part().is_some_and(Location::is_body);
        ensure!(
            siz_per_rank.is_none() || may_choose_siz,
            messages::siz_not_choosable("siz_per_rank")
        );
        if let Some(extension) = extension {
            ensure!(
                power == Power::Extension,
                messages::extension_not_applicable("extension", power)
            );
            ensure!(
                picks.iter().any(|pick| pick.power == extension.power),
                messages::extended_power_not_held("extension", extension.power)
            );
        }
        Ok(())
    }
}
