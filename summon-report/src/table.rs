//! Tables and their cells.

use rules_core::{
    Probability,
    engine::Fraction,
    runtime::{HouseRule, Quantity},
};
use serde_json::Value;

use crate::labels::join;

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// Whether the last column is a long note, which text and HTML print outside the grid.
    pub last_is_note: bool,
    /// The number of leading columns that identify a row.
    pub key_column_count: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Cell {
    Text(String),
    /// A number that this crate formatted. It is right-aligned, and needs no formula escape in CSV.
    Number(String),
    /// A proportion from 0 to 1, which text and HTML draw as a bar.
    Bar(f64),
}

impl Table {
    pub fn new(headings: impl IntoIterator<Item: ToString>) -> Self {
        Self {
            headings: headings.into_iter().map(|heading| heading.to_string()).collect(),
            key_column_count: 1,
            ..Self::default()
        }
    }

    /// Appends a row of `cells`, padded with blanks or truncated to the number of headings.
    pub fn push_row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let blanks = std::iter::repeat_with(|| Cell::text(""));
        self.rows.push(cells.into_iter().chain(blanks).take(self.headings.len()).collect());
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row.get(column), Some(Cell::Number(_))))
    }

    pub fn is_bar(&self, column: usize) -> bool {
        matches!(self.rows.first().map(|row| &row[column]), Some(Cell::Bar(_)))
    }

    /// Appends a `house_rules` column for CSV, if any row has house rules. `get_row_rules` takes a
    /// row index.
    pub fn with_house_rules<'a>(
        mut self,
        get_row_rules: impl Fn(usize) -> &'a [HouseRule],
    ) -> Self {
        if (0..self.rows.len()).any(|row| !get_row_rules(row).is_empty()) {
            self.headings.push("house_rules".into());
            self.rows
                .iter_mut()
                .enumerate()
                .for_each(|(row, cells)| cells.push(Cell::text(join(get_row_rules(row), "; "))));
        }
        self
    }
}

impl Cell {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn number(number: impl ToString) -> Self {
        Self::Number(number.to_string())
    }

    /// `chance` as a percentage with one decimal place, for display.
    pub fn percent(chance: &Probability) -> Self {
        Self::number(format_args!("{chance:.1}"))
    }

    /// `chance` as a decimal for CSV. It is 0 or 1 only if that is exact.
    pub fn decimal(chance: &Probability) -> Self {
        match chance.to_f64() {
            ..1e-12 => Self::from_fraction(&chance.clone().into()),
            value => Self::number(value),
        }
    }

    /// `fraction` as a decimal for CSV. A tiny one has an exponent, and is never rounded to 0.
    pub fn from_fraction(fraction: &Fraction) -> Self {
        match fraction.to_f64() {
            tiny if tiny.abs() < 1e-300 && *fraction != Fraction::default() => {
                Self::number(format_args!("{fraction:e}"))
            }
            tiny if tiny.abs() < 1e-12 && tiny != 0.0 => Self::number(format_args!("{tiny:e}")),
            value => Self::number(value),
        }
    }

    /// The value of a goal: a full decimal if it `is_for_csv`, and otherwise rounded for display.
    pub fn from_quantity(quantity: &Quantity, is_for_csv: bool) -> Self {
        match quantity {
            Quantity::Chance(chance) if is_for_csv => Self::decimal(chance),
            Quantity::Mean(mean) if is_for_csv => Self::from_fraction(mean),
            _ => Self::number(quantity),
        }
    }

    /// The `value` of a varied field.
    pub fn from_json(value: &Value) -> Self {
        match value {
            Value::Number(value) => Self::number(value),
            Value::String(value) => Self::text(value),
            other => Self::text(other),
        }
    }
}
