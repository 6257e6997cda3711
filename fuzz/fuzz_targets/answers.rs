//! Any list of typed answers either plays and replays identically, or is refused as a bad answer.
#![no_main]

use std::sync::LazyLock;

use rules_core::{
    Code, Seeded,
    engine::{Answer, driver::Feed},
    runtime::AnyRitual,
};
use summon_fuzz::{REGISTRY, load_example};

static RITUALS: LazyLock<Vec<Box<dyn AnyRitual>>> = LazyLock::new(|| {
    let mut with_fate_point = load_example("tde");
    with_fate_point
        .set("summoner.fate_points", "1")
        .and(with_fate_point.set("plan.fate_point", "true"))
        .unwrap();
    let examples = REGISTRY.rituals().into_iter().map(|entry| load_example(entry.about.id));
    examples.chain([with_fate_point]).map(|scenario| REGISTRY.prepare(&scenario).unwrap()).collect()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(answers) = Answer::list(text) else { return };
    for ritual in &*RITUALS {
        match ritual.procedure().play(Feed::new(&answers), Some(&mut Seeded::new(0))) {
            Ok(played) => {
                played.need().map(|need| need.read(text));
                assert_eq!(ritual.replay(&played.log.answers()).unwrap(), played);
            }
            Err(error) => assert_eq!(error.code(), Code::BadAnswer),
        }
    }
});
