//! Scripts, in every command that takes a scenario.

use serde_json::json;

use crate::Sandbox;

/// A script with `body` for its step.
fn build_script(body: &str) -> String {
    let about = r#"game: "G", plan: #{ n: number(1, 0..=9) }, rulings: #{ die: dice("1d6") }"#;
    let endings = r#"endings: #{ boon: "bound", bane: "loose" }"#;
    format!("fn about() {{ #{{ {about}, {endings} }} }}\nfn step(given, state) {{\n{body}\n}}")
}

#[test]
fn a_new_script_works_in_every_command() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("new rite");
    // It serves on 10 or more from 2d6 + lore - 2.
    assert_eq!(sandbox.run_json("odds rite.rhai")["fate"]["serving"], "1/6");
    assert_eq!(sandbox.run_json("odds rite.rhai --set summoner.lore=3")["fate"]["serving"], "5/18");
    sandbox.write("d12.toml", "calling_dice = '1d12'");
    assert_eq!(sandbox.run_json("odds rite.rhai --rules d12.toml")["fate"]["serving"], "1/4");
    assert_eq!(sandbox.run_json("roll rite.rhai --dice 2+3,bleed,4+5")["fate"], "serving");
    assert_eq!(sandbox.run_json("roll rite.rhai --times 9 --seed 1")["times"], 9);
    // Half the time it bleeds, and then needs 9: 1/6 + 1/2 * 5/18.
    assert_eq!(sandbox.run_json("best rite.rhai --goal control")["value"], "11/36");
    assert_eq!(
        sandbox.run_json("sweep rite.rhai --vary summoner.lore=2..3")[1]["fate"]["serving"],
        "5/18"
    );
    let solve = "solve rite.rhai --vary summoner.lore=0..6 --want control>=50%";
    assert_eq!(sandbox.run_json(solve)["values"], json!([5, 6]));

    let compared = sandbox.run_json("compare --specimens rite.rhai --chart beside.svg");
    assert_eq!(compared[15]["fate"]["serving"], "1/6");
    assert!(sandbox.read("beside.svg").contains("Candle and chalk"));
    let (code, played, _) = sandbox.run("play rite.rhai", "6+6\n");
    assert!(code == Some(0) && played.contains("does one task"), "{played}");
    assert!(sandbox.run_ok("rulings rite.rhai").contains("calling_dice"));
    let schema = sandbox.run_json("schema rite.rhai");
    assert_eq!(schema["properties"]["summoner"]["properties"]["lore"]["maximum"], 6);
    let (code, piped, _) = sandbox.run("odds - --input-format rhai", &sandbox.read("rite.rhai"));
    assert!(code == Some(0) && piped.contains("1/6"), "{piped}");
}

#[test]
fn script_path_is_relative_to_its_scenario() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("new rite");
    std::fs::create_dir(sandbox.directory.path().join("inner")).unwrap();
    sandbox.write("inner/rite.toml", sandbox.run_ok("example rite.rhai"));
    sandbox.assert_refused("odds inner/rite.toml", "error[io]: inner/rite.rhai");
    sandbox.write("inner/rite.rhai", sandbox.read("rite.rhai").replace(">= 10", ">= 12"));
    assert_eq!(sandbox.run_json("odds inner/rite.toml")["fate"]["serving"], "1/36");
}

#[test]
fn new_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("rite.rhai", "mine");
    sandbox.assert_refused("new rite", "error[io]: rite.rhai: exists already");
    assert_eq!(sandbox.read("rite.rhai"), "mine");
    sandbox.assert_refused("new other --from oposed", "Did you mean opposed?");
}

#[test]
fn script_that_exceeds_a_limit_is_refused_by_name() {
    let sandbox = Sandbox::new();
    for body in ["loop {}", "step(given, state)", "again(0)", r#"roll("x", "9999d6")"#, ""] {
        sandbox.write("bad.rhai", build_script(body));
        for command in ["odds", "roll", "best --goal bound", "check", "compare"] {
            sandbox.assert_refused(&format!("{command} bad.rhai"), "bad.rhai");
        }
        sandbox.assert_refused("solve bad.rhai --vary plan.n=0..1 --want bound>0", "bad.rhai");
    }
}

#[test]
fn check_gives_a_command_that_repeats_each_failure() {
    let sandbox = Sandbox::new();
    sandbox.write("d4.toml", "die = '1d4'");
    for (condition, options) in [
        ("given.plan.n == 9", ""),
        (r#"given.plan.n == 9 && given.rulings.die == "1d4""#, " --rules d4.toml"),
        (r#"given.plan.n == 9 && given.rulings.die == "1d8""#, " --set rulings.die=1d8"),
        (r#"given.plan.n == 0 && choose("x", ["stay", "go"], "stay") == "go""#, ""),
    ] {
        let body = format!(r#"if {condition} {{ throw "a flaw"; }} end("boon")"#);
        sandbox.write("rite.rhai", build_script(&body));
        let (code, report, _) = sandbox.run(&format!("check rite.rhai{options}"), "");
        assert!(code == Some(2) && report.contains("Never reached: bane."), "{report}");
        let command = report.lines().find_map(|line| line.trim().strip_prefix("summon ")).unwrap();
        let (code, _, errors) = sandbox.run(command, "");
        assert!(code == Some(2) && errors.contains("a flaw"), "{command}: {errors}");
    }
}

#[test]
fn script_text_is_escaped_in_every_format() {
    let sandbox = Sandbox::new();
    let script = r#"
        const T = "=<script>\x1b[31m\u202e";
        fn about() {
            let endings = #{};
            endings[T] = #{ fate: "bound", words: T };
            #{ game: T, title: T, price: T, time: T, endings: endings, measures: [T + "m"],
               summoner: #{ kind: one_of(T, [T], T) }, plan: #{ n: number(0, 0..=1, T) } }
        }
        fn step(given, state) { roll(T, "1d6"); choose(T, [T, "b"], T); end(T) }"#;
    sandbox.write("rite.rhai", script);
    for command in [
        "odds --chart it.svg",
        "roll --times 9",
        "best --goal bound --chart it.svg",
        "compare --chart it.svg",
        "sweep --vary plan.n=0..1 --chart it.svg",
    ] {
        let render = |format| sandbox.run_ok(&format!("{command} rite.rhai --format {format}"));
        let [text, csv, html] = ["text", "csv", "html"].map(render);
        let svg = sandbox.read("it.svg");
        assert!(text.contains("script"), "{command}: {text}");
        assert!(!csv.split([',', '\n']).any(|it| it.trim_matches('"').starts_with('=')), "{csv}");
        assert!(!html.contains("<script") && !svg.contains("<script"), "{command}");
        assert!(![text, csv, html, svg].concat().contains(['\x1b', '\u{202e}']), "{command}");
    }
}
