//! Playing a rule with typed dice: the [`Need`] at which it pauses, the [`Answer`] that a person
//! gives, and the [`Progress`] of the run.

mod input;
mod need;
mod progress;

pub(crate) use self::need::format_options;
pub use self::{
    input::Answer,
    need::{Need, Options},
    progress::{Progress, Status},
};
