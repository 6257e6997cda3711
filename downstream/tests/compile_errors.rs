//! The compiler reports a mistake in a macro's input at the field that has it.

use std::process::Command;

#[test]
fn errors_point_at_the_field() {
    let output = Command::new(env!("CARGO"))
        .args(["rustc", "--offline", "--lib", "--profile=check", "--message-format=short"])
        .args(["--", "--cfg=compile_errors"])
        .output()
        .unwrap();
    let diagnostics = String::from_utf8(output.stderr).unwrap();
    let lines = include_str!("../src/compile_errors.rs").lines().zip(1..);
    let expected = Vec::from_iter(
        lines.filter_map(|(line, number)| Some((number, line.split_once("// error: ")?.1))),
    );
    assert_eq!(expected.len(), 7);
    for (number, text) in expected {
        let location = format!("compile_errors.rs:{number}:");
        let is_reported =
            diagnostics.lines().any(|line| line.contains(&location) && line.contains(text));
        assert!(is_reported, "expected {text:?} at line {number} in:\n{diagnostics}");
    }
}
