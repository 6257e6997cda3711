//! The module that the workbench loads first. It omits campaigns and scripts to be small.

use rules_core::Refusal;
use serde_json::Value;

use crate::{calls, job::Job, messages};

/// Executes `job` on the built-in rituals.
pub fn dispatch_job(job: &Job) -> Result<Value, Refusal> {
    rules_core::ensure!(job.question.scripts.is_empty(), messages::scripts_unsupported("scripts"));
    calls::dispatch_job(job, &summon_rules::built_in_rituals())
}
