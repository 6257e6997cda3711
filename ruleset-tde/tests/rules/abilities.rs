use ruleset_tde::{Action, Creature, Invocation, Mage, Modification, Order, Plan, prelude::*};

use crate::assert_refused;

fn build_mage() -> Mage {
    Mage::new(14, 14, 14, 4, 100)
}

fn prepare_ritual(mage: &Mage, plan: Plan) -> Result<Invocation, Refusal> {
    Invocation::prepare(mage, &Creature::gotongi(), &plan, &Default::default())
}

#[test]
fn extra_services_come_only_with_a_success() {
    let ritual =
        prepare_ritual(&Mage { extra_services: 2, ..build_mage() }, Plan::default()).unwrap();
    // 4 points are QL 2.
    assert_eq!(ritual.resolve(&[5, 5, 5]).unwrap().0.services(), 1 + 2 + 2);
    assert_eq!(ritual.resolve(&[19, 19, 5, 1]).unwrap().0.services(), 0);
}

#[test]
fn all_of_many_services_can_go_on_one_search() {
    let mut campaign = Campaign::new(Mage { extra_services: 9, ..build_mage() }, 1).unwrap();
    campaign.begin(Action::Cast(Call::new(Creature::gotongi(), Plan::default()))).unwrap();
    (0..3).for_each(|_| _ = campaign.answer(5).unwrap());
    campaign.finish().unwrap();
    campaign
        .act(&Action::Order { demon: "Gotongi".into(), order: Order::Search { hours: 12 } })
        .unwrap();
    assert_eq!(campaign.summoner().pacts[0].services, 0);
}

#[test]
fn extra_modifications_add_to_those_allowed() {
    let plan = Plan {
        modifications: vec![Modification::Force, Modification::LongerTime],
        ..Plan::default()
    };
    assert_refused(
        prepare_ritual(&build_mage(), plan.clone()),
        "plan.modifications (too_many_modifications)",
    );
    assert!(prepare_ritual(&Mage { extra_modifications: 1, ..build_mage() }, plan).is_ok());
}

#[test]
fn a_change_of_cost_follows_modifications_and_precedes_halving() {
    let plan = |cost_change| Plan {
        modifications: vec![Modification::Force],
        cost_change,
        ..Plan::default()
    };
    let ritual = prepare_ritual(&build_mage(), plan(-3)).unwrap();
    assert_eq!(ritual.resolve(&[5, 5, 5]).unwrap().0.ae_spent, 29);
    assert_eq!(ritual.resolve(&[19, 19, 5, 1]).unwrap().0.ae_spent, 15);
    assert!(prepare_ritual(&build_mage(), plan(-31)).is_ok());
    assert_refused(prepare_ritual(&build_mage(), plan(-32)), "plan.cost_change (cost_too_low)");
    assert_refused(
        prepare_ritual(&build_mage(), plan(69)),
        "summoner.arcane_energy (energy_too_low)",
    );
}
