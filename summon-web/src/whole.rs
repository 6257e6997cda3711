//! The whole module, with campaigns and scripts.

use rules_core::{
    Refusal,
    conformance::CheckRequest,
    runtime::{Serial, ask::*},
};
use ruleset_runequest::build::DemonRequest;
use ruleset_script::{GALLERY, Script};
use serde_json::{Map, Value};
use summon_report::pages;

use crate::{
    calls,
    job::{Job, format_prompt},
};

/// Executes `job` on the built-in games and the job's own scripts.
pub fn dispatch_job(job: &Job) -> Result<Value, Refusal> {
    let registry = &mut summon_rules::built_in();
    for (name, source) in &job.question.scripts {
        registry.add_rulebook(Script::new(name, source)?);
    }
    match &*job.question.call {
        "roll" => job.execute::<RollRequest>(registry),
        "career" => job.execute::<CareerRequest>(registry),
        "check" => job.execute::<CheckRequest>(registry),
        "start" => job.execute::<StartRequest>(registry),
        "campaign" => job.execute_and_amend::<CampaignRequest>(registry, &|reply, answer| {
            if let News::Shown(Shown { pending: Some(Paused { log, need }), .. }) = &reply.news {
                answer["prompt"] = format_prompt(log, need.as_ref());
            }
        }),
        "bestiary" => {
            let creatures =
                job.parse_request::<BestiaryRequest>(registry)?.ask(registry, &Serial)?;
            job.render_reply(&creatures, &|| Ok(pages::build_bestiary_page(&creatures)))
        }
        "demon" => {
            let demon = job.parse_request::<DemonRequest>(registry)?.ask(registry, &Serial)?;
            job.render_reply(&demon, &|| Ok(pages::build_prose_page(&demon.stat_block)))
        }
        "gallery" => job.render_data(&Map::from_iter(
            GALLERY.iter().map(|&(name, source)| (name.into(), source.into())),
        )),
        _ => calls::dispatch_job(job, registry),
    }
}
