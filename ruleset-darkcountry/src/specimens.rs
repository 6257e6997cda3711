//! The three sample scenarios: novice, adept and master.

use rules_core::{Ritual, Scenario};

use crate::{Alignment, Class, Conjurer, Demon, Plan};

/// Returns the specimens. Only Valax is from the rulebook; the other demons are invented.
pub(crate) fn build_scenarios<R>() -> [Scenario<R>; 3]
where
    R: Ritual<Summoner = Conjurer, Demon = Demon, Plan = Plan>,
{
    [(3, 10, "imp", 3), (7, 13, "fiend", 7), (14, 16, "Valax", 13)].map(
        |(level, charisma, name, hit_dice)| {
            let conjurer = Conjurer::new(Class::MagicUser, level, charisma, Alignment::Chaotic);
            Scenario::new(conjurer, Demon::new(name.into(), hit_dice), Plan::default())
        },
    )
}
