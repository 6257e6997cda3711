//! The tables of a sweep.

use std::io;

use rules_core::runtime::Workers;

use super::{
    plot::{Plot, SweepData, get_inputs},
    summary::Point,
};
use crate::{
    formats::csv,
    labels::{capitalise, format_refusal, format_value, join},
    page::Block,
    table::{Cell, Table},
};

/// The number of CSV rows that are held as cells at once.
const BATCH_SIZE: usize = 4096;

/// Builds the row of the point at `index`: its inputs, each `shown` quantity, and any refusal.
fn build_row(
    data: &SweepData<'_>,
    index: usize,
    shown: &[Plot<'_>],
    is_for_csv: bool,
) -> Vec<Cell> {
    let point = &data.points[index];
    let cell = |plot: &Plot<'_>| {
        plot.evaluate(point).map_or(Cell::text(""), |value| Cell::from_quantity(&value, is_for_csv))
    };
    let refusal = point.as_ref().err().map(|refusal| format_refusal(refusal)).unwrap_or_default();
    let keys = data
        .get_scenario_label(index)
        .map(Cell::text)
        .into_iter()
        .chain(get_inputs(data.request, index).map(Cell::from_json));
    keys.chain(shown.iter().map(cell)).chain([Cell::Text(refusal)]).collect()
}

/// Renders a CSV row for each point, with every quantity.
pub fn render_csv(data: &SweepData<'_>, workers: &impl Workers) -> io::Result<Vec<u8>> {
    let mut shown = [&data.aspects[..], &data.means].concat();
    shown.extend(Vec::from_iter(data.requested.iter().filter(|requested| {
        shown.iter().all(|plot| plot.format_csv_heading() != requested.format_csv_heading())
    })));
    let get_house_rules = |index: usize| {
        data.points[index].as_ref().map_or(&[][..], |summary| &summary.layout.house_rules)
    };
    let has_house_rules = (0..data.points.len()).any(|index| !get_house_rules(index).is_empty());
    let label = data.get_scenario_label(0).map(|_| "label".into());
    let keys = label.into_iter().chain(data.request.vary.iter().map(|axis| axis.path.clone()));
    let last =
        ["refused"].into_iter().chain(has_house_rules.then_some("house_rules")).map(String::from);
    let mut output = Vec::new();
    csv::write_table(
        &Table::new(keys.chain(shown.iter().map(|plot| plot.format_csv_heading())).chain(last)),
        &mut output,
    )?;
    for start in (0..data.points.len()).step_by(BATCH_SIZE) {
        let rows = workers.map(BATCH_SIZE.min(data.points.len() - start), |index| {
            let mut row = build_row(data, start + index, &shown, true);
            row.extend(
                has_house_rules.then(|| Cell::text(join(get_house_rules(start + index), "; "))),
            );
            row
        });
        csv::write_rows(&rows, &mut output)?;
    }
    Ok(output)
}

/// Builds the tables for text, Markdown and HTML: a list for one scale, or grids for two.
pub fn build_tables(data: &SweepData<'_>, workers: &impl Workers) -> Vec<Block> {
    let mut blocks = match &data.scales[..] {
        [scale] => {
            let default_plots = [&data.aspects[..], &data.means].concat();
            let shown = data.get_requested_or(&default_plots);
            let headings = [scale.name.clone()]
                .into_iter()
                .chain(shown.iter().map(|plot| capitalise(&plot.format_label())));
            let mut table = Table::new(headings);
            let rows = workers.map(data.points.len(), |index| build_row(data, index, shown, false));
            for (mut row, point) in rows.into_iter().zip(data.points) {
                if point.is_err() && !shown.is_empty() {
                    row[1] = Cell::number("refused");
                }
                table.push_row(row);
            }
            vec![Block::Table(table)]
        }
        _ if data.requested.is_empty() => {
            build_grid(data, &data.headline[..data.headline.len().min(2)], workers).into()
        }
        _ => data.requested.chunks(1).flat_map(|plot| build_grid(data, plot, workers)).collect(),
    };
    blocks.extend(summarize_refusals(data));
    blocks
}

/// Builds a caption and a two-way table whose cells hold each `shown` quantity.
fn build_grid(data: &SweepData<'_>, shown: &[Plot<'_>], workers: &impl Workers) -> [Block; 2] {
    let ([row_scale, column_scale], points) = data.arrange_grid();
    let quantities = join(shown.iter().map(|plot| plot.format_label()), " / ");
    let kind = if shown[0].is_chance() { "The chance of" } else { "The" };
    let key =
        format!("{kind} {quantities}. Down: {}. Across: {}.", row_scale.name, column_scale.name);
    let mut table = Table::new(
        [row_scale.name].into_iter().chain(column_scale.values.iter().map(format_value)),
    );
    let rows = Vec::from_iter(points.chunks(column_scale.values.len()));
    table.rows = workers.map(rows.len(), |row| {
        let cell = |point: &&Point| match point {
            Ok(_) => {
                Cell::number(join(shown.iter().filter_map(|plot| plot.evaluate(point)), " / "))
            }
            Err(_) => Cell::number("refused"),
        };
        [Cell::from_json(&row_scale.values[row])]
            .into_iter()
            .chain(rows[row].iter().map(cell))
            .collect()
    });
    [Block::Paragraph(key), Block::Table(table)]
}

/// Lists the first refusal for each code, field and scenario, with a count of the others.
fn summarize_refusals(data: &SweepData<'_>) -> Option<Block> {
    let mut kinds = Vec::<(_, _, _, usize)>::new();
    for (index, point) in data.points.iter().enumerate() {
        let Err(refusal) = point else { continue };
        let kind = (refusal.code, &refusal.field, data.get_scenario_label(index));
        match kinds.iter_mut().find(|(known, ..)| *known == kind) {
            Some((.., other_count)) => *other_count += 1,
            None => kinds.push((kind, index, refusal, 0)),
        }
    }
    let lines =
        Vec::from_iter(kinds.into_iter().map(|((.., label), index, refusal, other_count)| {
            let inputs = get_inputs(data.request, index).map(format_value);
            let suffix =
                if other_count > 0 { format!(" and {other_count} more") } else { String::new() };
            format!(
                "{}{suffix}: {}",
                join(label.map(String::from).into_iter().chain(inputs), ", "),
                format_refusal(refusal)
            )
        }));
    (!lines.is_empty()).then_some(Block::Lines(lines))
}
