//! Work that is shared between a sweep's points changes none of them.

use rules_core::runtime::{Axis, Breakdown, Input, Sweep};
use serde_json::{Value, json};

/// Returns an axis of nearby values for each number and boolean in `value`, which is at `path`.
fn build_axes(value: &Value, path: &str) -> Vec<Axis> {
    let values = match value {
        Value::Object(fields) => {
            let build_child_axes =
                |(key, child)| build_axes(child, format!("{path}.{key}").trim_start_matches('.'));
            return fields.iter().flat_map(build_child_axes).collect();
        }
        Value::Bool(_) => vec![json!(false), json!(true)],
        Value::Number(number) => {
            [0, 1, 2, 10, 17].map(|offset| json!(number.as_i64().unwrap() + offset)).into()
        }
        _ => return Vec::new(),
    };
    // Only the neighbours in a long sweep are solved together.
    vec![Axis {
        path: path.into(),
        values: values.into_iter().cycle().take(100).collect(),
        label: None,
    }]
}

#[test]
fn each_sweep_point_has_the_odds_of_its_scenario_solved_alone() {
    let (registry, mut solved_count) = (summon_cli::built_in(), 0);
    for listing in registry.rituals() {
        let example = Input::from_toml(listing.about.example).unwrap();
        for axis in build_axes(&registry.prepare(&example).unwrap().scenario(), "") {
            let sweep = Sweep::new(&registry, example.clone(), vec![axis.clone()]).unwrap();
            for point in &sweep.run().unwrap()[..12] {
                let mut single_scenario = example.clone();
                single_scenario.set(&axis.path, &point.inputs[0].to_string()).unwrap();
                let odds = registry.prepare(&single_scenario).and_then(|ritual| ritual.odds());
                solved_count += usize::from(odds.is_ok());
                assert_eq!(point.result, odds.map(|odds| Breakdown::of(&odds)), "{}", axis.path);
            }
        }
    }
    assert!(solved_count > 500);
}
