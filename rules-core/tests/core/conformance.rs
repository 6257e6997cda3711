//! The kit must fail on a ruleset that is broken in each way that it claims to catch.

use std::{
    any::type_name_of_val,
    cell::Cell,
    hash::{Hash, Hasher},
    ops::ControlFlow::{self, Break, Continue},
};

use rules_core::{conformance::*, data::Validate, engine::Test, *};
use serde_json::json;

use crate::{drivers::procedure, toy::*};

#[track_caller]
fn get_failed_check<T: std::fmt::Debug>(result: Result<T, Failure>) -> Check {
    result.unwrap_err().check
}

/// A state that the odds merge with every other, though the rule reads it.
#[derive(Clone, Default)]
struct AlwaysEqualState(i32);

impl PartialEq for AlwaysEqualState {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for AlwaysEqualState {}

impl Hash for AlwaysEqualState {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[test]
fn a_correct_ritual_passes() {
    let passed = check_ritual::<Calling>().unwrap();
    let statuses = Vec::from_iter(passed.iter().map(|passed| passed.best_play));
    assert_eq!(statuses, [BestPlayStatus::Checked; 3]);
    assert!(check(&scenario(6)).unwrap().brute_forced);
    assert_eq!(
        get_failed_check(check(&Scenario::<Calling>::new(
            Witch { candles: 0, ..Witch::new(6) },
            Spirit::default(),
            Plan::default()
        ))),
        Check::Runs
    );
}

#[test]
fn detects_odds_that_differ_from_enumeration() {
    let rule = procedure!(|state: AlwaysEqualState, table| -> i32 {
        if state.0 == 0 {
            Continue(AlwaysEqualState(table.roll("die", dice!("1d6"))))
        } else {
            Break(state.0)
        }
    });
    assert_eq!(get_failed_check(check_procedure(&rule)), Check::BruteForce);
}

#[test]
fn detects_wrong_odds_that_are_too_large_to_enumerate() {
    /// The odds take the first face of the d2 alone, and so the first of these chances.
    struct Skewed([i32; 2]);

    impl Procedure for Skewed {
        type State = AlwaysEqualState;
        type Output = bool;
        type Detail = ();

        fn step(
            &self,
            state: AlwaysEqualState,
            table: &mut impl Table,
        ) -> ControlFlow<bool, AlwaysEqualState> {
            if state.0 == 0 {
                return Continue(AlwaysEqualState(table.roll("die", dice!("1d2"))));
            }
            table.under("filler", dice!("d20000"), 1);
            Break(table.under("die", dice!("d20000"), self.0[state.0 as usize - 1]))
        }
    }
    assert!(!check_procedure(&Skewed([10_000, 10_000])).unwrap().brute_forced);
    assert_eq!(get_failed_check(check_procedure(&Skewed([10_000, 10_001]))), Check::BruteForce);
}

#[test]
fn detects_frequencies_that_differ_from_the_odds() {
    /// Its target moves once it has been run a thousand times.
    struct DriftingTarget(Cell<u32>, i32);

    impl Throw for DriftingTarget {
        type Output = bool;

        fn throw(&self, table: &mut impl Table) -> bool {
            let has_drifted = self.0.replace(self.0.get() + 1) > 1000;
            table.under("die", dice!("d100"), if has_drifted { self.1 } else { 50 })
        }
    }
    // In 20,000 rolls the bound is about 500 either way, and the standard deviation about 70.
    assert!(check_procedure(&DriftingTarget(Cell::new(0), 51)).is_ok());
    for target in [45, 55] {
        assert_eq!(
            get_failed_check(check_procedure(&DriftingTarget(Cell::new(0), target))),
            Check::Fit
        );
    }
}

#[test]
fn detects_a_rule_that_depends_on_logging() {
    let result =
        procedure!(|_state: (), table| -> bool { Break(type_name_of_val(table).contains("Log")) });
    let dice = procedure!(|_state: (), table| -> () {
        table.roll(
            "die",
            if type_name_of_val(table).contains("Log") { dice!("1d6") } else { dice!("1") },
        );
        Break(())
    });
    assert_eq!(
        [get_failed_check(check_procedure(&result)), get_failed_check(check_procedure(&dice))],
        [Check::Recording; 2]
    );
}

#[test]
fn detects_a_log_that_replays_to_another_output() {
    #[derive(Clone, Copy, PartialEq)]
    struct DuplicateName(bool);

    impl Named for DuplicateName {
        const ALL: &'static [Self] = &[Self(false), Self(true)];

        fn name(self) -> &'static str {
            "same"
        }

        fn words(self) -> &'static str {
            ""
        }
    }
    let rule = procedure!(|_state: (), table| -> bool {
        Break(table.choose("which", DuplicateName(true)).0)
    });
    assert_eq!(get_failed_check(check_procedure(&rule)), Check::Replay);
}

#[test]
fn detects_a_prefix_that_needs_no_more_answers() {
    let rule = procedure!(|_state: (), table| -> () {
        table.roll(
            "die",
            if type_name_of_val(table).contains("ReplaySource") {
                dice!("1")
            } else {
                dice!("1d6")
            },
        );
        Break(())
    });
    assert!(check_procedure(&rule).unwrap_err().detail.contains("do not ask for more"));
}

/// A ritual that measures `luck` only on heads, with a plan that loses a field in JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
struct PartialMeasure;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
struct Lossy {
    #[serde(skip)]
    lost: bool,
}

impl Validate for Lossy {}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Heads(bool);

impl Outcome for Heads {
    type Result = Test;

    fn result(&self) -> Test {
        Test::Success
    }

    fn fate(&self) -> Fate {
        Fate::Absent
    }

    fn measures(&self) -> Measures {
        if self.0 { [("luck", 1)].into() } else { Measures::default() }
    }
}

impl Throw for PartialMeasure {
    type Output = Heads;

    fn throw(&self, table: &mut impl Table) -> Heads {
        Heads(table.under("coin", dice!("1d2"), 1))
    }
}

impl Ritual for PartialMeasure {
    type Summoner = Witch;
    type Demon = Spirit;
    type Plan = Lossy;
    type Rulings = NoSwitches;

    const ABOUT: About = About { id: "partial-measure", ..Calling::ABOUT };

    fn from_valid(_: Inputs<'_, Self>) -> Result<Self, Refusal> {
        Ok(Self)
    }

    fn specimens() -> [Scenario<Self>; 3] {
        [false, true, true]
            .map(|lost| Scenario::new(Witch::new(6), Spirit::default(), Lossy { lost }))
    }

    fn price(&self) -> String {
        String::new()
    }

    fn casting_time(&self) -> CastingTime {
        CastingTime::NotGiven
    }
}

#[test]
fn detects_a_measure_whose_odds_do_not_sum_to_one() {
    assert_eq!(
        check_ritual::<PartialMeasure>().unwrap_err().to_string(),
        "the sum check failed: luck is measured with chance 1/2"
    );
}

#[test]
fn detects_an_impure_rule_whose_odds_do_not_sum_to_one() {
    /// When it is solved, it rolls on its first run only, so the other branch is never counted.
    struct ImpureRule(Cell<u8>);

    impl Throw for ImpureRule {
        type Output = ();

        fn throw(&self, table: &mut impl Table) {
            if !type_name_of_val(table).contains("Explorer") || self.0.replace(1) == 0 {
                table.under("die", dice!("1d6"), 4);
            }
        }
    }
    assert_eq!(get_failed_check(check_procedure(&ImpureRule(Cell::new(0)))), Check::Sum);
}

#[test]
fn detects_a_scenario_that_json_changes() {
    assert_eq!(get_failed_check(check(&PartialMeasure::specimens()[1])), Check::Serde);
}

#[test]
fn known_answers_are_checked_in_all_three_forms() {
    let scenario = json!({ "ritual": "candle", "summoner": { "steady_nerve": 12 }, "demon": {} });
    let odds = json!({ "scenario": scenario, "fate": { "bound": "3/4", "loose": "1/4" }, "harm": { "none": "1/1" }, "measures": { "tries": { "1": "1/1" } } });
    let roll = json!({ "scenario": scenario, "dice": [7, 1], "fate": "loose", "harm": "none", "measures": { "tries": 1 } });
    let refusal = json!({ "scenario": { "ritual": "candle", "summoner": { "steady_nerve": 6, "candles": 0 }, "demon": {} }, "names": "candles" });
    let lines = format!("{odds}\n{roll}\n{refusal}");
    assert_eq!(known_answers::<Calling>(&lines), Ok(3));
    assert_eq!(get_failed_check(known_answers::<Calling>("\n")), Check::KnownAnswer);
    for (correct_text, wrong_text, line) in [
        ("3/4", "2/3", 1),
        (r#"{"none""#, r#"{"lasting""#, 1),
        (r#"{"1":"#, r#"{"2":"#, 1),
        ("[7,1]", "[7,2]", 2),
        (r#""harm":"none""#, r#""harm":"lasting""#, 2),
        (r#""tries":1"#, r#""tries":2"#, 2),
        (r#""candles":0"#, r#""candles":1"#, 3),
        (r#""names":"candles""#, r#""names":"left""#, 3),
    ] {
        let failure =
            known_answers::<Calling>(&lines.replace(correct_text, wrong_text)).unwrap_err();
        assert!(
            failure.check == Check::KnownAnswer
                && failure.detail.starts_with(&format!("line {line}")),
            "{wrong_text}"
        );
    }
}

#[test]
fn campaigns_are_checked() {
    let call = Deed::Call(Call::new(Spirit { stay: 70, ..Spirit::default() }, Plan::default()));
    let moves = Vec::from_iter(
        (0..5).flat_map(|_| [Move::Act(call.clone()), Move::Wait(Span::minutes(50))]),
    );
    let mut candles = Vec::new();
    check_campaign(Campaign::new(Witch::new(6), 2).unwrap(), &moves, |before, _, after| {
        candles.push(before.candles - after.candles)
    })
    .unwrap();
    assert_eq!(candles, [1, 0, 1, 0, 1, 0, 0, 0]);

    record! {
        /// Counts the calls to pass time, and not the time.
        struct CallCounter {} optional {
            /// The calls.
            ticks: i32 = 0,
        }
    }
    impl Summoner for CallCounter {
        fn sheet(&self) -> Sheet {
            Sheet::default()
        }
    }
    impl Campaigner for CallCounter {
        const GAME: &'static str = "call-counter";
        type Action = Next;
        type Event = News;

        fn act(_: Draft<'_, Self>, _: &Next, _: &mut Stage<'_, News>) -> Result<(), Halt> {
            Ok(())
        }

        fn pass_time(counter: Draft<'_, Self>, _: &mut Passage<News>) {
            counter.open().ticks += 1;
        }
    }
    let counter = Campaign::new(CallCounter::default(), 0).unwrap();
    assert_eq!(
        get_failed_check(check_campaign(counter, &[Move::Wait(Span::hours(1))], |_, _, _| ())),
        Check::Campaign
    );
}

/// A ritual whose plan's modifier selects a behaviour: 1 is impure, 2 logs a secret openly, and 3
/// has a choice after a secret roll.
#[derive(Clone, Debug, PartialEq, Eq)]
struct FlawedRitual(i32);

impl Throw for FlawedRitual {
    type Output = Called;

    fn throw(&self, table: &mut impl Table) -> Called {
        thread_local!(static TRIED: Cell<bool> = const { Cell::new(false) });
        if self.0 == 1 && table.choose("next", Next::Stop) == Next::TryAgain {
            return Called(
                if TRIED.replace(true) { Ending::Faithless } else { Ending::Faithful },
                1,
            );
        }
        if table.under(secret("heart"), dice!("1d2"), 1) && self.0 == 2 {
            table.remark("it smirks");
        }
        if self.0 == 3 {
            table.choose("next", Next::Stop);
        }
        Called(Ending::Silence, 1)
    }
}

impl Ritual for FlawedRitual {
    type Summoner = Witch;
    type Demon = Spirit;
    type Plan = Plan;
    type Rulings = NoSwitches;

    const ABOUT: About = About { id: "flawed", ..Calling::ABOUT };

    fn from_valid(inputs: Inputs<'_, Self>) -> Result<Self, Refusal> {
        Ok(Self(inputs.plan.modifier))
    }

    fn specimens() -> [Scenario<Self>; 3] {
        [0, 1, 2].map(|modifier| {
            Scenario::new(Witch::new(6), Spirit::default(), Plan { modifier, ..Plan::default() })
        })
    }

    fn price(&self) -> String {
        String::new()
    }

    fn casting_time(&self) -> CastingTime {
        CastingTime::NotGiven
    }
}

#[test]
fn detects_wrong_best_play_and_a_log_that_reveals_a_secret() {
    let [correct, impure, leaking] = FlawedRitual::specimens().map(|scenario| check(&scenario));
    correct.unwrap();
    assert_eq!(
        [get_failed_check(impure), get_failed_check(leaking)],
        [Check::Best, Check::Secrets]
    );
}

#[test]
fn a_skipped_check_of_best_play_is_reported() {
    let plan = Plan { modifier: 3, ..Plan::default() };
    let scenario = Scenario::<FlawedRitual>::new(Witch::new(6), Spirit::default(), plan);
    assert_eq!(check(&scenario).unwrap().best_play, BestPlayStatus::Undefined);
    assert_eq!(check_procedure(&dice!("1d6")).unwrap().best_play, BestPlayStatus::NotApplicable);
}

record! {
    /// Rolls for an action that JSON changes, or refuses according to a secret.
    struct FlawedCampaigner {} optional {
        /// A secret.
        cursed: bool = false,
        /// It refuses everything.
        idle: bool = false,
    }
}

impl Summoner for FlawedCampaigner {
    fn sheet(&self) -> Sheet {
        Sheet::default()
    }
}

impl Campaigner for FlawedCampaigner {
    const GAME: &'static str = "flawed";
    type Action = Lossy;
    type Event = News;

    fn act(summoner: Draft<'_, Self>, _: &Lossy, stage: &mut Stage<'_, News>) -> Result<(), Halt> {
        let summoner = summoner.open();
        ensure!(!summoner.cursed && !summoner.idle, Forbidden, "action", "no");
        stage.run(&dice!("1d6"), |_| Summary::of(Test::Success)).map(drop)
    }

    fn pass_time(_: Draft<'_, Self>, _: &mut Passage<News>) {}

    fn forget_secrets(summoner: Draft<'_, Self>) {
        summoner.open().cursed = false;
    }
}

#[test]
fn detects_a_campaign_that_loses_data_leaks_or_refuses_everything() {
    let run_check = |cursed, idle, lost| {
        let campaign = Campaign::new(FlawedCampaigner { cursed, idle }, 0).unwrap();
        check_campaign(campaign, &[Move::Act(Lossy { lost })], |_, _, _| ())
    };
    run_check(false, false, false).unwrap();
    assert_eq!(
        [
            run_check(false, false, true),
            run_check(true, false, false),
            run_check(false, true, false)
        ]
        .map(get_failed_check),
        [Check::Saves, Check::Secrets, Check::Runs]
    );
}
