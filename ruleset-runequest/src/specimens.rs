//! The three sample scenarios: novice, adept and master.

use rules_core::{Ritual, Scenario};

use crate::{Demon, Plan, Wizard};

/// Returns the specimens. The adept has the POW and Wizardry of the rulebook's example.
pub(crate) fn build_scenarios<R>() -> [Scenario<R>; 3]
where
    R: Ritual<Summoner = Wizard, Demon = Demon, Plan = Plan>,
{
    [
        (Wizard::new(14, 45, 5), 1, 1),
        (Wizard::new(19, 76, 7), 2, 2),
        (Wizard::new(21, 120, 8), 4, 1),
    ]
    .map(|(wizard, rank, strictures)| {
        Scenario::new(wizard, Demon::new(rank), Plan { strictures, ..Plan::default() })
    })
}
