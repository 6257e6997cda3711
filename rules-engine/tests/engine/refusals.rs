//! The error type, and the traits of the public types.

use std::fmt::Debug;

use rules_engine::{
    Code, Dice, Fraction, Maximise, Odds, Performed, Progress, Refusal,
    best::Best,
    dice,
    dice::DiceError,
    driver::{Feed, Solver},
    probability::{IntoIter, Iter},
};
use serde_json::json;

use crate::assert_refused;

#[test]
fn a_refusal_keeps_its_path_and_its_first_location() {
    let refusal = Refusal::check_range("", 7, 1..=6).unwrap_err();
    let refusal = refusal.under("pow").under("[2]").under("bound").at("a.toml").at("b.toml");
    assert_eq!(refusal.to_string(), "a.toml: bound[2].pow: must be from 1 to 6, not 7");
    assert_eq!((refusal.place(), refusal.message()), ("a.toml", "must be from 1 to 6, not 7"));
    assert_eq!(refusal.code().to_string(), "out-of-range");
    assert_eq!(json!(refusal)["place"], "a.toml");
    let de_error: serde_json::Error = refusal.clone().into_de_error();
    assert_eq!(de_error.to_string(), refusal.to_string());
}

#[test]
fn a_conditional_field_is_accepted_only_when_it_is_required() {
    let check =
        |value, is_required| Refusal::check_required_for("horns", &value, is_required, "demons");
    assert_eq!([check(Some(1), true), check(None, false)], [Ok(()), Ok(())]);
    assert_eq!(assert_refused(check(None, true), "required_for").code(), Code::Missing);
    assert_eq!(assert_refused(check(Some(1), false), "only_for").code(), Code::NotApplicable);
}

#[test]
fn a_dice_error_has_the_text_and_arguments_of_its_refusal() {
    let refusal = Refusal::from(DiceError::TooMany);
    assert_eq!(
        (refusal.key(), refusal.argument("max_count")),
        ("engine.dice_too_many", Some("1000"))
    );
    assert_eq!(DiceError::TooMany.to_string(), refusal.message());
}

#[test]
fn public_types_are_debug_send_and_sync() {
    fn assert_traits<T: Debug + Send + Sync>() {}
    assert_traits::<(Refusal, Feed<'_>, Progress<Performed<Dice>>)>();
    assert_traits::<(Odds<i32>, Iter<'_, i32>, IntoIter<i32>)>();
    assert_traits::<(Solver<Dice>, Best<&Dice>)>();

    let best = dice!("d6").best(|face| Fraction::from(*face)).unwrap();
    assert_eq!(format!("{best:?}"), "Best { value: 7/2, following: None, .. }");
}
