//! House rules apply to every command, and every report lists them.
//!
//! PSY's example scores 4 x 13 + 1 + 2 = 55 by the book, and 68 with a multiplier of 5.

use serde_json::json;

use crate::Sandbox;

const EXPECTED_NOTE: &str = "psy_multiplier 5 (the book has 4)";

fn create_sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("house.toml", "psy_multiplier = 5");
    let with_house_rule =
        sandbox.read("psy.toml").replace("\n[rulings]", "\n[rulings]\npsy_multiplier = 5");
    sandbox.write("ruled.toml", with_house_rule);
    sandbox
}

#[test]
fn each_source_of_house_rules_applies_to_each_command() {
    let sandbox = create_sandbox();
    for source in
        ["ruled.toml", "psy.toml --rules house.toml", "psy.toml --set rulings.psy_multiplier=5"]
    {
        for (command, options, result) in [
            ("odds", "", "68.0%"),
            ("roll", " --dice 68", "bound (1-68)"),
            ("play", " --dice 68", "bound (1-68)"),
            ("best", " --goal bound", "worth 0.6800"),
            ("sweep", " --vary plan.modifier=1..2", "70.0%"),
            ("solve", " --vary plan.modifier=0..2 --want bound>=70%", "holds at 1 of the 3"),
            ("compare", "", "68.0%"),
        ] {
            let text = sandbox.run_ok(&format!("{command} {source}{options}"));
            assert!(text.contains(result) && text.contains(EXPECTED_NOTE), "{text}");
        }
    }
}

#[test]
fn every_format_lists_house_rules() {
    let sandbox = create_sandbox();
    let rules = json!([{ "field": "psy_multiplier", "value": 5, "book": 4 }]);
    for line in [
        "odds ruled.toml --player",
        "roll ruled.toml --times 10",
        "best ruled.toml --goal bound",
        "sweep ruled.toml --vary plan.modifier=1..2",
        "solve ruled.toml --vary plan.modifier=1..2 --want bound>1%",
        "compare ruled.toml",
    ] {
        for format in ["csv", "markdown", "html"] {
            assert!(
                sandbox.run_ok(&format!("{line} --format {format}")).contains(EXPECTED_NOTE),
                "{line} {format}"
            );
        }
        let reply = sandbox.run_json(line);
        assert_eq!(reply.get(0).unwrap_or(&reply)["house_rules"], rules, "{line}");
    }
    assert!(
        !sandbox.run_ok("odds ruled.toml --set rulings.psy_multiplier=4").contains("House rules")
    );
}

#[test]
fn charts_list_house_rules() {
    let sandbox = create_sandbox();
    for line in [
        "odds ruled.toml",
        "sweep ruled.toml --vary plan.modifier=1..2",
        "sweep ruled.toml --vary plan.modifier=1..2 --vary summoner.level=1..2",
        "compare ruled.toml",
    ] {
        sandbox.run_ok(&format!("{line} --chart chart.svg"));
        assert!(sandbox.read("chart.svg").contains(EXPECTED_NOTE), "{line}");
    }
}

#[test]
fn compare_book_adds_the_scenario_without_house_rules() {
    let sandbox = create_sandbox();
    let text = sandbox.run_ok("compare ruled.toml --book --chart chart.svg --format markdown");
    assert!(text.contains("| bound | 55.0% | 68.0% | +13.0 points |"), "{text}");
    let svg = sandbox.read("chart.svg");
    let chart = roxmltree::Document::parse(&svg).unwrap();
    let words = Vec::from_iter(chart.descendants().filter_map(|it| it.text()).map(str::trim));
    assert!(
        ["55.0%", "68.0%"].iter().all(|share| words.iter().any(|it| it.contains(share))),
        "{words:?}"
    );
    assert!(words.iter().any(|it| it.ends_with("the book")), "{words:?}");
    sandbox.assert_refused("compare psy.toml --book", "no scenario has a house rule");
}

#[test]
fn only_the_copy_without_house_rules_is_named_by_the_book() {
    let sandbox = create_sandbox();
    let list_names = |options: &str| {
        let page = sandbox.run_ok(&format!("compare {options} --format markdown"));
        let rows = page.lines().skip_while(|line| !line.starts_with("| ---")).skip(1);
        Vec::from_iter(rows.map_while(|row| Some(row.split('|').nth(1)?.trim().to_owned())))
    };
    assert_eq!(
        list_names("psy ruled.toml --book"),
        ["PSY", "PSY, ruled, by the book", "PSY, ruled"]
    );
    assert_eq!(list_names("psy --label a.toml,~by~the~book"), ["a.toml, by the book"]);
}

#[test]
fn rules_file_applies_to_each_game_that_has_its_fields() {
    let sandbox = create_sandbox();
    let both = sandbox.run_json("compare psy.toml tde.toml --rules house.toml");
    assert_eq!([&both[0]["fate"]["bound"], &both[1]["house_rules"]], [&json!("17/25"), &json!([])]);
    sandbox.write("typo.toml", "psy_multiplyer = 5");
    sandbox.assert_refused("compare --rules typo.toml", "Did you mean psy_multiplier?");
    sandbox.assert_refused("odds tde.toml --rules house.toml", "rulings.psy_multiplier: ");
}

#[test]
fn campaign_stores_house_rules_and_a_cast_can_override_them() {
    let sandbox = create_sandbox();
    let bound = |rulings: &str| {
        let cast = format!("{{cast={{demon={{rank='lesser'}},rulings={{{rulings}}}}}}}");
        sandbox.run_json(&format!("campaign odds save.json {cast}"))["fate"]["bound"].clone()
    };
    // With no sacrifice, the score is the multiplier x 13 + 1.
    sandbox.start_campaign("ruled.toml");
    assert_eq!([bound(""), bound("psy_multiplier=4")], ["33/50", "53/100"]);
    sandbox.start_campaign("psy.toml --rules house.toml");
    assert_eq!([bound(""), bound("psy_multiplier=3")], ["33/50", "2/5"]);
    let cast = sandbox.run_action("{cast={demon={rank='lesser'}}} --dice 66");
    assert!(cast.contains(EXPECTED_NOTE) && cast.contains("bound (1-66)"), "{cast}");
    assert!(sandbox.run_ok("campaign show save.json --player").contains(EXPECTED_NOTE));
}

#[test]
fn invalid_house_rules_are_refused_by_field() {
    let sandbox = Sandbox::new();
    for (ritual, field, value, code) in [
        ("psy", "psy_multiplier", "-1", "out-of-range"),
        ("psy", "rank_modifiers", "[1,2]", "invalid"),
        ("psy", "special_sacrifices", "[{con=8,counts_as=1},{con=8,counts_as=2}]", "repeated"),
        ("darkcountry", "reaction_bands", "[5,2,8,11]", "invalid"),
        ("tde", "points_per_quality", "0", "out-of-range"),
        ("tde", "failure_dice", "banana", "invalid"),
        ("runequest", "wizardry_per_pow", "0", "out-of-range"),
        ("runequest", "damage_dice", "1d3-5", "out-of-range"),
        ("stormbringer", "contest_step", "-1", "out-of-range"),
    ] {
        sandbox.assert_refused(
            &format!("odds {ritual}.toml --set rulings.{field}={value}"),
            &format!("error[{code}]: {ritual}.toml: rulings.{field}: "),
        );
    }
}

#[test]
fn explicit_ruling_overrides_even_at_its_default_value() {
    let sandbox = Sandbox::new();
    let scenario = "psy --set summoner.house_rules.calamity_from=50";
    let points =
        sandbox.run_json(&format!("sweep {scenario} --vary rulings.calamity_from=99..101"));
    let loose = [0, 1, 2].map(|index| points[index]["fate"]["loose"].as_str());
    assert_eq!(loose, [Some("1/50"), Some("1/100"), None]);
    assert!(
        !sandbox
            .run_ok(&format!("odds {scenario} --set rulings.calamity_from=100"))
            .contains("House")
    );
}

#[test]
fn campaign_merges_the_rules_file_over_the_scenarios_rulings() {
    let sandbox = Sandbox::new();
    let rulings = "\n[rulings]\ncalamity_from = 90\npsy_multiplier = 3";
    sandbox.write("rite.toml", sandbox.read("psy.toml").replace("\n[rulings]", rulings));
    sandbox.write("rules.toml", "calamity_from = 96");
    sandbox.start_campaign("rite.toml --rules rules.toml --set rulings.quick_casting=true");
    let kept = &sandbox.read_save()["summoner"]["house_rules"];
    let kept = ["calamity_from", "psy_multiplier", "quick_casting"].map(|field| &kept[field]);
    assert_eq!(json!(kept), json!([96, 3, true]));
}

#[test]
fn odds_name_the_plan() {
    let text = Sandbox::new().run_ok("odds tde --set plan.protective_circles=false");
    assert!(text.contains("Plan: protective circles false"), "{text}");
}
