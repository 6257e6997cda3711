//! The laws of a campaign.

use alloc::{string::ToString, vec::Vec};

use rules_engine::{Refusal, Seeded, driver::Feed};

use super::failure::{Check, Failure, check_json_round_trip, require};
use crate::{
    Campaign, Campaigner, Span,
    campaign::{Event, Report},
    view::Viewer,
};

/// One step of the script that [`check_campaign`] plays.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move<A> {
    /// Takes an action, which may be refused.
    Act(A),
    /// Advances the clock.
    Wait(Span),
}

/// Plays `moves`, and calls `inspect` with the summoner before, the report, and the summoner after
/// each one that is not refused. It checks that:
///
/// - some action is accepted, if there are any, and a refused one changes nothing;
/// - whatever is accepted can be saved and loaded again;
/// - an action taken roll by roll, with a save at each, ends as it does in one call;
/// - its result is one that its odds allow;
/// - whether a player's own action is refused does not depend on a secret;
/// - in front of the players, the GM's operations get one fixed refusal, no pause shows a secret,
///   and going back discards no secret roll;
/// - with other secret dice, an action with the same apparent outcome gives the same players' view;
/// - undo reverts each change, even after a save and load;
/// - a wait that is split in two has the same effect as a single wait.
///
/// # Errors
///
/// Returns the first check that fails.
pub fn check_campaign<S: Campaigner>(
    mut campaign: Campaign<S>,
    moves: &[Move<S::Action>],
    mut inspect: impl FnMut(&S, &Report<S::Event>, &S),
) -> Result<(), Failure> {
    let (mut refusal, mut accepted) = (None, false);
    for current_move in moves {
        campaign.abridge();
        let before = campaign.clone();
        let report = match current_move {
            Move::Act(action) => check_action(&mut campaign, action)?.inspect(|_| accepted = true),
            Move::Wait(span) => Ok(check_wait(&mut campaign, *span)?),
        };
        check_json_round_trip(&campaign, Check::Saves)?;
        match report {
            Ok(report) => {
                let saved = serde_json::to_string(&campaign);
                let loaded = saved.and_then(|json| serde_json::from_str::<Campaign<S>>(&json)).ok();
                let undone = loaded.and_then(|mut loaded| loaded.undo().map(|()| loaded).ok());
                require!(
                    undone.as_ref() == Some(&before),
                    Saves,
                    "{current_move:?} cannot be undone"
                );
                inspect(before.summoner(), &report, campaign.summoner())
            }
            Err(error) => {
                require!(
                    campaign == before,
                    Campaign,
                    "{current_move:?} was refused, but changed the campaign"
                );
                refusal.get_or_insert(error);
            }
        }
    }
    require!(
        accepted || refusal.is_none(),
        Runs,
        "every action was refused, first with {refusal:?}"
    );
    Ok(())
}

/// Checks the [actions](Campaign::actions) that are listed for the campaign as it stands:
///
/// - each that needs no further input is accepted, on several seeds;
/// - the players are offered none of the GM's.
///
/// # Errors
///
/// Returns the first check that fails.
pub fn check_actions<S>(campaign: &Campaign<S>) -> Result<(), Failure>
where
    S: Campaigner<Action: schemars::JsonSchema>,
{
    for viewer in [Viewer::Gm, Viewer::Players] {
        let actions = campaign.actions(viewer)?;
        let is_same = actions == campaign.list_actions(viewer, false)?;
        require!(is_same, Campaign, "Campaigner::select_named changes which actions are legal");
        for listed in actions {
            let label = &listed.label;
            require!(viewer == Viewer::Gm || !listed.gm, Secrets, "players may {label}");
            for seed in (0..4).filter(|_| listed.needs.is_empty()) {
                let mut trial = campaign.clone();
                trial.generator = Seeded::new(seed);
                if let Err(error) = trial.act_before(viewer, &listed.action.read()?, None) {
                    require!(false, Campaign, "{label} is listed as ready, but refused: {error}");
                }
            }
        }
    }
    Ok(())
}

/// An action's report, or the campaign's refusal of it.
type ActionResult<S> = Result<Report<<S as Campaigner>::Event>, Refusal>;

/// Takes `action` in `campaign`, and checks its forecast, its pauses and its secrets.
fn check_action<S: Campaigner>(
    campaign: &mut Campaign<S>,
    action: &S::Action,
) -> Result<ActionResult<S>, Failure> {
    let before = campaign.clone();
    let [with_secrets, without_secrets] = [Viewer::Gm, Viewer::Players].map(|viewer| {
        before.known_to(viewer).into_owned().act_before(Viewer::Players, action, None).err()
    });
    require!(
        with_secrets == without_secrets,
        Secrets,
        "{action:?} meets {with_secrets:?}, but {without_secrets:?} if there are no secrets"
    );
    check_gm_operations(&before, action)?;
    if with_secrets.is_none() {
        check_pauses(&before, action)?;
    }
    let report = match campaign.act(action) {
        Ok(report) => report,
        refused => return Ok(refused),
    };

    let event_texts = Vec::from_iter(report.happened().map(ToString::to_string));
    let is_forecast = before.forecast(action, Viewer::Gm)?.values().any(|prospect| {
        report.outcome.as_ref().is_none_or(|outcome| *outcome == prospect.outcome)
            && prospect.events.iter().all(|event| event_texts.contains(event))
    });
    require!(is_forecast, Campaign, "the odds of {action:?} rule out {report}");

    let mut paused = before.clone();
    let mut progress = paused.begin(action.clone())?;
    while progress.need().is_some() {
        check_json_round_trip(&paused, Check::Saves)?;
        progress = paused.roll()?;
    }
    require!(
        paused.finish()? == report && paused == *campaign,
        Campaign,
        "pausing changes {action:?}"
    );

    let (open_log, view) = (report.log.open(), get_player_view(campaign, &report));
    for seed in (0..8).filter(|_| open_log.draws().count() < report.log.draws().count()) {
        let mut copy = before.clone();
        copy.generator = Seeded::new(seed);
        copy.advance(
            action.clone(),
            Feed::reusing(&open_log).then_rolling().with_standing_orders(),
            Viewer::Gm,
        )?;
        // A casting time that is rolled is not secret, so both copies must roll the same time.
        copy.generator = campaign.generator.clone();
        let other = copy.finish()?;
        let (original_view, other_view) = (report.for_player(), other.for_player());
        if original_view.outcome == other_view.outcome
            && other_view.log.answers() == open_log.answers()
        {
            require!(
                get_player_view(&copy, &other) == view,
                Secrets,
                "players can tell `{report}` from `{other}`"
            );
        }
    }
    Ok(Ok(report))
}

/// Checks that the players are refused an edit, an undo and, if it is the GM's, `action`.
fn check_gm_operations<S: Campaigner>(
    campaign: &Campaign<S>,
    action: &S::Action,
) -> Result<(), Failure> {
    let (mut trial, players) = (campaign.clone(), Viewer::Players);
    let mut refusals = alloc::vec![
        trial.before(players, |campaign| campaign.edit(|_| ())).err(),
        trial.before(players, Campaign::undo).err(),
    ];
    if S::is_the_gms(action) {
        refusals.push(trial.act_before(players, action, None).err());
        refusals.push(trial.before(players, |campaign| campaign.begin(action.clone())).err());
        refusals.push(trial.forecast(action, players).err());
    }
    let expected = players.ensure_gm().err();
    let is_fixed = refusals.iter().all(|refusal| *refusal == expected);
    require!(is_fixed, Secrets, "the GM's operations give the players {refusals:?}");
    Ok(())
}

/// Plays `action` roll by roll in front of the players, in the campaign and in a copy that has no
/// secrets. They must see the same at each pause, and after going back from it.
fn check_pauses<S: Campaigner>(campaign: &Campaign<S>, action: &S::Action) -> Result<(), Failure> {
    let players = Viewer::Players;
    let count_secret_draws = |campaign: &Campaign<S>| {
        let log = campaign.progress().map(|progress| progress.log).unwrap_or_default();
        log.draws().filter(|line| line.label.is_secret()).count()
    };
    let mut copies = [campaign.clone(), campaign.known_to(players).into_owned()];
    for copy in &mut copies {
        copy.before(players, |campaign| campaign.begin(action.clone()))?;
    }
    loop {
        let mut keeps_secret_rolls = true;
        let [with_secrets, without_secrets] = copies.clone().map(|mut copy| {
            let (view, secret_count) = (copy.for_player(), count_secret_draws(&copy));
            let refusal = copy.before(players, Campaign::back).err();
            keeps_secret_rolls &= count_secret_draws(&copy) >= secret_count;
            (view, refusal, copy.for_player())
        });
        require!(keeps_secret_rolls, Secrets, "going back in {action:?} discards a secret roll");
        require!(
            with_secrets == without_secrets,
            Secrets,
            "a pause in {action:?} shows {with_secrets:?}, but {without_secrets:?} if there are no secrets"
        );
        check_json_round_trip(&copies[0], Check::Saves)?;
        if copies[1].progress().is_none_or(|progress| progress.need().is_none()) {
            return Ok(());
        }
        for copy in &mut copies {
            copy.before(players, Campaign::roll)?;
        }
    }
}

/// Returns everything that the players can see after an action, for comparison.
fn get_player_view<S: Campaigner, E: Event>(
    campaign: &Campaign<S>,
    report: &Report<E>,
) -> impl PartialEq + use<S, E> {
    (campaign.for_player(), report.for_player(), campaign.journal(Viewer::Players))
}

/// Advances the clock by `span`, and checks that two shorter waits have the same effect.
fn check_wait<S: Campaigner>(
    campaign: &mut Campaign<S>,
    span: Span,
) -> Result<Report<S::Event>, Failure> {
    let mut split = campaign.clone();
    let report = campaign.pass_time(span)?;
    let minutes = span.in_minutes() as u32;
    let mut events = Vec::new();
    for part in [minutes / 3, minutes - minutes / 3] {
        events.extend(split.pass_time(Span::minutes(part))?.events);
    }
    require!(
        events == report.events && split == *campaign,
        Campaign,
        "{span} differs in two parts"
    );
    Ok(report)
}
