//! Tables and charts of the distributions of measures.

use rules_core::{Probability, runtime::ask::Solved};

use crate::{
    chart::{Body, Chart, Panel, Scale, Series},
    labels::{capitalise, format_name},
    look::View,
    page::Block,
    table::{Cell, Table},
};

/// A distribution with more values is listed only if it is selected, and is drawn as a line.
const MAX_ROW_COUNT: usize = 40;
const VIEW_HEADINGS: [&str; 3] = ["Exactly", "At least", "At most"];

/// Each value of the measure at `index`, with its chance in each [`View`].
fn list_rows(solved: &Solved, index: usize) -> impl Iterator<Item = (i32, [Probability; 3])> {
    let (_, odds) = &solved.odds.measures[index];
    let tails = odds.at_least().zip(odds.at_most());
    odds.iter()
        .zip(tails)
        .map(|((value, exactly), (at_least, at_most))| (*value, [exactly, at_least.1, at_most.1]))
}

/// Builds a table of the statistics of each measure. Returns `None` if there are no measures.
pub(super) fn build_summary(solved: &Solved) -> Option<Block> {
    let mut table = Table::new(["Measure", "Mean", "Std dev", "Least", "Median", "Most"]);
    let half = Probability::new(1, 2).unwrap_or_default();
    for ((name, odds), (_, statistics)) in solved.odds.measures.iter().zip(&solved.statistics) {
        let spread = [
            format!("{:.2}", statistics.mean),
            format!("{:.2}", statistics.variance.to_f64().sqrt()),
        ];
        let quantiles = [&Probability::ZERO, &half, &Probability::ONE]
            .map(|share| Cell::number(odds.quantile(share)));
        table.push_row(
            [Cell::text(format_name(name))]
                .into_iter()
                .chain(spread.map(Cell::number))
                .chain(quantiles),
        );
    }
    (!table.rows.is_empty()).then_some(Block::Table(table))
}

/// Builds the table of the measure at the index `selected`, or else of each measure that has
/// several values.
pub(super) fn build_distributions(solved: &Solved, selected: Option<usize>) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (index, (name, odds)) in solved.odds.measures.iter().enumerate() {
        let (words, count) = (capitalise(&format_name(name)), odds.values().len());
        if selected.map_or(count == 1, |selected| selected != index) {
            continue;
        }
        if selected.is_none() && count > MAX_ROW_COUNT {
            blocks.push(Block::Paragraph(format!(
                "{words} has {count} values. Plot {name} to list them."
            )));
            continue;
        }
        let mut table = Table::new([&*words].into_iter().chain(VIEW_HEADINGS).chain([""]));
        for (value, chances) in list_rows(solved, index) {
            let bar = Cell::Bar(chances[0].to_f64());
            table.push_row(
                [Cell::number(value)]
                    .into_iter()
                    .chain(chances.iter().map(Cell::percent))
                    .chain([bar]),
            );
        }
        blocks.push(Block::Table(table));
    }
    blocks
}

pub(super) fn build_csv_table(solved: &Solved, index: usize) -> Table {
    let mut table = Table::new(["measure", "value", "probability", "at_least", "at_most"]);
    for (value, chances) in list_rows(solved, index) {
        let keys = [Cell::text(&solved.odds.measures[index].0), Cell::number(value)];
        table.push_row(keys.into_iter().chain(chances.iter().map(Cell::decimal)));
    }
    table
}

pub(super) fn build_chart(solved: &Solved, index: usize, view: View) -> Chart {
    let name = capitalise(&format_name(&solved.odds.measures[index].0));
    let title =
        format!("{name}: the chance of {} each value", VIEW_HEADINGS[view as usize].to_lowercase());
    let rows = Vec::from_iter(
        list_rows(solved, index).map(|(value, chances)| (value, chances[view as usize].clone())),
    );
    if rows.len() <= MAX_ROW_COUNT {
        let sign = ["", "≥ ", "≤ "][view as usize];
        let bars = rows.into_iter().map(|(value, chance)| (format!("{sign}{value}"), chance));
        return Chart::new(title, Body::Bars(name, bars.collect()));
    }
    let (values, points) = rows
        .iter()
        .map(|(value, chance)| (serde_json::Value::from(*value), Some(100.0 * chance.to_f64())))
        .unzip();
    let series = vec![Series { name: String::new(), points, band: Vec::new() }];
    Chart::new(
        title,
        Body::Lines(Scale { name, values }, vec![Panel { unit: "Chance (%)".into(), series }]),
    )
}
