//! The command at a real terminal.

use rexpect::session::{PtySession, spawn_command};

use crate::Sandbox;

fn spawn_in_terminal(sandbox: &Sandbox, line: &str) -> PtySession {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_summon"));
    command
        .args(line.split(' '))
        .current_dir(sandbox.directory.path())
        .env("TERM", "xterm")
        .env("COLUMNS", "200");
    spawn_command(command, Some(60_000)).unwrap()
}

/// For each of `turns`, waits for its expected output and then sends its input.
fn run_dialogue(terminal: &mut PtySession, turns: &[(&str, &str)]) {
    for (expected, input) in turns {
        terminal.exp_string(expected).unwrap();
        terminal.send(input).unwrap();
        terminal.flush().unwrap();
    }
}

#[test]
fn repl_has_completion_and_history_and_resumes_after_ctrl_c() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("tde");
    let mut terminal = spawn_in_terminal(&sandbox, "play save.json");
    run_dialogue(
        &mut terminal,
        &[
            ("06:00 > ", "cast\r"),
            ("demon.name > ", "hesh\t\r"),
            ("or cancel > ", "\r"),
            ("Roll courage, 1d20 (1 to 20) > ", "9\r"),
            ("Roll charisma, 1d20 (1 to 20) > ", "\x03"),
            ("All is saved.", ""),
        ],
    );
    terminal.exp_eof().unwrap();

    let mut terminal = spawn_in_terminal(&sandbox, "play save.json");
    run_dialogue(
        &mut terminal,
        &[
            ("Roll charisma, 1d20 (1 to 20) > ", "4 12\r"),
            ("06:30 > ", "order h\tlab\t\r"),
            ("cancel > ", "\r"),
            ("It is day 1, 06:30.", ""),
            ("06:30 > ", "wait 12 hours\r"),
            ("18:30 > ", "\x1b[A\r"),
            ("day 2, 06:30 > ", "undo\r"),
            ("18:30 > ", "show players\r"),
            ("services 4", ""),
            ("18:30 > ", "\x04"),
            ("All is saved.", ""),
        ],
    );
    terminal.exp_eof().unwrap();
    // 10 points left is QL 4 and five services, of which the labour took one.
    let save = sandbox.read_save();
    assert_eq!([&save["summoner"]["pacts"][0]["services"], &save["clock"]["now"]], [4, 1110]);
}

#[test]
fn lines_that_are_typed_ahead_or_pasted_are_all_read() {
    let sandbox = Sandbox::new();
    for lines in ["wait 1 hour\rwait 2 hours\r", "\x1b[200~wait 1 hour\rwait 2 hours\x1b[201~\r"] {
        sandbox.start_campaign("psy");
        let mut terminal = spawn_in_terminal(&sandbox, "play save.json");
        run_dialogue(
            &mut terminal,
            &[("06:00 > ", lines), ("09:00 > ", "quit\r"), ("All is saved.", "")],
        );
        terminal.exp_eof().unwrap();
    }
}

#[test]
fn long_work_shows_its_progress() {
    let sandbox = Sandbox::new();
    let mut terminal = spawn_in_terminal(
        &sandbox,
        "career runequest --rites 1000 --runs 20000 --release --restore pow",
    );
    terminal.exp_regex(r"\d+%, \d+s").unwrap();
}
