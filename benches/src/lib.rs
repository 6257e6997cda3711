//! Runs workloads under criterion, and prints one table of medians and ratios.

use std::{fs, hint::black_box, path::PathBuf, time::Duration};

use criterion::Criterion;

/// One run of the benchmarks, and the rows of its report.
pub struct Suite {
    criterion: Criterion,
    directory: PathBuf,
    rows: Vec<Row>,
}

/// One implementation of a workload.
struct Row {
    workload: String,
    variant: String,
    /// Its time, if criterion did not measure it.
    external_time: Option<Duration>,
}

impl Suite {
    /// Creates a suite that keeps criterion's files in `directory`, which it empties first so that every
    /// ratio comes from this run.
    pub fn new(directory: PathBuf) -> Self {
        let _ = fs::remove_dir_all(&directory);
        let criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(200))
            .measurement_time(Duration::from_millis(800))
            .sample_size(20)
            .nresamples(2000)
            .output_directory(&directory)
            .configure_from_args();
        Self { criterion, directory, rows: Vec::new() }
    }

    /// Times `work`, one variant of `workload`. A workload's first variant is its baseline.
    pub fn measure<T>(&mut self, workload: &str, variant: &str, mut work: impl FnMut() -> T) {
        // The index identifies criterion's output directory, whose name is a mangled `id`.
        let id = format!("{:03} {workload}, {variant}", self.rows.len());
        self.criterion.bench_function(&id, |bencher| bencher.iter(|| black_box(work())));
        self.rows.push(Row {
            workload: workload.into(),
            variant: variant.into(),
            external_time: None,
        });
    }

    /// Adds a variant whose `time` was measured in another process.
    pub fn add_measurement(&mut self, workload: &str, variant: &str, time: Duration) {
        self.rows.push(Row {
            workload: workload.into(),
            variant: variant.into(),
            external_time: Some(time),
        });
    }

    /// Prints the table, in Markdown.
    pub fn print_report(self) {
        println!("\n| Workload | Variant | Median | Ratio to baseline |\n|---|---|--:|--:|");
        let mut baseline = ("", 0.0);
        for (index, Row { workload, variant, external_time }) in self.rows.iter().enumerate() {
            let external_time = external_time.map(|time| time.as_nanos() as f64);
            let Some(nanoseconds) = external_time.or(self.read_median(index)) else { continue };
            if baseline.0 == workload {
                println!(
                    "| | {variant} | {} | {:.2}x |",
                    format_duration(nanoseconds),
                    nanoseconds / baseline.1
                );
            } else {
                println!("| {workload} | {variant} | {} | |", format_duration(nanoseconds));
                baseline = (workload, nanoseconds);
            }
        }
    }

    /// Reads criterion's median for the row at `index`, in nanoseconds. `None` if it did not run.
    fn read_median(&self, index: usize) -> Option<f64> {
        let mut directories = fs::read_dir(&self.directory).ok()?.flatten();
        let directory = directories.find(|entry| {
            entry.file_name().to_string_lossy().starts_with(&format!("{index:03} "))
        })?;
        let estimates = fs::read(directory.path().join("new/estimates.json")).ok()?;
        serde_json::from_slice::<serde_json::Value>(&estimates).ok()?["median"]["point_estimate"]
            .as_f64()
    }
}

fn format_duration(nanoseconds: f64) -> String {
    match nanoseconds {
        ..1e3 => format!("{nanoseconds:.1} ns"),
        ..1e6 => format!("{:.2} µs", nanoseconds / 1e3),
        _ => format!("{:.2} ms", nanoseconds / 1e6),
    }
}
