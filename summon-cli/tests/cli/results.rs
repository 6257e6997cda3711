//! Results that are easy to get wrong, with values worked out from the rules.

use serde_json::json;

use crate::Sandbox;

#[test]
fn a_sunrise_during_the_rite_costs_no_service() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("tde.toml --at 00:00");
    // All 10 points are left, which is QL 4 and five services.
    sandbox.run_action("{cast={demon={name='Ash',kind='horned-demon',horns=1,invocation_difficulty=0}}} --dice 5,5,5");
    let save = sandbox.read_save();
    assert_eq!([&save["clock"]["now"], &save["summoner"]["pacts"][0]["services"]], [480, 5]);
}

#[test]
fn pow_falls_to_one_as_a_failed_binding_ends() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("stormbringer.toml");
    sandbox.run_action(
        "{cast={demon={class='combat'},plan={intent='bind',hours=6}}} --dice 1,10,99,99",
    );
    let shown = sandbox.run_ok("campaign show save.json");
    assert!(shown.contains("day 1, 12:00") && shown.contains("POW 1,"), "{shown}");
    sandbox.run_ok("campaign wait save.json --hours 6");
    assert!(sandbox.run_ok("campaign show save.json").contains("POW 7,"));
}

#[test]
fn favour_matches_names_after_unicode_normalization() {
    let sandbox = Sandbox::new();
    let absent = |favoured: &str, name: &str| {
        let set = format!("--set summoner.favoured_by=[\"{favoured}\"] --set demon.name={name}");
        sandbox.run_json(&format!("odds darkcountry.toml {set}"))["fate"]["absent"].clone()
    };
    // Level 9, Charisma +1 and chaos +3 cancel 13 hit dice, so it takes a 20, or 18 with favour.
    for (favoured, name) in [
        ("d'ghoul", "d\u{2019}ghoul"),
        ("Zo\u{e9}", "Zoe\u{301}"),
        ("Ur-Gul", "Ur\u{2013}Gul"),
        ("Straße", "STRASSE"),
    ] {
        assert_eq!(absent(favoured, name), "17/20", "{name}");
    }
    assert_eq!(absent("d'ghoul", "d'ghast"), "19/20");
}

#[test]
fn valax_drains_a_level_though_he_was_never_researched() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("darkcountry.toml");
    sandbox.run_action("{cast={demon={name='Valax',hit_dice=13},plan={true_name=true}}} --dice 7");
    sandbox.run_action("ask");
    assert_eq!(sandbox.read_save()["summoner"]["level"], 8);
}

#[test]
fn one_axis_cannot_overwrite_another() {
    let sandbox = Sandbox::new();
    let (inner, outer) = ("plan.modifier=1..2", "plan={con_sacrificed=8}");
    sandbox.assert_refused(
        &format!("sweep psy.toml --vary {inner} --vary {outer}"),
        "error[repeated]",
    );
    sandbox.assert_refused(
        &format!("sweep psy.toml --vary {outer} --vary {inner}"),
        "error[repeated]",
    );
    let points = sandbox.run_json(&format!("sweep psy.toml --vary {inner} --set {outer}"));
    assert_eq!([&points[0]["fate"]["bound"], &points[1]["fate"]["bound"]], ["43/50", "87/100"]);
}

#[test]
fn odds_of_a_certain_teleport_failure_list_its_events() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("stormbringer.toml");
    sandbox.run_action("{inherit={class='travel',pow=9,name='Blink',variety='teleporter',traits={attributes={con=9}}}} --dice 1");
    let line = "campaign odds save.json {teleport={demon='Blink',mishap_chance=2,con_loss=1,barrier_pow=30}}";
    let (odds, text) = (sandbox.run_json(line), sandbox.run_ok(line));
    let outcome = &odds["outcomes"][0];
    assert_eq!([&outcome["result"], &outcome["probability"]], ["limbo", "1/1"]);
    let death = json!({ "words": "Blink is destroyed.", "probability": "1/1" });
    assert!(odds["events"].as_array().unwrap().contains(&death), "{odds}");
    assert!(text.contains("lost in limbo") && !text.contains("No harm"), "{text}");
}

#[test]
fn result_bound_is_distinct_from_fate_bound() {
    let sandbox = Sandbox::new();
    // At equal POW the chance is 50, of which 5 are criticals.
    let line = "odds stormbringer.toml --set demon.pow=18 --given";
    let given = |condition| {
        let odds = sandbox.run_json(&format!("{line} {condition}"));
        let rows = odds["outcomes"].as_array().unwrap().iter();
        let mut results = Vec::from_iter(rows.map(|it| it["result"].as_str().unwrap().to_owned()));
        results.dedup();
        (results.join(" "), odds["outcomes"][0]["probability"].clone())
    };
    assert_eq!(given("bound"), ("bound mastered".into(), json!("9/10")));
    assert_eq!(given("result:bound"), ("bound".into(), json!("1/1")));
}

#[test]
fn a_botch_logs_its_sum_and_the_books_row() {
    let log = Sandbox::new().run_ok("roll tde.toml --dice 20,20,5,16");
    assert!(log.contains("16 + 15 = 31 = feigning (30-32)"), "{log}");
}
