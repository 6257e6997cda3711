use proptest::prelude::*;
use rules_core::{conformance, data::Validate};
use ruleset_stormbringer::{prelude::*, *};
use serde_json::{Value, json};

use crate::{assert_refused, build_sorcerer, format_refusal};

fn prepare_ritual(sorcerer: Sorcerer, demon: Value, plan: Value) -> Result<Summoning, Refusal> {
    Scenario::new(
        sorcerer,
        serde_json::from_value(demon).unwrap(),
        serde_json::from_value(plan).unwrap(),
    )
    .prepare()
}

/// Formats the refusal of a scenario, or returns an empty string if it is accepted.
fn get_refusal(sorcerer: Sorcerer, demon: Value, plan: Value) -> String {
    prepare_ritual(sorcerer, demon, plan)
        .err()
        .map(|refusal| format_refusal(&refusal))
        .unwrap_or_default()
}

fn build_bind_plan() -> Value {
    json!({ "intent": "bind" })
}

#[test]
fn odds_match_known_answers() {
    assert_eq!(conformance::known_answers::<Summoning>(include_str!("stormbringer.jsonl")), Ok(33));
}

#[test]
fn all_three_rituals_conform() {
    conformance::check_ritual::<Summoning>().unwrap();
    conformance::check_ritual::<elemental::Summoning>().unwrap();
    conformance::check_ritual::<lord::Summoning>().unwrap();
    conformance::check_procedure(&rolls::Question { summoner_int: 20, bound_pow: Some(15) })
        .unwrap();
}

#[test]
fn rank_follows_int_plus_pow() {
    assert_eq!(
        [15, 16, 19, 20, 24, 28, 31, 32].map(|pow| Sorcerer::new(16, pow, 1).rank()),
        [0, 1, 1, 2, 3, 4, 4, 5]
    );
    assert_eq!(Sorcerer::new(15, 99, 1).rank(), 0);
    let get_refusal = |int, pow| {
        get_refusal(
            Sorcerer { int, pow, ..build_sorcerer() },
            json!({ "class": "combat" }),
            build_bind_plan(),
        )
    };
    assert_eq!(
        [get_refusal(16, 20), get_refusal(16, 19), get_refusal(15, 30)],
        ["", "summoner.pow (rank_too_low)", "summoner.int (int_too_low)"]
    );
}

#[test]
fn four_classes_need_their_own_sacrifice() {
    let accepted = |class: &Class| {
        let accepts = |sacrifice: &&Sacrifice| {
            get_refusal(
                build_sorcerer(),
                json!({ "class": class }),
                json!({ "intent": "bind", "sacrifice": sacrifice }),
            )
            .is_empty()
        };
        let accepted = Vec::from_iter(Sacrifice::ALL.iter().filter(accepts));
        (
            accepted.len(),
            prepare_ritual(build_sorcerer(), json!({ "class": class }), build_bind_plan())
                .unwrap()
                .price(),
        )
    };
    let expected = [
        (1, "1 human"),
        (1, "1 domestic animal"),
        (1, "1 artwork"),
        (6, "1 bird"),
        (1, "1 innocent"),
        (7, "1 human"),
    ];
    assert!(
        Class::ALL
            .iter()
            .map(accepted)
            .eq(expected.map(|(count, price)| (count, price.to_owned())))
    );
}

#[test]
fn the_plan_sets_casting_time_and_interruption() {
    let prepare_with = |plan| prepare_ritual(build_sorcerer(), json!({ "class": "travel" }), plan);
    let plans = [
        build_bind_plan(),
        json!({ "intent": "bind", "hours": 6 }),
        json!({ "intent": "bind", "impromptu": true }),
    ];
    assert_eq!(
        plans.map(|plan| prepare_with(plan).unwrap().casting_time().to_string()),
        ["not given", "6 hours", "2d10 minutes"]
    );
    assert_refused(
        prepare_with(json!({ "intent": "bind", "impromptu": true, "hours": 6 })),
        "plan.hours (hours_with_impromptu)",
    );
    let (summoned, _) = prepare_with(json!({ "intent": "bind", "interrupted": true }))
        .unwrap()
        .resolve(&[1])
        .unwrap();
    assert_eq!((summoned.ending, summoned.detail().triangle), (Ending::Nothing, true));
}

#[test]
fn invalid_demons_and_plans_are_refused() {
    let bargain = || json!({ "intent": "bargain" });
    let opener = || json!({ "class": "travel", "variety": "gateway-opener" });
    assert_eq!(
        [
            get_refusal(build_sorcerer(), opener(), build_bind_plan()),
            get_refusal(build_sorcerer(), opener(), bargain())
        ],
        ["demon.variety (gateway_opener_bound)", ""]
    );
    let with_knowledge_demon =
        || Sorcerer { bound: vec![Servant::new(Class::Knowledge, 9)], ..build_sorcerer() };
    let knowledge_demon = || json!({ "class": "knowledge" });
    assert_eq!(
        [
            get_refusal(with_knowledge_demon(), knowledge_demon(), build_bind_plan()),
            get_refusal(with_knowledge_demon(), knowledge_demon(), bargain())
        ],
        ["summoner.bound (second_knowledge_demon)", ""]
    );
    assert_eq!(
        get_refusal(Sorcerer::new(20, 18, 7), knowledge_demon(), build_bind_plan()),
        "summoner.skills.knowledge (skill_required)"
    );
    assert_eq!(
        get_refusal(
            build_sorcerer(),
            knowledge_demon(),
            json!({ "intent": "bargain", "object": "ring" })
        ),
        "plan.object (only_for_binding)"
    );

    let sword = json!({ "class": "combat", "variety": "weapon", "traits": { "attack_bonus": 5 } });
    assert_eq!(get_refusal(build_sorcerer(), sword, bargain()), "demon.variety (unbound_weapon)");

    let with_physique =
        || Sorcerer { physique: Some(Physique::new(10, 10, 10, 10)), ..build_sorcerer() };
    for (demon, expected) in [
        (json!({ "class": "combat", "pow": "1d6-1" }), "demon.pow (pow_dice_out_of_range)"),
        (json!({ "class": "combat", "pow": 10_000 }), "demon.pow (pow_dice_out_of_range)"),
        (
            json!({ "class": "combat", "variety": "guardian" }),
            "demon.variety (variety_of_other_class)",
        ),
        (
            json!({ "class": "combat", "variety": "fighter", "traits": { "attack_bonus": 5 } }),
            "demon.traits.attack_bonus (only_for_variety)",
        ),
        (
            json!({ "class": "combat", "variety": "weapon", "traits": { "attack_bonus": 5, "damage_bonus": "1d6" } }),
            "",
        ),
        (
            json!({ "class": "desire", "traits": { "shapeshifter": true } }),
            "demon.traits.shapeshifter (shapeshifting_desire)",
        ),
        (
            json!({ "class": "combat", "traits": { "shapeshifter": true, "attributes": {} } }),
            "demon.traits.attributes (shapeshifter_without_int)",
        ),
        (
            json!({ "class": "combat", "traits": { "shapeshifter": true, "attributes": { "int": 1 } } }),
            "",
        ),
        (json!({ "class": "travel", "traits": { "shapeshifter": true, "attributes": {} } }), ""),
        (
            json!({ "class": "protection", "variety": "armour", "traits": { "barrier": "wall", "attributes": {} } }),
            "demon.traits.attributes (barrier_without_int)",
        ),
        (
            json!({ "class": "protection", "variety": "spirit-ward", "traits": { "attributes": { "str": 1 } } }),
            "demon.traits.attributes (spirit_ward_attributes)",
        ),
        (
            json!({ "class": "protection", "variety": "spirit-ward", "traits": { "area": 100, "attributes": { "int": 9 } } }),
            "",
        ),
    ] {
        assert_eq!(
            get_refusal(with_physique(), demon.clone(), build_bind_plan()),
            expected,
            "{demon}"
        );
    }
    assert_refused(
        Traits { area: Some(101), ..Traits::default() }.validate(),
        "area (out-of-range)",
    );
}

#[test]
fn a_demon_beyond_the_summoners_total_is_harder_to_call() {
    // The sorcerer totals 85, and 3d8 counts as 13.
    let with_physique =
        || Sorcerer { physique: Some(Physique::new(10, 10, 10, 10)), ..build_sorcerer() };
    let demon = |str| json!({ "class": "combat", "traits": { "attributes": { "str": str, "con": 30, "int": 2 } } });
    let penalised = || json!({ "intent": "bind", "strength_penalty": 25 });
    assert_eq!(
        get_refusal(build_sorcerer(), demon(1), build_bind_plan()),
        "summoner.physique (physique_required)"
    );
    assert_eq!(
        [
            get_refusal(with_physique(), demon(40), build_bind_plan()),
            get_refusal(with_physique(), demon(41), build_bind_plan()),
            get_refusal(with_physique(), demon(40), penalised())
        ],
        ["", "plan.strength_penalty (missing)", "plan.strength_penalty (not-applicable)"]
    );
    assert_eq!(
        get_refusal(build_sorcerer(), json!({ "class": "combat", "pow": 60 }), penalised()),
        ""
    );
    let ritual = prepare_ritual(with_physique(), demon(41), penalised()).unwrap();
    assert_eq!(format!("{:.0}", ritual.odds().unwrap().fates().of(&Fate::Absent)), "55%");
    assert_eq!(
        serde_json::from_value::<Demon>(demon(41)).unwrap().sheet().to_string(),
        "class combat, POW 3d8, STR 41, CON 30, INT 2"
    );
}

#[test]
fn possession_needs_more_pow_a_won_struggle_and_no_charm() {
    let ending = |charmed, dice: &[i32]| {
        prepare_ritual(
            Sorcerer { charmed, ..build_sorcerer() },
            json!({ "class": "possession" }),
            build_bind_plan(),
        )
        .unwrap()
        .resolve(dice)
        .unwrap()
        .0
        .ending
    };
    let endings = [
        ending(false, &[1, 18, 99]),
        ending(false, &[1, 19, 99, 55]),
        ending(false, &[1, 19, 99, 56]),
        ending(true, &[1, 24, 99]),
    ];
    assert_eq!(
        endings,
        [Ending::Destroyed, Ending::Possesses, Ending::Destroyed, Ending::Destroyed]
    );
}

#[test]
fn the_revolt_of_many_demons_is_binomial() {
    let with_demons = |count| Sorcerer {
        cha: 999,
        bound: vec![Servant::new(Class::Combat, 18); count],
        ..build_sorcerer()
    };
    let ritual =
        prepare_ritual(with_demons(30), json!({ "class": "combat" }), build_bind_plan()).unwrap();
    let broke_free = ritual
        .odds()
        .unwrap()
        .given(|summoned| summoned.harm() == Harm::Lasting)
        .unwrap()
        .map(|summoned| summoned.broke_free);
    assert_eq!(broke_free.of(&15), Probability::new(155_117_520, 1 << 30).unwrap());

    let dice = Vec::from_iter(
        [1, 18, 99]
            .into_iter()
            .chain((0..498).map(|index| if [0, 65, 497].contains(&index) { 50 } else { 51 })),
    );
    let (summoned, _) =
        prepare_ritual(with_demons(498), json!({ "class": "combat" }), build_bind_plan())
            .unwrap()
            .resolve(&dice)
            .unwrap();
    assert_eq!(json!(summoned.detail())["runaways"], json!([0, 65, 497]));
}

#[test]
fn travel_needs_some_sacrifice() {
    let offering = |sacrifice| {
        get_refusal(
            build_sorcerer(),
            json!({ "class": "travel" }),
            json!({ "intent": "bind", "sacrifice": sacrifice }),
        )
    };
    assert_eq!(["none", "beast"].map(offering), ["plan.sacrifice (sacrifice_required)", ""]);
}

#[test]
fn the_gm_can_adjust_a_binding() {
    let prepare_with = |pow, intent, modifier| {
        prepare_ritual(
            build_sorcerer(),
            json!({ "class": "combat", "pow": pow }),
            json!({ "intent": intent, "binding_modifier": modifier }),
        )
    };
    let bound = |(pow, modifier)| {
        prepare_with(pow, "bind", modifier)
            .unwrap()
            .odds()
            .unwrap()
            .fates()
            .of(&Fate::Bound)
            .to_string()
    };
    // 70% to summon, and then 50 - 30, 125 - 40, and the floor and ceiling of 5 and 95.
    assert_eq!(
        [(18, -30), (3, -40), (18, -9999), (18, 9999)].map(bound),
        ["7/50", "119/200", "7/200", "133/200"]
    );
    // A critical is now 2 or less.
    let ritual = prepare_with(18, "bind", -30).unwrap();
    let (summoned, log) = ritual.resolve(&[1, 3]).unwrap();
    assert_eq!(summoned.ending, Ending::Bound);
    assert!(format!("{log:#}").contains("binding modifier"), "{log:#}");
    assert_refused(prepare_with(18, "bargain", -30), "plan.binding_modifier (only_for_binding)");
}

#[test]
fn a_weapon_or_a_demon_of_low_int_cannot_bargain() {
    let with_physique =
        || Sorcerer { physique: Some(Physique::new(10, 10, 10, 10)), ..build_sorcerer() };
    let bargain = |demon| get_refusal(with_physique(), demon, json!({ "intent": "bargain" }));
    let of_int = |int| json!({ "class": "combat", "traits": { "attributes": { "int": int } } });
    let too_low = "demon.traits.attributes.int (int_too_low_to_bargain)";
    assert_eq!([1, 5, 6].map(of_int).map(bargain), [too_low, too_low, ""]);
    assert_eq!(get_refusal(with_physique(), of_int(1), build_bind_plan()), "");
    assert_eq!(
        ["weapon", "fighter"]
            .map(|variety| bargain(json!({ "class": "combat", "variety": variety }))),
        ["demon.variety (unbound_weapon)", ""]
    );
}

#[test]
fn each_rule_is_credited_to_its_true_source() {
    for (phrase, provenance) in [
        ("unbound teleporter", "ours"),
        ("innocent", "ours"),
        ("offered a human", "ours"),
        ("says so", "ours"),
        ("may plead", "text"),
        ("twice an attribute", "parent"),
    ] {
        let rulings = Summoning::ABOUT.rulings.iter().filter(|ruling| ruling.rule.contains(phrase));
        assert!(rulings.map(|ruling| ruling.provenance.name()).eq([provenance]), "{phrase}");
    }
}

proptest! {
    #[test]
    fn skill_never_lowers_the_chance_and_impromptu_never_raises_it(base in strategies::scenario(), bonus in 0..30) {
        let absent = |scenario: &Scenario<Summoning>| Ok::<_, Refusal>(scenario.prepare()?.odds()?.fates().of(&Fate::Absent));
        let (mut more_skilled, mut impromptu_scenario) = (base.clone(), base.clone());
        more_skilled.summoner.skills = Skills::all(base.summoner.skills.combat.unwrap() + bonus);
        impromptu_scenario.plan.impromptu = true;
        prop_assert!(absent(&more_skilled)? <= absent(&base)? && absent(&base)? <= absent(&impromptu_scenario)?);
        prop_assert!(absent(&more_skilled)? >= Probability::new(1, 100)?);
    }
}
