//! The inputs of a scenario that a sweep or a search does not vary.

use rules_core::{
    Refusal,
    runtime::{
        Axis, Registry, Setting,
        ask::{Subject, Title},
    },
};
use serde_json::Value;

use crate::labels::{capitalise, format_inputs, format_scenario, format_value};

/// The description of a scenario, without its varied fields and house rules.
pub(super) struct FixedInputs {
    /// The scenario's display name.
    pub name: String,
    pub title: Title,
    /// A sentence that lists the fixed inputs, if there are any.
    pub inputs: Option<String>,
}

impl FixedInputs {
    /// Describes `subject`. `values` are those of `axes` at a point that the rules allow, or are
    /// empty if there is none.
    pub fn new<'a>(
        subject: &Subject,
        axes: &[Axis],
        values: impl Iterator<Item = &'a Value>,
        registry: &Registry,
    ) -> Result<Self, Refusal> {
        let mut scenario = subject.input()?;
        for (axis, value) in axes.iter().zip(values) {
            scenario.set(&axis.path, &format_value(value))?;
        }
        let title = Title::from(registry.ritual_of(&scenario)?.about);
        let inputs = registry.prepare(&scenario).map(|ritual| ritual.inputs()).unwrap_or_default();
        let creature = Setting { path: "demon.from".into(), value: String::new() };
        let varies_creature = axes.iter().any(|axis| creature.is_within(&axis.path));
        let is_fixed = |(path, _): &&(String, String)| {
            let input = Setting { path: path.clone(), value: String::new() };
            // Each creature brings its own fields, so only those that are overridden stay fixed.
            let is_overridden = subject.overrides.set.iter().any(|it| input.is_within(&it.path));
            let is_creatures = varies_creature && input.is_within("demon") && !is_overridden;
            !is_creatures
                && !input.is_within("rulings")
                && axes.iter().all(|axis| !input.is_within(&axis.path))
        };
        let (inputs, name) = (
            format_inputs(inputs.iter().filter(is_fixed)),
            format_scenario(&subject.label, &title),
        );
        let inputs = (!inputs.is_empty()).then(|| format!("{name}. {}.", capitalise(&inputs)));
        Ok(Self { name, title, inputs })
    }
}
