//! CSV output.

use std::io::{self, Write};

use crate::{
    escape::escape_unsafe,
    table::{Cell, Table},
};

pub fn write_table(table: &Table, output: &mut dyn Write) -> io::Result<()> {
    write_rows(&[table.headings.iter().map(Cell::text).collect()], output)?;
    write_rows(&table.rows, output)
}

pub fn write_rows(rows: &[Vec<Cell>], output: &mut dyn Write) -> io::Result<()> {
    // Buffer the rows, because the csv crate's error would hide `BrokenPipe`.
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(|cell| match cell {
            Cell::Text(text) => escape_formula(text),
            Cell::Number(number) => number.clone(),
            Cell::Bar(share) => share.to_string(),
        }))?;
    }
    output.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}

/// A leading apostrophe keeps a spreadsheet from running text as a formula.
fn escape_formula(text: &str) -> String {
    let text = escape_unsafe(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text.into()
    }
}
