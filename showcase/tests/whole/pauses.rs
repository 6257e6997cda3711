//! Actions taken one roll at a time, in the players' view.

use rules_core::{
    Clock,
    conformance::{Move, check_campaign},
    prelude::*,
    runtime::{AnyCampaign, Input, Update},
    view::Viewer,
};
use ruleset_stormbringer::Sorcerer;

use crate::stories::open_save;

fn parse_input(text: &str) -> Input {
    Input::from_typed(text).unwrap()
}

fn build_sorcerer(is_faithless: bool) -> Input {
    let demon = "{class = 'travel', name = 'Steed', pow = 12, traits = {attributes = {con = 9}}}";
    parse_input(&format!(
        "{{int = 20, pow = 18, cha = 13, bargains = [{{demon = {demon}, faithless = {is_faithless}}}]}}"
    ))
}

const TRAVEL_ACTIONS: [&str; 2] = [
    "{pass-barrier = {demon = 'Steed', barrier_pow = 5}}",
    "{teleport = {demon = 'Steed', mishap_chance = 5, con_loss = 1}}",
];

#[test]
fn a_faithless_demon_asks_the_players_for_the_same_rolls() {
    for action in TRAVEL_ACTIONS {
        let mut campaign_pair = [false, true].map(|is_faithless| {
            let sorcerer = build_sorcerer(is_faithless);
            summon_cli::built_in().start("stormbringer", &sorcerer, 1, Clock::default()).unwrap()
        });
        let steps = [
            (Update::Begin(parse_input(action)), true),
            (Update::Answer(50.into()), false),
            (Update::Back, true),
            (Update::Roll, false),
        ];
        for (update, needs_roll) in steps {
            let [honest, faithless] = campaign_pair.each_mut().map(|campaign| {
                campaign.make(&update, Viewer::Players).unwrap();
                *campaign = open_save(&campaign.save().unwrap()).unwrap();
                (campaign.for_player(), campaign.forecast(None, Viewer::Players).unwrap())
            });
            assert_eq!(honest, faithless);
            assert_eq!(honest.0.pending.unwrap().need.is_some(), needs_roll);
        }
        let report = campaign_pair[1].make(&Update::Finish, Viewer::Players).unwrap().unwrap();
        assert_eq!(report.outcome.unwrap().result.name, "betrays");

        let campaign = Campaign::<Sorcerer>::new(build_sorcerer(true).read().unwrap(), 1).unwrap();
        check_campaign(campaign, &[Move::Act(parse_input(action).read().unwrap())], |_, _, _| ())
            .unwrap();
    }
}

#[test]
fn only_the_gm_discards_a_secret_die() {
    let mage =
        "{courage = 14, charisma = 14, constitution = 14, skill_rating = 5, arcane_energy = 99}";
    let mut campaign: Box<dyn AnyCampaign> =
        summon_cli::built_in().start("tde", &parse_input(mage), 1, Clock::default()).unwrap();
    let cast = parse_input("{cast = {demon = {from = 'heshthot'}}}");
    campaign.begin(&cast).unwrap();
    [20, 20, 2, 15].into_iter().for_each(|die| _ = campaign.answer(die.into()).unwrap());
    let before = campaign.save().unwrap();
    for update in [Update::Back, Update::Amend(cast)] {
        let refusal = campaign.make(&update, Viewer::Players).unwrap_err();
        assert_eq!(refusal.key(), "core.gm_only");
        assert_eq!(campaign.save().unwrap(), before);
    }
    campaign.make(&Update::Back, Viewer::Gm).unwrap();
    campaign.make(&Update::Back, Viewer::Players).unwrap();
    assert_eq!(campaign.progress().unwrap().log.answers(), [20.into(), 20.into()]);
}
