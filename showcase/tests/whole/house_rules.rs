//! House rules, as typed fields.

use std::fmt::Debug;

use proptest::prelude::*;
use rules_core::{prelude::*, runtime::Input};
use serde_json::json;

/// Checks that the odds sum to 1, that each rolled outcome has a nonzero probability, and that
/// `scenario` gives the same odds when it is loaded from JSON.
fn check_scenario<R: Ritual<Output: Debug>>(scenario: &Scenario<R>) -> Result<(), TestCaseError> {
    let ritual = scenario.prepare()?;
    let (odds, mut rng) = (ritual.odds()?, Seeded::new(0));
    prop_assert_eq!(odds.chance(|_| true), Probability::ONE);
    for _ in 0..50 {
        prop_assert_ne!(odds.of(&*ritual.perform(&mut rng)?), Probability::ZERO);
    }
    let loaded = summon_cli::built_in().prepare(&Input::try_from(&json!(scenario))?)?;
    prop_assert_eq!(loaded.odds()?, odds.map(Outcome::summary));
    Ok(())
}

macro_rules! test_house_rules {
    ($($game:ident),*) => {
        proptest! {
            #![proptest_config(ProptestConfig::with_cases(40))]
            $(
                #[test]
                fn $game(scenario in $game::strategies::house_ruled_scenario()) {
                    check_scenario(&scenario)?;
                }
            )*
        }
    };
}

test_house_rules!(
    ruleset_darkcountry,
    ruleset_psy,
    ruleset_runequest,
    ruleset_stormbringer,
    ruleset_tde
);
