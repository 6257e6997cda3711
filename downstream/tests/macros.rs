//! Validation, serde and schemas of the records in this crate.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use summon_downstream::{through_game::*, *};
use summon_rules::{
    __private::schemars::{JsonSchema, schema_for},
    data::Validate,
    runtime::Input,
};

fn get_schema<T: JsonSchema>() -> Value {
    schema_for!(T).to_value()
}

#[track_caller]
fn get_json_error<T: DeserializeOwned>(value: &Value) -> String {
    serde_json::from_str::<T>(&value.to_string()).err().expect("an error").to_string()
}

#[track_caller]
fn get_refusal(data: &impl Validate) -> String {
    data.validate().unwrap_err().to_string()
}

#[test]
fn macros_work_through_both_reexports() {
    assert_eq!((json!(Mood::Calm), json!(Omen::Comet)), (json!("calm"), json!("comet")));
    let visit = Visit::Arrival(Patron::new(ruleset_psy::Rank::Major));
    let expected = json!({ "arrival": { "rank": "major" } });
    assert_eq!(json!(visit), expected);
    assert_eq!(serde_json::from_value::<Visit>(expected).unwrap(), visit);
}

#[test]
fn a_host_type_is_validated_and_serialized() {
    let mut familiar = Familiar::new(EntityId(7), None);
    assert_eq!(serde_json::from_value::<Familiar>(json!({ "entity": 7 })).unwrap(), familiar);
    familiar.offspring.push(Familiar::new(EntityId(8), Some(EntityId(100))));
    assert_eq!(get_refusal(&familiar), "offspring[0].owner: must be from 1 to 99, not 100");
    let order = Order::Guard { target: EntityId(0), hours: 1 };
    assert_eq!(get_refusal(&order), "target: must be from 1 to 99, not 0");
}

#[test]
fn the_schema_of_a_host_type_accepts_any_value() {
    let schema = get_schema::<Familiar>();
    assert_eq!(schema["required"], json!(["entity"]));
    assert_eq!(schema["properties"]["entity"], json!({ "description": "Its entity." }));
    assert_eq!(schema["properties"]["home"], json!({ "description": "Its home.", "default": 1 }));
    assert_eq!(schema["properties"]["offspring"]["type"], "array");
    assert_eq!(get_schema::<Order>()["oneOf"][0]["properties"]["follow"], json!({}));
}

#[test]
fn each_integer_type_has_its_range() {
    let signed = ["i8", "i16", "i32", "i64", "i128", "isize"].map(|field| (field, -5));
    let unsigned = ["u8", "u16", "u32", "u64", "u128", "usize"].map(|field| (field, 0));
    let schema = get_schema::<Integers>();
    for (field, min) in signed.into_iter().chain(unsigned).chain([("option", 1)]) {
        for value in [min, 5] {
            let input = json!({ field: value });
            let record: Integers = serde_json::from_str(&input.to_string()).unwrap();
            assert_eq!(json!(record)[field], value);
            assert_eq!(Input::try_from(&input).unwrap().read(), Ok(record.clone()), "{field}");
            let bytes = postcard::to_vec(&record).unwrap();
            assert_eq!(postcard::from_bytes::<Integers>(&bytes).unwrap(), record);
        }
        let error = get_json_error::<Integers>(&json!({ field: 6 }));
        assert!(
            error.contains(&format!("`6`, expected a whole number from {min} to 5")),
            "{error}"
        );
        let property = &schema["properties"][field];
        assert_eq!((&property["minimum"], &property["maximum"]), (&json!(min), &json!(5)));
    }
    let record = Integers { array: [1, 6], unbounded: u64::MAX, ..Integers::default() };
    assert_eq!(get_refusal(&record), "array: must be from 1 to 5, not 6");
}

#[test]
fn constants_are_bounds() {
    assert_eq!(get_refusal(&Bounds::new(-21)), "modifier: must be from -20 to 20, not -21");
    let valid = Bounds { gold: u64::MAX, serial: u128::MAX, ..Bounds::new(20) };
    let text = serde_json::to_string(&valid).unwrap();
    assert_eq!(serde_json::from_str::<Bounds>(&text).unwrap(), valid);
    let order = Order::Guard { target: EntityId(1), hours: 25 };
    assert_eq!(get_refusal(&order), "hours: must be from 1 to 24, not 25");

    let schema = get_schema::<Bounds>();
    for (field, range) in [
        ("modifier", "-20 to 20".into()),
        ("hours", "12 to 24".into()),
        ("level", "1 to 9".into()),
        ("gold", format!("5000000000 to {}", u64::MAX)),
        ("serial", format!("1 to {}", u128::MAX)),
    ] {
        let mut input = json!({ "modifier": 0 });
        input[field] = if field == "modifier" { 21 } else { 0 }.into();
        assert!(get_json_error::<Bounds>(&input).contains(&range), "{field}");
        let description = schema["properties"][field]["description"].as_str().unwrap();
        assert!(description.ends_with(&format!(".\n From {range}.")), "{description}");
    }
    assert_eq!(schema["properties"]["gold"]["maximum"], u64::MAX);
}
