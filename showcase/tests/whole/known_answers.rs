//! The rulesets' known answers again, through files and the command line.

use std::fs;

use serde_json::Value;

const KNOWN_ANSWER_FILES: [&str; 9] = [
    include_str!("house-rules.jsonl"),
    include_str!("fate-points.jsonl"),
    include_str!("../../../ruleset-darkcountry/tests/rules/darkcountry.jsonl"),
    include_str!("../../../ruleset-psy/tests/rules/psy.jsonl"),
    include_str!("../../../ruleset-tde/tests/rules/tde.jsonl"),
    include_str!("../../../ruleset-runequest/tests/rules/runequest.jsonl"),
    include_str!("../../../ruleset-stormbringer/tests/rules/stormbringer.jsonl"),
    include_str!("../../../ruleset-stormbringer/tests/rules/stormbringer-elemental.jsonl"),
    include_str!("../../../ruleset-stormbringer/tests/rules/stormbringer-lord.jsonl"),
];

#[test]
fn the_command_gives_every_known_answer() {
    let (registry, directory) = (summon_cli::built_in(), tempfile::tempdir().unwrap());
    let file = directory.path().join("scenario.json").display().to_string();
    for line in KNOWN_ANSWER_FILES.iter().flat_map(|file| file.lines()) {
        let known: Value = serde_json::from_str(line).unwrap();
        fs::write(&file, known["scenario"].to_string()).unwrap();
        let dice = known["dice"].to_string().replace(['[', ']'], "");
        let command =
            if known["dice"].is_array() { vec!["roll", "--dice", &dice] } else { vec!["odds"] };
        let (mut output, mut errors) = (Vec::new(), Vec::new());
        let arguments = [&["summon"], &command[..], &[&file, "--format", "json"]].concat();
        let exit_code =
            summon_cli::run_with(&registry, arguments, &mut &b""[..], &mut output, &mut errors);

        if let Some(field) = known["names"].as_str() {
            let errors = String::from_utf8(errors).unwrap();
            assert!(
                exit_code == 2
                    && output.is_empty()
                    && errors.contains(field)
                    && errors.contains(&file),
                "{errors}"
            );
        } else {
            let actual: Value = serde_json::from_slice(&output).unwrap();
            assert_eq!(
                (&actual["fate"], &actual["harm"]),
                (&known["fate"], &known["harm"]),
                "{line}"
            );
            known["measures"]
                .as_object()
                .unwrap()
                .iter()
                .for_each(|(name, value)| assert_eq!(&actual["measures"][name], value, "{line}"));
        }
    }
}
