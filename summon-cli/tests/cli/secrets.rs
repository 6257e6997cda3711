//! Two campaigns that differ only in a secret must give the players identical output.

use crate::Sandbox;

/// Returns the text of a new save of `game` after `actions`.
fn build_save(sandbox: &Sandbox, game: &str, actions: &[&str]) -> String {
    sandbox.start_campaign(&format!("{game}.toml"));
    actions.iter().for_each(|action| _ = sandbox.run_action(action));
    sandbox.read("save.json")
}

/// Runs each of `commands` on a new copy of both `saves`, and asserts its exit code and that the
/// outputs are equal.
#[track_caller]
fn assert_indistinguishable(sandbox: &Sandbox, saves: [&str; 2], commands: &[(i32, &str)]) {
    assert_ne!(saves[0], saves[1]);
    for (code, command) in [(0, "show")].iter().chain(commands) {
        let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
        for format in ["text", "json"] {
            let line = format!("campaign {verb} save.json --player --format {format} {rest}");
            let [one, other] = saves.map(|save| {
                sandbox.write("save.json", save);
                sandbox.run(line.trim_end(), "")
            });
            assert_eq!(one, other, "{command}");
            assert_eq!(one.0, Some(*code), "{command}: {}", one.2);
        }
    }
}

fn format_moth_entry(research: &str, extra: &str) -> String {
    let entry =
        format!("name='Moth',hit_dice=5,basic='Lamps.',requirements=[{{name='lamp'}}]{extra}");
    format!("{{add-entry={{research='{research}',entry={{{entry}}}}}}}")
}

#[test]
fn hidden_taboo_does_not_leak() {
    let sandbox = Sandbox::new();
    let [plain, with_taboo] = ["", ",taboos=[{name='song'}]"]
        .map(|taboos| build_save(&sandbox, "darkcountry", &[&format_moth_entry("basic", taboos)]));
    assert_indistinguishable(
        &sandbox,
        [&plain, &with_taboo],
        &[
            (0, "act {conjure={demon='Moth',provided=['lamp']}} --dice 20,7"),
            (0, "act {conjure={demon='Moth',provided=['lamp'],broken=['sonk']}}"),
            (0, "odds {conjure={demon='Moth',provided=['lamp'],broken=['song']}}"),
            (2, "act {conjure={demon='Moth',provided=[],broken=['song']}}"),
            (2, "act {conjure={demon='Moth',provided=['lamp'],broken=['song']}} --dice 7"),
            (2, "edit grimoire[0].entry.taboos[0].name=dance"),
            (2, "edit grimoire[0].entry.taboos[3].name=dance"),
        ],
    );
}

#[test]
fn a_hidden_entry_is_neither_named_nor_counted() {
    let sandbox = Sandbox::new();
    let empty = build_save(&sandbox, "darkcountry", &[]);
    let hidden = build_save(&sandbox, "darkcountry", &[&format_moth_entry("unknown", "")]);
    assert_indistinguishable(
        &sandbox,
        [&empty, &hidden],
        &[
            (2, "edit level=3"),
            (2, "edit grimoire[0].research=basic"),
            (2, "edit grimoire[7].research=basic"),
            (2, "act {conjure={demon='Moth',provided=['lamp']}}"),
            (2, "odds {conjure={demon='Moth',provided=['lamp']}}"),
            (2, "act {research={demon='Mot',research='basic'}}"),
            (2, "act {research={demon='Moth',research='unknown'}}"),
        ],
    );
    sandbox.write("save.json", &hidden);
    let add = format!("campaign act save.json {}", format_moth_entry("basic", ""));
    sandbox.assert_refused(&format!("{add} --player"), "only the GM may do this");
    sandbox.assert_refused(&add, "two entries for \"Moth\"");
    sandbox.run_ok("campaign edit save.json grimoire[0].research=basic");
}

#[test]
fn feigning_demon_is_indistinguishable_to_players() {
    let sandbox = Sandbox::new();
    let cast =
        "{cast={demon={name='Ash',kind='lesser-demon',invocation_difficulty=0}}} --dice 20,20,2,15";
    let feigning = build_save(&sandbox, "tde", &[cast]);
    assert_indistinguishable(
        &sandbox,
        [&feigning, &feigning.replace("\"feigning\":true", "\"feigning\":false")],
        &[
            (0, "wait --hours 1"),
            (0, "act {order={demon='Ash',order='advice'}}"),
            (0, "odds {order={demon='Ash',order='guard'}}"),
            (2, "act {order={demon='Ash',order='advice'}} --dice 1"),
            (2, "act {turn={demon='Ash'}} --dice 1"),
            (2, "odds {turn={demon='Ash'}}"),
        ],
    );
}

#[test]
fn lurking_demons_are_not_counted() {
    let sandbox = Sandbox::new();
    let alone = build_save(&sandbox, "tde", &[]);
    assert_indistinguishable(
        &sandbox,
        [&alone, &alone.replace("\"lurking\":[]", "\"lurking\":[\"Ash\"]")],
        &[
            (0, "wait --days 1"),
            (2, "edit lurking[0]=x"),
            (2, "edit lurking[5]=x"),
            (2, "act {turn={demon='As'}}"),
            (2, "act {order={demon='Ash',order='advice'}}"),
        ],
    );
}

#[test]
fn a_faithless_demon_asks_for_the_same_dice() {
    let sandbox = Sandbox::new();
    let [faithful, faithless] = [1, 100].map(|roll| {
        let cast = "{cast={demon={class='knowledge',name='Owl'},plan={intent='bargain'}}}";
        build_save(&sandbox, "stormbringer", &[&format!("{cast} --dice 1,10,{roll}")])
    });
    assert_indistinguishable(
        &sandbox,
        [&faithful, &faithless],
        &[
            (0, "odds {ask={demon='Owl'}}"),
            (2, "act {ask={demon='Owl'}} --dice 101"),
            (2, "act {betray={demon='Owl'}} --dice 1"),
            (2, "act {wish={demon='Owl',wish={things={count=1}}}}"),
        ],
    );
    // Once it is asked, the demon shows what it is; the dice must not show it sooner.
    for save in [faithful, faithless] {
        sandbox.write("save.json", save);
        assert!(sandbox.run_action("{ask={demon='Owl'}} --dice 1 --player").contains("Owl"));
    }
}

#[test]
fn dice_count_does_not_leak_extra_horns() {
    let sandbox = Sandbox::new();
    // Totals of 19 and 25 both look like a loose demon, but only 25 rolls for horns.
    for extra in ["", ",1"] {
        let [plain, horned] = [4, 10].map(|roll| {
            sandbox.run(&format!("roll tde.toml --player --dice 20,20,2,{roll}{extra}"), "")
        });
        assert_eq!(plain, horned);
        assert!(plain.1.contains("uncontrolled"), "{plain:?}");
    }
}

#[test]
fn gm_only_operations_give_players_the_same_refusal() {
    let sandbox = Sandbox::new();
    let cast = "cast~heshthot --dice 20,20,2,15";
    let save = build_save(&sandbox, "tde", &[cast]);
    assert!(save.contains("\"feigning\":true"));
    for (command, argument) in [
        ("act", " {turn={demon='Heshthot'}}"),
        ("act", " {turn={demon='Nobody'}}"),
        ("act", " turn~Heshthot"),
        ("odds", " {turn={demon='Heshthot'}}"),
        ("edit", " Heshthot.services=1"),
        ("undo", ""),
    ] {
        let result = sandbox.run(&format!("campaign {command} save.json --player{argument}"), "");
        let expected = "error[forbidden]: only the GM may do this\n";
        assert_eq!(result, (Some(2), String::new(), expected.into()), "{command}{argument}");
        assert_eq!(sandbox.read("save.json"), save);
    }
}
