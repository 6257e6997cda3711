//! Integration tests that use all the crates together.

mod actions_and_undo;
mod allocation;
mod best;
mod careers;
mod forecasts;
mod formats;
mod hostile;
mod house_rules;
mod known_answers;
mod large_rosters;
mod log_keys;
mod manual;
mod overrides;
mod pauses;
mod requests;
mod saves;
mod searches;
mod stories;
mod sweeps;
