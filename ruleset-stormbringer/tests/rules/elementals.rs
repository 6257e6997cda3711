use proptest::prelude::*;
use rules_core::conformance;
use ruleset_stormbringer::{Sorcerer, elemental::*, prelude::*, strategies};
use serde_json::{Value, json};

use crate::{assert_refused, format_chance, play_and_format, start_with_bound};

fn build_cast(plan: Value) -> Value {
    json!({ "cast-elemental": { "demon": { "element": "fire" }, "plan": plan } })
}

fn start_with_salamander() -> Campaign<Sorcerer> {
    let mut campaign = start_with_bound(json!([]));
    assert_eq!(
        play_and_format(
            &mut campaign,
            build_cast(json!({ "intent": "bind", "object": "a ring" })),
            &[70, 54]
        ),
        "salamander is bound."
    );
    campaign
}

#[test]
fn odds_match_known_answers() {
    assert_eq!(
        conformance::known_answers::<Summoning>(include_str!("stormbringer-elemental.jsonl")),
        Ok(8)
    );
}

#[test]
fn plan_fields_are_checked_and_applied() {
    let mut campaign = start_with_bound(json!([]));
    assert_eq!(
        play_and_format(
            &mut campaign,
            build_cast(json!({ "intent": "command", "element_at_hand": false })),
            &[]
        ),
        "refused: plan.element_at_hand (element_absent)"
    );
    assert_eq!(
        play_and_format(
            &mut campaign,
            build_cast(json!({ "intent": "command", "object": "a hat" })),
            &[]
        ),
        "refused: plan.object (only_for_binding)"
    );
    assert_eq!(
        play_and_format(
            &mut campaign,
            build_cast(json!({ "intent": "bind", "irritation_chance": 5 })),
            &[]
        ),
        "refused: plan.irritation_chance (not-applicable)"
    );
    assert_eq!(
        format_chance(
            &campaign,
            build_cast(json!({ "intent": "command", "interrupted": true })),
            "nothing"
        ),
        "100%"
    );
    assert_eq!(
        format_chance(
            &campaign,
            build_cast(json!({ "intent": "command", "modifier": -5 })),
            "obeys"
        ),
        "65%"
    );
    let specimen = &Summoning::specimens()[0];
    let ritual = specimen.prepare().unwrap();
    assert_eq!(
        format!("{}; {}; {}", specimen.demon.sheet(), ritual.price(), ritual.casting_time()),
        "element fire; nothing; 2d10 minutes"
    );
}

#[test]
fn a_second_elemental_may_irritate_its_ruler() {
    let mut campaign = start_with_salamander();
    assert_eq!(
        play_and_format(&mut campaign, build_cast(json!({ "intent": "bind" })), &[]),
        "refused: plan.irritation_chance (missing)"
    );
    assert_eq!(
        play_and_format(&mut campaign, build_cast(json!({ "intent": "command" })), &[1]),
        ""
    );
    let bind_another = || build_cast(json!({ "intent": "bind", "irritation_chance": 10 }));
    assert_eq!(
        play_and_format(&mut campaign, bind_another(), &[1, 1, 11]),
        "salamander 2 is bound."
    );
    assert!(campaign.summoner().irritated.is_empty());
    assert_eq!(
        play_and_format(&mut campaign, bind_another(), &[1, 1, 10]),
        "salamander 3 is bound. Kakatal is irritated."
    );
    play_and_format(&mut campaign, bind_another(), &[1, 1, 10]);
    assert_eq!(campaign.summoner().irritated, [Element::Fire]);
}

#[test]
fn pow_returns_only_while_no_magic_is_tried() {
    let mut campaign = start_with_bound(json!([]));
    play_and_format(&mut campaign, build_cast(json!({ "intent": "bind" })), &[1, 55]);
    assert_eq!((campaign.summoner().pow, campaign.summoner().current_pow()), (18, 1));
    campaign.pass_time(Span::minutes(119)).unwrap();
    play_and_format(&mut campaign, build_cast(json!({ "intent": "command" })), &[1]);
    // The hour restarts when the rite ends, and 16 points are still to return.
    let recovered_at = campaign.clock().after(Span::hours(16)).unwrap();
    assert_eq!(
        campaign.pass_time(Span::days(1)).unwrap().to_string(),
        format!("{recovered_at}: The sorcerer's POW has returned.")
    );
    assert!(!campaign.summoner().must_rest);
}

#[test]
fn the_fourth_call_in_an_hour_releases_the_elemental() {
    let mut campaign = start_with_salamander();
    let mut call_after = |minutes| {
        campaign.pass_time(Span::minutes(minutes)).unwrap();
        play_and_format(
            &mut campaign,
            json!({ "call-elemental": { "elemental": "Salamander" } }),
            &[],
        )
        .contains("returns")
    };
    assert_eq!([0, 20, 20, 20, 19].map(&mut call_after), [false, false, false, false, true]);
    assert!(campaign.summoner().bound_elementals.is_empty());
    for recent_calls in [vec![1; 4], vec![0], vec![61]] {
        assert_refused(
            start_with_salamander()
                .edit(|sorcerer| sorcerer.bound_elementals[0].recent_calls = recent_calls),
            "summoner.bound_elementals[0].recent_calls (out-of-range)",
        );
    }
}

#[test]
fn opposites_destroy_each_other() {
    assert!(
        Element::ALL
            .iter()
            .map(|element| element.opposite().name())
            .eq(["fire", "water", "air", "earth"])
    );
    let mut campaign = start_with_salamander();
    assert_eq!(
        campaign.for_player().demons[0].to_string(),
        "salamander: element fire, bound into a ring"
    );
    let against =
        |against| json!({ "neutralise": { "elemental": "salamander", "against": against } });
    assert_eq!(
        play_and_format(&mut campaign, against("water"), &[]),
        "refused: against (not_opposite_element)"
    );
    assert_eq!(
        play_and_format(&mut campaign, against("air"), &[]),
        "The air elemental is destroyed. salamander is destroyed."
    );
    assert_eq!(
        play_and_format(
            &mut campaign,
            json!({ "free-elemental": { "elemental": "salamander" } }),
            &[]
        ),
        "refused: elemental (unknown)"
    );
}

#[test]
fn a_commanded_elemental_destroys_its_opposite_too() {
    let mut campaign = start_with_bound(json!([]));
    let against = |intent, against| build_cast(json!({ "intent": intent, "against": against }));
    assert_eq!(format_chance(&campaign, against("command", "air"), "neutralised"), "70%");
    assert_eq!(
        [70, 71].map(|d100| play_and_format(&mut campaign, against("command", "air"), &[d100])),
        ["The air elemental is destroyed. The fire elemental is destroyed.", ""]
    );
    assert_eq!(
        [against("command", "water"), against("bind", "air")].map(|action| play_and_format(
            &mut campaign,
            action,
            &[]
        )),
        [
            "refused: plan.against (not_opposite_element)",
            "refused: plan.against (only_for_command)"
        ]
    );
}

#[test]
fn losing_an_elemental_has_a_named_result() {
    let mut campaign = start_with_salamander();
    let neutralise = json!({ "neutralise": { "elemental": "salamander", "against": "air" } });
    assert_eq!(format_chance(&campaign, neutralise, "neutralised"), "100%");
    let call = || json!({ "call-elemental": { "elemental": "salamander" } });
    for _ in 0..3 {
        assert_eq!(format_chance(&campaign, call(), "done"), "100%");
        play_and_format(&mut campaign, call(), &[]);
    }
    assert_eq!(format_chance(&campaign, call(), "released"), "100%");
}

proptest! {
    #[test]
    fn a_higher_modifier_never_lowers_the_summoning_chance(base in strategies::elemental_scenario(), bonus in 0..30) {
        let mut with_bonus = base.clone();
        with_bonus.plan.modifier += bonus;
        prop_assert!(with_bonus.prepare()?.odds()?.of(&Ending::Nothing) <= base.prepare()?.odds()?.of(&Ending::Nothing));
    }
}
