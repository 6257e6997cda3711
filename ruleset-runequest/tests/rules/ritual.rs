//! Tests of the summoning roll and the binding contests.

use proptest::prelude::*;
use rules_core::conformance;
use ruleset_runequest::{prelude::*, *};

use crate::get_refusal_key;

fn build_scenario(wizard: Wizard, rank: i32, strictures: i32) -> Scenario<Binding> {
    Scenario::new(wizard, Demon::new(rank), Plan { strictures, ..Plan::default() })
}

fn prepare_adept(rank: i32) -> Binding {
    build_scenario(Wizard::new(19, 76, 7), rank, 2).prepare().unwrap()
}

#[test]
fn known_answers_match() {
    assert_eq!(conformance::known_answers::<Binding>(include_str!("runequest.jsonl")), Ok(36));
}

#[test]
fn ritual_passes_the_conformance_kit() {
    conformance::check_ritual::<Binding>().unwrap();
    let mut small = build_scenario(Wizard::new(2, 76, 3), 1, 0);
    small.demon.pow = Some(dice!("3"));
    small.plan.modifier = -999;
    assert!(conformance::check(&small).unwrap().brute_forced);
}

#[test]
fn applying_a_result_again_stops_at_the_limit() {
    let mut wizard = Wizard::new(19, 76, 3);
    let ritual = build_scenario(wizard.clone(), 1, 0).prepare().unwrap();
    let (bound, _) = ritual.resolve(&[1, 12, 1]).unwrap();
    (0..3).for_each(|_| ritual.apply(&bound, &mut wizard).unwrap());
    let full = wizard.clone();
    assert_eq!(get_refusal_key(ritual.apply(&bound, &mut wizard)), "roster_over_limit");
    assert_eq!((full.bound.len(), &wizard), (3, &full));
}

#[test]
fn pow_19_with_skill_76_contests_at_26() {
    let (contested, log) = prepare_adept(2).resolve(&[76, 26, 50]).unwrap();
    assert!(
        log.to_string()
            .ends_with("POW 19, Wizardry bonus +7, against POW 26, binding 1d100: 50 = win (1-50)")
    );
    assert_eq!((contested.ending, contested.detail().demon_pow), (Ending::Bound, Some(26)));
    assert_eq!(
        [
            prepare_adept(2).price(),
            build_scenario(Wizard::new(19, 76, 7), 2, 0).prepare().unwrap().price()
        ],
        ["2 POW if bound", "nothing"]
    );
}

#[test]
fn each_cause_of_dismissal_has_its_own_ending() {
    let ending = |wizard, strictures, answers: &[rules_core::engine::Answer]| {
        build_scenario(wizard, 2, strictures)
            .prepare()
            .unwrap()
            .replay(answers)
            .unwrap()
            .finished()
            .unwrap()
            .0
            .ending
    };
    let failed_attempts = |count| {
        [1, 32].into_iter().chain([90, 3].repeat(count)).map(Into::into).collect::<Vec<_>>()
    };
    assert_eq!(ending(Wizard::new(19, 76, 3), 0, &failed_attempts(3)), Ending::OutOfAttempts);
    assert_eq!(ending(Wizard::new(8, 76, 7), 2, &failed_attempts(2)), Ending::TooWeak);
    assert_eq!(
        ending(Wizard::new(19, 76, 7), 0, &[failed_attempts(1), vec!["dismiss".into()]].concat()),
        Ending::GaveUp
    );
}

#[test]
fn inputs_beyond_the_limits_are_refused() {
    let refused_field = |scenario: Scenario<Binding>| {
        scenario.prepare().err().map(|refusal| refusal.field().to_owned()).unwrap_or_default()
    };
    let wizard_with_demons =
        |count| Wizard { bound: vec![BoundDemon::default(); count], ..Wizard::new(19, 76, 7) };
    assert_eq!(
        [6, 7].map(|count| refused_field(build_scenario(wizard_with_demons(count), 4, 0))),
        ["", "summoner.bound"]
    );
    assert_eq!(
        [2, 3].map(|strictures| refused_field(build_scenario(
            wizard_with_demons(0),
            4,
            strictures
        ))),
        ["", "plan.strictures"]
    );
    assert_eq!(
        [16, 17].map(|pow_lost| refused_field(build_scenario(
            Wizard { pow_lost, ..wizard_with_demons(0) },
            1,
            2
        ))),
        ["", "plan.strictures"]
    );
    assert_eq!(
        refused_field(build_scenario(Wizard { pow_lost: 20, ..wizard_with_demons(0) }, 1, 0)),
        "summoner.pow_lost"
    );
    assert!(
        build_scenario(Wizard::new(19, 76, 4), 4, 0)
            .prepare()
            .unwrap_err()
            .message()
            .starts_with("must be at least 5")
    );
    for (pow, expected) in [
        (dice!("1d6-1"), "demon.pow"),
        (dice!("1d6"), ""),
        (dice!("9999"), ""),
        (dice!("10000"), "demon.pow"),
    ] {
        assert_eq!(
            refused_field(Scenario::new(
                wizard_with_demons(0),
                Demon { pow: Some(pow), ..Demon::new(1) },
                Plan::default()
            )),
            expected
        );
    }
    assert_eq!(
        refused_field(Scenario::new(
            wizard_with_demons(0),
            Demon::new(1),
            Plan { wording: vec!["Be quiet".into()], ..Plan::default() }
        )),
        "plan.wording"
    );
    assert_eq!([0, 6].map(Rank::of).map(get_refusal_key), ["engine.out_of_range"; 2]);
    assert_eq!(
        Demon { bonus_pow: 2, ..Demon::new(3) }.sheet().to_string(),
        "rank 3, POW 2d8+12, added POW 2"
    );
}

#[test]
fn rank_3_is_easier_to_bind_than_rank_2_once_it_has_come() {
    let bound = |rank| {
        prepare_adept(rank)
            .odds()
            .unwrap()
            .fates()
            .given(|fate| fate.came())
            .unwrap()
            .of(&Fate::Bound)
    };
    assert!(bound(3) > bound(2));
}

#[test]
fn seventy_attempts_with_a_reserve_stay_exact() {
    // At the 5% floor, each attempt wins 5%, fumbles 5% and goes on 90%, until the reserve and POW are gone.
    let wizard = Wizard { reserve_pow: 100, ..Wizard::new(190, 76, 70) };
    let ritual: Binding =
        Scenario::new(wizard, Demon { pow: Some(dice!("500")), ..Demon::new(2) }, Plan::default())
            .prepare()
            .unwrap();
    let expected = (0..70)
        .fold("76%".parse::<Probability>().unwrap(), |chance, _| chance * "90%".parse().unwrap());
    assert_eq!(ritual.odds().unwrap().fates().of(&Fate::Dismissed), expected);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn summoning_chance_rises_with_wizardry_and_falls_with_rank(base in strategies::scenario(), increase in 0..30) {
        let fates = |scenario: &Scenario<Binding>| Ok::<_, Refusal>(scenario.prepare()?.odds()?.fates());
        let (mut higher_wizardry, mut lowest_rank, odds) = (base.clone(), base.clone(), fates(&base)?);
        higher_wizardry.summoner.wizardry += increase;
        lowest_rank.demon.rank = 1;
        prop_assert!(fates(&higher_wizardry)?.of(&Fate::Absent) <= odds.of(&Fate::Absent));
        prop_assert!(fates(&lowest_rank)?.of(&Fate::Absent) <= odds.of(&Fate::Absent));
    }
}
