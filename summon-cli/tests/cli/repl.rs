//! `play SAVE`, with its lines piped in.

use serde_json::json;

use crate::Sandbox;

impl Sandbox {
    /// Runs `play save.json` on `lines`, which are separated by `;`. Asserts that the output
    /// contains each of `expected`, and returns it.
    #[track_caller]
    fn run_repl(&self, lines: &str, expected: &[&str]) -> String {
        let (code, text, errors) =
            self.run("play save.json --width 200", &(lines.replace(';', "\n") + "\n"));
        assert_eq!((code, &*errors), (Some(0), ""), "{text}");
        expected.iter().for_each(|words| assert!(text.contains(words), "{words} is not in {text}"));
        text
    }

    #[track_caller]
    fn run_repl_without_refusals(&self, lines: &str, expected: &[&str]) {
        let text = self.run_repl(lines, expected);
        assert!(!text.contains("Refused"), "{text}");
    }
}

#[test]
fn the_dark_eye_is_played_undone_and_resumed() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("tde");
    // Against 11, 10 and 12 these cost 4, which leaves 6: QL 2 and three services.
    sandbox.run_repl_without_refusals(
        "cast heshthot;;9 14;quit",
        &["The creature comes to serve.", "Roll constitution"],
    );
    sandbox.run_repl_without_refusals(
        "4;order labour;;show",
        &["skill points spent 4, skill points left 6", "labour, for 23 h 30 min more"],
    );
    sandbox.run_repl_without_refusals(
        "wait until sunrise;undo;edit arcane_energy += 8;journal players",
        &["Undone: wait", "cast Heshthot"],
    );
    let mage = &sandbox.read_save()["summoner"];
    assert_eq!([&mage["arcane_energy"], &mage["pacts"][0]["services"]], [32, 2]);
}

#[test]
fn repl_prompts_for_missing_fields_and_retries_invalid_ones() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("tde");
    sandbox.run_repl(
        "cast;irrhalk;9;2;modifications=force;modifier=1;options;;21;cancel",
        &[
            "Heshthot",
            "demon.horns >",
            "must be a whole number from 1 to 5",
            "must be at least 64",
            "plan.fate_point",
            "courage",
            "Cancelled.",
        ],
    );
    assert_eq!(
        (&sandbox.read_save()["pending"], &sandbox.read_save()["summoner"]["arcane_energy"]),
        (&json!(null), &json!(40))
    );
    let before = sandbox.read("save.json");
    sandbox.run_repl(
        "order labour;dance;99;wait 8;edit;show plyers",
        &["there is no demon", "none of the actions", "takes a time", "takes FIELD=VALUE"],
    );
    assert_eq!(sandbox.read("save.json"), before);
}

#[test]
fn a_simple_runequest_demon_can_be_made_to_fight() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("runequest");
    sandbox.run_repl(
        "cast imp name=Old Nick;;07 4+5 00;cast imp name=Old Nick;7, 17, 1;skill old nick attack",
        &["no longer holds the demon. (loose", "Old Nick is bound", "has no attributes"],
    );
    sandbox.run_repl_without_refusals(
        "generate old nick fighter=yes;;;attack old nick;;50",
        &["improved-fighting", "roll for Old Nick's attack 1d100: 50 = success"],
    );
    assert_eq!(sandbox.read_save()["summoner"]["bound"][0]["build"]["rolled_pow"], 17);

    sandbox.run_repl_without_refusals(
        "cast mane;1 10 1;describe mane 9 8 7 6 12 5 powers=wily;;skill mane hide;;73",
        &["73 = failure (73-100)"],
    );
    sandbox.run_repl(
        "design 2;20 50;summon;complete power=wings;;;summon name=Bat;1 1",
        &["STR 0 and 123 points unspent", "wings", "Bat is bound"],
    );
}

#[test]
fn printed_cast_reproduces_the_generated_demon() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("runequest");
    let line = "demon --rank 2 --wizardry 76 --seed 18446744073709551615 --name Grix --fighter --power wings";
    let (text, demon) = (sandbox.run_ok(line), sandbox.run_json(line));
    sandbox.run_action(&format!("{} --dice 1,1", text.lines().last().unwrap().replace(' ', "~")));
    let bound = &sandbox.read_save()["summoner"]["bound"][0];
    assert_eq!((&bound["name"], &bound["build"]), (&json!("Grix"), &demon["build"]));
    let odds = |demon: serde_json::Value| {
        sandbox.run_json(&format!("odds runequest --set demon={demon}"))["fate"].take()
    };
    assert_eq!(
        odds(demon["demon"].clone()),
        odds(json!({ "rank": 2, "pow": demon["attributes"]["pow"] }))
    );
    assert_eq!(odds(demon["demon"].clone()), odds(json!({ "rank": 2, "build": demon["build"] })));
}

#[test]
fn a_simple_stormbringer_demon_can_be_ridden_or_grant_a_wish() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("stormbringer --set summoner.skills={travel=90,desire=90}");
    sandbox.run_repl(
        "cast demon of travel bind name=Steed;1 12 30;ride steed",
        &["has no SIZ on record"],
    );
    // 72 points over six attributes is STR 12, which is 240 km/h.
    sandbox.run_repl_without_refusals(
        "generate steed;84;;ride steed 12 480 km;",
        &["STR 12", "2 h, at 240 km/h"],
    );
    sandbox.run_repl_without_refusals("cast demon of desire intent=bind name=Gift;1 12 30;describe gift 1 9 1 1 1 1;;wish gift healing 4;", &["5 CON left"]);
}

#[test]
fn dark_country_and_psy_are_playable_without_toml() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("darkcountry");
    sandbox.run_repl(
        "add valax basic;;conjure;;all;20 7;sacrifice 2;;ask;;dismiss;",
        &["provided: lacks blood", "Valax answers", "Valax is dismissed"],
    );
    sandbox.start_campaign("psy");
    sandbox.run_repl_without_refusals(
        "1;lesser;con_sacrificed=8;８５;wait 1 day;actions;2;",
        &["85.0%", "is bound", "2. release", "is released"],
    );
}

#[test]
fn an_action_can_be_given_to_act_by_its_number_or_words() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("psy --set summoner.level=3 --set summoner.bound=[{name='Imp',rank='lesser'},{name='Imp~of~Ash',rank='lesser'}]");
    sandbox.assert_refused("campaign act save.json 1", "demon.rank: is required");
    sandbox.assert_refused("campaign act save.json release~bob", "\"bob\" is unknown");
    assert!(sandbox.run_action("release~imp").contains("Imp is released"));
    assert!(sandbox.run_action("2").contains("Imp of Ash is released"));
}

#[test]
fn interrupted_ritual_prints_options_that_resume_it() {
    let sandbox = Sandbox::new();
    let uninterrupted = sandbox.run("play runequest --seed 3", "\n26\n90\n\n1\n1\n").1;
    let (code, _, errors) = sandbox.run("play runequest --seed 3", "\n26\n90\n\n1\n");
    let options = errors.split_once("add ").unwrap().1.trim().replace('\'', "");
    let resumed = sandbox.run(&format!("play runequest {options}"), "1\n").1;
    assert_eq!(code, Some(2));
    assert!(
        resumed.contains("(bound") && uninterrupted.ends_with(resumed.rsplit_once("> ").unwrap().1),
        "{resumed}"
    );
}

#[test]
fn dice_parse_in_informal_notations() {
    let sandbox = Sandbox::new();
    let totals = |line: &str| {
        let log = sandbox.run_json(&format!("roll {line}"))["log"].take();
        Vec::from_iter(log.as_array().unwrap().iter().filter_map(|it| it["total"].as_i64()))
    };
    assert_eq!(totals("psy --dice 00"), [100]);
    assert_eq!(totals("runequest --dice 07;6+6+6~９０,3,=2"), [7, 26, 90, 3]);
    assert_eq!(totals("runequest --set demon.pow=1d10 --dice 1,0,1"), [1, 10, 1]);
    assert_eq!(totals("runequest --set demon.pow=4d6kh3 --dice 1,6+1+6+2,1"), [1, 14, 1]);
    assert_eq!(totals("tde --dice 20,20,5,? --seed 1")[..3], [20, 20, 5]);
    for dice in ["1,6+6", "1,6+6+9", "1,33"] {
        sandbox.assert_refused(&format!("roll runequest --dice {dice}"), "demon's POW");
    }
}

#[test]
fn a_word_that_names_another_demon_is_not_taken_as_an_answer() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign(
        "stormbringer --set summoner.bargains=[{demon={class='knowledge',pow=9,name='Sage'}}]",
    );
    sandbox.assert_refused(
        "campaign act save.json give-to-retainer~sage~bob~10 --dice 1",
        "error[forbidden]: give-to-retainer Sage: demon: is not bound",
    );
    sandbox.run_repl_without_refusals(
        "edit sage.pow+=2;wait an hour;wait until 9pm",
        &["POW 11", "07:00", "21:00"],
    );
    sandbox.run_repl("relase sage;edit powe+=1", &["Did you mean release?", "Did you mean pow?"]);
}

#[test]
fn back_undoes_a_roll_and_an_extra_generated_roll_is_ignored() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("tde");
    sandbox.run_repl_without_refusals("cast heshthot;9 20;back;4 12", &["skill points left 10"]);
    assert!(sandbox.run_action("cast~gotongi --player --dice 9,4,14,?").contains("comes to serve"));
}

#[test]
fn table_guide_examples_are_accepted() {
    let (sandbox, manual) = (Sandbox::new(), include_str!("../../../docs/table.md"));
    let games = [
        ("Dark Country", "darkcountry"),
        ("PSY", "psy"),
        ("The Dark Eye", "tde"),
        ("RuneQuest", "runequest"),
        ("Stormbringer", "stormbringer"),
    ];
    let (_, section) = manual.split_once("## In each game").unwrap();
    let lines = section.lines().skip_while(|line| !line.starts_with('|'));
    // The first two lines of the table are its header.
    let rows = lines.take_while(|line| line.starts_with('|')).skip(2);
    let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.split('|').map(str::trim))));
    assert_eq!(Vec::from_iter(rows.iter().map(|cells| cells[1])), games.map(|(title, _)| title));
    for ((title, game), cells) in games.iter().zip(rows) {
        sandbox.start_campaign(game);
        let example = cells[2].split(';').next().unwrap();
        let actions = Vec::from_iter(example.split('`').skip(1).step_by(2));
        assert!(!actions.is_empty(), "the row of {title} has no action");
        for action in actions {
            sandbox.run_action(&action.replace(' ', "~"));
        }
    }
}

#[test]
fn demon_names_match_exactly_regardless_of_legality() {
    let sandbox = Sandbox::new();
    let pacts = ["Ash", "Ashkar", "Heshthot", "Heshthot~2"].map(|name| {
        format!(
            "{{services=5,creature={{name='{name}',kind='lesser-demon',invocation_difficulty=0}}}}"
        )
    });
    sandbox.start_campaign(&format!("tde --set summoner.pacts=[{}]", pacts.join(",")));
    sandbox.run_action("order~ash~labour");
    sandbox.run_action("order~heshthot~search~2");
    sandbox.run_action("order~heshthot~2~search~3");
    let before = sandbox.read_save();
    let minutes = |index: usize| &before["summoner"]["pacts"][index]["duty"]["minutes_left"];
    assert_eq!([minutes(2), minutes(3)], [120, 180]);
    for (words, expected) in [
        ("order~Ash~guard", "Ash is busy"),
        ("order~guard", "in full: order Ashkar guard"),
        ("order~Ashk~guard", "\"Ashk\" is unknown"),
        ("order~Ashkar~2~search", "\"Ashkar 2\" is unknown"),
    ] {
        sandbox.assert_refused(&format!("campaign act save.json {words}"), expected);
    }
    assert_eq!(sandbox.read_save(), before);

    sandbox.start_campaign("runequest --set summoner.bound=['Grix','Grixel']");
    sandbox.run_action("release~Grix");
    sandbox.assert_refused("campaign act save.json release~Grix", "Did you mean Grixel?");
}

#[test]
fn two_names_fill_an_action_in_order() {
    let sandbox = Sandbox::new();
    let bound = "[{class='combat',pow=9},{class='combat',pow=9,name='Fang'}]";
    for (words, index, keeper) in [("demon~Fang", 0, "Fang"), ("Fang~demon", 1, "demon")] {
        sandbox.start_campaign(&format!("stormbringer --set summoner.bound={bound}"));
        sandbox.run_action(&format!("give~to~demon~{words}"));
        assert_eq!(
            sandbox.read_save()["summoner"]["bound"][index]["keeper"],
            json!({ "demon": keeper })
        );
    }
}

#[test]
fn a_refused_line_changes_nothing() {
    let sandbox = Sandbox::new();
    for (game, setup, lines) in [
        ("stormbringer", "show", "release demon;2"),
        ("tde", "show", "cast heshthot;9 4 14 7"),
        ("tde", "cast heshthot;9", "4 14 7"),
    ] {
        sandbox.start_campaign(game);
        sandbox.run_repl(setup, &[]);
        let before = sandbox.read("save.json");
        sandbox.run_repl(lines, &["Refused: dice"]);
        assert_eq!(sandbox.read("save.json"), before, "{lines}");
    }
}
