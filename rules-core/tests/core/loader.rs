//! Parsing, overriding and deserializing scenarios.

use rules_core::{
    runtime::{Input, MAX_FILE},
    *,
};
use serde_json::json;

use crate::{message, refused, toy::*};

/// The key of the refusal in `result`.
#[track_caller]
pub(crate) fn get_refusal_key<T>(result: Result<T, Refusal>) -> String {
    result.err().expect("a refusal").key().into()
}

fn read_scenario(input: Result<Input, Refusal>) -> Result<Scenario<Calling>, Refusal> {
    input?.read()
}

/// Reads the example scenario with one override.
fn read_with_override(path: &str, value: &str) -> Result<Scenario<Calling>, Refusal> {
    let mut input = Input::from_toml(EXAMPLE).unwrap();
    input.set(path, value)?;
    input.read()
}

#[test]
fn spelling_is_folded_but_free_text_is_kept() {
    let toml = "\u{feff}RITUAL = 'Candle'\r\n[Summoner]\r\n'Steady Nerve' = 6.0\r\nName = 'Old_MEG'\r\nsalved = 'Yes'\r\n\
                 spirits = ['Imp']\r\n[DEMON]\r\nname = 666\r\n[plan]\r\nafter-a-miss = 'STOP'\r\nmodifier = ' −2'\r\nflourish = 3\r\n";
    let witch = Witch {
        name: "Old_MEG".into(),
        salved: true,
        spirits: vec![Spirit { name: "Imp".into(), ..Spirit::default() }],
        ..Witch::new(6)
    };
    let plan = Plan { after_a_miss: Next::Stop, modifier: -2, flourish: dice!("3") };
    assert_eq!(
        read_scenario(Input::from_toml(toml)).unwrap(),
        Scenario::new(witch, Spirit { name: "666".into(), ..Spirit::default() }, plan)
    );
    let json = "\u{feff}{\"ritual\": \"candle\", \"summoner\": {\"steadyNerve\": 6, \"name\": null}, \"demon\": {\"weight\": null}, \"plan\": null}";
    assert_eq!(read_scenario(Input::from_json(json)).unwrap(), scenario(6));
}

#[test]
fn each_refusal_names_its_field_and_the_allowed_values() {
    for (path, value, expected_code, expected_message) in [
        (
            "summoner.steady_nerve",
            "13",
            Code::OutOfRange,
            "summoner.steady_nerve: must be a whole number from 2 to 12, not 13",
        ),
        (
            "summoner.steady_nerve",
            "six",
            Code::Invalid,
            "summoner.steady_nerve: must be a whole number from 2 to 12, not \"six\"",
        ),
        (
            "summoner",
            "{steady_nerve = 6.5}",
            Code::Invalid,
            "summoner.steady_nerve: must be a whole number from 2 to 12, not 6.5",
        ),
        (
            "summoner",
            "{steady_nerve = 1e15}",
            Code::Invalid,
            "summoner.steady_nerve: must be a whole number from 2 to 12, not 1000000000000000.0",
        ),
        (
            "summoner",
            "{steady_nerve = true}",
            Code::Invalid,
            "summoner.steady_nerve: must be a whole number from 2 to 12, not true",
        ),
        ("summoner.steady_nerve", "null", Code::Missing, "summoner.steady_nerve: is required"),
        (
            "summoner.salved",
            "maybe",
            Code::Invalid,
            "summoner.salved: must be true or false, not \"maybe\"",
        ),
        (
            "summoner.salved",
            "[1]",
            Code::Invalid,
            "summoner.salved: must be true or false, not a list",
        ),
        ("summoner.name", "{}", Code::Invalid, "summoner.name: must be text, not a table"),
        ("summoner.spirits", "{}", Code::Invalid, "summoner.spirits: must be a list, not a table"),
        (
            "summoner.spirits",
            "[null]",
            Code::Invalid,
            "summoner.spirits[0]: must be a table of name, stay, is_false, weight, not nothing",
        ),
        (
            "summoner.spirits",
            "[{}, {weight = 0}]",
            Code::OutOfRange,
            "summoner.spirits[1].weight: must be a whole number from 1 to 9, not 0",
        ),
        (
            "demon",
            "imp",
            Code::Invalid,
            "demon: must be a table of name, stay, is_false, weight, not \"imp\"",
        ),
        (
            "demon.wieght",
            "1",
            Code::Unknown,
            "demon.wieght: \"wieght\" is unknown. Did you mean weight? Allowed: name, stay, is_false, weight",
        ),
        ("demon", "{stay = 1, STAY = 1}", Code::Repeated, "demon.stay: is given twice"),
        ("demon", r#"{"stay": 1, "stay": 1}"#, Code::Repeated, "demon.stay: is given twice"),
        (
            "plan.after_a_miss",
            "stpo",
            Code::Unknown,
            "plan.after_a_miss: \"stpo\" is unknown. Did you mean stop? Allowed: try-again, stop",
        ),
        (
            "plan.after_a_miss",
            "{}",
            Code::Invalid,
            "plan.after_a_miss: must be just one of try-again, stop, not a table",
        ),
        (
            "plan.flourish",
            "1d0",
            Code::OutOfRange,
            "plan.flourish: \"1d0\" cannot be rolled: dice cannot be fewer than none, and need at least one side",
        ),
        ("ritual.name", "x", Code::Unknown, "ritual.name: a plain value has no field \"name\""),
        ("", "x", Code::Invalid, "\"\" is not a path such as summoner.pow"),
    ] {
        let refusal = read_with_override(path, value).unwrap_err();
        assert_eq!(
            (refusal.code(), refusal.to_string().as_str()),
            (expected_code, expected_message)
        );
    }
    assert_eq!(refused(read_with_override("summoner.name", &"x".repeat(5000))).1, "summoner.name");
    assert_eq!(
        refused(read_with_override("summoner", r#"{"steady_nerve": 18446744073709551615}"#)).1,
        "summoner.steady_nerve"
    );
    assert_eq!(refused(read_with_override("demon", "{stay")), (Code::Syntax, "demon".into()));
    assert_eq!(refused(read_with_override(&"a.".repeat(33), "1")).0, Code::Invalid);
}

#[test]
fn bad_syntax_names_its_line() {
    assert!(
        message(Input::from_toml("a = 1\nb = 2\n  b = 3\n"))
            .starts_with("line 3, \"b = 3\", is not TOML")
    );
    assert!(message(Input::from_json("{\n,}")).contains("line 2"));
}

#[test]
fn each_paste_artifact_has_its_own_key() {
    for (text, expected_key) in [
        ("```toml\na = 1\n```", "runtime.toml_markdown_fence"),
        ("a = 1\rb = 2", "runtime.toml_carriage_return"),
        ("a =\u{a0}1", "runtime.toml_no_break_space"),
    ] {
        assert_eq!(get_refusal_key(Input::from_toml(text)), expected_key);
    }
    for (text, expected_key) in [
        ("```json\n{}\n```", "runtime.json_markdown_fence"),
        ("// Mine\n{}", "runtime.json_comment"),
        ("{\u{a0}}", "runtime.json_no_break_space"),
    ] {
        assert_eq!(get_refusal_key(Input::from_json(text)), expected_key);
    }
}

#[test]
fn a_long_line_is_truncated_in_the_message_and_the_argument() {
    let refusal = Input::from_toml(&"x".repeat(5000)).unwrap_err();
    assert_eq!(refusal.argument("line").map(str::len), Some(61));
    assert!(refusal.message().starts_with(&format!("line 1, {:?}..., is not", "x".repeat(60))));
}

#[test]
fn excessive_nesting_and_size_are_refused() {
    for nested in ["[".repeat(100_000), "{\"a\":".repeat(100_000)] {
        assert_eq!(get_refusal_key(Input::from_json(&nested)), "runtime.json_syntax");
        assert_eq!(get_refusal_key(Input::from_typed(&nested)), "runtime.value_syntax");
    }
    for nested in [format!("a = {}", "[".repeat(100_000)), format!("{}a = 1", "a.".repeat(100_000))]
    {
        assert_eq!(get_refusal_key(Input::from_toml(&nested)), "runtime.toml_syntax");
    }
    assert_eq!(
        message(Input::from_json(&" ".repeat(MAX_FILE + 1))),
        "a file may hold at most 16 MiB"
    );
    assert!(Input::from_typed(&" ".repeat(MAX_FILE)).is_ok());
}

#[test]
fn values_are_set_by_path() {
    let mut input = Input::from_toml(EXAMPLE).unwrap();
    input.set("summoner.spirits", "[Imp, Old Nick]").unwrap();
    input.set("Summoner.Spirits[0]", r#"{"name": "Mane"}"#).unwrap();
    input.set("summoner.spirits.0.weight", "3").unwrap();
    input.set("summoner.salved", "FALSE").unwrap();
    assert_eq!(
        message(input.set("summoner.spirits[2].stay", "1")),
        "summoner.spirits[2].stay: the list has no item \"2\", counting from 0; its length is 2"
    );
    let witch: Witch = input.get("SUMMONER").unwrap().read().unwrap();
    assert_eq!(
        Vec::from_iter(witch.spirits.iter().map(|spirit| (&*spirit.name, spirit.weight))),
        [("Mane", Some(3)), ("Old Nick", None)]
    );
    assert!(!witch.salved);
    assert_eq!(
        ["true", "no"]
            .map(|flag| read_with_override("summoner.salved", flag).unwrap().summoner.salved),
        [true, false]
    );
    assert_eq!(read_with_override("summoner.spirits", "Imp").unwrap().summoner.spirits.len(), 1);
    assert_eq!(read_with_override("summoner.name", "'[a]'").unwrap().summoner.name, "[a]");
}

#[test]
fn variants_and_maps_are_validated_like_structs() {
    let read = |text| Input::from_typed(text).unwrap().read::<Deed>();
    assert_eq!(read("{BUY = {'candle count' = 2}}"), Ok(Deed::Buy { candle_count: 2 }));
    assert_eq!(
        [read("Fidget"), read("{fidget = {}}"), read(r#"{"fidget": null}"#)],
        [const { Ok(Deed::Fidget) }; 3]
    );
    assert_eq!(get_refusal_key(read("buy")), "runtime.missing_field");
    assert_eq!(refused(read("buy")), (Code::Missing, "buy.candle_count".into()));
    assert_eq!(
        message(read("{buy = {candle_count = true}}")),
        "buy.candle_count: must be a whole number, not true"
    );
    assert_eq!(
        message(Input::from_typed("-1").unwrap().read::<Span>()),
        "must be a whole number from 0, not -1"
    );
    assert_eq!(refused(read("{fidget = 1}")), (Code::Invalid, "fidget".into()));
    assert_eq!(refused(read("{buy = {count = 2}}")), (Code::Unknown, "buy.count".into()));
    assert_eq!(refused(read("{fidget = {}, buy = {}}")).0, Code::Invalid);
    assert_eq!(
        refused(Input::from_typed("{a = 1, A = 2}").unwrap().read::<serde_json::Value>()),
        (Code::Repeated, "A".into())
    );
    assert_eq!(
        Input::from_typed("{a = 1, b = [2.5]}").unwrap().read(),
        Ok(json!({ "a": 1, "b": [2.5] }))
    );
}

#[test]
fn the_registry_finds_the_ritual() {
    let prepare = |text| registry().prepare(&Input::from_toml(text).unwrap());
    assert_eq!(message(prepare("")), "ritual: is required, and is one of candle");
    assert_eq!(
        message(prepare("rital = 'candle'")),
        "ritual: is required, and is one of candle; found only \"rital\""
    );
    assert_eq!(refused(prepare("ritual = 'candel'")), (Code::Unknown, "ritual".into()));
    assert_eq!(refused(registry().ritual("chess")), (Code::Unknown, "ritual".into()));
    let mut extended = registry();
    extended.add::<Calling>();
    assert_eq!(extended.rituals().len(), 1);
    assert!(
        format!("{extended:?}").starts_with(r#"Registry { rituals: ["candle"], games: ["candle"]"#)
    );
}

#[test]
fn the_schema_is_derived_from_the_types() {
    let schema = registry().ritual("candle").unwrap().schema();
    assert_eq!(
        (&schema["title"], &schema["required"]),
        (&json!("candle scenario"), &json!(["ritual", "summoner", "demon"]))
    );
    assert!(registry().action_schema("candle").unwrap().to_string().contains("candle_count"));
    let [witch, plan] = ["summoner", "plan"].map(|section| &schema["properties"][section]);
    assert_eq!(
        (&witch["required"], &witch["additionalProperties"]),
        (&json!(["steady_nerve"]), &json!(false))
    );
    let candles = &witch["properties"]["candles"];
    assert_eq!([&candles["minimum"], &candles["maximum"], &candles["default"]], [0, 13, 3]);
    let forms = plan["properties"]["flourish"]["anyOf"].as_array().unwrap();
    assert!(forms.iter().map(|form| &form["type"]).eq(["string", "integer"]));
}
