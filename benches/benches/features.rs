//! Every feature, through each API that exposes it, on small and large inputs. The variants of a
//! workload are first checked to give the same result.

use std::{fs, hint::black_box, io, path::Path};

use rules_core::{
    Campaigner,
    prelude::*,
    runtime::{Breakdown, Described, Goal, Input, Registry, Sweep},
    view::Viewer,
};
use ruleset_runequest::{
    self as runequest, Binding, BoundDemon, Wizard,
    build::{Blueprint, Build},
};
use ruleset_stormbringer::{self as stormbringer, Class, Servant};
use ruleset_tde as tde;
use serde_json::{Value, json};
use summon_benches::Suite;

const WORKING_DIRECTORY: &str = env!("CARGO_TARGET_TMPDIR");

/// Runs the command in this process, from parsing `line` to formatting, and returns its output.
fn run_command(registry: &Registry, line: &str) -> Vec<u8> {
    let mut output = Vec::new();
    let arguments = ["summon"].into_iter().chain(line.split(' '));
    assert_eq!(
        summon_cli::run_with(registry, arguments, &mut io::empty(), &mut output, &mut io::stderr()),
        0
    );
    output
}

fn run_json(registry: &Registry, line: &str) -> Value {
    serde_json::from_slice(&run_command(registry, &format!("{line} --format json"))).unwrap()
}

/// Times the odds and rolls of `scenario`, and leaves it in `scenario.json` for later workloads.
fn bench_ritual<R: Described>(
    suite: &mut Suite,
    registry: &Registry,
    name: &str,
    scenario: Scenario<R>,
) {
    let json = serde_json::to_string(&scenario).unwrap();
    fs::write("scenario.json", &json).unwrap();
    let load = || registry.prepare(&Input::from_json(black_box(&json)).unwrap()).unwrap();
    let odds = scenario.prepare().unwrap().odds().unwrap().map(Outcome::summary);
    assert_eq!(load().odds().unwrap(), odds);
    assert_eq!(
        run_json(registry, "odds scenario.json")["fate"],
        json!(Breakdown::of(&odds))["fate"]
    );
    let workload = format!("Odds: {name}");
    suite.measure(&workload, "typed", || black_box(&scenario).prepare().unwrap().odds().unwrap());
    suite.measure(&workload, "run time, from JSON", || load().odds().unwrap());
    suite.measure(&workload, "command", || run_command(registry, "odds scenario.json"));

    let (typed, dynamic, mut rng) = (scenario.prepare().unwrap(), load(), Seeded::new(1));
    let logs = (0..100).map(|_| typed.perform_logged(&mut rng).unwrap().1.answers());
    let longest = logs.max_by_key(Vec::len).unwrap();
    let rolled = typed.perform(&mut Seeded::new(2)).unwrap().summary();
    assert_eq!(dynamic.perform(&mut Seeded::new(2)).unwrap(), rolled);
    assert_eq!(typed.replay(&longest).unwrap().finished().unwrap().1.answers(), longest);
    let workload = format!("Roll: {name}");
    suite.measure(&workload, "typed", || typed.perform(&mut rng).unwrap());
    suite.measure(&workload, "run time", || dynamic.perform(&mut rng).unwrap());
    suite.measure(&workload, "typed replay of a long roll", || typed.replay(&longest).unwrap());
}

/// Times each campaign operation for `summoner`, with `action` as the action.
fn bench_campaign<S: Campaigner<Action: schemars::JsonSchema>>(
    suite: &mut Suite,
    registry: &Registry,
    name: &str,
    summoner: S,
    action: S::Action,
) {
    let campaign = Campaign::new(summoner, 1).unwrap();
    let (save, action_json) =
        (serde_json::to_string(&campaign).unwrap(), serde_json::to_string(&action).unwrap());
    let open = || registry.open(&Input::from_json(&save).unwrap()).unwrap();
    let (mut typed, mut dynamic) = (campaign.clone(), open());
    typed.act(&action).unwrap();
    dynamic.act(&Input::from_json(&action_json).unwrap()).unwrap();
    assert_eq!(serde_json::from_str::<Campaign<S>>(&dynamic.save().unwrap()).unwrap(), typed);
    let workload = format!("Campaign: {name}");
    suite.measure(&workload, "copy and act", || campaign.clone().act(&action).unwrap());
    suite.measure(&workload, "copy and pass an hour", || {
        campaign.clone().pass_time(Span::hours(1)).unwrap()
    });
    suite.measure(&workload, "copy and pass a year", || {
        campaign.clone().pass_time(Span::days(365)).unwrap()
    });
    suite.measure(&workload, "copy and undo", || typed.clone().undo().unwrap());
    suite.measure(&workload, "legal actions", || campaign.actions(Viewer::Gm).unwrap());
    suite.measure(&workload, "the players' view", || campaign.for_player());
    suite.measure(&workload, "save", || serde_json::to_string(&campaign).unwrap());
    suite.measure(&workload, "load", || serde_json::from_str::<Campaign<S>>(&save).unwrap());
    suite.measure(&workload, "run time: load, act and save", || {
        let mut dynamic = open();
        dynamic.act(&Input::from_json(&action_json).unwrap()).unwrap();
        dynamic.save().unwrap()
    });
}

fn bench_best_play_careers_and_scripts(suite: &mut Suite, registry: &Registry) {
    let scenario = Input::from_json(&fs::read_to_string("scenario.json").unwrap()).unwrap();
    let (ritual, text) = (registry.prepare(&scenario).unwrap(), "bound-5*loose-0.5*pow_damage");
    let (goal, line) =
        (Goal::parse(text, &*ritual).unwrap(), format!("best scenario.json --goal {text}"));
    assert_eq!(run_json(registry, &line)["value"], json!(ritual.best(&goal).unwrap().value));
    suite.measure("Best play: runequest", "run time", || ritual.best(&goal).unwrap().value);
    suite.measure("Best play: runequest", "command", || run_command(registry, &line));

    let line = "career scenario.json --rites 12 --runs 1000 --seed 1 --release";
    suite.measure("Career: 12 RuneQuest rites, 1,000 runs", "command", || {
        run_command(registry, line)
    });

    fs::write("pool.rhai", include_str!("../../ruleset-script/gallery/hit-pool.rhai")).unwrap();
    for line in ["odds pool.rhai", "roll pool.rhai --seed 1 --times 1000"] {
        suite.measure(&format!("Script: {line}"), "command", || run_command(registry, line));
    }
}

fn main() {
    let mut suite = Suite::new(Path::new(WORKING_DIRECTORY).join("features"));
    let registry = &summon_cli::built_in();
    std::env::set_current_dir(WORKING_DIRECTORY).unwrap();
    fn get_middle_specimen<R: Ritual>() -> Scenario<R> {
        R::specimens()[1].clone()
    }

    bench_ritual(
        &mut suite,
        registry,
        "darkcountry",
        get_middle_specimen::<ruleset_darkcountry::Conjuring>(),
    );
    bench_ritual(&mut suite, registry, "psy", get_middle_specimen::<ruleset_psy::Summoning>());
    bench_ritual(&mut suite, registry, "tde", get_middle_specimen::<tde::Invocation>());
    bench_ritual(
        &mut suite,
        registry,
        "stormbringer",
        get_middle_specimen::<stormbringer::Summoning>(),
    );
    bench_ritual(
        &mut suite,
        registry,
        "elemental",
        get_middle_specimen::<stormbringer::elemental::Summoning>(),
    );
    bench_ritual(
        &mut suite,
        registry,
        "lord",
        get_middle_specimen::<stormbringer::lord::Summoning>(),
    );
    let mut many_demons = get_middle_specimen::<stormbringer::Summoning>();
    (many_demons.summoner.cha, many_demons.summoner.bound) =
        (70, (1..=30).map(|pow| Servant::new(Class::Combat, pow)).collect());
    bench_ritual(&mut suite, registry, "30 bound demons", many_demons.clone());
    let mut many_attempts = get_middle_specimen::<Binding>();
    (many_attempts.summoner.manipulation_limit, many_attempts.summoner.reserve_pow) = (70, 100);
    bench_ritual(&mut suite, registry, "70 attempts, reserve 100", many_attempts);
    bench_ritual(&mut suite, registry, "runequest", get_middle_specimen::<Binding>());

    let scenario = Input::from_json(&fs::read_to_string("scenario.json").unwrap()).unwrap();
    let axes = ["summoner.wizardry=21..120", "summoner.pow=10..29"];
    let sweep =
        Sweep::new(registry, scenario, axes.map(|axis| axis.parse().unwrap()).into()).unwrap();
    let sweep_reply =
        run_json(registry, &format!("sweep scenario.json --vary {} --vary {}", axes[0], axes[1]));
    for (index, point) in sweep.run().unwrap().into_iter().enumerate() {
        assert_eq!(sweep_reply[index]["fate"], json!(point.result.unwrap())["fate"]);
    }
    let workload = "Sweep: 2,000 RuneQuest points";
    suite.measure(workload, "run time, one thread", || sweep.run().unwrap());
    for format in ["json", "csv", "text", "html"] {
        let line =
            format!("sweep scenario.json --vary {} --vary {} --format {format}", axes[0], axes[1]);
        suite.measure(workload, &format!("command, {format}"), || run_command(registry, &line));
    }
    let line = format!("sweep scenario.json --vary {} --vary {} --format json", axes[1], axes[0]);
    suite.measure(workload, "command, json, axes swapped", || run_command(registry, &line));
    suite.measure("Compare the specimens", "run time", || registry.specimens().unwrap());
    suite.measure("Compare the specimens", "command", || run_command(registry, "compare"));
    suite.measure("Compare the specimens", "command, with a chart", || {
        run_command(registry, "compare --format html")
    });

    let mut rng = Seeded::new(1);
    let mut build =
        |rank, wizardry| Build::generate(&Blueprint::new(rank, wizardry), &mut rng).unwrap();
    suite.measure("Build a demon", "rank 1", || build(1, 50));
    suite.measure("Build a demon", "rank 4, Wizardry 900", || build(4, 900));
    suite.measure("Build a demon", "command", || {
        run_command(registry, "demon --rank 4 --wizardry 900 --seed 1")
    });

    let (mage, call) = get_middle_specimen::<tde::Invocation>().split();
    let pacts = vec![tde::Pact::new(tde::Creature::gotongi(), 5)];
    bench_campaign(
        &mut suite,
        registry,
        "tde, one pact",
        tde::Mage { pacts, ..mage },
        tde::Action::Cast(call),
    );
    let (sorcerer, call) = many_demons.split();
    bench_campaign(
        &mut suite,
        registry,
        "stormbringer, 30 demons",
        sorcerer,
        stormbringer::Action::Cast(call),
    );
    let bound = (0..300)
        .map(|_| BoundDemon { build: Some(build(3, 100).into()), ..BoundDemon::default() })
        .collect();
    let cast = runequest::Action::Cast(get_middle_specimen::<Binding>().split().1);
    bench_campaign(
        &mut suite,
        registry,
        "runequest, 300 built demons",
        Wizard { bound, ..Wizard::new(19, 76, 400) },
        cast,
    );
    bench_best_play_careers_and_scripts(&mut suite, registry);
    suite.print_report();
}
