//! The analysis commands. PSY's example binds on 53 + CON sacrificed, where 8 counts as 32.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::Sandbox;

#[test]
fn solve_maximises_and_minimises_over_one_or_two_fields() {
    let sandbox = Sandbox::new();
    let solve = |options: &str| {
        sandbox.run_json(&format!("solve psy --vary plan.con_sacrificed=0..11 {options}"))
    };
    // 0.85 - 0.16 beats 0.53 - 0.
    assert_eq!(solve("--maximise bound~-~0.02*con_spent")["values"], json!([8]));
    assert_eq!(solve("--maximise bound~-~0.04*con_spent")["values"], json!([0, 8]));
    assert_eq!(solve("--minimise bound")["values"], json!([0]));
    assert_eq!(solve("--vary plan.modifier=0..4:2 --maximise bound")["values"], json!([[8, 4]]));
    assert_eq!(solve("--want bound>=63%~and~loose<3% --minimise con_spent")["values"], json!([8]));

    let text = sandbox.run_ok("solve psy --vary plan.modifier=-50..100 --want bound>=70%");
    assert!(text.contains("15 to 100") && text.lines().count() < 15, "{text}");
    let text = sandbox.run_ok("solve psy --vary plan.modifier=0..10 --want bound>=70%");
    assert!(text.contains("65.0%"), "{text}");
    sandbox.assert_refused(
        "solve psy --vary plan.modifier=0..10 --maximise bonud",
        "Did you mean bound?",
    );
}

#[test]
fn match_picks_the_nearest_modifier_and_the_smallest_on_ties() {
    let sandbox = Sandbox::new();
    let compared = sandbox.run_json("compare psy runequest darkcountry --match comes=70%");
    let get_match = |index: usize| {
        (
            compared[index]["scenario"]["plan"]["modifier"].clone(),
            compared[index]["headline"]["comes"].clone(),
        )
    };
    // The calamity comes too, so PSY needs 69; RuneQuest's Wizardry is 76.
    assert_eq!(
        [get_match(0), get_match(1)],
        [(json!(14), json!("7/10")), (json!(-6), json!("7/10"))]
    );
    assert_eq!(get_match(2).1, "7/10");
    // Nothing lifts RuneQuest over 95%, which +19 reaches first.
    let saturated = sandbox.run_json("compare runequest --match comes=100%");
    assert_eq!(saturated[0]["scenario"]["plan"]["modifier"], 19);
    sandbox.assert_refused("compare psy --match comes>=70%", "takes =");
}

#[test]
fn conditions_tails_and_tries_apply_to_each_command() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run_json("compare psy --given comes")[0]["fate"]["loose"], "1/56");
    assert_eq!(
        sandbox.run_json("compare psy --tries 2")[0]["headline_at_least_once"]["loose"],
        "199/10000"
    );
    assert_eq!(
        sandbox.run_json("sweep psy --vary plan.modifier=0..4:4 --given comes")[1]["fate"]["loose"],
        "1/60"
    );
    assert_eq!(sandbox.run_json("compare --set plan.modifier=1")[3]["fate"]["bound"], "14/25");
    // Three in four come, and each of those is tried at least once.
    let odds = sandbox.run_json("odds runequest");
    assert_eq!(
        [&odds["at_least"]["attempts"]["1"], &odds["at_most"]["attempts"]["0"]],
        ["19/25", "6/25"]
    );
}

/// Divides `count`, which is 0 if it is absent, by `runs`.
fn compute_share(count: &Value, runs: f64) -> f64 {
    count.as_f64().unwrap_or(0.0) / runs
}

fn parse_fraction(text: &Value) -> f64 {
    let (numerator, denominator) = text.as_str().unwrap().split_once('/').unwrap();
    numerator.parse::<f64>().unwrap() / denominator.parse::<f64>().unwrap()
}

#[test]
fn a_careers_first_rite_has_the_exact_odds_on_any_number_of_cores() {
    let sandbox = Sandbox::new();
    for game in ["darkcountry", "psy", "tde", "runequest", "stormbringer"] {
        let line = format!("career {game} --rites 2 --runs 10000 --seed 1 --format json");
        let (career, odds) = (sandbox.run_ok(&line), sandbox.run_json(&format!("odds {game}")));
        let single_threaded =
            sandbox.build_command(&line).env("RAYON_NUM_THREADS", "1").output().unwrap();
        assert_eq!(single_threaded.stdout, career.as_bytes());
        let career: Value = serde_json::from_str(&career).unwrap();
        for (fate, chance) in odds["fate"].as_object().unwrap() {
            let (exact, observed) =
                (parse_fraction(chance), compute_share(&career["rites"][0]["fate"][fate], 1e4));
            let deviation = (exact * (1.0 - exact) / 1e4).sqrt();
            assert!(
                (observed - exact).abs() < 4.0 * deviation,
                "{game} {fate}: {observed} for {exact}"
            );
        }
    }
}

#[test]
fn a_career_carries_what_was_spent_unless_it_is_restored() {
    let sandbox = Sandbox::new();
    let career = |options: &str| {
        sandbox.run_json(&format!(
            "career psy --set plan.con_sacrificed=8 --rites 3 --runs 4000 --seed 2 --release{options}"
        ))
    };
    // 8 of 12 CON leaves too little for a second rite.
    assert_eq!(career("")["rites"][1]["refused"], 4000);
    for options in [" --restore summoner.con_lost", " --rest-hours 1000"] {
        let career = career(options);
        assert_eq!(career["rites"][2]["refused"], 0);
        let ever = compute_share(&career["ever"]["absent"], 4000.0);
        assert!((ever - (1.0 - 0.86_f64.powi(3))).abs() < 0.03, "{ever}");
    }
    sandbox.assert_refused("career psy --rites 3 --restore summoner.cno", "is unknown");
    sandbox.assert_refused("career psy --rites 1000 --runs 1000000", "runs");
    sandbox.run_ok("new pact");
    sandbox.assert_refused("career pact.rhai --rites 2", "has no campaign");
}

#[test]
fn text_fits_its_width_and_wide_characters_align() {
    let sandbox = Sandbox::new();
    for line in [
        "compare",
        "odds runequest",
        "best runequest --goal bound",
        "sweep runequest --vary summoner.pow=10..14 --vary demon.rank=1..4",
        "career tde --rites 3 --runs 50 --seed 1",
        "rulings tde",
    ] {
        for width in [40, 72] {
            let text = sandbox.run_ok(&format!("{line} --width {width}"));
            assert!(text.lines().all(|it| it.width() <= width), "{text}");
        }
    }
    let text = sandbox.run_ok("compare psy psy.toml --label 悪魔召喚 --label plain");
    let column = |label| {
        let line = text.lines().find(|it| it.starts_with(label)).unwrap();
        line[..line.find('%').unwrap()].width()
    };
    assert_eq!(column("悪魔召喚"), column("plain"));
}

#[test]
fn csv_has_the_same_columns_in_every_row() {
    let sandbox = Sandbox::new();
    for line in [
        "compare --match comes=70%",
        "odds runequest --plot attempts",
        "sweep psy --vary plan.con_sacrificed=11..12 --vary plan.modifier=0..1",
        "solve psy --vary plan.con_sacrificed=7..12 --maximise bound",
        "career tde --rites 3 --runs 50 --seed 1",
    ] {
        let csv_text = sandbox.run_ok(&format!("{line} --format csv"));
        let rows = csv::Reader::from_reader(csv_text.as_bytes())
            .into_records()
            .collect::<Result<Vec<_>, _>>();
        assert!(rows.is_ok_and(|rows| !rows.is_empty()), "{csv_text}");
    }
}

#[test]
fn a_sweep_of_many_batches_has_every_row_in_order() {
    // The first 2,400 points are refused, and are held back until one can be read.
    let (sandbox, line) =
        (Sandbox::new(), "sweep psy --vary summoner.psy=-23..36 --vary plan.modifier=-49..50");
    let (points, csv_text) =
        (sandbox.run_json(line), sandbox.run_ok(&format!("{line} --format csv")));
    let inputs = (-23..=36).flat_map(|psy| (-49..=50).map(move |modifier| (psy, modifier)));
    let (points, rows) = (points.as_array().unwrap(), Vec::from_iter(csv_text.lines().skip(1)));
    assert_eq!([points.len(), rows.len()], [6000, 6000]);
    for ((point, row), (psy, modifier)) in points.iter().zip(rows).zip(inputs) {
        assert_eq!(
            point["inputs"],
            serde_json::json!({ "summoner.psy": psy, "plan.modifier": modifier })
        );
        assert!(row.starts_with(&format!("{psy},{modifier},")));
        assert_eq!([point["code"] == "out-of-range", row.contains("refused")], [psy < 1; 2]);
    }
}
