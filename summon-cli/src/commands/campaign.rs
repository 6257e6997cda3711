//! The `campaign` subcommands.

use rules_core::{
    Clock, Span,
    runtime::{
        Update,
        ask::{CampaignCall, CampaignReply, StartRequest},
    },
};
use summon_report::pages;

use crate::{
    args::{Campaign, WaitDuration},
    context::{CommandContext, resolve_seed, select_viewer},
    error::CommandError,
    save_file::LockedSave,
};

pub fn run_command(
    context: &mut CommandContext<'_>,
    command: Campaign,
) -> Result<(), CommandError> {
    let (save, call) = match command {
        Campaign::Start(args) => {
            let clock = Clock::new(args.at.unwrap_or(args.sunrise), args.sunrise, args.sunset)?;
            let (lock, seed) = (LockedSave::create_new(&args.save)?, resolve_seed(args.seed)?);
            let request =
                StartRequest { subject: context.load_subject(&args.source)?, seed, clock };
            let reply = context.execute(&request)?;
            return report_and_commit(context, Some(lock), reply);
        }
        Campaign::Show(save) => (save, CampaignCall::Show),
        Campaign::Actions(save) => (save, CampaignCall::Actions),
        Campaign::Journal(save) => (save, CampaignCall::Journal),
        Campaign::Undo(save) => (save, CampaignCall::Make(Update::Undo)),
        Campaign::Odds { save, action } => {
            (save, CampaignCall::Odds(Some(context.parse_action(&action)?)))
        }
        Campaign::Edit { save, changes } => (save, CampaignCall::Make(Update::Edit(changes))),
        Campaign::Act { save, action, dice } => {
            let (action, dice) = (context.parse_action(&action)?, dice.map(|dice| dice.0));
            (save, CampaignCall::Make(Update::Act { action, dice }))
        }
        Campaign::Finish(save) => (save, CampaignCall::Make(Update::Finish)),
        Campaign::Cancel(save) => (save, CampaignCall::Make(Update::Cancel)),
        Campaign::Wait { save, span: WaitDuration { days, hours, minutes, until } } => {
            let parts = [days.map(Span::days), hours.map(Span::hours), minutes.map(Span::minutes)];
            let span = parts.into_iter().flatten().fold(Span::default(), Span::plus);
            (save, CampaignCall::Make(until.map_or(Update::Wait(span), Update::WaitUntil)))
        }
    };
    let (lock, reply) = context.execute_on_save(&save.path, call, select_viewer(save.player))?;
    report_and_commit(context, lock, reply)
}

/// Writes the reply's `news`, and then commits any new `save`. In that order, an output error
/// leaves the save unchanged.
fn report_and_commit(
    context: &mut CommandContext<'_>,
    lock: Option<LockedSave<'_>>,
    CampaignReply { save, news }: CampaignReply,
) -> Result<(), CommandError> {
    let mut report = || {
        let result = context
            .write_reply(&news, || pages::build_campaign_page(&news))
            .and_then(|()| Ok(context.output.flush()?));
        result.or_else(|error| if error.is_broken_pipe() { Ok(()) } else { Err(error) })
    };
    match lock.zip(save) {
        Some((lock, save)) => lock.replace(&save, report),
        None => report(),
    }
}
