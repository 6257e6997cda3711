//! All-or-nothing writes that preserve a file's owner, group, mode and links.
//!
//! The new contents go to a temporary file, which is renamed over the target if it could be given
//! the same attributes. Otherwise, as when another user owns the target, the temporary file is a
//! journal and the target is written in place.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{self, Path, PathBuf},
};

use rules_core::runtime::MAX_FILE;

use super::{
    attributes::{Access, copy_attributes},
    journal::{self, encode_journal, recover_contents},
    lock,
    temporary::TemporaryFile,
};

/// A file that is about to be written.
pub struct Target {
    /// Absolute, with symbolic links resolved.
    path: PathBuf,
    state: State,
}

enum State {
    Absent(Access),
    /// Open for writing and exclusively locked.
    Locked {
        file: File,
        contents: Vec<u8>,
    },
}

/// A write that is on disk beside its target. Dropping it leaves the target unchanged.
pub struct StagedWrite<'a> {
    path: &'a Path,
    temporary: TemporaryFile,
    method: Method<'a>,
}

enum Method<'a> {
    Create,
    Rename,
    InPlace { file: &'a File, old: &'a [u8], new: &'a [u8] },
}

impl Target {
    /// A file that must not exist when the write is committed.
    pub fn create(path: &Path, access: Access) -> io::Result<Self> {
        let mut path = path::absolute(path)?;
        // Follow dangling links. `metadata` reports a cycle as an error other than `NotFound`.
        while path.metadata().is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
            && let Ok(destination) = fs::read_link(&path)
        {
            path.pop();
            path.push(destination);
        }
        Ok(Self { path, state: State::Absent(access) })
    }

    /// Locks and reads an existing file, which this user must be allowed to write. Completes any
    /// write to it that was interrupted.
    pub fn lock(path: &Path) -> io::Result<Self> {
        let path = path.canonicalize()?;
        let file = loop {
            let file = File::options().read(true).write(true).open(&path)?;
            if !file.metadata()?.is_file() {
                return Err(io::Error::other("is not a regular file"));
            }
            lock::acquire_lock(|| file.try_lock())?;
            if lock::is_linked_at(&file, &path)? {
                break file;
            }
        };
        // Charts can be larger than the files that are read, so this limit only bounds memory.
        let (mut contents, max_length) = (Vec::new(), 16 * MAX_FILE);
        if (&file).take(max_length as u64 + 1).read_to_end(&mut contents)? > max_length {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        if let Some(recovered) = recover_contents(&path, &contents) {
            journal::overwrite(&file, &contents, &recovered)?;
            contents = recovered;
        }
        Ok(Self { path, state: State::Locked { file, contents } })
    }

    /// The current contents, which are empty for a new file.
    pub fn get_contents(&self) -> &[u8] {
        match &self.state {
            State::Absent(_) => &[],
            State::Locked { contents, .. } => contents,
        }
    }

    /// Writes `new` to a temporary file, and syncs it.
    pub fn stage<'a>(&'a self, new: &'a [u8]) -> io::Result<StagedWrite<'a>> {
        let (mut temporary, method) = match &self.state {
            State::Absent(access) => (TemporaryFile::create(&self.path, *access)?, Method::Create),
            State::Locked { file, contents } => {
                let temporary = TemporaryFile::create(&self.path, Access::Private)?;
                match copy_attributes(file, &temporary.file)? {
                    true => (temporary, Method::Rename),
                    false => (temporary, Method::InPlace { file, old: contents, new }),
                }
            }
        };
        match method {
            Method::InPlace { old, .. } => temporary.file.write_all(&encode_journal(old, new))?,
            Method::Create | Method::Rename => temporary.file.write_all(new)?,
        }
        temporary.file.sync_all()?;
        Ok(StagedWrite { path: &self.path, temporary, method })
    }

    /// Writes `new` in place with no journal: safe from errors, but not from a crash. Returns
    /// `None` for a file that does not exist.
    pub fn overwrite(&self, new: &[u8]) -> Option<io::Result<()>> {
        let State::Locked { file, contents } = &self.state else { return None };
        Some(journal::overwrite(file, contents, new))
    }
}

impl StagedWrite<'_> {
    /// Changes the target. After an error, it is unchanged.
    pub fn commit(self) -> io::Result<()> {
        let Self { path, temporary, method } = self;
        match method {
            Method::Create => temporary.path.persist_noclobber(path)?,
            Method::Rename => temporary.path.persist(path)?,
            Method::InPlace { file, old, new } => {
                sync_directory(path);
                journal::overwrite(file, old, new)?;
                drop(temporary);
            }
        }
        sync_directory(path);
        Ok(())
    }
}

/// Makes the directory entries beside `path` durable. Errors are ignored: Windows and some file
/// systems cannot sync a directory, and a failure must not be reported once the target has changed.
fn sync_directory(path: &Path) {
    _ = path.parent().map(|directory| File::open(directory)?.sync_all());
}
