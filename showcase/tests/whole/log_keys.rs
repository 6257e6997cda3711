//! Hosts render and translate logs by key, so rewording a label must not change its key.

use std::collections::BTreeSet;

use rules_core::{Seeded, runtime::Input};

const PINNED_KEYS: [(&str, &str); 7] = [
    ("darkcountry", "alignment charisma conjuring hit-dice level reaction"),
    ("psy", "con-sacrificed level psy score summoning"),
    ("tde", "botch charisma constitution courage difficulty failure-table skill-rating"),
    (
        "runequest",
        "after-the-failure against-pow binding demons-pow pow pow-damage summoning wizardry wizardry-bonus",
    ),
    ("stormbringer", "against-pow binding demons-pow pow revolt skill summoning"),
    ("stormbringer-elemental", "3-x-pow binding skill summoning"),
    ("stormbringer-lord", "pow sacrifices summoning"),
];

#[test]
fn the_examples_keep_their_keys() {
    let (registry, mut rng) = (summon_cli::built_in(), Seeded::new(0));
    for (id, expected_keys) in PINNED_KEYS {
        let example = registry
            .rituals()
            .into_iter()
            .find(|entry| entry.about.id == id)
            .unwrap()
            .about
            .example;
        let (ritual, mut keys) =
            (registry.prepare(&Input::from_toml(example).unwrap()).unwrap(), BTreeSet::new());
        for _ in 0..1000 {
            let (_, log) = ritual.perform_logged(&mut rng).unwrap();
            keys.extend(log.lines().iter().map(|line| line.label.key().to_string()));
        }
        expected_keys
            .split(' ')
            .for_each(|key| assert!(keys.contains(key), "{id} no longer logs the key {key}"));
    }
}
