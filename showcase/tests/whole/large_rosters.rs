//! Legal actions and words for a summoner with many demons. Cost is counted in allocations, which
//! do not depend on the machine.

use allocation_counter::measure;
use rules_core::{
    Clock,
    runtime::{AnyCampaign, Input},
    view::Viewer,
};
use serde_json::json;

fn start_sorcerer(demon_count: usize) -> Box<dyn AnyCampaign> {
    let demon = |index| json!({ "class": "combat", "pow": 9, "name": format!("Fang {index}") });
    let bound = Vec::from_iter((0..demon_count).map(demon));
    let sorcerer = json!({ "int": 20, "pow": 18, "cha": 999, "bound": bound });
    let sorcerer = Input::try_from(&sorcerer).unwrap();
    summon_cli::built_in().start("stormbringer", &sorcerer, 1, Clock::default()).unwrap()
}

#[test]
fn words_cost_at_most_three_times_as_much_as_json() {
    let forms = [
        "give to demon fang 30 fang 299",
        r#"{"give-to-demon": {"demon": "Fang 30", "keeper": "Fang 299"}}"#,
    ];
    let [words_form, json_form] = forms.map(|form| {
        let (mut campaign, action) = (start_sorcerer(300), Input::from_typed(form).unwrap());
        // The first call computes the game's schema.
        campaign.act(&action).and_then(|_| campaign.undo()).unwrap();
        let cost = measure(|| _ = campaign.act(&action).unwrap()).bytes_total;
        (cost, campaign.sheets())
    });
    assert_eq!(words_form.1, json_form.1);
    assert!(words_form.0 <= 3 * json_form.0, "{} bytes against {}", words_form.0, json_form.0);
}

#[test]
fn the_cost_of_each_listed_action_does_not_grow_with_the_roster() {
    let [small, large] = [10, 80].map(|demon_count| {
        let (campaign, mut actions) = (start_sorcerer(demon_count), Vec::new());
        campaign.actions(Viewer::Gm).unwrap();
        let cost = measure(|| actions = campaign.actions(Viewer::Gm).unwrap()).count_total;
        let gifts = actions.iter().filter(|action| action.label.starts_with("give-to-demon"));
        assert_eq!(gifts.count(), demon_count * (demon_count - 1));
        cost / actions.len() as u64
    });
    assert!(large <= small, "{large} allocations for each action, against {small}");
}
