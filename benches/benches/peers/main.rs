//! Summon against the fastest peers found. Each pair is first checked to give the same result.
//!
//! Peers' expressions are compiled and planned before timing starts. Summon's exact workloads
//! include building the procedure from its numeric inputs.

mod exact;
mod merging;
mod pools;
mod rolling;

use std::path::Path;

use ruleset_runequest::{Binding, Demon, Plan, Wizard, prelude::*};
use summon_benches::Suite;

const ATTRIBUTES: [i32; 3] = [14, 13, 15];

/// Prepares a RuneQuest binding: POW 19 and Wizardry 76 (26 in the contest) against a demon of
/// rank 2, for up to 7 attempts.
fn prepare_binding() -> Binding {
    let scenario = Scenario::new(Wizard::new(19, 76, 7), Demon::new(2), Plan::default());
    std::hint::black_box(scenario).prepare().unwrap()
}

fn main() {
    let mut suite = Suite::new(Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers"));
    exact::bench_quality_levels(&mut suite);
    exact::bench_binding(&mut suite);
    exact::bench_sums(&mut suite);
    pools::bench_pools(&mut suite);
    merging::bench_merging(&mut suite);
    rolling::bench_skill_check(&mut suite);
    rolling::bench_binding(&mut suite);
    suite.print_report();
}
