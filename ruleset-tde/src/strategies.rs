//! `proptest` strategies for inputs that the rules accept.

use proptest::{
    prelude::*,
    sample::{select, subsequence},
};
use rules_core::{Named, Scenario, open_dice};

use crate::{Creature, Invocation, Kind, Mage, Modification, Plan, Rulings};

/// Mages with enough arcane energy for any ritual.
pub fn mage() -> impl Strategy<Value = Mage> {
    ([8..=20, 8..=20, 8..=20], 0..=24, 64..=200).prop_map(
        |([courage, charisma, constitution], rating, energy)| {
            Mage::new(courage, charisma, constitution, rating, energy)
        },
    )
}

/// Creatures of every kind.
pub fn creature() -> impl Strategy<Value = Creature> {
    (select(Kind::ALL), -5..=0, 1..=5).prop_map(|(kind, difficulty, horns)| Creature {
        horns: (kind == Kind::HornedDemon).then_some(horns),
        ..Creature::new("creature".into(), kind, difficulty)
    })
}

/// Random house rules in half of the cases, and the book's numbers in the rest.
pub fn rulings() -> impl Strategy<Value = Rulings> {
    let dice = select(const { &[open_dice!("3d6"), open_dice!("2d20kl1"), open_dice!("1d12!")] });
    let house_rules = (any::<bool>(), 1..=5, 0..=3, dice, 0..=20, 1..=4).prop_map(
        |(
            critical_bonus_die,
            points_per_quality,
            base_services,
            failure_dice,
            botch_shift,
            width,
        )| Rulings {
            critical_bonus_die,
            points_per_quality,
            base_services,
            failure_dice,
            botch_shift,
            failure_bands: [1, 2, 3, 4, 5, 6, 7, 8].map(|row| row * width),
        },
    );
    prop_oneof![Just(Rulings::default()), house_rules]
}

/// Valid scenarios under the book's numbers.
pub fn scenario() -> impl Strategy<Value = Scenario<Invocation>> {
    (mage(), creature(), subsequence(Modification::ALL, 0..=3), -3..=3, any::<[bool; 2]>())
        .prop_map(
            |(
                mage,
                creature,
                mut modifications,
                modifier,
                [protective_circles, critical_bonus_die],
            )| {
                modifications.truncate(mage.skill_rating as usize / 4);
                let plan = Plan { modifications, protective_circles, modifier, ..Plan::default() };
                Scenario::new(mage, creature, plan)
                    .ruled(Rulings { critical_bonus_die, ..Rulings::default() })
            },
        )
        .prop_filter("the rules must allow it", |scenario| scenario.prepare().is_ok())
}

/// Valid scenarios under any [`rulings`].
pub fn house_ruled_scenario() -> impl Strategy<Value = Scenario<Invocation>> {
    (scenario(), rulings()).prop_map(|(scenario, rulings)| scenario.ruled(rulings))
}
