//! Dice notation, sampling and exact distributions.

use std::{collections::BTreeMap, convert::Infallible};

use proptest::prelude::*;
use rules_engine::{
    Code, Dice, Probability, Procedure, Refusal, Seeded, dice,
    dice::DiceError,
    log::Fact,
    rand_core::{Rng, TryRng},
};
use serde_json::{Value, json};

/// A generator that returns `words` in order, and then repeats the last.
struct ScriptedRng {
    words: Vec<u64>,
    draw_count: usize,
}

impl ScriptedRng {
    fn new(words: Vec<u64>) -> Self {
        Self { words, draw_count: 0 }
    }
}

impl TryRng for ScriptedRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        unreachable!()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.draw_count += 1;
        Ok(self.words[(self.draw_count - 1).min(self.words.len() - 1)])
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Infallible> {
        unreachable!()
    }
}

#[test]
fn notation_parses_to_the_known_ranges() {
    for line in include_str!("dice-notation.jsonl").lines() {
        let known: Value = serde_json::from_str(line).unwrap();
        let range = Dice::parse(known["text"].as_str().unwrap())
            .map(|dice| json!([dice.min(), dice.max()]));
        assert_eq!(range.ok(), known.get("min").map(|min| json!([min, known["max"]])), "{line}");
    }
}

#[test]
fn notation_has_limits_and_a_canonical_form() {
    for (text, canonical) in [
        ("D6", "1d6"),
        ("2 d\u{a0}6 - 1", "2d6-1"),
        ("-3", "-3"),
        ("+3", "3"),
        ("0d6", "0"),
        ("4D6 KH3 + 1", "4d6kh3+1"),
        ("2d20kl", "2d20kl1"),
        ("3d6kh3", "3d6"),
        ("1000d20+1000000", "1000d20+1000000"),
    ] {
        assert_eq!(Dice::parse(text).unwrap().to_string(), canonical);
    }
    use DiceError::*;
    for (text, error) in [
        ("1d0", Empty),
        ("4d6kh0", Keep),
        ("4d6kl5", Keep),
        ("200d20kh102", TooManyKept),
        ("1d8!", Uncapped),
        ("1d1!", CannotOpen),
        ("4d6kh3!", Syntax),
        ("1001d2", TooMany),
        ("3d6667", TooMany),
        ("1d6-1000001", BonusTooLarge),
        ("2d", Syntax),
        ("d6+d4", Syntax),
        ("1d6+-1", Syntax),
    ] {
        assert_eq!(Dice::parse(text), Err(error), "{text}");
    }
    assert_eq!(dice!("1d6+1").plus(i32::MAX), Err(BonusTooLarge));
    assert_eq!(
        [Syntax, Empty].map(|error| Refusal::from(error).code()),
        [Code::Invalid, Code::OutOfRange]
    );
}

#[test]
fn a_dice_field_takes_text_or_a_number() {
    let deserialize_dice =
        |json| serde_json::from_str::<Vec<Dice>>(json).map_err(|error| error.to_string());
    assert_eq!(
        deserialize_dice(r#"["2d6", 7, -7]"#).unwrap(),
        [dice!("2d6"), dice!("7"), dice!("-7")]
    );
    assert!(deserialize_dice("[true]").unwrap_err().contains("a whole number or dice"));
    assert!(deserialize_dice("[99999999999]").unwrap_err().contains("at most 1000000"));
}

#[test]
fn sums_match_a_plain_convolution() {
    for (count, sides) in
        [(1, 1), (5, 1), (1, 20), (2, 2), (3, 8), (7, 3), (16, 8), (9, 11), (18, 10)]
    {
        let mut ways = BTreeMap::from([(5, 1_u64)]);
        for _ in 0..count {
            let mut next = BTreeMap::new();
            for (total, ways) in ways {
                (1..=sides as i32).for_each(|face| *next.entry(total + face).or_default() += ways);
            }
            ways = next;
        }
        let dice = Dice::new(count, sides, 5).unwrap();
        let expected = ways.iter().map(|(total, ways)| {
            (total, Probability::new(*ways, u64::from(sides).pow(count)).unwrap())
        });
        assert!(dice.odds().iter().eq(expected), "{dice}");
        assert_eq!(Procedure::odds(&dice).unwrap(), dice.odds());
    }
}

#[test]
fn sums_of_any_size_have_the_textbook_moments() {
    // Around 120 to 128 bits the engine changes to big integers.
    for (count, sides) in (112..=130)
        .map(|count| (count, 2))
        .chain((30..=39).map(|count| (count, 10)))
        .chain((15..=20).map(|count| (count, 100)))
        .chain([(100, 100), (2, 10_000)])
    {
        let odds = Dice::new(count, sides, 0).unwrap().odds();
        let (n, s) = (u64::from(count), u64::from(sides));
        assert_eq!(odds.chance(|_| true), Probability::ONE);
        assert_eq!(odds.mean(), format!("{}/2", n * (s + 1)).parse().unwrap());
        assert_eq!(odds.variance(), format!("{}/12", n * (s * s - 1)).parse().unwrap());
    }
}

#[test]
fn faces_are_the_digits_of_the_word() {
    // 0o5123... as a fraction of 2^64, in base 8.
    let word = 0o5123 << 52 | 1 << 40;
    let (_, log) = dice!("4d8").perform_logged(&mut ScriptedRng::new(vec![word])).unwrap();
    assert!(
        matches!(&log.lines()[0].fact, Fact::Roll { faces, total: 15, .. } if faces[..] == [6, 2, 3, 4])
    );
}

#[test]
fn dice_share_56_bits_of_a_word() {
    for (dice, words) in [
        (dice!("7"), 0),
        (dice!("14d8"), 1),
        (dice!("15d8"), 2),
        (dice!("8d100"), 1),
        (dice!("17d100"), 3),
    ] {
        let mut rng = ScriptedRng::new(vec![u64::MAX]);
        assert_eq!((dice.roll(&mut rng), rng.draw_count), (dice.max(), words), "{dice}");
    }
}

#[test]
fn exactly_the_words_below_the_threshold_are_redrawn() {
    // 2^64 mod 100 is 16, and 2^64 mod 9 is 7. Multiplied by the number of outcomes, these words
    // wrap to just below and exactly at that rejection threshold.
    let inverse =
        |odd: u64| (0..6).fold(odd, |x, _| x.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(x))));
    for (dice, odd, below, at) in [(dice!("d100"), 25, 3_u64, 4_u64), (dice!("2d3"), 9, 6, 7)] {
        let words = [below, at].map(|remainder| {
            let mut rng = ScriptedRng::new(vec![remainder.wrapping_mul(inverse(odd)), u64::MAX]);
            let total = dice.roll(&mut rng);
            (rng.draw_count, rng.draw_count == 1 || total == dice.max())
        });
        assert_eq!(words, [(2, true), (1, true)], "{dice}");
    }
}

#[test]
fn a_constant_generator_does_not_hang() {
    assert_eq!(dice!("3d6").roll(&mut ScriptedRng::new(vec![0])), 3);
}

#[test]
fn a_generator_is_saved_as_text() {
    let mut rng = Seeded::new(9);
    let saved = serde_json::to_string(&rng).unwrap();
    let mut loaded: Seeded = serde_json::from_str(&saved).unwrap();
    let (mut bytes, mut copy) = ([0; 8], rng.clone());
    copy.fill_bytes(&mut bytes);
    assert_eq!(u64::from_le_bytes(bytes), rng.next_u64());
    assert_eq!(loaded.next_u32().to_le_bytes(), bytes[..4]);
    for invalid in ["1", &"2".repeat(32), &format!("+{}", "1".repeat(31)), &"g".repeat(32)] {
        let error = serde_json::from_value::<Seeded>(json!(invalid)).unwrap_err();
        assert!(error.to_string().contains("32 hex digits"), "{invalid}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(4000))]

    #[test]
    fn parsed_dice_roll_in_range_and_round_trip_through_text(text in "[ +-]?[0-9]{0,4} ?[dDw]?[0-9%]{0,5}(k[hl][0-9]{0,2})? ?[-+−]?[0-9]{0,11}|\\PC{0,8}") {
        if let Ok(dice) = Dice::parse(&text) {
            prop_assert_eq!(Dice::parse(&dice.to_string()), Ok(dice));
            prop_assert!(dice.totals().contains(&dice.roll(&mut Seeded::new(0))));
        }
    }
}

#[test]
fn many_dice_from_one_word_have_no_bias() {
    // Eight d99 share a word, and a word that leaves less than 2^64 mod 99^8 is redrawn.
    let (outcomes, dice) = (99_u64.pow(8), dice!("8d99"));
    let inverse =
        (0..6).fold(outcomes, |x, _| x.wrapping_mul(2_u64.wrapping_sub(outcomes.wrapping_mul(x))));
    let threshold = ((1_u128 << 64) % u128::from(outcomes)) as u64;
    let words = [threshold - 1, threshold].map(|remainder| {
        let mut rng = ScriptedRng::new(vec![remainder.wrapping_mul(inverse), u64::MAX]);
        dice.roll(&mut rng);
        rng.draw_count
    });
    assert_eq!(words, [2, 1]);
}

#[test]
fn derived_dice_respect_the_limits() {
    let pools = [-1, 0, 3].map(|count| dice!("2d6+1").times(count));
    assert_eq!(pools, [Err(DiceError::Empty), Ok(dice!("0")), Ok(dice!("3d6"))]);
    assert_eq!(rules_engine::open_dice!("2d6!+1").base(), dice!("2d6+1"));
    let kept = [21, 22, 100].map(|kept| dice!("100d100").keep_highest(kept).err());
    assert_eq!(kept, [None, Some(DiceError::TooManyKept), None]);
    assert_eq!(Refusal::from(DiceError::TooManyKept).code(), Code::OverBudget);
}

#[test]
fn a_fork_is_seeded_from_the_next_word_and_the_salt() {
    let rng = Seeded::new(3);
    let word = rng.clone().next_u64();
    assert_eq!([rng.fork(word), rng.fork(u64::MAX)], [Seeded::new(0), Seeded::new(!word)]);
}

#[test]
fn a_typed_total_logs_a_face_only_for_a_single_die() {
    let faces = |dice: Dice, total| match &dice.resolve(&[total]).unwrap().1.lines()[0].fact {
        Fact::Roll { faces, .. } => faces.to_vec(),
        other => panic!("{other:?}"),
    };
    assert_eq!([faces(dice!("d6+10"), 13), faces(dice!("2d6"), 5)], [vec![3], vec![]]);
    assert!(dice!("5").resolve(&[]).unwrap().1.lines().is_empty());
}
