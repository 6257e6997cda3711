//! Tests of designs, bound demons and healing in a campaign.

use proptest::{collection::vec, prelude::*, sample::select};
use rules_core::{
    conformance::{Move, check_campaign},
    data::Validate,
};
use ruleset_runequest::{build::*, prelude::*, *};

use crate::{act_with_dice, get_refusal_key, start_design, take_step};

fn build_cast(plan: Plan) -> Action {
    Action::Cast(Call::new(Demon { name: "Grix".into(), ..Demon::new(2) }, plan))
}

fn build_summon() -> Action {
    let (plan, rulings, overrides) = (Plan::default(), Rulings::default(), Default::default());
    Action::Summon { name: "Grix".into(), plan, rulings, overrides }
}

/// The name of the bound demon, in another case than the one that it was given.
const DEMON_NAME: &str = "grix";

/// Starts a campaign in which the wizard has bound a demon of rank 3 with `powers`.
fn bind_demon_with(powers: &[Power]) -> Campaign<Wizard> {
    let mut campaign = start_design(3);
    powers
        .iter()
        .for_each(|power| _ = take_step(&mut campaign, Step::Choose(*power), &[]).unwrap());
    act_with_dice(&mut campaign, build_summon(), &[1, 1]).unwrap();
    campaign
}

/// Formats the chance that `action` succeeds, or returns the key of its refusal.
fn format_chance(campaign: &Campaign<Wizard>, action: Action) -> String {
    match campaign.odds(&action) {
        Ok(odds) => format!("{:.0}", odds.chance(|summary| summary.result.name == "success")),
        refused => get_refusal_key(refused),
    }
}

#[test]
fn pow_is_paid_damaged_and_healed() {
    let mut campaign =
        Campaign::new(Wizard { reserve_pow: 2, resting: true, ..Wizard::new(19, 76, 7) }, 0)
            .unwrap();
    let plan = Plan {
        strictures: 2,
        wording: vec!["Be silent".into()],
        vessel: Vessel::Item("a ring".into()),
        ..Plan::default()
    };
    act_with_dice(&mut campaign, build_cast(plan), &[1, 26, 90, 3, 90, 3, 1]).unwrap();
    let view = campaign.for_player();
    assert_eq!(
        view.summoner.to_string(),
        "POW 13, POW to heal 4, Wizardry 76, Manipulation Limit 7"
    );
    assert_eq!(
        view.demons[0].to_string(),
        "Grix: rank 2, POW 26, strictures 2, wording Be silent, bound to a ring, term lasting"
    );

    let mut pow_after = |resting, minutes| {
        campaign.act(&Action::Rest(resting)).unwrap();
        campaign.pass_time(Span::minutes(minutes)).unwrap();
        campaign.summoner().current_pow()
    };
    let steps =
        [(false, 119), (false, 1), (true, 29), (true, 1), (false, 60), (true, 15), (false, 9999)];
    assert_eq!(
        steps.map(|(resting, minutes)| pow_after(resting, minutes)),
        [13, 14, 14, 15, 15, 16, 17]
    );
    assert_eq!(campaign.summoner().reserve_pow, 0);
    assert_eq!(
        campaign.act(&Action::Replenish { pow: 5, demon: None }).unwrap().events[0]
            .event
            .to_string(),
        "The reserve holds 5 POW."
    );
}

#[test]
fn a_single_service_counts_until_it_is_released() {
    let mut campaign = Campaign::new(
        Wizard { bound: vec![BoundDemon::default(); 2], ..Wizard::new(19, 76, 3) },
        0,
    )
    .unwrap();
    act_with_dice(
        &mut campaign,
        build_cast(Plan { single_service: true, ..Plan::default() }),
        &[1, 11, 1],
    )
    .unwrap();
    assert_eq!(
        get_refusal_key(campaign.act(&Action::Fulfil { demon: "demon 2".into() })),
        "no_single_service"
    );
    campaign.act(&Action::Fulfil { demon: DEMON_NAME.into() }).unwrap();
    assert_eq!(get_refusal_key(campaign.odds(&build_cast(Plan::default()))), "roster_full");
    assert_eq!(
        get_refusal_key(campaign.edit(|wizard| wizard.manipulation_limit = 2)),
        "roster_over_limit"
    );
    assert_eq!(
        get_refusal_key(campaign.act(&Action::Relinquish { demon: DEMON_NAME.into() })),
        "bound_to_wizard"
    );
    campaign.act(&Action::Release { demon: DEMON_NAME.into() }).unwrap();

    act_with_dice(
        &mut campaign,
        build_cast(Plan { vessel: Vessel::Place("the crypt".into()), ..Plan::default() }),
        &[1, 11, 1],
    )
    .unwrap();
    campaign.act(&Action::Relinquish { demon: DEMON_NAME.into() }).unwrap();
    assert_eq!(campaign.summoner().bound.len(), 2);
}

#[test]
fn a_built_demon_is_summoned_with_its_added_pow() {
    let mut campaign = Campaign::new(Wizard::new(19, 76, 7), 0).unwrap();
    let design = Action::Design { rank: 2, pow: None, points: None };
    for action in [build_summon(), Action::Discard] {
        assert_eq!(get_refusal_key(campaign.act(&action)), "no_design");
    }
    assert_eq!(
        act_with_dice(&mut campaign, design.clone(), &[20, 50]).unwrap().events[0].event,
        Event::Designed(50 + 76 - 3)
    );
    assert_eq!(get_refusal_key(campaign.act(&design)), "design_in_progress");
    take_step(
        &mut campaign,
        Step::Assign(Attributes { added_pow: 6, ..Attributes::default() }),
        &[],
    )
    .unwrap();
    take_step(&mut campaign, Step::Roll { table: 2 }, &[4]).unwrap();
    assert_eq!(campaign.odds(&build_summon()).unwrap_err().field(), "choice");
    let build = take_step(&mut campaign, Step::Choose(Power::Wily), &[]).unwrap();

    act_with_dice(&mut campaign, build_summon(), &[77]).unwrap();
    let mut discarded = campaign.clone();
    discarded.act(&Action::Discard).unwrap();
    assert_eq!(discarded.summoner().discarded, 1);
    let mut fumbled = campaign.clone();
    act_with_dice(&mut fumbled, build_summon(), &[76, 100]).unwrap();
    assert_eq!(fumbled.summoner().design, None);
    let report = act_with_dice(&mut campaign, build_summon(), &[76, 50]).unwrap();
    assert!(report.log.to_string().ends_with("against POW 26, binding 1d100: 50 = win (1-50)"));
    assert_eq!((&campaign.summoner().design, &discarded.summoner().design), (&None, &None));
    let bound_demon = campaign.summoner().bound[0].clone();
    assert_eq!(bound_demon.build.as_deref(), Some(&build));

    assert_eq!(
        get_refusal_key(BoundDemon { pow: Some(20), ..bound_demon.clone() }.validate()),
        "bound_build_mismatch"
    );
    assert_eq!(
        get_refusal_key(BoundDemon { rank: Some(1), ..bound_demon.clone() }.validate()),
        "bound_build_mismatch"
    );
    assert_eq!(
        get_refusal_key(BoundDemon { pow_lent: 26, ..bound_demon }.validate()),
        "engine.out_of_range"
    );
    let mismatched = Demon { bonus_pow: 0, ..Demon::built(build).unwrap() };
    assert_eq!(
        campaign.odds(&Action::Cast(Call::new(mismatched, Plan::default()))).unwrap_err().field(),
        "demon.build"
    );
}

#[test]
fn skill_and_contest_chances_follow_attributes_and_powers() {
    let campaign = bind_demon_with(&[Power::Appeal, Power::EldritchMovement]);
    let skill_chance = |campaign: &Campaign<Wizard>, skill| {
        format_chance(campaign, Action::Skill { demon: DEMON_NAME.into(), skill, modifier: -70 })
    };
    let skills = [
        Skill::Of(Attribute::Con),
        Skill::Of(Attribute::Str),
        Skill::Attack,
        Skill::Hide,
        Skill::Track,
    ];
    assert_eq!(
        skills.map(|skill| skill_chance(&campaign, skill)),
        ["34%", "attribute_too_low", "18%", "18%", "power_not_held"]
    );
    let mut with_powers = start_design(3);
    for (power, dice) in [
        (Power::ImprovedFighting, &[][..]),
        (Power::Chameleonic, &[3]),
        (Power::Poison, &[7]),
        (Power::Tracking, &[]),
    ] {
        take_step(&mut with_powers, Step::Choose(power), dice).unwrap();
    }
    act_with_dice(&mut with_powers, build_summon(), &[1, 1]).unwrap();
    assert_eq!(
        skills.map(|skill| skill_chance(&with_powers, skill)),
        ["34%", "attribute_too_low", "51%", "33%", "30%"]
    );
    let contest = |power| {
        format_chance(&campaign, Action::Contest { demon: DEMON_NAME.into(), power, against: 9 })
    };
    // CHA 3 against 9 is 20%, and appeal adds 25. STR 10 is the better of its two.
    assert_eq!(
        [Power::Appeal, Power::EldritchMovement, Power::Wings].map(contest),
        ["45%", "55%", "power_not_held"]
    );
}

#[test]
fn special_attacks_run_out_and_return() {
    let (mut campaign, attack) = (
        bind_demon_with(&[Power::SpecialAttack]),
        Action::SpecialAttack { demon: DEMON_NAME.into() },
    );
    campaign.act(&attack).unwrap();
    campaign.pass_time(Span::hours(23)).unwrap();
    assert_eq!((0..99).take_while(|_| campaign.act(&attack).is_ok()).count(), 8);
    assert_eq!(get_refusal_key(campaign.act(&attack)), "no_special_attacks_left");
    assert_eq!(
        campaign.pass_time(Span::hours(2)).unwrap().to_string(),
        "day 2, 06:00: Grix has its special attacks again."
    );
    assert_eq!(format_chance(&campaign, attack.clone()), "95%");
    let mut with_two_attacks = bind_demon_with(&[Power::SpecialAttack; 2]);
    assert_eq!((0..99).take_while(|_| with_two_attacks.act(&attack).is_ok()).count(), 18);
    with_two_attacks
        .edit(|wizard| (wizard.bound[0].term, wizard.bound[0].attacks_made) = (Term::Fulfilled, 0))
        .unwrap();
    assert_eq!(get_refusal_key(with_two_attacks.act(&attack)), "service_fulfilled");
}

#[test]
fn a_heart_heals_and_an_adept_lends_from_their_pow_of_20() {
    let mut campaign = bind_demon_with(&[Power::CrystallineHeart, Power::MagicalAdept]);
    assert_eq!(
        [12, 9, 8, 1].map(|hit_points| get_refusal_key(
            campaign.act(&Action::Heal { demon: DEMON_NAME.into(), hit_points })
        )),
        ["ok", "healing_too_large", "ok", "healing_too_large"]
    );
    assert_eq!(
        [12, 8, 7, 1].map(|pow| get_refusal_key(
            campaign.act(&Action::Replenish { pow, demon: Some(DEMON_NAME.into()) })
        )),
        ["ok", "loan_too_large", "ok", "loan_too_large"]
    );
    assert_eq!(campaign.summoner().reserve_pow, 19);
    let refusal_text = |action| campaign.odds(&action).unwrap_err().to_string();
    assert_eq!(
        refusal_text(Action::Heal { demon: DEMON_NAME.into(), hit_points: 1 }),
        "hit_points: the heart has 0 POW left, so it cannot heal 1"
    );
    assert_eq!(
        refusal_text(Action::Replenish { pow: 1, demon: Some(DEMON_NAME.into()) }),
        "pow: the demon can spare 0, not 1"
    );
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(30))]

    #[test]
    fn campaign_invariants_hold(wizard in strategies::wizard(), seed: u64, moves in vec(prop_oneof![
        strategies::scenario().prop_map(|scenario| Move::Act(Action::Cast(scenario.split().1))),
        strategies::step().prop_map(|step| Move::Act(Action::Build(step))),
        select(vec![Action::Design { rank: 1, pow: None, points: None }, build_summon(), Action::Release { demon: DEMON_NAME.into() }, Action::Rest(true)]).prop_map(Move::Act),
        (0..400_u32).prop_map(|minutes| Move::Wait(Span::minutes(minutes))),
    ], 0..30)) {
        let moves = [vec![Move::Act(Action::Rest(true))], moves].concat();
        check_campaign(Campaign::new(wizard, seed)?, &moves, |before, report, after| {
            let paid = report.outcome.as_ref().and_then(|outcome| outcome.measures.get("pow_sacrificed"));
            assert_eq!(after.pow, before.pow - paid.unwrap_or(0));
            assert!(after.bound.len() as i32 <= after.manipulation_limit && after.current_pow() >= 0);
            let bound_count = report.happened().filter(|event| matches!(event, Event::Bound(_))).count();
            let released_count = report.happened().filter(|event| matches!(event, Event::Released(_))).count();
            assert_eq!(after.bound.len() + released_count, before.bound.len() + bound_count);
        })?;
    }
}
