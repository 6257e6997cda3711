//! The executor that long requests use for parallelism and progress reports.

use alloc::vec::Vec;

/// An executor of independent jobs, such as a thread pool or [`Serial`].
pub trait Workers {
    /// Calls `job` with each index in `0..count`, and returns the results in index order.
    fn map<T: Send>(&self, count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T>;

    /// Receives the progress of a task that is not a single call of [`map`](Self::map):
    /// `completed` of `total` rolls or points.
    fn progress(&self, completed: u64, total: u64) {
        let _ = (completed, total);
    }
}

/// Runs jobs one after another on the calling thread.
#[derive(Clone, Copy, Debug, Default)]
pub struct Serial;

impl Workers for Serial {
    fn map<T: Send>(&self, count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
        (0..count).map(job).collect()
    }
}
