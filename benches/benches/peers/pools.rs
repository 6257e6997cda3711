//! Kept, counted and open-ended pools, each as a rule through the solver.

use std::{hint::black_box, process::Command, time::Duration};

use rules_core::{Dice, Odds, Procedure, Table, Throw, engine::OpenDice};
use summon_benches::Suite;

use crate::exact::{assert_floats_match, bench_xdy};

/// A pool of dice, and the rule that gives its result.
#[derive(Clone, Copy)]
struct Pool {
    kind: Kind,
    count: u32,
    sides: u32,
    /// By `kind`: the number of dice kept, the lowest face that hits, or the cap on the total.
    limit: i32,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Kept,
    Counted,
    Exploded,
}

impl Throw for Pool {
    type Output = i32;

    fn throw(&self, table: &mut impl Table) -> i32 {
        let Self { kind, count, sides, limit } = *self;
        let dice = Dice::new(count, sides, 0);
        match kind {
            Kind::Kept => table.roll("pool", dice.and_then(|dice| dice.keep_highest(limit as u32))),
            Kind::Counted => table.hits("pool", dice, limit),
            Kind::Exploded => table.roll_to("pool", dice.and_then(OpenDice::new), limit),
        }
    }
}

impl Pool {
    /// Returns the workload's name, and its programs for eurydice and for xdy.
    /// xdy has no open-ended dice.
    fn format_programs(self) -> (String, String, Option<String>) {
        let Self { kind, count, sides, limit } = self;
        match kind {
            Kind::Kept => (
                format!("{count}d{sides}kh{limit}"),
                format!("output [highest {limit} of {count}d{sides}]"),
                Some(format!("{count}D{sides} drop lowest {}", count as i32 - limit)),
            ),
            Kind::Counted => {
                let faces = Vec::from_iter((1..=sides as i32).map(|face| i32::from(face >= limit)));
                (
                    format!("{count}d{sides}, hits from {limit}"),
                    format!("output {count}d(d{sides} >= {limit})"),
                    Some(format!("{count}D{faces:?}")),
                )
            }
            Kind::Exploded => {
                let max_die_total = limit - count as i32 + 1;
                let depth =
                    format!("set \"explode depth\" to {}", max_die_total / sides as i32 + 1);
                let die = format!("[lowest of {max_die_total} and [explode d{sides}]]");
                let add = format!("TOTAL: [lowest of {limit} and TOTAL + DIE]");
                let program = format!(
                    "{depth}\nDIE: {die}\nTOTAL: 0\nloop N over {{1..{count}}} {{ {add} }}\noutput TOTAL"
                );
                (format!("{count}d{sides}! up to {limit}"), program, None)
            }
        }
    }

    /// Asserts that icepool gives `summon_result`, and returns its median time over 5 runs.
    fn measure_icepool(self, summon_result: &Odds<i32>) -> Duration {
        let Self { kind, count, sides, limit } = self;
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/icepool_rules.py");
        let arguments = format!("{kind:?} {count} {sides} {limit}").to_lowercase();
        let mut times = [(); 5].map(|()| {
            let output =
                Command::new("python3").arg(script).args(arguments.split(' ')).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            let (seconds, rows) = str::from_utf8(&output.stdout).unwrap().split_once('\n').unwrap();
            assert!(
                rows.lines()
                    .eq(summon_result.iter().map(|(total, chance)| format!("{total} {chance}")))
            );
            Duration::from_secs_f64(seconds.parse().unwrap())
        });
        times.sort();
        times[2]
    }
}

pub fn bench_pools(suite: &mut Suite) {
    use Kind::*;
    for (kind, count, sides, limit) in [
        (Kept, 4, 6, 3),
        (Kept, 20, 20, 10),
        (Counted, 12, 6, 5),
        (Counted, 100, 10, 8),
        (Exploded, 3, 6, 40),
        (Exploded, 20, 6, 150),
    ] {
        let pool = Pool { kind, count, sides, limit };
        let (summon_result, (workload, eurydice, xdy)) =
            (pool.odds().unwrap(), pool.format_programs());
        suite.measure(&workload, "Summon", || black_box(pool).odds().unwrap());
        xdy.inspect(|notation| bench_xdy(suite, &workload, notation, &summon_result));
        let program = eurydice_engine::Program::compile(eurydice).unwrap();
        let run_peer = || eurydice_engine::Engine::new().run_program(black_box(&program));
        assert_floats_match(&run_peer(), &summon_result);
        suite.measure(&workload, "eurydice_engine", run_peer);
        suite.add_measurement(&workload, "icepool", pool.measure_icepool(&summon_result));
    }
}
