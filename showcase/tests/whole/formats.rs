//! Public data round-trips through self-describing formats and through compact ones.

use std::fmt::Debug;

use bincode::{
    config::legacy,
    serde::{decode_from_slice, encode_to_vec},
};
use rules_core::{
    Campaigner, Dice,
    conformance::CheckRequest,
    engine::{Answer, Fraction, open_dice},
    prelude::*,
    runtime::{Serial, ask::*},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::stories::get_story;

/// Asserts that `value` round-trips through JSON, RON, postcard and bincode.
#[track_caller]
pub fn assert_round_trips<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    let decoded_values: [T; 4] = [
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(value).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_vec(value).unwrap()).unwrap(),
        decode_from_slice(&encode_to_vec(value, legacy()).unwrap(), legacy()).unwrap().0,
    ];
    decoded_values.iter().for_each(|decoded| assert_eq!(decoded, value));
}

#[test]
fn plain_values_round_trip() {
    assert_round_trips(&(
        dice!("4d6kh3+1"),
        dice!("7"),
        open_dice!("1d8!"),
        Seeded::new(1),
        Span::hours(3),
    ));
    assert_round_trips(&(Probability::new(1, 3).unwrap(), Fraction::from(-2), dice!("2d6").odds()));
    assert_round_trips(&[
        Answer::Total(3),
        Answer::Faces(vec![1, 2]),
        "stop".into(),
        Answer::Generate,
    ]);
    assert_round_trips(&rules_core::Refusal::from(Dice::parse("2d").unwrap_err()).under("demon"));
}

/// Round-trips each specimen of `R`, with its odds, logs and partial replays.
fn check_ritual_data<R: Ritual>() {
    for scenario in R::specimens() {
        let ritual = scenario.prepare().unwrap();
        assert_round_trips(&scenario);
        assert_round_trips(&(scenario.summoner.sheet(), ritual.casting_time()));
        assert_round_trips(&ritual.odds().unwrap().map(Outcome::summary));
        for seed in 0..5 {
            let (outcome, log) = ritual.perform_logged(&mut Seeded::new(seed)).unwrap();
            assert_round_trips(&PlayerView::of(&*outcome, &log));
            let answers = log.answers();
            for answer_count in 0..answers.len() {
                assert_round_trips(
                    &ritual
                        .replay(&answers[..answer_count])
                        .unwrap()
                        .map(|outcome| outcome.summary()),
                );
            }
            assert_round_trips(&log);
        }
    }
}

#[test]
fn ritual_data_round_trips() {
    check_ritual_data::<ruleset_darkcountry::Conjuring>();
    check_ritual_data::<ruleset_psy::Summoning>();
    check_ritual_data::<ruleset_tde::Invocation>();
    check_ritual_data::<ruleset_runequest::Binding>();
    check_ritual_data::<ruleset_stormbringer::Summoning>();
    check_ritual_data::<ruleset_stormbringer::elemental::Summoning>();
    check_ritual_data::<ruleset_stormbringer::lord::Summoning>();
}

/// Round-trips the campaign, its views and its reports at each action of the story of `S`.
fn check_campaign_data<S: Campaigner<Event: DeserializeOwned>>() {
    get_story(S::GAME).play(|save, action| {
        let mut campaign: Campaign<S> = serde_json::from_str(save).unwrap();
        let action = rules_core::runtime::Input::from_typed(action).unwrap().read().unwrap();
        campaign.begin(action).unwrap();
        assert_round_trips(&(campaign.clone(), campaign.for_player()));
        for report in [campaign.finish().unwrap(), campaign.pass_time(Span::days(9)).unwrap()] {
            assert_round_trips(&(report.for_player(), report));
        }
    });
}

#[test]
fn campaign_data_round_trips() {
    check_campaign_data::<ruleset_darkcountry::Conjurer>();
    check_campaign_data::<ruleset_psy::Caster>();
    check_campaign_data::<ruleset_tde::Mage>();
    check_campaign_data::<ruleset_runequest::Wizard>();
    check_campaign_data::<ruleset_stormbringer::Sorcerer>();
}

/// Parses `request` from JSON as a front end would, runs it, and round-trips it and its reply.
#[track_caller]
fn check_request<R: Request<Reply: PartialEq + Debug> + PartialEq + Debug>(
    request: Value,
) -> R::Reply {
    let request: R = serde_json::from_value(request).unwrap();
    let reply = request.ask(&summon_cli::built_in(), &Serial).unwrap();
    assert_round_trips(&request);
    assert_round_trips(&reply);
    reply
}

#[test]
fn every_request_and_reply_round_trips() {
    let scenario = json!({
        "ritual": "runequest",
        "summoner": { "pow": 19, "wizardry": 76, "manipulation_limit": 3 },
        "demon": { "rank": 2 },
        "rulings": { "damage_dice": "1d4" },
    });
    let subject = json!({ "scenario": scenario });
    let axis = "demon.rank=1,9".parse::<rules_core::runtime::Axis>().unwrap();
    check_request::<ListRequest>(json!({}));
    check_request::<AboutRequest>(json!({ "ritual": "tde" }));
    check_request::<IntroductionRequest>(json!({ "subject": subject }));
    check_request::<OddsRequest>(json!({ "subject": subject, "given": ["comes"], "tries": 3 }));
    check_request::<BestRequest>(json!({ "subject": subject, "goal": "bound - 9*loose" }));
    for throws in [Throws::Once, Throws::Times(9), Throws::Typed(vec![99.into()])] {
        check_request::<RollRequest>(json!({ "subject": subject, "seed": "1", "throws": throws }));
    }
    for dice in [vec![], vec![Answer::Total(99)]] {
        check_request::<PlayRequest>(json!({ "subject": subject, "seed": "1", "dice": dice }));
    }
    check_request::<CompareRequest>(json!({ "subjects": [subject], "book": true }));
    check_request::<SweepRequest>(json!({ "subject": subject, "vary": [axis] }));
    check_request::<SolveRequest>(
        json!({ "subject": subject, "vary": [axis], "want": "bound>1%" }),
    );
    check_request::<SolveRequest>(json!({ "subject": subject, "vary": [axis], "want": "bound=1" }));
    check_request::<SweepRequest>(
        json!({ "subject": subject, "beside": [subject], "vary": [axis], "plot": ["loose"] }),
    );
    check_request::<CompareRequest>(
        json!({ "subjects": [subject], "match": "comes=1/2", "goal": "bound", "tries": 2 }),
    );
    check_request::<CareerRequest>(
        json!({ "subject": subject, "rites": 5, "runs": 9, "seed": "1" }),
    );
    check_request::<CheckRequest>(
        json!({ "subject": { "scenario": ruleset_psy::Summoning::specimens()[0] } }),
    );

    let mut save = check_request::<StartRequest>(json!({ "subject": subject, "seed": "1" })).save;
    let cast = json!({ "cast": { "demon": { "rank": 1 } } });
    for call in [
        json!("show"),
        json!({ "odds": cast }),
        json!({ "make": { "begin": cast } }),
        json!("options"),
        json!({ "make": "finish" }),
    ] {
        let [_, reply] = ["players", "gm"].map(|viewer| {
            check_request::<CampaignRequest>(
                json!({ "save": save, "call": call, "viewer": viewer }),
            )
        });
        save = reply.save.or(save);
    }
}
