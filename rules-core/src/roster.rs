//! Lookup and generation of unique names, by which a campaign identifies the demons held.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};

use rules_engine::{
    Refusal,
    names::{fold, position},
};

/// Returns the index of `name` in `names`, ignoring case and separators.
///
/// # Errors
///
/// Returns an [`Unknown`](crate::Code::Unknown) refusal of the field `demon`, which lists `names`.
///
/// ```
/// assert_eq!(rules_core::roster::find("IMP", ["Mane", "Imp"]), Ok(1));
/// ```
pub fn find<'a, S: AsRef<str> + ?Sized + 'a>(
    name: &str,
    names: impl IntoIterator<Item = &'a S, IntoIter: Clone>,
) -> Result<usize, Refusal> {
    position(name, names.into_iter().map(S::as_ref)).map_err(|refusal| refusal.under("demon"))
}

/// Returns a name that is not in `used_names`: `requested`, or `default_name` if that is blank,
/// with a number appended if necessary.
///
/// ```
/// assert_eq!(rules_core::roster::make_unique_name("", "imp", ["Imp"]), "imp 2");
/// ```
pub fn make_unique_name<'a, S: AsRef<str> + ?Sized + 'a>(
    requested: &str,
    default_name: &str,
    used_names: impl IntoIterator<Item = &'a S>,
) -> String {
    reserve_name(
        requested,
        default_name,
        &mut used_names.into_iter().map(|name| (fold(name.as_ref()), 1)).collect(),
    )
}

/// Replaces each of `names` that is blank or duplicates an earlier one with a [`make_unique_name`].
pub fn make_names_unique<'a>(names: impl IntoIterator<Item = &'a mut String>, default_name: &str) {
    let mut used_names = BTreeMap::from([(String::new(), 1)]);
    let is_duplicate = |name: &&mut String| used_names.insert(fold(name), 1).is_some();
    for name in Vec::from_iter(names.into_iter().filter(is_duplicate)) {
        *name = reserve_name(name, default_name, &mut used_names);
    }
}

/// Returns a [`make_unique_name`] and adds it to `used_names`, which maps each folded name to the last
/// number that was tried as its suffix.
fn reserve_name(
    requested: &str,
    default_name: &str,
    used_names: &mut BTreeMap<String, u64>,
) -> String {
    let stem = if fold(requested).is_empty() { default_name } else { requested };
    let (key, mut name) = (fold(stem), String::from(stem));
    let mut number = used_names.get(&key).copied().unwrap_or(1);
    while used_names.contains_key(&fold(&name)) {
        number += 1;
        name = format!("{stem} {number}");
    }
    used_names.extend([(fold(&name), 1), (key, number)]);
    name
}
