//! A story is a scripted campaign. There is one for each game, and together they use every action.

use rules_core::{
    Clock, Span,
    runtime::{AnyCampaign, Input},
};
use serde_json::Value;

/// A summoner, a script of actions, and the saves that earlier releases wrote after the script.
pub struct Story {
    pub game: &'static str,
    summoner: &'static str,
    /// Each line is an action in TOML, then `|` and its dice. The last is left in progress.
    actions: &'static str,
    /// The final save, in format version 1.
    pub version_1_save: &'static str,
    /// The final save, in format version 2.
    pub version_2_save: &'static str,
}

macro_rules! story {
    ($game:literal, $summoner:literal) => {
        Story {
            game: $game,
            summoner: $summoner,
            actions: include_str!(concat!("stories/", $game, ".txt")),
            version_1_save: include_str!(concat!("saves/v1-", $game, ".json")),
            version_2_save: include_str!(concat!("saves/v2-", $game, ".json")),
        }
    };
}

pub const STORIES: [Story; 5] = [
    story!("darkcountry", "{class = 'cultist', level = 9, charisma = 13, alignment = 'chaotic'}"),
    story!("psy", "{name = 'Ælfwyn', psy = 13, level = 1, con = 12}"),
    story!(
        "tde",
        "{courage = 14, charisma = 14, constitution = 14, skill_rating = 18, arcane_energy = 200}"
    ),
    story!("runequest", "{pow = 19, wizardry = 76, manipulation_limit = 7, bound = ['Imp']}"),
    story!(
        "stormbringer",
        "{int = 24, pow = 26, cha = 30, physique = {str = 9, con = 9, siz = 9, dex = 9}, skills = {combat = 70, travel = 70, fire = 70}}"
    ),
];

/// Returns the story whose game has the ID `game`.
pub fn get_story(game: &str) -> Story {
    STORIES.into_iter().find(|story| story.game == game).unwrap()
}

/// Loads a JSON save of any built-in game.
pub fn open_save(save: &str) -> Result<Box<dyn AnyCampaign>, rules_core::Refusal> {
    summon_cli::built_in().open(&Input::from_json(save)?)
}

/// Simulates `JSON.stringify(JSON.parse(save))`, which converts every number to an `f64`.
fn round_trip_through_javascript(save: &str) -> String {
    fn convert_numbers(value: &mut Value) {
        match value {
            Value::Number(number) => *value = number.as_f64().unwrap().into(),
            Value::Array(items) => items.iter_mut().for_each(convert_numbers),
            Value::Object(fields) => fields.values_mut().for_each(convert_numbers),
            _ => {}
        }
    }
    let mut value = serde_json::from_str(save).unwrap();
    convert_numbers(&mut value);
    value.sort_all_objects();
    value.to_string()
}

impl Story {
    /// Plays the story, saving and reloading after every die. Before each action, calls
    /// `before_action` with the current save and the action's TOML.
    pub fn play(&self, mut before_action: impl FnMut(&str, &str)) -> Box<dyn AnyCampaign> {
        let summoner = Input::from_typed(self.summoner).unwrap();
        let mut campaign =
            summon_cli::built_in().start(self.game, &summoner, u64::MAX, Clock::default()).unwrap();
        for line in self.actions.lines() {
            if campaign.progress().is_some() {
                let report = campaign.finish().unwrap();
                assert!(
                    report.outcome.is_some() || !report.events.is_empty(),
                    "the report has no outcome or event"
                );
                assert!(
                    report.events.iter().all(|timed_event| timed_event.event.words.ends_with('.'))
                );
                campaign.pass_time(Span::minutes(1)).unwrap();
            }
            let (action, dice) = line.split_once('|').unwrap_or((line, ""));
            before_action(&campaign.save().unwrap(), action);
            campaign
                .begin(&Input::from_typed(action).unwrap())
                .unwrap_or_else(|error| panic!("{line}: {error}"));
            for total in dice.split_whitespace() {
                campaign.answer(total.parse::<i32>().unwrap().into()).unwrap();
                let save = campaign.save().unwrap();
                campaign = open_save(&round_trip_through_javascript(&save)).unwrap();
                assert_eq!(campaign.save().unwrap(), save);
            }
        }
        campaign
    }
}
