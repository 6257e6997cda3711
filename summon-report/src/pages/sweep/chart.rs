//! The chart of a sweep.

use rules_core::{Refusal, engine::Fraction, ensure};

use super::{
    plot::{Plot, SweepData},
    summary::Point,
};
use crate::{
    chart::{Body, Chart, HeatMap, Panel, Series},
    labels::format_value,
    messages,
};

/// More lines than this cannot be distinguished.
const MAX_LINE_COUNT: usize = 12;

fn build_series<'a>(
    name: String,
    plot: Plot<'_>,
    points: impl Iterator<Item = &'a Point>,
) -> Series {
    let scale = if plot.is_chance() { 100.0 } else { 1.0 };
    let points = points.map(|point| Some(scale * Fraction::from(plot.evaluate(point)?).to_f64()));
    Series { name, points: points.collect(), band: Vec::new() }
}

/// Builds a line chart for one field or several scenarios. Two fields give heat maps, unless
/// `use_lines` is set.
pub fn build_chart(title: String, data: &SweepData<'_>, use_lines: bool) -> Result<Chart, Refusal> {
    let body = match &data.scales[..] {
        [first, second] if use_lines || !data.request.beside.is_empty() => {
            let line_count = second.values.len();
            ensure!(
                line_count <= MAX_LINE_COUNT,
                messages::too_many_lines("lines", MAX_LINE_COUNT, line_count)
            );
            let build_panel = |plot: &Plot<'_>| {
                let build_line = |(index, value): (usize, &serde_json::Value)| {
                    let value = format_value(value);
                    let name = if data.request.beside.is_empty() {
                        format!("{} {value}", second.name)
                    } else {
                        value
                    };
                    build_series(
                        name,
                        *plot,
                        (0..first.values.len()).map(|first| data.get_point(first, index)),
                    )
                };
                Panel {
                    unit: plot.format_axis_title(),
                    series: second.values.iter().enumerate().map(build_line).collect(),
                }
            };
            Body::Lines(
                first.clone(),
                data.get_requested_or(&data.headline).iter().map(build_panel).collect(),
            )
        }
        [_, _] => {
            let (scales, points) = data.arrange_grid();
            let build_map = |plot: &Plot<'_>| HeatMap {
                unit: plot.format_axis_title(),
                cells: points.iter().map(|point| plot.evaluate(point)).collect(),
            };
            Body::Heat(
                scales,
                data.get_requested_or(&data.headline).iter().map(build_map).collect(),
            )
        }
        scales => {
            let build_panel = |(unit, is_chance): (&str, bool)| {
                let shown = data
                    .get_requested_or(&data.aspects)
                    .iter()
                    .filter(|plot| plot.is_chance() == is_chance);
                let series =
                    shown.map(|plot| build_series(plot.format_label(), *plot, data.points.iter()));
                Panel { unit: unit.into(), series: series.collect() }
            };
            Body::Lines(
                scales[0].clone(),
                [("Chance (%)", true), ("Mean", false)].map(build_panel).into(),
            )
        }
    };
    let has_several_maps = matches!(&body, Body::Heat(_, maps) if maps.len() > 1);
    Ok(Chart::new(title, body).with_notes(
        has_several_maps.then(|| "Each map is shaded to its own highest number.".into()),
    ))
}
