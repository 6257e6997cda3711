//! Explicit values take precedence: a ruling over a house rule, and `from` over a scenario.

use rules_core::{
    Clock,
    prelude::*,
    runtime::{Input, Sweep},
    view::Viewer,
};
use ruleset_psy::{Action, Caster, Demon, Plan, Rank, RulingOverrides, Rulings, Summoning};
use serde_json::json;

use crate::{formats::assert_round_trips, stories::open_save};

fn build_house_ruled_scenario() -> Scenario<Summoning> {
    let house_rules = Some(Rulings { calamity_from: 50, ..Rulings::default() }.into());
    let caster = Caster { house_rules, ..Caster::new(13, 1, 12) };
    Scenario::new(caster, Demon::new(Rank::Lesser), Plan::default())
}

fn get_loose_chance(scenario: &Scenario<Summoning>) -> String {
    scenario.prepare().unwrap().odds().unwrap().fates().of(&Fate::Loose).to_string()
}

#[test]
fn only_an_override_resets_a_house_rule_to_the_books_value() {
    let plain = build_house_ruled_scenario().ruled(Rulings::default());
    let overrides = RulingOverrides { calamity_from: Some(100), ..Default::default() };
    let mut stated = plain.clone().with_overrides(overrides.clone());
    assert_eq!([get_loose_chance(&plain), get_loose_chance(&stated)], ["51/100", "1/100"]);
    assert_round_trips(&(plain.clone(), stated.clone()));

    let mut file = json!(plain);
    file["rulings"] = json!({ "calamity_from": 100 });
    assert_eq!(get_loose_chance(&serde_json::from_value(file).unwrap()), "1/100");
    stated.rulings.calamity_from = 99;
    assert_eq!(get_loose_chance(&stated), "1/50");

    let (caster, call) = plain.split();
    let mut campaign = Campaign::new(caster, 1).unwrap();
    campaign.begin(Action::Cast(Call { overrides, ..call })).unwrap();
    assert_round_trips(&campaign);
    let odds = campaign.odds_from_here().unwrap();
    assert_eq!(odds.chance(|summary| summary.fate == Some(Fate::Loose)).to_string(), "1/100");
}

#[test]
fn a_campaign_reports_and_applies_the_effective_rulings() {
    let registry = summon_cli::built_in();
    let caster = Input::try_from(&json!(build_house_ruled_scenario().summoner)).unwrap();
    let mut campaign = registry.start("psy", &caster, 1, Clock::default()).unwrap();
    let cast = &campaign.actions(Viewer::Gm).unwrap()[0];
    let rulings = cast.fields.iter().find(|field| field.path == "cast.rulings").unwrap();
    assert_eq!(rulings.schema["properties"]["calamity_from"]["default"], 50);

    let action = Input::from_typed("cast lesser calamity_from=100 psy_multiplier=3").unwrap();
    let book = registry.ritual("psy").unwrap().book();
    let expected = json!([{ "field": "psy_multiplier", "value": 3, "book": 4 }]);
    assert_eq!(json!(campaign.house_rules(Some(&action), Viewer::Gm, &book)), expected);
    campaign.begin(&action).unwrap();
    let campaign = open_save(&campaign.save().unwrap()).unwrap();
    assert_eq!(json!(campaign.house_rules(None, Viewer::Gm, &book)), expected);
    let odds = campaign.odds_from_here().unwrap();
    assert_eq!(odds.chance(|summary| summary.fate == Some(Fate::Loose)).to_string(), "1/100");
}

#[test]
fn an_override_of_from_replaces_the_scenarios_fields_but_not_other_overrides() {
    let registry = summon_cli::built_in();
    let example = Input::from_toml(registry.ritual("runequest").unwrap().about.example).unwrap();
    let run_sweep = |scenario: &Input, axis: &str| {
        let grid = Sweep::new(&registry, scenario.clone(), vec![axis.parse().unwrap()]).unwrap();
        Vec::from_iter(grid.run().unwrap().into_iter().map(|point| point.result))
    };
    assert_eq!(
        run_sweep(&example, "demon.from=imp,knight,lord"),
        run_sweep(&example, "demon.rank=1,3,4")
    );

    let mut overridden = example.clone();
    overridden.set("demon.rank", "3").unwrap();
    assert_eq!(run_sweep(&overridden, "demon.from=imp"), run_sweep(&example, "demon.rank=3"));
}
