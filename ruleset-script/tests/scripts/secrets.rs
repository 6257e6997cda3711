//! What the players see of harm and measures.

use rules_core::{Harm, Summary, engine::driver::Feed, view::Viewer};

use crate::{prepare, registry};

/// A script that rolls an open d4 and then a secret d2, on which a 1 is a lie.
fn build_script(about: &str, truth: &str, lie: &str) -> String {
    format!(
        r#"fn about() {{ #{{
            game: "G", measures: ["blood", "years"], {about}
            endings: #{{ swears: "serving", lies: #{{ fate: "loose", seems: "swears" }} }},
        }} }}
        fn step(given, state) {{
            let gift = roll("gift", "1d4");
            if under(secret("heart"), "1d2", 1) {{ return end("lies", {lie}); }}
            end("swears", {truth})
        }}"#
    )
}

/// What the players see after a gift of 1, which must be the same for a lie as for the truth.
#[track_caller]
fn get_appearance(script: &str) -> Summary {
    let ritual = prepare(script, "").unwrap();
    let [lie, truth] = [1, 2].map(|heart| {
        let answers = [1.into(), heart.into()];
        let progress = ritual.procedure().play(Feed::new(&answers), None).unwrap();
        progress.finished().unwrap().0.appearance
    });
    assert_eq!(lie, truth);
    lie
}

fn list_measures(summary: &Summary) -> Vec<(&str, i32)> {
    summary.measures.iter().collect()
}

#[test]
fn what_can_differ_is_hidden_for_both_endings() {
    let (truth, lie) =
        (r#"#{ blood: 1, years: gift, harm: "passing" }"#, r#"#{ blood: 9, years: gift }"#);
    let seen = get_appearance(&build_script("", truth, lie));
    assert_eq!((seen.harm, list_measures(&seen)), (Harm::None, vec![("years", 1)]));
}

#[test]
fn a_measure_is_hidden_if_it_differs_only_given_the_open_dice() {
    let (truth, lie) =
        (r#"#{ years: gift, harm: "lasting" }"#, r#"#{ years: 5 - gift, harm: "lasting" }"#);
    let seen = get_appearance(&build_script("", truth, lie));
    assert_eq!((seen.harm, list_measures(&seen)), (Harm::Lasting, vec![("blood", 0)]));
}

#[test]
fn a_measure_can_be_declared_secret() {
    let script = build_script(r#"secret_measures: ["years"],"#, "#{ years: 7 }", "#{ years: 7 }");
    assert_eq!(list_measures(&get_appearance(&script)), [("blood", 0)]);
    let (log, mut budget) = Default::default();
    let odds = prepare(&script, "").unwrap().procedure().odds_from(&log, &mut budget, Viewer::Gm);
    assert!(odds.unwrap().values().all(|it| it.measures.get("years") == Some(7)));

    let refusal = registry(&script.replace(r#"s: ["years"]"#, r#"s: ["yeers"]"#)).err().unwrap();
    assert!(refusal.message().contains("secret_measures: \"yeers\" is unknown"), "{refusal}");
}
