//! Plain text output, for a terminal.

use comfy_table::{
    CellAlignment, ColumnConstraint, ContentArrangement, LineStyle, TableStyle, Width,
};
use textwrap::{Options, core::display_width};

use crate::{
    escape::escape_unsafe,
    page::Block,
    table::{Cell, Table},
};

/// The width of a full bar, in characters.
const BAR_WIDTH: f64 = 16.0;
/// The spaces between table columns.
const COLUMN_GAP: usize = 2;
/// Paragraphs wrap at this many characters, even in a wider terminal.
const MAX_PROSE_WIDTH: usize = 100;
/// A column of text is not wrapped to fewer characters than this.
const MIN_TEXT_COLUMN_WIDTH: usize = 18;

pub fn render_blocks(blocks: &[Block], width: usize) -> String {
    let mut output = String::new();
    for (index, block) in blocks.iter().enumerate() {
        if index > 0 && !matches!((&blocks[index - 1], block), (Block::Heading(_), Block::Lines(_)))
        {
            output.push('\n');
        }
        match block {
            Block::Heading(text) | Block::Paragraph(text) => {
                output += &wrap_paragraph(text, ["", ""], width)
            }
            Block::Lines(lines) => {
                for line in lines {
                    let text = line.trim_start_matches(' ');
                    let indent = &line[..(line.len() - text.len()).min(8)];
                    output += &wrap_paragraph(text, [indent, "    "], width);
                }
            }
            Block::Command(line) => output.extend(["    ", &escape_unsafe(line), "\n"]),
            Block::Table(table) => write_table(table, width, &mut output),
        }
    }
    output
}

/// Wraps `text` to `width`, with the indent `first` on its first line and `rest` on the others.
fn wrap_paragraph(text: &str, [first, rest]: [&str; 2], width: usize) -> String {
    let options =
        Options::new(width.min(MAX_PROSE_WIDTH)).initial_indent(first).subsequent_indent(rest);
    textwrap::fill(&escape_unsafe(text), options) + "\n"
}

fn format_cell(cell: &Cell) -> String {
    match cell {
        Cell::Text(text) | Cell::Number(text) => escape_unsafe(text).into(),
        Cell::Bar(share) => {
            let eighths = (share * BAR_WIDTH * 8.0).ceil() as usize;
            "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
        }
    }
}

/// Appends `table` to `output`. A table wider than `width` is split into sections that each repeat
/// the key columns, so that no number wraps. Notes follow it, each after the key of its row.
fn write_table(table: &Table, width: usize, output: &mut String) {
    let column_count = table.headings.len() - usize::from(table.last_is_note);
    let min_widths =
        Vec::from_iter((0..column_count).map(|column| compute_min_width(table, column, width)));
    let fits = |section: &[usize]| {
        section.iter().map(|column| min_widths[*column] + COLUMN_GAP).sum::<usize>()
            <= width + COLUMN_GAP
    };
    let mut sections = vec![Vec::from_iter(0..table.key_column_count)];
    for column in table.key_column_count..column_count {
        let last = sections.len() - 1;
        let extended = [&sections[last][..], &[column]].concat();
        if fits(&extended)
            || (sections[last].len() == table.key_column_count && !table.is_bar(column))
        {
            sections[last] = extended;
        } else if !table.is_bar(column) {
            sections.push((0..table.key_column_count).chain([column]).collect());
        }
    }
    for (index, section) in sections.iter().enumerate() {
        let mut grid = comfy_table::Table::new();
        grid.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')))
            .set_content_arrangement(ContentArrangement::Dynamic)
            .set_width(width as u16)
            .set_header(section.iter().map(|column| escape_unsafe(&table.headings[*column])))
            .add_rows(
                table
                    .rows
                    .iter()
                    .map(|row| section.iter().map(|column| format_cell(&row[*column]))),
            );
        for (grid_column, column) in grid.column_iter_mut().zip(section) {
            let gap = if Some(column) == section.last() { 0 } else { COLUMN_GAP };
            grid_column.set_padding((0, gap as u16));
            if fits(section) {
                grid_column.set_constraint(ColumnConstraint::LowerBoundary(Width::Fixed(
                    (min_widths[*column] + gap) as u16,
                )));
            }
            if table.is_numeric(*column) {
                grid_column.set_cell_alignment(CellAlignment::Right);
            }
        }
        output.extend([if index > 0 { "\n" } else { "" }, &grid.trim_fmt(), "\n"]);
    }

    let notes =
        table.rows.iter().filter_map(|row| Some((row, format_cell(row.get(column_count)?))));
    for (index, (row, note)) in notes.filter(|(_, note)| !note.is_empty()).enumerate() {
        let key = Vec::from_iter(row[..table.key_column_count].iter().map(format_cell)).join(", ");
        output.extend((index == 0).then_some('\n'));
        *output += &wrap_paragraph(&format!("{key}: {note}"), ["", "    "], width);
    }
}

/// The fewest characters that `column` needs in a terminal that is `width` wide.
fn compute_min_width(table: &Table, column: usize, width: usize) -> usize {
    let text_limit = MIN_TEXT_COLUMN_WIDTH.min(width / 3);
    let cells = table.rows.iter().map(|row| match &row[column] {
        Cell::Text(text) => display_width(&escape_unsafe(text)).min(text_limit),
        unbreakable => display_width(&format_cell(unbreakable)),
    });
    let heading = escape_unsafe(&table.headings[column]);
    let words = heading.split(' ').map(|word| display_width(word).min(text_limit));
    cells.chain(words).max().unwrap_or(0).max(1)
}
