//! Tests of the conjuring and reaction rolls.

use proptest::prelude::*;
use rules_core::{CastingTime, conformance};
use ruleset_darkcountry::{prelude::*, *};

fn build_scenario(class: Class, level: i32, charisma: i32) -> Scenario<Conjuring> {
    Scenario::new(
        Conjurer::new(class, level, charisma, Alignment::Neutral),
        Demon::new("imp".into(), 1),
        Plan::default(),
    )
}

fn compute_arrival_chance(scenario: &Scenario<Conjuring>) -> Probability {
    scenario.prepare().unwrap().odds().unwrap().chance(|conjured| conjured.came)
}

#[test]
fn known_answers_match() {
    assert_eq!(conformance::known_answers::<Conjuring>(include_str!("darkcountry.jsonl")), Ok(34));
}

#[test]
fn ritual_passes_the_conformance_kit() {
    conformance::check_ritual::<Conjuring>().unwrap();
}

#[test]
fn charisma_modifies_the_conjuring_and_reaction_rolls() {
    let bonuses = [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3];
    // For each Charisma, how many of the 36 rolls total 12 or more, and 2 or less, once adjusted.
    let hostile = [6, 3, 3, 3, 3, 3, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0];
    let friendly = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 3, 3, 3, 3, 3, 6];
    for (index, charisma) in (3..=18).enumerate() {
        let scenario = build_scenario(Class::Cleric, 10, charisma)
            .ruled(Rulings { reaction_uses_charisma: true, ..Rulings::default() });
        assert_eq!(
            compute_arrival_chance(&scenario),
            Probability::new((10 + bonuses[index]) as u64, 20).unwrap()
        );
        let reactions =
            scenario.prepare().unwrap().odds().unwrap().map(|conjured| conjured.reaction);
        let expected =
            [hostile[index], friendly[index]].map(|count| Probability::new(count, 36).unwrap());
        assert_eq!(
            [Reaction::Hostile, Reaction::Friendly].map(|reaction| reactions.of(&reaction)),
            expected
        );
    }
}

#[test]
fn reaction_totals_map_to_endings() {
    let ritual = build_scenario(Class::Cleric, 1, 10).prepare().unwrap();
    let ending = |d20, reaction| ritual.resolve(&[d20, reaction]).unwrap().0.result().name();
    let endings = [2, 3, 5, 6, 8, 9, 11, 12].map(|reaction| ending(20, reaction));
    assert_eq!(
        endings,
        [
            "friendly",
            "indifferent",
            "indifferent",
            "neutral",
            "neutral",
            "unfriendly",
            "unfriendly",
            "attack"
        ]
    );
    assert_eq!([2, 7, 12].map(|reaction| ending(19, reaction)), ["favour", "nothing", "curse"]);
    assert_eq!(
        (ritual.price().as_str(), ritual.casting_time()),
        ("components, sacrifices", CastingTime::NotGiven)
    );
}

#[test]
fn demon_sheet_lists_hit_dice() {
    assert_eq!(Demon::new("Valax".into(), 13).sheet().to_string(), "Valax: hit dice 13");
}

#[test]
fn only_three_classes_add_their_whole_level() {
    let full_level_classes = Class::ALL.iter().filter(|class| {
        compute_arrival_chance(&build_scenario(**class, 9, 10)).to_string() == "9/20"
    });
    assert!(full_level_classes.eq(&[Class::Cleric, Class::Cultist, Class::MagicUser]));
    assert_eq!(compute_arrival_chance(&build_scenario(Class::Other, 9, 10)).to_string(), "1/5");
}

proptest! {
    #[test]
    fn arrival_chance_rises_with_level_and_falls_with_hit_dice(base in strategies::scenario(), increase in 0..10) {
        let (mut stronger_conjurer, mut stronger_demon) = (base.clone(), base.clone());
        stronger_conjurer.summoner.level += increase;
        stronger_conjurer.summoner.charisma = 18.min(base.summoner.charisma + increase);
        stronger_demon.demon.hit_dice += increase;
        prop_assert!(compute_arrival_chance(&stronger_demon) <= compute_arrival_chance(&base) && compute_arrival_chance(&base) <= compute_arrival_chance(&stronger_conjurer));
    }
}
