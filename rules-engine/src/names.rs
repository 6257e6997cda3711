//! Matching of names that people type, and enumerations with stable names.

use alloc::{string::String, vec::Vec};

use unicase::UniCase;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

pub use crate::text::{Text, quoted};
use crate::{Refusal, messages};

/// The number of allowed names that a refusal lists.
const MAX_LISTED_NAMES: usize = 60;

/// An enumeration whose values each have a stable name and a one-line description.
pub trait Named: Copy + PartialEq + 'static {
    /// Every value, in the rulebook's order.
    const ALL: &'static [Self];

    /// The spelling in files and JSON.
    fn name(self) -> &'static str;

    /// The description that people are shown.
    fn words(self) -> &'static str;

    /// The index of this value in [`ALL`](Self::ALL).
    fn index(self) -> usize {
        Self::ALL.iter().take_while(|other| **other != self).count()
    }

    /// Finds the value called `name`, comparing names as [`same_name`] does.
    ///
    /// # Errors
    ///
    /// As for [`position`].
    fn from_name(name: &str) -> Result<Self, Refusal> {
        Ok(Self::ALL[position(name, Self::ALL.iter().map(|value| value.name()))?])
    }
}

/// A row of a chart or an option of a choice: any [`Named`] value, or a string.
pub trait Row {
    /// The name that a log records for it.
    fn shown(&self) -> Text;
}

impl<T: Named> Row for T {
    #[inline(always)]
    fn shown(&self) -> Text {
        self.name().into()
    }
}

impl Row for String {
    fn shown(&self) -> Text {
        self.clone().into()
    }
}

impl Row for &'static str {
    fn shown(&self) -> Text {
        (*self).into()
    }
}

/// Normalizes `name` for comparison. The result does not depend on letter case, spaces, dashes,
/// underscores, the style of quotation marks, character width or the encoding of accents.
///
/// ```
/// use rules_engine::names::fold;
///
/// assert_eq!(fold("D’Ghoul–Straße"), fold("d'ghoul STRASSE"));
/// ```
pub fn fold(name: &str) -> String {
    use GeneralCategory::{DashPunctuation, Format};
    if name.is_ascii() {
        return fold_ascii(name).collect();
    }
    let decomposed = UniCase::unicode(String::from_iter(name.chars().map(normalize_quote).nfkd()));
    let is_kept = |c: &char| !matches!(c.general_category(), DashPunctuation | Format);
    decomposed
        .to_folded_case()
        .nfkd()
        .map(normalize_quote)
        .filter(is_significant)
        .filter(is_kept)
        .collect()
}

/// The fast path of [`fold`] for an ASCII `name`, which does not allocate.
fn fold_ascii(name: &str) -> impl Iterator<Item = char> {
    name.bytes()
        .map(char::from)
        .filter(is_significant)
        .map(|c| normalize_quote(c).to_ascii_lowercase())
}

/// Whether `c` distinguishes names, which white space, hyphens and underscores do not.
fn is_significant(c: &char) -> bool {
    !c.is_whitespace() && !matches!(c, '-' | '_' | '−')
}

/// Maps typographic quotation marks to ASCII ones, which Unicode normalization does not do.
fn normalize_quote(c: char) -> char {
    match c {
        '‘' | '’' | '‛' | 'ʼ' | 'ʻ' | '′' | '´' | '`' => '\'',
        '“' | '”' | '„' => '"',
        _ => c,
    }
}

/// Whether two names are equal after [`fold`].
pub fn same_name(left: &str, right: &str) -> bool {
    match left.is_ascii() && right.is_ascii() {
        true => fold_ascii(left).eq(fold_ascii(right)),
        false => fold(left) == fold(right),
    }
}

/// Finds the index of `name` in `known`. An exact match takes precedence over one by [`same_name`].
///
/// # Errors
///
/// [`Unknown`](crate::Code::Unknown) if nothing matches. The key starts with `engine.unknown_name`,
/// the argument `name` holds `name`, and the message lists the known names.
///
/// # Examples
///
/// ```
/// assert_eq!(rules_engine::names::position("VALAX", ["Orzhul", "Valax"]), Ok(1));
/// ```
pub fn position<'a>(
    name: &str,
    known: impl IntoIterator<Item = &'a str, IntoIter: Clone>,
) -> Result<usize, Refusal> {
    let known = known.into_iter();
    let exact = known.clone().position(|other| other == name);
    let find_folded = || {
        let key = fold(name);
        known.clone().position(|other| fold(other) == key)
    };
    exact.or_else(find_folded).ok_or_else(|| refuse_unknown_name(name, &Vec::from_iter(known)))
}

/// Builds the refusal of a `name` that is not in `known`.
fn refuse_unknown_name(name: &str, known: &[&str]) -> Refusal {
    if known.is_empty() {
        return messages::unknown_name_none_allowed("", name);
    }
    let is_truncated = known.len() > MAX_LISTED_NAMES;
    let allowed = known[..known.len().min(MAX_LISTED_NAMES)].join(", ");
    match (find_suggestion(name, known), is_truncated) {
        (None, false) => messages::unknown_name("", name, allowed),
        (None, true) => messages::unknown_name_truncated("", name, allowed),
        (Some(suggestion), false) => {
            messages::unknown_name_with_suggestion("", name, suggestion, allowed)
        }
        (Some(suggestion), true) => {
            messages::unknown_name_truncated_with_suggestion("", name, suggestion, allowed)
        }
    }
}

/// Finds the name in `known` that is most similar to `name`, if it is a plausible correction.
#[cfg(feature = "std")]
pub(crate) fn find_suggestion<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    /// The Jaro-Winkler similarity, from 0 to 1, that a suggestion must exceed.
    const MIN_SIMILARITY: f64 = 0.7;
    /// The comparison is quadratic, so it reads only this many characters.
    const PREFIX_LENGTH: usize = 60;

    let fold_prefix = |name: &str| fold(&String::from_iter(name.chars().take(PREFIX_LENGTH)));
    let typed = fold_prefix(name);
    let scored =
        known.iter().map(|other| (strsim::jaro_winkler(&typed, &fold_prefix(other)), other));
    let (similarity, nearest) = scored.max_by(|left, right| left.0.total_cmp(&right.0))?;
    (similarity > MIN_SIMILARITY).then_some(*nearest)
}

/// Finds nothing: the similarity measure needs the `std` feature.
#[cfg(not(feature = "std"))]
pub(crate) fn find_suggestion<'a>(_: &str, _: &[&'a str]) -> Option<&'a str> {
    None
}
