//! SVG charts that stay legible in greyscale and on a phone.

mod bars;
mod canvas;
mod heat;
mod lines;
mod scale;

use rules_core::{Probability, runtime::Breakdown};

use self::canvas::{Anchor, Canvas, SMALL_FONT, TITLE_FONT};
pub(crate) use self::{
    heat::HeatMap,
    lines::{Panel, Series},
    scale::Scale,
};

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub title: String,
    pub body: Body,
    /// Footnotes. A chart may be shared without its page, so it repeats the house rules and
    /// credits.
    notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    StackedBars(Vec<bars::StackedBar>),
    /// A heading, and the label and chance of each bar.
    Bars(String, Vec<(String, Probability)>),
    Lines(Scale, Vec<Panel>),
    /// The scales of the rows and of the columns, and a map for each quantity.
    Heat([Scale; 2], Vec<HeatMap>),
}

impl Chart {
    pub fn new(title: impl Into<String>, body: Body) -> Self {
        Self { title: title.into(), body, notes: Vec::new() }
    }

    /// A stacked bar of fates and harms for each label and its odds.
    pub fn from_breakdowns<'a>(rows: impl IntoIterator<Item = (&'a str, &'a Breakdown)>) -> Self {
        let stacks = rows.into_iter().map(|(label, odds)| bars::StackedBar::new(label, odds));
        Self::new("The chance of each fate and harm", Body::StackedBars(stacks.collect()))
    }

    pub fn with_notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }

    pub fn render_svg(&self) -> String {
        let mut canvas = Canvas::new();
        canvas.draw_paragraph(&self.title, 0.0, Anchor::Start, TITLE_FONT);
        canvas.y += 8.0;
        match &self.body {
            Body::StackedBars(rows) => bars::draw_stacked_bars(&mut canvas, rows),
            Body::Bars(name, rows) => bars::draw_bars(&mut canvas, name, rows),
            Body::Lines(scale, panels) => lines::draw_panels(&mut canvas, scale, panels),
            Body::Heat(scales, maps) => heat::draw_heat_maps(&mut canvas, scales, maps),
        }
        for note in &self.notes {
            canvas.y += 4.0;
            canvas.draw_paragraph(note, 0.0, Anchor::Start, SMALL_FONT);
        }
        canvas.finish(&self.title)
    }
}
