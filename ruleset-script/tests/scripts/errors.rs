//! An error names the file and the line, shows the line, and says what would work.

use crate::{odds, stepping};

#[test]
fn a_fault_in_a_step_shows_its_line_and_what_would_work() {
    for (line, advice) in [
        ("given.plan.coin", "Did you mean coins?"),
        ("given.coins", "Did you mean given.plan.coins? Line"),
        (r#"end("bon")"#, "Did you mean boon?"),
        (r#"end("boon", #{ blod: 1 })"#, "Did you mean blood?"),
        (r#"end("boon", #{ harm: "pasing" })"#, "Did you mean passing?"),
        (r#"rol("x", "1d6")"#, "Did you mean roll?"),
        (r#"roll("1d6")"#, "write roll(label, dice)"),
        (r#"roll("x", "1d6+1d4")"#, "one kind of die"),
        (r#"roll("x", "${n}d6")"#, "backticks"),
        (r#"roll("x", "1d6!")"#, "need a cap or a chart"),
        (r#"choose("x", ["stay", "flee"], "fle")"#, "Did you mean flee?"),
        (r#"chart("x", "1d6", [1, "a"], "b")"#, "[top, value]"),
        ("again(|| 1)", "numbers, flags, text, lists and maps"),
        ("state + 1", "state ?? 0"),
        ("state.blood", "The first state is ()"),
        ("true + 1", "if flag { 1 } else { 0 }"),
        ("let half = 0.5;", "only whole numbers"),
        ("var x = 1;", "with let"),
        ("true ? 1 : 2", "if a { b } else { c }"),
        ("print(1);", "remark(label)"),
    ] {
        let said = odds(&stepping(line), "").unwrap_err().to_string();
        let placed = said.starts_with("rite.rhai:3: ") && said.ends_with(line);
        assert!(placed && said.contains(advice), "{line}: {said}");
    }
}

#[test]
fn a_fault_in_a_helper_shows_the_helper_s_line() {
    let script = stepping("helper()") + "\nfn helper() { end(\"bon\") }";
    let said = odds(&script, "").unwrap_err().to_string();
    assert!(said.starts_with("rite.rhai:5: "), "{said}");
}

#[test]
fn a_fault_in_about_shows_its_line() {
    for (line, advice) in [
        (r#"endings: #{ a: "bond" }"#, "Did you mean bound?"),
        (r#"ending: #{ a: "bound" }"#, "Did you mean endings?"),
        (r#"endings: #{ a: #{ fate: "loose", seems: "b" } }"#, "Allowed: a"),
        ("plan: #{ coins: 3 }", "must be number(..)"),
        ("plan: #{ coins: number(9, 0..=3) }", "from 0 to 3"),
        (r#"plan: #{ coins: dice("900d20kh800") }"#, "the kept dice"),
        (r#"plan: #{ coins: roll("x", "1d6") }"#, "only step()"),
    ] {
        let script = format!("fn about() {{ #{{ game: \"G\",\n{line}\n}} }}\nfn step(a, b) {{}}");
        let said = odds(&script, "").unwrap_err().to_string();
        assert!(said.starts_with("rite.rhai:2: ") && said.contains(advice), "{line}: {said}");
    }
}

#[test]
fn a_bad_input_is_refused_by_field() {
    for (set, field, advice) in [
        ("summoner.lor=1", "summoner.lor", "Did you mean lore?"),
        ("summoner.lore=6", "summoner.lore", "from 0 to 5"),
        ("plan.coins=3", "plan.coins", "at most the Lore of 2"),
    ] {
        let why = odds(include_str!("moonwell.rhai"), set).unwrap_err();
        assert!(why.field() == field && why.message().contains(advice), "{set}: {why}");
    }
}

#[test]
fn a_result_that_is_not_returned_is_refused() {
    for body in [
        r#"if roll("x", "1d6") > 3 { end("bane"); } end("boon")"#,
        r#"if state == () { again(1) } end("boon")"#,
        r#"for it in 0..2 { switch it { 1 => end("bane"), _ => () } } end("boon")"#,
    ] {
        let why = crate::registry(&crate::stepping(body)).map(drop).unwrap_err();
        assert!(why.message().contains("write return"), "{why}");
    }
    let last = r#"if roll("x", "1d6") > 3 { end("bane"); } else { end("boon"); }"#;
    assert!(crate::registry(&crate::stepping(last)).is_ok());
}
