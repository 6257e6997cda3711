//! The dispatch of the calls that both modules have.

use rules_core::{
    Refusal,
    runtime::{Input, Registry, Serial, ask::*},
};
use serde::Deserialize;
use serde_json::Value;

use crate::{
    job::{Job, format_prompt},
    messages,
};

/// Asks for a scenario in canonical spelling, with every default filled in.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ReadRequest {
    subject: Subject,
}

/// The text of a scenario file, by format.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum ScenarioFile {
    Toml(String),
    Json(String),
}

/// Executes a `job` whose call needs no campaigns or scripts, and refuses any other.
pub fn dispatch_job(job: &Job, registry: &Registry) -> Result<Value, Refusal> {
    let get_about_field = |field: &str| {
        job.execute_and_amend::<AboutRequest>(registry, &|_, answer| {
            answer.get_mut("json").into_iter().for_each(|about| *about = about[field].take());
        })
    };
    match &*job.question.call {
        "list" => job.execute::<ListRequest>(registry),
        "about" => job.execute::<AboutRequest>(registry),
        "rulings" => get_about_field("rulings"),
        "example" => job.render_data(
            job.parse_request::<AboutRequest>(registry)?
                .ask(registry, &Serial)?
                .accepted_example()?,
        ),
        "schema" => get_about_field("schema"),
        "read" => job.render_data(
            &job.parse_request::<ReadRequest>(registry)?.subject.prepare(registry)?.scenario(),
        ),
        "read-file" => {
            let scenario = match job.parse_request(registry)? {
                ScenarioFile::Toml(text) => Input::from_toml(&text),
                ScenarioFile::Json(text) => Input::from_json(&text),
            };
            job.render_data(&registry.prepare(&scenario?)?.scenario())
        }
        "answers" => job.render_data(&job.parse_request::<Value>(registry)?["dice"]),
        "odds" => job.execute::<OddsRequest>(registry),
        "best" => job.execute::<BestRequest>(registry),
        "compare" => job.execute::<CompareRequest>(registry),
        "sweep" => job.execute::<SweepRequest>(registry),
        "solve" => job.execute::<SolveRequest>(registry),
        "play" => job.execute_and_amend::<PlayRequest>(registry, &|reply, answer| {
            if let PlayReply::Needs { log, need, .. } = reply {
                answer["prompt"] = format_prompt(log, Some(need));
            }
        }),
        call => Err(messages::unknown_call("call", call)),
    }
}
