//! Field paths such as `summoner.bound[0].pow`.

use rules_engine::names::same_name;

/// Splits `path` into its keys. An index in brackets is a key like any other.
pub(crate) fn keys(path: &str) -> impl Iterator<Item = &str> {
    path.split(['.', '[', ']']).map(str::trim).filter(|key| !key.is_empty())
}

/// Whether `path` is `ancestor` or one of its descendants. Keys are compared after folding, and
/// indices as numbers.
pub(crate) fn is_within(path: &str, ancestor: &str) -> bool {
    let mut path_keys = keys(path);
    keys(ancestor).all(|expected| path_keys.next().is_some_and(|key| is_same_key(key, expected)))
}

fn is_same_key(left: &str, right: &str) -> bool {
    let parse_index = |key: &str| key.parse::<usize>().ok();
    same_name(left, right)
        || parse_index(left).is_some_and(|index| Some(index) == parse_index(right))
}
