//! The built-in registries.

use summon_rules::{Code, built_in, built_in_rituals, runtime::Registry};

const GAMES: [&str; 5] = ["darkcountry", "psy", "tde", "runequest", "stormbringer"];

fn list_ritual_ids(registry: &Registry) -> Vec<&str> {
    registry.rituals().iter().map(|listing| listing.about.id).collect()
}

#[test]
fn both_registries_list_the_same_rituals_in_the_same_order() {
    let expected = [&GAMES[..], &["stormbringer-elemental", "stormbringer-lord"]].concat();
    assert_eq!(list_ritual_ids(&built_in()), expected);
    assert_eq!(list_ritual_ids(&built_in_rituals()), expected);
}

#[test]
fn only_the_full_registry_has_campaigns() {
    for game in GAMES {
        built_in().action_schema(game).unwrap();
        let refusal = built_in_rituals().action_schema(game).unwrap_err();
        assert_eq!((refusal.code(), refusal.field()), (Code::Unknown, "game"));
    }
}
