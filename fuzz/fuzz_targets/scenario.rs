//! Any scenario that is accepted can be rolled, solved and serialized.
//!
//! Seed the corpus with the output of `summon example`, in both formats.
#![no_main]

use rules_core::{Budget, Code, Log, Probability, Seeded, runtime::Input, view::Viewer};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let registry = &summon_fuzz::REGISTRY;
    for input in [Input::from_toml(text), Input::from_json(text)].into_iter().flatten() {
        if let Ok(ritual) = registry.prepare(&input) {
            ritual.perform_logged(&mut Seeded::new(0)).unwrap();
            match ritual.procedure().odds_from(&Log::default(), &mut Budget(200_000), Viewer::Gm) {
                Ok(odds) => assert_eq!(odds.chance(|_| true), Probability::ONE),
                Err(error) => assert_eq!(error.code(), Code::OverBudget),
            }
            ritual.sheets();
            let reloaded = registry.prepare(&Input::try_from(&ritual.scenario()).unwrap()).unwrap();
            assert_eq!(reloaded.scenario(), ritual.scenario());
        }
    }
});
