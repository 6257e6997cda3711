//! The engine's own merge table is kept only while it is faster than `indexmap`.

use std::hint::black_box;

use indexmap::IndexMap;
use rules_core::engine::driver::Rows;
use rustc_hash::FxBuildHasher;
use summon_benches::Suite;

pub fn bench_merging(suite: &mut Suite) {
    // Keys like a binding's: each state is reached by several paths.
    for (state_count, depth) in [(22, 12), (400, 100)] {
        let paths =
            (0..state_count).flat_map(|state| (0..depth).map(move |damage| (state, damage)));
        let keys: Vec<(i32, i32)> = paths
            .flat_map(|(state, damage)| (1..=3).map(move |increment| (state, damage + increment)))
            .collect();
        let run_summon = || {
            let mut rows = Rows::default();
            black_box(&keys).iter().for_each(|key| rows.add(*key, 1_u128));
            rows
        };
        let run_peer = || {
            let mut rows = IndexMap::<_, u128, FxBuildHasher>::default();
            black_box(&keys).iter().for_each(|key| *rows.entry(*key).or_default() += 1);
            rows
        };
        assert_eq!(run_peer().len(), (state_count * (depth + 2)) as usize);
        let workload = format!("Merge {} paths", keys.len());
        suite.measure(&workload, "Summon", run_summon);
        suite.measure(&workload, "indexmap", run_peer);
    }
}
