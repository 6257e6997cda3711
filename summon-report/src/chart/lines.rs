//! Line charts: panels that share a horizontal scale, and each have their own vertical one.

use super::{
    canvas::{Anchor, BODY_FONT, BOLD_FONT, CONTENT_WIDTH, Canvas, FOREGROUND, MARGIN, SMALL_FONT},
    scale::{Scale, compute_ticks, round_up_step},
};
use crate::labels::join;

/// From Okabe and Ito's palette, for colour-blind readers. Dashes and marks differ too, for print.
const COLOURS: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#000", "#cc79a7", "#e69f00", "#56b4e9", "#777"];
/// These series take the colours in order, which then resemble those of their bars.
const STANDARD_NAMES: [&str; 8] =
    ["bound", "loose", "parley", "lasting harm", "passing harm", "dismissed", "serving", "absent"];
const DASHES: [&str; 4] = ["none", "7 3", "2 3", "9 3 2 3"];
const MARKERS: [&str; 5] = [
    "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    "m-3-3h6v6h-6z",
    "m0-4.5l4 7.5h-8z",
    "m0-4.5l4.5 4.5-4.5 4.5-4.5-4.5z",
    "m0 4.5l4-7.5h-8z",
];
const MAX_MARKER_COUNT: usize = 16;
/// A line whose maximum is this many times below its panel's is repeated in a panel with a finer
/// scale.
const RESCALE_RATIO: f64 = 8.0;

/// One line.
#[derive(Clone, Debug)]
pub struct Series {
    pub name: String,
    /// `None` is a point that the rules refuse, which breaks the line.
    pub points: Vec<Option<f64>>,
    /// The lower and upper confidence limit of each point. Empty if the points are exact.
    pub band: Vec<[f64; 2]>,
}

/// Series that share a unit and a vertical axis.
#[derive(Clone, Debug)]
pub struct Panel {
    pub unit: String,
    pub series: Vec<Series>,
}

impl Series {
    fn values(&self) -> impl Iterator<Item = f64> {
        self.points.iter().flatten().chain(self.band.iter().flatten()).copied()
    }

    fn max_magnitude(&self) -> f64 {
        self.values().map(f64::abs).fold(0.0, f64::max)
    }
}

/// A series, with its legend text and the index of its colour, dash and marker.
#[derive(Clone)]
struct StyledLine<'a> {
    name: String,
    style: usize,
    series: &'a Series,
}

pub(super) fn draw_panels(canvas: &mut Canvas, scale: &Scale, panels: &[Panel]) {
    // A name has the same style in every panel.
    let has_standard_names = panels
        .iter()
        .flat_map(|panel| &panel.series)
        .any(|series| STANDARD_NAMES.contains(&&*series.name));
    let (mut names, mut groups) =
        (if has_standard_names { STANDARD_NAMES.into() } else { Vec::new() }, Vec::new());
    for Panel { unit, series } in panels {
        let mut lines = Vec::<StyledLine<'_>>::new();
        for series in series {
            if !names.contains(&&*series.name) {
                names.push(&series.name);
            }
            let style = names.iter().take_while(|name| **name != series.name).count();
            // Merge identical lines, since one would hide the other.
            match lines.iter_mut().find(|line| line.series.points == series.points) {
                Some(line) => line.name += &format!(" and {}", series.name),
                None => lines.push(StyledLine { name: series.name.clone(), style, series }),
            }
        }
        let mut suffix = "";
        while let Some(top) = lines.iter().map(|line| line.series.max_magnitude()).reduce(f64::max)
        {
            groups.push((format!("{unit}{suffix}"), lines.clone()));
            lines.retain(|line| {
                line.series.max_magnitude() > 0.0
                    && line.series.max_magnitude() * RESCALE_RATIO < top
            });
            suffix = ", on a finer scale";
        }
    }

    let y_ticks = Vec::from_iter(
        groups
            .iter()
            .map(|(_, lines)| compute_ticks(lines.iter().flat_map(|line| line.series.values()))),
    );
    let left = MARGIN
        + 6.0
        + SMALL_FONT.estimate_max_width(y_ticks.iter().flatten().map(|(_, label)| label));
    let x_axis = HorizontalAxis::new(scale, left);
    let height = if groups.len() == 1 { 220.0 } else { 140.0 };
    for ((unit, series), y_ticks) in groups.iter().zip(y_ticks) {
        canvas.draw_paragraph(unit, 0.0, Anchor::Start, BOLD_FONT);
        let keys = Vec::from_iter(series.iter().map(|line| &*line.name));
        if keys != [""] {
            canvas.draw_legend(&keys, 28.0, |canvas, key, [x, y]| {
                draw_polyline(canvas, series[key].style, &[[x, y], [x + 28.0, y]]);
                draw_marker(canvas, series[key].style, [x + 14.0, y]);
            });
        }
        let (bottom, low, high) =
            (canvas.y + 8.0 + height, y_ticks[0].0, y_ticks[y_ticks.len() - 1].0);
        let y = |value: f64| bottom - height * (value - low) / (high - low);
        for (value, label) in &y_ticks {
            let colour = if *value == 0.0 { FOREGROUND } else { "#ddd" };
            canvas.draw_line([left, y(*value)], [MARGIN + CONTENT_WIDTH, y(*value)], colour);
            canvas.draw_text(label, [left - 6.0, y(*value)], Anchor::End, SMALL_FONT);
        }
        for (x, label) in &x_axis.ticks {
            canvas.draw_line([*x, bottom], [*x, bottom + 4.0], FOREGROUND);
            canvas.draw_text(label, [*x, bottom + 15.0], Anchor::Middle, SMALL_FONT);
        }
        series
            .iter()
            .for_each(|line| draw_series(canvas, line.style, line.series, &x_axis.positions, y));
        canvas.y = bottom + 24.0;
        canvas.draw_paragraph(&scale.name, left - MARGIN, Anchor::Middle, BODY_FONT);
        canvas.y += 8.0;
    }
    x_axis.key.iter().for_each(|key| canvas.draw_paragraph(key, 0.0, Anchor::Start, SMALL_FONT));
}

/// The layout of a scale: numbers are spaced in proportion, and other values evenly.
struct HorizontalAxis {
    /// The x coordinate of each value.
    positions: Vec<f64>,
    ticks: Vec<(f64, String)>,
    key: Option<String>,
}

impl HorizontalAxis {
    fn new(scale: &Scale, left: f64) -> Self {
        let (count, available_width) = (scale.values.len(), MARGIN + CONTENT_WIDTH - left);
        let (labels, key) = scale.build_labels(available_width / count as f64 - 8.0);
        let label_width = SMALL_FONT.estimate_max_width(&labels) + 8.0;
        let numbers: Option<Vec<f64>> = scale.values.iter().map(|value| value.as_f64()).collect();
        let values =
            numbers.clone().unwrap_or_else(|| (0..count).map(|value| value as f64).collect());
        let (low, high) =
            values.iter().fold((f64::MAX, f64::MIN), |(low, high), x| (x.min(low), x.max(high)));
        let x = |value: f64| match high - low {
            0.0 => left + available_width / 2.0,
            span => {
                left + label_width / 2.0 + (available_width - label_width) * (value - low) / span
            }
        };
        let step = round_up_step(
            ((high - low) * label_width / (available_width - label_width).max(label_width))
                .max(1.0),
        );
        let ticks = match numbers {
            Some(_) if count > 1 => {
                let tick_values = ((low / step).ceil() as i64..=(high / step).floor() as i64)
                    .map(|value| value as f64 * step);
                tick_values.map(|value| (x(value), format!("{value}"))).collect()
            }
            _ => values.iter().map(|value| x(*value)).zip(labels).step_by(step as usize).collect(),
        };
        Self { positions: values.into_iter().map(x).collect(), ticks, key }
    }
}

/// Draws the band, line and markers of `series`. `y` converts a value to its coordinate.
fn draw_series(
    canvas: &mut Canvas,
    style: usize,
    series: &Series,
    positions: &[f64],
    y: impl Fn(f64) -> f64,
) {
    if !series.band.is_empty() {
        let edge =
            |side: usize| positions.iter().zip(&series.band).map(move |(x, band)| (*x, band[side]));
        let outline = Vec::from_iter(edge(0).chain(edge(1).rev()).map(|(x, value)| [x, y(value)]));
        let (points, colour) = (format_points(&outline), COLOURS[style % COLOURS.len()]);
        canvas.add_element(
            "polygon",
            format_args!(r#"points="{points}" fill="{colour}" opacity="0.2""#),
        );
    }
    let mut points = Vec::from_iter(positions.iter().zip(&series.points));
    points.sort_by(|one, other| one.0.total_cmp(other.0));
    let marker_stride = points.len().div_ceil(MAX_MARKER_COUNT);
    for run in points.split(|(_, value)| value.is_none()).filter(|run| !run.is_empty()) {
        let run = Vec::from_iter(run.iter().filter_map(|(x, value)| Some([**x, y((**value)?)])));
        draw_polyline(canvas, style, &run);
        // Offset the markers by style, so that overlapping lines are all visible.
        let first = (style * marker_stride / 3 % marker_stride).min(run.len() - 1);
        run[first..]
            .iter()
            .step_by(marker_stride)
            .for_each(|point| draw_marker(canvas, style, *point));
    }
}

fn format_points(points: &[[f64; 2]]) -> String {
    join(points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")), " ")
}

fn draw_polyline(canvas: &mut Canvas, style: usize, points: &[[f64; 2]]) {
    let (points, colour, dash) =
        (format_points(points), COLOURS[style % COLOURS.len()], DASHES[style % DASHES.len()]);
    let stroke = format!(r#"stroke="{colour}" stroke-width="2" stroke-dasharray="{dash}""#);
    canvas.add_element("polyline", format_args!(r#"points="{points}" fill="none" {stroke}"#));
}

fn draw_marker(canvas: &mut Canvas, style: usize, [x, y]: [f64; 2]) {
    let (shape, colour) = (MARKERS[style % MARKERS.len()], COLOURS[style % COLOURS.len()]);
    canvas.add_element("path", format_args!(r#"d="M{x:.1} {y:.1}{shape}" fill="{colour}""#));
}
