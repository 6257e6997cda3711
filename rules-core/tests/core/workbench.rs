//! Type-erased rituals, expressions, comparisons and sweeps.

use rules_core::{
    Budget, Code, Fate, Harm, Outcome, Probability, Procedure, Seeded,
    engine::{Answer, Fraction, driver::Feed},
    runtime::{
        ask::{BestReply, BestRequest, Request},
        *,
    },
    view::Viewer,
};
use serde_json::json;

use crate::{chance, loader::get_refusal_key, refused, toy::*};

fn prepare_example(settings: &[(&str, &str)]) -> Box<dyn AnyRitual> {
    let mut input = Input::from_toml(EXAMPLE).unwrap();
    settings.iter().for_each(|(path, value)| input.set(path, value).unwrap());
    registry().prepare(&input).unwrap()
}

fn create_sweep<'a>(
    registry: &'a Registry,
    axes: &[&str],
) -> Result<Sweep<'a>, rules_core::Refusal> {
    Sweep::new(
        registry,
        Input::from_toml(EXAMPLE)?,
        axes.iter().map(|axis| axis.parse()).collect::<Result<_, _>>()?,
    )
}

#[test]
fn an_erased_ritual_gives_the_same_results_as_the_typed_one() {
    let (erased, typed) = (prepare_example(&[]), scenario(6).prepare().unwrap());
    for seed in 0..10 {
        let (called, log) = typed.perform_logged(&mut Seeded::new(seed)).unwrap();
        let (outcome, erased_log) = erased.perform_logged(&mut Seeded::new(seed)).unwrap();
        assert_eq!(
            (&outcome.summary, &outcome.detail, &erased_log),
            (&called.summary(), &json!(called.detail()), &log)
        );
        assert_eq!(outcome.appearance, Viewer::Players.outcome(&*called));
        assert_eq!(erased.perform(&mut Seeded::new(seed)).unwrap(), called.summary());
        assert_eq!(
            erased.procedure().play(Feed::reusing(&log), None).unwrap().finished().unwrap().0,
            outcome
        );
    }
    assert_eq!(erased.resolve(&[6, 1]).unwrap().0.summary.fate, Some(Fate::Loose));
    assert!(erased.rests_on().iter().map(|ruling| &ruling.id).eq(["b"]));
    assert_eq!(erased.options_after(&[7.into()]).unwrap().len(), 2);
    let get_player_odds = |answers: [i32; 2]| {
        let log = erased.replay(&answers.map(Answer::from)).unwrap().log;
        erased.procedure().odds_from(&log, &mut Budget::default(), Viewer::Players).unwrap()
    };
    assert_eq!(get_player_odds([6, 1]), get_player_odds([6, 4]));
    assert_eq!(
        (erased.price(), erased.sheets()[0].to_string()),
        ("1 candle".into(), "candles 3".into())
    );
}

#[test]
fn a_tally_counts_the_rolls_of_its_seed() {
    let (typed, mut rng) = (scenario(6).prepare().unwrap(), Seeded::new(4));
    let rolls = Vec::from_iter((0..500).map(|_| *typed.perform(&mut rng).unwrap()));
    let count = |test: fn(&&Called) -> bool| rolls.iter().filter(test).count() as u64;
    let [gm_tally, player_tally] = [Viewer::Gm, Viewer::Players].map(|viewer| {
        prepare_example(&[]).procedure().tally(&mut Seeded::new(4), 500, viewer, &drop).unwrap()
    });
    assert_eq!(gm_tally.fate[&Fate::Loose], count(|roll| roll.0 == Ending::Faithless));
    assert_eq!(gm_tally.harm[&Harm::Passing], count(|roll| roll.1 == 2));
    assert_eq!(
        (player_tally.fate[&Fate::Bound], player_tally.fate.len()),
        (count(|roll| roll.0 != Ending::Silence), 2)
    );
    for times in [0, MAX_TIMES + 1] {
        assert_eq!(
            refused(prepare_example(&[]).procedure().tally(&mut rng, times, Viewer::Gm, &drop)).1,
            "times"
        );
    }
}

#[test]
fn a_breakdown_has_the_documented_json() {
    let odds = Breakdown::of(&prepare_example(&[("plan.after_a_miss", "stop")]).odds().unwrap());
    let expected = json!({
        "fate": { "absent": "7/12", "loose": "5/48", "bound": "5/16" },
        "harm": { "none": "1/1" },
        "measures": { "tries": { "1": "1/1" } },
        "outcomes": [
            { "order": 0, "result": "faithful", "words": "It is true.", "probability": "5/16" },
            { "order": 1, "result": "faithless", "words": "It is false.", "probability": "5/48" },
            { "order": 2, "result": "silence", "words": "Nothing comes.", "probability": "7/12" },
        ],
    });
    assert_eq!(json!(odds), expected);
}

#[test]
fn two_scenarios_are_compared() {
    let specimens = registry().specimens().unwrap();
    assert!(specimens.iter().map(|column| &column.label).eq([
        "candle novice",
        "candle adept",
        "candle master"
    ]));
    let headline = json!({ "comes": "95/144", "control": "95/192", "loose": "95/576", "passing": "7/12", "lasting": "0/1" });
    assert_eq!(json!(specimens[1].odds.headline()), headline);

    let changed = prepare_example(&[
        ("plan.after_a_miss", "stop"),
        ("demon.weight", "2"),
        ("summoner.spirits", "[{name = 'Imp', stay = 5}, 'Mane']"),
    ]);
    let inputs =
        Vec::from_iter(changed.inputs().into_iter().map(|(path, value)| format!("{path}={value}")));
    assert_eq!(
        inputs,
        [
            "summoner.steady_nerve=6",
            "summoner.spirits=[name Imp stay 5; name Mane]",
            "demon.weight=2",
            "plan.after_a_miss=stop"
        ]
    );
    assert_eq!(
        changed.scenario()["summoner"]["spirits"][1],
        json!({ "name": "Mane", "stay": 0, "is_false": false })
    );

    let difference = specimens[1].difference(&Column::new("timid", changed).unwrap()).unwrap();
    assert_eq!(
        json!(difference.inputs[..2]),
        json!([{ "name": "demon.weight", "from": null, "to": "2" }, { "name": "plan.after_a_miss", "from": "try-again", "to": "stop" }])
    );
    let chances = Vec::from_iter(
        difference.chances.iter().map(|change| format!("{} {}", change.name, change.by())),
    );
    assert_eq!(chances, ["absent 35/144", "loose -35/576", "bound -35/192", "passing harm -7/12"]);
    assert_eq!(difference.means[0].by().to_string(), "-7/12");
}

#[test]
fn conditions_and_wants_are_parsed_and_evaluated() {
    let ritual = prepare_example(&[]);
    let odds = ritual.odds().unwrap();
    for (text, expected) in [
        ("Absent", "49/144"),
        ("not absent", "95/144"),
        ("comes", "95/144"),
        ("control", "95/192"),
        ("passing", "7/12"),
        ("faithless", "95/576"),
        ("loose OR bound", "95/144"),
        ("tries<2", "5/12"),
        ("tries <= 1", "5/12"),
        ("tries=2", "7/12"),
        ("tries==2", "7/12"),
        ("tries!=2", "5/12"),
        ("tries!=1", "7/12"),
        ("tries>=1", "1"),
        ("tries>1", "7/12"),
        ("tries<=2", "1"),
    ] {
        let condition = Condition::parse(text, &*ritual).unwrap();
        assert_eq!(odds.chance(|outcome| condition.holds(outcome)), chance(expected), "{text}");
    }
    for (text, expected_code) in [
        ("", Code::Invalid),
        ("bonud", Code::Unknown),
        ("trys>1", Code::Unknown),
        ("tries>x", Code::Invalid),
        ("tries=>1", Code::Invalid),
        ("absent or ", Code::Invalid),
    ] {
        assert_eq!(refused(Condition::parse(text, &*ritual)), (expected_code, "".into()), "{text}");
    }
    let evaluate_want = |text| {
        Want::parse(text, &*ritual)
            .map(|want| want.met_by(&odds).map(|reached| reached.to_string()))
    };
    assert_eq!(
        [
            evaluate_want("tries>1 >= 7/12"),
            evaluate_want("tries>1 > 7/12"),
            evaluate_want("mean(tries)<2")
        ],
        [Ok(Some("7/12".into())), Ok(None), Ok(Some("19/12".into()))]
    );
    assert_eq!(get_refusal_key(evaluate_want("bound")), "runtime.invalid_want");
    assert_eq!(refused(evaluate_want("bound>=80")), (Code::OutOfRange, "".into()));
    assert_eq!(refused(evaluate_want("mean(x)>1")), (Code::Unknown, "".into()));
}

#[test]
fn an_axis_is_parsed_from_ranges_and_lists() {
    let parse_values = |text: &str| text.parse::<Axis>().map(|axis| json!(axis.values));
    assert_eq!(
        parse_values("a = 1..=2, 7, true,stop,[x, y],{a = 1, b = 2},3..3"),
        Ok(json!([1, 2, 7, true, "stop", "[x, y]", "{a = 1, b = 2}", 3]))
    );
    assert!(parse_values("a=1..100000").is_ok());
    for (text, expected_key) in [
        ("a", "runtime.invalid_axis"),
        ("a=", "runtime.invalid_axis"),
        ("a=1,,2", "runtime.invalid_axis"),
        ("a=2..1", "runtime.descending_range"),
        ("a=1..x", "runtime.invalid_range"),
        ("a=0..100000", "runtime.too_many_points"),
        ("a=0,1..100000", "runtime.too_many_points"),
        ("a=-2147483648..2147483647", "runtime.too_many_points"),
    ] {
        assert_eq!(get_refusal_key(parse_values(text)), expected_key, "{text}");
    }
}

#[test]
fn a_sweep_needs_one_or_two_disjoint_axes() {
    let registry = registry();
    for (axes, expected_key) in [
        (&[][..], "runtime.axis_count_out_of_range"),
        (&["a=1", "b=1", "c=1"], "runtime.axis_count_out_of_range"),
        (&["a.b=1", "A.B=2"], "runtime.overlapping_axes"),
        (&["a.b=1", "a=2"], "runtime.overlapping_axes"),
        (&["a=1..1000", "b=1..101"], "runtime.point_count_out_of_range"),
    ] {
        assert_eq!(get_refusal_key(create_sweep(&registry, axes)), expected_key, "{axes:?}");
    }
    assert!(create_sweep(&registry, &["a.b=1", "a.bc=2"]).is_ok());
}

#[test]
fn a_sweep_keeps_refused_points_but_fails_on_unknown_names() {
    let registry = registry();
    let grid =
        create_sweep(&registry, &["Summoner.Steady-Nerve=11..13", "summoner.candles=0,1"]).unwrap();
    let points = grid.run().unwrap().into_iter().map(|point| {
        (
            json!(point.inputs),
            point.result.map(|odds| odds.fate(Fate::Absent)).map_err(|error| error.code()),
        )
    });
    let expected = [
        ([11, 0], Err(Code::Forbidden)),
        ([11, 1], Ok(chance("1/1296"))),
        ([12, 0], Err(Code::Forbidden)),
        ([12, 1], Ok(Probability::ZERO)),
        ([13, 0], Err(Code::OutOfRange)),
        ([13, 1], Err(Code::OutOfRange)),
    ];
    assert!(points.eq(expected.map(|(inputs, result)| (json!(inputs), result))));
    assert_eq!(grid.point_count(), 6);
    for (axis, expected_code, expected_field) in [
        ("summoner.nerv=1..3", Code::Unknown, "summoner.nerv"),
        ("plan.after_a_miss=stop,stpo", Code::Unknown, "plan.after_a_miss"),
        ("summoner.candles=many", Code::Invalid, "summoner.candles"),
    ] {
        let result = create_sweep(&registry, &[axis]).unwrap().run();
        assert_eq!(refused(result), (expected_code, expected_field.into()));
    }
    let invalid_scenario = Input::from_toml(&EXAMPLE.replace('6', "66")).unwrap();
    let axes = vec!["plan.modifier=1".parse().unwrap()];
    let result = Sweep::new(&registry, invalid_scenario, axes).unwrap().run();
    assert_eq!(refused(result), (Code::OutOfRange, "summoner.steady_nerve".into()));
}

#[test]
fn solving_tries_every_value() {
    let registry = registry();
    let sweep = create_sweep(&registry, &["summoner.steady_nerve=12,1,2,11"]).unwrap();
    assert_eq!(
        sweep.solve("absent<1%").unwrap(),
        [(vec![json!(12)], Fraction::from(0)), (vec![json!(11)], chance("1/1296").into())]
    );
    assert_eq!(refused(sweep.solve("absnet<1%")).1, "want");
}

#[test]
fn a_best_reply_splits_its_advice_in_json_and_round_trips() {
    let subject = Input::from_toml(EXAMPLE).unwrap().into();
    let request = BestRequest { subject, goal: "bound".into() };
    let reply = request.ask(&registry(), &Serial).unwrap();
    let json = json!(reply);
    assert!(json["advice"][0].as_object().unwrap().keys().eq(["choice", "maxims", "complete"]));
    assert!(json["policy"][0].as_object().unwrap().keys().eq(["choice", "when", "option"]));
    assert_eq!(serde_json::from_value::<BestReply>(json).unwrap(), reply);
}

#[test]
fn a_tally_under_best_play_counts_the_rolls_of_its_seed() {
    let ritual = prepare_example(&[]);
    let best = ritual.best(&Goal::parse("bound", &*ritual).unwrap()).unwrap();
    // This is more than one batch of rolls.
    let (roll_count, mut rng, mut expected) = (5000, Seeded::new(4), Tally::default());
    for _ in 0..roll_count {
        let summary = best.procedure.perform(&mut rng).unwrap();
        *expected.fate.entry(summary.fate.unwrap()).or_default() += 1;
        *expected.harm.entry(summary.harm).or_default() += 1;
    }
    let tally = best.procedure.tally(&mut Seeded::new(4), roll_count, Viewer::Gm, &drop);
    assert_eq!(tally, Ok(expected));
}
