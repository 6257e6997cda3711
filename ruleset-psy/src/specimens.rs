//! The three sample scenarios: novice, adept and master.

use rules_core::{Ritual, Scenario};

use crate::{Caster, Demon, Plan, Rank};

/// Returns the specimens. The novice and the master are the rulebook's two examples.
pub(crate) fn build_scenarios<R>() -> [Scenario<R>; 3]
where
    R: Ritual<Summoner = Caster, Demon = Demon, Plan = Plan>,
{
    [(13, 1, Rank::Lesser, 2), (14, 5, Rank::Greater, 4), (14, 8, Rank::Major, 8)].map(
        |(psy, level, rank, con_sacrificed)| {
            let plan = Plan { con_sacrificed, ..Plan::default() };
            Scenario::new(Caster::new(psy, level, 12), Demon::new(rank), plan)
        },
    )
}
