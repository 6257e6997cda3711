//! The page of a search over the values of one or two fields.

use rules_core::{
    Probability, Refusal,
    runtime::{
        Quantity, Registry,
        ask::{Aim, SolveReply, SolveRequest, ValueRange},
    },
};
use serde_json::Value;

use super::fixed_inputs::FixedInputs;
use crate::{
    labels::{
        capitalise, format_axis, format_conditions, format_credits, format_goal,
        format_house_rules, format_refusal, join,
    },
    page::{Block, Page},
    table::{Cell, Table},
};

/// Builds a cell for each varied field. The last may hold a range of values.
fn build_range_cells<T>(
    request: &SolveRequest,
    ValueRange { from, to, .. }: &ValueRange<T>,
) -> Vec<Cell> {
    let mut cells = Vec::from_iter(from.iter().map(Cell::from_json));
    if let Some((cell, from)) = cells.last_mut().zip(from.last()).filter(|(_, from)| *from != to) {
        let step = request.vary.last().and_then(|axis| axis.step()).filter(|step| *step > 1);
        let step = step.map(|step| format!(" in steps of {step}")).unwrap_or_default();
        *cell = Cell::number(format_args!("{from} to {to}{step}"));
    }
    cells
}

/// Builds the tables of the values that satisfy `request`, and of those that are refused.
pub fn build_solve_page(
    request: &SolveRequest,
    reply: &SolveReply,
    registry: &Registry,
) -> Result<Page, Refusal> {
    let SolveRequest { subject, vary, want, aim, given } = request;
    let first_point = reply
        .ranges
        .first()
        .map(|range| &range.from)
        .or(reply.nearest.first().map(|range| &range.from));
    let fixed = FixedInputs::new(subject, vary, first_point.into_iter().flatten(), registry)?;
    let want = want.as_deref().map(format_goal);
    let question = match (aim, &want) {
        (Some(Aim::Maximise(goal)), _) => format!("the most {}", format_goal(goal)),
        (Some(Aim::Minimise(goal)), _) => format!("the least {}", format_goal(goal)),
        (None, want) => format!("where {}", want.clone().unwrap_or_default()),
    };
    let unsolved_count = reply.refusals.iter().filter(|refusal| refusal.is_unsolved()).count();
    let point_count = vary.iter().map(|axis| axis.values.len()).product::<usize>();
    let (match_count, tried_count) =
        (reply.values.len(), point_count.saturating_sub(unsolved_count));
    let verdict = match (match_count, aim, &want) {
        (0, _, Some(want)) => {
            format!("{want} holds at none of the {tried_count} values tried. These come nearest.")
        }
        (_, None, _) => format!("It holds at {match_count} of the {tried_count} values tried."),
        (_, _, Some(want)) => {
            format!("The best of the {tried_count} values tried, among those where {want}.")
        }
        _ => format!("The best of the {tried_count} values tried."),
    };
    let warning = (unsolved_count > 0).then(|| {
        format!(
            "The search is incomplete: {unsolved_count} of the {point_count} values could not be \
             solved, and may change the answer."
        )
    });
    let mut page = Page::from_blocks([Block::Heading(format!("{}: {question}", fixed.name))]);
    let paragraphs = warning.into_iter().chain([verdict]).chain(format_conditions(given));
    page.blocks.extend(paragraphs.map(Block::Paragraph));

    let table = |extra_headings: Vec<String>| {
        let headings =
            vary.iter().map(format_axis).chain(extra_headings).map(|heading| capitalise(&heading));
        Table { key_column_count: vary.len(), ..Table::new(headings) }
    };
    let kind = if reply.chances { "chance" } else { "mean" };
    let mut found = match reply.nearest.first() {
        Some(nearest) => table(nearest.found.0.iter().map(|(goal, _)| format_goal(goal)).collect()),
        None => table(vec![kind.into()]),
    };
    let format_quantity = |value: &Quantity| format!("{value:.4}");
    for range in &reply.ranges {
        let mut ends = Vec::from(range.found.each_ref().map(format_quantity));
        ends.dedup();
        found.push_row(
            build_range_cells(request, range).into_iter().chain([Cell::number(join(ends, " to "))]),
        );
    }
    for range in &reply.nearest {
        found.push_row(
            build_range_cells(request, range)
                .into_iter()
                .chain(range.found.0.iter().map(|(_, value)| Cell::number(format_quantity(value)))),
        );
    }
    let mut refused = table(vec!["refused".into()]);
    for range in &reply.refused_ranges {
        refused.push_row(
            build_range_cells(request, range).into_iter().chain([Cell::text(&range.found.refused)]),
        );
    }
    page.blocks.extend(
        [found, refused].into_iter().filter(|table| !table.rows.is_empty()).map(Block::Table),
    );
    let notes = fixed.inputs.into_iter().chain(format_house_rules(&reply.house_rules));
    page.blocks.extend(notes.chain(format_credits([&fixed.title])).map(Block::Paragraph));
    Ok(Page { sheet: Some(build_csv_table(request, reply)), ..page })
}

fn build_csv_table(SolveRequest { vary, .. }: &SolveRequest, reply: &SolveReply) -> Table {
    let kind = if reply.chances { "Chance" } else { "Mean" };
    let mut sheet = Table::new(vary.iter().map(|axis| &*axis.path).chain([kind, "refused"]));
    let inputs = |value: &Value| match value {
        Value::Array(both) if vary.len() > 1 => both.iter().map(Cell::from_json).collect(),
        one => vec![Cell::from_json(one)],
    };
    for (value, reached) in reply.values.iter().zip(&reply.reached) {
        let chance = Probability::try_from(reached.clone()).ok().filter(|_| reply.chances);
        sheet.push_row(
            inputs(value)
                .into_iter()
                .chain([chance.as_ref().map_or(Cell::from_fraction(reached), Cell::decimal)]),
        );
    }
    for (value, refusal) in reply.refused.iter().zip(&reply.refusals) {
        sheet.push_row(
            inputs(value).into_iter().chain([Cell::text(""), Cell::text(format_refusal(refusal))]),
        );
    }
    sheet.with_house_rules(|_| &reply.house_rules)
}
