use proptest::prelude::*;
use rules_core::conformance;
use ruleset_tde::{Modification::*, prelude::*, *};

use crate::{assert_refused, build_mage};

fn prepare_ritual(
    mage: Mage,
    creature: Creature,
    modifications: &[Modification],
) -> Result<Invocation, Refusal> {
    Scenario::new(mage, creature, Plan { modifications: modifications.into(), ..Plan::default() })
        .prepare()
}

#[test]
fn odds_match_known_answers() {
    assert_eq!(conformance::known_answers::<Invocation>(include_str!("tde.jsonl")), Ok(39));
}

#[test]
fn the_ritual_conforms() {
    conformance::check_ritual::<Invocation>().unwrap();
}

#[test]
fn each_total_gives_its_row_of_the_failure_table() {
    use Ending::*;
    let rows = [
        (14, Nothing),
        (4, NetherMatter),
        (3, Uncontrolled),
        (2, OtherDemon),
        (2, GreaterDemon),
        (2, Flame),
        (2, PoisonGas),
        (3, Feigning),
        (3, Archdemon),
    ];
    let by_total = Vec::from_iter(rows.into_iter().flat_map(|(width, ending)| vec![ending; width]));
    let ritual = prepare_ritual(Mage::new(10, 10, 10, 0, 99), Creature::irrhalk(4), &[]).unwrap();
    for (check, botch) in [([19, 2, 2], 0), ([20, 20, 2], 15)] {
        for d20 in 1..=20 {
            let ending = by_total[(d20 + botch - 1) as usize];
            let dice = Vec::from_iter(
                check.into_iter().chain([d20]).chain((ending == GreaterDemon).then_some(3)),
            );
            let (invoked, _) = ritual.resolve(&dice).unwrap();
            assert_eq!(
                (invoked.ending, invoked.detail().horns),
                (ending, (ending == GreaterDemon).then_some(7))
            );
        }
    }
    let (lesser, _) = prepare_ritual(build_mage(), Creature::gotongi(), &[])
        .unwrap()
        .resolve(&[20, 20, 2, 9, 2])
        .unwrap();
    assert_eq!(
        *lesser.detail(),
        Aftermath { protective_circles: true, horns: Some(2), fate_point_spent: false }
    );
}

#[test]
fn modifications_change_cost_and_time() {
    for (creature, modifications, expected) in [
        (Creature::gotongi(), &[][..], "16 AE, 30 minutes"),
        (Creature::fire_spirit(), &[Force, ShorterTime], "32 AE, 5 minutes"),
        (Creature::gotongi(), &[ReduceCost, LongerTime], "8 AE, 2 hours"),
        (Creature::fire_djinn(), &[LongerRange], "32 AE, 8 hours"),
        (Creature::irrhalk(1), &[Force, LongerTime], "64 AE, 16 hours"),
        (Creature::irrhalk(1), &[ShorterTime], "32 AE, 2 hours"),
    ] {
        let ritual = prepare_ritual(build_mage(), creature, modifications).unwrap();
        assert_eq!(format!("{}, {}", ritual.price(), ritual.casting_time()), expected);
    }
}

#[test]
fn invalid_scenarios_are_refused() {
    for (modifications, expected) in [
        ([Force, Force], "plan.modifications (repeated_modification)"),
        ([Force, ReduceCost], "plan.modifications (opposed_modifications)"),
        ([ShorterTime, LongerTime], "plan.modifications (opposed_modifications)"),
    ] {
        assert_refused(prepare_ritual(build_mage(), Creature::gotongi(), &modifications), expected);
    }
    assert_refused(
        prepare_ritual(Mage { arcane_energy: 15, ..build_mage() }, Creature::gotongi(), &[]),
        "summoner.arcane_energy (energy_too_low)",
    );
    assert_refused(
        prepare_ritual(Mage { constitution: 3, ..build_mage() }, Creature::heshthot(), &[]),
        "summoner.constitution (attribute_not_positive)",
    );
    assert!(
        prepare_ritual(
            Mage { arcane_energy: 16, constitution: 4, ..build_mage() },
            Creature::heshthot(),
            &[]
        )
        .is_ok()
    );
    assert_refused(
        prepare_ritual(build_mage(), Creature { horns: None, ..Creature::irrhalk(1) }, &[]),
        "demon.horns (missing)",
    );
    assert_refused(
        prepare_ritual(build_mage(), Creature { horns: Some(1), ..Creature::gotongi() }, &[]),
        "demon.horns (not-applicable)",
    );
    let prepare_without_element = |creature| -> Result<Invocation, Refusal> {
        Scenario::new(build_mage(), creature, Plan { element_at_hand: false, ..Plan::default() })
            .prepare()
    };
    assert_refused(
        prepare_without_element(Creature::fire_djinn()),
        "plan.element_at_hand (element_absent)",
    );
    assert!(prepare_without_element(Creature::gotongi()).is_ok());
    for (attribute, rating, modifier, expected) in [
        (i32::MAX, 0, 1, "courage (out-of-range)"),
        (10, -1, 0, "skill_rating (out-of-range)"),
        (10, 0, i32::MAX, "modifier (out-of-range)"),
        (10, 0, i32::MIN, "modifier (out-of-range)"),
    ] {
        assert_refused(
            SkillCheck::new([attribute; 3], rating, modifier, &Rulings::default()),
            expected,
        );
    }
}

#[test]
fn known_creatures_have_their_kind_and_difficulty() {
    let known = [
        Creature::gotongi(),
        Creature::heshthot(),
        Creature::irrhalk(4),
        Creature::fire_spirit(),
        Creature::fire_djinn(),
    ];
    let expected = [
        (Kind::LesserDemon, 0),
        (Kind::LesserDemon, -3),
        (Kind::HornedDemon, -4),
        (Kind::ElementalSpirit, -1),
        (Kind::Djinn, -3),
    ];
    assert_eq!(known.map(|creature| (creature.kind, creature.invocation_difficulty)), expected);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn botch_odds_are_constant_and_skill_never_lowers_success(base in strategies::scenario(), bonus in 0..5) {
        let odds = base.prepare()?.odds()?;
        let archdemon = Probability::new(if base.demon.kind.is_demon() { 87 } else { 0 }, 80_000)?;
        prop_assert_eq!(odds.chance(|invoked| invoked.ending == Ending::Archdemon), archdemon);
        let Mage { courage, charisma, constitution, skill_rating, .. } = base.summoner;
        let check = SkillCheck::new([courage, charisma, constitution], skill_rating, 0, &base.rulings)?;
        prop_assert_eq!(check.odds()?.of(&Checked::Botch), Probability::new(29, 4000)?);

        let (mut more_skilled, mut easier) = (base.clone(), base.clone());
        more_skilled.summoner.skill_rating += bonus;
        easier.demon.invocation_difficulty = 0.min(base.demon.invocation_difficulty + bonus);
        for better in [more_skilled, easier] {
            let better = better.prepare()?.odds()?.fates();
            prop_assert!(better.of(&Fate::Serving) >= odds.fates().of(&Fate::Serving));
            prop_assert!(better.of(&Fate::Absent) <= odds.fates().of(&Fate::Absent));
        }
    }
}
