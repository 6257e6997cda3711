use proptest::{collection::vec, prelude::*, sample::select};
use rules_core::{
    conformance::{Move, check_campaign},
    data::Validate,
};
use ruleset_tde::{prelude::*, *};

use crate::{assert_refused, build_mage, build_order, cast_with_dice, format_refusal};

/// Starts a campaign at noon on day 1, with a gotongi that owes `services` and refuses advice.
fn start_with_services(services: i32) -> Campaign<Mage> {
    let pact =
        Pact::new(Creature { refuses: vec![Service::Advice], ..Creature::gotongi() }, services);
    let mut campaign = Campaign::new(Mage { pacts: vec![pact], ..build_mage() }, 0).unwrap();
    campaign.pass_time(Span::hours(6)).unwrap();
    campaign
}

fn get_services(campaign: &Campaign<Mage>) -> Option<i32> {
    campaign.summoner().pacts.first().map(|pact| pact.services)
}

fn wait_and_format(campaign: &mut Campaign<Mage>, span: Span) -> Vec<String> {
    campaign.pass_time(span).unwrap().events.iter().map(ToString::to_string).collect()
}

fn build_stats() -> Stats {
    let attacks = vec![
        Attack { parry: Some(7), ..Attack::new("sword".into(), 15, dice!("1d6+5")) },
        Attack::new("whip".into(), 12, dice!("1d6")),
    ];
    let stats =
        Stats::new(Mental::new(11, 12, 13, 14), Physical::new(15, 16, 17, 18), 25, 3, 8, 6, 1, -1);
    Stats { attacks, spells: vec![Spell::new("darkness".into(), 10)], ..stats }
}

#[test]
fn energy_is_paid_and_services_are_owed() {
    // 18 points are QL 6, and 18 - 5 - 1 are QL 4.
    for (dice, energy, owed) in [
        (&[2, 2, 2][..], 184, Some(7)),
        (&[19, 15, 2], 184, Some(5)),
        (&[1, 1, 2, 1], 192, Some(7)),
        (&[20, 20, 2, 1], 192, None),
    ] {
        let (campaign, _) = cast_with_dice(Creature::gotongi(), dice);
        assert_eq!((campaign.summoner().arcane_energy, get_services(&campaign)), (energy, owed));
    }
    assert_eq!(
        cast_with_dice(Creature::gotongi(), &[2, 2, 2]).0.summoner().sheet().to_string(),
        "Courage 14, Charisma 14, Constitution 14, skill rating 18, AE 184"
    );
}

#[test]
fn each_improvement_changes_what_the_text_lists() {
    let format_changes = |improvement| {
        let [before, after] = [build_stats(), build_stats().improved(improvement).unwrap()]
            .map(|stats| Creature { stats: Some(stats.into()), ..Creature::gotongi() }.sheet());
        Vec::from_iter(
            after.stats.iter().filter(|stat| !before.stats.contains(stat)).map(ToString::to_string),
        )
        .join(", ")
    };
    let expected = [
        "attacks sword AT 17 PA 7 DP 1d6+9; whip AT 14 DP 1d6+4",
        "LP 35, PRO 5, attacks sword AT 15 PA 9 DP 1d6+5; whip AT 12 DP 1d6",
        "MOV 10, DO 8",
        "spells darkness 14",
        "SPI 3, TOU 1, half damage from magical weapons",
        "COU 13, SGC 14, INT 15, CHA 16",
        "DEX 17, AGI 18, CON 19, STR 20",
    ];
    assert_eq!(Vec::from_iter(Improvement::ALL.iter().copied().map(format_changes)), expected);
    // Halved first, then less PRO 3.
    let resistant = build_stats().improved(Improvement::Resistance).unwrap();
    assert_eq!(
        [
            build_stats().wound_from_magic_weapon(11),
            resistant.wound_from_magic_weapon(11),
            resistant.wound_from_magic_weapon(4)
        ],
        [8, 3, 0]
    );
    assert_refused(
        Stats { life_points: i32::MAX, ..build_stats() }.improved(Improvement::Defensive),
        "life_points (out-of-range)",
    );
}

#[test]
fn improvements_cost_quality_but_never_the_first_service() {
    let improve = |improvement| Action::Improve { demon: "Gotongi".into(), improvement };
    // 18 - 5 - 5 - 2 is QL 2.
    let (mut campaign, _) = cast_with_dice(
        Creature { stats: Some(build_stats().into()), ..Creature::gotongi() },
        &[19, 19, 16],
    );
    let mut busy = campaign.clone();
    campaign.act(&improve(Improvement::Speed)).unwrap();
    assert_refused(campaign.act(&improve(Improvement::Speed)), "improvement (improvement_taken)");
    campaign.act(&improve(Improvement::Mental)).unwrap();
    assert_refused(
        campaign.act(&improve(Improvement::Magical)),
        "improvement (no_quality_to_trade)",
    );
    assert_eq!(
        (
            get_services(&campaign),
            campaign.summoner().pacts[0].creature.stats.as_ref().unwrap().movement
        ),
        (Some(1), 10)
    );

    busy.act(&build_order(Order::Ability)).unwrap();
    assert_refused(busy.act(&improve(Improvement::Speed)), "improvement (no_quality_to_trade)");
}

#[test]
fn each_service_has_its_cost_and_duration() {
    for (order, services_left, minutes) in [
        (Order::Labour, 6, Some(18 * 60)),
        (Order::Ability, 6, None),
        (Order::Combat { enemies: 1, services: None }, 6, Some(60)),
        (Order::Combat { enemies: 2, services: None }, 5, Some(60)),
        (Order::Combat { enemies: 9, services: Some(4) }, 3, Some(60)),
        (Order::Espionage { hours: 24 }, 6, Some(24 * 60)),
        (Order::Espionage { hours: 25 }, 5, Some(25 * 60)),
        (Order::Search { hours: 3 }, 4, Some(180)),
        (Order::Guard, 0, Some(365 * 24 * 60)),
    ] {
        let mut campaign = start_with_services(7);
        campaign.act(&build_order(order.clone())).unwrap();
        let pact = &campaign.summoner().pacts[0];
        assert_eq!(
            (pact.services, pact.duty.as_ref().map(|duty| duty.minutes_left)),
            (services_left, minutes),
            "{order:?}"
        );
        assert_eq!(
            campaign
                .act(&build_order(Order::Ability))
                .err()
                .as_ref()
                .map(format_refusal)
                .as_deref(),
            minutes.map(|_| "order (creature_busy)"),
            "one service at a time"
        );
    }
    for (refused, expected) in [
        (Order::Advice, "order (service_refused)"),
        (Order::Guard, "order (too_few_services)"),
        (Order::Search { hours: 2 }, "order (too_few_services)"),
        (Order::Combat { enemies: 2, services: None }, "order (too_few_services)"),
        (
            Order::Combat { enemies: 1, services: Some(2) },
            "order.services (services_for_one_enemy)",
        ),
    ] {
        assert_refused(start_with_services(1).act(&build_order(refused)), expected);
    }
}

#[test]
fn each_sunrise_costs_a_service() {
    let mut campaign = start_with_services(3);
    campaign.act(&build_order(Order::Labour)).unwrap();
    assert!(wait_and_format(&mut campaign, Span::minutes(18 * 60 - 1)).is_empty());
    assert_eq!(
        wait_and_format(&mut campaign, Span::minutes(1)),
        [
            "day 2, 06:00: Gotongi is done (labour).",
            "day 2, 06:00: The sun rises, and Gotongi owes 1 more."
        ]
    );
    assert_eq!(
        wait_and_format(&mut campaign, Span::days(365)),
        ["day 3, 06:00: The sun rises, and Gotongi owes 0 more.", "day 3, 06:00: Gotongi departs."]
    );

    let mut campaign = start_with_services(4);
    campaign.act(&build_order(Order::Espionage { hours: 48 })).unwrap();
    assert_eq!(
        wait_and_format(&mut campaign, Span::days(9))[2..],
        ["day 3, 12:00: Gotongi is done (espionage).", "day 3, 12:00: Gotongi departs."]
    );
}

#[test]
fn a_guard_stays_a_year_or_one_fight() {
    let mut campaign = start_with_services(2);
    campaign.act(&build_order(Order::Guard)).unwrap();
    assert!(wait_and_format(&mut campaign, Span::days(364)).is_empty());
    let report = campaign.clone().act(&Action::End { demon: "Gotongi".into() }).unwrap();
    assert!(
        report
            .happened()
            .map(ToString::to_string)
            .eq(["Gotongi is done (guard).", "Gotongi departs."])
    );
    assert_eq!(
        wait_and_format(&mut campaign, Span::days(2))[1],
        "day 366, 12:00: Gotongi departs."
    );
}

#[test]
fn aborting_refunds_nothing_and_the_last_service_ends_the_pact() {
    let (mut campaign, abort) = (start_with_services(4), Action::Abort { demon: "Gotongi".into() });
    assert_refused(campaign.act(&abort), "demon (no_current_service)");
    campaign.act(&build_order(Order::Search { hours: 3 })).unwrap();
    assert!(
        campaign.for_player().demons[0]
            .to_string()
            .ends_with("services 1, duty search, for 3 h more")
    );
    campaign.act(&abort).unwrap();
    assert_eq!(get_services(&campaign), Some(1));
    campaign.act(&build_order(Order::Ability)).unwrap();
    assert_eq!(get_services(&campaign), None);
}

#[test]
fn impossible_pacts_are_refused() {
    let pact = |services| Pact::new(Creature::gotongi(), services);
    assert!(
        Pact { improvements: vec![Improvement::Speed], quality_to_trade: 5, ..pact(6) }
            .validate()
            .is_ok()
    );
    let impossible_pacts = [
        pact(0),
        Pact { duty: Some(Duty::new(Service::Guard, 1)), ..pact(1) },
        Pact {
            duty: Some(Duty::new(Service::Labour, 1)),
            ..Pact::new(Creature { refuses: vec![Service::Labour], ..Creature::gotongi() }, 1)
        },
        Pact { quality_to_trade: 2, ..pact(2) },
        pact(1000),
        Pact { improvements: vec![Improvement::Speed; 2], ..pact(1) },
        Pact { feigning: true, ..Pact::new(Creature::fire_djinn(), 2) },
    ];
    assert_eq!(
        impossible_pacts.map(|pact| format_refusal(&pact.validate().unwrap_err())),
        [
            "services (pact_finished)",
            "duty (guard_with_services)",
            "duty (duty_refused)",
            "quality_to_trade (out-of-range)",
            "services (out-of-range)",
            "improvements (repeated_improvements)",
            "feigning (feigning_elemental)"
        ]
    );
    const MINUTES_PER_YEAR: i32 = 365 * 1440;
    for (service, max_minutes) in Service::ALL.iter().zip([
        1440,
        0,
        0,
        60,
        MINUTES_PER_YEAR,
        MINUTES_PER_YEAR,
        MINUTES_PER_YEAR,
    ]) {
        let validate_duty =
            |minutes| Pact { duty: Some(Duty::new(*service, minutes)), ..pact(0) }.validate();
        let expected = "duty.minutes_left (out-of-range)";
        assert_refused(validate_duty(max_minutes + 1), expected);
        match max_minutes {
            0 => assert_refused(validate_duty(0), expected),
            _ => assert_eq!(validate_duty(max_minutes), Ok(()), "{service}"),
        }
    }
    let campaign =
        Campaign::new(Mage { pacts: vec![pact(1), pact(2)], ..build_mage() }, 0).unwrap();
    assert_eq!(campaign.summoner().pacts[1].creature.name, "Gotongi 2");
}

fn generate_moves() -> impl Strategy<Value = Move<Action>> {
    let orders = vec![
        Order::Labour,
        Order::Advice,
        Order::Guard,
        Order::Search { hours: 2 },
        Order::Espionage { hours: 30 },
    ];
    let action = (
        select(&["Gotongi", "Gotongi 2", "creature"]),
        select(orders),
        select(Improvement::ALL),
        0..7,
    );
    prop_oneof![
        1 => strategies::scenario().prop_map(|scenario| Move::Act(Action::Cast(scenario.split().1))),
        1 => (0..2000_u32).prop_map(|minutes| Move::Wait(Span::minutes(minutes))),
        3 => action.prop_map(|(demon, order, improvement, index)| Move::Act(match (demon.into(), index) {
            (demon, 0) => Action::End { demon },
            (demon, 1) => Action::Abort { demon },
            (demon, 2) => Action::Turn { demon },
            (demon, 3) => Action::Improve { demon, improvement },
            (demon, _) => Action::Order { demon, order },
        })),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn random_campaigns_account_for_energy_and_creatures(seed: u64, moves in vec(generate_moves(), 0..30)) {
        let pacts = vec![Pact { feigning: true, ..Pact::new(Creature::gotongi(), 2) }; 2];
        let moves = [vec![Move::Act(Action::Turn { demon: "Gotongi 2".into() })], moves].concat();
        check_campaign(Campaign::new(Mage { pacts, ..build_mage() }, seed)?, &moves, |before, report, after| {
            let spent = report.outcome.as_ref().and_then(|outcome| outcome.measures.get("ae_spent"));
            assert_eq!(after.arcane_energy, before.arcane_energy - spent.unwrap_or(0));
            let count_creatures = |mage: &Mage| (mage.pacts.len() + mage.lurking.len() + mage.turned.len()) as i32;
            let change = report.happened().map(|event| match event {
                Event::Arrived { .. } | Event::Lurks(_) => 1,
                Event::Departed(_) | Event::SlippedAway(_) => -1,
                _ => 0,
            });
            assert_eq!(count_creatures(after) - count_creatures(before), change.sum::<i32>());
        })?;
    }
}
