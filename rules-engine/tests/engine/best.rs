//! Best play against every policy of small games, and the advice that describes it.

use std::ops::ControlFlow::{self, Break, Continue};

use proptest::{collection::vec, prelude::*};
use rules_engine::{
    Answer, Budget, Code, Fraction, Maximise, Procedure, Table, Throw,
    best::{AdvicePart, Best, Bound, Maxim},
    dice,
    log::Label,
};

use crate::{assert_rolls_fit, enumerate_rolls, get_code, get_message, make_ratio};

const ROOMS: usize = 3;
const DOORS: [&str; 2] = ["left", "right"];

/// In each room a coin is seen, a door is chosen, and a second coin leads on or to a prize.
#[derive(Clone, Debug)]
struct Maze {
    /// By room, first coin, door and second coin.
    exits: Vec<ControlFlow<i32, usize>>,
    /// The door, by room and first coin.
    orders: Vec<usize>,
}

impl Procedure for Maze {
    type State = usize;
    type Output = i32;
    type Detail = ();

    fn step(&self, room: usize, table: &mut impl Table) -> ControlFlow<i32, usize> {
        table.consider("room", room as i32);
        let situation = 2 * room + table.roll("omen", dice!("d2-1")) as usize;
        let door = table.choose_from("door", &DOORS, self.orders[situation]);
        self.exits[4 * situation + 2 * door + table.roll("luck", dice!("d2-1")) as usize]
    }
}

impl Maze {
    /// The mean prize from the first room, by Cramer's rule, unless some room has no way out.
    fn compute_mean(&self, orders: &[usize]) -> Option<Fraction> {
        let (mut matrix, mut prizes) = ([[4, 0, 0], [0, 4, 0], [0, 0, 4]], [0; ROOMS]);
        for (situation, door) in orders.iter().enumerate() {
            for exit in &self.exits[4 * situation + 2 * door..][..2] {
                match *exit {
                    Break(prize) => prizes[situation / 2] += prize,
                    Continue(room) => matrix[situation / 2][room] -= 1,
                }
            }
        }
        let determinant = |[[a, b, c], [d, e, f], [g, h, i]]: [[i32; 3]; 3]| {
            a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
        };
        let denominator = determinant(matrix);
        matrix.iter_mut().zip(prizes).for_each(|(row, prize)| row[0] = prize);
        (denominator != 0).then(|| make_ratio(determinant(matrix), denominator))
    }
}

/// Generates mazes whose standing orders terminate. The few distinct prizes cause many ties.
fn generate_mazes() -> impl Strategy<Value = Maze> {
    let exit = prop_oneof![(-2..=2).prop_map(Break), (0..ROOMS).prop_map(Continue)];
    (vec(exit, 8 * ROOMS), vec(0..2_usize, 2 * ROOMS), any::<bool>())
        .prop_map(|(mut exits, orders, loops)| {
            for (index, exit) in exits.iter_mut().enumerate() {
                if !loops && matches!(exit, Continue(room) if *room <= index / 8) {
                    *exit = Break(0);
                }
            }
            Maze { exits, orders }
        })
        .prop_filter("the standing orders must terminate", |maze| {
            maze.compute_mean(&maze.orders).is_some()
        })
}

fn to_fraction(number: &i32) -> Fraction {
    (*number).into()
}

fn maxim_applies(maxim: &Maxim, figure: impl Fn(&str) -> i32) -> bool {
    maxim.when.iter().all(|bound| {
        let (min, max) = (bound.least.unwrap_or(i32::MIN), bound.most.unwrap_or(i32::MAX));
        (min..=max).contains(&figure(&bound.figure))
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(300))]

    #[test]
    fn best_play_equals_the_maximum_over_all_policies(maze in generate_mazes()) {
        let orders = enumerate_rolls(2 * ROOMS as u32, 2).map(|doors| Vec::from_iter(doors.iter().map(|door| *door as usize - 1)));
        let expected = orders.filter_map(|orders| maze.compute_mean(&orders)).max().unwrap();
        let best = maze.best(to_fraction).unwrap();
        prop_assert_eq!(&best.value, &expected);
        prop_assert_eq!(best.odds().unwrap().mean(), expected);
        prop_assert_eq!(Some(maze.odds().unwrap().mean()), maze.compute_mean(&maze.orders));
    }

    #[test]
    fn following_the_advice_is_best_play(maze in generate_mazes()) {
        let best = maze.best(to_fraction).unwrap();
        let advice = &best.advice()[0];
        let orders = (0..2 * ROOMS).map(|situation| {
            let figure = |name: &str| (if name == "room" { situation / 2 } else { situation % 2 }) as i32;
            let maxim = advice.maxims.iter().find(|maxim| maxim_applies(maxim, figure)).unwrap();
            maxim.option.as_ref().map_or(maze.orders[situation], |door| usize::from(door == DOORS[1]))
        });
        prop_assert!(advice.complete);
        prop_assert_eq!(Maze { orders: orders.collect(), ..maze.clone() }.odds(), best.odds());
    }

    #[test]
    fn ties_follow_the_standing_orders(maze in generate_mazes()) {
        prop_assert_eq!(maze.best(|_| 1.into()).unwrap().odds(), maze.odds());
    }
}

#[test]
fn best_play_without_choices_has_the_plain_odds() {
    let best = dice!("4d6kh3").best(to_fraction).unwrap();
    assert_eq!(best.value, make_ratio(15_869, 1296));
    assert_eq!((best.odds().unwrap(), best.advice()), (dice!("4d6kh3").odds(), vec![]));
}

/// One turn of Pig: add a d6 as often as you dare, but a 1 loses it all.
struct Pig;

impl Procedure for Pig {
    type State = i32;
    type Output = i32;
    type Detail = ();

    fn step(&self, total: i32, table: &mut impl Table) -> ControlFlow<i32, i32> {
        table.consider("the total", total);
        if total >= 40 || table.choose_from("next", &["hold", "roll"], 0) == 0 {
            return Break(total);
        }
        match table.roll("die", dice!("d6")) {
            1 => Break(0),
            face => Continue(total + face),
        }
    }
}

fn format_maxims<P: Procedure>(best: &Best<&P>) -> Vec<String> {
    let advice = best.advice().remove(0);
    assert!(advice.complete, "{advice:?}");
    advice.maxims.iter().map(Maxim::to_string).collect()
}

#[test]
fn pig_holds_at_20() {
    // A roll gains 20/6 and risks a sixth of the total, so 20 is a tie.
    let best = Pig.best(to_fraction).unwrap();
    assert_eq!(format_maxims(&best), ["roll when the total is 19 or less", "hold"]);
    assert_eq!(format!("{:.2}", best.value), "8.14");
    assert_rolls_fit(&best);
    assert_eq!(*best.resolve(&[6, 6, 6, 2]).unwrap().0, 20);

    let overruled = best.replay(&Answer::list("6 hold").unwrap()).unwrap();
    assert_eq!(*overruled.finished().unwrap().0, 6);
    assert_eq!(get_code(Best::of(&Pig, to_fraction, Budget(100))), Code::OverBudget);
}

/// Keep a d6 that is open-ended up to 9, or take 4.
struct Offer;

impl Throw for Offer {
    type Output = i32;

    fn throw(&self, table: &mut impl Table) -> i32 {
        let offer = table.roll_to("the offer", rules_engine::open_dice!("d6!"), 9);
        [offer, 4][table.choose_from("answer", &["accept", "refuse"], 0)]
    }
}

#[test]
fn advice_may_depend_on_a_capped_roll() {
    let best = Offer.best(to_fraction).unwrap();
    assert_eq!(format_maxims(&best), ["accept when the offer is 4 or more", "refuse"]);
    assert_rolls_fit(&best);
}

/// Three rooms in a ring. The standing orders leave by the last, which alone has no prize.
struct Ring;

impl Procedure for Ring {
    type State = u8;
    type Output = i32;
    type Detail = ();

    fn step(&self, room: u8, table: &mut impl Table) -> ControlFlow<i32, u8> {
        match table.choose_from("way", &["pass", "leave"], (room == 2).into()) {
            0 => Continue((room + 1) % 3),
            _ => Break((room < 2).into()),
        }
    }
}

#[test]
fn ties_follow_the_standing_orders_only_while_the_rule_terminates() {
    let best = Ring.best(to_fraction).unwrap();
    assert_eq!(best.resolve(&[]).unwrap().1.to_string(), "way: pass; way: leave");
    // Never ending would be worth more than a loss, but such a policy is not allowed.
    assert_eq!(Ring.best(|prize| (-1 - prize).into()).unwrap().value, make_ratio(-1, 1));
}

/// Call a coin. It is tossed in the step given, and called in step 1.
struct Call {
    tossed_in: u8,
    hidden: bool,
}

impl Procedure for Call {
    type State = (u8, usize, usize);
    type Output = i32;
    type Detail = ();

    fn step(&self, state: Self::State, table: &mut impl Table) -> ControlFlow<i32, Self::State> {
        let (step, mut coin, mut called) = state;
        if step == self.tossed_in {
            coin = table.roll(Label::from("coin").secret_if(self.hidden), dice!("d2-1")) as usize;
        }
        if step == 1 {
            called = table.choose_from("call", &["heads", "tails"], 0);
        }
        if step == 2 { Break((coin == called).into()) } else { Continue((step + 1, coin, called)) }
    }
}

#[test]
fn best_play_uses_neither_secret_nor_future_rolls() {
    let value =
        |tossed_in, hidden| Call { tossed_in, hidden }.best(to_fraction).map(|best| best.value);
    for tossed_in in [0, 1] {
        assert_eq!(value(tossed_in, false), Ok(make_ratio(1, 1)));
        assert_eq!(get_code(value(tossed_in, true)), Code::Forbidden);
        assert!(get_message(value(tossed_in, true)).contains("\"call\""));
    }
    assert_eq!([value(2, false), value(2, true)], [Ok(make_ratio(1, 2)), Ok(make_ratio(1, 2))]);
}

#[test]
fn advice_is_incomplete_when_the_rule_names_too_few_figures() {
    let best = Call { tossed_in: 0, hidden: false }.best(to_fraction).unwrap();
    let advice = best.advice();
    // Neither "always heads" nor a row for each call would be true.
    assert!(!advice[0].complete && advice[0].maxims.is_empty() && advice[0].cases.is_empty());
    assert_eq!(get_code(best.following(&advice, AdvicePart::Cases).odds()), Code::Missing);
}

/// Asserts that best play, its cases and its maxims each earn `expected`, and gives the maxims.
#[track_caller]
fn assert_advice_earns<P: Procedure<Output = i32>>(rule: &P, expected: Fraction) -> Vec<String> {
    let best = rule.best(to_fraction).unwrap();
    let advice = best.advice();
    assert_eq!([&best.value, &best.odds().unwrap().mean()], [&expected; 2]);
    for part in [AdvicePart::Cases, AdvicePart::Maxims] {
        assert_eq!(best.following(&advice, part).odds().unwrap().mean(), expected);
    }
    advice.iter().flat_map(|advice| &advice.maxims).map(Maxim::to_string).collect()
}

#[test]
fn advice_may_depend_on_a_hand() {
    let reroll = procedure!(|_state: (), table| -> i32 {
        let highest = table.sorted("dice", dice!("2d6"))[0].into();
        Break(match table.choose_from("next", &["keep", "reroll"], 1) {
            0 => highest,
            _ => table.roll("reroll", dice!("d6")),
        })
    });
    // The 9 rolls under 4 are worth 3.5 each. 7, 9 and 11 rolls show 4, 5 and 6.
    let maxims = assert_advice_earns(&reroll, make_ratio(63 + 2 * (28 + 45 + 66), 72));
    assert_eq!(maxims, ["keep when dice[0] is 4 or more", "reroll"]);
}

#[test]
fn advice_may_depend_on_a_repeated_label_an_earlier_choice_or_an_absent_roll() {
    let guess_first = procedure!(|_state: (), table| -> i32 {
        let [first, _] = [(); 2].map(|()| table.roll("die", dice!("d2")));
        let is_second_needed = table.under("omen", dice!("d4"), 1);
        let second = if is_second_needed { table.roll("extra", dice!("d2")) } else { 0 };
        let guess = table.choose_from("guess", &["even", "odd"], 0);
        let again = table.choose_from("guess", &["even", "odd"], 0);
        Break((guess as i32 == (first + second) % 2 && again != guess).into())
    });
    assert_advice_earns(&guess_first, make_ratio(1, 1));
}

/// A reading whose hash is the same for every value, as `Hash` allows.
#[derive(PartialEq, Eq)]
struct Colliding(i32);

impl std::hash::Hash for Colliding {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

#[test]
fn decision_nodes_are_not_merged_by_their_hash() {
    let guess = procedure!(|_state: (), table| -> i32 {
        let score = |face, _| [face as u8];
        let parity =
            table.pool(dice!("d4"), [("a", 0), ("b", 0)], score, |[sum]| Colliding(sum % 2));
        Break((table.choose_from("guess", &["even", "odd"], 0) as i32 == parity.0).into())
    });
    assert_advice_earns(&guess, make_ratio(1, 1));
    assert_rolls_fit(&guess.best(to_fraction).unwrap());
}

/// Two d3 are seen, and are worth keeping if they pass a test.
struct Hand<F>(F);

impl<F: Fn(i32, i32) -> bool> Throw for Hand<F> {
    type Output = i32;

    fn throw(&self, table: &mut impl Table) -> i32 {
        let [left, right] = ["left", "right"].map(|label| table.roll(label, dice!("d3")));
        table.consider("the sum", 0);
        table.figure("the moon", 7);
        table.consider("the sum", left + right);
        [2 * i32::from(self.0(left, right)), 1][table.choose_from("hand", &["keep", "fold"], 0)]
    }
}

#[test]
fn advice_uses_as_few_figures_as_it_can() {
    let band = Hand(|left: i32, right: i32| (3..=5).contains(&(left + right)));
    let best = band.best(to_fraction).unwrap();
    assert_eq!(format_maxims(&best), ["keep when the sum is 3 to 5", "fold"]);
    let cases = best
        .advice()
        .remove(0)
        .cases
        .into_iter()
        .map(|case| format!("{:?} {}", case.when, case.option));
    let options = (2..).zip(["fold", "keep", "keep", "keep", "fold"]);
    assert!(cases.eq(options.map(|(sum, option)| format!("{{\"the sum\": {sum}}} {option}"))));

    // The sum does not distinguish 2 and 2 from 1 and 3, so one of the rolls is needed too.
    let pair = Hand(|left: i32, right: i32| left == right);
    let advice = pair.best(to_fraction).unwrap().advice().remove(0);
    assert!(advice.complete && advice.cases.len() == 9 && advice.cases[0].when.len() == 2);
}

/// Logs one kind of line, secret if the flag is set, then two public lines, and then makes a
/// choice.
struct Omen(u8, bool);

impl Throw for Omen {
    type Output = i32;

    fn throw(&self, table: &mut impl Table) -> i32 {
        let label = Label::from("omen").secret_if(self.1);
        match self.0 {
            0 => _ = table.under(label, dice!("d6"), 3),
            1 => _ = table.sorted(label, dice!("2d2")),
            2 => _ = table.figure(label, 1),
            _ => table.remark(label),
        }
        table.remark("dawn");
        table.roll("weather", dice!("d2"));
        table.choose_from("way", &["stay", "go"], 0) as i32
    }
}

#[test]
fn best_play_is_refused_after_any_kind_of_secret() {
    for kind in 0..4 {
        assert_eq!(Omen(kind, false).best(to_fraction).unwrap().value, make_ratio(1, 1));
        assert_eq!(get_code(Omen(kind, true).best(to_fraction)), Code::Forbidden);
    }
}

#[test]
fn best_play_observes_a_whole_hand_but_only_the_row_of_a_chart() {
    let swap = procedure!(|_state: (), table| -> i32 {
        let hand = table.sorted("hand", dice!("2d2"));
        Break([i32::from(hand[0] + hand[1]), 3][table.choose_from("hand", &["keep", "swap"], 0)])
    });
    assert_eq!(swap.best(to_fraction).unwrap().value, make_ratio(13, 4));

    // The solver represents the high row by a 4, but a sampled roll may be any total in it.
    let guess = procedure!(|_state: (), table| -> i32 {
        let low = table.under("die", dice!("d6"), 3);
        Break((table.choose_from("guess", &["high", "low"], 0) == usize::from(low)).into())
    });
    assert_eq!(assert_advice_earns(&guess, make_ratio(1, 1)), ["high when die is failure", "low"]);
}

#[test]
fn a_maxim_formats_its_bounds() {
    let bound = |least, most| Bound { figure: "POW".into(), least, most, equals: None };
    let when = vec![bound(Some(3), Some(3)), bound(Some(1), Some(4))];
    let text = Maxim { option: None, when }.to_string();
    assert_eq!(text, "follow the standing order when POW is 3 and POW is 1 to 4");
}

proptest! {
    #[test]
    fn advice_is_correct_for_every_hand_and_has_no_redundant_bound(keeps in any::<[[bool; 3]; 3]>()) {
        let hand = Hand(|left: i32, right: i32| keeps[left as usize - 1][right as usize - 1]);
        let advice = hand.best(to_fraction).unwrap().advice().remove(0);
        let holds = |maxim: &Maxim, hand: &[i32]| {
            maxim_applies(maxim, |name| match name {
                "left" => hand[0],
                "right" => hand[1],
                _ => hand[0] + hand[1],
            })
        };
        let is_correct = |maxim: &Maxim, faces: &[i32]| {
            (maxim.option.as_deref() != Some("fold")) == hand.0(faces[0], faces[1])
        };
        let mut remaining = Vec::from_iter(enumerate_rolls(2, 3));
        for maxim in &advice.maxims {
            let is_sound = |maxim: &Maxim| remaining.iter().all(|faces| !holds(maxim, faces) || is_correct(maxim, faces));
            prop_assert!(is_sound(maxim));
            for index in 0..maxim.when.len() {
                let mut fewer = maxim.clone();
                fewer.when.remove(index);
                prop_assert!(!is_sound(&fewer), "{maxim}");
            }
            remaining.retain(|faces| !holds(maxim, faces));
        }
        prop_assert!(advice.complete && remaining.is_empty());
    }
}
