//! Campaigns: a summoner, their demons, a clock and a generator, changed one action at a time.

mod campaigner;
mod forecast;
mod history;
mod journal;
pub mod messages;
mod migration;
mod passage;
mod patch;
mod pause;
mod report;
mod save;
mod secrets;
mod snapshot;
mod stage;
mod state;
mod time;
mod undo;

pub use self::{
    campaigner::{Campaigner, NameList, clone_named},
    history::{MAX_JOURNAL, MAX_UNDO},
    journal::{Entry, Journal},
    migration::Added,
    passage::{Dated, Passage, ensure_recovering},
    report::{Event, PlayerCampaign, PlayerPending, PlayerReport, Prospect, Report},
    save::SAVE_VERSION,
    stage::{Halt, Stage},
    state::Campaign,
    time::{Clock, Span, TimeOfDay},
};
#[cfg(feature = "runtime")]
pub(crate) use self::{
    forecast::{results, results_of_each},
    migration::SchemaVersion,
    save::{SaveLoader, check_version, get_schema_version},
};
