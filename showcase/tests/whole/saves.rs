//! Real saves of every version. They must always load, so never regenerate one.

use rules_core::{
    Campaign, Campaigner, Span, campaign::SAVE_VERSION, engine::log::Fact, view::Viewer,
};
use serde_json::{Value, json};

use crate::stories::{STORIES, get_story, open_save};

/// Whether `new` has every value of `old`, at the same path.
fn is_superset(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| is_superset(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| is_superset(new, old))
        }
        _ => new == old,
    }
}

/// Checks a save in JSON (`text`) and postcard (`binary`). `expected_rolls` and `generator` are what
/// the release that wrote it gave on finishing its action.
fn check_version_1<S: Campaigner>(
    text: &str,
    binary: &[u8],
    expected_rolls: &[i32],
    generator: &str,
) {
    let mut campaign: Campaign<S> = serde_json::from_str(text).unwrap();
    assert_eq!(postcard::from_bytes::<Campaign<S>>(binary).unwrap(), campaign);
    let mut old: Value = serde_json::from_str(text).unwrap();
    assert_eq!(std::mem::replace(&mut old["version"], json!(SAVE_VERSION)), 1);
    let new: Value = serde_json::from_str(&open_save(text).unwrap().save().unwrap()).unwrap();
    assert!(is_superset(&new, &old) && new == json!(campaign), "{new}");
    crate::formats::assert_round_trips(&campaign);

    let report = campaign.finish().unwrap();
    let totals = report.log.lines().iter().filter_map(|line| match line.fact {
        Fact::Roll { total, .. } => Some(total),
        _ => None,
    });
    assert_eq!(Vec::from_iter(totals), expected_rolls);
    assert_eq!(json!(campaign)["generator"], generator);
    campaign.pass_time(Span::days(365)).unwrap();
}

macro_rules! check_version_1 {
    ($game:literal, $summoner:ty, $expected_rolls:expr, $generator:literal) => {
        let text = include_str!(concat!("saves/v1-", $game, ".json"));
        let binary = include_bytes!(concat!("saves/v1-", $game, ".postcard"));
        check_version_1::<$summoner>(text, binary, &$expected_rolls, $generator);
    };
}

#[test]
fn version_1_loads_without_loss_and_gives_the_same_dice() {
    check_version_1!(
        "darkcountry",
        ruleset_darkcountry::Conjurer,
        [],
        "435ef92c952d5435102810d6e392472f"
    );
    check_version_1!("psy", ruleset_psy::Caster, [34], "010081d2b3e567205720fabcd14859ab");
    check_version_1!("tde", ruleset_tde::Mage, [12, 7, 16], "e2b88ff30e2a701e5e7db72497ee7d17");
    check_version_1!(
        "runequest",
        ruleset_runequest::Wizard,
        [1, 30, 90, 2, 34, 3, 92, 3, 83, 3, 55, 1],
        "53fd4e071dd7d60ea3656fc1d763614f"
    );
    check_version_1!(
        "stormbringer",
        ruleset_stormbringer::Sorcerer,
        [1, 20, 99, 99, 34, 78, 92, 71],
        "b2fc9ca548dc154bf0c767903aae64bf"
    );
}

#[test]
fn version_2_loads_without_loss_and_continues_like_its_story() {
    for story in STORIES {
        let mut played = story.play(|_, _| ());
        let mut opened = open_save(story.version_2_save).unwrap();
        // The journal's text may change between releases.
        let [loaded_save, played_save] = [&opened, &played].map(|campaign| {
            let mut save: Value = serde_json::from_str(&campaign.save().unwrap()).unwrap();
            save["history"].take();
            // Version 2 did not record which rulings a cast stated.
            let variants = save["pending"]["action"].as_object_mut().into_iter().flatten();
            variants.for_each(|(_, call)| _ = call["overrides"].take());
            save
        });
        assert_eq!(loaded_save, played_save, "{}", story.game);
        assert_eq!(opened.finish().unwrap(), played.finish().unwrap());
        while played.undo().is_ok() {
            opened.undo().unwrap();
            assert_eq!(opened.sheets(), played.sheets());
        }
    }
}

/// Checks a save against `expected`: what the release that wrote it gave for its action in
/// progress, its journal and each undo.
fn check_version_2<S: Campaigner>(text: &str, binary: &[u8], expected: &str) {
    let expected: Value = serde_json::from_str(expected).unwrap();
    let mut original: Value = serde_json::from_str(text).unwrap();
    // Sorted keys put `version` after the fields whose meaning depends on it.
    original.sort_all_objects();
    let resaved = open_save(text).unwrap().save().unwrap();
    let stories: [Campaign<S>; 4] = [
        serde_json::from_str(text).unwrap(),
        serde_json::from_value(original.clone()).unwrap(),
        postcard::from_bytes(binary).unwrap(),
        serde_json::from_str(&resaved).unwrap(),
    ];
    original.as_object_mut().unwrap().retain(|key, _| key != "version" && key != "history");
    for mut campaign in stories {
        assert!(is_superset(&json!(campaign), &original));
        let odds =
            campaign.odds_from_here().unwrap().map(|summary| summary.result.name.to_string());
        let odds = Value::from_iter(odds.iter().map(|(name, chance)| (name, chance.to_string())));
        assert_eq!(odds, expected["odds"]);
        assert_eq!(campaign.journal(Viewer::Gm).entries.len(), expected["journal_length"]);

        let mut undone = campaign.clone();
        for step in expected["undo"].as_array().unwrap() {
            undone.undo().unwrap();
            let state = json!(undone);
            let is_pending = undone.action().is_some();
            assert_eq!(json!([state["clock"]["now"], state["generator"], is_pending]), *step);
        }
        assert!(is_superset(&json!(undone.summoner()), &expected["oldest_summoner"]));

        assert_eq!(json!(campaign.finish().unwrap().log.answers()), expected["answers"]);
        assert_eq!(json!(campaign)["generator"], expected["generator"]);
    }
}

/// Each campaign has a house rule. Its cast in progress holds the book's value for that field,
/// which version 2 reads as "not stated".
#[test]
fn version_2_keeps_its_history_and_the_meaning_of_its_action_in_progress() {
    macro_rules! check {
        ($name:literal, $summoner:ty) => {
            check_version_2::<$summoner>(
                include_str!(concat!("saves/v2-", $name, ".json")),
                include_bytes!(concat!("saves/v2-", $name, ".postcard")),
                include_str!(concat!("saves/v2-", $name, ".expected.json")),
            )
        };
    }
    check!("darkcountry-house-rules", ruleset_darkcountry::Conjurer);
    check!("psy-house-rules", ruleset_psy::Caster);
    check!("tde-house-rules", ruleset_tde::Mage);
    check!("runequest-house-rules", ruleset_runequest::Wizard);
    check!("runequest-summon", ruleset_runequest::Wizard);
    check!("stormbringer-house-rules", ruleset_stormbringer::Sorcerer);
}

#[test]
fn a_save_of_another_game_is_refused() {
    let psy =
        serde_json::from_str::<Campaign<ruleset_psy::Caster>>(get_story("tde").version_1_save);
    assert!(psy.unwrap_err().to_string().starts_with("this save is of \"tde\", not psy"));
}
