//! Summon's requests and pages as one function from JSON to JSON, and the command's text decoder,
//! for its JavaScript package and its workbench. It keeps no state between calls.

mod calls;
mod job;
pub mod messages;
#[cfg_attr(feature = "whole", path = "whole.rs")]
#[cfg_attr(not(feature = "whole"), path = "light.rs")]
mod module;
mod normalize;

use rules_core::{Refusal, runtime::Input};
use serde_json::{Value, json};

use crate::job::Job;

/// Executes a `job`, `{"question": {"call", "request", "scripts"}, "formats", "look"}`, and returns
/// `{"answered": {FORMAT: ...}}` or `{"refused": {"code", "place", "field", "message", "key",
/// "arguments"}}`.
#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
pub fn answer(job: &str) -> String {
    let job = serde_json::from_str::<Job>(job).map_err(|error| messages::invalid_job("", error));
    format_message(job.and_then(|job| module::dispatch_job(&job)))
}

/// Decodes a file's `bytes` as the command does, and returns `{"answered": {"json": TEXT}}` or a
/// refusal in the form that [`answer`] uses.
#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
pub fn decode_text(bytes: &[u8]) -> String {
    format_message(Input::decode_text(bytes).map(|text| json!({ "json": text })))
}

fn format_message(result: Result<Value, Refusal>) -> String {
    match result {
        Ok(answered) => format!(r#"{{"answered":{answered}}}"#),
        Err(refused) => json!({ "refused": refused }).to_string(),
    }
}
