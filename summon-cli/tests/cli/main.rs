//! Tests of the `summon` command, run as a process in a temporary directory.

mod analysis;
mod campaign;
mod charts;
mod comparisons;
mod creatures;
mod errors;
mod files;
mod formats;
mod house_rules;
mod input;
mod limits;
mod output;
mod repl;
mod results;
mod rituals;
mod saves;
mod scripts;
mod secrets;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod writes;

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

use serde_json::Value;

const RITUALS: [&str; 7] = [
    "darkcountry",
    "psy",
    "tde",
    "runequest",
    "stormbringer",
    "stormbringer-elemental",
    "stormbringer-lord",
];

/// A temporary working directory with each ritual's example in it, as `psy.toml` and so on.
struct Sandbox {
    directory: tempfile::TempDir,
}

impl Sandbox {
    fn new() -> Self {
        let sandbox = Self { directory: tempfile::tempdir().unwrap() };
        RITUALS.iter().for_each(|ritual| {
            sandbox.write(&format!("{ritual}.toml"), sandbox.run_ok(&format!("example {ritual}")))
        });
        sandbox
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.directory.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.directory.path().join(name)).unwrap()
    }

    /// Recreates `save.json` from `scenario`, which may be followed by options.
    fn start_campaign(&self, scenario: &str) {
        _ = fs::remove_file(self.directory.path().join("save.json"));
        self.run_ok(&format!("campaign start {scenario} save.json --seed 1"));
    }

    /// Performs `action`, which may be followed by options, on `save.json`.
    #[track_caller]
    fn run_action(&self, action: &str) -> String {
        self.run_ok(&format!("campaign act save.json {action}"))
    }

    fn read_save(&self) -> Value {
        serde_json::from_str(&self.read("save.json")).unwrap()
    }

    /// Arguments are split at spaces, and `~` stands for a space within one.
    fn build_command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_summon"));
        command
            .args(line.split(' ').map(|argument| argument.replace('~', " ")))
            .current_dir(self.directory.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs `line` with `input` on standard input. Returns the exit code, standard output and
    /// standard error.
    fn run(&self, line: &str, input: &str) -> (Option<i32>, String, String) {
        let mut child = self.build_command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        (
            output.status.code(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    /// Asserts that `line` succeeds, and returns its standard output.
    #[track_caller]
    fn run_ok(&self, line: &str) -> String {
        let (code, output, errors) = self.run(line, "");
        assert_eq!((code, errors.as_str()), (Some(0), ""), "{line}");
        output
    }

    #[track_caller]
    fn run_json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run_ok(&format!("{line} --format json"))).unwrap()
    }

    /// Asserts that `line` exits with 2 and no output, and that its error contains `expected`.
    #[track_caller]
    fn assert_refused(&self, line: &str, expected: &str) {
        let (code, output, errors) = self.run(line, "");
        assert!(
            code == Some(2) && output.is_empty() && errors.contains(expected),
            "{line}: {code:?} {errors}"
        );
    }
}
