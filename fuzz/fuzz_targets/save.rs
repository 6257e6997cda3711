//! Any save that loads can be played and saved again.
//!
//! Seed the corpus with `showcase/tests/whole/saves/`.
#![no_main]

use rules_core::{Span, runtime::Input};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let registry = &summon_fuzz::REGISTRY;
    let open_save = |save: &str| registry.open(&Input::from_json(save)?);
    if let Ok(mut campaign) = open_save(text) {
        campaign.for_player();
        let _ = campaign.finish().map_err(|_| campaign.cancel());
        let _ = campaign.pass_time(Span::hours(30));
        let save = campaign.save().unwrap();
        assert_eq!(open_save(&save).unwrap().save().unwrap(), save);
    }
});
