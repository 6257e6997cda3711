//! Requests that exceed a memory or work limit are refused.

use serde_json::{Value, json};

use crate::Sandbox;

#[test]
fn toml_that_would_fill_the_memory_is_refused() {
    let sandbox = Sandbox::new();
    let table = format!("{{{}=1}},", ["a"; 70].join("."));
    sandbox.write("deep.toml", format!("a=[{}]", table.repeat(8000)));
    sandbox.assert_refused("odds deep.toml", "error[out-of-range]: deep.toml: TOML may hold");
}

#[test]
fn a_sweep_has_one_budget_for_all_its_points() {
    let set = "--set summoner.manipulation_limit=30 --set summoner.pow=60 --set demon.pow=10d10";
    let vary = "--vary summoner.wizardry=1..500 --vary plan.modifier=1..200";
    Sandbox::new()
        .assert_refused(&format!("sweep runequest.toml {set} {vary}"), "error[over-budget]");
}

#[test]
fn a_sweep_refused_late_ends_its_json_with_the_error() {
    let sandbox = Sandbox::new();
    // RuneQuest has no such field, which is found after all the points of PSY.
    let line = "sweep psy runequest --format json --vary summoner.psy=1..";
    let (code, output, errors) = sandbox.run(&format!("{line}9000"), "");
    assert!(code == Some(2) && errors.starts_with("error[unknown]: runequest"), "{errors}");
    let rows: Vec<Value> = serde_json::from_str(&output).unwrap();
    assert_eq!(rows.len(), 9001);
    assert_eq!([&rows[9000]["inputs"], &rows[9000]["code"]], [&json!({}), &json!("unknown")]);
    assert!(errors.contains(rows[9000]["refused"].as_str().unwrap()));
    // With under a megabyte so far, it writes nothing.
    sandbox.assert_refused(&format!("{line}9"), "error[unknown]: runequest");

    let line = "sweep psy --format json --vary summoner.psy=1..9000 --chart missing/chart.svg";
    let (code, output, errors) = sandbox.run(line, "");
    assert!(code == Some(2) && errors.starts_with("error[io]: missing/chart.svg"), "{errors}");
    assert_eq!(serde_json::from_str::<Vec<Value>>(&output).unwrap().len(), 9000);
}

#[test]
fn a_career_has_one_budget_for_all_its_runs() {
    let sandbox = Sandbox::new();
    let summoner = json!({
        "class": "cleric", "level": 9, "charisma": 13, "alignment": "chaotic",
        "favoured_by": vec!["n".repeat(4000); 900],
    });
    let demon = json!({ "name": "Valax", "hit_dice": 13 });
    let scenario = json!({ "ritual": "darkcountry", "summoner": summoner, "demon": demon });
    sandbox.write("large.json", scenario.to_string());
    // Each cast converts 3.6 MB of names to JSON, for 9 million units: 1,800,000 million in all.
    sandbox.assert_refused(
        "career large.json --rites 1000 --runs 200 --release --restore level",
        "error[over-budget]: large.json: runs",
    );
    assert_eq!(sandbox.run_json("career large.json --rites 10 --runs 2")["runs"], 2);
}
