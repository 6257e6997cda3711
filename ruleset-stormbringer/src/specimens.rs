//! The three example scenarios of each ritual. The functions are generic over the ritual only so
//! that this file does not import it.

use alloc::vec;

use rules_core::{Ritual, Scenario};

use crate::{Class, Demon, Intent, Plan, Servant, Skills, Sorcerer, elemental, lord};

/// Builds three sorcerers of ascending power. `build_skills` maps a percentage to their skills.
fn build_sorcerers(build_skills: impl Fn(i32) -> Skills) -> [Sorcerer; 3] {
    [(18, 18, 12, 45, 0), (21, 21, 14, 70, 1), (24, 25, 16, 95, 3)].map(
        |(int, pow, cha, skill, bound_count)| Sorcerer {
            skills: build_skills(skill),
            bound: vec![Servant::new(Class::Protection, 14); bound_count],
            ..Sorcerer::new(int, pow, cha)
        },
    )
}

/// Builds scenarios in which each sorcerer binds a demon of combat.
pub(crate) fn build_demon_scenarios<R>() -> [Scenario<R>; 3]
where
    R: Ritual<Summoner = Sorcerer, Demon = Demon, Plan = Plan>,
{
    build_sorcerers(|skill| Skills { combat: Some(skill), ..Skills::default() })
        .map(|sorcerer| Scenario::new(sorcerer, Demon::new(Class::Combat), Plan::new(Intent::Bind)))
}

/// Builds scenarios in which each sorcerer binds a salamander.
pub(crate) fn build_elemental_scenarios<R>() -> [Scenario<R>; 3]
where
    R: Ritual<Summoner = Sorcerer, Demon = elemental::Elemental, Plan = elemental::Plan>,
{
    use elemental::{Element, Elemental, Intent, Plan};
    build_sorcerers(|skill| Skills { fire: Some(skill), ..Skills::default() }).map(|sorcerer| {
        Scenario::new(sorcerer, Elemental::new(Element::Fire), Plan::new(Intent::Bind))
    })
}

/// Builds scenarios for Elemental Rulers and a Lord of Chaos, the kinds whose chance a source
/// gives.
pub(crate) fn build_lord_scenarios<R>() -> [Scenario<R>; 3]
where
    R: Ritual<Summoner = Sorcerer, Demon = lord::Lord, Plan = lord::Plan>,
{
    use lord::{Kind, Lord, Plan};
    [
        (Sorcerer::new(20, 20, 12), Kind::ElementalRuler, "Grome", None),
        (Sorcerer::new(22, 24, 16), Kind::ElementalRuler, "Straasha", None),
        (Sorcerer::new(24, 25, 16), Kind::ChaosLord, "Arioch", Some(8)),
    ]
    .map(|(sorcerer, kind, name, human_sacrifices)| {
        Scenario::new(
            sorcerer,
            Lord::new(kind, name.into()),
            Plan { human_sacrifices, ..Plan::default() },
        )
    })
}
