//! Tests of the ruleset against its rulebook.

use proptest::prelude::*;
use rules_core::{
    Code,
    conformance::{self, Move},
    data::Validate,
};
use ruleset_psy::{prelude::*, *};

fn build_scenario(caster: Caster, rank: Rank, con_sacrificed: i32) -> Scenario<Summoning> {
    Scenario::new(caster, Demon::new(rank), Plan { con_sacrificed, ..Plan::default() })
}

fn compute_fate_chance(fate: Fate, scenario: &Scenario<Summoning>) -> Probability {
    scenario.prepare().unwrap().odds().unwrap().fates().of(&fate)
}

fn cast_lesser_demon(
    campaign: &mut Campaign<Caster>,
    con: i32,
    d100: i32,
) -> Result<Vec<Event>, Refusal> {
    campaign
        .begin(Action::Cast(build_scenario(Caster::new(1, 1, 1), Rank::Lesser, con).split().1))?;
    campaign.answer(d100)?;
    Ok(campaign.finish()?.happened().cloned().collect())
}

#[test]
fn known_answers_match() {
    assert_eq!(conformance::known_answers::<Summoning>(include_str!("psy.jsonl")), Ok(25));
}

#[test]
fn ritual_passes_the_conformance_kit() {
    conformance::check_ritual::<Summoning>().unwrap();
}

#[test]
fn rulebook_examples_score_55_and_56() {
    let bound = |scenario| format!("{:.0}", compute_fate_chance(Fate::Bound, &scenario));
    assert_eq!(bound(build_scenario(Caster::new(13, 1, 12), Rank::Lesser, 2)), "55%");
    assert_eq!(bound(build_scenario(Caster::new(14, 8, 12), Rank::Major, 8)), "56%");
    assert_eq!(Summoning::specimens().map(bound), ["55%", "45%", "56%"]);
    // Exactly 8 CON counts as 32, so the chance is not monotonic in the sacrifice.
    assert_eq!(
        [7, 8, 9].map(|con| bound(build_scenario(Caster::new(13, 1, 12), Rank::Lesser, con))),
        ["60%", "85%", "62%"]
    );
}

#[test]
fn price_and_casting_time_match_the_rulebook() {
    let list_casting_times = |quick_casting| {
        let ritual = |rank| {
            build_scenario(Caster::new(13, 1, 12), rank, 0)
                .ruled(Rulings { quick_casting, ..Rulings::default() })
                .prepare()
                .unwrap()
        };
        Vec::from_iter(Rank::ALL.iter().map(|rank| ritual(*rank).casting_time().to_string()))
    };
    assert_eq!(list_casting_times(false), ["1d3 rounds", "1d6+1 rounds", "2d6 rounds"]);
    assert_eq!(list_casting_times(true), ["1 round", "1d4 rounds", "2d4 rounds"]);
    assert_eq!(
        [0, 3].map(|con| build_scenario(Caster::new(13, 1, 12), Rank::Lesser, con)
            .prepare()
            .unwrap()
            .price()),
        ["nothing", "3 CON"]
    );
}

#[test]
fn con_is_spent_on_any_outcome_and_returns_daily() {
    let mut campaign = Campaign::new(Caster::new(13, 1, 12), 0).unwrap();
    assert_eq!(cast_lesser_demon(&mut campaign, 8, 99), Ok(vec![]));
    assert_eq!(campaign.summoner().sheet().to_string(), "PSY 13, level 1, CON 4, CON to regain 8");
    assert_eq!(
        cast_lesser_demon(&mut campaign, 4, 1).unwrap_err().to_string(),
        "plan.con_sacrificed: may be at most 3, since 1 CON must remain, but is 4"
    );
    cast_lesser_demon(&mut campaign, 3, 100).unwrap();

    let mut con_after = |minutes| {
        campaign.pass_time(Span::minutes(minutes)).map(|_| campaign.summoner().current_con())
    };
    assert_eq!([1439, 1, 720, 720].map(|minutes| con_after(minutes).unwrap()), [1, 2, 2, 3]);
    assert_eq!(
        campaign.pass_time(Span::days(365)).unwrap().to_string(),
        "day 12, 06:00: All sacrificed CON has returned."
    );
    assert_eq!(campaign.summoner().current_con(), 12);
    let refusal = campaign.edit(|caster| caster.con_lost = 12).unwrap_err();
    assert_eq!(refusal.key(), "psy.con_lost_too_large");
}

#[test]
fn demons_stay_bound_until_released() {
    let mut campaign =
        Campaign::new(Caster { bound: vec![Demon::new(Rank::Major)], ..Caster::new(13, 1, 12) }, 0)
            .unwrap();
    assert_eq!(cast_lesser_demon(&mut campaign, 0, 53), Ok(vec![Event::Bound("demon 2".into())]));
    let release = Action::Release { demon: "DEMON".into() };
    assert!(campaign.act(&release).unwrap().happened().eq([&Event::Released("demon".into())]));
    let refusal = campaign.act(&release).unwrap_err();
    assert_eq!((refusal.code(), refusal.field()), (Code::Unknown, "demon"));
    assert!(
        campaign.for_player().demons.iter().map(ToString::to_string).eq(["demon 2: rank lesser"])
    );
}

#[test]
fn a_special_sacrifice_is_listed_once() {
    let special_sacrifices = vec![SpecialSacrifice::new(8, 32), SpecialSacrifice::new(8, 16)];
    let refusal = Rulings { special_sacrifices, ..Rulings::default() }.validate().unwrap_err();
    assert_eq!(
        (refusal.key(), refusal.argument("con")),
        ("psy.duplicate_special_sacrifice", Some("8"))
    );
}

proptest! {
    #[test]
    fn calamity_chance_is_constant_and_failure_chance_is_monotonic(base in strategies::scenario(), increase in 0..10) {
        prop_assert_eq!(compute_fate_chance(Fate::Loose, &base), Probability::new(1, 100)?);
        let absent_chance_after = |change: &dyn Fn(&mut Scenario<Summoning>)| {
            let mut scenario = base.clone();
            change(&mut scenario);
            compute_fate_chance(Fate::Absent, &scenario)
        };
        let absent = compute_fate_chance(Fate::Absent, &base);
        prop_assert!(absent_chance_after(&|scenario| scenario.summoner.psy += increase) <= absent);
        prop_assert!(absent_chance_after(&|scenario| scenario.summoner.level += increase) <= absent);
        prop_assert!(absent_chance_after(&|scenario| scenario.demon.rank = Rank::Major) >= absent);
    }

    #[test]
    fn campaign_invariants_hold(caster in strategies::caster(), seed: u64, moves in prop::collection::vec(prop_oneof![
        strategies::scenario().prop_map(|scenario| Move::Act(Action::Cast(scenario.split().1))),
        Just(Move::Act(Action::Release { demon: "demon".into() })),
        (0..5000_u32).prop_map(|minutes| Move::Wait(Span::minutes(minutes))),
    ], 0..15)) {
        let first_cast = Action::Cast(build_scenario(caster.clone(), Rank::Major, 0).split().1);
        let moves = [vec![Move::Act(first_cast)], moves].concat();
        conformance::check_campaign(Campaign::new(caster, seed)?, &moves, |before, report, after| {
            let count = |predicate: fn(&&Event) -> bool| report.happened().filter(predicate).count();
            let (bound_count, released_count) = (count(|event| matches!(event, Event::Bound(_))), count(|event| matches!(event, Event::Released(_))));
            assert_eq!(after.bound.len() + released_count, before.bound.len() + bound_count);
            assert!((1..=after.con).contains(&after.current_con()));
        })?;
    }
}
