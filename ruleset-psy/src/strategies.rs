//! `proptest` strategies for inputs that the rules accept.

use proptest::{prelude::*, sample::select};
use rules_core::{Named, Scenario};

use crate::{Caster, Demon, Plan, Rank, Rulings, SpecialSacrifice, Summoning};

/// Generates casters of PSY 1 to 25, level 1 to 20 and CON 3 to 20.
pub fn caster() -> impl Strategy<Value = Caster> {
    (1..=25, 1..=20, 3..=20).prop_map(|(psy, level, con)| Caster::new(psy, level, con))
}

/// Generates demons of every rank.
pub fn demon() -> impl Strategy<Value = Demon> {
    select(Rank::ALL).prop_map(Demon::new)
}

/// Generates house rules. Half of the values are the rulebook's defaults.
pub fn rulings() -> impl Strategy<Value = Rulings> {
    let special_sacrifices = proptest::collection::btree_map(0..=12, 0..=50, 0..=3);
    let house_rules = (1..=6, [-10..=10, -30..=0, -60..=0], special_sacrifices, 80..=101).prop_map(
        |(psy_multiplier, rank_modifiers, special_sacrifices, calamity_from)| Rulings {
            quick_casting: true,
            psy_multiplier,
            rank_modifiers,
            special_sacrifices: special_sacrifices
                .into_iter()
                .map(|(con, counts_as)| SpecialSacrifice::new(con, counts_as))
                .collect(),
            calamity_from,
        },
    );
    prop_oneof![Just(Rulings::default()), house_rules]
}

/// Generates valid scenarios that use the rulebook's numbers.
pub fn scenario() -> impl Strategy<Value = Scenario<Summoning>> {
    (caster(), demon(), 0..=12, -30..=30, any::<bool>()).prop_map(
        |(caster, demon, con, modifier, quick_casting)| {
            let plan = Plan { con_sacrificed: con % caster.con, modifier };
            Scenario::new(caster, demon, plan)
                .ruled(Rulings { quick_casting, ..Rulings::default() })
        },
    )
}

/// Generates valid scenarios with any [`rulings`].
pub fn house_ruled_scenario() -> impl Strategy<Value = Scenario<Summoning>> {
    (scenario(), rulings()).prop_map(|(scenario, rulings)| scenario.ruled(rulings))
}
