//! The page of a sweep.

mod chart;
mod plot;
mod summary;
mod tables;

use rules_core::{
    Code, Refusal,
    runtime::{Workers, ask::SweepRequest},
};

use self::plot::{SweepData, get_inputs};
pub use self::summary::{PointSummaries, summarize_point};
use super::fixed_inputs::FixedInputs;
use crate::{
    context::PageContext,
    formats::Format,
    labels::{
        disambiguate_names, format_axis, format_conditions, format_credits, format_house_rules,
        join,
    },
    page::{Block, Page},
};

/// Builds the page of a sweep. Since it may be large, this builds only the outputs that `look`
/// needs.
pub fn build_sweep_page(
    request: &SweepRequest,
    points: &PointSummaries,
    PageContext { look, registry, workers }: &PageContext<'_, impl Workers>,
) -> Result<Page, Refusal> {
    let points_by_subject =
        points.all.chunks((points.all.len() / request.subjects().count()).max(1));
    let (mut fixed_inputs, mut house_rule_notes) = (Vec::new(), Vec::new());
    for (subject, points) in request.subjects().zip(points_by_subject) {
        let first_solved = points.iter().position(Result::is_ok);
        let values = first_solved.into_iter().flat_map(|index| get_inputs(request, index));
        let fixed = FixedInputs::new(subject, &request.vary, values, registry)?;
        let mut rules = points.iter().flatten().map(|point| &point.layout.house_rules);
        let mut common_rules = rules.next().cloned().unwrap_or_default();
        rules.for_each(|point_rules| common_rules.retain(|rule| point_rules.contains(rule)));
        let prefix =
            if request.beside.is_empty() { String::new() } else { format!("{}. ", fixed.name) };
        house_rule_notes.extend(format_house_rules(&common_rules).map(|rules| prefix + &rules));
        fixed_inputs.push(fixed);
    }
    let titles = fixed_inputs.iter().map(|fixed| &fixed.title);
    let labels = request.subjects().map(|subject| &*subject.label);
    let names = disambiguate_names(&Vec::from_iter(
        labels.zip(fixed_inputs.iter().map(|fixed| fixed.name.clone())),
    ));
    let fields = join(request.vary.iter().map(format_axis), " and ");
    let title = match &names[..] {
        [name] => format!("{name}: odds by {fields}"),
        _ => format!("Odds by {fields}"),
    };
    let (data, credit) = (SweepData::new(request, points, &names), format_credits(titles));
    let caveats =
        Vec::from_iter(format_conditions(&request.given).into_iter().chain(house_rule_notes));

    let inputs = Vec::from_iter(fixed_inputs.iter().filter_map(|fixed| fixed.inputs.clone()));
    let mut page = Page::from_blocks([Block::Heading(title.clone())]);
    if look.needs_format(&[Format::Text, Format::Markdown, Format::Html]) {
        page.blocks.extend(caveats.iter().cloned().map(Block::Paragraph));
        page.blocks.extend(tables::build_tables(&data, *workers));
        page.blocks.extend((!inputs.is_empty()).then(|| Block::Lines(inputs.clone())));
        page.blocks.extend(credit.clone().map(Block::Paragraph));
    }
    let csv = look.needs_format(&[Format::Csv]).then(|| tables::render_csv(&data, *workers));
    page.csv = csv.transpose().map_err(|error| Refusal::new(Code::Io, "", error))?;
    if look.needs_chart() {
        page.chart = Some(
            chart::build_chart(title, &data, look.lines)?
                .with_notes(caveats.into_iter().chain(inputs).chain(credit)),
        );
    }
    Ok(page)
}
