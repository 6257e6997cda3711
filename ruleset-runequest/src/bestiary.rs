//! The rulebook's names for the demons of each rank.

use alloc::vec::Vec;

use rules_core::Known;

use crate::{Demon, rank::RANKS};

/// The rulebook's other names for the demons of each rank, besides the rank's title.
const ALIASES: [&[&str]; 5] = [
    &["serf", "imp", "quasit", "mane"],
    &["demonette", "succubus", "incubus"],
    &["tarkhan", "councillor", "tutor"],
    &[],
    &["noble"],
];

/// Lists a demon for each rank's title and for each of its aliases.
pub(crate) fn list_demons() -> Vec<Known<Demon>> {
    let mut demons = Vec::new();
    for ((rank, row), aliases) in (1..).zip(&RANKS).zip(ALIASES) {
        let required_fields: &[&str] = if row.pow.is_none() { &["pow"] } else { &[] };
        for name in [&row.title].into_iter().chain(aliases) {
            let demon = Demon { name: (*name).into(), ..Demon::new(rank) };
            demons.push(Known::from(demon).needing(required_fields));
        }
    }
    demons
}
