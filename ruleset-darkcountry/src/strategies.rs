//! `proptest` strategies for inputs that the rules accept.

use alloc::vec::Vec;

use proptest::{bool::weighted, prelude::*, sample::select};
use rules_core::{Named, Scenario, open_dice};

use crate::{Alignment, Class, Conjurer, Conjuring, Demon, Plan, Rulings};

/// Generates conjurers of every class, some with Valax's favour.
pub fn conjurer() -> impl Strategy<Value = Conjurer> {
    (select(Class::ALL), 1..=20, 3..=18, select(Alignment::ALL), any::<[bool; 3]>()).prop_map(
        |(class, level, charisma, alignment, [pious, wicked, favoured])| Conjurer {
            pious,
            wicked,
            favoured_by: Vec::from_iter(favoured.then(|| "Valax".into())),
            ..Conjurer::new(class, level, charisma, alignment)
        },
    )
}

/// Generates demons of 1 to 20 hit dice.
pub fn demon() -> impl Strategy<Value = Demon> {
    (select(&["Valax", "imp"]), 1..=20)
        .prop_map(|(name, hit_dice)| Demon::new(name.into(), hit_dice))
}

/// Generates house rules. Half of the values are the rulebook's defaults.
pub fn rulings() -> impl Strategy<Value = Rulings> {
    let dice =
        || select(const { &[open_dice!("3d6"), open_dice!("2d20kh1"), open_dice!("1d12!")] });
    let house_rules =
        (dice(), 5..=25, any::<[bool; 2]>(), dice(), [1..=3, 4..=6, 7..=9, 10..=25], 0..=5)
            .prop_map(
                |(
                    conjuring_dice,
                    target,
                    [natural_rolls, reaction_uses_charisma],
                    reaction_dice,
                    reaction_bands,
                    favour,
                )| Rulings {
                    reaction_uses_charisma,
                    conjuring_dice,
                    target,
                    natural_rolls,
                    reaction_dice,
                    reaction_bands,
                    favour,
                },
            );
    prop_oneof![Just(Rulings::default()), house_rules]
}

/// Generates valid scenarios that use the rulebook's numbers.
pub fn scenario() -> impl Strategy<Value = Scenario<Conjuring>> {
    let plan = (weighted(0.1), weighted(0.1), -10..=10)
        .prop_map(|(true_name, spoiled, modifier)| Plan { true_name, spoiled, modifier });
    (conjurer(), demon(), plan, any::<bool>()).prop_map(
        |(conjurer, demon, plan, reaction_uses_charisma)| {
            Scenario::new(conjurer, demon, plan)
                .ruled(Rulings { reaction_uses_charisma, ..Rulings::default() })
        },
    )
}

/// Generates valid scenarios with any [`rulings`].
pub fn house_ruled_scenario() -> impl Strategy<Value = Scenario<Conjuring>> {
    (scenario(), rulings()).prop_map(|(scenario, rulings)| scenario.ruled(rulings))
}
