//! Any text that parses as a goal, a condition or a want evaluates consistently.
#![no_main]

use std::sync::LazyLock;

use rules_core::{
    Odds, Summary,
    runtime::{AnyRitual, Condition, Goal, Want},
};
use summon_fuzz::{REGISTRY, load_example};

static RITUAL_AND_ODDS: LazyLock<(Box<dyn AnyRitual>, Odds<Summary>)> = LazyLock::new(|| {
    let ritual = REGISTRY.prepare(&load_example("tde")).unwrap();
    let odds = ritual.odds().unwrap();
    (ritual, odds)
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (ritual, odds) = (&*RITUAL_AND_ODDS.0, &RITUAL_AND_ODDS.1);
    let goal = Goal::parse(text, ritual).map(|goal| goal.value(odds));
    if let Ok(condition) = Condition::parse(text, ritual) {
        assert_eq!(goal, Ok(odds.chance(|summary| condition.holds(summary)).into()));
    }
    if let Ok(want) = Want::parse(text, ritual) {
        want.readings(odds);
        assert!(want.met_by(odds).is_none() || want.shortfall(odds) == 0.into());
    }
});
