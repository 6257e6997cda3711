//! The label of a roll, number or choice.

use alloc::{borrow::Cow, string::String};
use core::fmt::{Display, Write};

use serde::{Deserialize, Serialize};

use crate::text::Text;

/// The purpose of a roll, number or choice: a stable key, display text (its words), and whether it
/// is hidden from the players.
///
/// A label made from a string derives its key from that string. One made from a `(key, words)` pair
/// keeps its key when the words change, and is formatted only if it is logged.
///
/// ```
/// use rules_engine::log::Label;
///
/// assert_eq!(Label::from("demon's POW").key(), "demons-pow");
/// let label = Label::from(("revolt", format_args!("{} revolts", "Grix")));
/// assert_eq!((&*label.key(), label.words()), ("revolt", "Grix revolts"));
/// ```
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
#[serde(from = "Spelt", into = "Spelt")]
pub struct Label {
    /// The explicit key, if any, followed by the words. Sharing one string keeps log lines small.
    text: Text,
    /// The length in bytes of the explicit key, or 0 if the key is derived from the words.
    key_length: u32,
    secret: bool,
}

crate::two_forms! { "Spelt"
    /// The serialized form of a [`Label`]. `what` holds its words.
    struct Spelt {
        #[serde(default)]
        key: String,
        what: String,
        #[serde(default, skip_serializing_if = "core::ops::Not::not")]
        secret: bool,
    }
}

/// Creates a label that only the GM may see. Anything that is logged as a consequence of a secret
/// needs a secret label too.
#[inline]
pub const fn secret(words: &'static str) -> Label {
    Label { text: Cow::Borrowed(words), key_length: 0, secret: true }
}

impl Label {
    /// Makes the label secret if `secret` is true. A label that is already secret stays so.
    #[must_use]
    pub fn secret_if(self, secret: bool) -> Self {
        Self { secret: self.secret || secret, ..self }
    }

    /// The stable identifier: the explicit key, or else the words in kebab case.
    pub fn key(&self) -> Cow<'_, str> {
        if self.key_length > 0 {
            return self.text[..self.key_length as usize].into();
        }
        let words = self.text.to_lowercase().replace('\'', "");
        let parts = words.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
        alloc::vec::Vec::from_iter(parts).join("-").into()
    }

    /// The text that people are shown.
    pub fn words(&self) -> &str {
        &self.text[self.key_length as usize..]
    }

    /// Whether only the GM may see it.
    #[inline]
    pub fn is_secret(&self) -> bool {
        self.secret
    }

    /// Whether both labels have the same key. Identical labels are compared without allocating.
    pub(crate) fn has_same_key(&self, other: &Self) -> bool {
        (&self.text, self.key_length) == (&other.text, other.key_length)
            || self.key() == other.key()
    }
}

impl PartialEq for Label {
    fn eq(&self, other: &Self) -> bool {
        (self.words(), self.secret) == (other.words(), other.secret) && self.has_same_key(other)
    }
}

impl From<&'static str> for Label {
    #[inline(always)]
    fn from(words: &'static str) -> Self {
        Self { text: words.into(), key_length: 0, secret: false }
    }
}

impl From<String> for Label {
    fn from(words: String) -> Self {
        Self { text: words.into(), key_length: 0, secret: false }
    }
}

impl<W: Display> From<(&str, W)> for Label {
    fn from((key, words): (&str, W)) -> Self {
        let mut text = String::with_capacity(key.len() + 24);
        text.push_str(key);
        // This fails only if `Display` returns an error, and then the partial text is kept.
        let _ = write!(text, "{words}");
        Self { text: text.into(), key_length: key.len() as u32, secret: false }
    }
}

impl From<Spelt> for Label {
    fn from(Spelt { key, what, secret }: Spelt) -> Self {
        Self::from((&*key, what)).secret_if(secret)
    }
}

impl From<Label> for Spelt {
    fn from(label: Label) -> Self {
        Self { key: label.key().into(), what: label.words().into(), secret: label.secret }
    }
}
