//! The width and escaping of each output format.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::json;

use crate::{RITUALS, Sandbox};

const HOSTILE_NAME: &str =
    "=1+1 <script>x</script> [a](b) *c* _d_ `e` | f & \"g\" \u{1b}[2J\n# h \u{202e}";

fn create_hostile_sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let scenario = json!({ "ritual": "psy", "summoner": { "name": HOSTILE_NAME, "psy": 13, "level": 1, "con": 12 }, "demon": { "rank": "lesser", "name": HOSTILE_NAME } });
    sandbox.write("=a&b'.json", scenario.to_string());
    sandbox
}

const COMMANDS: [&str; 4] = [
    "compare =a&b'.json psy.toml",
    "odds =a&b'.json",
    "sweep =a&b'.json --vary demon.name=<b>x,=y",
    "sweep =a&b'.json --vary demon.name=<b>x,=y --vary summoner.name=@z,&",
];

#[test]
fn text_fits_100_columns() {
    let sandbox = Sandbox::new();
    let mut commands = vec![
        "list".to_owned(),
        "compare".into(),
        "--help".into(),
        "demon --rank 4 --wizardry 150 --seed 1".into(),
    ];
    commands.push("sweep runequest.toml --vary summoner.manipulation_limit=2..4 --vary rulings.open_contests=true,false --set plan.strictures=0".into());
    commands.push(format!(
        "compare psy.toml {}psy.toml --set summoner.name={}",
        "./".repeat(80),
        "x".repeat(300)
    ));
    for ritual in RITUALS {
        commands.extend([
            format!("example {ritual}"),
            format!("rulings {ritual}"),
            format!("odds {ritual}.toml --tries 1000"),
            format!("roll {ritual}.toml --seed 2"),
        ]);
    }
    for command in commands {
        assert!(
            sandbox.run_ok(&command).lines().all(|line| line.chars().count() <= 100),
            "{command}"
        );
    }
}

#[test]
fn names_are_escaped_in_text_and_preserved_in_json() {
    let sandbox = create_hostile_sandbox();
    assert_eq!(sandbox.run_json(COMMANDS[0])[0]["scenario"]["demon"]["name"], HOSTILE_NAME);
    assert!(!sandbox.run_ok(&format!("{} --format json", COMMANDS[0])).contains('\u{202e}'));
    let error = sandbox.run("odds psy.toml --set demon.\u{1b}[2J=1", "").2;
    for text in [sandbox.run_ok(COMMANDS[0]), sandbox.run_ok(COMMANDS[1]), error] {
        assert!(text.contains("\\u{1b}") && !text.contains(['\u{1b}', '\u{202e}']), "{text}");
    }
}

#[test]
fn names_are_escaped_in_markdown() {
    let sandbox = create_hostile_sandbox();
    for command in COMMANDS {
        let page = sandbox.run_ok(&format!("{command} --format markdown"));
        let (mut text, mut table_count) = (String::new(), 0);
        for event in Parser::new_ext(&page, Options::ENABLE_TABLES) {
            match event {
                Event::Text(more) => text += &more,
                Event::Start(Tag::Table(_)) => table_count += 1,
                Event::Html(_)
                | Event::InlineHtml(_)
                | Event::Code(_)
                | Event::Start(Tag::Link { .. } | Tag::Emphasis) => panic!("{page}"),
                _ => {}
            }
        }
        assert!(
            table_count > 0
                && (text.contains("<script>x</script> [a](b) *c* _d_ `e` | f & \"g\"")
                    || text.contains("<b>x")),
            "{page}"
        );
    }
}

#[test]
fn names_are_escaped_in_html_and_svg() {
    let sandbox = create_hostile_sandbox();
    for command in COMMANDS {
        let page = sandbox.run_ok(&format!("{command} --format html --chart chart.svg"));
        assert!(
            page.contains("<svg")
                && ["<script", "<b>", "src=", "href="].iter().all(|tag| !page.contains(tag))
        );
        let chart = sandbox.read("chart.svg");
        let chart = roxmltree::Document::parse(&chart).unwrap();
        let texts =
            Vec::from_iter(chart.descendants().filter_map(|node| node.text()).map(str::trim));
        assert!(
            texts.iter().any(|text| text.contains("(%)"))
                && (texts.iter().any(|it| it.contains("=a&b'") || it.contains("<b>x"))),
            "{command}"
        );
    }
}

#[test]
fn csv_holds_no_formulas() {
    let sandbox = create_hostile_sandbox();
    for command in COMMANDS {
        let csv_text = sandbox.run_ok(&format!("{command} --format csv"));
        let rows = Vec::from_iter(
            csv::Reader::from_reader(csv_text.as_bytes()).into_records().map(Result::unwrap),
        );
        assert!(
            rows.len() > 1
                && rows.iter().flatten().all(|cell| !cell.starts_with(['=', '+', '-', '@'])),
            "{csv_text}"
        );
    }
}

#[test]
fn charts_are_drawn_for_degenerate_sweeps() {
    let sandbox = Sandbox::new();
    for vary in [
        "plan.modifier=3",
        "plan.con_sacrificed=50..52",
        "plan.modifier=1,9223372036854775807",
        "plan.modifier=-9223372036854775808,9223372036854775807",
        "plan.modifier=1 --vary summoner.psy=0",
    ] {
        sandbox.run_ok(&format!("sweep psy.toml --chart chart.svg --vary {vary}"));
        let chart = sandbox.read("chart.svg");
        let named = chart.to_lowercase().contains("modifier") || chart.contains("CON sacrificed");
        assert!(roxmltree::Document::parse(&chart).is_ok() && named, "{vary}");
    }
}
