//! Parsing of values, standard input and pasted text.

use serde_json::Value;

use crate::Sandbox;

#[test]
fn integer_may_have_a_zero_fraction() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run_json("odds psy.toml --set plan.modifier=1.0")["fate"]["bound"], "14/25");
    sandbox.assert_refused(
        "odds psy.toml --set plan.modifier=1.5",
        "plan.modifier: must be a whole number",
    );
}

#[test]
fn numeric_name_keeps_leading_zeros() {
    let line = "sweep darkcountry.toml --set summoner.favoured_by=['007'] --vary demon.name=007,7";
    let points = Sandbox::new().run_json(line);
    assert_eq!(points[0]["inputs"]["demon.name"], "007");
    assert_eq!([&points[0]["fate"]["absent"], &points[1]["fate"]["absent"]], ["17/20", "19/20"]);
}

#[test]
fn a_scenario_may_name_its_schema() {
    let sandbox = Sandbox::new();
    let mut scenario = sandbox.run_json("example psy");
    scenario["$schema"] = "psy.schema.json".into();
    sandbox.write("rite.json", scenario.to_string());
    sandbox
        .write("rite.toml", format!("'$schema' = 'psy.schema.json'\n{}", sandbox.read("psy.toml")));
    for file in ["rite.json", "rite.toml"] {
        assert_eq!(sandbox.run_json(&format!("odds {file}"))["fate"]["bound"], "11/20");
    }
}

#[test]
fn a_dash_is_standard_input() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("psy.toml");
    for (line, input, bound) in [
        ("odds - --input-format toml", sandbox.read("psy.toml"), "11/20"),
        ("odds - --input-format json", sandbox.run_json("example psy").to_string(), "11/20"),
        ("odds psy.toml --rules - --input-format toml", "psy_multiplier = 5".into(), "17/25"),
        ("campaign odds - {cast={demon={rank='lesser'}}}", sandbox.read("save.json"), "53/100"),
        ("campaign odds save.json -", "{cast={demon={rank='lesser'}}}".into(), "53/100"),
    ] {
        let (_, output, errors) = sandbox.run(&format!("{line} --format json"), &input);
        let odds: Value = serde_json::from_str(&output).expect(&errors);
        assert_eq!(odds["fate"]["bound"], bound, "{line}");
    }
    sandbox.assert_refused("odds -", "needs --input-format");
    sandbox.assert_refused("campaign start psy.toml -", "error[usage]");
    assert!(!sandbox.directory.path().join("-").exists());
}

#[test]
fn syntax_errors_identify_paste_artifacts() {
    let sandbox = Sandbox::new();
    for (file, text, cause) in [
        ("rite.toml", "```toml\nritual = 'psy'\n```", "Markdown fence"),
        ("rite.toml", "ritual =\u{a0}'psy'", "no-break space"),
        ("rite.toml", "ritual = 'psy'\r[summoner]\r", "LF or CRLF"),
        ("rite.json", "```json\n{}\n```", "Markdown fence"),
        ("rite.json", "// Mine\n{}", "JSON has no comments"),
    ] {
        sandbox.write(file, text);
        sandbox.assert_refused(&format!("odds {file}"), cause);
    }
}
