//! Records, scenarios, names and sheets.

use rules_core::{
    about::Provenance,
    data::{MAX_LIST, MAX_TEXT, Validate, check_increasing},
    engine::names::{position, same_name},
    sheet::Value,
    *,
};
use serde_json::json;

use crate::{message, refused, toy::*};

#[test]
fn a_refusal_has_the_full_path_of_its_field() {
    let spirits = vec![Spirit::default(), Spirit { weight: Some(10), ..Spirit::default() }];
    let refusal = Scenario::<Calling>::new(
        Witch { spirits, ..Witch::new(6) },
        Spirit::default(),
        Plan::default(),
    )
    .prepare()
    .unwrap_err();
    assert_eq!(
        (refusal.field(), refusal.message()),
        ("summoner.spirits[1].weight", "must be from 1 to 9, not 10")
    );
    assert_eq!(json!(refusal)["code"], "out-of-range");
    assert_eq!(Refusal::new(Code::Syntax, "", "text").to_string(), "text");
}

#[test]
fn text_and_lists_have_limits() {
    let witch = |bytes, items| Witch {
        name: "x".repeat(bytes),
        spirits: vec![Spirit::default(); items],
        ..Witch::new(6)
    };
    assert!(Box::new(witch(MAX_TEXT, MAX_LIST)).validate().is_ok());
    assert_eq!(refused(Some(Box::new(witch(MAX_TEXT + 1, 0))).validate()).1, "name");
    assert_eq!(refused(witch(0, MAX_LIST + 1).validate()).1, "spirits");
    assert_eq!(witch(0, MAX_LIST + 1).validate().unwrap_err().key(), "core.list_too_long");
    let error = serde_json::from_value::<Witch>(json!(witch(MAX_TEXT + 1, 0))).unwrap_err();
    assert_eq!(error.to_string(), "name: may hold at most 4000 bytes, not 4001");
}

#[test]
fn upper_bounds_must_increase() {
    assert_eq!(check_increasing("bands", &[1, 2, 5]), Ok(()));
    let refusal = check_increasing("bands", &[1, 5, 5]).unwrap_err();
    assert_eq!((refusal.key(), refusal.field()), ("core.not_increasing", "bands"));
}

#[test]
fn serde_checks_ranges_and_fills_defaults() {
    let read = |json| serde_json::from_value::<Witch>(json).map_err(|error| error.to_string());
    assert_eq!(read(json!({ "steady_nerve": 12 })).unwrap(), Witch::new(12));
    for nerve in [json!(13), json!(-1), json!(u64::MAX), json!(1_i64 << 40), json!("6")] {
        assert!(
            read(json!({ "steady_nerve": nerve }))
                .unwrap_err()
                .contains("a whole number from 2 to 12")
        );
    }
    let error = read(json!({ "steady_nerve": 6, "Name": "" })).unwrap_err();
    assert!(error.starts_with("unknown field `Name`"), "{error}");
    assert_eq!(serde_json::from_value::<Spirit>(json!({ "weight": 9 })).unwrap().weight, Some(9));
}

#[test]
fn a_scenario_names_its_own_ritual() {
    let read = |ritual| {
        serde_json::from_value::<Scenario<Calling>>(
            json!({ "ritual": ritual, "summoner": { "steady_nerve": 6 }, "demon": {} }),
        )
    };
    assert_eq!(read("candle").unwrap(), scenario(6).ruled(NoSwitches {}));
    let error = read("psy").unwrap_err().to_string();
    assert!(error.starts_with("ritual: \"psy\" is unknown"), "{error}");
}

#[test]
fn a_conditional_field_is_required_or_rejected() {
    let code = |value: Option<i32>, needed| {
        Refusal::check_required_for("x", &value, needed, "some").err().map(|error| error.code())
    };
    let codes = [code(None, true), code(Some(1), true), code(None, false), code(Some(1), false)];
    assert_eq!(codes, [Some(Code::Missing), None, None, Some(Code::NotApplicable)]);
}

#[test]
fn applying_an_outcome_is_atomic() {
    let (mut witch, ritual) = (Witch::new(6), scenario(6).prepare().unwrap());
    let (called, _) = ritual.resolve(&[7, 6, 2]).unwrap();
    ritual.apply(&called, &mut witch).unwrap();
    assert_eq!((witch.candles, witch.burns, witch.spirits.len()), (2, 1, 1));
    for candles in [0, i32::MIN] {
        let mut invalid = Witch { candles, ..Witch::new(6) };
        assert_eq!(refused(ritual.apply(&called, &mut invalid)).1, "summoner.candles");
        assert_eq!(invalid, Witch { candles, ..Witch::new(6) });
    }
}

#[test]
fn names_fold_and_stay_distinct() {
    assert!(same_name("MELNIBONÉ_x", "melniboné - X") && !same_name("imp", "imp 2"));
    assert_eq!(position("a b", ["A-B", "a b"]), Ok(1));
    assert_eq!(
        message(position("stob", ["go", "stop"])),
        "\"stob\" is unknown. Did you mean stop? Allowed: go, stop"
    );
    assert_eq!(message(position("x", ["go"])), "\"x\" is unknown. Allowed: go");
    assert!(message(position(&"x".repeat(61), [])).ends_with("x\"... is unknown. There are none"));
    assert_eq!(refused(roster::find("x", ["imp"])), (Code::Unknown, "demon".into()));
    assert_eq!(roster::find("mane", ["Imp", "Mane"]), Ok(1));

    let mut names = ["", "Imp", "imp", "imp 2", " ", "Demon"].map(String::from);
    roster::make_names_unique(&mut names, "demon");
    assert_eq!(names, ["demon 2", "Imp", "imp 3", "imp 2", "demon 3", "Demon"]);
    assert_eq!(
        [roster::make_unique_name("Mane", "", &names), roster::make_unique_name("IMP", "", &names)],
        ["Mane", "IMP 4"]
    );
}

#[test]
fn sheets_summaries_and_times_are_formatted() {
    let sheet = Sheet::default()
        .number("a", 0)
        .number("b", None)
        .nonzero("c", 0)
        .nonzero("d", 2)
        .flag("e", true)
        .flag("f", false);
    let sheet = sheet.text("g", "").list("h", [1, 2]);
    assert_eq!(sheet.to_string(), "a 0, d 2, e, h 1; 2");
    assert_eq!((sheet.get("d"), sheet.get("b")), (Some(&Value::Number(2)), None));
    assert_eq!(Sheet::named("Imp").number("a", 1).to_string(), "Imp: a 1");

    assert_eq!(
        Called(Ending::Faithless, 2).summary().to_string(),
        "It is false. (loose, passing harm, tries 2)"
    );
    assert_eq!(Summary::of(Ending::Silence).to_string(), "Nothing comes.");
    assert!(
        Summary::of(Next::TryAgain) < Summary::of(Next::Stop),
        "results keep the rulebook's order"
    );
    assert_eq!(Ending::Silence.index(), 2);
    assert_eq!(
        Vec::from_iter(
            Fate::ALL.iter().map(|fate| u8::from(fate.came()) + u8::from(fate.controlled()))
        ),
        [0, 1, 1, 1, 2, 2]
    );

    let times = [
        CastingTime::fixed(1, TimeUnit::Hours),
        CastingTime::Takes(dice!("1d3"), TimeUnit::Rounds),
        CastingTime::NotGiven,
    ];
    assert_eq!(times.map(|time| time.to_string()), ["1 hour", "1d3 rounds", "not given"]);

    let ruling = Ruling::parent("id", "rule").switched_by("switch").beyond_ritual();
    assert_eq!(
        json!(ruling),
        json!({ "id": "id", "provenance": "parent", "rule": "rule", "switch": "switch", "in_ritual": false })
    );
    assert_eq!(
        [Ruling::text("", ""), Ruling::ours("", "")].map(|ruling| ruling.provenance),
        [Provenance::Text, Provenance::Ours]
    );
}
