//! Typed answers, paused runs and logs.

use std::ops::ControlFlow::{self, Break, Continue};

use rules_engine::{
    Answer, Dice, Log, Maximise, Named, Need, Procedure, Refusal, Seeded, Table, dice,
    driver::Feed, secret,
};

use crate::{assert_refused, get_message, parse_probability};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Next {
    Knock,
    Wait,
    Leave,
}

impl Named for Next {
    const ALL: &'static [Self] = &[Self::Knock, Self::Wait, Self::Leave];

    fn name(self) -> &'static str {
        ["knock+shout", "wait", "leave"][self as usize]
    }

    fn words(self) -> &'static str {
        self.name()
    }
}

/// 2d6 up to `skill` opens a door, behind which the GM rolls. After a failure one may try again.
struct Door(i32);

impl Procedure for Door {
    type State = bool;
    type Output = i32;
    type Detail = u8;

    fn step(&self, is_retry: bool, table: &mut impl Table<Detail = u8>) -> ControlFlow<i32, bool> {
        table.note(|tries| *tries += 1);
        let skill = table.figure("skill", self.0) + table.term("haste", -i32::from(is_retry));
        if table.under("door", dice!("2d6"), skill) {
            table.remark(secret("a trap"));
            let trap = table.roll(secret("trap"), dice!("d4"));
            return Break(if trap == 4 {
                trap + table.roll(secret("worse"), dice!("d10"))
            } else {
                trap
            });
        }
        if is_retry || table.choose("next", Next::Knock) == Next::Leave {
            Break(0)
        } else {
            Continue(true)
        }
    }
}

const DOOR: Door = Door(6);

fn parse_answers(text: &str) -> Vec<Answer> {
    Answer::list(text).unwrap()
}

fn get_need(text: &str) -> Need {
    DOOR.replay(&parse_answers(text)).unwrap().need().unwrap().clone()
}

fn play_door(feed: Feed<'_>) -> Result<Log, Refusal> {
    Ok(DOOR.play(feed, Some(&mut Seeded::new(1)))?.finished()?.1)
}

#[test]
fn answers_are_parsed_and_formatted() {
    let all = [Answer::Total(-3), Answer::Faces(vec![6, 1]), Answer::Numbered(2), Answer::Generate];
    assert_eq!(parse_answers("−3; 6 + 1、=2, ?"), all);
    assert_eq!(all.map(|answer| answer.to_string()), ["-3", "6+1", "=2", "?"]);
    assert_eq!(parse_answers("００ wait"), [Answer::Faces(vec![100]), "wait".into()]);
    assert_eq!(assert_refused(Answer::list("6++1"), "answer_syntax").field(), "dice");

    assert_eq!(get_need("").read(" 3+4 2").unwrap(), parse_answers("3+4 2"));
    assert_eq!(get_need("").read("").unwrap(), parse_answers("?"));
    let parsed = ["", "wait", "3", "Leave"].map(|line| get_need("7").read(line).unwrap().remove(0));
    assert_eq!(parsed[..], parse_answers("knock+shout wait =3 Leave"));
    let numbers = procedure!(|_state: (), table| -> usize {
        Break(table.choose_from("how many", &["2", "1"], 0))
    });
    assert_eq!(numbers.replay(&[]).unwrap().need().unwrap().read("2").unwrap(), ["2".into()]);
}

#[test]
fn a_paused_run_reports_its_next_draw() {
    let needs = ["", "7", "6"].map(|text| (get_need(text).to_string(), get_need(text).is_secret()));
    assert_eq!(needs[0], ("door, 2d6 (2 to 12)".into(), false));
    assert_eq!(needs[1], ("next (knock+shout or wait or leave)".into(), false));
    assert_eq!(needs[2], ("trap, 1d4 (1 to 4)".into(), true));
    assert_eq!(DOOR.replay(&parse_answers("7")).unwrap().log.lines().len(), 2);
    assert_eq!(get_message(DOOR.resolve(&[6, 1, 1])), "dice: expected 2 values, got 3");
    assert_eq!(get_message(dice!("d6").resolve(&[6, 1])), "dice: expected 1 value, got 2");
    assert_refused(DOOR.resolve(&[6]), "missing_roll");
    assert_refused(DOOR.replay(&parse_answers("7")).unwrap().finished(), "missing_choice");
    assert!(DOOR.replay(&parse_answers("6 1 ?")).is_ok());
    let options =
        DOOR.options_after(&parse_answers("7")).unwrap().into_iter().map(|(_, odds)| odds.of(&0));
    assert!(options.eq(["13/18", "13/18", "1"].map(parse_probability)));
    assert_eq!(DOOR.odds_after(&parse_answers("7 leave")).unwrap().of(&0), parse_probability("1"));
}

#[test]
fn a_choice_is_made_by_its_name_or_its_number() {
    let chosen = |text| {
        DOOR.replay(&parse_answers(text)).map(|progress| progress.log.answers()[1].to_string())
    };
    for (text, option) in [
        ("7 =3", "leave"),
        ("7 WAIT", "wait"),
        ("7 shout+knock", "knock+shout"),
        ("7 9", "knock+shout"),
    ] {
        assert_eq!(chosen(text).unwrap(), format!("{option:?}"));
    }
    for (text, key) in [
        ("7 =4", "option_number_out_of_range"),
        ("7 =0", "option_number_out_of_range"),
        ("7 run", "unknown_option"),
    ] {
        assert_eq!(assert_refused(chosen(text), key).field(), "choice");
    }
}

#[test]
fn an_impossible_roll_is_refused_with_a_hint() {
    let get_error = |dice: Dice, text| get_message(dice.replay(&parse_answers(text)));
    assert!(
        get_error(dice!("2d6"), "7+1").ends_with("; give one face for each die, and no constant")
    );
    assert!(get_error(dice!("d100"), "0").ends_with("; 100 is written 00"));
    for dice in [dice!("d6"), dice!("2d10"), dice!("d10+1")] {
        assert_eq!(
            get_error(dice, "0"),
            format!("dice: 0 cannot be rolled for roll, {dice} ({} to {})", dice.min(), dice.max())
        );
    }
    assert!(get_error(dice!("2d6"), "0+3").contains("cannot be rolled"));
    let total =
        |dice: Dice, text| *dice.replay(&parse_answers(text)).unwrap().finished().unwrap().0;
    assert_eq!([total(dice!("d10"), "0"), total(dice!("2d10"), "0+3")], [10, 13]);
}

#[test]
fn a_log_records_each_step() {
    let (result, log) = DOOR.replay(&parse_answers("6+5 wait 2 4 7")).unwrap().finished().unwrap();
    assert_eq!((*result, *result.detail()), (11, 2));
    let lines = [
        "skill 6, door 2d6: 11 [6, 5] = failure (7-12)",
        "next: wait",
        "skill 6, haste -1, door 2d6: 2 = success (2-5)",
        "[GM] a trap, [GM] trap 1d4: 4",
        "[GM] worse 1d10: 7",
    ];
    assert_eq!((format!("{log:#}"), log.to_string()), (lines.join("\n"), lines.join("; ")));
    assert_eq!(log.format_sentences(), lines);
    assert_eq!(log.open().format_sentences(), lines[..3]);
    assert_eq!(log.answers(), parse_answers("6+5 wait 2 4 7"));

    // A public figure never shares a sentence with the secret that follows it.
    let mut mixed = Log::from_iter([log.lines()[0].clone()]);
    mixed.extend(log.lines().last().cloned());
    assert_eq!(mixed.format_sentences(), ["skill 6", lines[4]]);
}

#[test]
fn a_row_is_logged_with_its_sum_and_its_range() {
    let rule = procedure!(|_state: (), table| -> &'static str {
        let bonus = table.roll("bonus", dice!("d5-3"));
        let rows = [(-1, "ruin"), (2, "loss"), (3, "draw")];
        Break(table.chart_plus("war", dice!("d6-1"), bonus, &rows, "gain"))
    });
    let actual = [[-2, 0], [-1, 1], [0, 3], [2, 5]]
        .map(|totals| rule.resolve(&totals).unwrap().1.lines()[1].to_string());
    let expected = [
        "0 - 2 = -2 = ruin (-2 to -1)",
        "1 - 1 = 0 = loss (0-2)",
        "3 = draw",
        "5 + 2 = 7 = gain (4 or more)",
    ];
    assert_eq!(actual, expected.map(|line| format!("war 1d6-1: {line}")));
}

#[test]
fn an_earlier_log_is_reworked_by_key_and_dice() {
    let (_, log) = DOOR.resolve(&[7, 3, 2]).unwrap();
    assert_eq!(DOOR.rework(&log).unwrap().log, log);
    assert_eq!(Door(7).rework(&log).unwrap().log.answers(), parse_answers("7 2"));
    assert!(dice!("d6").rework(&dice!("d4").resolve(&[4]).unwrap().1).unwrap().need().is_some());
    let other =
        procedure!(|_state: (), table| -> i32 { Break(table.roll("window", dice!("2d6"))) });
    assert!(other.rework(&log).unwrap().need().is_some());
}

#[test]
fn no_refusal_reveals_a_hidden_secret() {
    let play_hidden = |text| play_door(Feed::new(&parse_answers(text)).hiding_secrets());
    for (text, key) in [
        ("6 4", "missing_roll"),
        ("6 4 99", "impossible_roll"),
        ("6 1 7", "too_many_answers"),
        ("6 4 7 7", "too_many_answers"),
    ] {
        assert!(play_hidden(text).is_ok(), "{text}");
        assert_refused(play_door(Feed::new(&parse_answers(text))), key);
    }
    assert_eq!(
        assert_refused(play_hidden("6 5"), "impossible_roll").argument("label"),
        Some("the GM's roll")
    );
    assert!(get_message(play_door(Feed::new(&parse_answers("6 5")))).contains("for trap"));
    assert!(get_message(play_hidden("13")).contains("for door"));
    assert_refused(play_hidden("7 leave 3"), "too_many_answers");
}

#[test]
fn generated_answers_match_sampling_with_the_same_seed() {
    for seed in 0..20 {
        let (mut rng, mut answers) = (Seeded::new(seed), Vec::new());
        while let Some(need) = DOOR.replay(&answers).unwrap().need() {
            answers.push(need.answer_with(&mut rng));
        }
        let (result, log) = DOOR.perform_logged(&mut Seeded::new(seed)).unwrap();
        assert_eq!(answers, log.answers());
        let best = DOOR.best(|_| 0.into()).unwrap();
        let (same, same_log) = best.perform_logged(&mut Seeded::new(seed)).unwrap();
        assert_eq!((*same, same.detail(), same_log), (*result, result.detail(), log));
    }
    let expected = DOOR.perform_logged(&mut Seeded::new(1)).unwrap().1;
    assert_eq!(play_door(Feed::new(&[]).then_rolling().with_standing_orders()).unwrap(), expected);
    assert_eq!(
        play_door(Feed::new(&parse_answers("? ? ? ? ?")).with_standing_orders()).unwrap(),
        expected
    );
}

#[test]
fn results_are_equal_by_their_output_and_their_detail() {
    let [once, twice, other] =
        [&[6, 1][..], &[7, 2, 1], &[6, 2]].map(|totals| DOOR.resolve(totals).unwrap().0);
    assert!(once == once.clone() && once != twice && once != other);
    assert_eq!(format!("{twice:?}"), "Performed(1, 2)");
}

#[test]
fn an_open_roll_logs_an_unbounded_last_row_and_a_single_face() {
    let rule = procedure!(|_state: (), table| -> bool {
        Break(table.under("luck", rules_engine::open_dice!("d6!+10"), 13))
    });
    let [low, high] = [12, 19].map(|total| rule.resolve(&[total]).unwrap().1);
    assert_eq!(high.to_string(), "luck 1d6!+10: 19 = failure (14 or more)");
    let faces = [low, high].map(|log| serde_json::json!(log)[0]["faces"].to_string());
    assert_eq!(faces, ["[2]", "[]"]);
}

#[test]
fn a_standing_order_must_be_one_of_the_options() {
    let rule = procedure!(|_state: (), table| -> usize {
        Break(table.choose_from("way", &["in", "out"], 2))
    });
    assert_eq!(
        get_message(rule.odds()),
        "the standing order for way is not an option: its index must be less than 2, not 2"
    );
}
