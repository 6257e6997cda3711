use proptest::prelude::*;
use rules_core::conformance;
use ruleset_stormbringer::{Physique, Sorcerer, lord::*, prelude::*, strategies};
use serde_json::{Value, json};

use crate::{format_chance, play_and_format};

fn start_with_pow(pow: i32) -> Campaign<Sorcerer> {
    Campaign::new(Sorcerer::new(20, pow, 12), 0).unwrap()
}

fn build_cast(kind: &str, plan: Value) -> Value {
    json!({ "cast-lord": { "demon": { "kind": kind, "name": "Balo" }, "plan": plan } })
}

#[test]
fn odds_match_known_answers() {
    assert_eq!(
        conformance::known_answers::<Summoning>(include_str!("stormbringer-lord.jsonl")),
        Ok(16)
    );
}

#[test]
fn named_lords_have_spheres_and_specimens_have_prices() {
    assert!(Kind::ALL.iter().map(|kind| kind.roll_call().len()).eq([4, 15, 3, 20]));
    assert_eq!(
        Lord::new(Kind::BeastLord, "meerclaw".into()).sheet().to_string(),
        "meerclaw: kind beast-lord, known for cats"
    );
    assert_eq!(
        Summoning::specimens().map(|scenario| scenario.prepare().unwrap().price()),
        ["nothing", "nothing", "8 humans"]
    );
}

#[test]
fn each_kind_needs_its_rank_and_its_own_fields() {
    for (kind, pow, plan) in [
        ("elemental-ruler", 20, json!({ "knows_rune": false })),
        ("beast-lord", 24, json!({ "chance": 50 })),
        ("law-lord", 28, json!({ "chance": 50, "lawful_cause": true })),
        ("chaos-lord", 28, json!({ "human_sacrifices": 1 })),
    ] {
        assert_eq!(
            play_and_format(&mut start_with_pow(pow), build_cast(kind, plan.clone()), &[100]),
            ""
        );
        assert_eq!(
            play_and_format(&mut start_with_pow(pow - 1), build_cast(kind, plan), &[]),
            "refused: summoner.pow (rank_too_low)"
        );
    }
    for (kind, plan, expected) in [
        ("chaos-lord", json!({}), "human_sacrifices (missing)"),
        ("elemental-ruler", json!({ "chance": 5 }), "chance (not-applicable)"),
        ("law-lord", json!({ "chance": 5 }), "lawful_cause (missing)"),
        ("beast-lord", json!({ "chance": 5, "knows_rune": false }), "knows_rune (rune_unknown)"),
    ] {
        assert_eq!(
            play_and_format(&mut start_with_pow(30), build_cast(kind, plan), &[]),
            format!("refused: plan.{expected}")
        );
    }
}

#[test]
fn avatars_are_ten_times_the_summoner() {
    let sorcerer =
        Sorcerer { physique: Some(Physique::new(9, 10, 11, 13)), ..Sorcerer::new(20, 28, 12) };
    let law = Avatar {
        str: Some(90),
        con: Some(100),
        siz: Some(110),
        int: 200,
        pow: 280,
        dex: Some(130),
        cha: 120,
        weapon_skill: 95,
        strikes_first: true,
        damage_multiple: Some(10),
    };
    let chaos =
        Avatar { siz: None, weapon_skill: 97, strikes_first: false, damage_multiple: None, ..law };
    assert!(Kind::ALL.iter().map(|kind| Avatar::of(*kind, &sorcerer)).eq([
        None,
        None,
        Some(law),
        Some(chaos)
    ]));

    let plan = Plan { human_sacrifices: Some(1), modifier: 1, ..Plan::default() };
    let ritual: Summoning =
        Scenario::new(sorcerer, Lord::new(Kind::ChaosLord, "Balo".into()), plan).prepare().unwrap();
    assert_eq!(
        [30, 31].map(|d100| *ritual.resolve(&[d100]).unwrap().0.detail()),
        [Some(chaos), None]
    );
    assert_eq!(ritual.price(), "1 human");
}

#[test]
fn a_lord_of_chaos_once_summoned_can_be_called() {
    let (mut campaign, call) =
        (start_with_pow(28), || json!({ "call-lord": { "lord": "balo", "chance": 40 } }));
    let chaos = || build_cast("chaos-lord", json!({ "human_sacrifices": 1 }));
    play_and_format(&mut campaign, chaos(), &[30]);
    play_and_format(&mut campaign, build_cast("elemental-ruler", json!({})), &[1]);
    assert_eq!(play_and_format(&mut campaign, call(), &[]), "refused: lord (unknown)");
    let avatar = "The avatar has INT 200, POW 280, CHA 120, weapon skill 97, strikes second.";
    assert_eq!(
        [(); 2].map(|()| play_and_format(&mut campaign, chaos(), &[29])),
        [&format!("{avatar} Balo can now be called without a rite."), avatar]
    );
    assert_eq!([40, 41].map(|d100| play_and_format(&mut campaign, call(), &[d100])), [avatar, ""]);
    assert_eq!(format_chance(&campaign, call(), "listens"), "40%");
}

#[test]
fn a_lord_of_law_always_acts_against_chaos() {
    let law = |abroad| {
        build_cast(
            "law-lord",
            json!({ "chance": 40, "lawful_cause": false, "chaos_abroad": abroad }),
        )
    };
    assert_eq!(
        [true, false].map(|abroad| format_chance(&start_with_pow(28), law(abroad), "helps")),
        ["40%", "0%"]
    );
    let ruler = build_cast("elemental-ruler", json!({ "chaos_abroad": true }));
    assert_eq!(
        play_and_format(&mut start_with_pow(28), ruler, &[]),
        "refused: plan.chaos_abroad (only_for_law_lord)"
    );
}

proptest! {
    #[test]
    fn more_pow_never_lowers_the_chance_and_no_lord_is_bound(base in strategies::lord_scenario(), bonus in 0..30) {
        let (mut with_more_pow, odds) = (base.clone(), base.prepare()?.odds()?.fates());
        with_more_pow.summoner.pow += bonus;
        prop_assert!(with_more_pow.prepare()?.odds()?.of(&Ending::Nothing) <= odds.of(&Fate::Absent));
        prop_assert_eq!(odds.of(&Fate::Bound), Probability::ZERO);
    }
}
