use proptest::{collection::vec, prelude::*, sample::select};
use rules_core::conformance::{Move, check_campaign};
use ruleset_stormbringer::{prelude::*, *};
use serde_json::{Value, json};

use crate::{
    assert_refused, build_sorcerer, format_chance, format_refusal, play_action, play_and_format,
    start_with_bound,
};

fn build_cast(class: &str, intent: &str) -> Value {
    json!({ "cast": { "demon": { "class": class, "name": "Zib" }, "plan": { "intent": intent } } })
}

fn start_with_three_demons() -> Campaign<Sorcerer> {
    start_with_bound(
        json!([{ "class": "combat", "pow": 18, "name": "Axe" }, { "class": "protection", "pow": 12, "name": "Mail" }, { "class": "knowledge", "pow": 20, "name": "Owl" }]),
    )
}

fn give_to_retainer(demon: &str) -> Value {
    json!({ "give-to-retainer": { "demon": demon, "retainer": "the squire", "pow": 14 } })
}

fn give_to_demon(demon: &str, keeper: &str) -> Value {
    json!({ "give-to-demon": { "demon": demon, "keeper": keeper } })
}

#[test]
fn a_critical_gains_pow_and_the_demon_joins_the_roster() {
    let mut campaign = start_with_bound(json!([]));
    let sword = json!({ "cast": { "demon": { "class": "combat", "variety": "weapon", "traits": { "wardpact": "axes" } }, "plan": { "intent": "bind", "object": "a sword" } } });
    assert_eq!(play_and_format(&mut campaign, sword, &[70, 18, 5, 4]), "demon is bound.");
    assert_eq!(
        campaign.for_player().demons[0].to_string(),
        "demon: class combat, variety weapon, POW 18, wardpact against axes, bound into a sword"
    );
    assert!(
        campaign
            .for_player()
            .summoner
            .to_string()
            .starts_with("INT 20, POW 21, CHA 7, rank 3, skills combat 70%; protection")
    );
}

#[test]
fn a_failed_binding_starts_a_revolt_and_drains_pow() {
    let mut campaign = start_with_three_demons();
    campaign.edit(|sorcerer| sorcerer.cha = 8).unwrap();
    play_and_format(&mut campaign, give_to_retainer("Owl"), &[1]);
    play_and_format(&mut campaign, give_to_demon("Mail", "Axe"), &[]);
    // The squire's demon takes no part. Axe wins at 50%, and Mail loses at 20%.
    assert_eq!(
        play_and_format(&mut campaign, build_cast("possession", "bind"), &[1, 24, 99, 1, 50, 21]),
        "Axe breaks free and attacks. The triangle of Law keeps the sorcerer out of reach."
    );
    let sorcerer = campaign.summoner();
    assert_eq!((sorcerer.pow, sorcerer.current_pow(), sorcerer.possessed), (17, 1, true));
    assert!(sorcerer.bound.iter().map(|demon| demon.keeper.to_string()).eq(["", "the squire"]));

    campaign.pass_time(Span::minutes(90)).unwrap();
    play_and_format(&mut campaign, build_cast("travel", "bargain"), &[99]);
    assert_eq!(campaign.summoner().current_pow(), 2);
    assert_eq!(
        campaign.pass_time(Span::days(9)).unwrap().to_string(),
        "day 1, 22:00: The sorcerer's POW has returned."
    );
    assert_eq!(
        play_and_format(&mut campaign, build_cast("travel", "bind"), &[1, 24, 99, 25]),
        "Mail returns to its own plane."
    );
}

#[test]
fn a_drained_sorcerer_gains_only_against_their_full_pow() {
    let mut campaign = Campaign::new(Sorcerer { pow_lost: 17, ..build_sorcerer() }, 0).unwrap();
    assert_eq!([17, 18].map(|pow| format_chance(&campaign, json!({ "cast": { "demon": { "class": "combat", "pow": pow }, "plan": { "intent": "bind" } } }), "mastered")), ["0%", "1%"]);
    let without_triangle = json!({ "cast": { "demon": { "class": "combat" }, "plan": { "intent": "bind", "triangle": false } } });
    assert_eq!(play_and_format(&mut campaign, without_triangle, &[1, 9, 99]), "");
    assert!(
        play_and_format(&mut campaign, build_cast("combat", "bind"), &[1, 9, 99])
            .contains("triangle")
    );
}

#[test]
fn pow_never_falls_below_1() {
    let mut campaign = Campaign::new(Sorcerer { int: 35, pow: 1, ..build_sorcerer() }, 0).unwrap();
    play_action(&mut campaign, build_cast("travel", "bind"), &[1, 24, 99]).unwrap();
    assert_eq!(
        (campaign.summoner().pow, campaign.summoner().pow_lost, campaign.summoner().possessed),
        (1, 0, false)
    );
    assert_refused(
        campaign.edit(|sorcerer| sorcerer.pow_lost = 1),
        "summoner.pow_lost (out-of-range)",
    );
    play_action(&mut campaign, json!({ "cast-elemental": { "demon": { "element": "air" }, "plan": { "intent": "bind" } } }), &[1, 99]).unwrap();
    assert!(!campaign.summoner().must_rest, "there is nothing to rest for");
}

#[test]
fn a_demon_counts_against_the_limit_unless_a_retainer_holds_it() {
    let mut campaign = start_with_three_demons();
    assert_eq!(
        play_and_format(&mut campaign, give_to_demon("Mail", "Axe"), &[]),
        "Mail changes hands."
    );
    assert_eq!(
        play_and_format(&mut campaign, build_cast("travel", "bind"), &[]),
        "refused: summoner.bound (demon_limit_reached)"
    );
    for (action, expected) in [
        (give_to_retainer("Axe"), "demon (holds_other_object)"),
        (give_to_demon("Axe", "Owl"), "demon (holds_other_object)"),
        (give_to_demon("Owl", "Mail"), "keeper (invalid_keeper)"),
        (give_to_demon("Mail", "Owl"), "keeper (invalid_keeper)"),
        (give_to_demon("Owl", "Owl"), "keeper (invalid_keeper)"),
        (json!({ "take-back": { "demon": "Owl" } }), "demon (already_held)"),
    ] {
        assert_refused(play_action(&mut campaign, action, &[]), expected);
    }
    assert_eq!(format_chance(&campaign, give_to_retainer("Owl"), "held"), "20%");
    assert_eq!(
        play_and_format(&mut campaign, give_to_retainer("Owl"), &[20]),
        "Owl changes hands."
    );
    assert_eq!(
        play_and_format(&mut campaign, build_cast("knowledge", "bind"), &[1, 3, 50]),
        "Zib is bound."
    );
    assert_eq!(campaign.summoner().bound[2].sulks_for, 0, "the squire's demon has no rival");

    let take_back = |demon| json!({ "take-back": { "demon": demon } });
    assert_eq!(play_and_format(&mut campaign, take_back("Mail"), &[]), "Mail changes hands.");
    assert_eq!(
        play_and_format(&mut campaign, give_to_retainer("Axe"), &[31]),
        "Axe breaks free and attacks."
    );
    assert_eq!(
        play_and_format(&mut campaign, take_back("Owl"), &[]),
        "refused: summoner.bound (second_knowledge_demon)"
    );
    play_and_format(&mut campaign, json!({ "release": { "demon": "Zib" } }), &[]);
    assert_eq!(play_and_format(&mut campaign, take_back("Owl"), &[40]), "Owl changes hands.");
    assert_eq!(campaign.summoner().controlled().count(), 2);
}

#[test]
fn anyone_may_inherit_by_a_struggle() {
    let mut heir = Campaign::new(Sorcerer::new(9, 12, 4), 0).unwrap();
    let inherit = |class| json!({ "inherit": { "class": class, "pow": 10 } });
    let freed = Class::ALL
        .iter()
        .map(|class| play_and_format(&mut heir, inherit(class.name()), &[61]).contains("attacks"));
    assert!(freed.eq([true, false, false, false, false, false]));
    // POW 12 holds POW 14 at 40%, and is possessed by it at 60%.
    let inherit_possessor = || json!({ "inherit": { "class": "possession", "pow": 14 } });
    let mut other_campaign = heir.clone();
    assert_eq!(
        play_and_format(&mut other_campaign, inherit_possessor(), &[41, 61]),
        "demon is destroyed."
    );
    assert_eq!(
        play_and_format(&mut other_campaign, inherit_possessor(), &[41, 60]),
        "demon takes the body of its new master."
    );
    assert!(other_campaign.summoner().possessed && other_campaign.summoner().bound.is_empty());
    other_campaign.edit(|heir| heir.charmed = true).unwrap();
    assert_eq!(
        play_and_format(&mut other_campaign, inherit_possessor(), &[41]),
        "demon is destroyed."
    );
    assert_eq!(
        play_and_format(
            &mut heir,
            json!({ "inherit": { "class": "travel", "pow": 1, "variety": "gateway-opener" } }),
            &[]
        ),
        "refused: variety (gateway_opener_bound)"
    );
    assert_eq!(
        [(); 2].map(|()| play_and_format(&mut heir, inherit("combat"), &[60])),
        ["demon changes hands.", "demon 2 changes hands."]
    );
    assert_eq!(
        play_and_format(&mut heir, inherit("combat"), &[]),
        "refused: summoner.bound (demon_limit_reached)"
    );
}

#[test]
fn an_impossible_roster_is_refused() {
    let mut campaign = start_with_three_demons();
    let edits: [fn(&mut Sorcerer); 5] = [
        |sorcerer| sorcerer.cha = 5,
        |sorcerer| sorcerer.bound[0].class = Class::Knowledge,
        |sorcerer| sorcerer.bound[0].keeper = Keeper::Demon("Axe".into()),
        |sorcerer| sorcerer.bound[0].variety = Some(Variety::Guardian),
        |sorcerer| {
            (sorcerer.bound[0].class, sorcerer.bound[0].variety) =
                (Class::Travel, Some(Variety::GatewayOpener))
        },
    ];
    let expected = [
        "summoner.bound (too_many_demons)",
        "summoner.bound (second_knowledge_demon)",
        "summoner.bound.demon (unknown)",
        "summoner.bound[0].variety (variety_of_other_class)",
        "summoner.bound (gateway_opener_bound)",
    ];
    assert_eq!(edits.map(|edit| format_refusal(&campaign.edit(edit).unwrap_err())), expected);
}

#[test]
fn a_plea_rolls_twice_the_attribute() {
    let plead = |with, demon_int| json!({ "plead": { "with": with, "demon_int": demon_int } });
    assert_eq!(
        ["int", "pow", "cha"].map(|with| format_chance(
            &start_with_three_demons(),
            plead(with, 6),
            "spared"
        )),
        ["40%", "36%", "14%"]
    );
    assert_eq!(
        play_and_format(&mut start_with_three_demons(), plead("int", 5), &[]),
        "refused: demon_int (int_too_low_to_plead)"
    );
}

#[test]
fn players_cannot_distinguish_a_faithless_bargain() {
    let [mut kept, mut broken] = [start_with_bound(json!([])), start_with_bound(json!([]))];
    let reports = [
        play_action(&mut kept, build_cast("travel", "bargain"), &[1, 9, 35]),
        play_action(&mut broken, build_cast("travel", "bargain"), &[1, 9, 36]),
    ]
    .map(Result::unwrap);
    assert_eq!(
        [0, 1].map(|index| reports[index].outcome.as_ref().unwrap().fate),
        [Some(Fate::Serving), Some(Fate::Loose)]
    );
    assert_eq!(reports[1].events[1].event, Event::Faithless("Zib".into()));
    assert_eq!(
        (reports[0].for_player(), kept.for_player()),
        (reports[1].for_player(), broken.for_player())
    );
    assert!(broken.summoner().demons()[0].to_string().ends_with("owes one service, faithless"));
    let visible_odds = kept
        .odds_for_player(&serde_json::from_value(build_cast("travel", "bargain")).unwrap())
        .unwrap();
    assert_eq!(
        format!("{:?}", visible_odds.map(|summary| summary.fate.unwrap())),
        "{Absent: 3/10, Serving: 7/10}"
    );

    let (serve, betray) =
        (|| json!({ "serve": { "demon": "Zib" } }), || json!({ "betray": { "demon": "Zib" } }));
    assert_eq!(play_and_format(&mut kept, betray(), &[]), "refused: demon (not_faithless)");
    assert_eq!(
        play_and_format(&mut kept, serve(), &[]),
        "Zib does as it is told. Zib returns to its own plane."
    );
    assert_eq!(
        [serve(), betray(), json!({ "release": { "demon": "Zib" } })]
            .map(|action| play_and_format(&mut broken.clone(), action, &[])),
        ["Zib breaks its word, and is loose."; 3]
    );
    assert_eq!(
        play_and_format(&mut broken, json!({ "ask": { "demon": "Zib" } }), &[]),
        "refused: demon (wrong_class)",
        "an invalid order must not reveal that the demon is faithless"
    );
}

#[test]
fn protectors_bodiless_demons_and_sulks_expire_after_a_day() {
    let mut campaign = start_with_three_demons();
    play_and_format(&mut campaign, json!({ "release": { "demon": "Axe" } }), &[]);
    play_and_format(&mut campaign, build_cast("protection", "bargain"), &[1, 9, 1]);
    play_and_format(
        &mut campaign,
        json!({ "cast": { "demon": { "class": "possession", "name": "Wisp" }, "plan": { "intent": "bind", "sacrifice": "none" } } }),
        &[1, 3, 50],
    );
    assert_eq!(campaign.summoner().bound[1].sulks_for, 0);
    play_and_format(&mut campaign, build_cast("knowledge", "bargain"), &[1, 9, 1]);
    play_and_format(&mut campaign, build_cast("possession", "bargain"), &[1, 9, 1]);
    assert_eq!(
        play_and_format(&mut campaign, json!({ "serve": { "demon": "Zib" } }), &[]),
        "Zib does as it is told."
    );
    let count_sulking = |campaign: &Campaign<Sorcerer>| {
        campaign.for_player().demons.iter().filter(|sheet| sheet.get("may sulk").is_some()).count()
    };
    assert!(
        campaign.pass_time(Span::minutes(1439)).unwrap().events.is_empty()
            && count_sulking(&campaign) == 1
    );
    let report = campaign.pass_time(Span::days(400)).unwrap();
    assert_eq!(
        report.to_string(),
        "day 2, 06:00: Wisp returns to its own plane.\nday 2, 06:00: Zib returns to its own plane."
    );
    assert_eq!(
        (count_sulking(&campaign), campaign.summoner().bargains[1].demon.host.as_str()),
        (0, "human")
    );
}

#[test]
fn a_demon_of_possession_in_an_object_stays_and_takes_no_body() {
    let possess = || json!({ "possess": { "demon": "Wisp", "host": { "name": "a goat" } } });
    for sacrifice in [None, Some("none"), Some("human")] {
        let mut campaign = start_with_bound(json!([]));
        let plan = json!({ "intent": "bind", "object": "an urn", "sacrifice": sacrifice });
        let cast =
            json!({ "cast": { "demon": { "class": "possession", "name": "Wisp" }, "plan": plan } });
        play_and_format(&mut campaign, cast, &[1, 9, 50]);
        assert_eq!(
            campaign.for_player().demons[0].to_string(),
            "Wisp: class possession, POW 9, bound into an urn"
        );
        assert!(campaign.pass_time(Span::days(2)).unwrap().events.is_empty());
        assert_eq!(
            play_and_format(&mut campaign, possess(), &[]),
            "refused: demon (inhabits_object)"
        );
    }

    let start_with_wisp = |host, leaves_in| {
        start_with_bound(
            json!([{ "class": "possession", "pow": 9, "name": "Wisp", "object": "an urn", "host": host, "leaves_in": leaves_in }]),
        )
    };
    assert!(start_with_wisp("", 60).pass_time(Span::days(2)).unwrap().events.is_empty());
    // A demon that has both a host and a binding object can still change hosts.
    assert!(
        play_and_format(&mut start_with_wisp("an ox", 0), possess(), &[])
            .starts_with("Wisp takes the body")
    );
}

#[test]
fn a_lost_mastery_has_a_result_that_depends_on_class() {
    // POW 14 against 18, and against 12.
    assert_eq!(
        ["attacks", "freed"].map(|result| format_chance(
            &start_with_three_demons(),
            give_to_retainer("Axe"),
            result
        )),
        ["70%", "0%"]
    );
    assert_eq!(
        ["attacks", "freed"].map(|result| format_chance(
            &start_with_three_demons(),
            give_to_retainer("Mail"),
            result
        )),
        ["0%", "40%"]
    );
}

#[test]
fn a_demon_lost_in_a_handover_deserts_its_body() {
    let start_with_wisp = || {
        start_with_bound(
            json!([{ "class": "possession", "pow": 14, "name": "Wisp", "host": "an ox" }]),
        )
    };
    assert_eq!(
        [50, 51].map(|d100| play_and_format(
            &mut start_with_wisp(),
            give_to_retainer("Wisp"),
            &[d100]
        )),
        ["Wisp changes hands.", "Wisp is destroyed. The body of an ox is left mindless."]
    );
}

#[test]
fn keeper_names_are_case_insensitive() {
    let name = |number: usize| format!("{}{number:04}", "x".repeat(3996));
    let bound = (0..1000).map(|number| {
        let keeper = match number {
            ..501 => Keeper::Retainer("the squire".into()),
            501..750 => Keeper::Demon(name(number + 250).to_uppercase()),
            _ => Keeper::Sorcerer,
        };
        Servant { name: name(number), keeper, ..Servant::new(Class::Combat, 9) }
    });
    let mut campaign =
        Campaign::new(Sorcerer { cha: 999, bound: bound.collect(), ..build_sorcerer() }, 0)
            .unwrap();
    campaign.pass_time(Span::minutes(1)).unwrap();
    campaign.act(&Action::Release { demon: name(999) }).unwrap();
    let bound = &campaign.summoner().bound;
    assert!(
        bound[748].keeper == Keeper::Demon(name(998).to_uppercase())
            && bound[749].keeper == Keeper::Sorcerer
    );
}

fn generate_moves() -> impl Strategy<Value = Move<Action>> {
    let names = || select(&["demon", "demon 2", "demon 3", "salamander", "sylph"]);
    let by_name = (names(), names(), 0..8_usize).prop_map(|(demon, other, index)| {
        let simple = |verb: &str| json!({ verb: { "demon": demon } });
        let all = [
            give_to_retainer(demon),
            give_to_demon(demon, other),
            simple("take-back"),
            simple("release"),
            simple("serve"),
            simple("ask"),
            json!({ "call-elemental": { "elemental": demon } }),
            json!({ "inherit": { "class": "knowledge", "pow": 9 } }),
        ];
        serde_json::from_value(all[index].clone()).unwrap()
    });
    prop_oneof![
        2 => strategies::scenario().prop_map(|scenario| Move::Act(Action::Cast(scenario.split().1))),
        1 => strategies::elemental_scenario().prop_map(|scenario| Move::Act(Action::CastElemental(scenario.split().1))),
        1 => strategies::lord_scenario().prop_map(|scenario| Move::Act(Action::CastLord(scenario.split().1))),
        1 => (0..2000_u32).prop_map(|minutes| Move::Wait(Span::minutes(minutes))),
        4 => by_name.prop_map(Move::Act),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn random_campaigns_keep_limits_and_report_each_removal(sorcerer in strategies::sorcerer(), seed: u64, moves in vec(generate_moves(), 0..30)) {
        let checked = check_campaign(Campaign::new(sorcerer, seed)?, &moves, |before, report, after| {
            assert!(after.controlled().count() as i32 <= after.cha / 2 && after.current_pow() >= 1);
            assert!(after.controlled().filter(|demon| demon.class == Class::Knowledge).count() <= 1);
            let current_demons = after.demons();
            for removed in before.demons().iter().filter(|old| current_demons.iter().all(|new| new.name != old.name)) {
                let reports_removal = |event: &Event| matches!(event, Event::Departed(name) | Event::Attacks(name) | Event::Betrayed(name) | Event::Destroyed(name) | Event::Possesses { demon: name, .. } if *name == removed.name);
                assert!(report.happened().any(reports_removal), "{removed} was removed with no event");
            }
        });
        // Discard a case in which the sorcerer's rank or limits refuse every action.
        prop_assume!(!checked.as_ref().is_err_and(|failure| failure.detail.starts_with("every action was refused")));
        checked?;
    }
}
