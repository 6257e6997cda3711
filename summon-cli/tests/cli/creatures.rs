//! The bestiary, and `demon.from`.

use serde_json::{Value, json};

use crate::Sandbox;

fn list_creatures(sandbox: &Sandbox, game: &str) -> Vec<Value> {
    sandbox.run_json(&format!("bestiary {game}")).as_array().unwrap().clone()
}

#[test]
fn bestiary_lists_the_creatures_of_the_sources() {
    let sandbox = Sandbox::new();
    let difficulties = list_creatures(&sandbox, "tde")
        .into_iter()
        .map(|it| json!([it["name"], it["demon"]["invocation_difficulty"]]));
    assert_eq!(
        Value::from_iter(difficulties),
        json!([
            ["Gotongi", 0],
            ["Heshthot", -3],
            ["Irrhalk", -4],
            ["Fire spirit", -1],
            ["Fire djinn", -3]
        ])
    );
    assert_eq!(
        list_creatures(&sandbox, "darkcountry")[0]["demon"],
        json!({"name": "Valax", "hit_dice": 13})
    );
    let creatures = list_creatures(&sandbox, "stormbringer");
    let count_kind = |kind| creatures.iter().filter(|it| it["demon"]["kind"] == kind).count();
    assert_eq!(
        ["elemental-ruler", "beast-lord", "law-lord", "chaos-lord"].map(count_kind),
        [4, 15, 3, 20]
    );
    assert_eq!(list_creatures(&sandbox, "stormbringer-lord").len(), 42);
    assert!(sandbox.run_ok("bestiary runequest").contains("quasit"));
    sandbox.assert_refused("bestiary tdee", "Did you mean tde?");
}

#[test]
fn explicit_fields_override_those_of_demon_from() {
    let sandbox = Sandbox::new();
    let odds = |demon: &str| sandbox.run_json(&format!("odds tde.toml --set demon={demon}"));
    assert_eq!(odds("{from='HESHTHOT'}"), sandbox.run_json("odds tde.toml"));
    assert_eq!(
        odds("{from='gotongi',Invocation-Difficulty=-3,name='Heshthot'}"),
        sandbox.run_json("odds tde.toml")
    );
    let door = "odds stormbringer.toml --set summoner.skills.protection=50 \
                --set demon={from='demon-door',traits={form='oak'}}";
    assert!(["barrier", "oak"].iter().all(|it| sandbox.run_ok(door).contains(it)));
    sandbox.assert_refused(
        "odds tde.toml --set demon.from=heshtot",
        "demon.from: \"heshtot\" is unknown",
    );
    sandbox.assert_refused("odds tde.toml --set demon.from=[]", "demon.from: must be text");
    sandbox
        .assert_refused("odds tde.toml --set demon={from='gotongi',FROM='irrhalk'}", "given twice");
}

#[test]
fn fields_missing_from_the_bestiary_are_required() {
    let sandbox = Sandbox::new();
    for ritual in ["darkcountry", "psy", "tde", "runequest"] {
        for creature in list_creatures(&sandbox, ritual) {
            let name = creature["name"].as_str().unwrap().replace(' ', "~");
            let odds = format!("odds {ritual}.toml --set plan={{}} --set demon={{from='{name}'}}");
            if let Some(field) = creature["needs"][0].as_str() {
                sandbox.assert_refused(&odds, &format!("demon.{field}: is required"));
                sandbox.run_ok(&format!("{odds} --set demon.{field}=4"));
            } else {
                sandbox.run_ok(&odds);
            }
        }
    }
}

#[test]
fn cast_accepts_a_bestiary_creature() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("tde.toml");
    assert!(
        sandbox
            .run_action("{Cast={demon={from='heshthot'}}} --dice 5,5,5")
            .contains("Heshthot comes")
    );
    sandbox.assert_refused("campaign act save.json {cast={demon={from='imp'}}}", "cast.demon.from");
    sandbox.start_campaign("stormbringer-lord.toml");
    sandbox.run_action("{cast-lord={demon={from='balo'},plan={human_sacrifices=1}}} --dice 1");
    assert_eq!(sandbox.read_save()["summoner"]["bonds"], json!(["Balo"]));

    let schema = sandbox.run_json("schema tde");
    assert_eq!(schema["properties"]["demon"]["properties"]["from"]["enum"][1], "Heshthot");
    assert!(sandbox.run_ok("schema stormbringer --actions").contains("Xiombarg"));
}

#[test]
fn a_sweep_of_creatures_does_not_list_the_first_ones_fields_as_fixed() {
    let text = Sandbox::new().run_ok("sweep runequest --vary demon.from=imp,lord --width 300");
    assert!(text.contains("strictures 2") && !text.contains("rank 1"), "{text}");
}
