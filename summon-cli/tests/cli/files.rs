//! Input files and closed pipes.

use std::io::Read;

use crate::Sandbox;

#[test]
fn encoding_case_and_line_endings_do_not_change_the_result() {
    let sandbox = Sandbox::new();
    let text = "Ritual = 'Dark Country' # Valax’s\r\n[SUMMONER]\r\nClass = 'Magic User'\r\nLEVEL = 9\r\ncharisma = '13'\r\n\
                 alignment = 'Chaotic'\r\n[Demon]\r\nname = 'Valax'\r\n'Hit Dice' = 13\r\n";
    let with_bom = format!("\u{feff}{text}");
    let encode_utf16 =
        |order: fn(u16) -> [u8; 2]| Vec::from_iter(with_bom.encode_utf16().flat_map(order));
    for bytes in [
        text.into(),
        with_bom.clone().into_bytes(),
        encode_utf16(u16::to_le_bytes),
        encode_utf16(u16::to_be_bytes),
    ] {
        sandbox.write("Rite.TOML", bytes);
        assert_eq!(sandbox.run_json("odds Rite.TOML"), sandbox.run_json("odds darkcountry.toml"));
    }
    let favoured = "odds darkcountry.toml --set summoner.favoured_by=VALAX";
    assert_eq!(sandbox.run_json(favoured)["fate"]["absent"], "17/20");
}

#[test]
fn file_errors_name_the_file_and_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("latin.toml", b"# Melnibon\xe9\n");
    sandbox.write("rite.txt", "");
    sandbox.write("twice.json", r#"{"ritual": "psy", "summoner": {"psy": 1, "PSY": 2}}"#);
    sandbox.write("huge.json", " ".repeat(17 << 20));
    sandbox.assert_refused("odds latin.toml", "latin.toml: is not valid UTF-8");
    sandbox.assert_refused("odds rite.txt", "must end in .toml or .json");
    sandbox.assert_refused("odds missing.toml", "error[io]: missing.toml: ");
    sandbox.assert_refused(
        "odds twice.json",
        "error[repeated]: twice.json: summoner.psy: is given twice",
    );
    sandbox.assert_refused("odds huge.json", "at most 16 MiB");
    sandbox.assert_refused("odds psy.toml --set summoner.levle=2", "Did you mean level?");
    sandbox.assert_refused("odds psy.toml --set plan.modifier=", "not \"\"");
    sandbox.assert_refused("odds psy.toml --set level", "PATH=VALUE");
    sandbox.assert_refused("odds stormbringer.toml --set plan=null", "plan.intent: is required");
    sandbox.assert_refused("odds psy.toml --chart psy.toml", "must end in .svg");
}

#[test]
fn broken_pipe_exits_without_an_error() {
    let sandbox = Sandbox::new();
    for format in ["text", "json", "csv", "markdown", "html"] {
        let mut child = sandbox
            .build_command(&format!(
                "sweep psy.toml --vary plan.modifier=1..5000 --format {format}"
            ))
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0), "{format}");
    }
}
