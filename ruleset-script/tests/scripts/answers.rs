//! Odds that were worked out apart from the scripts.

use rules_core::{
    Summary,
    runtime::{Goal, Registry},
    view::Viewer,
};
use serde_json::{Value, json};

use crate::{chance, gallery, odds, prepare, registry, scenario, stepping};

#[test]
fn the_known_answers_hold() {
    for line in include_str!("scripts.jsonl").lines() {
        let known: Value = serde_json::from_str(line).unwrap();
        let source = match known["script"].as_str().unwrap() {
            "moonwell.rhai" => include_str!("moonwell.rhai"),
            "staring.rhai" => include_str!("staring.rhai"),
            other => panic!("{other} is not here"),
        };
        let set = known["set"].as_object().unwrap().iter();
        let set = String::from_iter(set.map(|(path, value)| format!("{path}={value} ")));
        let odds = odds(source, &set).unwrap();
        let spread = |of: &dyn Fn(&Summary) -> String| {
            Value::from_iter(odds.values().map(of).map(|key| {
                let chance = odds.chance(|it| of(it) == key).to_string();
                (key, chance)
            }))
        };
        assert_eq!(spread(&|it| it.fate.unwrap().to_string()), known["fate"], "{set}");
        assert_eq!(spread(&|it| it.harm.to_string()), known["harm"], "{set}");
        let mut measures = json!({});
        for (name, _) in odds.values().next().unwrap().measures.iter() {
            measures[name] = spread(&|it| it.measures.get(name).unwrap().to_string());
        }
        assert_eq!(measures, known["measures"], "{set}");
    }
}

#[test]
fn each_gallery_script_gives_a_figure_worked_out_on_paper() {
    for (name, set, ending, expected) in [
        // 10 or more on 2d6.
        ("starter", "", "obeys", "1/6"),
        // One of two dice hits, 5/9, and the spirit's misses, 2/3; or both hit, 1/9, and so does it.
        ("hit-pool", "summoner.calling=2 demon.force=1", "serves", "11/27"),
        // Two or three sixes on three dice: (3 * 5 + 1) / 216.
        ("kept-die", "summoner.attune=3", "mastered", "2/27"),
        // The lower of two dice is 3 or less unless both are 4 or more.
        ("kept-die", "summoner.attune=0", "turns", "3/4"),
        // From a strain of s, 4 is hit exactly with chance 7^(3-s) / 6^(4-s).
        ("push-your-luck", "summoner.circle=4 plan.stop_at=4", "sealed", "343/1296"),
        // Of 64 throws 36 win and 21 lose, and two ahead is 36² / (36² + 21²).
        ("opposed", "", "kneels", "144/193"),
        // 12 or more takes two sixes.
        ("open-ended", "", "wakes", "1/36"),
        // 55/100 * 2/8.
        ("betrayal", "", "lies", "11/80"),
    ] {
        assert_eq!(chance(gallery(name), set, ending), expected, "{name}");
    }
}

#[test]
fn each_function_gives_what_the_manual_says() {
    for (condition, expected) in [
        (r#"roll("x", "2d6+1") == 8"#, "1/6"),
        (r#"roll("x", "1d6", 4) == 4"#, "1/2"),
        (r#"roll("x", "1d4!", 6) == 6"#, "3/16"),
        (r#"roll("x", "2d6kl1") == 6"#, "1/36"),
        (r#"roll("x", "0d6") == 0 && hits("x", "0d6", 4) == 0"#, "1/1"),
        (r#"under("x", "d100", 35)"#, "7/20"),
        (r#"chart("x", "1d6", [[1, "a"], [4, 7]], "b") == 7"#, "1/2"),
        (r#"hits("x", "3d6", 5) == 1"#, "4/9"),
        // A six, and then a five or a six.
        (r#"hits("x", "1d6!", 5, 2) == 2"#, "1/18"),
        (r#"sorted("x", "3d6") == [6, 5, 4]"#, "1/36"),
        (r#"choose("x", [1, 2, "a"], 2) == 2"#, "1/1"),
        (r#"term("x", 1) + figure("y", 2) + consider("z", 4) == 7"#, "1/1"),
        (r#"sorted("x", "2d6").filter(|face| face > given.plan.coins).len() == 2"#, "25/36"),
        (r#"-7 / 2 == -3 && #{}.get("key") == ()"#, "1/1"),
    ] {
        let script = stepping(&format!(r#"end(if {condition} {{ "boon" }} else {{ "bane" }})"#));
        assert_eq!(chance(&script, "", "boon"), expected, "{condition}");
    }
}

#[test]
fn the_manual_s_script_runs() {
    let manual = std::fs::read_to_string("../docs/scripts.md").unwrap();
    let script = manual.split("```rhai").nth(1).unwrap().split("```").next().unwrap();
    // The three knocks need 8, 9 and 10 on 2d6, and only a 2 at the third bursts it.
    assert_eq!(chance(script, "", "bursts"), "91/7776");
}

#[test]
fn best_play_stops_where_a_verse_could_break_the_circle() {
    let ritual = prepare(gallery("push-your-luck"), "summoner.circle=7").unwrap();
    let best = ritual.best(&Goal::parse("years - 100*loose", &*ritual).unwrap()).unwrap();
    // Only a 1 chants again, for a mean of 4.5: (4.5 + 2 + 3 + 4 + 5 + 6) / 6.
    assert_eq!(best.value.to_string(), "49/12");
}

#[test]
fn players_see_the_ending_that_it_seems() {
    let ritual = prepare(gallery("betrayal"), "").unwrap();
    let (log, mut budget) = Default::default();
    let seen = ritual.procedure().odds_from(&log, &mut budget, Viewer::Players).unwrap();
    assert_eq!(seen.chance(|it| it.result.name == "swears").to_string(), "11/20");
}

#[test]
fn runequest_as_a_script_equals_the_crate() {
    let script = registry(include_str!("runequest.rhai")).unwrap();
    let book = Registry::with(&[ruleset_runequest::register]);
    let mut solved = 0;
    for rank in 1..=4 {
        for (pow, wizardry, limit, reserve, strictures, dismiss) in [
            (19, 76, 5, 0, 2, 0),
            (14, 45, 5, 2, 0, 11),
            (4, 0, 5, 0, 0, 0),
            (30, 130, 5, 0, 0, 0),
            (3, 99, 4, 1, 1, 0),
            (12, 50, 2, 0, 0, 0),
        ] {
            let set = format!(
                "demon.rank={rank} summoner.pow={pow} summoner.wizardry={wizardry} \
                 summoner.manipulation_limit={limit} summoner.reserve_pow={reserve} \
                 plan.strictures={strictures} plan.dismiss_at_pow={dismiss}"
            );
            let solve = |registry: &Registry, ritual| {
                let odds = registry.prepare(&scenario(ritual, &set)).and_then(|it| it.odds());
                let told =
                    |it: &Summary| (it.result.name.clone(), it.fate, it.harm, it.measures.clone());
                odds.map(|odds| odds.map(told)).map_err(|why| why.field().to_owned())
            };
            let expected = solve(&book, "runequest");
            assert_eq!(solve(&script, "rite.rhai"), expected, "{set}");
            solved += usize::from(expected.is_ok());
        }
    }
    // A limit of 2 never serves, and rank 4's resistance leaves no room for strictures.
    assert_eq!(solved, 18);
}
