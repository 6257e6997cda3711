//! The interactive prompts of the `play` command.

mod campaign;
mod prompt;
mod ritual;

pub use self::{campaign::play_campaign, prompt::Prompt, ritual::play_ritual};
