//! Campaigns of the toy game: actions, pauses, secrets, time and saves.

use rules_core::{engine::Test, runtime::Input, *};
use serde_json::json;

use crate::{chance, refused, toy::*};

fn start_campaign() -> Campaign<Witch> {
    Campaign::new(Witch::new(6), 1).unwrap()
}

fn build_call(modifier: i32) -> Deed {
    Deed::Call(Call::new(Spirit::default(), Plan { modifier, ..Plan::default() }))
}

fn get_absent_chance(odds: Result<Odds<Summary>, Refusal>) -> Probability {
    odds.unwrap().chance(|summary| summary.fate == Some(Fate::Absent))
}

fn get_loose_chance(odds: Result<Odds<Summary>, Refusal>) -> Probability {
    odds.unwrap().chance(|summary| summary.fate == Some(Fate::Loose))
}

/// Starts a campaign, begins a call with no modifier, and enters `answers` as its dice.
fn begin_with_answers(answers: &[i32]) -> Campaign<Witch> {
    let mut campaign = start_campaign();
    campaign.begin(build_call(0)).unwrap();
    answers.iter().for_each(|total| _ = campaign.answer(*total).unwrap());
    campaign
}

#[test]
fn an_action_draws_the_dice_of_its_seed() {
    let (mut campaign, mut rng) = (start_campaign(), Seeded::new(1));
    for _ in 0..3 {
        let (called, log) = scenario(6).prepare().unwrap().perform_logged(&mut rng).unwrap();
        let report = campaign.act(&build_call(0)).unwrap();
        assert_eq!((report.outcome, report.log), (Some(called.summary()), log));
    }
    assert_eq!(
        start_campaign().act(&build_call(0)).unwrap().for_player().casting_time,
        Some(CastingTime::fixed(1, TimeUnit::Hours))
    );
    let after_three_casts = Clock::default().after(Span::hours(3)).unwrap();
    assert_eq!((campaign.summoner().candles, campaign.clock()), (0, after_three_casts));
}

#[test]
fn recovery_progress_requires_a_loss() {
    campaign::ensure_recovering(0, 0).unwrap();
    campaign::ensure_recovering(1, 1).unwrap();
    assert_eq!(campaign::ensure_recovering(1, 0).unwrap_err().key(), "campaign.needless_recovery");
}

#[test]
fn refusals_and_odds_change_nothing() {
    let mut burnt_witch = Campaign::new(Witch { burns: 9, ..Witch::new(2) }, 1).unwrap();
    let before = burnt_witch.clone();
    // The first is refused only after it has run.
    assert_eq!(
        refused(burnt_witch.act(&Deed::Buy { candle_count: 13 })),
        (Code::OutOfRange, "summoner.candles".into())
    );
    assert_eq!(
        refused(burnt_witch.act(&Deed::Buy { candle_count: i32::MAX })),
        (Code::OutOfRange, "candle_count".into())
    );
    assert_eq!(
        refused(burnt_witch.odds(&Deed::Buy { candle_count: 0 })),
        (Code::OutOfRange, "candle_count".into())
    );
    assert_eq!(
        refused(burnt_witch.begin(build_call(99))),
        (Code::OutOfRange, "plan.modifier".into())
    );
    assert_eq!(
        refused(burnt_witch.odds(&build_call(99))),
        (Code::OutOfRange, "plan.modifier".into())
    );
    assert_eq!(
        refused(burnt_witch.edit(|witch| witch.candles = 14)),
        (Code::OutOfRange, "summoner.candles".into())
    );
    assert_eq!(refused(burnt_witch.pass_time(Span::LIMIT)), (Code::OutOfRange, "span".into()));
    assert_eq!(get_absent_chance(burnt_witch.odds(&build_call(4))), chance("49/144"));
    assert_eq!(
        burnt_witch
            .odds(&Deed::Buy { candle_count: 1 })
            .unwrap()
            .values()
            .next()
            .unwrap()
            .result
            .name,
        "done"
    );
    assert_eq!(burnt_witch.odds(&Deed::Fidget).unwrap().values().len(), 6);
    assert_eq!(burnt_witch, before);
    assert_eq!(
        refused(Campaign::new(Witch::new(1), 0)),
        (Code::OutOfRange, "summoner.steady_nerve".into())
    );
}

#[test]
fn one_action_is_in_progress_at_a_time() {
    let (mut idle, mut busy) = (start_campaign(), begin_with_answers(&[]));
    let idle_refusals = [
        idle.answer(1).err(),
        idle.roll().err(),
        idle.roll_to_choice().err(),
        idle.amend(build_call(0)).err(),
        idle.finish().err(),
        idle.cancel().err(),
        idle.options().err(),
        idle.odds_from_here().err(),
        idle.options_for_player().err(),
    ];
    for refusal in idle_refusals {
        assert_eq!(refusal.unwrap().key(), "campaign.no_action_in_progress");
    }
    let busy_refusals = [
        busy.act(&build_call(0)).err(),
        busy.begin(build_call(0)).err(),
        busy.pass_time(Span::hours(1)).err(),
        busy.edit(|_| ()).err(),
    ];
    for refusal in busy_refusals {
        assert_eq!(refusal.unwrap().key(), "campaign.action_in_progress");
    }
    assert_eq!(refused(busy.answer(13)), (Code::BadAnswer, "dice".into()));
    assert_eq!(refused(begin_with_answers(&[6, 2]).answer(2)), (Code::BadAnswer, "dice".into()));
    busy.cancel().unwrap();
    assert_eq!(busy, idle);
}

#[test]
fn typed_and_generated_dice_mix() {
    let mut campaign = begin_with_answers(&[7]);
    assert_eq!(get_absent_chance(campaign.odds_from_here()), chance("7/12"));
    let options =
        campaign.options().unwrap().into_iter().map(|(_, odds)| get_absent_chance(Ok(odds)));
    assert!(options.eq([chance("7/12"), Probability::ONE]));
    assert!(campaign.roll_to_choice().unwrap().need().is_some(), "the choice must remain pending");

    campaign.answer("try again").unwrap();
    let drawn = campaign.roll().unwrap().log.answers();
    assert_eq!(drawn[2], dice!("2d6").perform_logged(&mut Seeded::new(1)).unwrap().1.answers()[0]);
    assert_eq!(campaign.summoner(), &Witch::new(6), "nothing is paid until the end");
    campaign.finish().unwrap();
    assert_eq!((campaign.summoner().candles, campaign.progress()), (2, None));

    let (mut stepwise, mut single_call) = (begin_with_answers(&[]), start_campaign());
    stepwise.roll_to_choice().unwrap();
    assert_eq!((stepwise.finish(), &stepwise), (single_call.act(&build_call(0)), &single_call));
}

#[test]
fn amending_an_action_reuses_its_dice() {
    let mut campaign = begin_with_answers(&[7, 12]);
    assert!(campaign.amend(build_call(1)).unwrap().need().unwrap().is_secret());
    campaign.answer(4).unwrap();
    assert_eq!(campaign.finish().unwrap().outcome, Some(Called(Ending::Faithful, 1).summary()));
}

#[test]
fn the_players_view_hides_a_false_spirit() {
    let [mut deceived, mut honest] = [begin_with_answers(&[6, 1]), begin_with_answers(&[6, 2])];
    assert_eq!(deceived.for_player(), honest.for_player());
    assert_eq!(deceived.for_player(), begin_with_answers(&[6]).for_player());
    assert!(begin_with_answers(&[]).for_player().pending.unwrap().need.is_some());
    assert_eq!(
        (
            get_loose_chance(deceived.odds_from_here()),
            get_loose_chance(deceived.odds_from_here_for_player())
        ),
        (Probability::ONE, Probability::ZERO)
    );
    assert_eq!(
        get_absent_chance(begin_with_answers(&[7]).odds_from_here_for_player()),
        chance("7/12")
    );
    let options = begin_with_answers(&[7])
        .options_for_player()
        .unwrap()
        .into_iter()
        .map(|(_, odds)| (get_absent_chance(Ok(odds.clone())), get_loose_chance(Ok(odds))));
    assert!(
        options.eq([(chance("7/12"), Probability::ZERO), (Probability::ONE, Probability::ZERO)])
    );

    let reports = [deceived.finish().unwrap(), honest.finish().unwrap()];
    assert!(reports[0].happened().eq([&News::Deceived]));
    assert_eq!(reports[0].for_player(), reports[1].for_player());
    assert_eq!(deceived.for_player(), honest.for_player());
    assert_eq!(get_loose_chance(deceived.odds_for_player(&build_call(0))), Probability::ZERO);
    assert_eq!(
        reports[0].for_player().to_string(),
        "nerve 6, calling 2d6: 6 = success (2-6)\nIt is true. (bound, tries 1)"
    );
    assert!(
        reports[0].to_string().ends_with("It is false. (loose, tries 1)\nday 1, 07:00: Deceived")
    );
}

#[test]
fn passing_time_emits_healing_and_expiry_events_in_order() {
    let spirits = [200, 0, 30].map(|stay| Spirit { stay, ..Spirit::default() }).into();
    let mut campaign = Campaign::new(Witch { burns: 3, spirits, ..Witch::new(6) }, 0).unwrap();
    assert!(campaign.pass_time(Span::minutes(29)).unwrap().events.is_empty());
    assert_eq!(
        campaign.pass_time(Span::minutes(101)).unwrap().to_string(),
        "day 1, 06:30: Left(\"spirit 3\")"
    );
    assert_eq!((campaign.summoner().burns, campaign.summoner().healing), (1, 10));
    // 50 minutes of healing at three times the rate take 17 minutes.
    campaign.edit(|witch| witch.salved = true).unwrap();
    let report = campaign.pass_time(Span::days(300_000)).unwrap();
    assert_eq!(
        report.for_player().to_string(),
        "day 1, 08:27: Healed\nday 1, 09:20: Left(\"spirit\")"
    );
    assert_eq!((campaign.summoner().healing, campaign.summoner().spirits.len()), (0, 1));
    assert!(campaign.pass_time(Span::days(1)).unwrap().events.is_empty());

    let mut exactly_healed = Campaign::new(Witch { burns: 1, ..Witch::new(6) }, 0).unwrap();
    assert!(exactly_healed.pass_time(Span::hours(1)).unwrap().happened().eq([&News::Healed]));
}

#[test]
fn progress_carries_over_and_ends_on_the_exact_minute() {
    let heal_for = |witch: Witch, minutes| {
        let mut campaign = Campaign::new(witch, 0).unwrap();
        let report = campaign.pass_time(Span::minutes(minutes)).unwrap();
        (campaign.summoner().burns, campaign.summoner().healing, report.to_string())
    };
    let build_salved_witch = |healing| Witch { burns: 2, healing, salved: true, ..Witch::new(6) };
    assert_eq!(heal_for(build_salved_witch(0), 25), (1, 15, String::new()));
    assert_eq!(heal_for(build_salved_witch(0), 40), (0, 0, "day 1, 06:40: Healed".into()));
    assert_eq!(heal_for(Witch { healing: -99, ..Witch::new(6) }, 1), (0, -99, String::new()));
}

#[test]
fn hooks_receive_the_clock() {
    record! {
        /// A summoner that records the times that its hooks receive.
        struct ClockRecorder {} optional {
            /// One entry for each call of a hook.
            notes: Vec<String> = Vec::new(),
        }
    }
    variants! {
        /// An event that is public by default.
        enum Note {
            /// A note was added.
            Written,
        }
    }
    impl Event for Note {}
    impl std::fmt::Display for Note {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("written")
        }
    }
    impl Summoner for ClockRecorder {
        fn sheet(&self) -> Sheet {
            Sheet::default()
        }
    }
    impl Campaigner for ClockRecorder {
        const GAME: &'static str = "diary";
        type Action = Next;
        type Event = Note;

        fn act(
            recorder: Draft<'_, Self>,
            _: &Next,
            stage: &mut Stage<'_, Note>,
        ) -> Result<(), Halt> {
            recorder.open().notes.push(stage.clock().to_string());
            stage.emit_event(Note::Written);
            Ok(())
        }

        fn pass_time(recorder: Draft<'_, Self>, passage: &mut Passage<Note>) {
            recorder.open().notes.push(format!("{} for {}", passage.start(), passage.minutes()));
        }
    }
    let mut campaign = Campaign::new(ClockRecorder::default(), 0).unwrap();
    [5, 7].into_iter().for_each(|minutes| _ = campaign.pass_time(Span::minutes(minutes)).unwrap());
    assert_eq!(campaign.act(&Next::Stop).unwrap().for_player().events.len(), 1);
    assert_eq!(
        campaign.summoner().notes,
        ["day 1, 06:00 for 5", "day 1, 06:05 for 7", "day 1, 06:12"]
    );
}

#[test]
fn the_clock_counts_formats_and_validates_times() {
    let build_clock =
        |minutes| Clock::new(Span::minutes(minutes), Span::hours(5), Span::hours(20)).unwrap();
    assert_eq!(
        [299, 300, 301, 1440 + 299].map(|now| build_clock(now).minutes_to_sunrise()),
        [1, 1440, 1439, 1]
    );
    assert_eq!(build_clock(0).minutes_to_sunset(), 1200);
    assert_eq!(
        Campaign::starting_at(Witch::new(6), 0, build_clock(3001)).unwrap().clock().to_string(),
        "day 3, 02:01"
    );
    assert_eq!(
        [0, 60, 1501].map(|minutes| Span::minutes(minutes).to_string()),
        ["0 min", "1 h", "1 d 1 h 1 min"]
    );
    assert_eq!(build_clock(0).after(Span::LIMIT).unwrap().now().in_minutes(), 365_000 * 1440);
    for (hours, field) in
        [([0, 6, 24], "sunset"), ([0, 6, 6], "sunrise"), ([u32::MAX, 6, 18], "now")]
    {
        let [now, sunrise, sunset] = hours.map(Span::hours);
        assert_eq!(refused(Clock::new(now, sunrise, sunset)), (Code::OutOfRange, field.into()));
    }
}

#[test]
fn an_invalid_save_is_refused() {
    let save = json!(begin_with_answers(&[7]));
    assert_eq!(
        serde_json::from_value::<Campaign<Witch>>(save.clone()).unwrap(),
        begin_with_answers(&[7])
    );
    for (path, value, code, field) in [
        ("version", "4", Code::NewerSave, "version"),
        ("version", "0", Code::OutOfRange, "version"),
        ("version", "null", Code::Invalid, "version"),
        ("game", "chess", Code::Unknown, "game"),
        ("generator", "12", Code::Invalid, "generator"),
        ("clock.sunset", "1", Code::OutOfRange, "clock.sunrise"),
        ("summoner.candles", "14", Code::OutOfRange, "summoner.candles"),
        ("summoner.candles", "0", Code::Forbidden, "pending.summoner.candles"),
        ("pending.answers", "[{total = 99}]", Code::BadAnswer, "pending.dice"),
        ("extra", "1", Code::Unknown, "extra"),
    ] {
        let mut damaged = Input::try_from(&save).unwrap();
        damaged.set(path, value).unwrap();
        assert_eq!(refused(registry().open(&damaged)), (code, field.into()), "{path}");
        // A typed read expects one game, and treats null as an absent value.
        let expected = match (path, value) {
            ("game", _) => Code::Invalid,
            (_, "null") => Code::Missing,
            _ => code,
        };
        let refusal = damaged.read::<Campaign<Witch>>().unwrap_err();
        assert!(refusal.code() == expected && refusal.field() == field, "{refusal:?}");
    }
    let open_save = |save: String| refused(registry().open(&Input::from_json(&save).unwrap()));
    let text = save.to_string();
    assert_eq!(
        open_save(text.replace(r#","spirits":[]"#, "")),
        (Code::Missing, "summoner.spirits".into())
    );
    assert_eq!(
        open_save(text.replace(r#""spirits":[]"#, r#""spirits":null"#)),
        (Code::Invalid, "summoner.spirits".into())
    );
    assert_eq!(
        open_save(text.replace(r#""spirits":[]"#, r#""spirits":["Imp"]"#)),
        (Code::Invalid, "summoner.spirits[0]".into())
    );
    assert_eq!(
        refused(registry().open(&Input::from_json("[]").unwrap())),
        (Code::Missing, "version".into())
    );
}

#[test]
fn the_run_time_layer_plays_the_same_campaign() {
    let parse_input = |text| Input::from_typed(text).unwrap();
    let (cast, modified_cast) = (
        parse_input("{Call = {demon = {}}}"),
        parse_input("{call = {demon = {}, plan = {modifier = 1}}}"),
    );
    let mut dynamic = registry()
        .start("Candle", &parse_input("{steady_nerve = 6}"), 1, Clock::default())
        .unwrap();
    let mut campaign = start_campaign();
    let assert_same_state = |dynamic: &dyn runtime::AnyCampaign, typed: &Campaign<Witch>| {
        // The journal names the fields of an edit only if they were given as text.
        let save = dynamic.save().unwrap().replace("edit candles=9", "edit the summoner");
        assert_eq!(save, serde_json::to_string(typed).unwrap());
        assert_eq!((dynamic.for_player(), dynamic.clock()), (typed.for_player(), typed.clock()));
        assert_eq!(dynamic.sheets(), (typed.summoner().sheet(), typed.summoner().demons()));
        assert_eq!(
            (dynamic.odds(&cast), dynamic.odds_for_player(&cast)),
            (typed.odds(&build_call(0)), typed.odds_for_player(&build_call(0)))
        );
        assert_eq!(
            (dynamic.odds_from_here(), dynamic.odds_from_here_for_player()),
            (typed.odds_from_here(), typed.odds_from_here_for_player())
        );
        assert_eq!(
            (dynamic.options(), dynamic.options_for_player()),
            (typed.options(), typed.options_for_player())
        );
        assert_eq!(
            dynamic.progress().map(|progress| progress.log),
            typed.progress().map(|progress| progress.log)
        );
    };
    macro_rules! apply_to_both {
        ($($dynamic:expr, $typed:expr;)*) => {$(
            $dynamic.unwrap();
            $typed.unwrap();
            dynamic = registry().open(&Input::from_json(&dynamic.save().unwrap()).unwrap()).unwrap();
            assert_same_state(&*dynamic, &campaign);
        )*};
    }
    apply_to_both! {
        dynamic.begin(&cast), campaign.begin(build_call(0));
        dynamic.answer(7.into()), campaign.answer(7);
        dynamic.amend(&modified_cast), campaign.amend(build_call(1));
        dynamic.roll(), campaign.roll();
        dynamic.cancel(), campaign.cancel();
        dynamic.act(&parse_input("fidget")), campaign.act(&Deed::Fidget);
        dynamic.begin(&cast), campaign.begin(build_call(0));
        dynamic.roll_to_choice(), campaign.roll_to_choice();
        dynamic.finish(), campaign.finish();
        dynamic.edit(&[("candles", "9")]), campaign.edit(|witch| witch.candles = 9);
        dynamic.pass_time(Span::hours(2)), campaign.pass_time(Span::hours(2));
        dynamic.begin(&cast), campaign.begin(build_call(0));
        dynamic.answer(2.into()), campaign.answer(2);
        dynamic.answer(1.into()), campaign.answer(1);
    }
    let report = dynamic.finish().unwrap();
    assert_eq!(
        (report.events[0].event.to_string(), &report.events[0].event.data),
        ("Deceived".into(), &json!("deceived"))
    );
    assert!(report.for_player().events.is_empty());
    dynamic.edit(&[("burns", "1")]).unwrap();
    assert_eq!(dynamic.pass_time(Span::hours(1)).unwrap().for_player().events.len(), 1);
    assert_eq!(dynamic.game(), "candle");
    assert_eq!(
        refused(dynamic.edit(&[("candles", "99")])),
        (Code::OutOfRange, "summoner.candles".into())
    );
    assert_eq!(
        refused(registry().start("candle", &parse_input("{}"), 1, Clock::default())).1,
        "summoner.steady_nerve"
    );
}

#[test]
fn an_action_can_run_outside_a_campaign() {
    let log = Stage::<()>::alone(&mut Seeded::new(3), |stage| {
        stage.run(&dice!("2d6"), |_| Summary::of(Test::Success)).map(drop)
    });
    assert_eq!(log.unwrap(), dice!("2d6").perform_logged(&mut Seeded::new(3)).unwrap().1);
    let refusal = Refusal::new(Code::Forbidden, "action", "is forbidden");
    let result = Stage::<()>::alone(&mut Seeded::new(3), |_| Err(refusal.clone().into()));
    assert_eq!(result.unwrap_err(), refusal);
}
