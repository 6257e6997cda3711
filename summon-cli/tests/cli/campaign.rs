//! The `campaign` subcommands.

use crate::Sandbox;

#[test]
fn campaign_commands_persist_to_the_save() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("campaign start tde.toml save.json --seed 1");
    sandbox
        .assert_refused("campaign start psy.toml save.json", "error[repeated]: save.json: exists");
    let cast = "{cast={demon={name='Ash',kind='lesser-demon',invocation_difficulty=0}}}";
    assert_eq!(
        sandbox.run_json(&format!("campaign odds save.json {cast}"))["harm"]["lasting"],
        "87/80000"
    );

    let saved = sandbox.read("save.json");
    sandbox.assert_refused(&format!("campaign act save.json {cast} --dice 20,20"), "too few");
    sandbox.assert_refused(
        "campaign act save.json {order={demon='Ash',order='labour'}}",
        "is unknown",
    );
    sandbox.assert_refused("campaign wait save.json --days 4294967295", "1,000 years");
    sandbox.assert_refused("campaign finish save.json", "none is in progress");
    assert_eq!(sandbox.read("save.json"), saved);

    let player_output = sandbox
        .run_ok(&format!("campaign act save.json {cast} --dice 20,20,2,15 --player"))
        + sandbox.run_ok("campaign show save.json --player").as_str();
    assert!(
        player_output.contains("owing 2 services")
            && !player_output.contains("feign")
            && !player_output.contains("[GM]"),
        "{player_output}"
    );
    assert!(sandbox.run_ok("campaign show save.json").contains("feigning"));
    assert_eq!(
        sandbox.run_ok("campaign wait save.json --hours 23 --minutes 60"),
        "day 1, 18:00: Ash departs.\nIt is day 2, 06:30.\n"
    );

    assert!(
        sandbox
            .run_ok("campaign edit save.json arcane_energy=77 summoner.name=Rohal")
            .contains("Rohal\nCourage 14")
    );
    assert!(sandbox.run_ok("campaign show save.json").contains("AE 77"));

    sandbox.write("save.json", saved.replace("\"version\":", "\"version\":99"));
    sandbox.assert_refused("campaign show save.json", "error[newer-save]: save.json: version");
}

#[test]
fn rituals_of_one_game_share_a_campaign() {
    let started = Sandbox::new()
        .run_json("campaign start stormbringer-lord.toml save.json --at 22:30 --sunset 16:00");
    assert_eq!(started["game"], "stormbringer");
    assert_eq!(started["clock"], serde_json::json!({ "now": 1350, "sunrise": 360, "sunset": 960 }));
}
