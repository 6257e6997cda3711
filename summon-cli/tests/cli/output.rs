//! Output preserves every point, error code, digit and difference.

use serde_json::{Value, json};

use crate::{RITUALS, Sandbox};

fn read_csv_rows(sandbox: &Sandbox, line: &str) -> Vec<csv::StringRecord> {
    let text = sandbox.run_ok(&format!("{line} --format csv"));
    csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).collect()
}

#[test]
fn each_refused_point_is_a_row_with_its_code() {
    let sandbox = Sandbox::new();
    // Of 12 CON, 2 are sacrificed and 1 must remain.
    let vary = "psy.toml --vary summoner.con_lost=9..14";
    let points = sandbox.run_json(&format!("sweep {vary}"));
    let codes = Value::from_iter(points.as_array().unwrap().iter().map(|it| it["code"].clone()));
    let (rule, range) = ("forbidden", "out-of-range");
    assert_eq!(codes, json!([null, rule, rule, range, range, range]));
    let solved = sandbox.run_json(&format!("solve {vary} --want bound>1%"));
    assert_eq!(
        [&solved["values"], &solved["refused"]],
        [&json!([9]), &json!([10, 11, 12, 13, 14])]
    );

    let vary = "runequest.toml --vary demon.pow=1d6,2000d6";
    for line in [format!("sweep {vary}"), format!("solve {vary} --want bound>1%")] {
        let rows = read_csv_rows(&sandbox, &line);
        assert_eq!([&rows[0][0], &rows[1][0]], ["1d6", "2000d6"]);
        assert!(rows[1].as_slice().contains("refused (out-of-range): demon.pow"), "{line}");
    }
}

#[test]
fn every_error_has_its_code() {
    let sandbox = Sandbox::new();
    for (line, code) in [
        ("odds", "usage"),
        ("odds missing.toml", "io"),
        ("odds runequest.toml --set demon.pow=2000d6", "out-of-range"),
        ("odds psy.toml --set summoner.con_lost=12", "out-of-range"),
        ("roll psy.toml --dice 1 --seed 1", "usage"),
        ("sweep psy.toml --vary plan.modifier=1..2 --lines", "usage"),
    ] {
        sandbox.assert_refused(line, &format!("error[{code}]: "));
    }
}

#[test]
fn a_tally_in_csv_has_decimal_shares() {
    let rows = read_csv_rows(&Sandbox::new(), "roll psy.toml --times 200 --seed 1");
    assert!(rows.len() > 2);
    for row in rows {
        let [count, share] = [2, 3].map(|column| row[column].parse::<f64>().unwrap());
        assert!((share - count / 200.0).abs() < 1e-12, "{row:?}");
    }
}

#[test]
fn tiny_chance_in_csv_is_not_rounded_to_zero() {
    let set = "--set summoner.manipulation_limit=20 --set summoner.pow=99 --set demon.pow=1";
    let rows = read_csv_rows(&Sandbox::new(), &format!("odds runequest.toml {set}"));
    let dismissed = rows.iter().find(|row| &row[1] == "dismissed").unwrap();
    // It comes on 76, and then 20 attempts at 95% each fail on 96 to 99.
    let ratio = dismissed[2].parse::<f64>().unwrap() / (0.76 * 0.04_f64.powi(20));
    assert!((ratio - 1.0).abs() < 1e-9, "{dismissed:?}");
}

#[test]
fn a_comparison_in_csv_keeps_its_difference() {
    let sandbox = Sandbox::new();
    sandbox
        .write("holy.toml", sandbox.read("psy.toml").replace("sacrificed = 2", "sacrificed = 8"));
    let rows = read_csv_rows(&sandbox, "compare psy.toml holy.toml");
    // 8 CON count as 32, which is 30 more than 2.
    assert_eq!([&rows[2][0], &rows[2][2]], ["difference", "0.3"]);
    assert!(rows[2].as_slice().contains("plan.con_sacrificed 2 to 8"));
}

/// A strict validator knows no format for a number, and no list of types but one with `null`.
fn assert_strict(schema: &Value) {
    assert!(!schema["format"].is_string(), "{schema}");
    let types = schema["type"].as_array().into_iter().flatten();
    assert!(types.filter(|it| **it != "null").count() <= 1, "{schema}");
    schema.as_object().into_iter().flat_map(|it| it.values()).for_each(assert_strict);
    schema.as_array().into_iter().flatten().for_each(assert_strict);
}

#[test]
fn schemas_suit_a_strict_validator() {
    let sandbox = Sandbox::new();
    for ritual in RITUALS {
        let schema = sandbox.run_json(&format!("schema {ritual}"));
        assert_eq!(schema["properties"]["$schema"]["type"], "string");
        assert_strict(&schema);
        assert_strict(&sandbox.run_json(&format!("schema {ritual} --actions")));
    }
}
