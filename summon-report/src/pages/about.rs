//! Pages that describe rituals, creatures and checks.

use rules_core::{
    conformance::{Check, CheckReply, CheckRequest, FailedInput},
    runtime::{
        Creature,
        ask::{AboutReply, Introduction, ListedRuling, Title},
    },
};

use crate::{
    labels::{capitalise, format_house_rules, format_inputs, join},
    page::{Block, Page},
    table::{Cell, Table},
};

/// Builds a table of the rituals in `titles`.
pub fn build_list_page(titles: &[Title]) -> Page {
    let mut table = Table::new(["Ritual", "Game", "What it is"]);
    titles.iter().for_each(|title| {
        table.push_row([&title.ritual, &title.game, &title.title].map(Cell::text))
    });
    Page::from_blocks([Block::Table(table)])
}

/// Builds a table of `creatures`, with the statistics that the sources give and the fields that the
/// GM must supply.
pub fn build_bestiary_page(creatures: &[Creature]) -> Page {
    let mut table = Table::new(["Name", "Ritual", "What is known", "You give"]);
    for Creature { name, ritual, needs, sheet, .. } in creatures {
        let (known, needs) = (join(&sheet.stats, ", "), join(needs, ", "));
        table.push_row([name, ritual, &known, &needs].map(Cell::text));
    }
    let hint = match creatures.first() {
        Some(Creature { name, .. }) => format!("To summon one, write from = {name:?} in [demon]."),
        None => "Its sources name no creatures.".into(),
    };
    Page::from_blocks([Block::Table(table), Block::Paragraph(hint)])
}

fn build_heading(Title { game, title, .. }: &Title) -> Block {
    Block::Heading(if title.is_empty() { game.clone() } else { format!("{game}. {title}") })
}

/// Builds the tables of a ritual's rulings and of the house rules that change them.
pub fn build_rulings_page(AboutReply { title, rulings, .. }: &AboutReply) -> Page {
    let mut sheet = Table::new(["Ruling", "From", "Switch", "Default", "Rule"]);
    let (mut rulings_table, mut switches_table) = (
        Table::new(["Ruling", "From", "Rule"]),
        Table::new(["Field of [rulings]", "Default", "From", "Ruling"]),
    );
    for ListedRuling { ruling, default } in rulings {
        let [id, provenance, rule] =
            [Cell::text(&ruling.id), Cell::text(ruling.provenance), Cell::text(&ruling.rule)];
        let [field, default] =
            ruling.switch.as_ref().map_or([Cell::text(""), Cell::text("")], |switch| {
                [Cell::text(switch), Cell::text(default.to_string().replace(',', ", "))]
            });
        if ruling.switch.is_some() {
            switches_table.push_row([
                field.clone(),
                default.clone(),
                provenance.clone(),
                id.clone(),
            ]);
        }
        rulings_table.push_row([id.clone(), provenance.clone(), rule.clone()]);
        sheet.push_row([id, provenance, field, default, rule]);
    }
    let legend = "text: the source says so. parent: from the parent game, another edition or a \
               companion post. ours: the source is silent or ambiguous, and we decided.";
    let source =
        (!title.credit.is_empty()).then(|| Block::Lines(vec![format!("Source: {}", title.credit)]));
    let mut blocks = Vec::from_iter([build_heading(title)].into_iter().chain(source));
    blocks.extend([Block::Table(rulings_table), Block::Paragraph(legend.into())]);
    if !switches_table.rows.is_empty() {
        blocks.extend([Block::Heading("House rules".into()), Block::Table(switches_table)]);
    }
    Page { sheet: Some(sheet), ..Page::from_blocks(blocks) }
}

/// Builds the summary of a scenario's summoner, demon, plan, price and house rules.
pub fn build_introduction_page(about: &Introduction) -> Page {
    let mut lines =
        Vec::from_iter(about.summoner.iter().map(|summoner| format!("Summoner: {summoner}")));
    lines.push(format!("Summons: {}", about.demon));
    lines.extend((!about.plan.is_empty()).then(|| capitalise(&format_inputs(&about.plan))));
    lines.push(format!("Price: {}. Time: {}.", about.price, about.casting_time));
    lines.extend(format_house_rules(&about.house_rules));
    Page::from_blocks([build_heading(&about.title), Block::Lines(lines)])
}

/// Builds a page from plain `text`, such as a stat block. Its first line is the heading.
pub fn build_prose_page(text: &str) -> Page {
    let (title, rest) = text.split_once('\n').unwrap_or((text, ""));
    let parts =
        rest.split("\n\n").map(|part| Block::Lines(part.lines().map(String::from).collect()));
    Page::from_blocks([Block::Heading(title.into())].into_iter().chain(parts))
}

/// Builds a page with the single line `text`.
pub fn build_note_page(text: &str) -> Page {
    Page::from_blocks([Block::Lines(vec![text.into()])])
}

/// Builds the report of a conformance check, with a command that reproduces each failure.
pub fn build_check_page(request: &CheckRequest, reply: &CheckReply) -> Page {
    let CheckReply { solved, refused, untried, choices_untried, never_reached, failures } = reply;
    let verdict = match failures.first() {
        Some(first) if first.failure.check == Check::Complete => "is not fully checked",
        Some(_) => "fails",
        None if *choices_untried > 0 => "passes under the standing orders",
        None => "passes",
    };
    let mut lines =
        vec![format!("{solved} scenarios were solved, and the rules refuse {refused} more.")];
    lines.extend(
        (*untried > 0).then(|| format!("The check stopped early, with {untried} untried.")),
    );
    lines.extend((*choices_untried > 0).then(|| {
        format!("In {choices_untried} of them, any other options of a choice could not be tried.")
    }));
    lines.push(match &never_reached[..] {
        [] => "Every ending was reached.".into(),
        names => format!("Never reached: {}.", join(names, ", ")),
    });
    let mut blocks =
        vec![Block::Heading(format!("{} {verdict}", request.subject.label)), Block::Lines(lines)];
    for FailedInput { set, failure } in failures {
        blocks.push(Block::Paragraph(failure.detail.clone()));
        if failure.check == Check::Complete {
            continue;
        }
        let subcommand = if failure.check == Check::Runs { "odds" } else { "check" };
        let settings = request.subject.overrides.set.iter().chain(set);
        let settings = settings.map(|setting| {
            format!(" --set {}", quote_for_shell(&format!("{}={}", setting.path, setting.value)))
        });
        let command = format!(
            "summon {subcommand} {}{}",
            quote_for_shell(&request.subject.label),
            String::from_iter(settings)
        );
        blocks.push(Block::Command(command));
    }
    Page::from_blocks(blocks)
}

/// Quotes `word` for a POSIX shell, if it needs it.
fn quote_for_shell(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "=._-/".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
