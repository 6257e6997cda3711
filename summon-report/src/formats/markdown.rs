//! Markdown output.

use std::io::{self, Write};

use crate::{
    escape::escape_unsafe,
    page::Block,
    table::{Cell, Table},
};

pub fn write_blocks(blocks: &[Block], output: &mut dyn Write) -> io::Result<()> {
    for (index, block) in blocks.iter().enumerate() {
        if index > 0 {
            writeln!(output)?;
        }
        match block {
            Block::Heading(text) => writeln!(
                output,
                "{} {}",
                if index == 0 { "##" } else { "###" },
                escape_markdown(text)
            )?,
            Block::Paragraph(text) => writeln!(output, "{}", escape_markdown(text))?,
            Block::Lines(lines) => {
                for line in lines.iter().filter(|line| !line.is_empty()) {
                    let indent = if line.starts_with(' ') { "  " } else { "" };
                    writeln!(output, "{indent}- {}", escape_markdown(line.trim_start()))?;
                }
            }
            Block::Command(line) => writeln!(output, "    {}", escape_unsafe(line))?,
            Block::Table(table) => write_table(table, output)?,
        }
    }
    Ok(())
}

/// Escapes Markdown syntax in `text`. An underscore between letters is not markup, so field names
/// stay readable. A colon or dot is escaped only where it would start a link.
fn escape_markdown(text: &str) -> String {
    let chars = Vec::from_iter(escape_unsafe(text).chars());
    let mut escaped = String::new();
    for (index, c) in chars.iter().enumerate() {
        let (before, after) = (&chars[..index], &chars[index + 1..]);
        let is_markup = match c {
            '_' => ![before.last(), after.first()]
                .iter()
                .all(|c| c.is_some_and(|c| c.is_alphanumeric())),
            ':' => after.starts_with(&['/', '/']),
            '.' => before.ends_with(&['w'; 3]),
            '-' | '+' => index == 0,
            _ => "\\`*[]<>|~&#@$".contains(*c),
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([*c]));
    }
    escaped
}

fn write_table(table: &Table, output: &mut dyn Write) -> io::Result<()> {
    let columns = Vec::from_iter((0..table.headings.len()).filter(|column| !table.is_bar(*column)));
    let mut write_row = |format_cell: &dyn Fn(usize) -> String| {
        writeln!(
            output,
            "| {} |",
            Vec::from_iter(columns.iter().copied().map(format_cell)).join(" | ")
        )
    };
    write_row(&|column| escape_markdown(&table.headings[column]))?;
    write_row(&|column| if table.is_numeric(column) { "--:" } else { "---" }.into())?;
    table.rows.iter().try_for_each(|row| {
        write_row(&|column| match &row[column] {
            Cell::Text(text) => escape_markdown(text),
            Cell::Number(number) => number.clone(),
            Cell::Bar(_) => String::new(),
        })
    })
}
