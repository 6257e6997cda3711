//! The engine's drivers, run on the test game.

use std::ops::ControlFlow::{self, Break, Continue};

use rules_core::{
    conformance::check_procedure,
    engine::{Answer, log::Fact},
    *,
};

use crate::{chance, message, refused, toy::*};

/// Makes a procedure from the body of its step.
macro_rules! procedure {
    (|$state:ident: $type:ty, $table:ident| -> $output:ty $body:block) => {{
        struct Rule;
        impl Procedure for Rule {
            type State = $type;
            type Output = $output;
            type Detail = ();

            fn step(&self, $state: $type, $table: &mut impl Table<Detail = ()>) -> ControlFlow<$output, $type> $body
        }
        Rule
    }};
}
pub(crate) use procedure;

fn prepare_calling() -> Calling {
    scenario(6).prepare().unwrap()
}

#[test]
fn odds_match_a_manual_calculation() {
    // 2d6 is 6 or less 5/12 of the time, and 3/4 of spirits are true.
    let odds = prepare_calling().odds().unwrap();
    assert_eq!(odds.of(&Called(Ending::Faithful, 1)), chance("15/48"));
    assert_eq!(odds.of(&Called(Ending::Faithless, 2)), chance("35/576"));
    assert_eq!(odds.fates().of(&Fate::Absent), chance("49/144"));
    assert_eq!(odds.harms().of(&Harm::Passing), chance("7/12"));
    assert_eq!(
        odds.for_player().chance(|appearance| appearance.fate == Some(Fate::Bound)),
        chance("95/144")
    );
    assert_eq!(scenario(12).prepare().unwrap().odds().unwrap().values().len(), 2);
}

#[test]
fn a_log_explains_each_step() {
    let ritual = Scenario::<Calling>::new(
        Witch::new(6),
        Spirit::default(),
        Plan { modifier: -4, ..Plan::default() },
    );
    let answers = [Answer::Faces(vec![6, 5]), 2.into(), 3.into()];
    let (called, log) = ritual.prepare().unwrap().replay(&answers).unwrap().finished().unwrap();
    assert_eq!((*called, called.detail()), (Called(Ending::Faithful, 2), &Some(3)));
    let lines = [
        "nerve 6, modifier -4, calling 2d6: 11 [6, 5] = failure (3-12)",
        "next: try-again",
        "nerve 6, modifier -4, calling 2d6: 2 = success",
        "[GM] heart 1d4: 3",
    ];
    assert_eq!(format!("{log:#}"), lines.join("\n"));
    assert_eq!(log.to_string(), lines.join("; "));
    assert_eq!(PlayerView::of(&*called, &log).log.to_string(), lines[..3].join("; "));
    assert_eq!(log.answers(), [answers[0].clone(), "try-again".into(), 2.into(), 3.into()]);
    assert!(matches!(&log.lines()[7].fact, Fact::Roll { faces, .. } if faces[..] == [3]));

    let format_log = |dice: Dice| dice.perform_logged(&mut Seeded::new(0)).unwrap().1.to_string();
    assert_eq!(
        [format_log(dice!("2d1+1")), format_log(dice!("9d1")), format_log(dice!("5"))],
        ["roll 2d1+1: 3 [1, 1]", "roll 9d1: 9", ""]
    );
    let (_, log) = dice!("1d6+10").resolve(&[13]).unwrap();
    assert!(matches!(&log.lines()[0].fact, Fact::Roll { faces, .. } if faces[..] == [3]));
    assert_eq!(
        *dice!("2d6+10").replay(&[Answer::Faces(vec![1, 2])]).unwrap().finished().unwrap().0,
        13
    );
}

#[test]
fn a_remark_is_logged_but_is_not_an_answer() {
    let rule = procedure!(|_state: (), table| -> i32 {
        table.remark("by moonlight");
        Break(table.roll("die", dice!("1d6")))
    });
    let (_, log) = rule.resolve(&[4]).unwrap();
    assert_eq!((log.to_string().as_str(), log.answers().len()), ("by moonlight, die 1d6: 4", 1));
}

#[test]
fn a_partial_replay_reports_the_next_draw() {
    let need =
        |answers: &[Answer]| prepare_calling().replay(answers).unwrap().need().unwrap().clone();
    assert_eq!(need(&[]).to_string(), "calling, 2d6 (2 to 12)");
    assert_eq!(need(&[7.into()]).to_string(), "next (try-again or stop)");
    assert_eq!(
        [&[][..], &[7.into()], &[6.into()]].map(|answers| need(answers).is_secret()),
        [false, false, true]
    );
    assert_eq!(prepare_calling().replay(&[7.into()]).unwrap().log.lines().len(), 2);
    assert_eq!(
        message(prepare_calling().resolve(&[7])),
        "dice: too few numbers; next comes calling, 2d6 (2 to 12)"
    );
    assert_eq!(message(prepare_calling().resolve(&[6, 2, 2])), "dice: expected 2 values, got 3");
}

#[test]
fn invalid_answers_are_refused() {
    assert_eq!(
        message(prepare_calling().resolve(&[13])),
        "dice: 13 cannot be rolled for calling, 2d6 (2 to 12)"
    );
    for invalid in [
        1.into(),
        i32::MIN.into(),
        "stop".into(),
        Answer::Faces(vec![7, 1]),
        Answer::Faces(vec![0, 3]),
        Answer::Faces(vec![4]),
    ] {
        assert_eq!(refused(prepare_calling().replay(&[invalid])), (Code::BadAnswer, "dice".into()));
    }
    assert_eq!(
        refused(prepare_calling().odds_after(&[7.into(), "run".into()])),
        (Code::BadAnswer, "choice".into())
    );
}

#[test]
fn odds_are_conditional_on_the_answers_given() {
    let absent = |answers: &[Answer]| {
        prepare_calling().odds_after(answers).unwrap().fates().of(&Fate::Absent)
    };
    assert_eq!(absent(&[7.into()]), chance("7/12"));
    assert_eq!(absent(&[7.into(), "Stop".into()]), Probability::ONE);
    assert_eq!(absent(&[7.into(), 6.into()]), Probability::ZERO);
    assert_eq!(
        prepare_calling().odds_after(&[7.into(), 6.into(), 1.into()]).unwrap(),
        Odds::certain(Called(Ending::Faithless, 2))
    );

    let options = prepare_calling().options_after(&[7.into()]).unwrap();
    let options = Vec::from_iter(
        options.iter().map(|(name, odds)| (&**name, odds.fates().of(&Fate::Absent))),
    );
    assert_eq!(options, [("try-again", chance("7/12")), ("stop", Probability::ONE)]);
    assert!(prepare_calling().options_after(&[]).unwrap().is_empty());
}

#[test]
fn rework_reuses_the_logged_rolls() {
    let easier = scenario(8).prepare().unwrap();
    let (_, log) = prepare_calling().resolve(&[8, 3, 1]).unwrap();
    assert_eq!(*easier.rework(&log).unwrap().finished().unwrap().0, Called(Ending::Faithless, 1));
    assert_eq!(prepare_calling().rework(&log).unwrap().log, log);
    let (_, log) = easier.resolve(&[8, 4]).unwrap();
    assert_eq!(
        prepare_calling().rework(&log).unwrap().need().unwrap().options(),
        ["try-again", "stop"]
    );
    assert!(dice!("1d6").rework(&dice!("1d4").resolve(&[4]).unwrap().1).unwrap().need().is_some());
}

#[test]
fn rolling_step_by_step_draws_the_same_dice() {
    for seed in 0..30 {
        let (mut rng, mut answers) = (Seeded::new(seed), Vec::new());
        while let Some(need) = prepare_calling().replay(&answers).unwrap().need() {
            answers.push(need.answer_with(&mut rng));
        }
        assert_eq!(
            answers,
            prepare_calling().perform_logged(&mut Seeded::new(seed)).unwrap().1.answers()
        );
    }
}

#[test]
fn charts_take_the_first_row_that_fits() {
    let rule = procedure!(|_state: (), table| -> Fate {
        let rows = [
            (-5, Fate::Absent),
            (4, Fate::Loose),
            (3, Fate::Parley),
            (6, Fate::Serving),
            (99, Fate::Bound),
        ];
        Break(table.chart("chart", dice!("2d4"), &rows, Fate::Dismissed))
    });
    assert_eq!(format!("{:?}", rule.odds().unwrap()), "{Loose: 3/8, Serving: 7/16, Bound: 3/16}");
    assert_eq!(rule.resolve(&[5]).unwrap().1.to_string(), "chart 2d4: 5 = serving (5-6)");
    assert_eq!(rule.resolve(&[8]).unwrap().1.to_string(), "chart 2d4: 8 = bound (7-8)");
}

#[test]
fn pools_agree_with_enumeration_from_any_prefix() {
    let rule = procedure!(|round: u8, table| -> (u8, i32, i32) {
        let lead = table.roll("lead", dice!("1d2"));
        let hits = table.pool(
            dice!("1d4"),
            [("a", lead), ("b", 3)],
            |die, target| [u8::from(die > target), die as u8 % 2, u8::from(die == 4), 2],
            |[over, odd, fours, twos]| (over + 3 * odd + fours + twos) / 2,
        );
        let more = table.pool(
            dice!("2d2"),
            [("c", 2)],
            |total, target| [(total - target) as u8],
            |[over]| over,
        );
        if round == 0 && hits + more == 2 { Continue(1) } else { Break((round, hits, more)) }
    });
    assert!(check_procedure(&rule).unwrap().brute_forced);
    // A lead of 1 and a 4 score 4. The second die adds 5, 2, 5 or 4.
    let hits = rule.odds_after(&[1.into(), 4.into()]).unwrap().map(|(_, hits, _)| *hits);
    assert_eq!(format!("{hits:?}"), "{3: 1/4, 4: 3/4}");
    assert!(
        rule.resolve(&[2, 4, 4, 3])
            .unwrap()
            .1
            .to_string()
            .contains("a 1d4: 4 against 2; b 1d4: 4 against 3")
    );
    assert_eq!(rule.odds_after(&[2, 4, 4, 3].map(Answer::from)).unwrap(), Odds::certain((0, 4, 1)));
}

#[test]
fn resistance_chances_are_linear_and_clamped() {
    assert_eq!(
        [(10, 10), (12, 10), (10, 19), (10, 20), (30, 10)]
            .map(|(a, b)| resistance::clamp_chance(resistance::unclamped_chance(a, b, 5))),
        [50, 60, 5, 5, 95]
    );
    assert_eq!(resistance::unclamped_chance(10, 21, 5), -5);
    assert_eq!(resistance::clamp_chance(resistance::unclamped_chance(i32::MAX, i32::MIN, 5)), 95);
}
