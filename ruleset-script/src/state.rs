//! What a script carries from one step to the next, in a form that the odds can merge.

use std::fmt::Display;

use rhai::{Array, Dynamic, ImmutableString, Map};
use rules_core::Table;

const MAX_DEPTH: usize = 16;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum State {
    #[default]
    Nothing,
    Number(i64),
    Flag(bool),
    Text(ImmutableString),
    List(Vec<State>),
    Map(Vec<(ImmutableString, State)>),
}

impl State {
    pub fn of(value: Dynamic) -> Result<Self, String> {
        Self::within(value, MAX_DEPTH)
    }

    fn within(value: Dynamic, depth: usize) -> Result<Self, String> {
        let depth = depth
            .checked_sub(1)
            .ok_or_else(|| format!("a state may be {MAX_DEPTH} levels deep at most"))?;
        let inner = |value| Self::within(value, depth);
        Ok(match value.flatten() {
            it if it.is_unit() => Self::Nothing,
            it if it.is_int() => Self::Number(it.cast()),
            it if it.is_bool() => Self::Flag(it.cast()),
            it if it.is_string() => Self::Text(it.cast()),
            it if it.is_array() => {
                Self::List(it.cast::<Array>().into_iter().map(inner).collect::<Result<_, _>>()?)
            }
            it if it.is_map() => {
                let fields = it
                    .cast::<Map>()
                    .into_iter()
                    .map(|(key, value)| Ok((key.into(), inner(value)?)));
                Self::Map(fields.collect::<Result<_, String>>()?)
            }
            _ => return Err("a state is made of numbers, flags, text, lists and maps".into()),
        })
    }

    pub fn for_script(self) -> Dynamic {
        match self {
            Self::Nothing => Dynamic::UNIT,
            Self::Number(number) => number.into(),
            Self::Flag(flag) => flag.into(),
            Self::Text(text) => text.into(),
            Self::List(items) => {
                Dynamic::from_array(items.into_iter().map(Self::for_script).collect())
            }
            Self::Map(fields) => Dynamic::from_map(
                fields.into_iter().map(|(key, it)| (key.into(), it.for_script())).collect(),
            ),
        }
    }

    /// What holding it costs the budget: about a unit for every two bytes.
    pub fn size(&self) -> u64 {
        match self {
            Self::Text(text) => 16 + text.len() as u64 / 2,
            Self::List(items) => 16 + items.iter().map(Self::size).sum::<u64>(),
            Self::Map(fields) => {
                16 + fields
                    .iter()
                    .map(|(key, it)| 16 + key.len() as u64 / 2 + it.size())
                    .sum::<u64>()
            }
            _ => 16,
        }
    }

    /// Names every value in it, so that best play can be described in their terms. The first
    /// state, `()`, has none.
    pub fn consider(&self, table: &mut impl Table) {
        match self {
            Self::Nothing => {}
            Self::Map(fields) if !fields.is_empty() => {
                fields.iter().for_each(|(key, value)| value.consider_as(key, table));
            }
            Self::List(_) => self.consider_as(&"state", table),
            _ => self.consider_as(&"the state", table),
        }
    }

    /// `name` is formatted only by a table that keeps figures.
    fn consider_as(&self, name: &dyn Display, table: &mut impl Table) {
        let label = ("state", name);
        match self {
            Self::Nothing => table.consider_text(label, "()"),
            Self::Number(number) => match i32::try_from(*number) {
                Ok(number) => table.consider(label, number),
                Err(_) => table.consider_text(label, number),
            },
            Self::Flag(flag) => table.consider(label, (*flag).into()),
            Self::Text(text) => table.consider_text(label, format_args!("{:?}", text.as_str())),
            Self::List(items) if items.is_empty() => table.consider_text(label, "[]"),
            Self::Map(fields) if fields.is_empty() => table.consider_text(label, "#{}"),
            Self::List(items) => items.iter().enumerate().for_each(|(index, item)| {
                item.consider_as(&format_args!("{name}[{index}]"), table);
            }),
            Self::Map(fields) => fields.iter().for_each(|(key, value)| {
                value.consider_as(&format_args!("{name}.{key}"), table);
            }),
        }
    }
}
