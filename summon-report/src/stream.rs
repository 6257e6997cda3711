//! Streaming output of a sweep.

use std::io::{self, Write};

use rules_core::{
    Refusal,
    runtime::{
        Registry, Workers,
        ask::{SweepPoint, SweepRequest},
    },
};

use crate::{context::PageContext, escape::escape_unsafe_in_json, look::Look, page::Page, pages};

/// Executes a sweep without holding its whole reply in memory. Writes each point to any `json` as
/// it is solved, one to a line, and returns the page if there is a `look`.
///
/// # Errors
///
/// Fails if the sweep is refused, or `json` cannot be written.
///
/// If the sweep is refused after its first row, the JSON is still a valid list: its last row holds
/// the error, and has empty `inputs`. If it is refused earlier, nothing is written.
pub fn stream_sweep<E: From<Refusal> + From<io::Error>>(
    request: &SweepRequest,
    json: Option<&mut dyn Write>,
    look: Option<&Look>,
    registry: &Registry,
    workers: &impl Workers,
) -> Result<Option<Page>, E> {
    let (has_json, mut points) = (json.is_some(), pages::PointSummaries::default());
    let mut list = json.map(|output| JsonList { output, is_open: false });
    // Reducing the fractions is much of the work, so the workers do it.
    let convert_point = |point: SweepPoint| {
        (
            has_json.then(|| serde_json::to_string(&point)),
            look.map(|_| pages::summarize_point(&point)),
        )
    };
    let streamed = request.stream(registry, workers, convert_point, |(row, point)| {
        if let Some((list, row)) = list.as_mut().zip(row) {
            list.write_row(row).map_err(StreamError::Output)?;
        }
        point.into_iter().for_each(|point| points.push(point));
        Ok(())
    });
    let build_page = |look: &Look| {
        Ok(look.apply_title(pages::build_sweep_page(
            request,
            &points,
            &PageContext { look, registry, workers },
        )?))
    };
    let page: Result<_, Refusal> = match streamed {
        Ok(()) => look.map(build_page).transpose(),
        Err(StreamError::Refused(error)) => Err(error),
        Err(StreamError::Output(error)) => return Err(error.into()),
    };
    if let Some(mut list) = list.filter(|list| list.is_open) {
        if let Err(error) = &page {
            list.write_row(serde_json::to_string(&SweepPoint::from(error.clone())))?;
        }
        writeln!(list.output, "\n]")?;
    }
    Ok(page?)
}

enum StreamError {
    Refused(Refusal),
    Output(io::Error),
}

impl From<Refusal> for StreamError {
    fn from(error: Refusal) -> Self {
        Self::Refused(error)
    }
}

/// A JSON list that is written one row to a line.
struct JsonList<'a> {
    output: &'a mut dyn Write,
    /// Whether the opening bracket has been written.
    is_open: bool,
}

impl JsonList<'_> {
    fn write_row(&mut self, row: serde_json::Result<String>) -> io::Result<()> {
        let separator = if std::mem::replace(&mut self.is_open, true) { ',' } else { '[' };
        write!(self.output, "{separator}\n{}", escape_unsafe_in_json(&row?))
    }
}
