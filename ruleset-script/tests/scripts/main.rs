//! Scripts, through the registry.

mod answers;
mod errors;
mod guards;
mod policies;
mod secrets;
mod survey;

use rules_core::{
    Odds, Refusal, Summary,
    runtime::{Input, Prepared, Registry},
};
use ruleset_script::Script;

fn registry(source: &str) -> Result<Registry, Refusal> {
    let mut registry = Registry::default();
    registry.add_rulebook(Script::new("rite.rhai", source)?);
    Ok(registry)
}

/// `set` is settings such as `plan.n=2`, parted by spaces.
fn scenario(ritual: &str, set: &str) -> Input {
    let mut scenario = Input::from_toml(&format!("ritual = '{ritual}'")).unwrap();
    for (path, value) in set.split_whitespace().map(|it| it.split_once('=').unwrap()) {
        scenario.set(path, value).unwrap();
    }
    scenario
}

fn prepare(source: &str, set: &str) -> Prepared {
    registry(source)?.prepare(&scenario("rite.rhai", set))
}

fn odds(source: &str, set: &str) -> Result<Odds<Summary>, Refusal> {
    prepare(source, set)?.odds()
}

#[track_caller]
fn chance(source: &str, set: &str, ending: &str) -> String {
    odds(source, set).unwrap().chance(|it| it.result.name == ending).to_string()
}

/// A script whose step begins on line 2, and has `body` on line 3.
fn stepping(body: &str) -> String {
    let about = r#"game: "G", plan: #{ coins: number(1, 0..=9) }, measures: ["blood"]"#;
    let endings = r#"endings: #{ boon: "bound", bane: "loose" }"#;
    format!("fn about() {{ #{{ {about}, {endings} }} }}\nfn step(given, state) {{\n{body}\n}}")
}

fn gallery(name: &str) -> &'static str {
    ruleset_script::GALLERY.iter().find(|it| it.0 == name).unwrap().1
}
