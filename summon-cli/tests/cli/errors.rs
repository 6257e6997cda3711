//! Under `--format json`, an error is its `error[CODE]` line and then one line of JSON.

use rules_core::Refusal;
use serde_json::{Value, json};

use crate::Sandbox;

/// Asserts that `errors` is a text line and a JSON line for the same refusal, and returns the JSON.
#[track_caller]
fn parse_error(errors: &str) -> Value {
    let [text, json] = Vec::from_iter(errors.lines())[..] else {
        panic!("expected 2 lines: {errors}")
    };
    let refusal: Refusal = serde_json::from_str(json).unwrap();
    let message = refusal.to_string();
    assert_eq!(
        text,
        format!("error[{}]: {}", refusal.code(), summon_report::escape_unsafe(&message))
    );
    serde_json::from_str(json).unwrap()
}

#[track_caller]
fn run_failing(sandbox: &Sandbox, line: &str) -> Value {
    let (code, output, errors) = sandbox.run(line, "");
    assert_eq!((code, &*output), (Some(2), ""), "{line}");
    parse_error(&errors)
}

#[test]
fn json_error_has_every_part_of_the_refusal() {
    let line = "compare psy.toml --label a --label b --format json";
    let expected = json!({
        "code": "usage",
        "place": "",
        "field": "--label",
        "message": "is given more often than there are files: expected at most 1, got 2",
        "key": "cli.too_many_labels",
        "arguments": { "count": "2", "file_count": "1" },
    });
    assert_eq!(run_failing(&Sandbox::new(), line), expected);
}

#[test]
fn json_error_keeps_the_file_and_arguments_of_a_library_refusal() {
    let line = "odds psy.toml --set plan.con_sacrificed=12 --format json";
    let error = run_failing(&Sandbox::new(), line);
    assert_eq!(
        [&error["code"], &error["place"], &error["field"],],
        ["forbidden", "psy.toml", "plan.con_sacrificed"]
    );
    assert!(error["key"].as_str().unwrap().starts_with("psy."), "{error}");
    assert!(error["arguments"].as_object().unwrap().values().any(|value| value == "12"), "{error}");
}

#[test]
fn each_command_error_has_its_key() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("psy");
    sandbox.run_ok("new rite");
    for (line, key) in [
        ("play psy", "cli.unsupported_format"),
        ("schema rite.rhai --actions", "cli.no_campaign"),
        ("roll psy --dice 1 --seed 1", "cli.unused_seed"),
        (
            "sweep psy --vary plan.modifier=1 --axis-label a --axis-label b",
            "cli.too_many_axis_labels",
        ),
        ("sweep psy --vary plan.modifier=1 --lines", "cli.lines_need_two_fields"),
        ("sweep psy --vary plan.modifier=1 --vary summoner.psy=9 --lines", "cli.lines_need_chart"),
        ("odds -", "cli.input_format_required"),
        ("odds rite.txt", "cli.unknown_extension"),
        ("compare - - --input-format toml", "cli.standard_input_reused"),
        ("campaign undo -", "cli.save_from_standard_input"),
        ("campaign start psy save.json", "cli.save_exists"),
        ("odds missing.toml", "io"),
    ] {
        assert_eq!(run_failing(&sandbox, &format!("{line} --format json"))["key"], key, "{line}");
    }
    sandbox.assert_refused("play save.json --seed 1", "is a save, which takes no --seed");
}

#[test]
fn each_report_error_has_its_key() {
    let sandbox = Sandbox::new();
    for (line, key) in [
        ("odds psy --plot fates --view at-least", "report.view_needs_measure"),
        (
            "sweep psy --vary plan.modifier=1 --vary summoner.psy=1..13 --lines",
            "report.too_many_lines",
        ),
    ] {
        let line = format!("{line} --chart chart.svg --format json");
        assert_eq!(run_failing(&sandbox, &line)["key"], key);
    }
    sandbox.assert_refused("roll psy --format csv", "format: there is no table for csv");
}

#[test]
fn usage_error_is_json_wherever_the_format_is_given() {
    let sandbox = Sandbox::new();
    for (line, field, expected) in [
        ("odds --format json", "FILE", "required"),
        ("--format json odds psy --bogus", "--bogus", "unexpected argument"),
        ("odds psy --bogus --format=JSON", "--bogus", "unexpected argument"),
        ("odds psy --width 3 --format json", "--width", "invalid value '3'"),
        ("ods --format json", "", "'odds'"),
        ("campaign --format json", "", "subcommand"),
    ] {
        let error = run_failing(&sandbox, line);
        assert_eq!(
            [&error["code"], &error["key"], &error["field"]],
            ["usage", "cli.invalid_arguments", field],
            "{line}"
        );
        assert!(error["message"].as_str().unwrap().contains(expected), "{line}: {error}");
    }
}

#[test]
fn other_formats_write_no_json_error() {
    let sandbox = Sandbox::new();
    for line in
        ["odds missing.toml", "odds --format csv", "odds --format xml", "list -- --format json"]
    {
        let (code, _, errors) = sandbox.run(line, "");
        assert!(
            code == Some(2) && errors.starts_with("error[") && !errors.contains('{'),
            "{errors}"
        );
    }
}

#[test]
fn json_error_escapes_unsafe_characters() {
    const UNSAFE: [char; 5] = ['\u{1b}', '\u{7f}', '\u{9b}', '\u{202e}', '\u{2028}'];
    let (sandbox, name) = (Sandbox::new(), String::from_iter(UNSAFE) + "\n.toml");
    for line in [format!("odds {name}"), format!("odds psy --width {name}")] {
        let (_, _, errors) = sandbox.run(&format!("{line} --format json"), "");
        assert!(!errors.contains(UNSAFE), "{errors:?}");
        let error = parse_error(&errors);
        assert!(error["code"] == "usage" || error["place"] == name, "{error}");
    }
}

#[test]
fn output_error_is_json() {
    let (mut full_output, mut errors) = (&mut [0_u8; 0][..], Vec::new());
    let code = summon_cli::run_with(
        &summon_cli::built_in(),
        ["summon", "list", "--format", "json"],
        &mut std::io::empty(),
        &mut full_output,
        &mut errors,
    );
    let error = parse_error(str::from_utf8(&errors).unwrap());
    assert_eq!(code, 2);
    assert_eq!([&error["code"], &error["key"]], ["io", "cli.output_failed"]);
}
