//! The events that a campaign's odds list.

use rules_core::{runtime::Input, view::Viewer};

use crate::stories::{get_story, open_save};

#[test]
fn a_cast_lists_the_arrival_of_its_demon_with_the_chance_of_control() {
    let casts = [
        ("psy", "{cast = {demon = {rank = 'lesser', name = 'Zed'}}}", "Zed is bound"),
        (
            "tde",
            "{cast = {demon = {name = 'Zed', kind = 'djinn', invocation_difficulty = -3}}}",
            "Zed ",
        ),
        ("runequest", "{cast = {demon = {rank = 2, name = 'Zed'}}}", "Zed is bound"),
        (
            "stormbringer",
            "{cast = {demon = {class = 'combat', name = 'Zed'}, plan = {intent = 'bind'}}}",
            "Zed is bound",
        ),
    ];
    for (game, cast, expected_prefix) in casts {
        let mut campaign = open_save(get_story(game).version_2_save).unwrap();
        campaign.cancel().unwrap();
        let odds = campaign.forecast(Some(&Input::from_typed(cast).unwrap()), Viewer::Gm).unwrap();
        let listed_chance = odds.chance(|prospect| {
            prospect.events.iter().any(|event| event.starts_with(expected_prefix))
        });
        let control_chance =
            odds.chance(|prospect| prospect.outcome.fate.is_some_and(|fate| fate.controlled()));
        assert!(
            listed_chance == control_chance && control_chance.to_f64() > 0.0,
            "{cast}: {listed_chance}, {control_chance}"
        );
    }
}
