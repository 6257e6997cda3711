//! The ritual's three example scenarios.

use rules_core::{Ritual, Scenario};

use crate::{Creature, Mage, Plan};

/// Builds three scenarios of ascending skill and difficulty. It is generic over the ritual only so
/// that this file does not import it.
pub(crate) fn build_scenarios<R>() -> [Scenario<R>; 3]
where
    R: Ritual<Summoner = Mage, Demon = Creature, Plan = Plan>,
{
    [
        (Mage::new(13, 13, 12, 4, 30), Creature::gotongi()),
        (Mage::new(14, 14, 13, 10, 40), Creature::heshthot()),
        (Mage::new(16, 16, 15, 16, 50), Creature::irrhalk(4)),
    ]
    .map(|(mage, creature)| Scenario::new(mage, creature, Plan::default()))
}
