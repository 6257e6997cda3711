//! Each `Table` method: its odds against brute-force enumeration, and its sampling, replay and
//! logging.

use std::collections::BTreeMap;

use proptest::prelude::*;
use rules_engine::{
    Answer, Budget, Code, Dice, Fraction, Log, Maximise, OpenDice, Procedure, Seeded, Table, Throw,
    answer::Status,
};

use crate::{
    assert_refused, assert_rolls_fit, collect_rows, enumerate_rolls, get_code, get_message,
    make_ratio, tally_values,
};

/// One call of a `Table` method, with dice that are parsed at run time.
#[derive(Clone, Copy, Debug)]
enum TableCall<'a> {
    Roll(&'a str),
    RollTo(&'a str, i32),
    Hits(&'a str, i32),
    HitsTo(&'a str, i32, i32),
    Sorted(&'a str),
    /// The dice, a bonus, and the upper bounds of the first two of three rows.
    Chart(&'a str, i32, [i32; 2]),
}
use TableCall::*;

const ROWS: [&str; 3] = ["low", "middle", "high"];

impl Throw for TableCall<'_> {
    type Output = Vec<i32>;

    fn throw(&self, table: &mut impl Table) -> Vec<i32> {
        vec![match *self {
            Roll(dice) => table.roll("test", Dice::parse(dice)),
            RollTo(dice, cap) => table.roll_to("test", OpenDice::parse(dice), cap),
            Hits(dice, at_least) => table.hits("test", Dice::parse(dice), at_least),
            HitsTo(dice, at_least, cap) => {
                table.hits_to("test", OpenDice::parse(dice), at_least, cap)
            }
            Sorted(dice) => {
                return table
                    .sorted("test", Dice::parse(dice))
                    .into_iter()
                    .map(i32::from)
                    .collect();
            }
            Chart(dice, bonus, [low, middle]) => {
                let rows = [(low, ROWS[0]), (middle, ROWS[1])];
                let row = table.chart_plus("test", OpenDice::parse(dice), bonus, &rows, ROWS[2]);
                ROWS.iter().position(|name| *name == row).unwrap() as i32
            }
        }]
    }
}

/// Computes the distribution of `start` plus the scores of open-ended dice, up to `cap`, one roll
/// at a time. The highest face must have a positive score, or this does not terminate.
fn enumerate_open_dice(
    count: u32,
    sides: i32,
    start: i32,
    cap: i32,
    get_score: impl Fn(i32) -> i32,
) -> BTreeMap<i32, Fraction> {
    let mut results = BTreeMap::new();
    let mut pending = BTreeMap::from([((start, u32::MAX - count), make_ratio(1, 1))]);
    while let Some(((sum, finished_count), chance)) = pending.pop_first() {
        if finished_count == u32::MAX || sum >= cap {
            add_probability(&mut results, sum.min(cap), chance);
            continue;
        }
        for face in 1..=sides {
            let next = (sum + get_score(face), finished_count + u32::from(face < sides));
            add_probability(&mut pending, next, chance.clone() * make_ratio(1, sides));
        }
    }
    results
}

fn add_probability<K: Ord>(chances: &mut BTreeMap<K, Fraction>, key: K, chance: Fraction) {
    let sum = chances.entry(key).or_default();
    *sum = sum.clone() + chance;
}

fn map_outputs(
    chances: BTreeMap<i32, Fraction>,
    transform: impl Fn(i32) -> i32,
) -> BTreeMap<Vec<i32>, Fraction> {
    let mut mapped = BTreeMap::new();
    chances
        .into_iter()
        .for_each(|(number, chance)| add_probability(&mut mapped, vec![transform(number)], chance));
    mapped
}

/// Three dice against targets. Its output is their excess, their 1s, and whether any was rerolled.
#[derive(Debug)]
struct Check {
    sides: u32,
    targets: [i32; 3],
    /// The standing order rerolls each die with this much excess. There is no choice if none has any.
    reroll_from: u8,
}

impl Throw for Check {
    type Output = ([i32; 2], bool);

    fn throw(&self, table: &mut impl Table) -> Self::Output {
        let [a, b, c] = self.targets;
        table.pool_with_reroll(
            "luck",
            Dice::new(1, self.sides, 0).unwrap(),
            [("wit", a), ("grit", b), ("charm", c)],
            |face, target| [(face - target).max(0) as u8, u8::from(face == 1)],
            |sums| sums,
            |_, seen| {
                let usual = seen.map(|[excess, _]| excess >= self.reroll_from);
                seen.iter().any(|[excess, _]| *excess > 0).then_some(usual)
            },
        )
    }
}

impl Check {
    fn compute_excess(&self, faces: &[i32]) -> [i32; 3] {
        [0, 1, 2].map(|die| (faces[die] - self.targets[die]).max(0))
    }

    /// Iterates over the output for each second roll, in which only the dice in `reroll_mask`
    /// change.
    fn enumerate_rerolls(
        &self,
        first: Vec<i32>,
        reroll_mask: [bool; 3],
    ) -> impl Iterator<Item = ([i32; 2], bool)> {
        enumerate_rolls(3, self.sides).map(move |second| {
            let faces =
                [0, 1, 2].map(|die| if reroll_mask[die] { second[die] } else { first[die] });
            let ones = faces.iter().filter(|face| **face == 1).count() as i32;
            ([self.compute_excess(&faces).iter().sum(), ones], reroll_mask.contains(&true))
        })
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn kept_dice_match_enumeration(
        (count, kept) in (1..=5_u32).prop_flat_map(|count| (Just(count), 1..=count)),
        sides in 1..=5_u32, lowest: bool, bonus in -3..=3, cap in -2..20,
    ) {
        let hands = Vec::from_iter(enumerate_rolls(count, sides).map(|mut faces| {
            faces.sort_by_key(|face| if lowest { *face } else { -face });
            faces.truncate(kept as usize);
            faces.sort_by_key(|face| -face);
            faces
        }));
        let totals = || hands.iter().map(|hand| hand.iter().sum::<i32>() + bonus);
        let pool = format!("{count}d{sides}k{}{kept}", if lowest { 'l' } else { 'h' });
        let dice = format!("{pool}{bonus:+}");
        prop_assert_eq!(collect_rows(Sorted(&pool).odds()), tally_values(hands.iter().cloned()));
        prop_assert_eq!(collect_rows(Ok(Dice::parse(&dice).unwrap().odds())), tally_values(totals()));
        prop_assert_eq!(collect_rows(Roll(&dice).odds()), tally_values(totals().map(|total| vec![total])));
        prop_assert_eq!(collect_rows(RollTo(&dice, cap).odds()), tally_values(totals().map(|total| vec![total.min(cap)])));
    }

    #[test]
    fn hits_match_enumeration(count in 0..=4_u32, sides in 1..=6_u32, at_least in -1..=7, cap in 0..=5) {
        let hits = enumerate_rolls(count, sides).map(|faces| faces.iter().filter(|face| **face >= at_least).count() as i32);
        let dice = format!("{count}d{sides}");
        prop_assert_eq!(collect_rows(Hits(&dice, at_least).odds()), tally_values(hits.clone().map(|hits| vec![hits])));
        prop_assert_eq!(collect_rows(HitsTo(&dice, at_least, cap).odds()), tally_values(hits.map(|hits| vec![hits.min(cap)])));
    }

    #[test]
    fn capped_open_totals_match_enumeration(count in 0..=4_u32, sides in 2..=6, bonus in -3..=3, cap in -3..70) {
        let expected = map_outputs(enumerate_open_dice(count, sides, bonus, cap, |face| face), |total| total);
        prop_assert_eq!(collect_rows(RollTo(&format!("{count}d{sides}!{bonus:+}"), cap).odds()), expected);
    }

    #[test]
    fn charted_open_totals_match_enumeration(count in 1..=3_u32, sides in 2..=6, bonus in -4..=4, upper_bounds in [-2..20, -2..20]) {
        let row = |sum| upper_bounds.iter().position(|upper_bound| sum <= *upper_bound).unwrap_or(2) as i32;
        let expected = map_outputs(enumerate_open_dice(count, sides, bonus, 20, |face| face), row);
        prop_assert_eq!(collect_rows(Chart(&format!("{count}d{sides}!"), bonus, upper_bounds).odds()), expected);
    }

    #[test]
    fn open_hits_match_enumeration(count in 0..=5_u32, (sides, at_least) in (2..=6).prop_flat_map(|sides| (Just(sides), 0..=sides)), cap in 0..30) {
        let expected = map_outputs(enumerate_open_dice(count, sides, 0, cap, |face| (face >= at_least).into()), |hits| hits);
        prop_assert_eq!(collect_rows(HitsTo(&format!("{count}d{sides}!"), at_least, cap).odds()), expected);
    }

    #[test]
    fn a_typed_total_is_accepted_only_if_open_dice_can_roll_it(count in 1..=3_u32, sides in 2..=4, total in 0..15) {
        let possible = enumerate_open_dice(count, sides, 0, 15, |face| face).contains_key(&total);
        let refusal = RollTo(&format!("{count}d{sides}!"), 5).resolve(&[total]).err();
        prop_assert_eq!(refusal.is_none(), possible);
        prop_assert!(refusal.is_none_or(|refusal| refusal.key().starts_with("engine.impossible_roll")));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn standing_order_rerolls_match_enumeration(sides in 2..=4_u32, targets in [0..=4, 0..=4, 0..=4], reroll_from in 1..=3_u8) {
        let check = Check { sides, targets, reroll_from };
        let outputs = enumerate_rolls(3, sides).flat_map(|first| {
            let reroll_mask = check.compute_excess(&first).map(|excess| excess >= reroll_from.into());
            check.enumerate_rerolls(first, reroll_mask)
        });
        prop_assert_eq!(collect_rows(check.odds()), tally_values(outputs));
    }

    #[test]
    fn best_rerolls_match_enumeration(targets in [0..=3, 0..=3, 0..=3], rating in 0..=3) {
        let check = Check { sides: 3, targets, reroll_from: 1 };
        let get_score = |([excess, ones], spent): ([i32; 2], bool)| 4 * i32::from(excess <= rating) + ones - i32::from(spent);
        let get_max_score = |first: Vec<i32>| {
            let mask_count = if check.compute_excess(&first) == [0; 3] { 1 } else { 8 };
            let sum = |mask: i32| check.enumerate_rerolls(first.clone(), [0, 1, 2].map(|die| mask >> die & 1 == 1)).map(get_score).sum::<i32>();
            (0..mask_count).map(sum).max().unwrap()
        };
        let best = check.best(|output| get_score(*output).into()).unwrap();
        prop_assert_eq!(&best.value, &make_ratio(enumerate_rolls(3, 3).map(get_max_score).sum::<i32>(), 27 * 27));
        prop_assert_eq!(&best.odds().unwrap().mean_of(|output| get_score(*output).into()), &best.value);
    }
}

#[test]
fn large_pools_have_their_closed_forms() {
    let power = |base: Fraction, times| {
        (0..times).fold(make_ratio(1, 1), |product, _| product * base.clone())
    };
    let hits = Hits("100d10", 8).odds().unwrap().map(|hits| hits[0]);
    assert_eq!((hits.mean(), hits.variance()), (make_ratio(30, 1), make_ratio(21, 1)));

    // The distributions of the highest ten and the lowest ten of twenty dice mirror each other.
    let [high, low] = ["20d20kh10", "20d20kl10"].map(|dice| collect_rows(Roll(dice).odds()));
    assert!(high.iter().all(|(total, chance)| low[&vec![210 - total[0]]] == *chance));
    assert_eq!(high[&vec![10]], power(make_ratio(1, 20), 20));
    // The sum of the highest ten is, for each face, the dice that reach it, up to ten.
    let mean_reaching = |face| HitsTo("20d20", face, 10).odds().unwrap().map(|hits| hits[0]).mean();
    let mean = (1..=20).map(mean_reaching).fold(make_ratio(0, 1), |sum, term| sum + term);
    assert_eq!(Dice::parse("20d20kh10").unwrap().odds().mean(), mean);

    // These sizes cross from machine words to big integers.
    for count in (18..=26).chain(44..=51) {
        let highest = collect_rows(Sorted(&format!("{count}d6kh1")).odds());
        assert_eq!(
            highest[&vec![5]],
            power(make_ratio(5, 6), count) - power(make_ratio(4, 6), count)
        );
    }
}

#[test]
fn dice_with_one_outcome_have_a_certain_result() {
    for (call, certain) in [
        (Roll("200d1kh100"), vec![100]),
        (Sorted("200d1kl100"), vec![1; 100]),
        (Sorted("0d6"), vec![]),
        (HitsTo("3d6!", 7, 5), vec![0]),
    ] {
        assert_eq!(**call.perform(&mut Seeded::new(0)).unwrap(), certain);
        assert_eq!(collect_rows(call.odds()), [(certain, make_ratio(1, 1))].into());
    }
}

fn replay_text<P: Procedure>(rule: &P, text: &str) -> (P::Output, String) {
    let progress = rule.replay(&Answer::list(text).unwrap()).unwrap();
    let (performed, log) = progress.finished().unwrap();
    (performed.into_outcome(), log.to_string())
}

#[test]
fn each_mechanic_is_typed_and_logged() {
    for (call, text, output, log) in [
        (Roll("4d6kh3+1"), "6+1+2+6", &[15][..], "test 4d6kh3+1: 15 [6, 1, 2, 6]"),
        (Roll("2d20kl1"), "17+4", &[4], "test 2d20kl1: 4 [17, 4]"),
        (Roll("4d6kh3"), "18", &[18], "test 4d6kh3: 18"),
        (RollTo("2d6!", 30), "6+6+1+3", &[16], "test 2d6!: 16 [6, 6, 1, 3]"),
        (RollTo("1d8!", 10), "8+7", &[10], "test 1d8!: 15 [8, 7]"),
        (Hits("3d10", 8), "0+8+7", &[2], "test 3d10: 2 hits on 8 or more [10, 8, 7]"),
        (Hits("3d10", 8), "0", &[0], "test 3d10: 0 hits on 8 or more"),
        (HitsTo("2d6!", 5, 9), "6+5+5", &[3], "test 2d6!: 3 hits on 5 or more [6, 5, 5]"),
        (Sorted("3d6kl2"), "2+6+4", &[4, 2], "test 3d6kl2: 6 [2, 6, 4]"),
        (Sorted("1d10"), "0", &[10], "test 1d10: 10"),
        (Chart("1d4!", 0, [2, 6]), "4+3", &[2], "test 1d4!: 7 [4, 3] = high (7 or more)"),
    ] {
        assert_eq!(replay_text(&call, text), (output.into(), log.into()));
    }
}

#[test]
fn impossible_answers_are_refused() {
    for (call, text) in [
        (Roll("4d6kh3"), "19"),
        (Roll("4d6kh3"), "6+6+6"),
        (RollTo("1d8!", 20), "8"),
        (RollTo("2d6!", 20), "3+6"),
        (RollTo("2d6!", 20), "3+2+1"),
        (Hits("3d6", 5), "4"),
        (Hits("3d6", 5), "7+1+1"),
        (Sorted("3d6"), "10"),
    ] {
        let answers = Answer::list(text).unwrap();
        let key = if text.contains('+') { "impossible_roll_faces" } else { "impossible_roll" };
        assert_eq!(assert_refused(call.replay(&answers), key).argument("answer"), Some(text));
    }
}

const CHECK: Check = Check { sides: 6, targets: [3, 4, 5], reroll_from: 2 };

#[test]
fn a_reroll_is_chosen_by_name_or_number_or_left_to_the_standing_order() {
    assert_eq!(replay_text(&CHECK, "6 5 2 keep").0, ([4, 0], false));
    assert_eq!(replay_text(&CHECK, "6 5 2 =1").0, ([4, 0], false));
    assert_eq!(replay_text(&CHECK, "6 5 2 1").0, ([1, 1], true));
    let (output, log) = replay_text(&CHECK, "6 5 2 grit+wit 4 1");
    assert_eq!(output, ([1, 1], true));
    assert!(log.contains("luck: wit+grit; wit again 1d6: 4 against 3; grit again"), "{log}");

    let seen = Answer::list("6 5 2").unwrap();
    let options = CHECK.options_after(&seen).unwrap();
    let (name, odds) = &options[1];
    assert_eq!((options.len(), &**name), (8, "wit"));
    assert_eq!(
        collect_rows(Ok(odds.clone())),
        tally_values(CHECK.enumerate_rerolls(vec![6, 5, 2], [true, false, false]))
    );
}

/// Asserts that sampling, pausing at every draw, and replaying the log all give the same run.
fn assert_drivers_agree(rule: &impl Procedure<Output: Clone + std::fmt::Debug>) {
    for seed in 0..30 {
        let (performed, log) = rule.perform_logged(&mut Seeded::new(seed)).unwrap();
        assert_eq!(*rule.perform(&mut Seeded::new(seed)).unwrap(), *performed);
        let (mut rng, mut answers) = (Seeded::new(seed), Vec::new());
        while let Status::Needs(need) = rule.replay(&answers).unwrap().status {
            answers.push(need.answer_with(&mut rng));
        }
        assert_eq!(answers, log.answers());
        let saved: Log = serde_json::from_str(&serde_json::to_string(&log).unwrap()).unwrap();
        for replayed in [rule.replay(&answers), rule.rework(&saved)] {
            let (replayed, replayed_log) = replayed.unwrap().finished().unwrap();
            assert_eq!((&*replayed, &replayed_log), (&*performed, &log));
        }
        assert!(rule.odds_after(&answers).unwrap().values().eq([&*performed]));
    }
    assert_rolls_fit(rule);
}

#[test]
fn each_mechanic_is_rolled_paused_and_replayed() {
    for call in [
        Roll("4d6kh3-2"),
        Roll("2d20kl1"),
        RollTo("2d4!+1", 13),
        RollTo("1d6!", 12),
        Hits("1d6", 5),
        Hits("12d10", 8),
        HitsTo("3d6!", 5, 4),
        Sorted("1d6"),
        Sorted("3d4"),
        Sorted("4d4kl2"),
        Chart("1d4!", 1, [3, 9]),
    ] {
        assert_drivers_agree(&call);

        // The answers of a pause, weighted by their probabilities, reproduce the odds.
        let mut weighted = BTreeMap::new();
        for (answer, chance) in call.replay(&[]).unwrap().need().unwrap().answers(1000).unwrap() {
            let (performed, _) = call.replay(&[answer]).unwrap().finished().unwrap();
            add_probability(&mut weighted, performed.into_outcome(), chance.into());
        }
        assert_eq!(weighted, collect_rows(call.odds()), "{call:?}");
    }
    assert_drivers_agree(&CHECK);
}

#[test]
fn unsuitable_dice_are_refused_with_their_label() {
    for (call, key, reason_key, reason) in [
        (Roll("1d8!"), "roll_invalid", "engine.dice_uncapped", "a cap or a chart"),
        (Hits("4d6kh3", 5), "roll_invalid", "engine.dice_not_a_pool", "all of them kept"),
        (Hits("4d6+1", 5), "roll_invalid", "engine.dice_not_a_pool", "no constant"),
        (Sorted("4d6+1"), "roll_invalid", "engine.dice_sorted_with_constant", "no constant"),
        (Roll("1001d6"), "roll_out_of_range", "engine.dice_too_many", "at most 1000 dice"),
    ] {
        let refusal = assert_refused(call.odds(), key);
        assert_eq!(refusal.argument("reason_key"), Some(reason_key));
        let text = refusal.to_string();
        assert!(text.contains("\"test\"") && text.contains(reason), "{text}");
        assert_eq!(get_message(call.perform(&mut Seeded::new(0))), text);
        assert_eq!(get_message(call.replay(&[])), text);
    }
}

#[test]
fn over_budget_rolls_are_not_solved_but_can_be_sampled() {
    for call in [Sorted("100d100"), RollTo("1d6!", i32::MAX), HitsTo("9d6!", 5, i32::MAX)] {
        assert_eq!(get_code(call.odds()), Code::OverBudget, "{call:?}");
        assert!(call.perform(&mut Seeded::new(0)).is_ok());
    }
    assert_eq!(get_code(Roll("20d20kh10").odds_within(Budget(1000))), Code::OverBudget);
}
