use ruleset_stormbringer::{prelude::*, *};
use serde_json::{Value, json};

use crate::{
    assert_refused, build_sorcerer, format_chance, format_refusal, play_action, play_and_format,
    start_with_bound,
};

/// Starts a campaign with one bound demon, named X, of POW 15.
fn start_with_demon(class: &str, variety: Option<&str>, traits: Value) -> Campaign<Sorcerer> {
    start_with_bound(
        json!([{ "class": class, "variety": variety, "pow": 15, "name": "X", "traits": traits }]),
    )
}

/// Starts a campaign in which `demon` owes one service.
fn start_with_bargain(demon: Value) -> Campaign<Sorcerer> {
    Campaign::new(
        Sorcerer {
            bargains: vec![Bargain::new(serde_json::from_value(demon).unwrap())],
            ..build_sorcerer()
        },
        0,
    )
    .unwrap()
}

/// Builds the action `verb` on the demon X, with `fields`.
fn build_order(verb: &str, mut fields: Value) -> Value {
    fields["demon"] = "X".into();
    json!({ verb: fields })
}

#[test]
fn a_question_is_known_looked_up_or_lied_about() {
    let (bound, ask) =
        (start_with_demon("knowledge", None, json!({})), || build_order("ask", json!({})));
    // INT 20, then POW 15 of the other 80%.
    assert_eq!(
        ["knows", "finds-out", "baffled", "lies"].map(|reply| format_chance(&bound, ask(), reply)),
        ["20%", "12%", "68%", "0%"]
    );
    let unbound = || {
        start_with_bargain(
            json!({ "class": "knowledge", "pow": 15, "name": "X", "summoner_int": 30 }),
        )
    };
    assert_eq!(
        ["knows", "lies"].map(|reply| format_chance(&unbound(), ask(), reply)),
        ["30%", "70%"]
    );
    assert_eq!(
        play_and_format(&mut start_with_demon("combat", None, json!({})), ask(), &[]),
        "refused: demon (wrong_class)"
    );

    let [truth, lie] =
        [30, 31].map(|d100| play_action(&mut unbound(), ask(), &[d100]).unwrap().for_player());
    assert_eq!(truth, lie);
    assert_eq!(lie.to_string(), "The demon answers.\nday 1, 06:00: X returns to its own plane.");
    let get_player_view =
        |dice: &[i32]| play_action(&mut bound.clone(), ask(), dice).unwrap().for_player();
    assert!(
        get_player_view(&[20]) == get_player_view(&[21, 15])
            && get_player_view(&[20]) != get_player_view(&[21, 16])
    );
}

#[test]
fn wishes_cost_con() {
    let wish = |wish| {
        play_and_format(
            &mut start_with_demon("desire", None, json!({ "attributes": { "con": 6 } })),
            build_order("wish", json!({ "wish": wish })),
            &[],
        )
    };
    for (fields, expected) in [
        (json!({ "things": { "count": 2 } }), "X does as it is told. X has 4 CON left."),
        (
            json!({ "healing": { "points": 6 } }),
            "X does as it is told. X has 0 CON left. X is destroyed.",
        ),
        (json!({ "reshaping": { "con": 7 } }), "refused: demon (con_too_low)"),
        (json!({ "magic-item": { "pow": 14 } }), "X does as it is told. X has 3 CON left."),
        (json!({ "magic-item": { "pow": 15 } }), "X comes back empty-handed. X has 3 CON left."),
        (json!({ "magic-item": { "pow": 16 } }), "X is destroyed."),
    ] {
        assert_eq!(wish(fields), expected);
    }
    let one_thing = build_order("wish", json!({ "wish": { "things": { "count": 1 } } }));
    assert_eq!(
        play_and_format(&mut start_with_demon("desire", None, json!({})), one_thing, &[]),
        "refused: demon (attribute_unset)"
    );
}

#[test]
fn a_transporter_rides_by_str_and_struggles_at_barriers() {
    let start_with_transporter = |str| {
        start_with_demon(
            "travel",
            Some("transporter"),
            json!({ "attributes": { "str": str, "siz": 14 } }),
        )
    };
    let ride = |rider_siz, km| build_order("ride", json!({ "rider_siz": rider_siz, "km": km }));
    assert_eq!(
        play_and_format(&mut start_with_transporter(6), ride(14, 180), &[]),
        "X makes the trip in 1 h 30 min, at 120 km/h."
    );
    assert_eq!(
        play_and_format(&mut start_with_transporter(6), ride(14, 181), &[]),
        "X makes the trip in 1 h 31 min, at 120 km/h."
    );
    assert_eq!(
        [
            play_and_format(&mut start_with_transporter(6), ride(15, 1), &[]),
            play_and_format(&mut start_with_transporter(0), ride(1, 1), &[])
        ],
        ["refused: rider_siz (rider_too_large)", "refused: demon (attribute_unset)"]
    );

    let pass = |barrier_pow| build_order("pass-barrier", json!({ "barrier_pow": barrier_pow }));
    assert_eq!(
        play_and_format(&mut start_with_transporter(6), pass(15), &[]),
        "refused: barrier_pow (barrier_too_strong)"
    );
    assert_eq!(
        [55, 56].map(|d100| play_and_format(&mut start_with_transporter(6), pass(14), &[d100])),
        ["", "X is destroyed."]
    );
    assert_eq!(
        play_and_format(
            &mut start_with_demon("travel", Some("teleporter"), json!({})),
            pass(1),
            &[]
        ),
        "refused: demon (wrong_variety)"
    );
    assert_eq!(
        play_and_format(&mut start_with_transporter(6), build_order("slay", json!({})), &[]),
        "X is destroyed."
    );
}

#[test]
fn a_teleporter_spends_con_and_an_opener_opens_a_gate() {
    let mut campaign = start_with_demon(
        "travel",
        Some("teleporter"),
        json!({ "attributes": { "con": 4 }, "shapeshifter": true }),
    );
    let teleport = |barrier_pow: Option<i32>| {
        build_order(
            "teleport",
            json!({ "mishap_chance": 3, "con_loss": 2, "barrier_pow": barrier_pow }),
        )
    };
    assert_eq!(format_chance(&campaign, teleport(None), "mishap"), "3%");
    assert_eq!(
        play_and_format(&mut campaign.clone(), teleport(Some(15)), &[]),
        "The traveller is lost in limbo. X is destroyed."
    );
    assert_eq!(
        play_and_format(&mut campaign, build_order("shift", json!({ "form": "mist" })), &[]),
        "refused: demon (bound_teleporter_shift)"
    );
    assert_eq!(play_and_format(&mut campaign, teleport(Some(14)), &[50]), "X has 2 CON left.");
    assert_eq!(
        play_and_format(&mut campaign, teleport(None), &[50]),
        "X has 0 CON left. X is destroyed."
    );

    let mut unbound = start_with_bargain(
        json!({ "class": "travel", "variety": "teleporter", "pow": 9, "name": "X" }),
    );
    let strike = || build_order("strike", json!({ "weapon": "clubs" }));
    assert_eq!(play_and_format(&mut unbound, strike(), &[]), "The blow cannot hurt X.");
    assert_eq!(
        play_and_format(
            &mut start_with_demon("travel", Some("teleporter"), json!({})),
            strike(),
            &[]
        ),
        "The blow can hurt X."
    );
    assert_eq!(
        [unbound, start_with_demon("knowledge", None, json!({}))].map(|mut campaign| {
            play_and_format(&mut campaign, build_order("serve", json!({})), &[])
        }),
        ["refused: demon (service_has_own_action)"; 2]
    );

    let mut opener = start_with_bargain(
        json!({ "class": "travel", "variety": "gateway-opener", "pow": 9, "name": "X" }),
    );
    assert_eq!(
        play_and_format(&mut opener, build_order("serve", json!({})), &[]),
        "X opens a gate to another plane. X returns to its own plane."
    );
}

#[test]
fn only_shapeshifters_and_intelligent_armour_shift() {
    let shift = |mut campaign: Campaign<Sorcerer>| {
        play_action(&mut campaign, build_order("shift", json!({ "form": "a robe" })), &[])
            .map(|_| campaign.for_player().demons[0].to_string().contains("form a robe"))
    };
    assert_eq!(shift(start_with_demon("combat", None, json!({ "shapeshifter": true }))), Ok(true));
    assert_eq!(
        shift(start_with_demon(
            "protection",
            Some("armour"),
            json!({ "attributes": { "int": 1 } })
        )),
        Ok(true)
    );
    assert_eq!(
        shift(start_with_bargain(
            json!({ "class": "travel", "variety": "teleporter", "pow": 9, "name": "X", "traits": { "shapeshifter": true } })
        )),
        Ok(true)
    );
    assert_refused(
        shift(start_with_demon("protection", Some("armour"), json!({ "attributes": {} }))),
        "demon (not_shapeshifter)",
    );
    assert_refused(
        shift(start_with_demon(
            "protection",
            Some("armour"),
            json!({ "attributes": { "int": 1 }, "barrier": "wall" }),
        )),
        "barrier (barrier_required)",
    );
    assert_refused(
        shift(start_with_demon("combat", None, json!({ "attributes": { "int": 1 } }))),
        "demon (not_shapeshifter)",
    );
    let to_door = || build_order("shift", json!({ "form": "a gate", "barrier": "door" }));
    let mut wall = start_with_demon(
        "protection",
        Some("armour"),
        json!({ "attributes": { "int": 1 }, "barrier": "wall" }),
    );
    play_and_format(&mut wall, to_door(), &[]);
    assert_eq!(wall.summoner().bound[0].traits.barrier, Some(Barrier::Door));
    assert_eq!(
        play_and_format(
            &mut start_with_demon("combat", None, json!({ "shapeshifter": true })),
            to_door(),
            &[]
        ),
        "refused: traits.barrier (only_for_variety)"
    );
}

#[test]
fn guardians_warn_before_they_strike() {
    let mut campaign = start_with_demon("protection", Some("guardian"), json!({}));
    let steps = ["repel", "warn", "retreat", "repel", "warn", "repel"]
        .map(|verb| play_and_format(&mut campaign, build_order(verb, json!({})), &[]));
    let (refused, warns) = ("refused: demon (warning_required)", "X warns off the intruder.");
    assert_eq!(
        steps,
        [refused, warns, "X lets the intruder go.", refused, warns, "X falls on the intruder."]
    );
    assert_eq!(
        play_and_format(
            &mut start_with_demon("combat", None, json!({})),
            build_order("warn", json!({})),
            &[]
        ),
        "refused: demon (wrong_class)"
    );
}

#[test]
fn at_a_door_the_loser_is_destroyed() {
    let barrier = |kind| {
        let mut campaign =
            start_with_demon("protection", Some("armour"), json!({ "barrier": kind }));
        play_and_format(&mut campaign, build_order("warn", json!({})), &[]);
        campaign
    };
    let force =
        |pow_gain| build_order("force-door", json!({ "intruder_pow": 12, "pow_gain": pow_gain }));
    assert_eq!(format_chance(&barrier("door"), force(2), "forced"), "35%");
    assert_eq!(
        [35, 36].map(|d100| play_and_format(&mut barrier("door"), force(2), &[d100])),
        ["X is destroyed.", "The intruder is destroyed, and the door has POW 17."]
    );
    assert_eq!(
        [
            play_and_format(&mut barrier("door"), force(13), &[]),
            play_and_format(&mut barrier("wall"), force(2), &[])
        ],
        ["refused: pow_gain (out-of-range)", "refused: demon (not_door)"]
    );
    assert_eq!(
        play_and_format(&mut barrier("wall"), build_order("repel", json!({})), &[]),
        "refused: demon (armour_cannot_attack)"
    );
}

#[test]
fn a_strike_depends_on_variety_wardpact_and_magic() {
    let (hurt, unhurt, broken) =
        ("The blow can hurt X.", "The blow cannot hurt X.", " The weapon is destroyed.");
    let strike =
        |weapon, magical| build_order("strike", json!({ "weapon": weapon, "magical": magical }));
    for (variety, traits, magical, dice, expected) in [
        (Variety::Fighter, json!({ "wardpact": "axes" }), false, &[][..], [hurt, ""]),
        (Variety::Fighter, json!({ "wardpact": "Swords" }), true, &[], [unhurt, broken]),
        (Variety::SpiritWard, json!({}), true, &[], [unhurt, ""]),
        (Variety::Weapon, json!({}), false, &[], [unhurt, ""]),
        (Variety::Armour, json!({}), false, &[], [unhurt, ""]),
        (Variety::Armour, json!({ "barrier": "wall" }), true, &[], [hurt, ""]),
        (Variety::Armour, json!({ "barrier": "wall" }), false, &[51], [unhurt, ""]),
        (Variety::Armour, json!({ "barrier": "door" }), false, &[50], [hurt, broken]),
    ] {
        assert_eq!(
            play_and_format(
                &mut start_with_demon(variety.class().name(), Some(variety.name()), traits),
                strike("swords", magical),
                dice
            ),
            expected.concat()
        );
    }
    assert_eq!(
        format_chance(
            &start_with_demon("protection", Some("armour"), json!({ "barrier": "door" })),
            strike("", false),
            "breaks"
        ),
        "50%"
    );
    let door = play_action(
        &mut start_with_demon("protection", Some("armour"), json!({ "barrier": "door" })),
        strike("", false),
        &[50],
    );
    assert_eq!(door.unwrap().outcome.unwrap().result.name, "breaks");
}

#[test]
fn possession_depends_on_the_hosts_pow_charm_and_suitability() {
    let mut campaign = start_with_demon("possession", None, json!({}));
    let possess = |host| build_order("possess", json!({ "host": host }));
    assert_eq!(
        play_and_format(&mut campaign, possess(json!({ "name": "a goat" })), &[]),
        "X takes the body of a goat."
    );
    let guard = |pow| possess(json!({ "name": "a guard", "pow": pow }));
    let (destroyed, deserted) = ("X is destroyed.", " The body of a goat is left mindless.");
    assert_eq!(
        play_and_format(&mut campaign.clone(), guard(15), &[]),
        [destroyed, deserted].concat()
    );
    assert_eq!(
        play_and_format(&mut campaign.clone(), guard(14), &[56]),
        [destroyed, deserted].concat()
    );
    assert_eq!(
        play_and_format(
            &mut campaign,
            possess(json!({ "name": "a witch", "pow": 1, "protected": true })),
            &[]
        ),
        "refused: host.protected (host_protected)"
    );
    assert_eq!(
        play_and_format(&mut campaign, guard(14), &[55]),
        ["X takes the body of a guard.", deserted].concat()
    );
    assert_eq!(
        play_and_format(
            &mut campaign.clone(),
            possess(json!({ "name": "a stone", "suitable": false })),
            &[]
        ),
        "X is destroyed. The body of a guard is left mindless."
    );
    play_and_format(
        &mut campaign,
        possess(
            json!({ "name": "an ox", "physique": { "str": 20, "con": 19, "siz": 30, "dex": 5 } }),
        ),
        &[],
    );
    assert!(
        campaign.for_player().demons[0]
            .to_string()
            .ends_with("STR 20, CON 19, SIZ 30, DEX 5, wearing an ox")
    );
    assert_eq!(
        play_and_format(&mut campaign, build_order("slay", json!({})), &[]),
        "X returns to its own plane."
    );

    let mut unbound = start_with_bargain(json!({ "class": "possession", "pow": 15, "name": "X" }));
    assert_eq!(
        [(); 2].map(|()| play_and_format(&mut unbound, possess(json!({ "name": "a goat" })), &[])),
        ["X takes the body of a goat.", "refused: demon (unbound_host_change)"]
    );
}

#[test]
fn a_slain_host_can_be_replaced() {
    let possession_demon = || {
        start_with_bound(
            json!([{ "class": "possession", "pow": 15, "name": "X", "host": "a goat" }]),
        )
    };
    let slay = || build_order("slay", json!({ "replacement": { "name": "a guard", "pow": 14 } }));
    assert_eq!(
        [55, 56].map(|d100| play_and_format(&mut possession_demon(), slay(), &[d100])),
        ["X takes the body of a guard.", "X is destroyed."]
    );
    let unbound = start_with_bargain(json!({ "class": "possession", "pow": 15, "name": "X" }));
    assert_eq!(
        [unbound, start_with_demon("combat", None, json!({}))].map(|mut campaign| play_and_format(
            &mut campaign,
            slay(),
            &[]
        )),
        ["refused: demon (unbound_host_change)", "refused: demon (wrong_class)"]
    );
}

#[test]
fn a_demon_of_possession_serves_only_in_a_body() {
    let mut campaign = start_with_bargain(
        json!({ "class": "possession", "pow": 15, "name": "X", "leaves_in": 60 }),
    );
    assert_eq!(
        play_and_format(&mut campaign, build_order("serve", json!({})), &[]),
        "refused: demon (host_required)"
    );
    play_and_format(
        &mut campaign,
        build_order("possess", json!({ "host": { "name": "a goat" } })),
        &[],
    );
    assert!(
        play_and_format(&mut campaign, build_order("serve", json!({})), &[])
            .starts_with("X does as it is told.")
    );
}

#[test]
fn an_unbound_demon_cannot_serve_as_a_weapon() {
    let mut campaign = start_with_bargain(
        json!({ "class": "combat", "variety": "weapon", "pow": 9, "name": "X" }),
    );
    assert_eq!(
        play_and_format(&mut campaign, build_order("serve", json!({})), &[]),
        "refused: demon (unbound_weapon)"
    );
    assert_eq!(
        play_and_format(&mut campaign, build_order("strike", json!({ "weapon": "clubs" })), &[]),
        "The blow can hurt X."
    );
}

#[test]
fn a_demon_of_low_int_has_no_answers() {
    let get_refusal = |int| {
        start_with_demon("knowledge", None, json!({ "attributes": { "int": int } }))
            .odds(&Action::Ask { demon: "X".into() })
            .err()
            .as_ref()
            .map(format_refusal)
    };
    let refused = || Some("demon (int_too_low_to_answer)".to_owned());
    assert_eq!([0, 5, 6].map(get_refusal), [refused(), refused(), None]);
}

#[test]
fn a_bargain_grants_one_wish_and_reshaping_costs_more() {
    let traits = json!({ "attributes": { "con": 9, "int": 9 } });
    let desire_demon = json!({ "class": "desire", "pow": 9, "name": "X", "traits": traits });
    let things = |count| build_order("wish", json!({ "wish": { "things": { "count": count } } }));
    assert_eq!(
        [1, 2].map(|count| play_and_format(
            &mut start_with_bargain(desire_demon.clone()),
            things(count),
            &[]
        )),
        [
            "X does as it is told. X has 8 CON left. X returns to its own plane.",
            "refused: wish.count (too_many_wishes)"
        ]
    );
    let reshaping = |con| build_order("wish", json!({ "wish": { "reshaping": { "con": con } } }));
    assert_eq!(
        [1, 2].map(|con| play_and_format(
            &mut start_with_demon("desire", None, traits.clone()),
            reshaping(con),
            &[]
        )),
        ["refused: wish.con (reshaping_cost_too_low)", "X does as it is told. X has 7 CON left."]
    );
}

#[test]
fn a_loss_with_no_roll_has_a_named_result() {
    let con = |con| json!({ "attributes": { "con": con } });
    let (desire_demon, possession_demon) = (
        |remaining| start_with_demon("desire", None, con(remaining)),
        || start_with_demon("possession", None, json!({})),
    );
    let steal = |pow| build_order("wish", json!({ "wish": { "magic-item": { "pow": pow } } }));
    let possess = |host| build_order("possess", json!({ "host": host }));
    let warded = || start_with_demon("combat", None, json!({ "wardpact": "axes" }));
    let mut faithless = start_with_bargain(json!({ "class": "combat", "pow": 9, "name": "X" }));
    faithless.edit(|sorcerer| sorcerer.bargains[0].faithless = true).unwrap();
    let teleport = json!({ "mishap_chance": 3, "con_loss": 1, "barrier_pow": 15 });
    for (mut campaign, action, result) in [
        (desire_demon(9), steal(16), "overmatched"),
        (desire_demon(9), steal(15), "empty-handed"),
        (desire_demon(3), steal(15), "spent-in-vain"),
        (desire_demon(3), steal(14), "last-wish"),
        (
            start_with_demon("travel", Some("teleporter"), con(9)),
            build_order("teleport", teleport),
            "limbo",
        ),
        (possession_demon(), possess(json!({ "name": "a king", "pow": 15 })), "overmatched"),
        (
            possession_demon(),
            possess(json!({ "name": "a stone", "suitable": false })),
            "unsuitable",
        ),
        (possession_demon(), build_order("slay", json!({})), "disembodied"),
        (warded(), build_order("slay", json!({})), "slain"),
        (warded(), build_order("strike", json!({ "weapon": "axes" })), "warded"),
        (faithless.clone(), build_order("serve", json!({})), "betrays"),
        (faithless.clone(), build_order("release", json!({})), "betrays"),
        (faithless.clone(), build_order("betray", json!({})), "betrays"),
    ] {
        assert_eq!(format_chance(&campaign, action.clone(), result), "100%", "{action}");
        assert_eq!(
            play_action(&mut campaign, action, &[]).unwrap().outcome.unwrap().result.name,
            result
        );
    }
    assert_eq!(format_chance(&desire_demon(4), steal(14), "done"), "100%");
    let visible_odds = faithless.odds_for_player(&Action::Serve { demon: "X".into() }).unwrap();
    assert_eq!(visible_odds.chance(|summary| summary.result.name == "betrays"), Probability::ZERO);
}

#[test]
fn a_roll_that_can_destroy_the_demon_has_named_results() {
    let teleporter =
        start_with_demon("travel", Some("teleporter"), json!({ "attributes": { "con": 2 } }));
    let trip = build_order("teleport", json!({ "mishap_chance": 3, "con_loss": 2 }));
    assert_eq!(
        ["last-trip", "last-trip-mishap"].map(|result| format_chance(
            &teleporter,
            trip.clone(),
            result
        )),
        ["97%", "3%"]
    );
    // POW 15 against 12.
    let transporter = start_with_demon("travel", Some("transporter"), json!({}));
    let pass = build_order("pass-barrier", json!({ "barrier_pow": 12 }));
    assert_eq!(
        ["passes", "destroyed"].map(|result| format_chance(&transporter, pass.clone(), result)),
        ["65%", "35%"]
    );
    let possession_demon = start_with_demon("possession", None, json!({}));
    let possess = build_order("possess", json!({ "host": { "name": "a guard", "pow": 12 } }));
    assert_eq!(
        ["possesses", "resisted"].map(|result| format_chance(
            &possession_demon,
            possess.clone(),
            result
        )),
        ["65%", "35%"]
    );
}

#[test]
fn a_refusal_is_the_same_whether_or_not_the_demon_is_faithless() {
    let kinds = Class::ALL.iter().map(|class| (*class, None));
    let kinds = kinds.chain(Variety::ALL.iter().map(|variety| (variety.class(), Some(*variety))));
    let orders = [
        ("serve", json!({})),
        ("ask", json!({})),
        ("shift", json!({ "form": "a gate", "barrier": "door" })),
        ("wish", json!({ "wish": { "things": { "count": 2 } } })),
        ("wish", json!({ "wish": { "healing": { "points": 1 } } })),
        ("ride", json!({ "rider_siz": 1, "km": 1 })),
        ("pass-barrier", json!({ "barrier_pow": 9 })),
        ("teleport", json!({ "mishap_chance": 3, "con_loss": 1 })),
        ("possess", json!({ "host": { "name": "a guard", "pow": 9 } })),
        ("slay", json!({ "replacement": { "name": "a guard" } })),
        ("warn", json!({})),
        ("retreat", json!({})),
        ("repel", json!({})),
        ("force-door", json!({ "intruder_pow": 9, "pow_gain": 9 })),
        ("force-door", json!({ "intruder_pow": 9999, "pow_gain": 9 })),
        ("release", json!({})),
    ];
    for (class, variety) in kinds {
        let barrier = (variety == Some(Variety::Armour)).then_some("door");
        let demon = json!({ "class": class, "variety": variety, "pow": 9995, "name": "X", "has_warned": true, "traits": { "barrier": barrier } });
        for (verb, fields) in &orders {
            let order = serde_json::from_value(build_order(verb, fields.clone())).unwrap();
            let [honest, faithless] = [false, true].map(|faithless| {
                let mut campaign = start_with_bargain(demon.clone());
                campaign.edit(|sorcerer| sorcerer.bargains[0].faithless = faithless).unwrap();
                (campaign.odds(&order).err(), campaign.act(&order).err())
            });
            assert_eq!(honest, faithless, "{verb} to {demon}");
            assert_eq!(honest.0, honest.1, "{verb} to {demon}");
        }
    }
}
