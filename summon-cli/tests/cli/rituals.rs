//! Listing, rolling and playing rituals.

use rules_core::Probability;
use serde_json::json;

use crate::{RITUALS, Sandbox};

#[test]
fn the_rituals_are_listed_with_their_rulings() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox.run_json("list").as_array().unwrap().iter().map(|it| &it["ritual"]).eq(&RITUALS)
    );
    let switches = sandbox
        .run_json("rulings TDE")
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["switch"] == "critical_bonus_die")
        .count();
    assert_eq!(switches, 1);
    sandbox.assert_refused("rulings runequets", "Did you mean runequest?");
    sandbox.assert_refused("compare --set a=1", "error[unknown]: darkcountry novice: a: ");
    sandbox.assert_refused("--set summoner.psy=1 odds psy.toml", "unexpected argument");
    assert!(sandbox.run_ok("schema stormbringer-lord --actions").contains("force-door"));
}

#[test]
fn seeded_rolls_repeat_and_fit_the_odds() {
    let sandbox = Sandbox::new();
    for ritual in RITUALS {
        sandbox.write("again.json", sandbox.run_ok(&format!("example {ritual} --format json")));
        let (tally, odds) = (
            sandbox.run_json(&format!("roll {ritual}.toml --seed 7 --times 200000")),
            sandbox.run_json("odds again.json"),
        );
        assert_eq!(tally, sandbox.run_json("roll again.json --seed 7 --times 200000"));
        assert_eq!(
            [&tally["ritual"], &tally["seed"], &tally["times"]],
            [&json!(ritual), &json!("7"), &json!(200_000)]
        );
        for kind in ["fate", "harm"] {
            for (name, chance) in odds[kind].as_object().unwrap() {
                let expected =
                    200_000.0 * chance.as_str().unwrap().parse::<Probability>().unwrap().to_f64();
                assert!(
                    (tally[kind][name].as_f64().unwrap() - expected).abs() < 5.0 * expected.sqrt(),
                    "{ritual} {name}"
                );
            }
        }
    }
}

#[test]
fn generated_seed_is_printed_and_reproduces_the_roll() {
    let sandbox = Sandbox::new();
    let (first, second) =
        (sandbox.run_json("roll runequest.toml"), sandbox.run_json("roll runequest.toml"));
    assert_ne!(first["seed"], second["seed"]);
    assert_eq!(
        sandbox
            .run_json(&format!("roll runequest.toml --seed {}", first["seed"].as_str().unwrap())),
        first
    );
}

#[test]
fn dice_option_is_replayed_and_validated() {
    let sandbox = Sandbox::new();
    let roll = sandbox.run_json("roll runequest.toml --dice 76,~26,51,3,35");
    assert_eq!(
        (roll.get("seed"), &roll["outcome"]["detail"]["demon_pow"]),
        (Some(&json!(null)), &json!(26))
    );
    // A win at 50%, and a fumble from 98, end it at the first attempt.
    assert_eq!(
        sandbox.run_json("odds runequest.toml --dice 76,26")["measures"]["attempts"]["1"],
        "53/100"
    );
    sandbox.assert_refused(
        "roll runequest.toml --dice 76",
        "next comes demon's POW, 3d8+8 (11 to 32)",
    );
    sandbox.assert_refused("odds runequest.toml --dice 99,1", "expected 1 value, got 2");
    sandbox.assert_refused("roll psy.toml --dice 0", "0 cannot be rolled");
    sandbox.assert_refused("roll psy.toml --dice x", "error[bad-answer]");
    sandbox.assert_refused("roll psy.toml --dice 1 --seed 1", "cannot be used with");
    sandbox.assert_refused("roll psy.toml --times 100000001", "times: must be from 1 to 100000000");
}

#[test]
fn player_view_is_independent_of_secret_rolls() {
    let sandbox = Sandbox::new();
    for (command, dice_pair) in [
        ("tde.toml", ["20,20,2,4", "20,20,2,9,3"]),
        ("tde.toml", ["20,20,2,18", "20,20,2,20"]),
        ("stormbringer.toml --set plan.intent=bargain", ["1,9,1", "1,9,99"]),
    ] {
        for format in ["text", "json", "html"] {
            for verb in ["roll", "odds"] {
                let [one, other] = dice_pair.map(|dice| {
                    sandbox.run_ok(&format!(
                        "{verb} {command} --player --format {format} --dice {dice}"
                    ))
                });
                assert!(one == other && !one.contains("[GM]"), "{verb} {command}");
            }
        }
    }
    assert_eq!(sandbox.run_json("roll tde.toml --player --dice 20,20,2,15")["fate"], "serving");
    assert_eq!(sandbox.run_json("roll tde.toml --player").get("seed"), None);
    assert!(
        !sandbox
            .run_ok("roll tde.toml --player --seed 12345 --set summoner.noticed=true")
            .contains("12345")
    );
    assert_eq!(
        sandbox.run_json("roll tde.toml --player --seed 1 --times 20000")["harm"].get("lasting"),
        None
    );
}

#[test]
fn play_asks_for_each_roll_and_choice() {
    let sandbox = Sandbox::new();
    let (code, output, _) =
        sandbox.run("play runequest.toml --seed 1", "101\n76\n26\n90\nback\n51\n3\nflee\n2\n");
    assert_eq!(code, Some(0));
    for expected in [
        "101 cannot be rolled",
        "1. press-on: dismissed",
        "2. dismiss: dismissed 100.0%",
        "\"flee\" is unknown",
        "51 = failure",
        "chooses to dismiss",
    ] {
        assert!(output.contains(expected), "{expected}\n{output}");
    }
    let (_, output, _) = sandbox.run("play runequest.toml --seed 2", &"\n".repeat(30));
    assert!(output.contains(
        sandbox.run_json("roll runequest.toml --seed 2")["outcome"]["words"].as_str().unwrap()
    ));
    let (code, _, errors) = sandbox.run("play tde.toml --dice 1", "");
    assert!(code == Some(2) && errors.contains("the input ended before charisma"));
    sandbox.assert_refused("play tde.toml --format json", "play writes only text, not json");
}

#[test]
fn a_demon_is_built_and_can_be_summoned() {
    let sandbox = Sandbox::new();
    let demon = sandbox.run_json("demon --rank 3 --wizardry 76 --seed 4");
    assert!(
        sandbox
            .run_ok("demon --rank 3 --wizardry 76 --seed 4")
            .contains(&format!("POW {}", demon["attributes"]["pow"]))
    );
    let wizard = json!({ "pow": 19, "wizardry": 76, "manipulation_limit": 7 });
    let called = json!({ "rank": 3, "pow": demon["attributes"]["pow"], "build": demon["build"] });
    sandbox.write(
        "built.json",
        json!({ "ritual": "runequest", "summoner": wizard, "demon": called }).to_string(),
    );
    assert_eq!(sandbox.run_json("odds built.json")["fate"]["absent"], "11/25");
    sandbox.assert_refused("demon --rank 5 --wizardry 76 --pow 50", "points: is required");
    sandbox.assert_refused("demon --rank 6 --wizardry 76", "rank: must be from 1 to 5");
    assert_eq!(
        sandbox.run_json("demon --rank 5 --wizardry 76 --pow 50 --points 100")["build"]["points"],
        176
    );
}
