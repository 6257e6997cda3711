//! A script that passes a limit is stopped, whether it is solved or rolled.

use rules_core::Seeded;

use crate::{prepare, stepping};

#[track_caller]
fn assert_stopped(script: &str, saying: &str) {
    let solved = prepare(script, "").and_then(|it| it.odds()).map(drop);
    let rolled = prepare(script, "").and_then(|it| it.perform(&mut Seeded::new(1))).map(drop);
    for said in [solved, rolled].map(|it| it.expect_err(script).to_string()) {
        assert!(said.contains(saying), "{script}\n{said}");
    }
}

#[test]
fn a_step_that_does_not_end_is_stopped() {
    for (body, saying) in [
        ("loop {}", "rite.rhai:2: it is still going"),
        ("loop { try { loop {} } catch {} }", "still going"),
        ("[1, 2].sort(|a, b| { loop {} }); end(\"boon\")", "still going"),
        ("step(given, state)", "too deep"),
        (r#"loop { roll("x", "1d6"); }"#, "1000 times"),
        ("again((state ?? 0) + 1)", "10000 steps"),
        ("", "must return end(name) or again(state)"),
    ] {
        assert_stopped(&stepping(body), saying);
    }
}

#[test]
fn a_value_that_grows_is_stopped() {
    for (body, saying) in [
        (r#"let a = "x"; loop { a += a; }"#, "too large"),
        ("let a = [1]; loop { a += a; }", "too large"),
        ("let a = []; a.pad(2000000000, 1);", "too large"),
        ("let a = #{}; loop { a = #{ x: a, y: a }; }", "too large"),
        ("again([state])", "16 levels"),
        ("let f = || 1; loop { let g = f; f = || g; }", "captured variables"),
        (r#"roll("x", "1000000d1000000")"#, "at most 1000 dice"),
    ] {
        assert_stopped(&stepping(body), saying);
    }
}

#[test]
fn copies_of_a_map_with_long_keys_are_stopped() {
    let fill = r#"let key = ""; key.pad(15000, "x"); let map = #{};
        for i in 0..50 { map[key + i] = 0; }"#;
    for copy in ["loop { let copy = map; }", "map.call(|| { loop { let copy = this; } })"] {
        assert_stopped(&stepping(&format!("{fill} {copy}")), "128 MiB");
    }
}

#[test]
fn there_is_no_way_out() {
    for (call, saying) in [
        (r#"eval("1")"#, "one file"),
        (r#"Fn("eval").call("1")"#, "reserved"),
        (r#"import "other" as other"#, "one file"),
        ("sleep(100)", "no clock"),
        (r#"Fn("sleep").call(100)"#, "no clock"),
        ("timestamp()", "no clock"),
        ("print(1)", "remark"),
        ("debug(1)", "remark"),
        ("rand()", "no function"),
    ] {
        assert_stopped(&stepping(&format!(r#"{call}; end("boon")"#)), saying);
    }
}

#[test]
fn catch_stops_no_fault_of_the_table() {
    for (call, saying) in [
        (r#"roll("x", "9999d6")"#, "at most 1000 dice"),
        (r#"refuse("plan.coins", "too few")"#, "too few"),
    ] {
        let body = format!(r#"let won = end("boon"); try {{ {call}; }} catch {{}} won"#);
        assert_stopped(&stepping(&body), saying);
    }
}

#[test]
fn the_limits_hold_outside_a_step() {
    let sound = stepping(r#"end("boon")"#);
    assert_stopped(&format!("{sound} loop {{}}"), "still going");
    assert_stopped(&format!("{sound} fn check(given) {{ loop {{}} }}"), "still going");
    assert_stopped("fn about() { loop {} } fn step(given, state) {}", "still going");
    assert_stopped(&format!("{sound}{}", " ".repeat(256 << 10)), "256 KiB");
}
