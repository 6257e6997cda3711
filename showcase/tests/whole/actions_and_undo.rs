//! Legal actions, undo and the journal, in every game.

use rules_core::{
    Campaign, Campaigner, Clock, Refusal, Span,
    campaign::{MAX_JOURNAL, MAX_UNDO},
    conformance::check_actions,
    runtime::{AnyCampaign, Input, LegalAction, Update},
    view::Viewer,
};
use serde_json::{Value, json};

use crate::stories::{STORIES, get_story, open_save};

fn parse_input(text: &str) -> Input {
    Input::from_typed(text).unwrap()
}

fn start_campaign(game: &str, summoner: &str) -> Box<dyn AnyCampaign> {
    summon_cli::built_in().start(game, &parse_input(summoner), 3, Clock::default()).unwrap()
}

fn save_and_reload(campaign: &dyn AnyCampaign) -> Box<dyn AnyCampaign> {
    open_save(&campaign.save().unwrap()).unwrap()
}

/// Parses `save` and sets its history to null.
fn parse_without_history(save: &str) -> Value {
    let mut save: Value = serde_json::from_str(save).unwrap();
    save["history"].take();
    save
}

/// Whether `superset` has every key of `subset`, recursively, with equal values.
fn is_superset(superset: &Value, subset: &Value) -> bool {
    match subset.as_object() {
        Some(subset) => subset
            .iter()
            .all(|(key, value)| superset.get(key).is_some_and(|actual| is_superset(actual, value))),
        None => superset == subset,
    }
}

macro_rules! check_story_actions {
    ($summoner:ty) => {
        check_story_actions::<$summoner>(|campaign| check_actions(campaign).unwrap())
    };
}

/// Before each action of the story of `S`, runs `check` and asserts that the action is listed.
fn check_story_actions<S: Campaigner>(check: fn(&Campaign<S>)) {
    get_story(S::GAME).play(|save, action| {
        check(&serde_json::from_str(save).unwrap());
        let (listed, story_action) =
            (open_save(save).unwrap().actions(Viewer::Gm).unwrap(), json!(parse_input(action)));
        let is_listed = listed
            .iter()
            .any(|legal_action| is_superset(&story_action, &json!(legal_action.action)));
        assert!(is_listed, "{action} is not among {:#?}", get_labels(&listed));
    });
}

fn get_labels(listed: &[LegalAction]) -> Vec<&str> {
    listed.iter().map(|legal_action| &*legal_action.label).collect()
}

#[test]
fn listed_actions_are_accepted_and_story_actions_are_listed() {
    check_story_actions!(ruleset_darkcountry::Conjurer);
    check_story_actions!(ruleset_psy::Caster);
    check_story_actions!(ruleset_tde::Mage);
    check_story_actions!(ruleset_runequest::Wizard);
    check_story_actions!(ruleset_stormbringer::Sorcerer);
}

#[test]
fn an_action_is_listed_for_each_demon_with_its_required_fields() {
    let bound = "[{rank = 'lesser', name = 'Imp'}, {rank = 'lesser', name = 'Mane'}]";
    let mut campaign =
        start_campaign("psy", &format!("{{psy = 13, level = 3, con = 12, bound = {bound}}}"));
    let listed = campaign.actions(Viewer::Gm).unwrap();
    assert_eq!(get_labels(&listed), ["cast", "release Imp", "release Mane"]);
    assert_eq!(json!(listed[2].action), json!({ "release": { "demon": "Mane" } }));
    assert!(listed[2].words.starts_with("release Mane: Releases a bound demon"));

    let LegalAction { mut action, needs, fields, .. } = listed[0].clone();
    assert_eq!((needs, &*fields[0].path), (vec!["demon".to_owned()], "cast.demon"));
    assert!(fields[0].schema.to_string().contains("lesser") && !fields[1].required);
    action.set(&fields[0].path, "{rank = 'lesser'}").unwrap();
    campaign.begin(&action).unwrap();
    assert_eq!(campaign.actions(Viewer::Gm).unwrap(), []);
}

const MAGE: &str =
    "{courage = 14, charisma = 14, constitution = 14, skill_rating = 18, arcane_energy = 200}";
const CAST_ASH: &str =
    "{cast = {demon = {name = 'Ash', kind = 'lesser-demon', invocation_difficulty = 0}}}";

#[test]
fn actions_journal_and_undo_do_not_reveal_a_feigning_demon() {
    // Under a botch, both of these secret rolls bring a demon that feigns.
    let [one, other] = [15, 16].map(|secret| {
        let mut campaign = start_campaign("tde", MAGE);
        let dice = Some([20, 20, 2, secret].map(Into::into).into());
        campaign
            .make(&Update::Act { action: parse_input(CAST_ASH), dice }, Viewer::Players)
            .unwrap();
        campaign.pass_time(Span::hours(1)).unwrap();
        campaign.undo().unwrap();
        save_and_reload(&*campaign)
    });
    let get_view =
        |campaign: &dyn AnyCampaign, viewer| (campaign.actions(viewer), campaign.journal(viewer));
    assert_eq!(get_view(&*one, Viewer::Players), get_view(&*other, Viewer::Players));
    assert_ne!(get_view(&*one, Viewer::Gm), get_view(&*other, Viewer::Gm));

    let mut honest = save_and_reload(&*one);
    honest.edit(&[("Ash.feigning", "false")]).unwrap();
    assert_eq!(get_view(&*one, Viewer::Players), get_view(&*honest, Viewer::Players));
    let can_turn = |campaign: &dyn AnyCampaign| {
        get_labels(&campaign.actions(Viewer::Gm).unwrap()).contains(&"turn Ash")
    };
    assert!(can_turn(&*one) && !can_turn(&*honest));

    // An action taken in the players' view keeps its secret rolls in the GM's journal.
    let entry = &one.journal(Viewer::Gm).entries[0];
    assert_eq!(entry.what, "cast Ash");
    assert!(entry.rolls.last().unwrap().contains("[GM]"), "{entry:?}");
}

#[test]
fn every_story_is_undone_step_by_step_through_its_saves() {
    for story in STORIES {
        let mut saves = Vec::new();
        let mut campaign = story.play(|save, _| saves.push(save.to_owned()));
        // A minute passes before each action but the first.
        for save in saves.iter().rev().take(MAX_UNDO / 2) {
            campaign.undo().unwrap();
            campaign = save_and_reload(&*campaign);
            assert_eq!(
                parse_without_history(&campaign.save().unwrap()),
                parse_without_history(save),
                "{}",
                story.game
            );
            assert_eq!(campaign.journal(Viewer::Gm), open_save(save).unwrap().journal(Viewer::Gm));
            let expected = (*save == saves[0]).then_some("campaign.nothing_to_undo");
            assert_eq!(campaign.undo().err().as_ref().map(Refusal::key), expected);
        }
    }
}

#[test]
fn an_action_repeated_after_undo_rolls_the_same_dice() {
    let mut campaign = start_campaign("tde", MAGE);
    let first = campaign.act(&parse_input(CAST_ASH)).unwrap();
    campaign.undo().unwrap();
    campaign.begin(&parse_input(CAST_ASH)).unwrap();
    campaign.roll().unwrap();
    let mid_roll_save = campaign.save().unwrap();
    campaign.cancel().unwrap();
    campaign.undo().unwrap();
    assert_eq!(campaign.save().unwrap(), mid_roll_save);
    campaign.undo().unwrap();
    assert_eq!(campaign.undo().unwrap_err().key(), "campaign.nothing_to_undo");
    assert_eq!(campaign.act(&parse_input(CAST_ASH)).unwrap(), first);
}

#[test]
fn undo_restores_a_version_1_action_in_progress_with_its_dice() {
    for story in STORIES {
        let mut campaign = open_save(story.version_1_save).unwrap();
        let before = campaign.save().unwrap();
        campaign.finish().unwrap();
        campaign = save_and_reload(&*campaign);
        campaign.undo().unwrap();
        assert_eq!(campaign.save().unwrap(), before);
    }
}

#[test]
fn the_size_of_a_save_is_bounded() {
    let mut campaign = start_campaign("psy", "{psy = 13, level = 1, con = 12}");
    let mut get_size_after = |wait_count| {
        (0..wait_count).for_each(|_| _ = campaign.pass_time(Span::minutes(0)).unwrap());
        campaign.save().unwrap().len()
    };
    assert_eq!(get_size_after(MAX_JOURNAL + 1), get_size_after(MAX_JOURNAL));
    let journal = save_and_reload(&*campaign).journal(Viewer::Gm);
    assert_eq!((journal.entries.len(), journal.abridged), (1000, true));
    assert_eq!(std::iter::from_fn(|| campaign.undo().ok()).count(), 50);
}

#[test]
fn fifty_changes_grow_a_large_save_by_under_a_quarter() {
    use ruleset_runequest::{Action, Wizard};

    let built =
        parse_without_history(get_story("runequest").version_1_save)["summoner"]["bound"].take();
    let built = built.as_array().unwrap().iter().find(|demon| demon["build"].is_object()).unwrap();
    let bound = vec![serde_json::from_value(built.clone()).unwrap(); 300];
    let mut campaign = Campaign::new(Wizard { bound, ..Wizard::new(19, 76, 300) }, 1).unwrap();
    let (first, initial_size) = (campaign.clone(), campaign.save().unwrap().len());
    for step in 0..25 {
        let demon = campaign.summoner().bound[step * 7].name.clone();
        campaign.act(&Action::Release { demon }).unwrap();
        let edit_distant_fields = |wizard: &mut Wizard| {
            (wizard.wizardry, wizard.reserve_pow) = (77 + step as i32, step as i32)
        };
        campaign.edit(edit_distant_fields).unwrap();
    }
    let save = campaign.save().unwrap();
    assert!(
        initial_size > 100_000 && save.len() < initial_size * 5 / 4,
        "{initial_size} grew to {}",
        save.len()
    );
    let mut campaign: Campaign<Wizard> = serde_json::from_str(&save).unwrap();
    (0..50).for_each(|_| campaign.undo().unwrap());
    assert!(campaign == first);
}

#[test]
fn undo_stops_at_a_manual_change_to_the_save() {
    let mut campaign = start_campaign("psy", "{psy = 13, level = 1, con = 12}");
    campaign.edit(&[("level", "2")]).unwrap();
    campaign = open_save(&campaign.save().unwrap().replace("\"con\":12", "\"con\":11")).unwrap();
    campaign.pass_time(Span::hours(1)).unwrap();
    campaign.undo().unwrap();
    let before = campaign.save();
    assert_eq!(campaign.undo().unwrap_err().key(), "campaign.history_mismatch");
    assert_eq!(campaign.save(), before);
}

#[test]
fn an_edit_increments_fields_and_finds_a_demon_by_name() {
    let mut campaign = start_campaign("tde", MAGE);
    let dice = Some([2, 2, 2].map(Into::into).into());
    campaign.make(&Update::Act { action: parse_input(CAST_ASH), dice }, Viewer::Gm).unwrap();
    let changes = [("pacts[ash].services", "20"), ("ASH.services-", "2"), ("courage +", " 3")];
    campaign.edit(&changes).unwrap();
    let mage = parse_without_history(&campaign.save().unwrap())["summoner"].take();
    assert_eq!([&mage["pacts"][0]["services"], &mage["courage"]], [18, 17]);
    for (path, value, expected_message) in [
        ("pacts.Asp.services", "1", "Did you mean Ash?"),
        ("name+", "1", "summoner.name: holds no number"),
        ("courage+", "x", "must be a whole number"),
        ("courage+", "2147483647", "summoner.courage: must be a whole number from"),
    ] {
        let error = campaign.edit(&[(path, value)]).unwrap_err().to_string();
        assert!(error.contains(expected_message), "{error}");
    }
}
