//! The page of a simulated career.

use rules_core::{
    Harm, Probability,
    runtime::{
        Aspect,
        ask::{CareerReply, CareerRequest, CareerRite, Introduction},
    },
};

use super::about::build_introduction_page;
use crate::{
    chart::{Body, Chart, Panel, Scale, Series},
    labels::{capitalise, format_credits, format_field, format_house_rules, format_scenario, join},
    page::{Block, Page},
    table::{Cell, Table},
};

/// The normal deviate for 95% confidence.
const Z_SCORE: f64 = 1.959_964;
const UNSCATHED_NOTE: &str = "Unscathed: no loose demon, lasting harm or refused cast so far.";

/// The lower and upper 95% limits of the proportion `count / runs`. This is the Wilson score
/// interval, which is also valid for rare events.
fn compute_interval(count: u64, runs: u64) -> [f64; 2] {
    let (hits, runs) = (count as f64, runs as f64);
    let (middle, spread) = (
        hits + Z_SCORE * Z_SCORE / 2.0,
        Z_SCORE * (hits * (runs - hits) / runs + Z_SCORE * Z_SCORE / 4.0).sqrt(),
    );
    let normalize = |limit: f64| limit / (runs + Z_SCORE * Z_SCORE);
    [
        if count == 0 { 0.0 } else { normalize(middle - spread) },
        if hits == runs { 1.0 } else { normalize(middle + spread) },
    ]
}

/// The counts of one fate, harm or career state.
struct Column {
    kind: &'static str,
    name: &'static str,
    label: String,
    /// For each rite, the number of runs in which it applied.
    by_rite: Vec<u64>,
    /// The number of runs in which it ever applied. `None` if `by_rite` is already cumulative.
    ever: Option<u64>,
}

fn collect_columns(reply: &CareerReply) -> Vec<Column> {
    let by_rite = |count: &dyn Fn(&CareerRite) -> Option<&u64>| {
        Vec::from_iter(reply.rites.iter().map(|rite| count(rite).copied().unwrap_or(0)))
    };
    let fates = reply.ever.iter().map(|(fate, ever)| {
        ("fate", Aspect::Fate(*fate), by_rite(&|rite| rite.fate.get(fate)), *ever)
    });
    let harms = reply.ever_harm.iter().filter(|(harm, _)| **harm != Harm::None);
    let harms = harms.map(|(harm, ever)| {
        ("harm", Aspect::Harm(*harm), by_rite(&|rite| rite.harm.get(harm)), *ever)
    });
    let mut columns = Vec::from_iter(fates.chain(harms).map(|(kind, aspect, by_rite, ever)| {
        Column { kind, name: aspect.name(), label: aspect.label(), by_rite, ever: Some(ever) }
    }));
    let build_career_column = |name: &'static str, by_rite, ever| Column {
        kind: "career",
        name,
        label: name.into(),
        by_rite,
        ever,
    };
    let refused = build_career_column(
        "refused",
        by_rite(&|rite| Some(&rite.refused)),
        Some(reply.ever_refused),
    );
    columns.extend((reply.ever_refused > 0).then_some(refused));
    columns.push(build_career_column("unscathed", by_rite(&|rite| Some(&rite.unscathed)), None));
    columns
}

/// Builds the chance of each fate and harm in each rite, and over the whole career.
pub fn build_career_page(
    about: &Introduction,
    request: &CareerRequest,
    reply: &CareerReply,
) -> Page {
    let (columns, runs, rite_count) = (collect_columns(reply), reply.runs, reply.rites.len());
    let share = |count| Probability::new(count, runs).unwrap_or_default();
    let format_interval = |count| {
        let [low, high] = compute_interval(count, runs).map(|end| end * 1000.0);
        format!("{:.1}% to {:.1}%", low.floor() / 10.0, high.ceil() / 10.0)
    };
    let restored = join(request.restore.iter().map(|path| format_field(path)), ", ");
    let method = format!(
        "{runs} runs from seed {}, with {} hours between rites.{}{}",
        reply.seed.0,
        request.rest_hours,
        if request.release { " Each demon is let go at once." } else { "" },
        if restored.is_empty() {
            restored
        } else {
            format!(" Set back before each rite: {restored}.")
        },
    );
    let title =
        format!("{}: a career of {rite_count} rites", format_scenario(&about.label, &about.title));
    let mut blocks = build_introduction_page(about).blocks;
    blocks[0] = Block::Heading(title.clone());
    blocks.push(Block::Paragraph(method.clone()));

    let mut career_table = Table::new(["Over the whole career", "Chance", "95% interval"]);
    for Column { label, by_rite, ever: count, .. } in &columns {
        let label = format!("{}{label}", if count.is_some() { "ever " } else { "" });
        let count = count.unwrap_or(by_rite[rite_count - 1]);
        career_table.push_row([
            Cell::text(label),
            Cell::percent(&share(count)),
            Cell::number(format_interval(count)),
        ]);
    }
    let mut table = Table::new(
        ["Rite".into()].into_iter().chain(columns.iter().map(|column| capitalise(&column.label))),
    );
    for rite in 0..rite_count {
        table.push_row(
            [Cell::number(rite + 1)]
                .into_iter()
                .chain(columns.iter().map(|column| Cell::percent(&share(column.by_rite[rite])))),
        );
    }
    let margin = (1000.0 * Z_SCORE / 2.0 / (runs as f64).sqrt()).ceil() / 10.0;
    let legend =
        format!("{UNSCATHED_NOTE} Each figure is within {margin:.1} points, with 95% confidence.");
    blocks.extend([Block::Table(career_table), Block::Table(table), Block::Paragraph(legend)]);
    let refusals = Vec::from_iter(
        reply.refusals.iter().map(|refusal| format!("Refused, for example: {}", refusal.refused)),
    );
    let hint = "A career can release each demon, or restore a field before each rite.".into();
    blocks.extend((!refusals.is_empty()).then(|| Block::Lines([refusals, vec![hint]].concat())));
    let credit = format_credits([&about.title]);
    blocks.extend(credit.clone().map(Block::Paragraph));

    let summoner = about.summoner.iter().map(|summoner| format!("Summoner: {summoner}. "));
    let inputs = format!("{}Summons: {}.", String::from_iter(summoner), about.demon);
    let notes = [format!("{UNSCATHED_NOTE} Bands are 95% intervals."), method, inputs];
    let chart = Chart::new(title, build_chart_body(&columns, runs, rite_count));
    let chart = chart
        .with_notes(notes.into_iter().chain(format_house_rules(&reply.house_rules)).chain(credit));
    let sheet = build_csv_table(&columns, runs).with_house_rules(|_| &reply.house_rules);
    Page { blocks, sheet: Some(sheet), chart: Some(chart), ..Page::default() }
}

fn build_chart_body(columns: &[Column], runs: u64, rite_count: usize) -> Body {
    let series = |column: &Column| Series {
        name: column.label.clone(),
        points: column
            .by_rite
            .iter()
            .map(|count| Some(100.0 * *count as f64 / runs as f64))
            .collect(),
        band: column
            .by_rite
            .iter()
            .map(|count| compute_interval(*count, runs).map(|end| 100.0 * end))
            .collect(),
    };
    let build_panel = |unit: &str, is_per_rite: bool| Panel {
        unit: unit.into(),
        series: columns
            .iter()
            .filter(|column| column.ever.is_some() == is_per_rite)
            .map(series)
            .collect(),
    };
    let scale = Scale { name: "Rite".into(), values: (1..=rite_count).map(Into::into).collect() };
    Body::Lines(
        scale,
        vec![build_panel("Chance so far (%)", false), build_panel("Chance in each rite (%)", true)],
    )
}

fn build_csv_table(columns: &[Column], runs: u64) -> Table {
    let mut sheet =
        Table::new(["scope", "rite", "kind", "value", "count", "runs", "share", "low", "high"]);
    for Column { kind, name, by_rite, ever, .. } in columns {
        let rite_count = by_rite.iter().enumerate().map(|(rite, count)| ("rite", rite + 1, *count));
        for (scope, rite, count) in
            rite_count.chain(ever.map(|count| ("ever", by_rite.len(), count)))
        {
            let share = Cell::decimal(&Probability::new(count, runs).unwrap_or_default());
            let cells = [
                Cell::text(scope),
                Cell::number(rite),
                Cell::text(kind),
                Cell::text(name),
                Cell::number(count),
                Cell::number(runs),
                share,
            ];
            sheet
                .push_row(cells.into_iter().chain(compute_interval(count, runs).map(Cell::number)));
        }
    }
    sheet
}
