//! Best play in the games, and its page in the manual.

#[path = "../../examples/shadowrun.rs"]
#[allow(dead_code, unreachable_pub)]
mod shadowrun;

use rules_core::{conformance, prelude::*};
use serde_json::{Value, json};

use self::shadowrun::{Ending, Magician, Spirit, Summoning};

const KNOWN_ANSWERS: &str = include_str!("best.jsonl");
const PAGE: &str = include_str!("../../../docs/best-play.md");

/// Runs a command with `scenario` on standard input. Returns its exit code, stdout and stderr.
fn run_command(arguments: &[&str], scenario: &str) -> (u8, String, String) {
    let (mut output, mut errors) = (Vec::new(), Vec::new());
    let format = if scenario.starts_with('{') { "json" } else { "toml" };
    let exit_code = summon_cli::run_with(
        &summon_cli::built_in(),
        [&["summon"], arguments, &["-", "--input-format", format]].concat(),
        &mut scenario.as_bytes(),
        &mut output,
        &mut errors,
    );
    (exit_code, String::from_utf8(output).unwrap(), String::from_utf8(errors).unwrap())
}

/// Runs a command that must succeed, and parses its JSON output.
#[track_caller]
fn run_json(arguments: &[&str], scenario: &str) -> Value {
    let (exit_code, output, errors) =
        run_command(&[arguments, &["--format", "json"]].concat(), scenario);
    assert_eq!(exit_code, 0, "{errors}");
    serde_json::from_str(&output).unwrap()
}

fn parse_fraction(value: &Value) -> rules_core::engine::Fraction {
    value.as_str().unwrap().parse().unwrap()
}

/// Returns the example scenario, in TOML, of the ritual `id`.
fn get_example(id: &str) -> String {
    let registry = summon_cli::built_in();
    registry.rituals().iter().find(|entry| entry.about.id == id).unwrap().about.example.into()
}

#[test]
fn the_command_gives_the_known_best_values() {
    assert_eq!(KNOWN_ANSWERS.lines().count(), 7);
    for line in KNOWN_ANSWERS.lines() {
        let known: Value = serde_json::from_str(line).unwrap();
        let goal = known["goal"].as_str().unwrap();
        let best = run_json(&["best", "--goal", goal], &known["scenario"].to_string());
        assert_eq!(best["value"], known["value"], "{line}");
        assert!(
            parse_fraction(&best["standing_value"]) <= parse_fraction(&best["value"]),
            "{line}"
        );
    }
}

#[test]
fn a_ritual_with_no_choice_has_its_plain_odds() {
    for game in ["darkcountry", "psy", "tde", "stormbringer"] {
        let scenario = get_example(game);
        let best = run_json(&["best", "--goal", "control - 5*loose"], &scenario);
        let odds = run_json(&["odds"], &scenario);
        assert_eq!((&best["fate"], &best["harm"]), (&odds["fate"], &odds["harm"]), "{game}");
        assert_eq!((&best["value"], &best["policy"]), (&best["standing_value"], &json!([])));
    }
}

#[test]
fn no_standing_order_beats_best_play_and_the_advice_is_short() {
    let command = ["best", "--goal", "bound - 5*loose - 0.5*pow_damage", "--set", "demon.pow=24"];
    let optimum = run_json(&command, &get_example("runequest"))["value"].clone();
    for pow in [0, 12, 16, 19] {
        let order = format!("plan.dismiss_at_pow={pow}");
        let best =
            run_json(&[&command[..], &["--set", &order]].concat(), &get_example("runequest"));
        assert_eq!(best["value"], optimum);
        assert!(parse_fraction(&best["standing_value"]) <= parse_fraction(&optimum));
    }
    let (_, text, _) = run_command(&command[..3], &get_example("runequest"));
    let advice = text.split("\n\n").find(|paragraph| paragraph.starts_with("For ")).unwrap();
    assert!(advice.lines().count() <= 4 && PAGE.contains(advice), "{advice}");
}

#[test]
fn a_goal_decides_the_choices_in_a_roll() {
    // The summoning succeeds, and the first contest is lost. The goal rewards only dismissal.
    let roll = ["roll", "--set", "demon.pow=24", "--dice", "10,90,1"];
    let dismissed = run_json(
        &[&roll[..], &["--goal", "dismissed - attempts"]].concat(),
        &get_example("runequest"),
    );
    assert_eq!(dismissed["fate"], "dismissed");
    let (_, _, errors) = run_command(&roll, &get_example("runequest"));
    assert!(errors.starts_with("error[bad-answer]") && errors.contains("too few"), "{errors}");
}

#[test]
fn a_bad_goal_is_refused_with_the_names_that_would_work() {
    for command in ["best", "roll"] {
        let (exit_code, output, errors) =
            run_command(&[command, "--goal", "bond - 5*loose"], &get_example("runequest"));
        assert_eq!((exit_code, &*output), (2, ""));
        for name in ["\"bond\"", "bound", "control", "lasting", "gave-up", "pow_damage"] {
            assert!(errors.contains(name), "{errors}");
        }
    }
}

/// The percentages are those of topic 39533 on the Dumpshock forum.
#[test]
fn shadowrun_matches_the_published_percentages() {
    for (magician, edge, expected) in [
        (Magician::new(16, 10, 3), true, ["50.2", "6.7", "23.4", "19.7"]),
        (Magician::new(20, 16, 5), true, ["75.3", "6.0", "15.2", "3.6"]),
        (Magician::new(20, 16, 5), false, ["99.0", "0.8", "0.2", "0.0"]),
    ] {
        let spirit = Spirit::new(12, edge);
        let scenario = Scenario::<Summoning>::new(magician, spirit, Default::default());
        let odds = scenario.prepare().unwrap().odds().unwrap();
        let percent = |ending| format!("{:.1}", 100.0 * odds.of(ending).to_f64());
        assert_eq!(Vec::from_iter(Ending::ALL.iter().map(percent)), expected);
    }
}

#[test]
fn shadowrun_conforms() {
    conformance::check_ritual::<Summoning>().unwrap();
}

#[test]
fn the_page_shows_the_whole_plugin_in_under_100_lines() {
    let plugin = include_str!("../../examples/shadowrun.rs");
    assert!(PAGE.contains(plugin) && plugin.lines().count() < 100);
}
