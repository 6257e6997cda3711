use ruleset_tde::{prelude::*, *};

use crate::{assert_refused, build_mage, build_order, cast_with_dice};

/// Summons a gotongi with a botch, followed by the `secret` rolls.
fn cast_botch(secret: &[i32]) -> (Campaign<Mage>, rules_core::campaign::Report<Event>) {
    cast_with_dice(Creature::gotongi(), &[&[20, 20, 2], secret].concat())
}

#[test]
fn indistinguishable_outcomes_give_the_same_player_view() {
    for indistinguishable in
        [&[&[4][..], &[7], &[9, 1], &[10, 3]][..], &[&[15], &[17]], &[&[18], &[20]]]
    {
        let views = Vec::from_iter(
            indistinguishable
                .iter()
                .map(|secret| cast_botch(secret))
                .map(|(campaign, report)| (campaign.for_player(), report.for_player())),
        );
        assert!(views.iter().all(|view| *view == views[0]), "{indistinguishable:?}");
        assert!(!format!("{views:?}").contains("failure table"));
    }
}

#[test]
fn an_archdemons_notice_looks_like_nothing() {
    let ((noticed, report), mut plain) =
        (cast_botch(&[18]), Campaign::new(Mage { skill_rating: 0, ..build_mage() }, 0).unwrap());
    assert!(noticed.summoner().noticed && report.happened().eq([&Event::Noticed]));
    assert!(!cast_botch(&[1]).0.summoner().noticed);
    assert_eq!(noticed.for_player(), cast_botch(&[1]).0.for_player());

    plain.begin(Action::Cast(Call::new(Creature::gotongi(), Plan::default()))).unwrap();
    [15, 2, 2, 1].into_iter().for_each(|total| _ = plain.answer(total).unwrap());
    assert_eq!(report.for_player().outcome, plain.finish().unwrap().outcome);
    assert!(report.for_player().events.is_empty());
    let visible = noticed
        .odds_for_player(&Action::Cast(Call::new(Creature::gotongi(), Plan::default())))
        .unwrap();
    assert!(
        visible
            .values()
            .all(|summary| summary.harm != Harm::Lasting && summary.result.name != "feigning")
    );
}

#[test]
fn a_feigning_demon_passes_for_an_honest_one_until_sunset() {
    // 18 - 5 - 5 - 5 is an honest QL 1.
    let [(mut feigning, report), (mut honest, honest_report)] =
        [cast_botch(&[15]), cast_with_dice(Creature::gotongi(), &[19, 19, 19])];
    let visible = report.for_player().outcome.unwrap();
    assert_eq!(
        visible.to_string(),
        "The creature comes to serve. (serving, quality 1, services 2, ae_spent 8)"
    );
    assert_eq!(report.for_player().events, honest_report.for_player().events);
    assert!(report.happened().any(|event| *event == Event::Feigns("Gotongi".into())));
    assert_eq!(feigning.for_player().demons, honest.for_player().demons);
    assert_refused(honest.act(&Action::Turn { demon: "Gotongi".into() }), "demon (not_feigning)");

    let mut idle = feigning.clone();
    // The rite took half an hour of the twelve until sunset.
    assert!(idle.pass_time(Span::minutes(689)).unwrap().events.is_empty());
    assert_eq!(
        idle.pass_time(Span::days(3)).unwrap().to_string(),
        "day 1, 18:00: Gotongi departs."
    );

    for _ in 0..2 {
        let [feigning_view, honest_view] = [&mut feigning, &mut honest]
            .map(|campaign| campaign.act(&build_order(Order::Advice)).unwrap().for_player());
        assert_eq!(feigning_view, honest_view);
    }
    assert_eq!(feigning.summoner().lurking, ["Gotongi"]);
    assert_eq!(feigning.for_player(), cast_botch(&[1]).0.for_player());
    assert!(feigning.clone().act(&Action::Turn { demon: "Gotongi".into() }).is_ok());
    let sunset_report = feigning.pass_time(Span::hours(12)).unwrap();
    assert!(
        sunset_report.happened().eq([&Event::SlippedAway("Gotongi".into())])
            && sunset_report.for_player().events.is_empty()
    );
}

#[test]
fn skipped_circles_are_public_and_extra_horns_are_secret() {
    let mut campaign = Campaign::new(build_mage(), 0).unwrap();
    campaign
        .begin(Action::Cast(Call::new(
            Creature::irrhalk(2),
            Plan { protective_circles: false, ..Plan::default() },
        )))
        .unwrap();
    [20, 20, 2, 9, 3].into_iter().for_each(|total| _ = campaign.answer(total).unwrap());
    let report = campaign.finish().unwrap();
    assert!(report.happened().eq(&[Event::Unwarded, Event::Horned(5)]));
    assert_eq!(report.for_player().events.len(), 1);
}

#[test]
fn lurking_order_does_not_depend_on_how_a_wait_is_split() {
    let build_feigning_pact = |name: &str, minutes| {
        let pact = Pact::new(Creature { name: name.into(), ..Creature::gotongi() }, 0);
        Pact { feigning: true, duty: Some(Duty::new(Service::Search, minutes)), ..pact }
    };
    let pacts = vec![
        build_feigning_pact("B", 100),
        build_feigning_pact("C", 10),
        build_feigning_pact("A", 110),
    ];
    let moves = [rules_core::conformance::Move::Wait(Span::hours(2))];
    rules_core::conformance::check_campaign(
        Campaign::new(Mage { pacts, ..build_mage() }, 0).unwrap(),
        &moves,
        |_, _, after| {
            assert_eq!(after.lurking, ["A", "B", "C"]);
        },
    )
    .unwrap();
}

#[test]
fn a_feigning_demon_turns_when_the_gm_chooses() {
    let (mut campaign, _) = cast_botch(&[16]);
    assert_refused(
        campaign.act(&Action::Turn { demon: "Heshthot".into() }),
        "demon (not_feigning)",
    );
    let report = campaign.act(&Action::Turn { demon: "gotongi".into() }).unwrap();
    assert_eq!(
        report.for_player().to_string(),
        "day 1, 06:30: Gotongi was never under control, and turns."
    );
    assert_refused(campaign.act(&build_order(Order::Labour)), "demon (unknown)");
    assert!(campaign.for_player().summoner.to_string().ends_with("loose until sunset Gotongi"));
    assert_eq!(
        campaign.pass_time(Span::days(1)).unwrap().for_player().to_string(),
        "day 1, 18:00: Gotongi departs."
    );
}
