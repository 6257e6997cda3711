//! The pages of rolled and interactively played rituals.

use rules_core::{
    Probability,
    engine::Need,
    runtime::{
        Aspect,
        ask::{Introduction, Outlook, PlayReply, RollReply, RollResult, Run},
    },
};
use serde_json::json;

use super::about::build_introduction_page;
use crate::{
    labels::join,
    page::{Block, Page},
    table::{Cell, Table},
};

/// Builds the log, outcome and non-empty details of a run.
fn explain_run(Run { outcome, log, .. }: &Run) -> Vec<Block> {
    let mut blocks = vec![
        Block::Lines(log.format_sentences()),
        Block::Paragraph(format!("{:#}", outcome.summary)),
    ];
    let detail = outcome.detail.iter().flat_map(|detail| detail.as_object()).flatten();
    let detail =
        detail.filter(|(_, value)| ![json!(null), json!([]), json!(false)].contains(value));
    let detail =
        join(detail.map(|(key, value)| format!("{} {value}", key.replace('_', " "))), ", ");
    blocks.extend((!detail.is_empty()).then(|| Block::Paragraph(format!("Detail: {detail}"))));
    blocks
}

/// Builds the page of one roll, or of the counts from many.
pub fn build_roll_page(about: &Introduction, reply: &RollReply) -> Page {
    let mut page = build_introduction_page(about);
    match &reply.result {
        RollResult::Once(run) => page.blocks.extend(explain_run(run)),
        RollResult::Tallied { times, tally } => {
            let table = |build_cell: fn(&Probability) -> Cell| {
                let mut table = Table::new(["Kind", "Result", "Rolls", "Share"]);
                let fates =
                    tally.fate.iter().map(|(fate, count)| ("fate", Cell::text(fate), *count));
                for (kind, name, count) in fates.chain(
                    tally.harm.iter().map(|(harm, count)| ("harm", Cell::text(harm), *count)),
                ) {
                    table.push_row([
                        Cell::text(kind),
                        name,
                        Cell::number(count),
                        build_cell(&Probability::new(count, *times).unwrap_or_default()),
                    ]);
                }
                table
            };
            page.blocks.push(Block::Table(table(Cell::percent)));
            page.sheet = Some(table(Cell::decimal).with_house_rules(|_| &reply.house_rules));
        }
    }
    page.blocks
        .extend(reply.seed.flatten().map(|seed| Block::Paragraph(format!("Seed: {}", seed.0))));
    page
}

/// Builds the result of an interactively played ritual or, if it needs more input, the odds from
/// that point.
pub fn build_play_page(reply: &PlayReply) -> Page {
    let (need, outlooks) = match reply {
        PlayReply::Done(run) => return Page::from_blocks(explain_run(run)),
        PlayReply::Needs { need, outlooks, .. } => (need, outlooks),
    };
    let format_line = |(index, Outlook { option, odds, value }): (usize, &Outlook)| {
        let chances = Aspect::fates_and_harms().map(|aspect| (aspect, odds.chance(aspect)));
        let possible = chances.filter(|(_, chance)| *chance != Probability::ZERO);
        let odds =
            join(possible.map(|(aspect, chance)| format!("{} {chance:.1}", aspect.label())), ", ");
        let worth = value.as_ref().map(|value| format!("; worth {value:.4}")).unwrap_or_default();
        let is_best = value.is_some()
            && matches!(need, Need::Choice { usual, .. } if Some(usual) == option.as_ref());
        match option {
            Some(option) => format!(
                "{}. {option}{}: {odds}{worth}",
                index + 1,
                if is_best { " (best)" } else { "" }
            ),
            None => format!("From here: {odds}{worth}"),
        }
    };
    Page::from_blocks([Block::Lines(outlooks.iter().enumerate().map(format_line).collect())])
}
