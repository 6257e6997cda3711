//! File locks, which the operating system releases when their process ends.

use std::{
    fs::{File, TryLockError},
    io,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use same_file::Handle;

const LOCK_TIMEOUT: Duration = Duration::from_secs(12);
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// Calls `try_lock` until it succeeds. Fails with `WouldBlock` after [`LOCK_TIMEOUT`].
pub fn acquire_lock(try_lock: impl Fn() -> Result<(), TryLockError>) -> io::Result<()> {
    let start = Instant::now();
    loop {
        match try_lock() {
            Err(TryLockError::WouldBlock) if start.elapsed() < LOCK_TIMEOUT => {
                thread::sleep(POLL_INTERVAL);
            }
            result => return Ok(result?),
        }
    }
}

/// Whether `path` still names `file`. The previous lock holder may have replaced or removed it.
pub fn is_linked_at(file: &File, path: &Path) -> io::Result<bool> {
    match Handle::from_path(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        handle => Ok(handle? == Handle::from_file(file.try_clone()?)?),
    }
}
