//! Tests of the grimoire, rites and audiences.

use proptest::{collection::vec, prelude::*, sample::select};
use rules_core::conformance::{Move, check_campaign};
use ruleset_darkcountry::{prelude::*, *};

const VALAX_REQUIREMENTS: [&str; 6] = ["blood", "robes", "chamber", "circle", "darkness", "litany"];

fn start_campaign(entry: Entry, research: Research) -> Campaign<Conjurer> {
    let mut campaign =
        Campaign::new(Conjurer::new(Class::MagicUser, 9, 13, Alignment::Chaotic), 0).unwrap();
    campaign.act(&Action::AddEntry(Lore::new(entry, research))).unwrap();
    campaign
}

fn build_rite() -> Rite {
    Rite::new("valax".into(), VALAX_REQUIREMENTS.map(String::from).into())
}

fn conjure(campaign: &mut Campaign<Conjurer>, rite: Rite, dice: &[i32]) {
    campaign.begin(Action::Conjure(rite)).unwrap();
    dice.iter().for_each(|total| _ = campaign.answer(*total).unwrap());
    campaign.finish().unwrap();
}

fn start_audience(entry: Entry, warded: bool) -> Campaign<Conjurer> {
    let mut campaign = start_campaign(entry, Research::Basic);
    conjure(&mut campaign, Rite { warded, ..build_rite() }, &[20, 7]);
    campaign
}

fn perform_action(campaign: &mut Campaign<Conjurer>, action: Action) -> Vec<String> {
    campaign.act(&action).unwrap().happened().map(ToString::to_string).collect()
}

/// Asserts that `result` is the refusal with the key `darkcountry.{name}`.
#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Refusal>, name: &str) {
    assert_eq!(result.unwrap_err().key(), format!("darkcountry.{name}"));
}

fn format_arrival_chance(odds: Result<rules_core::Odds<rules_core::Summary>, Refusal>) -> String {
    odds.unwrap().chance(|summary| summary.fate != Some(Fate::Absent)).to_string()
}

#[test]
fn favour_and_curses_persist() {
    let mut campaign = start_campaign(Entry::valax(), Research::Basic);
    // 9 + 1 + 3 - 13 needs a natural 20; with favour, an 18.
    assert_eq!(format_arrival_chance(campaign.odds(&Action::Conjure(build_rite()))), "1/20");
    for reaction in [2, 2, 7, 12, 12] {
        conjure(&mut campaign, build_rite(), &[5, reaction]);
    }
    assert_eq!(format_arrival_chance(campaign.odds(&Action::Conjure(build_rite()))), "3/20");
    assert_eq!(
        (campaign.summoner().favoured_by.len(), campaign.summoner().cursed_by.len()),
        (1, 2)
    );
    perform_action(&mut campaign, Action::LiftCurse { demon: "valax".into() });
    assert!(
        campaign
            .summoner()
            .sheet()
            .to_string()
            .contains("favoured by Valax, cursed by Valax, Valax research basic")
    );
    conjure(&mut campaign, build_rite(), &[20, 12]);
    assert_eq!(campaign.summoner().audience, None, "a hostile demon will not talk");
}

#[test]
fn a_rite_needs_its_entry_and_every_requirement() {
    let mut campaign = start_campaign(Entry::valax(), Research::Unknown);
    let refusal_text = |campaign: &Campaign<Conjurer>, rite| {
        campaign.odds(&Action::Conjure(rite)).unwrap_err().to_string()
    };
    assert_eq!(
        refusal_text(&campaign, build_rite()),
        "demon: \"valax\" is unknown. There are none"
    );
    assert_eq!(
        refusal_text(
            &start_campaign(Entry::valax(), Research::Advanced),
            Rite { broken: vec!["x".into()], ..build_rite() }
        ),
        "broken: \"x\" is no taboo of this entry"
    );
    let unnamed = Lore::new(Entry { name: " ".into(), ..Entry::valax() }, Research::Basic);
    assert_refused(campaign.act(&Action::AddEntry(unnamed)), "blank_name");
    let research = Action::Research { demon: "Valax".into(), research: Research::Basic };
    perform_action(&mut campaign, research.clone());
    assert_refused(campaign.act(&research), "research_not_increased");
    assert_refused(
        campaign.act(&Action::AddEntry(Lore::new(Entry::valax(), Research::Basic))),
        "duplicate_entry",
    );
    assert_refused(
        campaign.edit(|conjurer| conjurer.grimoire.push(conjurer.grimoire[0].clone())),
        "duplicate_entry",
    );
    assert!(
        refusal_text(&campaign, Rite { demon: "imp".into(), ..build_rite() })
            .ends_with("Allowed: Valax")
    );
    assert_eq!(
        refusal_text(
            &campaign,
            Rite { provided: build_rite().provided[1..].into(), ..build_rite() }
        ),
        "provided: lacks blood (A jarful, from a man aged 16 to 30)"
    );
    assert!(
        refusal_text(&campaign, Rite { provided: vec!["salt".into()], ..build_rite() })
            .starts_with("provided: \"salt\"")
    );
    assert!(
        !refusal_text(&campaign, Rite { broken: vec!["x".into()], ..build_rite() })
            .contains("noise")
    );
}

#[test]
fn an_unresearched_taboo_spoils_the_rite_in_secret() {
    let plan = Plan { true_name: true, ..Plan::default() };
    let noisy =
        Action::Conjure(Rite { broken: vec!["noise".into()], plan: plan.clone(), ..build_rite() });
    let [basic, advanced] = [Research::Basic, Research::Advanced]
        .map(|research| start_campaign(Entry::valax(), research));
    assert_eq!(
        [basic.odds(&noisy), basic.odds_for_player(&noisy), advanced.odds_for_player(&noisy)]
            .map(format_arrival_chance),
        ["0/1", "1/1", "0/1"]
    );
    assert_eq!(
        format_arrival_chance(
            basic.odds(&Action::Conjure(Rite {
                plan: Plan { spoiled: true, ..plan },
                ..build_rite()
            }))
        ),
        "0/1"
    );
}

#[test]
fn player_view_hides_that_advanced_information_exists() {
    let basic_only = Entry {
        advanced: String::new(),
        taboos: Vec::new(),
        terms: Terms::default(),
        ..Entry::valax()
    };
    assert_eq!(
        start_audience(Entry::valax(), false).for_player(),
        start_audience(basic_only, false).for_player()
    );
    let odds_with_taboo = |taboo: &str| {
        start_campaign(Entry::valax(), Research::Basic)
            .odds_for_player(&Action::Conjure(Rite { broken: vec![taboo.into()], ..build_rite() }))
    };
    assert_eq!(odds_with_taboo("noise"), odds_with_taboo("song"));
    let player_sheet =
        |research| start_campaign(Entry::valax(), research).for_player().summoner.to_string();
    assert!(!player_sheet(Research::Unknown).contains("Valax"));
    assert!(
        player_sheet(Research::Basic).contains("blood: A jarful")
            && !player_sheet(Research::Basic).contains("ward")
    );
    assert!(
        player_sheet(Research::Advanced).contains("bring wards")
            && player_sheet(Research::Advanced).contains("noise:")
    );
}

#[test]
fn valax_answers_a_question_per_hit_die_and_then_drains() {
    let mut campaign = start_audience(Entry::valax(), false);
    assert_refused(campaign.act(&Action::Conjure(build_rite())), "audience_in_progress");
    assert_refused(
        campaign.edit(|conjurer| {
            conjurer.audience = Some(Audience::new("Valax".into(), Reaction::Hostile))
        }),
        "hostile_audience",
    );
    assert_refused(campaign.act(&Action::Sacrifice { hit_dice: 1, inside_ward: true }), "no_ward");
    perform_action(&mut campaign, Action::Sacrifice { hit_dice: 2, inside_ward: false });
    assert_eq!(
        campaign.summoner().demons()[0].to_string(),
        "Valax: reaction neutral, free questions 2"
    );
    assert_eq!(
        [(); 2].map(|()| perform_action(&mut campaign, Action::Ask)),
        [["Valax answers."]; 2]
    );
    assert_eq!(
        perform_action(&mut campaign, Action::Ask),
        ["Valax answers.", "The conjurer is drained to level 8."]
    );
    assert_eq!((0..).take_while(|_| campaign.act(&Action::Ask).is_ok()).count(), 8);
    assert_eq!(campaign.summoner().level, 0);
    assert_refused(campaign.act(&Action::Ask), "no_level_to_drain");
    assert_eq!(perform_action(&mut campaign, Action::Dismiss), ["Valax is dismissed."]);
    assert_refused(campaign.act(&Action::Ask), "no_audience");
}

#[test]
fn a_ward_stops_the_drain_until_a_sacrifice_breaks_it() {
    let mut added =
        Campaign::new(Conjurer::new(Class::MagicUser, 9, 13, Alignment::Chaotic), 0).unwrap();
    perform_action(&mut added, Action::AddValax(Research::Basic));
    assert_eq!(added, start_campaign(Entry::valax(), Research::Basic));

    let mut campaign = start_audience(Entry::valax(), false);
    perform_action(&mut campaign, Action::Ward);
    assert_eq!(campaign, start_audience(Entry::valax(), true));
    assert_eq!(perform_action(&mut campaign, Action::Ask), ["Valax answers."]);
    let inside = Action::Sacrifice { hit_dice: 1, inside_ward: true };
    assert_eq!(
        perform_action(&mut campaign, inside.clone())[1],
        "The ward breaks, and Valax is free."
    );
    assert_eq!((campaign.summoner().level, &campaign.summoner().audience), (9, &None));

    let with_terms = |terms| Entry { terms, ..Entry::valax() };
    assert_eq!(
        perform_action(&mut start_audience(with_terms(Terms::default()), true), inside).len(),
        1
    );
    assert_eq!(
        perform_action(&mut start_audience(with_terms(Terms::default()), false), Action::Ask).len(),
        1
    );
    assert_eq!(
        perform_action(
            &mut start_audience(
                with_terms(Terms { circle_wards: true, ..Entry::valax().terms }),
                false
            ),
            Action::Ask
        )
        .len(),
        1
    );
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn campaign_invariants_hold(actions in vec(prop_oneof![
        strategies::scenario().prop_map(|scenario| Action::Cast(scenario.split().1)),
        Just(Action::Conjure(Rite { plan: Plan { modifier: 12, ..Plan::default() }, ..build_rite() })),
        (1..3, any::<bool>()).prop_map(|(hit_dice, inside_ward)| Action::Sacrifice { hit_dice, inside_ward }),
        select(vec![Action::Ask, Action::Ask, Action::Ward, Action::Dismiss, Action::LiftCurse { demon: "imp".into() }]),
    ], 0..30)) {
        let moves = Vec::from_iter([Action::Conjure(build_rite())].into_iter().chain(actions).map(Move::Act));
        check_campaign(start_campaign(Entry::valax(), Research::Basic), &moves, |before, report, after| {
            let drained = report.happened().any(|event| matches!(event, Event::Drained(_)));
            assert_eq!(before.level - after.level, i32::from(drained));
            let audience_ended = report.happened().any(|event| matches!(event, Event::Dismissed(_) | Event::Freed(_)));
            assert_eq!(before.audience.is_some() && after.audience.is_none(), audience_ended);
            assert!(after.favoured_by.len() <= 2);
        })?;
    }
}
