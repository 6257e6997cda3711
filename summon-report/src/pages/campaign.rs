//! Pages for the replies of a campaign.

use std::mem::discriminant;

use rules_core::{
    Probability, Sheet,
    campaign::{Entry, Journal},
    runtime::{
        Aspect, Field, LegalAction, Understood,
        ask::{Forecast, News, Paused, Reported, Shown},
    },
    sheet::{Stat, Value},
};

use super::odds;
use crate::{
    chart::Chart,
    labels::{format_house_rules, join},
    page::{Block, Page},
    table::{Cell, Table},
};

/// Builds the page for the `news` in a campaign's reply.
pub fn build_campaign_page(news: &News) -> Page {
    match news {
        News::Shown(state) => build_state_page(state),
        News::Reported(report) => build_report_page(report),
        News::Forecast(odds) => build_forecast_page(odds),
        News::Journal(history) => build_journal_page(history),
        News::Actions(items) | News::Understood(Understood::Several(items)) => {
            build_actions_page(items)
        }
        News::Understood(Understood::Asks { field, problem, bestiary, .. }) => {
            let problem = problem.iter().map(|error| format!("Not yet: {error}"));
            let bestiary =
                join_truncated(bestiary).map(|names| format!("Or one of the bestiary: {names}."));
            Page::from_blocks([Block::Lines(
                problem.chain([describe_field(field)]).chain(bestiary).collect(),
            )])
        }
        News::Understood(Understood::Ready(action)) => build_fields_page(action),
        News::Options(items) => Page::from_blocks(items.iter().flat_map(|(option, odds)| {
            [Block::Heading(option.to_string())].into_iter().chain(build_forecast_page(odds).blocks)
        })),
    }
}

fn build_state_page(state: &Shown) -> Page {
    let mut blocks = vec![Block::Heading(format!("{}: {}", state.game, state.clock))];
    blocks.extend(format_house_rules(&state.house_rules).map(|line| Block::Lines(vec![line])));
    blocks.extend(build_stat_block(&state.summoner, "The summoner"));
    blocks.extend(state.demons.iter().flat_map(|demon| build_stat_block(demon, "A demon")));
    if let Some(Paused { log, need }) = &state.pending {
        let next = need.iter().map(|need| format!("Next comes {need}."));
        blocks.push(Block::Heading("An action is in progress; finish or cancel it.".into()));
        blocks.push(Block::Lines(log.format_sentences().into_iter().chain(next).collect()));
    }
    Page::from_blocks(blocks)
}

/// Builds the heading and lines of `sheet`. Adjacent numbers, or adjacent marks, share a line. Each
/// text has its own line, and a long list has a line for each item.
fn build_stat_block(sheet: &Sheet, default_name: &str) -> [Block; 2] {
    const MAX_INLINE_LENGTH: usize = 80;
    let is_text = |stat: &Stat| matches!(stat.value, Value::Text(_));
    let same_kind =
        |one: &Stat, other: &Stat| discriminant(&one.value) == discriminant(&other.value);
    let mut lines = Vec::new();
    for stats in sheet.stats.chunk_by(|one, other| same_kind(one, other) && !is_text(one)) {
        match stats {
            [Stat { label, value: Value::Text(list) }]
                if list.len() > MAX_INLINE_LENGTH && list.contains("; ") =>
            {
                lines.push(format!("{label}:"));
                lines.extend(list.split("; ").map(|item| format!("  {item}")));
            }
            [Stat { label, value: Value::Text(text) }] => lines.push(format!("{label}: {text}")),
            _ => lines.push(join(stats, ", ")),
        }
    }
    let name = if sheet.name.is_empty() { default_name } else { &sheet.name };
    [Block::Heading(name.into()), Block::Lines(lines)]
}

fn build_actions_page(actions: &[LegalAction]) -> Page {
    if actions.is_empty() {
        let message = "Nothing can be done now. If an action is in progress, finish or cancel it.";
        return Page::from_blocks([Block::Paragraph(message.into())]);
    }
    let mut sheet = Table::new(["number", "words", "gm", "needs", "action"]);
    let (mut lines, mut sentences) = (Vec::new(), Vec::new());
    for LegalAction { number: action_number, action, label, words, gm, needs, .. } in actions {
        let (action, needs) = (serde_json::json!(action), needs.join(", "));
        // Omit the sentences that the previous action already has.
        let help = words.strip_prefix(label).unwrap_or(words).trim_start_matches(": ");
        let previous_sentences =
            std::mem::replace(&mut sentences, Vec::from_iter(help.split_inclusive(". ")));
        let help =
            join(sentences.iter().filter(|sentence| !previous_sentences.contains(sentence)), "");
        let requirements =
            if needs.is_empty() { String::new() } else { format!(" Needs {needs}.") };
        let prefix = if *gm { "[GM] " } else { "" };
        lines.push(
            format!("{action_number}. {prefix}{label}. {help}").trim_end().to_owned()
                + &requirements,
        );
        sheet.push_row([
            Cell::number(action_number),
            Cell::text(words),
            Cell::text(gm),
            Cell::text(needs),
            Cell::text(action),
        ]);
    }
    Page { sheet: Some(sheet), ..Page::from_blocks([Block::Lines(lines)]) }
}

/// Joins the first 30 `values` with commas. Returns `None` if there are none.
fn join_truncated(values: &[String]) -> Option<String> {
    const MAX_VALUE_COUNT: usize = 30;
    let more = if values.len() > MAX_VALUE_COUNT { ", and more" } else { "" };
    (!values.is_empty()).then(|| join(values.iter().take(MAX_VALUE_COUNT), ", ") + more)
}

/// The help text of `field`, and its allowed values.
fn describe_field(field: &Field) -> String {
    join_truncated(&field.values())
        .map_or(field.help.clone(), |values| format!("{} ({values})", field.help))
}

/// Lists the fields of `action`, two levels deep. Deeper fields are listed by name only.
fn build_fields_page(action: &LegalAction) -> Page {
    let is_shallow = |field: &&Field| field.name().matches('.').count() < 2;
    let lines = action.fields.iter().filter(is_shallow);
    let format_line = |field: &Field| {
        let inner = action.fields.iter().filter(|_| field.name().contains('.'));
        let inner =
            inner.filter_map(|inner| inner.path.strip_prefix(&field.path)?.strip_prefix('.'));
        let inner = join_truncated(&Vec::from_iter(
            inner.filter(|name| !name.contains('.')).map(String::from),
        ));
        let inner = inner.map(|names| format!(" Its fields: {names}.")).unwrap_or_default();
        format!("{}: {}{inner}", field.name(), describe_field(field))
    };
    let lines = Vec::from_iter(lines.map(format_line));
    let placeholder = lines.is_empty().then(|| "It has no options.".into());
    Page::from_blocks([Block::Lines(lines.into_iter().chain(placeholder).collect())])
}

/// Builds a few lines for a prompt from the odds in `news`. The page is empty if it has no odds.
pub fn build_brief_odds_page(news: &News) -> Page {
    const MAX_ROW_COUNT: usize = 14;
    let format_summary = |Forecast { solved, .. }: &Forecast| {
        let chances =
            Aspect::fates_and_harms().map(|aspect| (aspect.label(), solved.odds.chance(aspect)));
        let results =
            solved.odds.outcomes.iter().map(|(outcome, chance)| (outcome.name.to_string(), chance));
        let mut entries =
            Vec::from_iter(chances.filter(|(_, chance)| *chance != Probability::ZERO));
        entries.extend(results.filter(|_| solved.odds.fate.values().all(Option::is_none)));
        join(entries.iter().map(|(name, chance)| format!("{name} {chance:.1}")), ", ")
    };
    let format_row =
        |words: &str, chance: &Probability| format!("{:>7}  {words}", format!("{chance:.1}"));
    let lines = match news {
        News::Options(entries) => (entries.iter().zip(1..))
            .map(|((option, odds), number)| format!("{number}. {option}: {}", format_summary(odds)))
            .collect(),
        News::Forecast(forecast)
            if forecast.solved.odds.outcomes.values().len() > MAX_ROW_COUNT =>
        {
            vec![format_summary(forecast)]
        }
        News::Forecast(Forecast { solved, events, .. }) => {
            let results = solved.odds.outcomes.iter().filter(|(outcome, _)| outcome.name != "done");
            let events = events
                .iter()
                .filter(|_| events.len() <= MAX_ROW_COUNT)
                .map(|event| format_row(&event.words, &event.probability));
            results
                .map(|(outcome, chance)| format_row(&outcome.words, &chance))
                .chain(events)
                .collect()
        }
        _ => Vec::new(),
    };
    Page::from_blocks([Block::Lines(lines)])
}

fn build_journal_page(Journal { entries, abridged }: &Journal) -> Page {
    let note = match (abridged, entries.is_empty()) {
        (true, _) => Some("The earliest entries are no longer kept."),
        (_, empty) => empty.then_some("Nothing has happened yet."),
    };
    let mut blocks = Vec::from_iter(note.map(|note| Block::Paragraph(note.into())));
    for Entry { at, what, rolls, outcome, events } in entries {
        let events = events
            .iter()
            .map(|event| if event.at == *at { event.event.clone() } else { event.to_string() });
        let lines = Vec::from_iter(rolls.iter().chain(outcome).cloned().chain(events));
        blocks.push(Block::Heading(format!("{at}: {what}")));
        blocks.extend((!lines.is_empty()).then_some(Block::Lines(lines)));
    }
    Page::from_blocks(blocks)
}

/// Builds the report of a completed action: its rolls, outcome, events and time.
fn build_report_page(report: &Reported) -> Page {
    let mut lines = Vec::from_iter(
        format_house_rules(&report.house_rules).filter(|_| report.outcome.is_some()),
    );
    lines.extend(report.log.format_sentences());
    lines.extend(
        report
            .outcome
            .iter()
            .map(|outcome| format!("{outcome:#}"))
            .chain(report.events.iter().map(ToString::to_string)),
    );
    lines.extend(report.casting_time.map(|time| match report.elapsed.in_minutes() {
        0 => format!("Casting time: {time}."),
        _ => format!("Casting time: {time}. The clock moves by {}.", report.elapsed),
    }));
    lines.push(format!("It is {}.", report.clock));
    Page::from_blocks([Block::Lines(lines)])
}

/// Builds the odds of an action, and of the events that follow it.
fn build_forecast_page(Forecast { solved, events, house_rules: rules }: &Forecast) -> Page {
    let mut blocks = Vec::from_iter(format_house_rules(rules).map(Block::Paragraph));
    blocks.extend(odds::build_tables(solved));
    let (mut table, mut sheet) =
        (Table::new(["What follows", "Chance"]), odds::build_csv_table(solved));
    for event in events {
        table.push_row([Cell::text(&event.words), Cell::percent(&event.probability)]);
        sheet.push_row([
            Cell::text("event"),
            Cell::text(&event.words),
            Cell::decimal(&event.probability),
        ]);
    }
    blocks.extend((!events.is_empty()).then_some(Block::Table(table)));
    let chart = solved
        .odds
        .fate
        .values()
        .any(Option::is_some)
        .then(|| Chart::from_breakdowns([("", &solved.odds)]));
    Page { blocks, sheet: Some(sheet.with_house_rules(|_| rules)), chart, ..Page::default() }
}
