//! Tests of building and generating demons.

use proptest::{collection::vec, prelude::*};
use rules_core::{conformance::check_procedure, data::Validate};
use ruleset_runequest::{build::*, prelude::*, *};

use crate::{get_refusal_key, start_design, take_step};

/// The demon points left after the attributes of `start_design`.
const POINTS_LEFT: i32 = 300 - 58;

fn build_specify_step(pick: i32, details: Details) -> Step {
    Step::Specify { pick, details }
}

#[test]
fn demon_points_are_the_ranks_dice_plus_wizardry() {
    for (rank, dice) in [(1, 8), (2, 12), (3, 16), (4, 22)] {
        let points = InitialRoll::of(&Blueprint::new(rank, 76))
            .unwrap()
            .odds()
            .unwrap()
            .map(|stats| stats.points);
        assert!(points.values().copied().eq(dice + 76..=8 * dice + 76));
    }
    let duke = |pow, points, wizardry| {
        InitialRoll::of(&Blueprint { pow, points, ..Blueprint::new(5, wizardry) })
            .map_err(|refusal| refusal.field().to_owned())
    };
    let (pow, two) = (Some(dice!("50")), Some(dice!("2")));
    assert_eq!(
        [duke(None, two, 1), duke(pow, None, 1), duke(pow, two, 0)],
        ["pow", "points", "points"].map(|field| Err(field.into()))
    );
    assert_eq!(*duke(pow, two, 1).unwrap().resolve(&[]).unwrap().0, InitialStats::new(50, 3));
}

#[test]
fn pick_rolls_pass_the_conformance_kit() {
    (1..=4).for_each(|table| {
        assert!(check_procedure(&PickRoll::on_table(table).unwrap()).unwrap().brute_forced)
    });
    let odds =
        PickRoll::of(Power::MissingLocation).odds().unwrap().map(|result| result.location.unwrap());
    let expected = "{RightLeg: 1/5, LeftLeg: 1/5, Abdomen: 3/20, Chest: 1/20, RightArm: 3/20, LeftArm: 3/20, Head: 1/10}";
    assert_eq!(format!("{odds:?}"), expected);
    let mut campaign = start_design(1);
    let report =
        crate::act_with_dice(&mut campaign, Action::Build(Step::Roll { table: 1 }), &[7, 12, 3])
            .unwrap();
    assert!(report.outcome.unwrap().to_string().ends_with("(location 4, die 3)"));
}

#[test]
fn attributes_cost_a_point_each_and_only_three_may_be_0() {
    let mut campaign = start_design(2);
    let assign = |attributes| Step::Assign(attributes);
    let minimum = Attributes::default();
    assert_eq!(take_step(&mut campaign, assign(minimum), &[]).unwrap().points_left(), 297);
    for (invalid, expected_key) in [
        (Attributes { con: 0, ..minimum }, "engine.out_of_range"),
        (Attributes { siz: 0, ..minimum }, "engine.out_of_range"),
        (Attributes { int: 0, ..minimum }, "engine.out_of_range"),
        (Attributes { added_pow: 298, ..minimum }, "points_overspent"),
    ] {
        assert_eq!(get_refusal_key(take_step(&mut campaign, assign(invalid), &[])), expected_key);
    }
    let build =
        take_step(&mut campaign, assign(Attributes { added_pow: 292, ..minimum }), &[]).unwrap();
    assert_eq!((build.pow(), build.points_left()), (310, 5));
    assert_eq!(
        take_step(&mut campaign, Step::Choose(Power::Wings), &[]).unwrap_err().message(),
        "this costs 10, and 5 are left"
    );
    assert_eq!(take_step(&mut campaign, Step::Roll { table: 1 }, &[5]).unwrap().points_left(), 0);
}

#[test]
fn rolled_and_chosen_powers_cost_the_rulebooks_picks() {
    let cost = |rank, steps: &[(Step, &[i32])]| {
        let mut campaign = start_design(rank);
        let builds: Result<Vec<_>, _> =
            steps.iter().map(|(step, dice)| take_step(&mut campaign, step.clone(), dice)).collect();
        builds
            .map(|builds| POINTS_LEFT - builds.last().unwrap().points_left())
            .map_err(|refusal| get_refusal_key::<()>(Err(refusal)))
    };
    let choose = |power| (Step::Choose(power), &[][..]);
    assert_eq!(cost(2, &[(Step::Roll { table: 2 }, &[12])]), Ok(5));
    assert_eq!(cost(2, &[(Step::Roll { table: 3 }, &[])]), Err("table_above_rank".into()));
    assert_eq!(
        [Power::Wings, Power::Wily, Power::Detect, Power::Choice2]
            .map(|power| cost(2, &[choose(power)])),
        [Ok(10), Ok(5), Err("power_above_table".into()), Err("choice_as_power".into())]
    );
    assert_eq!(cost(5, &[choose(Power::Shapeshifting)]), Ok(5));

    // A Choice on table 2, for a demon of rank 3.
    let choice = || (Step::Roll { table: 2 }, &[4][..]);
    assert_eq!(
        [Power::Wings, Power::Wily, Power::Detect].map(|power| cost(3, &[choice(), choose(power)])),
        [Ok(10), Ok(5), Err("power_above_table".into())]
    );
    assert_eq!(cost(3, &[choice(), (Step::Roll { table: 1 }, &[])]), Err("choice_pending".into()));
    assert_eq!(
        cost(3, &[choose(Power::Wily), choice(), (Step::Reroll { pick: 0 }, &[])]),
        Err("choice_pending".into())
    );
}

#[test]
fn a_reroll_costs_a_pick_and_clears_what_depended_on_the_power() {
    let mut campaign = start_design(4);
    assert_eq!(
        get_refusal_key(take_step(&mut campaign, Step::Armour { points: 1 }, &[])),
        "armour_without_power"
    );
    for power in [Power::Armour, Power::Running, Power::Extension] {
        take_step(&mut campaign, Step::Choose(power), &[]).unwrap();
    }
    let extension = Some(Extension::new(Power::Running, Aspect::Effect));
    take_step(
        &mut campaign,
        build_specify_step(2, Details { extension, ..Details::default() }),
        &[],
    )
    .unwrap();
    assert_eq!(
        take_step(&mut campaign, Step::Armour { points: 3 }, &[]).unwrap().points_left(),
        POINTS_LEFT - 20 - 6
    );

    let build = take_step(&mut campaign, Step::Reroll { pick: 0 }, &[20]).unwrap();
    assert_eq!(
        (build.armour, build.picks[2].power, build.points_left()),
        (0, Power::Wily, POINTS_LEFT - 25)
    );
    assert_eq!(build.picks[1].details.extension, extension);
    assert_eq!(
        take_step(&mut campaign, Step::Reroll { pick: 0 }, &[5]).unwrap().picks[0]
            .details
            .extension,
        None
    );
    assert_eq!(
        get_refusal_key(take_step(&mut campaign, Step::Reroll { pick: 3 }, &[])),
        "unknown_pick"
    );
}

#[test]
fn each_enhancement_is_limited_by_its_power() {
    use Enhancement::*;
    let count_accepted = |rank, power, dice: &[i32], enhancement| {
        let mut campaign = start_design(rank);
        take_step(&mut campaign, Step::Choose(power), dice).unwrap();
        let keys = (0..4).map(|_| {
            get_refusal_key(take_step(&mut campaign, Step::Enhance { pick: 0, enhancement }, &[]))
        });
        let (accepted, refused): (Vec<_>, Vec<_>) = keys.partition(|key| key == "ok");
        assert!(refused.iter().all(|key| key == "too_many_enhancements"), "{refused:?}");
        accepted.len()
    };
    assert_eq!(
        [&[1][..], &[18], &[19], &[9, 1]].map(|dice| count_accepted(
            1,
            Power::ExtraLocation,
            dice,
            Pair
        )),
        [1, 1, 0, 0]
    );
    assert_eq!(
        [Range, Damage, Chance, Uses, Pair].map(|enhancement| count_accepted(
            3,
            Power::SpecialAttack,
            &[],
            enhancement
        )),
        [4, 2, 4, 4, 0]
    );
    assert_eq!(
        [
            count_accepted(2, Power::Tunnelling, &[], OpenTunnel),
            count_accepted(3, Power::Invisible, &[], SharedInvisibility)
        ],
        [1, 1]
    );
    assert_eq!(
        [3, 4].map(|rank| count_accepted(rank, Power::Teleportation, &[], Interdimensional)),
        [1, 0]
    );
}

#[test]
fn only_details_that_a_power_allows_are_accepted() {
    let try_details = |rank, power, dice: &[i32], details: Details| {
        let mut campaign = start_design(rank);
        take_step(&mut campaign, Step::Choose(power), dice).unwrap();
        get_refusal_key(campaign.act(&Action::Build(build_specify_step(0, details))))
    };
    let subject = |subject: &str| Details { subject: subject.into(), ..Details::default() };
    assert_eq!(try_details(3, Power::Detect, &[], subject("gold")), "ok");
    assert_eq!(try_details(3, Power::Wings, &[], subject("gold")), "subject_not_applicable");
    assert_eq!(try_details(3, Power::Blind, &[], subject("smell")), "ok");
    assert_eq!(try_details(2, Power::Blind, &[], subject("smell")), "blind_needs_hearing");
    let form = |form| Details { form: Some(form), ..Details::default() };
    assert_eq!(try_details(2, Power::SpecialAttack, &[], form(Form::Cone)), "ok");
    assert_eq!(
        try_details(2, Power::SpecialAttack, &[], form(Form::Radius)),
        "form_not_applicable"
    );
    let attribute = || Details { attribute: Some(Attribute::Int), ..Details::default() };
    assert_eq!(try_details(3, Power::Poison, &[8], attribute()), "ok");
    assert_eq!(try_details(3, Power::Poison, &[7], attribute()), "attribute_not_choosable");
    assert_eq!(try_details(3, Power::Chameleonic, &[8], attribute()), "attribute_not_choosable");
    let head = || Details { location: Some(Location::Head), ..Details::default() };
    assert_eq!(try_details(4, Power::ExtraLocation, &[1], head()), "ok");
    assert_eq!(try_details(3, Power::ExtraLocation, &[1], head()), "location_not_choosable");
    assert_eq!(try_details(4, Power::MissingLocation, &[1], head()), "location_not_choosable");
}

#[test]
fn a_greater_demons_chosen_body_rolls_its_d4_once() {
    let mut campaign = start_design(4);
    let part = |location| {
        build_specify_step(0, Details { location: Some(location), ..Details::default() })
    };
    take_step(&mut campaign, Step::Choose(Power::ExtraLocation), &[1]).unwrap();
    let steps = [
        (Location::Head, &[][..]),
        (Location::Chest, &[3]),
        (Location::LeftArm, &[]),
        (Location::Abdomen, &[]),
    ];
    assert_eq!(
        steps.map(|(location, dice)| take_step(&mut campaign, part(location), dice)
            .unwrap()
            .attribute(Attribute::Siz)),
        [7, 19, 7, 19]
    );
}

#[test]
fn a_greater_demon_may_choose_its_extra_siz() {
    let choose = |rank, dice: &[i32], location, siz_per_rank| {
        let mut campaign = start_design(rank);
        take_step(&mut campaign, Step::Choose(Power::ExtraLocation), dice).unwrap();
        let details = Details { location, siz_per_rank: Some(siz_per_rank), ..Details::default() };
        let report = campaign.act(&Action::Build(build_specify_step(0, details.clone())))?;
        assert!(report.log.lines().is_empty(), "nothing is rolled");
        take_step(&mut campaign, build_specify_step(0, details), &[])
            .map(|build| build.attribute(Attribute::Siz))
    };
    // SIZ 7, and 4 for each of 4 ranks, whether the body was chosen or rolled.
    assert_eq!(
        [choose(4, &[1], Some(Location::Chest), 4), choose(4, &[12, 1], None, 4)],
        [Ok(23), Ok(23)]
    );
    assert_eq!(
        [choose(3, &[12, 1], None, 4), choose(4, &[1], None, 4), choose(4, &[12, 1], None, 5)]
            .map(get_refusal_key),
        ["siz_not_choosable", "siz_not_choosable", "engine.out_of_range"]
    );
}

#[test]
fn an_invalid_build_is_refused() {
    let build_with =
        |picks_paid, pick| Build { picks: vec![pick], picks_paid, ..Build::new(3, 99, 18) };
    let body =
        |die| Pick { location: Some(Location::Chest), die, ..Pick::new(Power::ExtraLocation) };
    assert!(build_with(1, body(Some(4))).validate().is_ok());
    let wings = || Pick::new(Power::Wings);
    let tunnelling =
        Pick { enhancements: vec![Enhancement::OpenTunnel], ..Pick::new(Power::Tunnelling) };
    let extreme = Build { points: i32::MIN, armour: i32::MAX, ..Build::new(i32::MAX, 0, i32::MAX) };
    for (invalid, expected_key) in [
        (build_with(0, wings()), "too_few_picks_paid"),
        (build_with(1, tunnelling), "too_few_picks_paid"),
        (Build { choice: Some(2), ..build_with(1, wings()) }, "too_few_picks_paid"),
        (Build { choice: Some(4), ..build_with(2, wings()) }, "choice_above_rank"),
        (build_with(1, Pick::new(Power::Shapeshifting)), "power_above_rank"),
        (build_with(1, Pick::new(Power::Choice2)), "choice_as_power"),
        (build_with(1, Pick::new(Power::Poison)), "engine.required_for"),
        (build_with(1, Pick::new(Power::MissingLocation)), "engine.required_for"),
        (build_with(1, body(Some(5))), "body_die_out_of_range"),
        (build_with(1, body(None)), "body_die_required"),
        (extreme, "engine.out_of_range"),
    ] {
        assert_eq!(get_refusal_key(invalid.figures()), expected_key, "{invalid:?}");
        assert!(invalid.to_string().starts_with("An impossible demon"), "{invalid:?}");
        assert!(invalid.sheet().get("impossible").is_some());
        let result = invalid.clone().take(&Step::Roll { table: 1 }, &mut Seeded::new(0));
        assert_eq!(get_refusal_key(result), expected_key);
    }
}

#[test]
fn generated_demons_are_finished_at_any_size() {
    for (points, wizardry, picks) in
        [(dice!("3"), 0, 0), (dice!("39"), 0, 1), (dice!("40"), 0, 2), (dice!("9999"), 9999, 12)]
    {
        let blueprint = Blueprint {
            pow: Some(dice!("50")),
            points: Some(points),
            ..Blueprint::new(5, wizardry)
        };
        let build = Build::generate(&blueprint, &mut Seeded::new(1)).unwrap();
        assert!((picks..=2 * picks).contains(&build.picks_paid) && build.points_left() == 0);
    }
}

/// Returns whether `build` is within its budget and rank, computed independently of the builder.
fn is_within_limits(build: &Build) -> bool {
    let Attributes { str, con, siz, int, dex, cha, added_pow } = build.attributes;
    let spent =
        str + con + siz + int + dex + cha + added_pow + 5 * build.picks_paid + 2 * build.armour;
    spent <= build.points
        && con.min(siz).min(int) >= 1
        && build.picks.len() as i32 <= build.picks_paid
        && build
            .picks
            .iter()
            .all(|pick| pick.power.table() <= build.rank && !pick.power.is_choice())
}

proptest! {
    #[test]
    fn built_demons_obey_their_budget_and_limits(blueprint in strategies::blueprint(), seed: u64, steps in vec(strategies::step(), 0..40)) {
        let mut rng = Seeded::new(seed);
        let mut build = Build::start(&blueprint, &mut rng)?;
        for step in &steps {
            let before = (build.clone(), rng.clone());
            if build.take(step, &mut rng).is_err() {
                prop_assert_eq!(&before, &(build.clone(), rng.clone()));
            }
            prop_assert!(is_within_limits(&build));
            prop_assert!(build.picks_paid >= before.0.picks_paid && build.rolled_pow == before.0.rolled_pow);
        }
    }

    #[test]
    fn generated_demons_obey_their_budget_and_limits(blueprint in strategies::blueprint(), seed: u64) {
        let build = Build::generate(&blueprint, &mut Seeded::new(seed))?;
        prop_assert!(is_within_limits(&build) && build.points_left() == 0 && build.choice.is_none());
        prop_assert!(!build.to_string().replace("extends: to choose", "").contains("to choose"));
        let powers = std::collections::BTreeSet::from_iter(build.picks.iter().map(|pick| pick.power));
        prop_assert!(powers.len() == build.picks.len() || build.picks_paid >= 2 * (build.points / 20).min(12));
        let attributes = [Attribute::Str, Attribute::Dex, Attribute::Cha, Attribute::Int].map(|attribute| build.attribute(attribute));
        prop_assert!(attributes.iter().all(|value| (build.points / 16..=build.points / 3).contains(value)), "{build}");
    }
}

proptest::proptest! {
    #[test]
    fn a_generated_demon_can_attack_and_has_compatible_powers(
        seed: u64,
        rank in 1..=4,
        wizardry in 30..300,
        fighter: bool,
        power in proptest::option::of(proptest::sample::select(Power::ALL)),
    ) {
        use Power::*;
        let power = power.filter(|power| power.table() <= rank && !power.is_choice() && *power != Extension);
        let rng = &mut Seeded::new(seed);
        let build = Build::start(&Blueprint::new(rank, wizardry), rng).unwrap();
        let build = build.complete(GenerationOptions { fighter, power }, rng).unwrap();

        assert!(build.skill(Attribute::Dex).is_some() && build.points_left() == 0, "{build}");
        assert!(Attribute::ALL.iter().all(|attribute| build.attribute(*attribute) >= 3), "{build}");
        assert!(!build.picks.is_empty() && power.is_none_or(|power| build.has(power)), "{build}");
        assert!(!build.to_string().contains("to choose") && build.choice.is_none(), "{build}");
        assert!(!fighter || build.points < 50 || build.has(ImprovedFighting), "{build}");
        assert_eq!(build.has(Armour), build.armour > 0, "{build}");
        assert!(!build.has(DemonicTutor) || build.skill(Attribute::Int).is_some(), "{build}");

        let part = |power| build.picks.iter().find(|pick| pick.power == power).and_then(Pick::part);
        let (missing, needs_eyes) = (part(MissingLocation), [DarkVision, FarVision, HeatVision, ParalysingGaze].iter().any(|power| build.has(*power)));
        let needs_head = needs_eyes || build.picks.iter().any(|pick| ["horns", "bite"].contains(&&*pick.details.subject));
        assert!(!(build.has(Blind) && needs_eyes), "{build}");
        assert!(!(missing == Some(Location::Head) && needs_head), "{build}");
        let kind = |part: Location| part.name().rsplit('-').next();
        assert!(missing.is_none() || missing.map(kind) != part(ExtraLocation).map(kind), "{build}");
        let powers = std::collections::BTreeSet::from_iter(build.picks.iter().map(|pick| pick.power));
        assert_eq!(powers.len(), build.picks.len(), "{build}");
    }
}
