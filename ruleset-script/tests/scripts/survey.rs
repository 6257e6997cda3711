//! What `summon check` finds.

use rules_core::{
    conformance::{Check, CheckReply, CheckRequest},
    runtime::{Serial, ask::Request},
};

use crate::{gallery, registry, scenario, stepping};

fn survey(source: &str, set: &str) -> CheckReply {
    let request = CheckRequest { subject: scenario("rite.rhai", set).into() };
    request.ask(&registry(source).unwrap(), &Serial).unwrap()
}

macro_rules! passes {
    ($($test:ident: $name:literal,)*) => {$(
        #[test]
        fn $test() {
            let reply = survey(gallery($name), "");
            assert_eq!((reply.failures, reply.never_reached), (vec![], vec![]));
        }
    )*};
}

passes! {
    starter_passes: "starter",
    hit_pool_passes: "hit-pool",
    kept_die_passes: "kept-die",
    push_your_luck_passes: "push-your-luck",
    opposed_passes: "opposed",
    open_ended_passes: "open-ended",
    betrayal_passes: "betrayal",
}

#[test]
fn an_ending_that_nothing_leads_to_is_reported() {
    let body = r#"end(if roll("x", "1d6") + given.plan.coins > 15 { "bane" } else { "boon" })"#;
    let reply = survey(&stepping(body), "");
    assert_eq!((reply.failures, reply.never_reached), (vec![], vec!["bane".into()]));
}

#[test]
fn an_ending_that_only_a_choice_leads_to_is_reached() {
    let reply = survey(&stepping(r#"end(choose("x", ["boon", "bane"], "boon"))"#), "");
    assert_eq!((reply.failures, reply.never_reached), (vec![], vec![]));
}

#[test]
fn what_a_step_refuses_is_no_failure() {
    let body = r#"if given.plan.coins == 0 { refuse("plan.coins", "are needed"); } end("boon")"#;
    let reply = survey(&stepping(body), "");
    assert!(reply.failures.is_empty() && reply.refused > 0, "{reply:?}");
}

#[test]
fn an_open_entry_that_tells_a_secret_fails() {
    let script =
        gallery("betrayal").replace("    end(if", r#"if lies { remark("a smirk"); } end(if"#);
    assert_eq!(survey(&script, "").failures[0].failure.check, Check::Secrets);
}
