//! The text type of names and labels, and the quoting of text in messages.

use alloc::{borrow::Cow, format, string::String};

/// The number of characters that [`quoted`] keeps.
const MAX_QUOTED_LENGTH: usize = 60;

/// A name or short text that is either a string literal or built at run time.
pub type Text = Cow<'static, str>;

/// Formats `text` for a message: in quotes, with control characters escaped, and truncated to 60
/// characters.
pub fn quoted(text: &str) -> String {
    let prefix: String = text.chars().take(MAX_QUOTED_LENGTH).collect();
    format!("{prefix:?}{}", if prefix.len() < text.len() { "..." } else { "" })
}
