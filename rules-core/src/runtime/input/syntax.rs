//! Decodes files, and parses TOML, JSON and command-line values into [`Node`]s.

use alloc::string::String;

use rules_engine::{Refusal, ensure};
use serde::Deserialize;

use super::node::Node;
use crate::runtime::messages::{self, truncate};

/// The maximum size of a scenario, an action or a save, in bytes.
pub const MAX_FILE: usize = 16 << 20;
/// The TOML parser may allocate a kilobyte for one dot, so [`MAX_FILE`] does not bound its memory.
const MAX_TOML_TOKENS: usize = 1_000_000;

/// A common side effect of copying and pasting, which the parsers' messages do not identify.
enum PasteArtifact {
    MarkdownFence,
    CarriageReturn,
    NoBreakSpace,
}

impl PasteArtifact {
    fn detect(line: &str) -> Option<Self> {
        if line.starts_with("```") {
            Some(Self::MarkdownFence)
        } else if line.contains('\r') {
            Some(Self::CarriageReturn)
        } else {
            line.contains('\u{a0}').then_some(Self::NoBreakSpace)
        }
    }
}

/// Decodes UTF-8, or UTF-16 after a byte order mark. The mark is removed.
pub(super) fn decode_text(bytes: &[u8]) -> Result<String, Refusal> {
    check_file_size(bytes.len())?;
    let (text, encoding) = match bytes {
        [0xff, 0xfe, rest @ ..] => (String::from_utf16le(rest).ok(), "UTF-16LE"),
        [0xfe, 0xff, rest @ ..] => (String::from_utf16be(rest).ok(), "UTF-16BE"),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => (String::from_utf8(rest.into()).ok(), "UTF-8"),
    };
    text.ok_or_else(|| messages::invalid_encoding("", encoding))
}

pub(super) fn parse_toml(text: &str) -> Result<Node, Refusal> {
    check_file_size(text.len())?;
    let text = strip_byte_order_mark(text);
    check_toml_token_count(text)?;
    toml::from_str(text).map_err(|error| {
        let preceding_text = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
        let line_index = preceding_text.matches('\n').count();
        let line = get_line(text, line_index);
        let refuse = match PasteArtifact::detect(line) {
            Some(PasteArtifact::MarkdownFence) => messages::toml_markdown_fence,
            Some(PasteArtifact::CarriageReturn) => messages::toml_carriage_return,
            Some(PasteArtifact::NoBreakSpace) => messages::toml_no_break_space,
            None => messages::toml_syntax,
        };
        refuse("", line_index + 1, truncate(line), error.message())
    })
}

pub(super) fn parse_json(text: &str) -> Result<Node, Refusal> {
    check_file_size(text.len())?;
    let text = strip_byte_order_mark(text);
    serde_json::from_str(text).map_err(|error| {
        let line = get_line(text, error.line().saturating_sub(1));
        let refuse = match PasteArtifact::detect(line) {
            _ if line.starts_with(['/', '#']) => messages::json_comment,
            Some(PasteArtifact::MarkdownFence) => messages::json_markdown_fence,
            Some(PasteArtifact::CarriageReturn) => messages::json_carriage_return,
            Some(PasteArtifact::NoBreakSpace) => messages::json_no_break_space,
            None => messages::json_syntax,
        };
        refuse("", error)
    })
}

/// Parses a command-line value: `null`, plain text, JSON, inline TOML or a list of bare words.
pub(super) fn parse_value(text: &str) -> Result<Node, Refusal> {
    check_file_size(text.len())?;
    let text = strip_byte_order_mark(text).trim();
    if !text.starts_with(['[', '{', '"', '\'']) {
        return Ok(if text == "null" { Node::Null } else { Node::Text(text.into()) });
    }
    if let Ok(node) = serde_json::from_str(text) {
        return Ok(node);
    }
    check_toml_token_count(text)?;
    toml::de::ValueDeserializer::parse(text).and_then(Node::deserialize).or_else(|error| {
        parse_bare_list(text)
            .ok_or_else(|| messages::value_syntax("", truncate(text), error.message()))
    })
}

/// Parses a flat list of unquoted strings, such as `[force, longer-time]`.
fn parse_bare_list(text: &str) -> Option<Node> {
    let items = text.strip_prefix('[')?.strip_suffix(']')?;
    let is_bare = !items.contains(['[', '{', '"']);
    is_bare
        .then(|| Node::List(items.split(',').map(|item| Node::Text(item.trim().into())).collect()))
}

/// The trimmed line at the zero-based `index`, or the empty string.
fn get_line(text: &str, index: usize) -> &str {
    text.lines().nth(index).unwrap_or("").trim()
}

fn strip_byte_order_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

fn check_file_size(byte_count: usize) -> Result<(), Refusal> {
    ensure!(byte_count <= MAX_FILE, messages::file_too_large("", MAX_FILE >> 20));
    Ok(())
}

fn check_toml_token_count(text: &str) -> Result<(), Refusal> {
    let is_within_limit = toml_parser::Source::new(text).lex().nth(MAX_TOML_TOKENS).is_none();
    ensure!(is_within_limit, messages::too_many_toml_tokens("", MAX_TOML_TOKENS));
    Ok(())
}
