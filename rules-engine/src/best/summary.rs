//! Summarizes the decision nodes that best play reaches as [`Advice`].

use alloc::{
    boxed::Box,
    collections::{BTreeMap, BTreeSet},
    string::String,
    vec,
    vec::Vec,
};
use core::cmp::Reverse;

use super::{
    advice::{Advice, Bound, Case, Maxim, format_entry, get_category},
    maxims::{Example, Rule, learn_rules},
    trace::{Figure, Priority, Value},
};
use crate::{driver::Rows, log::Label, names::Text};

/// More would be no use at a table.
const MAX_MAXIMS: usize = 40;

/// One decision node.
pub(super) struct Situation {
    pub label: Label,
    pub figures: Box<[Figure]>,
    pub options: Vec<Text>,
    /// The index of the standing order.
    pub usual: usize,
    /// The index of the best option.
    pub best: usize,
}

/// One [`Advice`] for each label among `situations`.
pub(super) fn summarize_policy(situations: &[Situation]) -> Vec<Advice> {
    let mut choices = BTreeMap::<_, Vec<_>>::new();
    situations.iter().for_each(|it| choices.entry(it.label.words()).or_default().push(it));
    let summarize = |(choice, situations)| FigureTable::new(situations).summarize(choice);
    choices.into_iter().map(summarize).collect()
}

/// The situations of one choice as rows, and their figures as columns.
struct FigureTable<'a> {
    situations: Vec<&'a Situation>,
    /// In the order of preference.
    columns: Vec<Column<'a>>,
}

struct Column<'a> {
    name: &'a str,
    priority: Priority,
    /// The row and value of each situation that has this figure, in the order of the rows.
    cells: Vec<(usize, &'a Value)>,
}

impl<'a> Column<'a> {
    fn get_value(&self, row: usize) -> Option<&'a Value> {
        let index = match self.cells.get(row) {
            Some((same_row, _)) if *same_row == row => row,
            _ => self.cells.binary_search_by_key(&row, |cell| cell.0).ok()?,
        };
        Some(self.cells[index].1)
    }
}

/// The situations that agree on some columns.
struct Group<'a> {
    first_row: usize,
    /// `None` if the best option differs among them.
    best: Option<&'a str>,
    is_usual: bool,
}

impl<'a> FigureTable<'a> {
    fn new(situations: Vec<&'a Situation>) -> Self {
        let mut columns = Rows::<&str, Column<'_>>::default();
        for (row, situation) in situations.iter().enumerate() {
            for Figure { name, value, priority } in &situation.figures {
                let new_column = || Column { name, priority: *priority, cells: Vec::new() };
                let index = columns.place(name, new_column);
                columns.rows[index].1.cells.push((row, value));
            }
        }
        let mut columns = Vec::from_iter(columns.rows.into_iter().map(|(_, column)| column));
        columns.retain(|Column { cells, .. }| {
            cells.len() < situations.len() || cells.iter().any(|cell| cell.1 != cells[0].1)
        });
        columns.sort_by_key(|column| Self::rank_column(column, situations.len()));
        Self { situations, columns }
    }

    /// Numbers that every situation has make the simplest advice, so they come first.
    fn rank_column(column: &Column<'_>, row_count: usize) -> (bool, bool, Priority) {
        let is_numeric = column.cells.iter().all(|(_, value)| matches!(value, Value::Number(_)));
        let is_partial = column.cells.len() < row_count;
        (column.priority == Priority::Fallback, is_partial || !is_numeric, column.priority)
    }

    fn group_rows(&self, columns: &[&Column<'a>]) -> Vec<Group<'a>> {
        let mut groups = Rows::<Vec<Option<&Value>>, Group<'_>>::default();
        for (row, situation) in self.situations.iter().enumerate() {
            let best = Some(&*situation.options[situation.best]);
            let values = columns.iter().map(|column| column.get_value(row)).collect();
            let index = groups.place(values, || Group { first_row: row, best, is_usual: true });
            let group = &mut groups.rows[index].1;
            group.best.take_if(|other| Some(*other) != best);
            group.is_usual &= situation.best == situation.usual;
        }
        groups.rows.into_iter().map(|(_, group)| group).collect()
    }

    fn is_decided_by(&self, columns: &[&Column<'a>]) -> bool {
        self.group_rows(columns).iter().all(|group| group.best.is_some())
    }

    /// `columns` without each `is_removable` one that the option does not depend on, last first.
    fn prune_columns<'c>(
        &self,
        mut columns: Vec<&'c Column<'a>>,
        is_removable: impl Fn(&Column<'a>) -> bool,
    ) -> Vec<&'c Column<'a>> {
        for index in (0..columns.len()).rev() {
            let removed = columns.remove(index);
            if !is_removable(removed) || !self.is_decided_by(&columns) {
                columns.insert(index, removed);
            }
        }
        columns
    }

    fn summarize(&self, choice: &str) -> Advice {
        let rank = |column: &Column<'_>| Self::rank_column(column, self.situations.len());
        let (mut columns, mut is_decided) = (Vec::new(), self.is_decided_by(&[]));
        for tier in self.columns.chunk_by(|one, other| rank(one) == rank(other)) {
            if is_decided {
                break;
            }
            columns.extend(tier);
            is_decided = self.is_decided_by(&columns);
        }
        // A spare number can shorten the maxims, and a spare category only multiplies them.
        let columns = self.prune_columns(columns, |column| is_decided && rank(column).1);
        let (maxims, is_covered) = self.list_maxims(&columns);

        let columns = self.prune_columns(columns, |_| is_decided);
        let cases = self.group_rows(&columns).into_iter().filter_map(|group| {
            let entry = |it: &&Column<'_>| format_entry(it.name, it.get_value(group.first_row));
            Some(Case { when: columns.iter().map(entry).collect(), option: group.best?.into() })
        });
        let cases = BTreeSet::from_iter(cases).into_iter().collect();
        Advice { choice: choice.into(), maxims, cases, complete: is_decided && is_covered }
    }

    /// The maxims, and whether they cover every situation. Situations are partitioned by their
    /// categories, and rules about numbers are learnt within each partition.
    fn list_maxims(&self, columns: &[&Column<'a>]) -> (Vec<Maxim>, bool) {
        let mut partitions = BTreeMap::<_, Vec<Example<'_>>>::new();
        for Group { first_row, best, is_usual } in self.group_rows(columns) {
            let values = columns.iter().map(|column| column.get_value(first_row));
            let categories = Vec::from_iter(values.clone().map(get_category));
            let values = values.map(|value| match value {
                Some(Value::Number(number)) => *number,
                _ => 0,
            });
            // A partition's conditions also hold in any that has more, so those come first.
            let key = (Reverse(categories.iter().flatten().count()), categories);
            let example = Example { values: values.collect(), best, is_usual };
            partitions.entry(key).or_default().push(example);
        }

        let (mut maxims, partition_count) = (Vec::<Maxim>::new(), partitions.len());
        for (index, ((_, mut categories), mut examples)) in partitions.into_iter().enumerate() {
            let rules = learn_rules(&mut examples, MAX_MAXIMS - maxims.len());
            if index + 1 == partition_count {
                categories = vec![None; columns.len()];
            }
            maxims.extend(rules.iter().map(|rule| build_maxim(rule, columns, &categories)));
            if !examples.is_empty() {
                return (maxims, false);
            }
        }
        // A line just before the last that gives the same option adds nothing.
        while let [.., before, last] = &maxims[..]
            && before.option == last.option
        {
            maxims.remove(maxims.len() - 2);
        }
        (maxims, true)
    }
}

fn build_maxim(rule: &Rule<'_>, columns: &[&Column<'_>], categories: &[Option<&str>]) -> Maxim {
    let bounds = columns.iter().zip(categories).enumerate().map(|(figure, (column, category))| {
        let find_limit = |is_minimum| {
            let mut limits = rule.limits.iter();
            limits.rfind(|it| (it.figure, it.is_minimum) == (figure, is_minimum)).map(|it| it.value)
        };
        let (least, most) = (find_limit(true), find_limit(false));
        Bound { figure: column.name.into(), least, most, equals: category.map(String::from) }
    });
    let when = bounds.filter(|it| it.least.or(it.most).is_some() || it.equals.is_some()).collect();
    Maxim { option: rule.option.map(String::from), when }
}
