//! Escaping of characters that are unsafe in a terminal or in XML.

use std::borrow::Cow;

/// Whether `c` could control a terminal, reorder a line or make XML invalid.
fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Replaces each character of `text` that `needs_escape` with its `escape`.
fn escape_matching(
    text: &str,
    needs_escape: impl Fn(char) -> bool,
    escape: impl Fn(char) -> String,
) -> Cow<'_, str> {
    if !text.contains(&needs_escape) {
        return text.into();
    }
    text.chars().map(|c| if needs_escape(c) { escape(c) } else { c.into() }).collect()
}

/// Replaces the control, line-separator and bidirectional-override characters in `text` with Rust
/// escapes, such as `\u{1b}`, so that it is safe to print in a terminal.
pub fn escape_unsafe(text: &str) -> Cow<'_, str> {
    escape_matching(text, is_unsafe, |c| c.escape_default().to_string())
}

/// Replaces each unsafe character that serde_json leaves in `json` with a JSON escape.
pub(crate) fn escape_unsafe_in_json(json: &str) -> Cow<'_, str> {
    if json.is_ascii() && !json.contains('\u{7f}') {
        return json.into();
    }
    escape_matching(json, |c| c > '~' && is_unsafe(c), |c| format!("\\u{:04x}", u32::from(c)))
}
