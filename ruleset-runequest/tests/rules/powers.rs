//! Tests of each power's figures, computed from the rulebook for STR 10, CON 13, SIZ 7, INT 12,
//! POW 20, DEX 11 and CHA 3.

use ruleset_runequest::{
    build::{Power::*, *},
    prelude::*,
};

use crate::{get_refusal_key, start_design, take_step};

fn format_first_figures(build: &Build) -> String {
    Vec::from_iter(build.figures().unwrap()[0].iter().map(ToString::to_string)).join("; ")
}

/// Builds a demon of `rank` that chooses `power` with the given `dice`, and then takes `steps`.
fn build_with_power(rank: i32, power: Power, dice: &[i32], steps: &[Step]) -> Build {
    let mut campaign = start_design(rank);
    let chosen = take_step(&mut campaign, Step::Choose(power), dice).unwrap();
    steps.iter().fold(chosen, |_, step| take_step(&mut campaign, step.clone(), &[]).unwrap())
}

#[test]
fn tables_list_the_rulebooks_governing_attributes() {
    let format_attributes = |table| {
        let format_power = |power: &Power| {
            Vec::from_iter(power.governed_by().iter().map(|attribute| attribute.words())).join("/")
        };
        Vec::from_iter(Power::on_table(table).iter().map(format_power)).join(" ")
    };
    assert_eq!(
        format_attributes(1),
        "INT CHA CON DEX INT CHA SIZ INT CON STR DEX STR INT INT SIZ POW CON DEX CON DEX"
    );
    assert_eq!(format_attributes(2), "POW DEX INT POW DEX CON INT POW POW STR DEX DEX");
    assert_eq!(format_attributes(3), " POW CON INT INT STR/SIZ DEX CON CON INT POW INT");
    assert_eq!(format_attributes(4), " CHA POW POW INT CON INT POW CON INT");
    assert!((1..=4).all(|table| Power::on_table(table).iter().all(|power| power.table() == table)));
    assert_eq!((Power::ALL.len(), Power::on_table(5).len()), (54, 0));
    assert_eq!(Power::ALL.iter().filter(|power| power.subject().is_some()).count(), 13);
}

#[test]
fn figures_match_the_rulebook() {
    let cases: &[(i32, Power, &[i32], &str)] = &[
        (3, Appeal, &[], "CHA bonus 25%"),
        (3, Armour, &[], "armour 0 AP"),
        (3, Chameleonic, &[7], "Hide bonus 35%"),
        (3, DisturbingAppearance, &[], "Initiative lost 1d8"),
        (3, ExtraLocation, &[8], "extra parts 1; Move bonus 2"),
        (3, ExtraLocation, &[13], "extra parts 1; extra attack 1d8"),
        (3, ExtraLocation, &[9, 4], "extra parts 1; SIZ bonus 12"),
        (3, ExtraLocation, &[20], "extra parts 1"),
        (3, FarVision, &[], "sees 20 times as far"),
        (3, FoulSmelling, &[], "radius 3 yards; repels for 3 minutes"),
        (1, FoulSmelling, &[], "radius 1 yard; repels for 1 minute"),
        (1, ImprovedDamage, &[], "damage 1d6"),
        (3, ImprovedDamage, &[], "damage 2d8"),
        (5, ImprovedDamage, &[], "damage as the GM rules"),
        (3, ImprovedFighting, &[], "attack bonus 33%"),
        (3, Leaping, &[], "leap 10 yards; pounce 5 strike ranks; pounce damage bonus 2"),
        (3, MagicalAdept, &[], "POW 20"),
        (1, Mimic, &[], "lasts 1 encounter"),
        (2, Mimic, &[], "lasts 1 hour"),
        (3, Mimic, &[], "lasts 1 day"),
        (4, Mimic, &[], "lasts without limit"),
        (3, NegateEnergy, &[], "negates each turn 1d8"),
        (3, Resistance, &[], "resists 3 elements; negates 50%"),
        (3, Running, &[], "Move bonus 33"),
        (3, Swimming, &[], "speed 7 yards a turn"),
        (3, Wily, &[], "attackers lose 30%"),
        (3, AbsorbEnergy, &[], "absorbs each turn 1d8"),
        (3, AcidicTouch, &[], "acid bonus 1d6"),
        (2, Blind, &[], "harm from sound, if it relies on hearing 150%"),
        (2, Corrosive, &[], "damage to weapons 1d6"),
        (
            3,
            SpecialAttack,
            &[],
            "to hit 168%; damage 2d8; close range 15 yards; far range 60 yards; cone 9 yards; uses 9 a day",
        ),
        (3, Tracking, &[], "Track 100%"),
        (3, Tunnelling, &[], "speed 3 yards a round"),
        (3, Wings, &[], "speed 11 yards a round"),
        (3, CrystallineHeart, &[], "heart 20 POW"),
        (3, CorruptingTouch, &[], "CON damage 1d4; damage 1d8"),
        (3, DemonicTutor, &[], "teaches up to 96%"),
        (3, Detect, &[], "radius 36 yards"),
        (3, EldritchMovement, &[], "speed 6 yards; step 3 miles; carries 17 SIZ"),
        (4, EldritchMovement, &[], "speed 8 yards; step 400 miles; carries 17 SIZ"),
        (5, EldritchMovement, &[], "speed 10 yards; step without limit; carries 17 SIZ"),
        (3, Poison, &[1], "potency 13; damage 9 points"),
        (3, Regenerative, &[], "heals 3 HP a round"),
        (3, SupernaturalSense, &[], "radius 20 yards"),
        (3, Petrification, &[], "lasts 3 days"),
        (4, Petrification, &[], "lasts 4 years"),
        (5, Petrification, &[], "lasts without limit"),
        (3, Teleportation, &[], "range 36 miles; carries 17 SIZ"),
        (4, Teleportation, &[], "range 48 miles; carries 17 SIZ; dimensions without limit"),
        (5, ElementalRadiation, &[], "damage 3d8; radius 5 yards"),
        (4, LifeDrain, &[], "drains 4d3"),
        (4, ParalysingGaze, &[], "targets 4"),
        (4, PoisonCloud, &[1], "damage 4 points; radius 4 yards; cone 8 yards; width 4 yards"),
        (4, Shapeshifting, &[], "points to move 41"),
    ];
    for (rank, power, dice, expected) in cases {
        assert_eq!(
            format_first_figures(&build_with_power(*rank, *power, dice, &[])),
            *expected,
            "{power}"
        );
    }
    for power in Power::ALL
        .iter()
        .filter(|power| !power.is_choice() && cases.iter().all(|row| row.1 != **power))
    {
        assert_eq!(
            format_first_figures(&build_with_power(
                4,
                *power,
                if *power == MissingLocation { &[1] } else { &[] },
                &[]
            )),
            "",
            "{power}"
        );
    }
}

#[test]
fn enhancements_and_details_change_the_figures() {
    use Enhancement::*;
    let enhance = |enhancement| Step::Enhance { pick: 0, enhancement };
    let form = |form| Step::Specify {
        pick: 0,
        details: Details { form: Some(form), ..Details::default() },
    };
    let int = |int| Step::Assign(Attributes { int, ..Attributes::default() });
    for (rank, power, dice, steps, expected) in [
        (1, ExtraLocation, &[1][..], vec![enhance(Pair)], "extra parts 2; Move bonus 2"),
        (
            2,
            SpecialAttack,
            &[],
            vec![form(Form::Cone), enhance(Range), enhance(Uses)],
            "to hit 112%; damage 2d6; cone 9 yards; uses 9 a day",
        ),
        (
            3,
            SpecialAttack,
            &[],
            vec![form(Form::Missile), enhance(Damage), enhance(Chance)],
            "to hit 224%; damage 4d8; close range 15 yards; far range 60 yards; uses 9 a day",
        ),
        (3, Invisible, &[], vec![enhance(SharedInvisibility)], "hides the wizard within 3 yards"),
        (
            3,
            Teleportation,
            &[],
            vec![enhance(Interdimensional)],
            "range 36 miles; carries 17 SIZ; dimensions without limit",
        ),
        (3, DemonicTutor, &[], vec![int(11)], "teaches up to 88%"),
        (3, DemonicTutor, &[], vec![int(10)], "teaches up to 0%"),
        (4, EldritchMovement, &[], vec![form(Form::Instant)], "step 400 miles; carries 17 SIZ"),
        (4, PoisonCloud, &[1], vec![form(Form::Radius)], "damage 4 points; radius 4 yards"),
    ] {
        assert_eq!(format_first_figures(&build_with_power(rank, power, dice, &steps)), expected);
    }
    let poisons = [1, 2, 3, 4, 5, 6, 7, 8].map(|d8| {
        build_with_power(3, Poison, &[d8], &[]).picks[0].poisons().map_or("", Named::words)
    });
    assert_eq!(poisons, ["STR", "CON", "SIZ", "INT", "POW", "DEX", "CHA", ""]);
    assert_eq!(build_with_power(3, Chameleonic, &[1], &[]).picks[0].poisons(), None);
}

#[test]
fn an_extension_adds_a_rank_to_one_kind_of_figure() {
    let extend = |power, aspect| {
        let mut campaign = start_design(4);
        [FoulSmelling, Power::Extension]
            .into_iter()
            .for_each(|power| _ = take_step(&mut campaign, Step::Choose(power), &[]).unwrap());
        let details = Details {
            extension: Some(ruleset_runequest::build::Extension::new(power, aspect)),
            ..Details::default()
        };
        take_step(&mut campaign, Step::Specify { pick: 1, details }, &[])
            .map(|build| format_first_figures(&build))
    };
    assert_eq!(
        extend(FoulSmelling, Aspect::Radius).unwrap(),
        "radius 5 yards; repels for 4 minutes"
    );
    assert_eq!(
        extend(FoulSmelling, Aspect::Duration).unwrap(),
        "radius 4 yards; repels for 5 minutes"
    );
    assert_eq!(
        [extend(FoulSmelling, Aspect::Damage), extend(Running, Aspect::Effect)]
            .map(get_refusal_key),
        ["aspect_not_extendable", "extended_power_not_held"]
    );
}

#[test]
fn extending_a_figure_without_rank_is_left_to_the_gm() {
    let extend = |rank, power, aspect| {
        let extension = Some(ruleset_runequest::build::Extension::new(power, aspect));
        let details = Details { extension, ..Details::default() };
        let mut build = build_with_power(rank, power, &[], &[Step::Choose(Power::Extension)]);
        build
            .take(&Step::Specify { pick: 1, details }, &mut Seeded::new(0))
            .map(|_| format_first_figures(&build))
    };
    assert_eq!(
        extend(4, SupernaturalSense, Aspect::Radius).unwrap(),
        "radius 20 yards; extended radius as the GM rules"
    );
    for (rank, power, aspect) in [
        (4, FarVision, Aspect::Range),
        (4, Leaping, Aspect::Range),
        (4, Leaping, Aspect::Damage),
        (4, AcidicTouch, Aspect::Damage),
        (5, Corrosive, Aspect::Damage),
        (5, ImprovedDamage, Aspect::Damage),
    ] {
        assert!(extend(rank, power, aspect).unwrap().ends_with("as the GM rules"), "{power}");
    }
    assert_eq!(
        [extend(4, AcidicTouch, Aspect::Radius), extend(4, Clinging, Aspect::Range)]
            .map(get_refusal_key),
        ["aspect_not_extendable"; 2]
    );
}

#[test]
fn stat_block_lists_attributes_skills_and_powers() {
    let steps = [
        Step::Choose(Armour),
        Step::Armour { points: 4 },
        Step::Choose(Tunnelling),
        Step::Enhance { pick: 2, enhancement: Enhancement::OpenTunnel },
        Step::Choose(Petrification),
    ];
    let build = build_with_power(3, Poison, &[6], &steps);
    let expected = "\
Rank 3 demon (knight)
STR 10  CON 13  SIZ 7  INT 12  POW 20  DEX 11  CHA 3
Hit points 10, armour 4, base damage 1d8
Attacks at 88%, before its powers
Skills by attribute: CON 104%, INT 96%, POW 160%, DEX 88%
Its powers meet magic at level 3

Poison (CON). A wound from its bite or sting damages one attribute.
    harms: DEX; potency 13; damage 9 points
Armour (CON). May buy armour with demon points.
    armour 4 AP
Tunnelling (STR). Digs through earth and rock.
    tunnels stay open; speed 3 yards a round
Petrification (POW). Turns a victim to stone on POW against CON; a simple cure exists.
    cure: to choose; form: to choose; lasts 3 days

300 demon points: 7 picks paid for, 199 points left";
    assert_eq!(build.to_string(), expected);
    assert!(build.sheet().to_string().contains("points left 199, poison harms: DEX; potency 13"));
    let lord = build_with_power(4, Power::Extension, &[], &[Step::Choose(Clinging)]);
    assert_eq!(lord.level_against_magic(), None);
    assert!(lord.to_string().contains("walls and ceilings.\n\n300"));
    assert_eq!(LifeDrain.forms(), [Form::Blood, Form::LifeForce]);
    assert!(lord.sheet().to_string().ends_with("extension extends: to choose, clinging"));
}
