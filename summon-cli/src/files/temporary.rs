//! Temporary files beside a target file.
//!
//! Their names are fixed, so that the next write finds those of a killed process. A live process
//! holds a lock on its own.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use super::{
    attributes::{Access, set_creation_mode},
    lock::is_linked_at,
};

/// Names for one target. More than one is used only by concurrent commands that create it, or in a
/// sticky directory, where one user cannot remove another's stale file.
const NAME_COUNT: usize = 16;
/// The bytes of the target's name that are used, so that the whole fits in 255.
const MAX_STEM_LENGTH: usize = 200;

/// A locked file that is removed on drop.
pub struct TemporaryFile {
    // Declared first, so that the file is removed while it is still locked.
    pub path: TempPath,
    pub file: File,
}

/// Every path that a temporary file for `target` can have.
pub fn list_paths(target: &Path) -> impl Iterator<Item = PathBuf> {
    let mut stem = target.file_name().unwrap_or_default().to_string_lossy().into_owned();
    stem.truncate(stem.floor_char_boundary(MAX_STEM_LENGTH));
    (0..NAME_COUNT).map(move |index| target.with_file_name(format!(".{stem}.summon-{index}.tmp")))
}

impl TemporaryFile {
    /// Removes the stale temporary files of `target`, and creates an empty one.
    pub fn create(target: &Path, access: Access) -> io::Result<Self> {
        list_paths(target).for_each(|path| _ = remove_if_stale(&path));
        let mut options = File::options();
        set_creation_mode(options.read(true).write(true).create_new(true), access);
        for path in list_paths(target) {
            let file = match options.open(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
                file => file?,
            };
            // Until it is locked, another process may remove it as stale.
            let is_contended = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
            if !is_contended && is_linked_at(&file, &path)? {
                return Ok(Self { path: TempPath::try_from_path(path)?, file });
            }
        }
        Err(io::ErrorKind::WouldBlock.into())
    }
}

fn remove_if_stale(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata()?.is_file() {
        return Ok(());
    }
    match File::open(path) {
        // Another user's process was killed before it had set the file's permissions.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => fs::remove_file(path),
        file => {
            let file = file?;
            file.try_lock()?;
            if is_linked_at(&file, path)? { fs::remove_file(path) } else { Ok(()) }
        }
    }
}
