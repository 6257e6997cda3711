//! The presentation options of a page.

use serde::{Deserialize, Serialize};

use crate::{
    formats::Format,
    page::{Block, Page},
};

/// The presentation options of a page. A page ignores those that do not apply to it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    /// The title of the page and of its chart.
    pub title: Option<String>,
    /// What the chart of `odds` or `best` shows: `fates` (the default), `outcomes`, or the name of
    /// a measure.
    pub plot: Option<String>,
    /// How the chart shows the measure that `plot` names.
    pub view: View,
    /// Whether a sweep of two fields is drawn as a line for each value of the second.
    pub lines: bool,
    /// The outputs that the caller will render, if they are known. A sweep skips building the
    /// others.
    #[serde(skip)]
    pub only: Option<PageOutputs>,
}

/// The outputs that a caller will render from a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PageOutputs {
    /// The format in which the page is rendered, if any.
    pub format: Option<Format>,
    /// Whether the chart is also rendered separately, with [`Page::svg`].
    pub chart: bool,
}

/// A way to show a measure's distribution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum View {
    /// The chance of each value.
    #[default]
    Exactly,
    /// The chance of each value or a greater one.
    AtLeast,
    /// The chance of each value or a smaller one.
    AtMost,
}

impl Look {
    /// Whether the page may be rendered in any of `formats`.
    pub(crate) fn needs_format(&self, formats: &[Format]) -> bool {
        self.only
            .is_none_or(|outputs| outputs.format.is_some_and(|format| formats.contains(&format)))
    }

    pub(crate) fn needs_chart(&self) -> bool {
        self.only.is_some_and(|outputs| outputs.chart) || self.needs_format(&[Format::Html])
    }

    /// Makes any custom title the heading of `page` and of its chart.
    pub(crate) fn apply_title(&self, mut page: Page) -> Page {
        if let Some(title) = &self.title {
            // A specific heading is kept as a paragraph: nothing else may name the game.
            match page.blocks.first() {
                Some(_) if page.has_generic_heading => _ = page.blocks.remove(0),
                Some(Block::Heading(heading)) => page.blocks[0] = Block::Paragraph(heading.clone()),
                _ => {}
            }
            page.blocks.insert(0, Block::Heading(title.clone()));
            page.chart.iter_mut().for_each(|chart| chart.title.clone_from(title));
        }
        page
    }
}
