//! The format-independent description of a reply.

use crate::{chart::Chart, table::Table};

/// A reply as headings, text, tables and a chart.
#[derive(Clone, Debug, Default)]
pub struct Page {
    pub(crate) blocks: Vec<Block>,
    /// The table for CSV, if that is not the first among the blocks.
    pub(crate) sheet: Option<Table>,
    /// CSV that is already rendered, for a table too large to hold as cells.
    pub(crate) csv: Option<Vec<u8>>,
    pub(crate) chart: Option<Chart>,
    /// Whether the first heading names no game or scenario, so that a custom title can replace it.
    pub(crate) has_generic_heading: bool,
}

/// One element of a page. Its strings are plain text, which each format escapes.
#[derive(Clone, Debug)]
pub(crate) enum Block {
    Heading(String),
    Paragraph(String),
    /// Lines that keep their breaks and indents.
    Lines(Vec<String>),
    /// A line to be pasted into a shell, which is never wrapped.
    Command(String),
    Table(Table),
}

impl Page {
    pub(crate) fn from_blocks(blocks: impl IntoIterator<Item = Block>) -> Self {
        Self { blocks: blocks.into_iter().collect(), ..Self::default() }
    }

    /// The table that CSV output holds, if there is one.
    pub(crate) fn get_csv_table(&self) -> Option<&Table> {
        let mut tables = self
            .blocks
            .iter()
            .filter_map(|block| if let Block::Table(table) = block { Some(table) } else { None });
        self.sheet.as_ref().or(tables.next())
    }
}
