//! A career's optimizations change no result, and make its cost linear in its length.

use rules_core::{
    Call, Campaign, Campaigner, Ritual, Scenario, Seeded, Span,
    engine::rand_core::Rng,
    runtime::{
        Input, Serial,
        ask::{CareerReply, CareerRequest, Request, Seed},
    },
};
use serde_json::{Value, json};

/// A scenario for each growing list, in which the summoner can cast many times and mostly succeeds.
fn build_scenario(ritual: &str) -> Value {
    let sorcerer =
        json!({ "int": 99, "pow": 99, "cha": 99, "skills": { "combat": 99, "fire": 99 } });
    let [summoner, demon, plan] = match ritual {
        "psy" => {
            [json!({ "psy": 18, "level": 9, "con": 12 }), json!({ "rank": "lesser" }), json!({})]
        }
        "darkcountry" => [
            json!({ "class": "cleric", "level": 20, "charisma": 3, "alignment": "lawful" }),
            json!({ "name": "Imp", "hit_dice": 99 }),
            json!({}),
        ],
        "tde" => [
            json!({
                "courage": 18, "charisma": 18, "constitution": 18, "skill_rating": 18,
                "arcane_energy": 9999, "extra_services": 99,
            }),
            json!({ "name": "Ash", "kind": "lesser-demon", "invocation_difficulty": 0 }),
            json!({}),
        ],
        "runequest" => [
            json!({ "pow": 999, "wizardry": 200, "manipulation_limit": 999, "reserve_pow": 9999 }),
            json!({ "rank": 1 }),
            json!({}),
        ],
        "stormbringer" => [sorcerer, json!({ "class": "combat" }), json!({ "intent": "bargain" })],
        _ => {
            let mut sorcerer = sorcerer;
            sorcerer["bound_elementals"] = json!([{ "element": "fire" }]);
            [
                sorcerer,
                json!({ "element": "fire" }),
                json!({ "intent": "bind", "irritation_chance": 5 }),
            ]
        }
    };
    let mut scenario =
        json!({ "ritual": ritual, "summoner": summoner, "demon": demon, "plan": plan });
    if ritual == "darkcountry" {
        // The demon is always hostile, so each failure is a curse.
        scenario["rulings"] = json!({ "reaction_dice": "1d2+11" });
    }
    scenario
}

fn run_career(scenario: &Value, rites: u32, rest_hours: u32, release: bool) -> CareerReply {
    let subject = Input::try_from(scenario).unwrap().into();
    let (seed, restore) = (Seed(7), Vec::new());
    let request = CareerRequest { subject, rites, rest_hours, runs: 1, seed, release, restore };
    request.ask(&summon_cli::built_in(), &Serial).unwrap()
}

/// Compares each cast with that of a plain campaign. Returns the number of refused casts.
#[track_caller]
fn assert_matches_campaign<R: Ritual<Summoner: Campaigner>>(
    scenario: &Value,
    cast: fn(Call<R>) -> <R::Summoner as Campaigner>::Action,
) -> usize {
    let mut refused_count = 0;
    for rest_hours in [0, 7] {
        let typed: Scenario<R> = Input::try_from(scenario).unwrap().read().unwrap();
        let (summoner, call) = typed.split();
        let (action, seed) = (cast(call), Seeded::new(7).next_u64());
        let mut campaign = Campaign::new(summoner, seed).unwrap();
        for (index, rite) in run_career(scenario, 100, rest_hours, false).rites.iter().enumerate() {
            let outcome = campaign.act(&action).ok().map(|report| report.outcome.unwrap());
            refused_count += usize::from(outcome.is_none());
            let expected = outcome.map(|summary| (summary.fate.unwrap(), summary.harm));
            let actual = rite.fate.keys().copied().zip(rite.harm.keys().copied()).next();
            assert_eq!(actual, expected, "rite {index}, with rests of {rest_hours} h");
            campaign.pass_time(Span::hours(rest_hours)).unwrap();
        }
    }
    refused_count
}

#[test]
fn a_career_casts_as_a_campaign_does() {
    assert_matches_campaign(&build_scenario("psy"), ruleset_psy::Action::Cast);
    assert_matches_campaign(&build_scenario("darkcountry"), ruleset_darkcountry::Action::Cast);
    assert_matches_campaign(&build_scenario("tde"), ruleset_tde::Action::Cast);
    assert_matches_campaign(&build_scenario("runequest"), ruleset_runequest::Action::Cast);
    assert_matches_campaign(&build_scenario("stormbringer"), ruleset_stormbringer::Action::Cast);
    let elemental = build_scenario("stormbringer-elemental");
    assert_matches_campaign(&elemental, ruleset_stormbringer::Action::CastElemental);
}

#[test]
fn detached_demons_count_towards_a_limit() {
    let mut scenario = build_scenario("runequest");
    scenario["summoner"]["manipulation_limit"] = 30.into();
    assert!(assert_matches_campaign(&scenario, ruleset_runequest::Action::Cast) > 100);

    let mut scenario = build_scenario("psy");
    scenario["summoner"]["bound"] = vec![json!({ "rank": "lesser" }); 980].into();
    assert!(assert_matches_campaign(&scenario, ruleset_psy::Action::Cast) > 100);

    // These pacts expire at the first sunrise, which takes the count below the limit again.
    let mut scenario = build_scenario("tde");
    let pact = json!({ "creature": scenario["demon"], "services": 1 });
    scenario["summoner"]["pacts"] = vec![pact; 990].into();
    assert!((1..100).contains(&assert_matches_campaign(&scenario, ruleset_tde::Action::Cast)));
}

#[test]
fn a_career_four_times_as_long_allocates_about_four_times_as_much() {
    let rituals =
        ["psy", "darkcountry", "tde", "runequest", "stormbringer", "stormbringer-elemental"];
    let mut limited = build_scenario("runequest");
    limited["summoner"]["manipulation_limit"] = 400.into();
    for scenario in rituals.map(build_scenario).into_iter().chain([limited]) {
        // In the Dark Country only curses accumulate, and a demon that stays forbids the next cast.
        let release = scenario["ritual"] == "darkcountry";
        let [short, long] = [250, 1000].map(|rites| {
            allocation_counter::measure(|| _ = run_career(&scenario, rites, 1, release)).count_total
        });
        assert!(long < 5 * short, "{short} and {long} allocations for {scenario}");
    }
}
