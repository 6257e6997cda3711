//! `proptest` strategies for inputs that the rules accept.

use proptest::{bool::weighted, collection::vec, prelude::*, sample::select};
use rules_core::{Named, Scenario, dice};

use crate::{
    Class, Demon, Intent, Plan, Rulings, Servant, Skills, Sorcerer, Summoning, elemental, lord,
};

/// Sorcerers of rank 2 or more, with every skill, and under their limit of bound demons.
pub fn sorcerer() -> impl Strategy<Value = Sorcerer> {
    let classes = const {
        &[Class::Combat, Class::Protection, Class::Travel, Class::Desire, Class::Possession]
    };
    let servant = (select(classes), 3..=24).prop_map(|(class, pow)| Servant::new(class, pow));
    (20..=28, 16..=30, 4..=24, 5..=120, vec(servant, 0..=6), any::<bool>()).prop_map(
        |(int, pow, cha, skill, mut bound, melnibonean)| {
            bound.truncate(cha as usize / 2 - 1);
            Sorcerer {
                skills: Skills::all(skill),
                bound,
                melnibonean,
                ..Sorcerer::new(int, pow, cha)
            }
        },
    )
}

/// Demons of every class, with rolled or fixed POW.
pub fn demon() -> impl Strategy<Value = Demon> {
    let pow = select(const { &[dice!("3d8"), dice!("4d8"), dice!("14"), dice!("29")] });
    (select(Class::ALL), pow).prop_map(|(class, pow)| Demon { pow, ..Demon::new(class) })
}

/// Random house rules in half of the cases, and the book's numbers in the rest.
pub fn rulings() -> impl Strategy<Value = Rulings> {
    let house_rules = (0..=10, 0..=8).prop_map(|(contest_step, bargain_multiplier)| Rulings {
        contest_step,
        bargain_multiplier,
    });
    prop_oneof![Just(Rulings::default()), house_rules]
}

/// Valid scenarios of a lesser demon under the book's numbers.
pub fn scenario() -> impl Strategy<Value = Scenario<Summoning>> {
    (sorcerer(), demon(), select(Intent::ALL), any::<[bool; 2]>(), weighted(0.05), -20..=20)
        .prop_map(|(sorcerer, demon, intent, [impromptu, triangle], interrupted, modifier)| {
            Scenario::new(
                sorcerer,
                demon,
                Plan { impromptu, triangle, interrupted, modifier, ..Plan::new(intent) },
            )
        })
}

/// Valid scenarios of an elemental.
pub fn elemental_scenario() -> impl Strategy<Value = Scenario<elemental::Summoning>> {
    use elemental::{BoundElemental, Element, Elemental, Intent, Plan};
    let elementals = vec(select(Element::ALL).prop_map(BoundElemental::new), 0..=2);
    (sorcerer(), elementals, select(Element::ALL), select(Intent::ALL), 0..=100, -20..=20).prop_map(
        |(sorcerer, bound_elementals, element, intent, chance, modifier)| {
            let irritation_chance =
                (intent == Intent::Bind && !bound_elementals.is_empty()).then_some(chance);
            let plan = Plan { irritation_chance, modifier, ..Plan::new(intent) };
            Scenario::new(Sorcerer { bound_elementals, ..sorcerer }, Elemental::new(element), plan)
        },
    )
}

/// Valid scenarios of a lord.
pub fn lord_scenario() -> impl Strategy<Value = Scenario<lord::Summoning>> {
    use lord::{Kind, Lord, Plan};
    (sorcerer(), select(Kind::ALL), 1..=100, any::<bool>(), -20..=20).prop_map(
        |(sorcerer, kind, number, lawful, modifier)| {
            let plan = Plan {
                human_sacrifices: (kind == Kind::ChaosLord).then_some(number),
                chance: matches!(kind, Kind::BeastLord | Kind::LawLord).then_some(number),
                lawful_cause: (kind == Kind::LawLord).then_some(lawful),
                modifier,
                ..Plan::default()
            };
            let sorcerer = Sorcerer { pow: sorcerer.pow + 12, ..sorcerer };
            Scenario::new(sorcerer, Lord::new(kind, kind.roll_call()[0].name.into()), plan)
        },
    )
}

/// Valid scenarios under any [`rulings`].
pub fn house_ruled_scenario() -> impl Strategy<Value = Scenario<Summoning>> {
    (scenario(), rulings()).prop_map(|(scenario, rulings)| scenario.ruled(rulings))
}
