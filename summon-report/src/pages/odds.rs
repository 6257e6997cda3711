//! The pages of exact odds and of best play.

use rules_core::{
    Named, Probability, Refusal,
    engine::best::Advice,
    engine::{
        Fraction,
        names::{Text, position},
    },
    runtime::ask::{BestReply, Introduction, OddsReply, Solved},
};

use super::{about::build_introduction_page, measures};
use crate::{
    chart::{Body, Chart},
    labels::{format_credits, format_house_rules, format_scenario},
    look::Look,
    messages,
    page::{Block, Page},
    table::{Cell, Table},
};

/// An exact fraction with more characters than this is omitted.
const MAX_FRACTION_LENGTH: usize = 13;

/// The values of [`Look::plot`] that are not measures. The first is the default.
const BUILT_IN_PLOTS: [&str; 2] = ["fates", "outcomes"];

/// One outcome, fate or harm.
struct Row<'a> {
    name: &'a str,
    words: &'a str,
    chance: Probability,
    at_least_once: Option<&'a Probability>,
}

/// The heading and rows of the outcomes, the fates and the harms. An action that is not a ritual
/// has only outcomes.
fn build_sections(
    Solved { odds, at_least_once, .. }: &Solved,
) -> Vec<(&'static str, Vec<Row<'_>>)> {
    fn build_rows<'a>(
        entries: impl Iterator<Item = (&'a str, &'a str, Probability)>,
        once: Option<&'a Vec<(Text, Probability)>>,
    ) -> Vec<Row<'a>> {
        let at_least_once = |index: usize| Some(&once?.get(index)?.1);
        entries
            .enumerate()
            .map(|(index, (name, words, chance))| Row {
                name,
                words,
                chance,
                at_least_once: at_least_once(index),
            })
            .collect()
    }
    let once = at_least_once.as_ref();
    let outcomes =
        odds.outcomes.iter().map(|(outcome, chance)| (&*outcome.name, &*outcome.words, chance));
    let fates = odds
        .fate
        .iter()
        .filter_map(|(fate, chance)| fate.map(|fate| (fate.name(), fate.words(), chance)));
    let harms = odds.harm.iter().map(|(harm, chance)| (harm.name(), harm.words(), chance));
    let mut sections = vec![("Outcome", build_rows(outcomes, once.map(|once| &once.outcome)))];
    if odds.fate.values().any(Option::is_some) {
        sections.push(("Fate", build_rows(fates, once.map(|once| &once.fate))));
        sections.push(("Harm", build_rows(harms, once.map(|once| &once.harm))));
    }
    sections
}

/// Builds a table for each section of `solved`, and the summary of its measures.
pub(super) fn build_tables(solved: &Solved) -> Vec<Block> {
    let tries = solved.at_least_once.as_ref().map(|once| format!("In {} tries", once.tries));
    let mut blocks = Vec::new();
    for (title, rows) in build_sections(solved) {
        let mut table = Table::new(
            [title, "", "Chance", "Exactly"].into_iter().chain(tries.as_deref()).chain([""]),
        );
        for Row { name, words, chance, at_least_once } in rows {
            let fraction =
                Some(chance.to_string()).filter(|text| text.len() <= MAX_FRACTION_LENGTH);
            let cells = [
                Cell::text(name),
                Cell::text(words),
                Cell::percent(&chance),
                Cell::number(fraction.unwrap_or("too long".into())),
            ];
            table.push_row(
                cells
                    .into_iter()
                    .chain(at_least_once.map(Cell::percent))
                    .chain([Cell::Bar(chance.to_f64())]),
            );
        }
        blocks.push(Block::Table(table));
    }
    blocks.extend(tries.map(|tries| {
        let meaning = "is the chance of at least one such result, if each try is like this one";
        Block::Paragraph(format!("\"{tries}\" {meaning}."))
    }));
    blocks.extend(measures::build_summary(solved));
    blocks
}

pub(super) fn build_csv_table(solved: &Solved) -> Table {
    let tries =
        solved.at_least_once.as_ref().map(|once| format!("at_least_once_in_{}", once.tries));
    let mut table =
        Table::new(["kind", "value", "probability"].into_iter().chain(tries.as_deref()));
    for (kind, rows) in build_sections(solved) {
        for Row { name, chance, at_least_once, .. } in rows {
            let cells = [Cell::text(kind.to_lowercase()), Cell::text(name), Cell::decimal(&chance)];
            table.push_row(cells.into_iter().chain(at_least_once.map(Cell::decimal)));
        }
    }
    for (name, odds) in &solved.odds.measures {
        odds.iter().for_each(|(value, chance)| {
            table.push_row([Cell::text(name), Cell::number(value), Cell::decimal(&chance)])
        });
    }
    table
}

/// Builds the page for `solved`. `preface` goes before its tables and `caveats` under its chart.
/// `goal_values` are named CSV rows, unless a measure is plotted.
fn build_solved_page(
    about: &Introduction,
    preface: Vec<Block>,
    caveats: Vec<String>,
    goal_values: &[(&str, &Fraction)],
    solved: &Solved,
    look: &Look,
) -> Result<Page, Refusal> {
    let names =
        BUILT_IN_PLOTS.into_iter().chain(solved.odds.measures.iter().map(|(name, _)| &**name));
    let plot = look.plot.as_ref().map_or(Ok(0), |plot| position(plot, names));
    let plot = plot.map_err(|error| error.under("plot"))?;
    let measure = plot.checked_sub(BUILT_IN_PLOTS.len());
    let is_view_valid = measure.is_some() || look.view == Default::default();
    rules_core::ensure!(is_view_valid, messages::view_needs_measure("view", BUILT_IN_PLOTS[plot]));

    let mut blocks = build_introduction_page(about).blocks;
    blocks.extend(preface.into_iter().chain(build_tables(solved)));
    blocks.extend(measures::build_distributions(solved, measure));
    if !about.rests_on.is_empty() {
        blocks.push(Block::Heading(
            "Where the source is silent, this ritual rests on our rulings".into(),
        ));
        blocks.push(Block::Lines(
            about.rests_on.iter().map(|ruling| format!("{}: {}", ruling.id, ruling.rule)).collect(),
        ));
    }
    let credit = format_credits([&about.title]);
    blocks.extend(credit.clone().map(Block::Paragraph));

    let outcomes = solved
        .odds
        .outcomes
        .iter()
        .map(|(outcome, chance)| (outcome.name.replace('-', " "), chance));
    let mut chart = match (plot, measure) {
        (_, Some(measure)) => measures::build_chart(solved, measure, look.view),
        (0, _) => Chart::from_breakdowns([("", &solved.odds)]),
        _ => Chart::new(
            "The chance of each outcome",
            Body::Bars("Outcome".into(), outcomes.collect()),
        ),
    };
    chart.title = format!("{}. {}", format_scenario(&about.label, &about.title), chart.title);
    let chart = chart.with_notes(
        caveats.into_iter().chain(format_house_rules(&about.house_rules)).chain(credit),
    );
    let mut sheet = measure
        .map_or_else(|| build_csv_table(solved), |index| measures::build_csv_table(solved, index));
    for (name, value) in goal_values.iter().filter(|_| measure.is_none()) {
        sheet.push_row([Cell::text("goal"), Cell::text(name), Cell::from_fraction(value)]);
    }
    let sheet = sheet.with_house_rules(|_| &about.house_rules);
    Ok(Page { blocks, sheet: Some(sheet), chart: Some(chart), ..Page::default() })
}

/// Builds the page of a scenario's odds.
pub fn build_odds_page(
    about: &Introduction,
    reply: &OddsReply,
    look: &Look,
) -> Result<Page, Refusal> {
    let after = (!reply.after.lines().is_empty()).then(|| format!("After: {}", reply.after));
    let given = reply.given.iter().zip(&reply.given_chances);
    let given =
        given.map(|(given, chance)| format!("Given {given}, whose own chance is {chance:.1}."));
    let caveats = Vec::from_iter(after.into_iter().chain(given));
    let preface = caveats.iter().cloned().map(Block::Paragraph).collect();
    build_solved_page(about, preface, caveats, &[], &reply.solved, look)
}

/// With more decision rules than this for one choice, the page also gives the cost of ignoring
/// them.
const MAX_MEMORABLE_RULE_COUNT: usize = 6;

/// Builds the page of a scenario's best play, and of the odds under it.
pub fn build_best_page(
    about: &Introduction,
    reply: &BestReply,
    look: &Look,
) -> Result<Page, Refusal> {
    let BestReply { odds, goal, value, standing_value, advice, .. } = reply;
    let format_exact = |value: &Fraction| {
        Some(format!(" ({value})")).filter(|text| text.len() <= 2 * MAX_FRACTION_LENGTH)
    };
    let format_worth =
        |value: &Fraction| format!("{value:.4}{}", format_exact(value).unwrap_or_default());
    let values = [
        format!("Best play is worth {}.", format_worth(value)),
        format!("The standing orders are worth {}.", format_worth(standing_value)),
    ];
    let mut preface =
        vec![Block::Heading(format!("Best play for {goal}")), Block::Lines(values.into())];
    preface.extend(advice.is_empty().then(|| {
        Block::Paragraph("It comes to no choice. A plan may have a field that allows one.".into())
    }));
    for Advice { choice, maxims, complete, .. } in advice {
        let first = if maxims.len() > 1 { ", take the first line that applies" } else { "" };
        let mut lines = vec![format!("For \"{choice}\"{first}:")];
        lines.extend(maxims.iter().map(|maxim| match (maxim.when.is_empty(), maxims.len()) {
            (true, 1) => format!("  always {maxim}"),
            (true, _) => format!("  otherwise {maxim}"),
            (false, _) => format!("  {maxim}"),
        }));
        lines.extend((!complete).then(|| {
            "These lines do not settle every case. `play --goal` marks the best option in each."
                .into()
        }));
        preface.push(Block::Lines(lines));
    }
    preface.extend(advice.iter().any(|entry| entry.maxims.len() > MAX_MEMORABLE_RULE_COUNT).then(
        || {
            let loss = value.clone() - standing_value.clone();
            Block::Paragraph(format!(
                "If that is too much to remember, the standing orders give up {loss:.4}."
            ))
        },
    ));
    preface.push(Block::Heading("The odds under best play".into()));
    let caveats = vec![format!("Under best play for {goal}.")];
    let goal_values = [("value", value), ("standing_value", standing_value)];
    build_solved_page(about, preface, caveats, &goal_values, &odds.solved, look)
}
