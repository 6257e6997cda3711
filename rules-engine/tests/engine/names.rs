//! Name matching and labels.

use rules_engine::{
    Named,
    log::Label,
    names::{Row, fold, position, quoted, same_name},
    secret,
};
use serde_json::{from_value, json};

use crate::{assert_refused, get_message, replay::Next};

#[test]
fn names_match_regardless_of_case_spacing_and_width() {
    assert_eq!(fold("D`Ghoul_the-Red 2"), "d'ghoulthered2");
    assert_eq!(fold("D’Ghoul–“Straße”\u{200b} É"), "d'ghoul\"strasse\"e\u{301}");
    for (one, other) in [("Press On", "press_on"), ("ＩＭＰ", "imp"), ("imp", "ＩＭＰ")] {
        assert!(same_name(one, other) && !same_name(one, "impe"));
    }
    assert_eq!(["IMP", "imp"].map(|name| position(name, ["Imp", "imp"])), [Ok(0), Ok(1)]);
    assert_eq!(
        Next::from_name("LEAVE").map(|next| (next.index(), next.shown())),
        Ok((2, "leave".into()))
    );
    assert_eq!(String::from("row").shown(), "row");
}

#[test]
fn an_unknown_name_is_refused_with_the_allowed_names() {
    assert_eq!(get_message(position("x", [])), "\"x\" is unknown. There are none");
    assert_eq!(
        get_message(position("x", ["imp", "djinn"])),
        "\"x\" is unknown. Allowed: imp, djinn"
    );
    let many = Vec::from_iter((1..=61).map(|number| number.to_string()));
    assert!(
        get_message(position("x", many.iter().map(String::as_str))).ends_with("59, 60, and more")
    );
    let has_suggestion =
        get_message(position("djin", ["imp", "djinn"])).contains("Did you mean djinn?");
    assert_eq!(has_suggestion, cfg!(feature = "std"));
    assert_eq!(quoted("a\nb"), r#""a\nb""#);
    assert_eq!(quoted(&"é".repeat(61)), format!("\"{}\"...", "é".repeat(60)));
}

#[test]
fn each_unknown_name_refusal_has_the_typed_name_as_an_argument() {
    let numbers = Vec::from_iter((1..=61).map(|number| number.to_string()));
    let many = Vec::from_iter(numbers.iter().map(String::as_str).chain(["djinn"]));
    let suffix = if cfg!(feature = "std") { "_with_suggestion" } else { "" };
    for (name, known, key) in [
        ("x", &[][..], "unknown_name_none_allowed"),
        ("x", &["djinn"], "unknown_name"),
        ("x", &many, "unknown_name_truncated"),
        ("djin", &["djinn"], &format!("unknown_name{suffix}")),
        ("djin", &many, &format!("unknown_name_truncated{suffix}")),
    ] {
        let refusal = assert_refused(position(name, known.iter().copied()), key);
        assert_eq!(refusal.argument("name"), Some(name));
        assert!(refusal.message().starts_with(&format!("{name:?} is unknown.")), "{refusal}");
    }
}

#[test]
fn a_label_has_a_key_its_words_and_its_secrecy() {
    let (plain, keyed) = (Label::from("Demon's  POW"), Label::from(("demons-pow", "Demon's  POW")));
    assert_eq!(
        (&*plain.key(), &*keyed.key(), keyed.words()),
        ("demons-pow", "demons-pow", "Demon's  POW")
    );
    assert_eq!(plain, keyed);
    for other in
        [Label::from(("pow", "Demon's  POW")), ("demons-pow", "POW").into(), secret("Demon's  POW")]
    {
        assert_ne!(plain, other);
        assert_eq!(from_value::<Label>(json!(other)).unwrap(), other);
    }
    let secrets =
        [plain.clone().secret_if(false), plain.secret_if(true), secret("x").secret_if(false)];
    assert_eq!(secrets.map(|label| label.is_secret()), [false, true, true]);
}
