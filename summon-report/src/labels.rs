//! Display text for field paths, measures, goals and scenarios.

use rules_core::runtime::{
    Axis, HouseRule,
    ask::{Refused, Title},
};
use serde_json::Value;

/// The attribute names that are displayed in capitals.
const ABBREVIATIONS: [&str; 10] =
    ["ae", "cha", "con", "dex", "hp", "int", "pow", "psy", "siz", "str"];

/// Formats `pow_damage` as `POW damage`. Goals and conditions accept both spellings.
pub(crate) fn format_name(names: &str) -> String {
    let format_token = |token: &str| match token.trim_end_matches(|c: char| !c.is_alphanumeric()) {
        bare if ABBREVIATIONS.contains(&bare) => token.to_uppercase(),
        _ => token.into(),
    };
    names
        .replace('_', " ")
        .split_inclusive(|c: char| !c.is_alphanumeric())
        .map(format_token)
        .collect()
}

pub(crate) fn capitalise(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// Formats `summoner.skill_rating` as `summoner's skill rating`.
pub(crate) fn format_field(path: &str) -> String {
    let (section, field) = path.split_once('.').unwrap_or(("", path));
    let field = format_name(&field.replace('.', " "));
    match &*section.to_lowercase() {
        owner @ ("summoner" | "demon") => format!("{owner}'s {field}"),
        _ => field,
    }
}

/// Formats the `value` of a varied field as it is typed: a string has no quotes.
pub(crate) fn format_value(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// The label of `axis`, or else its formatted path.
pub(crate) fn format_axis(axis: &Axis) -> String {
    axis.label.clone().unwrap_or_else(|| format_field(&axis.path))
}

/// Formats `mean(pow_damage)` as `mean POW damage`, and `quality>=3` as `quality ≥ 3`.
pub(crate) fn format_goal(goal: &str) -> String {
    let measure = goal.trim().strip_prefix("mean(").and_then(|text| text.strip_suffix(')'));
    let mut text = measure
        .filter(|text| !text.contains(')'))
        .map_or(goal.into(), |text| format!("mean {text}"));
    for (operator, symbol) in [(">=", "≥"), ("<=", "≤"), ("!=", "≠"), ("==", "=")] {
        text = text.replace(operator, symbol);
    }
    for operator in ['≥', '≤', '≠', '=', '<', '>'] {
        text = text.replace(operator, &format!(" {operator} "));
    }
    join(format_name(&text).split_whitespace(), " ")
}

/// Formats pairs of a path and a value on one line, naming each section once: `summoner: POW 19,
/// wizardry 76; demon: rank 2`.
pub(crate) fn format_inputs<'a>(inputs: impl IntoIterator<Item = &'a (String, String)>) -> String {
    let (mut text, mut current_section) = (String::new(), None);
    for (path, value) in inputs {
        let (section, field) = path.split_once('.').unwrap_or(("", path));
        let field = format_name(&field.replace('.', " "));
        text += &match current_section.replace(section) {
            Some(previous) if previous == section => format!(", {field} {value}"),
            Some(_) => format!("; {section}: {field} {value}"),
            None => format!("{section}: {field} {value}"),
        };
    }
    text
}

/// Formats the distinct credits of `titles`. Returns `None` if there are none.
pub(crate) fn format_credits<'a>(titles: impl IntoIterator<Item = &'a Title>) -> Option<String> {
    let mut credits = Vec::new();
    for Title { game, credit, .. } in titles.into_iter().filter(|title| !title.credit.is_empty()) {
        let credit = credit.trim_end_matches('.');
        let credit =
            if credit.contains(game) { credit.into() } else { format!("{game}: {credit}") };
        credits.extend((!credits.contains(&credit)).then_some(credit));
    }
    (!credits.is_empty()).then(|| format!("Credit. {}.", credits.join(" · ")))
}

/// Formats the note that lists `conditions`. Returns `None` if there are none.
pub(crate) fn format_conditions(conditions: &[String]) -> Option<String> {
    let text = join(conditions.iter().map(|condition| format_goal(condition)), " and ");
    (!text.is_empty()).then(|| format!("Counting only outcomes that are: {text}."))
}

/// Formats the note that lists house `rules`. Returns `None` if there are none.
pub(crate) fn format_house_rules(rules: &[HouseRule]) -> Option<String> {
    (!rules.is_empty()).then(|| format!("House rules: {}.", join(rules, ", ")))
}

/// Formats the refusal of one point of a sweep or a search, with its code.
pub(crate) fn format_refusal(Refused { refused, code, .. }: &Refused) -> String {
    format!("refused ({code}): {refused}")
}

/// Formats the display name of a scenario. A `label` that is a file's path or a specimen's name is
/// shortened and follows the game's name. Any other is unchanged.
pub(crate) fn format_scenario(label: &str, Title { ritual, game, .. }: &Title) -> String {
    let is_scenario_extension =
        |text: &str| ["toml", "json", "rhai"].contains(&&*text.to_lowercase());
    let file = label.rsplit_once('.').filter(|(_, extension)| is_scenario_extension(extension));
    let stem = file.and_then(|(path, _)| path.rsplit(['/', '\\']).next());
    let grade = label.strip_prefix(ritual).and_then(|suffix| suffix.strip_prefix(' '));
    match (stem, grade) {
        _ if ["", "-", ritual].contains(&label) => game.clone(),
        (Some(stem), _) if stem == ritual && !stem.contains('-') => game.clone(),
        (Some(name), _) | (_, Some(name)) => format!("{game}, {name}"),
        _ => label.into(),
    }
}

/// Takes the label and display name of each scenario, and returns the names. Where different
/// labels have the same name, it returns those labels instead.
pub(crate) fn disambiguate_names(scenarios: &[(&str, String)]) -> Vec<String> {
    let choose_name = |(label, name): &(&str, String)| {
        let is_ambiguous = scenarios.iter().any(|other| other.0 != *label && other.1 == *name);
        if is_ambiguous { (*label).into() } else { name.clone() }
    };
    scenarios.iter().map(choose_name).collect()
}

pub(crate) fn join(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}
