//! Changes to a save are atomic and serialized, and leave it loadable.

use std::fs;

use serde_json::json;

use crate::Sandbox;

const WAIT: &str = "campaign wait save.json --minutes 1";

#[test]
fn forty_concurrent_waits_all_apply() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("psy.toml --at 00:00");
    for child in Vec::from_iter((0..40).map(|_| sandbox.build_command(WAIT).spawn().unwrap())) {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    assert_eq!(sandbox.read_save()["clock"]["now"], 40);
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_leaves_the_save_unchanged() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("psy.toml");
    let saved = sandbox.read("save.json");
    for line in [
        WAIT,
        "campaign edit save.json level=2",
        "campaign act save.json {cast={demon={rank='lesser'}}}",
        "campaign start psy.toml new.json",
    ] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let output = sandbox.build_command(line).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert!(output.stderr.starts_with(b"error[io]"), "{line}");
        assert_eq!(sandbox.read("save.json"), saved, "{line}");
    }
    assert!(!sandbox.directory.path().join("new.json").exists());
}

#[test]
fn a_read_only_save_is_shown_but_not_replaced() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("psy.toml");
    let (saved, path) = (sandbox.read("save.json"), sandbox.directory.path().join("save.json"));
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    sandbox.assert_refused(WAIT, "error[io]: save.json: is read-only");
    assert_eq!(sandbox.read("save.json"), saved);
    assert!(sandbox.run_ok("campaign show save.json").contains("day 1, 06:00"));
}

#[test]
fn save_stays_valid_when_a_feigning_demon_departs_with_1000_lurking() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("tde.toml");
    sandbox.run_action(
        "{cast={demon={name='Ash',kind='lesser-demon',invocation_difficulty=0}}} --dice 20,20,2,15",
    );
    sandbox.run_action("{order={demon='Ash',order={search={hours=2}}}}");
    let mut save = sandbox.read_save();
    save["summoner"]["lurking"] = (0..1000).map(|number| format!("Imp {number}")).collect();
    sandbox.write("save.json", save.to_string());
    assert!(sandbox.run_ok("campaign wait save.json --hours 3").contains("Ash departs"));
    assert_eq!(sandbox.run_json("campaign show save.json")["demons"], json!([]));
}

#[test]
fn a_save_made_mid_ritual_can_be_cancelled() {
    let sandbox = Sandbox::new();
    let save = json!({
        "version": 1,
        "game": "psy",
        "clock": { "now": 360, "sunrise": 360, "sunset": 1080 },
        "generator": "0123456789abcdef0123456789abcdef",
        "summoner": {
            "psy": 13, "level": 1, "con": 12, "name": "", "bound": [], "con_lost": 0, "recovery": 0,
        },
        "pending": {
            "action": { "cast": {
                "demon": { "rank": "lesser", "name": "" },
                "plan": { "con_sacrificed": 2, "modifier": 0 },
                "rulings": { "quick_casting": false },
            } },
            "answers": [],
        },
    });
    sandbox.write("save.json", save.to_string());
    sandbox.assert_refused(WAIT, "finish or cancel it first");
    sandbox.run_ok("campaign cancel save.json");
    let after = sandbox.read_save();
    assert_eq!([&after["pending"], &after["summoner"]["con_lost"]], [&json!(null), &json!(0)]);
    assert_eq!(after["generator"], save["generator"]);
    sandbox.assert_refused("campaign cancel save.json", "error[out-of-turn]");
    assert_eq!(sandbox.run_ok(WAIT), "It is day 1, 06:01.\n");
}

#[test]
fn a_start_refuses_a_setting_that_it_would_not_use() {
    let sandbox = Sandbox::new();
    for path in ["plan.modifier", "sumoner.psy"] {
        sandbox.assert_refused(
            &format!("campaign start psy.toml save.json --set {path}=5"),
            &format!("error[not-applicable]: psy.toml: {path}: "),
        );
    }
    sandbox.start_campaign("psy.toml --set Summoner.PSY=5");
    assert_eq!(sandbox.read_save()["summoner"]["psy"], 5);
}
