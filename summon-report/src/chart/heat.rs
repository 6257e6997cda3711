//! Heat maps over two scales, with the value in each cell.

use rules_core::{engine::Fraction, runtime::Quantity};

use super::{
    canvas::{Anchor, BODY_FONT, BOLD_FONT, CONTENT_WIDTH, Canvas, FOREGROUND, MARGIN, SMALL_FONT},
    scale::Scale,
};

const SHADE_COUNT: f64 = 40.0;
const REFUSED_FILL: &str = "#e3d5c8";
const MAX_HEIGHT: f64 = 520.0;

/// One quantity at every point, row by row. `None` is a point that the rules refuse.
#[derive(Clone, Debug)]
pub struct HeatMap {
    pub unit: String,
    pub cells: Vec<Option<Quantity>>,
}

/// The colour for an `intensity` from 0 to 1. It is one hue that darkens monotonically, so it is
/// legible in greyscale.
fn compute_fill(intensity: f64) -> String {
    let intensity = (intensity * SHADE_COUNT).round() / SHADE_COUNT;
    let [red, green, blue] = [(245.0, 8.0), (250.0, 60.0), (255.0, 130.0)]
        .map(|(light, dark): (f64, f64)| (light + (dark - light) * intensity) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Draws each of `maps`. Where cells are too small for text, only evenly spaced ones are labelled.
pub(super) fn draw_heat_maps(
    canvas: &mut Canvas,
    [row_scale, column_scale]: &[Scale; 2],
    maps: &[HeatMap],
) {
    let (row_count, column_count) = (row_scale.values.len(), column_scale.values.len());
    let (row_labels, row_key) = row_scale.build_labels(CONTENT_WIDTH / 3.0);
    let left = MARGIN + 6.0 + SMALL_FONT.estimate_max_width(&row_labels);
    let available_width = MARGIN + CONTENT_WIDTH - left;
    let (width, height) =
        (available_width / column_count as f64, (MAX_HEIGHT / row_count as f64).min(22.0));
    let (column_labels, column_key) = column_scale.build_labels(width - 4.0);
    let mut is_sampled = false;

    for HeatMap { unit, cells } in maps {
        let value = |cell: &Quantity| Fraction::from(cell.clone()).to_f64();
        let (low, high) = cells
            .iter()
            .flatten()
            .map(value)
            .fold((0.0, 0.0), |(low, high), value| (value.min(low), value.max(high)));
        let intensity = |cell| (value(cell) - low) / (high - low).max(f64::MIN_POSITIVE);
        let format_cell = |cell: &Quantity| match cell {
            Quantity::Chance(chance) => {
                format!("{chance:.*}", usize::from(high < 0.1 || column_count < 8)).replace('%', "")
            }
            mean => mean.to_string(),
        };
        let label_width = SMALL_FONT
            .estimate_max_width(cells.iter().flatten().map(format_cell))
            .max(SMALL_FONT.estimate_max_width(&column_labels))
            + 4.0;
        let [row_stride, column_stride] = [SMALL_FONT.line_height() / height, label_width / width]
            .map(|ratio| ratio.ceil() as usize);
        is_sampled |= row_stride * column_stride > 1;
        let x = |column: usize| left + width * (column as f64 + 0.5);
        let is_inside =
            |column: &usize| x(*column) + label_width / 2.0 <= MARGIN + CONTENT_WIDTH + 2.0;
        let labelled_columns = Vec::from_iter(
            (column_stride / 2..column_count).step_by(column_stride).filter(is_inside),
        );

        canvas.draw_paragraph(unit, 0.0, Anchor::Start, BOLD_FONT);
        canvas.draw_paragraph(
            &format!("Down: {}. Across: {}.", row_scale.name, column_scale.name),
            0.0,
            Anchor::Start,
            BODY_FONT,
        );
        let top = canvas.y + 24.0;
        for column in &labelled_columns {
            canvas.draw_text(
                &column_labels[*column],
                [x(*column), top - 12.0],
                Anchor::Middle,
                SMALL_FONT,
            );
            canvas.draw_line([x(*column), top - 4.0], [x(*column), top], FOREGROUND);
        }
        for (row, cells) in cells.chunks(column_count).enumerate() {
            let fills = Vec::from_iter(cells.iter().map(|cell| {
                cell.as_ref().map_or(REFUSED_FILL.into(), |cell| compute_fill(intensity(cell)))
            }));
            let mut x = left;
            for run in fills.chunk_by(|one, other| one == other) {
                // Overlap adjacent cells, so that antialiasing leaves no gap.
                let width = width * run.len() as f64;
                canvas.draw_rectangle(
                    [x, top + height * row as f64, width + 0.6, height + 0.6],
                    &run[0],
                );
                x += width;
            }
        }
        for row in (row_stride / 2..row_count).step_by(row_stride) {
            let y = top + height * (row as f64 + 0.5);
            canvas.draw_text(&row_labels[row], [left - 6.0, y], Anchor::End, SMALL_FONT);
            canvas.draw_line([left - 4.0, y], [left, y], FOREGROUND);
            for column in &labelled_columns {
                let cell = cells[row * column_count + column].as_ref();
                let text_colour =
                    if cell.is_some_and(|cell| intensity(cell) > 0.66) { "#fff" } else { "#000" };
                canvas.draw_text(
                    &cell.map_or("×".into(), format_cell),
                    [x(*column), y],
                    Anchor::Middle,
                    SMALL_FONT.with_colour(text_colour),
                );
            }
        }
        canvas.y = top + height * row_count as f64 + 14.0;
    }
    let has_refusals = maps.iter().any(|map| map.cells.contains(&None));
    let note = format!(
        "Darker is more.{}{}",
        if is_sampled { " Each number is that of its row's and column's ticks." } else { "" },
        if has_refusals { " The rules refuse what is marked ×." } else { "" },
    );
    for note in row_key.into_iter().chain(column_key).chain([note]) {
        canvas.draw_paragraph(&note, 0.0, Anchor::Start, SMALL_FONT);
    }
}
