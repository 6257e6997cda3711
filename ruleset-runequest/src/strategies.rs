//! `proptest` strategies for inputs that the rules accept.

use proptest::{option, prelude::*, sample::select};
use rules_core::{Named, Scenario, dice};

use crate::{
    Binding, Demon, Plan, Rulings, Wizard,
    build::{
        Aspect, Attribute, Attributes, Blueprint, Details, Enhancement, Extension, Form, Location,
        Power, Step,
    },
};

/// Generates wizards, some with a reserve.
pub fn wizard() -> impl Strategy<Value = Wizard> {
    (8..=24, 20..=150, 3..=9, prop_oneof![Just(0), 1..=20]).prop_map(
        |(pow, wizardry, limit, reserve_pow)| Wizard {
            reserve_pow,
            ..Wizard::new(pow, wizardry, limit)
        },
    )
}

/// Generates demons of every rank, with rolled or fixed POW.
pub fn demon() -> impl Strategy<Value = Demon> {
    let pow = option::of(select(const { &[dice!("12"), dice!("30"), dice!("3d6+10")] }));
    (1..=5, pow, 0..=5).prop_map(|(rank, pow, bonus_pow)| Demon {
        pow: pow.or((rank == 5).then_some(dice!("40"))),
        bonus_pow,
        ..Demon::new(rank)
    })
}

/// Generates house rules. Half of the values are the rulebook's defaults.
pub fn rulings() -> impl Strategy<Value = Rulings> {
    let (ranks, dice) = (
        proptest::array::uniform5(-40..=20),
        select(const { &[dice!("1"), dice!("1d6"), dice!("2d4kl1-1")] }),
    );
    let house_rules = (any::<bool>(), ranks, 5..=30, 0..=10, dice).prop_map(
        |(open_contests, summoning_modifiers, wizardry_per_pow, contest_step, damage_dice)| {
            Rulings {
                open_contests,
                summoning_modifiers,
                wizardry_per_pow,
                contest_step,
                damage_dice,
            }
        },
    );
    prop_oneof![Just(Rulings::default()), house_rules]
}

/// Generates valid scenarios that use the rulebook's numbers.
pub fn scenario() -> impl Strategy<Value = Scenario<Binding>> {
    (wizard(), demon(), 0..=3, 0..=10, -30..=30, any::<bool>())
        .prop_map(|(wizard, demon, strictures, dismiss_at_pow, modifier, open_contests)| {
            let plan = Plan { strictures, dismiss_at_pow, modifier, ..Plan::default() };
            Scenario::new(wizard, demon, plan)
                .ruled(Rulings { open_contests, ..Rulings::default() })
        })
        .prop_filter("the rules must allow it", |scenario| scenario.prepare().is_ok())
}

/// Generates blueprints of every rank.
pub fn blueprint() -> impl Strategy<Value = Blueprint> {
    (1..=5, 0..=150).prop_map(|(rank, wizardry)| Blueprint {
        pow: (rank == 5).then_some(dice!("5d8+30")),
        points: (rank == 5).then_some(dice!("30d8")),
        ..Blueprint::new(rank, wizardry)
    })
}

/// Generates steps whose fields are in range. A particular build may still refuse them.
pub fn step() -> impl Strategy<Value = Step> {
    let attributes =
        proptest::array::uniform7(1..=25).prop_map(|[str, con, siz, int, dex, cha, pow]| {
            Attributes { str, con, siz, int, dex, cha, added_pow: pow / 5 }
        });
    let extension = (select(Power::ALL), select(Aspect::ALL))
        .prop_map(|(power, aspect)| Extension { power, aspect });
    let details = prop_oneof![
        select(Form::ALL).prop_map(|form| Details { form: Some(form), ..Details::default() }),
        select(Attribute::ALL)
            .prop_map(|attribute| Details { attribute: Some(attribute), ..Details::default() }),
        select(Location::ALL)
            .prop_map(|location| Details { location: Some(location), ..Details::default() }),
        extension
            .prop_map(|extension| Details { extension: Some(extension), ..Details::default() }),
    ];
    prop_oneof![
        attributes.prop_map(Step::Assign),
        (1..=4).prop_map(|table| Step::Roll { table }),
        (0..4).prop_map(|pick| Step::Reroll { pick }),
        select(Power::ALL).prop_map(Step::Choose),
        (0..4, select(Enhancement::ALL))
            .prop_map(|(pick, enhancement)| Step::Enhance { pick, enhancement }),
        (0..4, details).prop_map(|(pick, details)| Step::Specify { pick, details }),
        (0..=10).prop_map(|points| Step::Armour { points }),
    ]
}

/// Generates valid scenarios with any [`rulings`].
pub fn house_ruled_scenario() -> impl Strategy<Value = Scenario<Binding>> {
    (scenario(), rulings()).prop_map(|(scenario, rulings)| scenario.ruled(rulings))
}
