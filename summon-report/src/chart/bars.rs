//! Stacked bars of fates and harms, and plain bars of anything.

use rules_core::{
    Fate, Harm, Named, Probability,
    runtime::{Aspect, Breakdown},
};

use super::{
    canvas::{Anchor, BODY_FONT, BOLD_FONT, CONTENT_WIDTH, Canvas, FOREGROUND, MARGIN, SMALL_FONT},
    scale::compute_ticks,
};
use crate::labels::join;

const BAR_HEIGHT: f64 = 20.0;
/// Keeps the bar of a tiny chance visible.
const MIN_BAR_WIDTH: f64 = 2.0;
const BLUE: &str = "#08519c";

struct SliceColours {
    fill: &'static str,
    text: &'static str,
}

/// The colours of the slice for `aspect`. Slices that can be adjacent differ in lightness.
fn get_colours(aspect: Aspect) -> SliceColours {
    let [fill, text] = match aspect {
        Aspect::Fate(Fate::Bound) => ["#08306b", "#fff"],
        Aspect::Fate(Fate::Serving) => ["#4a9bd0", "#000"],
        Aspect::Fate(Fate::Parley) => ["#b5d8ee", FOREGROUND],
        Aspect::Fate(Fate::Loose) => ["#b84500", "#fff"],
        Aspect::Fate(Fate::Dismissed) => ["#f0b429", FOREGROUND],
        Aspect::Harm(Harm::Lasting) => ["#000", "#fff"],
        Aspect::Harm(_) => ["#cc79a7", FOREGROUND],
        _ => ["#e9e9e9", FOREGROUND],
    };
    SliceColours { fill, text }
}

/// One scenario's bar.
#[derive(Clone, Debug)]
pub struct StackedBar {
    label: String,
    /// The best fate comes first, so that the chance of control reads from a common edge.
    fates: Vec<(Aspect, Probability)>,
    harms: Vec<(Aspect, Probability)>,
}

impl StackedBar {
    pub fn new(label: &str, odds: &Breakdown) -> Self {
        let collect_possible = |aspects: &mut dyn Iterator<Item = Aspect>| {
            let chances = aspects.map(|aspect| (aspect, odds.chance(aspect)));
            chances.filter(|(_, chance)| *chance != Probability::ZERO).collect()
        };
        Self {
            label: label.into(),
            fates: collect_possible(&mut Fate::ALL.iter().rev().copied().map(Aspect::Fate)),
            harms: collect_possible(
                &mut [Harm::Lasting, Harm::Passing].map(Aspect::Harm).into_iter(),
            ),
        }
    }
}

/// Draws a legend, each of `rows` and an axis. Every slice is labelled inside or below its bar, so
/// that the chart does not depend on colour.
pub(super) fn draw_stacked_bars(canvas: &mut Canvas, rows: &[StackedBar]) {
    let slices = || rows.iter().flat_map(|row| row.fates.iter().chain(&row.harms));
    let fates = Fate::ALL.iter().rev().copied().map(Aspect::Fate);
    let keys = fates.chain([Harm::Lasting, Harm::Passing].map(Aspect::Harm));
    let keys = Vec::from_iter(keys.filter(|key| slices().any(|(aspect, _)| aspect == key)));
    let names = Vec::from_iter(keys.iter().map(|key| key.label()));
    canvas.draw_legend(
        &Vec::from_iter(names.iter().map(String::as_str)),
        12.0,
        |canvas, key, [x, y]| {
            canvas.draw_rectangle([x, y - 6.0, 12.0, 12.0], get_colours(keys[key]).fill)
        },
    );
    for StackedBar { label, fates, harms } in rows {
        if !label.is_empty() {
            canvas.draw_paragraph(label, 0.0, Anchor::Start, BOLD_FONT);
        }
        let mut unlabelled = draw_slices(canvas, fates, BAR_HEIGHT);
        unlabelled.extend(draw_slices(canvas, harms, 6.0));
        if !unlabelled.is_empty() {
            canvas.draw_paragraph(&join(unlabelled, ", "), 0.0, Anchor::Start, SMALL_FONT);
        }
        canvas.y += 7.0;
    }
    draw_axis(canvas, MARGIN, CONTENT_WIDTH, &compute_ticks([100.0].into_iter()));
}

/// Draws `slices` side by side, and returns the labels that did not fit inside them.
fn draw_slices(canvas: &mut Canvas, slices: &[(Aspect, Probability)], height: f64) -> Vec<String> {
    let measure = |chance: &Probability| (chance.to_f64() * CONTENT_WIDTH).max(MIN_BAR_WIDTH);
    let shrink_factor =
        (CONTENT_WIDTH / slices.iter().map(|(_, chance)| measure(chance)).sum::<f64>()).min(1.0);
    let (mut x, mut unlabelled) = (MARGIN, Vec::new());
    for (aspect, chance) in slices {
        let (width, colours) = (measure(chance) * shrink_factor, get_colours(*aspect));
        canvas.draw_rectangle([x, canvas.y, width, height], colours.fill);
        let label = format!("{} {chance:.1}", aspect.label()).replace(' ', "\u{a0}");
        if height >= BAR_HEIGHT
            && SMALL_FONT.estimate_width(&label.replace('\u{a0}', " ")) + 4.0 <= width
        {
            let middle = [x + width / 2.0, canvas.y + height / 2.0];
            canvas.draw_text(&label, middle, Anchor::Middle, SMALL_FONT.with_colour(colours.text));
        } else {
            unlabelled.push(label);
        }
        x += width;
    }
    canvas.y += if slices.is_empty() { 0.0 } else { height + 2.0 };
    unlabelled
}

/// Draws a bar for each of `rows`. Labels are beside their bars if all are short, and otherwise
/// above them.
pub(super) fn draw_bars(canvas: &mut Canvas, name: &str, rows: &[(String, Probability)]) {
    let widest = BODY_FONT.estimate_max_width(rows.iter().map(|(label, _)| label));
    let indent = if widest <= CONTENT_WIDTH / 3.0 { widest + 8.0 } else { 0.0 };
    let ticks = compute_ticks(rows.iter().map(|(_, chance)| 100.0 * chance.to_f64()));
    let (left, available_width) =
        (MARGIN + indent, CONTENT_WIDTH - indent - SMALL_FONT.estimate_width(" >99.9%"));
    let axis_max = ticks.last().map_or(100.0, |(axis_max, _)| *axis_max);
    canvas.draw_paragraph(name, 0.0, Anchor::Start, BOLD_FONT);
    for (label, chance) in rows {
        if indent == 0.0 {
            canvas.draw_paragraph(label, 0.0, Anchor::Start, BODY_FONT);
        } else {
            canvas.draw_text(label, [left - 8.0, canvas.y + 8.0], Anchor::End, BODY_FONT);
        }
        let width = (100.0 * chance.to_f64() / axis_max * available_width).max(MIN_BAR_WIDTH);
        canvas.draw_rectangle([left, canvas.y + 1.0, width, 14.0], BLUE);
        canvas.draw_text(
            &format!("{chance:.1}"),
            [left + width + 4.0, canvas.y + 8.0],
            Anchor::Start,
            SMALL_FONT,
        );
        canvas.y += 19.0;
    }
    draw_axis(canvas, left, available_width, &ticks);
}

/// Draws a horizontal percentage axis below the existing content.
fn draw_axis(canvas: &mut Canvas, left: f64, available_width: f64, ticks: &[(f64, String)]) {
    let y = canvas.y + 2.0;
    canvas.draw_line([left, y], [left + available_width, y], FOREGROUND);
    for (index, (_, label)) in ticks.iter().enumerate() {
        let x = left + available_width * index as f64 / (ticks.len() - 1) as f64;
        canvas.draw_line([x, y], [x, y + 4.0], FOREGROUND);
        let anchor = if x > MARGIN + CONTENT_WIDTH - 1.0 { Anchor::End } else { Anchor::Middle };
        canvas.draw_text(label, [x, y + 13.0], anchor, SMALL_FONT);
    }
    canvas.y = y + 22.0;
    canvas.draw_paragraph("Chance (%)", left - MARGIN, Anchor::Middle, BODY_FONT);
}
