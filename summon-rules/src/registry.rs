//! The registries of the games that this build enables.

use rules_core::runtime::Registry;

/// Returns a registry of the rituals, campaigns and careers of each enabled game. More may be added.
///
/// ```
/// let registry = summon_rules::built_in();
/// assert_eq!(registry.ritual("psy")?.about.id, "psy");
/// # Ok::<(), summon_rules::Refusal>(())
/// ```
pub fn built_in() -> Registry {
    Registry::with(&[
        #[cfg(feature = "darkcountry")]
        ruleset_darkcountry::register,
        #[cfg(feature = "psy")]
        ruleset_psy::register,
        #[cfg(feature = "tde")]
        ruleset_tde::register,
        #[cfg(feature = "runequest")]
        ruleset_runequest::register,
        #[cfg(feature = "stormbringer")]
        ruleset_stormbringer::register,
    ])
}

/// Returns a registry of the same rituals as [`built_in`], in the same order, with no campaigns or
/// careers. A program that calls only this function links none of their code.
pub fn built_in_rituals() -> Registry {
    Registry::with(&[
        #[cfg(feature = "darkcountry")]
        |registry| _ = registry.add::<ruleset_darkcountry::Conjuring>(),
        #[cfg(feature = "psy")]
        |registry| _ = registry.add::<ruleset_psy::Summoning>(),
        #[cfg(feature = "tde")]
        |registry| _ = registry.add::<ruleset_tde::Invocation>(),
        #[cfg(feature = "runequest")]
        |registry| _ = registry.add::<ruleset_runequest::Binding>(),
        #[cfg(feature = "stormbringer")]
        |registry| {
            use ruleset_stormbringer::{Summoning, elemental, lord};

            registry.add::<Summoning>().add::<elemental::Summoning>().add::<lord::Summoning>();
        },
    ])
}
