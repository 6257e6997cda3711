//! Every value of every scenario, action and save is replaced in turn by extreme values.
//! Debug builds panic on overflow, so this finds integer overflows as well as other panics.

use rules_core::{
    Code, Seeded, Span,
    runtime::{AnyCampaign, Input},
};
use serde_json::{Value, json};

use crate::stories::{STORIES, open_save};

/// Returns copies of `original`, each of which differs from it in exactly one leaf value.
fn generate_mutations(original: &Value) -> Vec<Input> {
    fn collect_leaf_pointers(value: &Value, pointer: String, leaf_pointers: &mut Vec<String>) {
        match value {
            Value::Array(items) => items.iter().enumerate().for_each(|(index, item)| {
                collect_leaf_pointers(item, format!("{pointer}/{index}"), leaf_pointers)
            }),
            Value::Object(fields) => fields.iter().for_each(|(key, field)| {
                collect_leaf_pointers(field, format!("{pointer}/{key}"), leaf_pointers)
            }),
            _ => leaf_pointers.push(pointer),
        }
    }
    let mut leaf_pointers = Vec::new();
    collect_leaf_pointers(original, String::new(), &mut leaf_pointers);
    let mutate = |pointer: &String| {
        let extremes = match original.pointer(pointer) {
            Some(Value::Number(_)) => json!([0, 1, -1, 999, 9999, i32::MIN, i32::MAX]),
            Some(Value::Bool(flag)) => json!([!flag]),
            _ => json!(["", 1]),
        };
        // An unchanged copy would be accepted, and so would hide that every real mutation is refused.
        let extremes = extremes.as_array().into_iter().flatten();
        Vec::from_iter(extremes.filter(|extreme| original.pointer(pointer) != Some(extreme)).map(
            |extreme| {
                let mut copy = original.clone();
                *copy.pointer_mut(pointer).unwrap() = extreme.clone();
                Input::try_from(&copy).unwrap()
            },
        ))
    };
    leaf_pointers.iter().flat_map(mutate).collect()
}

/// Asserts that `campaign` can be viewed, can end its action and pass time, and can be reloaded.
fn assert_usable(campaign: &mut dyn AnyCampaign) {
    campaign.for_player();
    let _ = campaign.finish().map_err(|_| campaign.cancel());
    campaign.pass_time(Span::days(400)).unwrap();
    let save = campaign.save().unwrap();
    assert_eq!(open_save(&save).unwrap().save().unwrap(), save);
}

#[test]
fn accepted_scenario_mutations_roll_and_solve() {
    let registry = summon_cli::built_in();
    for entry in registry.rituals() {
        let scenario =
            registry.prepare(&Input::from_toml(entry.about.example).unwrap()).unwrap().scenario();
        let accepted = Vec::from_iter(
            generate_mutations(&scenario).iter().flat_map(|input| registry.prepare(input)),
        );
        assert!(
            accepted.len() > 5,
            "{} accepted only {} mutations",
            entry.about.id,
            accepted.len()
        );
        for ritual in accepted {
            let rolled = ritual.perform(&mut Seeded::new(0)).unwrap();
            assert!(ritual.odds().unwrap().values().any(|outcome| *outcome == rolled));
        }
    }
}

#[test]
fn accepted_action_mutations_leave_a_usable_campaign() {
    for story in STORIES {
        let mut accepted_count = 0;
        story.play(|save, action| {
            let mut campaign = open_save(save).unwrap();
            for action in generate_mutations(&Input::from_typed(action).unwrap().read().unwrap()) {
                if campaign.act(&action).is_ok() {
                    accepted_count += 1;
                    assert_usable(&mut *std::mem::replace(&mut campaign, open_save(save).unwrap()));
                }
            }
        });
        assert!(accepted_count > 0, "{} accepted no mutated action", story.game);
    }
}

#[test]
fn accepted_save_mutations_are_usable_and_truncated_saves_are_refused() {
    let registry = summon_cli::built_in();
    for story in STORIES {
        let opened = Vec::from_iter(
            generate_mutations(&serde_json::from_str(story.version_1_save).unwrap())
                .iter()
                .flat_map(|save| registry.open(save)),
        );
        assert!(opened.len() > 5, "{} accepted only {} mutations", story.game, opened.len());
        opened.into_iter().for_each(|mut campaign| assert_usable(&mut *campaign));
        let lengths = (0..story.version_1_save.trim().len()).step_by(7);
        for truncated in lengths.filter_map(|length| story.version_1_save.get(..length)) {
            let refusal = open_save(truncated).err().expect("a refusal");
            assert_eq!((refusal.code(), refusal.field()), (Code::Syntax, ""), "{truncated}");
        }
    }
}
