//! What one step has drawn so far, and the figures that describe it to a player.

use alloc::{boxed::Box, collections::BTreeMap, format, string::String, vec::Vec};

use smallvec::SmallVec;

use crate::{dice::Faces, log::Label, names::Text};

/// The branch taken at each draw of a step, which is the same under every driver. With the step's
/// state, it identifies a decision node exactly.
pub(super) type Path = SmallVec<i32, 6>;

/// The draws of one step.
#[derive(Default)]
pub(super) struct StepTrace {
    pub path: Path,
    /// Whether this step or an earlier one has drawn or logged a secret.
    pub has_secret: bool,
    /// Whether `path` lacks a pool, because only the pool's reading was drawn.
    pub has_untraced_pool: bool,
    /// `None` if the caller needs no figures.
    pub observations: Option<Vec<(Label, Observation)>>,
}

/// Something that the chooser knows. It is converted to [`Figure`]s only at a new decision node.
pub(super) enum Observation {
    /// A value from `Table::figure` or `Table::consider`.
    Named(Value),
    /// A roll, a modifier or an earlier choice.
    Drawn(Value),
    /// A total of which the rule knows only the range, which ends at `last`, and any chart row.
    Range { last: i32, row: Option<Text> },
    /// Faces, highest first.
    Hand(Faces),
    /// The sums of a pool's counts.
    Counts(SmallVec<i32, 4>),
}

/// The value of a [`Figure`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Value {
    Number(i32),
    /// A chart's row, an option or other text.
    Category(Text),
}

/// Advice uses the figures of one priority only if those of the earlier priorities do not suffice.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Priority {
    Named,
    Drawn,
    /// A superseded value of a repeated label, or the end of a chart's row.
    Fallback,
}

/// A named value on which a choice may depend.
pub(super) struct Figure {
    pub name: String,
    pub value: Value,
    pub priority: Priority,
}

impl StepTrace {
    /// A trace that keeps its observations in `buffer`, whose contents are discarded.
    pub fn observing(has_secret: bool, mut buffer: Vec<(Label, Observation)>) -> Self {
        buffer.clear();
        Self { has_secret, observations: Some(buffer), ..Self::default() }
    }

    pub fn observe(&mut self, label: Label, observation: impl FnOnce() -> Observation) {
        self.has_secret |= label.is_secret();
        if let Some(observations) = &mut self.observations {
            observations.push((label, observation()));
        }
    }

    pub fn observe_number(&mut self, label: Label, number: i32, wrap: fn(Value) -> Observation) {
        self.observe(label, || wrap(Value::Number(number)));
    }

    /// Every observation as figures with distinct names, the latest first.
    pub fn list_figures(&self) -> Box<[Figure]> {
        let (mut figures, mut counts) = (Vec::new(), BTreeMap::<String, usize>::new());
        let mut add = |name: String, value, priority| {
            let count = counts.entry(name.clone()).or_default();
            figures.push(match *count {
                0 => Figure { name, value, priority },
                later => Figure {
                    name: format!("{name} ({later} back)"),
                    value,
                    priority: Priority::Fallback,
                },
            });
            *count += 1;
        };
        for (label, observation) in self.observations.iter().flatten().rev() {
            let name = label.words();
            match observation {
                Observation::Named(value) => add(name.into(), value.clone(), Priority::Named),
                Observation::Drawn(value) => add(name.into(), value.clone(), Priority::Drawn),
                Observation::Range { last, row } => {
                    let range = Value::Category(match *last {
                        i32::MAX => "in its top range".into(),
                        last => format!("in the range that ends at {last}").into(),
                    });
                    if let Some(row) = row {
                        add(name.into(), Value::Category(row.clone()), Priority::Drawn);
                    }
                    add(format!("{name} total"), range, Priority::Fallback);
                }
                Observation::Hand(faces) if faces.len() == 1 => {
                    add(name.into(), Value::Number(faces[0].into()), Priority::Drawn);
                }
                Observation::Hand(faces) => {
                    let faces = faces.iter().copied().map(i32::from);
                    add(
                        format!("{name} total"),
                        Value::Number(faces.clone().sum()),
                        Priority::Drawn,
                    );
                    for (index, face) in faces.enumerate() {
                        add(format!("{name}[{index}]"), Value::Number(face), Priority::Drawn);
                    }
                }
                Observation::Counts(counts) => {
                    for (index, count) in counts.iter().enumerate() {
                        add(format!("{name}[{index}]"), Value::Number(*count), Priority::Drawn);
                    }
                }
            }
        }
        figures.into()
    }
}
