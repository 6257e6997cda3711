use rules_core::{conformance, engine::Answer};
use ruleset_tde::{prelude::*, *};

use crate::{assert_refused, build_mage};

fn build_scenario(fate_points: i32) -> Scenario<Invocation> {
    let plan = Plan { fate_point: true, ..Plan::default() };
    Scenario::new(Mage { fate_points, skill_rating: 3, ..build_mage() }, Creature::gotongi(), plan)
}

fn list_options_after(dice: [i32; 3]) -> Vec<String> {
    let progress = build_scenario(1).prepare().unwrap().replay(&dice.map(Answer::from)).unwrap();
    progress.need().into_iter().flat_map(|need| need.options()).map(ToString::to_string).collect()
}

#[test]
fn any_dice_may_be_rerolled_unless_they_botch() {
    assert_eq!(list_options_after([19, 19, 2]).len(), 8);
    assert_eq!(list_options_after([2, 2, 2]).len(), 8);
    assert!(list_options_after([20, 20, 2]).is_empty());
    assert_refused(build_scenario(0).prepare(), "plan.fate_point (no_fate_points)");
    conformance::check(&build_scenario(1)).unwrap();
}

#[test]
fn a_point_is_spent_only_on_a_reroll() {
    for (dice, remaining) in [(&[19, 19, 2, 3, 4][..], 1), (&[2, 3, 4], 2)] {
        let (mage, call) = build_scenario(2).split();
        let mut campaign = Campaign::new(mage, 0).unwrap();
        campaign.begin(Action::Cast(call)).unwrap();
        dice.iter().for_each(|total| _ = campaign.answer(*total).unwrap());
        assert_eq!(campaign.finish().unwrap().outcome.unwrap().fate, Some(Fate::Serving));
        assert_eq!(campaign.summoner().fate_points, remaining);
    }
}
