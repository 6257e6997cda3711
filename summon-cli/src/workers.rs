//! A thread pool for long requests, with a progress bar at a terminal.

use std::{
    io::IsTerminal,
    sync::{
        LazyLock,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};
use rules_core::runtime::{Serial, Workers};

/// `None` if threads cannot be spawned. Stacks are 8 MiB, because a script's step allocates a new
/// stack if its thread's is small.
static POOL: LazyLock<Option<ThreadPool>> =
    LazyLock::new(|| ThreadPoolBuilder::new().stack_size(8 << 20).build().ok());

/// How long work runs before the progress bar appears.
const PROGRESS_DELAY: Duration = Duration::from_millis(700);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// Runs jobs on all cores, and counts them on any progress bar.
#[derive(Default)]
pub struct ParallelWorkers {
    /// `None` if standard error is not a terminal.
    bar: Option<ProgressBar>,
    /// Whether the request has called [`Workers::progress`].
    has_explicit_progress: AtomicBool,
}

impl ParallelWorkers {
    /// Runs `work`. After [`PROGRESS_DELAY`], a terminal shows its progress.
    pub fn run_with_progress<T>(work: impl FnOnce(&Self) -> T) -> T {
        if !std::io::stderr().is_terminal() {
            return work(&Self::default());
        }
        let (bar, (sender, receiver)) = (ProgressBar::hidden(), mpsc::channel::<()>());
        let workers = Self { bar: Some(bar.clone()), ..Self::default() };
        thread::scope(|scope| {
            scope.spawn(move || {
                let is_running_after = |timeout| {
                    receiver.recv_timeout(timeout) == Err(mpsc::RecvTimeoutError::Timeout)
                };
                if !is_running_after(PROGRESS_DELAY) {
                    return;
                }
                bar.set_draw_target(ProgressDrawTarget::stderr());
                while is_running_after(REDRAW_INTERVAL) {
                    let template = match bar.length() {
                        Some(_) => "{spinner} {wide_bar} {percent}%, {elapsed}",
                        None => "{spinner} working, {elapsed}",
                    };
                    ProgressStyle::with_template(template)
                        .into_iter()
                        .for_each(|style| bar.set_style(style));
                    bar.tick();
                }
                bar.finish_and_clear();
            });
            // Dropping the sender stops the drawing thread, even if `work` panics.
            let _sender = sender;
            work(&workers)
        })
    }
}

impl Workers for ParallelWorkers {
    fn map<T: Send>(&self, count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
        // A request that reports its own progress calls this once per batch, so do not count jobs.
        let bar = self.bar.as_ref().filter(|_| !self.has_explicit_progress.load(Relaxed));
        bar.iter().for_each(|bar| set_progress(bar, 0, count as u64));
        let run_and_count = |index| {
            let result = job(index);
            bar.iter().for_each(|bar| bar.inc(1));
            result
        };
        match POOL.as_ref() {
            Some(pool) => pool.install(|| {
                (0..count).into_par_iter().with_max_len(8).map(run_and_count).collect()
            }),
            None => Serial.map(count, run_and_count),
        }
    }

    fn progress(&self, done: u64, total: u64) {
        self.has_explicit_progress.store(true, Relaxed);
        self.bar.iter().for_each(|bar| set_progress(bar, done, total));
    }
}

fn set_progress(bar: &ProgressBar, done: u64, total: u64) {
    bar.set_length(total);
    bar.set_position(done);
}
