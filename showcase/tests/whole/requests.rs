//! The manual's requests are answered, and a misspelt key in any of them is refused.

use rules_core::{
    conformance::CheckRequest,
    runtime::{Serial, ask::*},
};
use ruleset_runequest::build::DemonRequest;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const PAGE: &str = include_str!("../../../docs/requests.md");
const SCENARIO: &str = r#"{"ritual": "psy", "summoner": {"psy": 13, "level": 1, "con": 12},
    "demon": {"rank": "lesser"}}"#;

/// Returns the contents of each Markdown code span in `text`.
fn find_code_spans(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

/// Returns one copy of `value` for each object in it, with the key `stray_key` added to that object.
fn add_unknown_keys(value: &Value) -> Vec<Value> {
    let replace_child = |key: &str, inner| {
        let mut changed = value.clone();
        match key.parse::<usize>() {
            Ok(index) => changed[index] = inner,
            Err(_) => changed[key] = inner,
        }
        changed
    };
    let inner: Vec<_> = match value {
        Value::Object(fields) => fields.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(items) => (0..).map(|index: u8| index.to_string()).zip(items).collect(),
        _ => Vec::new(),
    };
    // A scenario's own keys are checked when the request runs.
    let inner = inner.iter().filter(|(key, _)| key != "scenario" && key != "rules");
    let nested = inner.flat_map(|(key, child)| {
        add_unknown_keys(child).into_iter().map(|child| replace_child(key, child))
    });
    nested.chain(value.is_object().then(|| replace_child("stray_key", json!(1)))).collect()
}

/// Asserts that `request` is refused with an unknown key added, then runs it and returns its reply.
fn check_request<R: Request + DeserializeOwned>(request: &Value) -> Value {
    for misspelt in add_unknown_keys(request) {
        let error =
            serde_json::from_value::<R>(misspelt.clone()).err().expect("an error").to_string();
        // serde reports a second key beside an enum's variant without naming it.
        let is_expected = error.contains("stray_key") || error.contains("map with a single key");
        assert!(is_expected, "{misspelt}: {error}");
    }
    let parsed: R = serde_json::from_value(request.clone()).unwrap();
    json!(parsed.ask(&summon_cli::built_in(), &Serial).unwrap())
}

#[test]
fn the_manuals_requests_are_answered() {
    let (questions, calls) = PAGE.split_once("## Campaigns").unwrap();
    let subject = find_code_spans(questions)
        .find(|span| span.starts_with(r#"{"scenario": SCENARIO"#))
        .unwrap();
    let mut last_reply = Value::Null;
    for row in questions.lines().filter(|line| line.starts_with("| `")) {
        let [.., name, text] = Vec::from_iter(find_code_spans(row))[..] else { panic!("{row}") };
        let text = text.replace("SUBJECT", subject).replace("SCENARIO", SCENARIO);
        let request = serde_json::from_str(&text).unwrap();
        macro_rules! dispatch_request {
            ($($type:ident)*) => {
                match name.trim_start_matches("conformance::") {
                    $(stringify!($type) => check_request::<$type>(&request),)*
                    other => panic!("{other}"),
                }
            };
        }
        last_reply = dispatch_request!(ListRequest AboutRequest BestiaryRequest OddsRequest BestRequest RollRequest
            PlayRequest CompareRequest SweepRequest SolveRequest CareerRequest CheckRequest
            DemonRequest StartRequest);
    }

    let mut save = last_reply["save"].take();
    for call in calls.lines().filter(|line| line.starts_with('|')).flat_map(find_code_spans) {
        let call: Value = serde_json::from_str(call).unwrap();
        last_reply = check_request::<CampaignRequest>(&json!({ "save": save, "call": call }));
        save = Some(last_reply["save"].take()).filter(Value::is_string).unwrap_or(save);
    }
    assert!(last_reply["news"]["outcome"].is_object());
}
