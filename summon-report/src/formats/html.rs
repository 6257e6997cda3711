//! HTML output.

use std::io::{self, Write};

use crate::{
    escape::escape_unsafe,
    page::Block,
    table::{Cell, Table},
};

/// Writes a self-contained document. The SVG `chart` goes before the first table.
pub fn write_document(
    blocks: &[Block],
    mut chart: Option<&str>,
    output: &mut dyn Write,
) -> io::Result<()> {
    let title = match blocks.first() {
        Some(Block::Heading(title)) => escape_html(title),
        _ => "Summon".into(),
    };
    writeln!(output, "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">")?;
    writeln!(output, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")?;
    writeln!(
        output,
        "<title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>",
        include_str!("page.css")
    )?;
    for (index, block) in blocks.iter().enumerate() {
        match block {
            Block::Heading(text) => {
                writeln!(output, "<h{0}>{1}</h{0}>", 2.min(index + 1), escape_html(text))?
            }
            Block::Paragraph(text) => writeln!(output, "<p>{}</p>", escape_html(text))?,
            Block::Lines(lines) => {
                let items = String::from_iter(
                    lines.iter().map(|line| format!("<li>{}</li>\n", escape_html(line))),
                );
                writeln!(output, "<ul>\n{items}</ul>")?;
            }
            Block::Command(line) => writeln!(output, "<pre>{}</pre>", escape_html(line))?,
            Block::Table(table) => {
                if let Some(svg) = chart.take() {
                    writeln!(output, "<div class=\"scroll\">{svg}</div>")?;
                }
                write_table(table, output)?;
            }
        }
    }
    writeln!(output, "</body>\n</html>")
}

fn escape_html(text: &str) -> String {
    html_escape::encode_quoted_attribute(&escape_unsafe(text)).into_owned()
}

fn write_table(table: &Table, output: &mut dyn Write) -> io::Result<()> {
    let column_count = table.headings.len() - usize::from(table.last_is_note);
    let classes = Vec::from_iter(
        (0..column_count)
            .map(|column| if table.is_numeric(column) { " class=\"number\"" } else { "" }),
    );
    write!(output, "<div class=\"scroll\"><table>\n<tr>")?;
    for (heading, class) in table.headings.iter().zip(&classes) {
        let tag = if heading.is_empty() { "td" } else { "th" };
        write!(output, "<{tag}{class}>{}</{tag}>", escape_html(heading))?;
    }
    for row in &table.rows {
        write!(output, "</tr>\n<tr>")?;
        for (cell, class) in row.iter().zip(&classes) {
            match cell {
                Cell::Text(text) | Cell::Number(text) => {
                    write!(output, "<td{class}>{}</td>", escape_html(text))?
                }
                Cell::Bar(share) => write!(
                    output,
                    "<td class=\"bar\"><div style=\"width:{:.1}%\"></div></td>",
                    share * 100.0
                )?,
            }
        }
        if let Some(Cell::Text(note)) = row.get(column_count)
            && !note.is_empty()
        {
            write!(
                output,
                "</tr>\n<tr><td class=\"note\" colspan=\"{column_count}\">{}</td>",
                escape_html(note)
            )?;
        }
    }
    writeln!(output, "</tr>\n</table></div>")
}
