//! A renderer for each format. Every string in a page is plain text, which each renderer escapes.

pub(crate) mod csv;
mod html;
mod markdown;
mod text;

use std::io::{self, Write};

use rules_core::{Code, Refusal};
use serde::Serialize;

use crate::{escape::escape_unsafe_in_json, messages, page::Page};

/// An output format of a [`Page`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Wrapped text with aligned tables, for a terminal.
    Text,
    /// The page's main table, for a spreadsheet.
    Csv,
    /// Markdown with pipe tables.
    Markdown,
    /// A self-contained HTML document that includes the chart.
    Html,
}

impl Page {
    /// Renders the page's chart as SVG. Returns `None` if it has no chart.
    pub fn svg(&self) -> Option<String> {
        self.chart.as_ref().map(|chart| chart.render_svg())
    }

    /// Renders the page as text for a terminal that is `columns` wide.
    pub fn text(&self, columns: u16) -> String {
        text::render_blocks(&self.blocks, columns.into())
    }

    /// Renders the page in `format`. Text is 100 columns wide.
    ///
    /// # Errors
    ///
    /// Refuses [`Format::Csv`] for a page that has no table.
    pub fn written(&self, format: Format) -> Result<String, Refusal> {
        let mut output = Vec::new();
        let no_table = || messages::no_csv_table("format");
        let result = match format {
            Format::Text => return Ok(self.text(100)),
            Format::Markdown => markdown::write_blocks(&self.blocks, &mut output),
            Format::Html => html::write_document(&self.blocks, self.svg().as_deref(), &mut output),
            Format::Csv if let Some(csv) = &self.csv => output.write_all(csv),
            Format::Csv => {
                csv::write_table(self.get_csv_table().ok_or_else(no_table)?, &mut output)
            }
        };
        let text = result.and_then(|()| String::from_utf8(output).map_err(io::Error::other));
        text.map_err(|error| Refusal::new(Code::Io, "", error))
    }
}

/// Writes `reply` as indented JSON and a newline, escaping characters that are unsafe in a
/// terminal.
///
/// # Errors
///
/// Fails if `reply` cannot be serialized, or `output` cannot be written.
pub fn write_json(reply: &impl Serialize, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "{}", escape_unsafe_in_json(&serde_json::to_string_pretty(reply)?))
}

/// Like [`write_json`], but writes `value` on a single line.
///
/// # Errors
///
/// Fails if `value` cannot be serialized, or `output` cannot be written.
pub fn write_json_line(value: &impl Serialize, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "{}", escape_unsafe_in_json(&serde_json::to_string(value)?))
}
