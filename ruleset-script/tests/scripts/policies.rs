//! The figures in which a script's best play is described.

use rules_core::{engine::best::AdvicePart, runtime::Goal, view::Viewer};
use serde_json::{Value, json};

use crate::{prepare, stepping};

/// Asserts that following the policy for `boon` always reaches it, and gives its cases and maxims.
#[track_caller]
fn solve_to_certainty(body: &str) -> (Value, Vec<String>) {
    let ritual = prepare(&stepping(body), "").unwrap();
    let goal = Goal::parse("boon", &*ritual).unwrap();
    let best = ritual.best(&goal).unwrap();
    for part in [AdvicePart::Cases, AdvicePart::Maxims] {
        let (log, mut budget) = Default::default();
        let odds = best.following(part).odds_from(&log, &mut budget, Viewer::Gm).unwrap();
        assert_eq!([&goal.value(&odds), &best.value], [&1.into(); 2]);
    }
    let advice = &best.advice[0];
    assert!(advice.complete);
    (json!(advice.cases), advice.maxims.iter().map(ToString::to_string).collect())
}

#[test]
fn a_state_that_begins_as_unit_gives_figures() {
    let (cases, maxims) = solve_to_certainty(
        r#"let left = (state ?? #{ left: 3 }).left;
        let is_going = choose("next", ["go", "stop"], "stop") == "go";
        if is_going != (left > 1) { return end("bane"); }
        if is_going { again(#{ left: left - 1 }) } else { end("boon") }"#,
    );
    let expected = json!([
        { "when": { "left": 1 }, "option": "stop" },
        { "when": { "left": 2 }, "option": "go" },
        { "when": { "left is unset": 1 }, "option": "go" },
    ]);
    assert_eq!(cases, expected);
    assert_eq!(maxims[0], "go when left is unset");
}

#[test]
fn nested_values_and_text_in_a_state_give_figures() {
    let (_, maxims) = solve_to_certainty(
        r#"if state == () {
            return again(#{ demon: #{ moods: [chart("mood", "1d6", [[2, "calm"]], "angry")] } });
        }
        let is_fleeing = choose("next", ["flee", "stay"], "stay") == "flee";
        end(if is_fleeing == (state.demon.moods[0] == "angry") { "boon" } else { "bane" })"#,
    );
    assert_eq!(maxims, [r#"flee when demon.moods[0] is "angry""#, "stay"]);
}
