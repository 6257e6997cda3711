//! Fixtures shared by the fuzz targets.

use std::sync::LazyLock;

use rules_core::runtime::{Input, Registry};

/// A registry of the five built-in games.
pub static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    Registry::with(&[
        ruleset_darkcountry::register,
        ruleset_psy::register,
        ruleset_runequest::register,
        ruleset_stormbringer::register,
        ruleset_tde::register,
    ])
});

/// Parses the example scenario of the ritual whose ID is `ritual`.
pub fn load_example(ritual: &str) -> Input {
    Input::from_toml(REGISTRY.ritual(ritual).unwrap().about.example).unwrap()
}
