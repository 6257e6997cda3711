//! Any dice notation that parses also round-trips through `Display`, and rolls within its range.
#![no_main]

use rules_core::{Dice, Seeded};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(dice) = Dice::parse(text) {
        assert_eq!(Dice::parse(&dice.to_string()), Ok(dice));
        assert!(dice.totals().contains(&dice.roll(&mut Seeded::new(0))));
    }
});
