//! The page that compares scenarios.

use rules_core::{
    Probability, Refusal,
    engine::Fraction,
    runtime::{
        Difference, Headline, Quantity, Registry,
        ask::{CompareRequest, Compared, Matched, Title, Worth},
    },
};

use crate::{
    chart::Chart,
    labels::{
        capitalise, disambiguate_names, format_conditions, format_credits, format_field,
        format_goal, format_house_rules, format_inputs, format_name, format_scenario, join,
    },
    page::{Block, Page},
    table::{Cell, Table},
};

const HEADING: &str = "Summonings side by side";
const LEGEND: &str = "Comes: anything appears. Control: it serves or is bound. Loose: it is here and \
                   out of control. Passing and lasting: harm that the rite does to the summoner, \
                   beyond its price.";
const SPECIMEN_NOTE: &str = "The novices, adepts and masters are our choice: level 5 in one game is not \
                      skill 76 in another. For a fair test, give scenario files of your own.";
const CHANCE_HEADINGS: [&str; 5] = ["Comes", "Control", "Loose", "Passing", "Lasting"];

/// Builds a table of `scenarios`, and one of the differences within each pair.
pub fn build_compare_page(
    request: &CompareRequest,
    scenarios: &[Compared],
    registry: &Registry,
) -> Result<Page, Refusal> {
    let titles =
        scenarios.iter().map(|scenario| Ok(Title::from(registry.ritual(&scenario.ritual)?.about)));
    let titles = titles.collect::<Result<Vec<_>, Refusal>>()?;
    let names = format_names(request, scenarios, &titles);
    let named = || names.iter().zip(scenarios);
    let matched = request
        .target
        .as_ref()
        .map(|target| format!("Each modifier is set to come nearest to {}.", format_goal(target)));
    let goal_note =
        request.goal.as_ref().map(|goal| format!("Under best play for {}.", format_goal(goal)));
    let partial_searches = named().filter_map(|(name, scenario)| {
        let [min, max] = scenario.matched.as_ref()?.searched_only?;
        Some(format!(
            "{name}: the budget covered only modifiers {min} to {max}, so another may come nearer."
        ))
    });
    let caveats = Vec::from_iter(
        matched
            .into_iter()
            .chain(partial_searches)
            .chain(goal_note)
            .chain(format_conditions(&request.given)),
    );

    let mut blocks = vec![Block::Heading(HEADING.into())];
    blocks.extend((!caveats.is_empty()).then(|| Block::Lines(caveats.clone())));
    let mut table =
        Table::new(["Scenario"].into_iter().chain(CHANCE_HEADINGS).chain(["Price", "Time"]));
    for (name, scenario) in named() {
        let terms = [Cell::text(&scenario.price), Cell::text(&scenario.casting_time)];
        table.push_row(
            [Cell::text(name)]
                .into_iter()
                .chain(build_chance_cells(&scenario.headline, Cell::percent))
                .chain(terms),
        );
    }
    blocks.extend([Block::Table(table), Block::Paragraph(LEGEND.into())]);

    let get_extra_columns = |scenario| build_extra_columns(request, scenarios, scenario, false);
    let headings = scenarios
        .first()
        .into_iter()
        .flat_map(get_extra_columns)
        .map(|(heading, _)| capitalise(&heading));
    let mut table = Table::new(["Scenario".into()].into_iter().chain(headings));
    named().for_each(|(name, scenario)| {
        table.push_row(
            [Cell::text(name)]
                .into_iter()
                .chain(get_extra_columns(scenario).into_iter().map(|(_, cell)| cell)),
        )
    });
    blocks.extend((table.headings.len() > 1).then_some(Block::Table(table)));

    for (before, (name, after)) in names.iter().zip(named().skip(1)) {
        let Some(difference) = &after.difference else { continue };
        let table = build_difference_table([before, name], difference);
        blocks.push(Block::Heading("What differs".into()));
        blocks.push(if table.rows.is_empty() {
            Block::Paragraph("Nothing.".into())
        } else {
            Block::Table(table)
        });
    }

    let house_rule_notes = Vec::from_iter(named().filter_map(|(name, scenario)| {
        Some(format!("{name}. {}", format_house_rules(&scenario.house_rules)?))
    }));
    blocks.extend([
        Block::Heading("Inputs".into()),
        Block::Lines(
            [describe_inputs(scenarios, &names, &titles), house_rule_notes.clone()].concat(),
        ),
    ]);
    blocks.extend(
        (request.specimens || request.subjects.is_empty())
            .then(|| Block::Paragraph(SPECIMEN_NOTE.into())),
    );
    let credit = format_credits(&titles);
    blocks.extend(credit.clone().map(Block::Paragraph));

    let labels = Vec::from_iter(named().map(|(name, scenario)| match &scenario.matched {
        Some(Matched { modifier, gap, .. }) if *gap == Fraction::default() => {
            format!("{name}, at {modifier:+}")
        }
        Some(Matched { modifier, reached, .. }) => {
            let reached = join(reached.0.iter().map(|(_, value)| value), " and ");
            format!("{name}, at {modifier:+}, reaches {reached}")
        }
        None => name.clone(),
    }));
    let chart = Chart::from_breakdowns(
        labels.iter().zip(scenarios).map(|(label, scenario)| (&**label, &scenario.solved.odds)),
    );
    let chart = chart.with_notes(caveats.into_iter().chain(house_rule_notes).chain(credit));
    Ok(Page {
        blocks,
        sheet: Some(build_csv_table(request, scenarios)),
        chart: Some(chart),
        csv: None,
        has_generic_heading: true,
    })
}

/// Formats the display name of each of `scenarios`.
fn format_names(request: &CompareRequest, scenarios: &[Compared], titles: &[Title]) -> Vec<String> {
    let names = scenarios.iter().zip(titles).enumerate().map(|(index, (scenario, title))| {
        // With `book`, each scenario that has house rules follows its copy without them.
        let name = match scenarios.get(index + 1) {
            Some(original) if request.book && !original.house_rules.is_empty() => {
                format_scenario(&original.label, title) + ", by the book"
            }
            _ => format_scenario(&scenario.label, title),
        };
        (&*scenario.label, name)
    });
    disambiguate_names(&Vec::from_iter(names))
}

fn build_chance_cells(headline: &Headline, build_cell: fn(&Probability) -> Cell) -> [Cell; 5] {
    headline.chances().map(|(_, chance)| build_cell(chance))
}

/// The heading and cell of each optional column of `scenario`: the request's target, goal,
/// conditions and tries.
fn build_extra_columns(
    request: &CompareRequest,
    scenarios: &[Compared],
    scenario: &Compared,
    is_for_csv: bool,
) -> Vec<(String, Cell)> {
    let chance = if is_for_csv { Cell::decimal } else { Cell::percent };
    let mean = |value: &Fraction| {
        if is_for_csv {
            Cell::from_fraction(value)
        } else {
            Cell::number(format_args!("{value:.4}"))
        }
    };
    let mut columns = Vec::new();
    if let Some(Matched { modifier, reached, gap, searched_only }) = &scenario.matched {
        let signed = if is_for_csv {
            Cell::number(modifier)
        } else {
            Cell::number(format_args!("{modifier:+}"))
        };
        columns.push(("modifier".into(), signed));
        let reach = |(goal, value): &(String, _)| {
            (format!("reaches {}", format_goal(goal)), Cell::from_quantity(value, is_for_csv))
        };
        columns.extend(reached.0.iter().map(reach));
        let in_points =
            !is_for_csv && reached.0.iter().all(|(_, value)| matches!(value, Quantity::Chance(_)));
        let points = || Cell::number(format_args!("{:.1} points", gap.clone() * 100.into()));
        columns.push(("off by".into(), if in_points { points() } else { mean(gap) }));
        if scenarios
            .iter()
            .flat_map(|scenario| &scenario.matched)
            .any(|matched| matched.searched_only.is_some())
        {
            let range = searched_only.map(|[min, max]| format!("{min} to {max}"));
            columns.push(("searched only".into(), Cell::text(range.unwrap_or_default())));
        }
    }
    if let Some(Worth { value, standing_value }) = &scenario.worth {
        let gain = value.clone() - standing_value.clone();
        let values = [("standing orders", standing_value), ("best play", value), ("gain", &gain)];
        columns.extend(values.map(|(heading, value)| (heading.into(), mean(value))));
    }
    let given = request.given.iter().zip(&scenario.given_chances);
    columns.extend(
        given.map(|(given, value)| (format!("chance of {}", format_goal(given)), chance(value))),
    );
    if let Some((tries, once)) = request.tries.zip(scenario.headline_at_least_once.as_ref()) {
        let heading = |name: &str| format!("{} in {tries} tries", name.to_lowercase());
        columns
            .extend(CHANCE_HEADINGS.map(heading).into_iter().zip(build_chance_cells(once, chance)));
    }
    columns
}

/// Lists the inputs of each scenario. Those that all scenarios of a ritual share are listed once.
fn describe_inputs(scenarios: &[Compared], names: &[String], titles: &[Title]) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, scenario) in scenarios.iter().enumerate() {
        let same_ritual =
            Vec::from_iter(scenarios.iter().filter(|other| other.ritual == scenario.ritual));
        let is_shared = |input: &&_| {
            same_ritual.len() > 1
                && same_ritual.iter().all(|scenario| scenario.inputs.contains(input))
        };
        let (shared, specific): (Vec<_>, Vec<_>) = scenario.inputs.iter().partition(is_shared);
        let line = |name: &str, inputs: Vec<_>| {
            (!inputs.is_empty()).then(|| format!("{name}. {}.", capitalise(&format_inputs(inputs))))
        };
        lines.extend(
            line(&format!("{}, each", titles[index].game), shared)
                .filter(|_| std::ptr::eq(same_ritual[0], scenario)),
        );
        lines.extend(line(&names[index], specific));
    }
    lines
}

fn build_csv_table(request: &CompareRequest, scenarios: &[Compared]) -> Table {
    let get_extra_columns = |scenario| build_extra_columns(request, scenarios, scenario, true);
    let fixed_headings = ["label"]
        .into_iter()
        .chain(CHANCE_HEADINGS)
        .chain(["price", "time", "inputs"])
        .map(String::from);
    let headings = fixed_headings.chain(
        scenarios.first().into_iter().flat_map(get_extra_columns).map(|(heading, _)| heading),
    );
    let mut sheet = Table::new(headings.map(|heading| heading.to_lowercase().replace(' ', "_")));
    for scenario in scenarios {
        let terms = [&scenario.price, &scenario.casting_time, &format_inputs(&scenario.inputs)]
            .map(Cell::text);
        let cells = [Cell::text(&scenario.label)]
            .into_iter()
            .chain(build_chance_cells(&scenario.headline, Cell::decimal))
            .chain(terms);
        sheet.push_row(cells.chain(get_extra_columns(scenario).into_iter().map(|(_, cell)| cell)));
    }
    for (before, after) in scenarios.iter().zip(scenarios.iter().skip(1)) {
        let Some(difference) = &after.difference else { continue };
        let changes = after.headline.chances().into_iter().zip(before.headline.chances());
        let changes =
            changes.map(|((_, to), (_, from))| Cell::from_fraction(&(to.clone() - from.clone())));
        let rest = [
            Cell::text(""),
            Cell::text(""),
            Cell::text(describe_difference(&after.label, &before.label, difference)),
        ];
        sheet.push_row([Cell::text("difference")].into_iter().chain(changes).chain(rest));
    }
    sheet.with_house_rules(|row| scenarios.get(row).map_or(&[], |scenario| &scenario.house_rules))
}

fn format_optional(value: &Option<String>) -> &str {
    value.as_deref().unwrap_or("not given")
}

fn build_difference_table(
    [first, second]: [&str; 2],
    Difference { inputs, chances, means }: &Difference,
) -> Table {
    let mut table = Table::new(["What", first, second, "Change"]);
    inputs.iter().for_each(|change| {
        table.push_row(
            [
                &*format_field(&change.name),
                format_optional(&change.from),
                format_optional(&change.to),
            ]
            .map(Cell::text),
        )
    });
    for change in chances {
        let points = format_signed(&(change.by() * 100.into()), 1) + " points";
        table.push_row([
            Cell::text(&change.name),
            Cell::percent(&change.from),
            Cell::percent(&change.to),
            Cell::number(points),
        ]);
    }
    for change in means {
        let [from, to] =
            [&change.from, &change.to].map(|mean| Cell::number(format_args!("{mean:.2}")));
        table.push_row([
            Cell::text(format_args!("mean {}", format_name(&change.name))),
            from,
            to,
            Cell::number(format_signed(&change.by(), 2)),
        ]);
    }
    table
}

/// Describes on one line how the scenario `after` differs from `before`.
fn describe_difference(
    after: &str,
    before: &str,
    Difference { inputs, chances, means }: &Difference,
) -> String {
    let inputs = inputs.iter().map(|change| {
        format!(
            "{} {} to {}",
            change.name,
            format_optional(&change.from),
            format_optional(&change.to)
        )
    });
    let chances =
        chances.iter().map(|change| format!("{} {}", change.name, format_signed(&change.by(), 6)));
    let means = means
        .iter()
        .map(|change| format!("mean {} {}", change.name, format_signed(&change.by(), 6)));
    format!("{after} less {before}: {}", join(inputs.chain(chances).chain(means), "; "))
}

/// Formats a nonzero `change` with its sign, adding precision until it is not rounded to 0.
fn format_signed(change: &Fraction, decimal_places: usize) -> String {
    let mut rounded = (decimal_places..decimal_places + 6)
        .map(|decimal_places| format!("{change:+.decimal_places$}"));
    rounded.find(|digits| digits.bytes().any(|digit| matches!(digit, b'1'..=b'9'))).unwrap_or_else(
        || format!("{}{change:e}", if *change > Fraction::default() { "+" } else { "" }),
    )
}
