//! File input and output. A write is all or nothing, and a read never sees part of one.

mod attributes;
mod journal;
mod lock;
mod target;
mod temporary;

use std::{
    fs::{self, File},
    io::{self, Read, Seek},
    path::Path,
};

use clap::ValueEnum;
use rules_core::{
    Code, Refusal,
    runtime::{Input, MAX_FILE},
};

pub use self::{attributes::Access, target::Target};
use crate::{args::InputFormat, messages};

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Detects the format of the file at `path` from its extension.
pub fn detect_format(path: &Path) -> Option<InputFormat> {
    InputFormat::from_str(path.extension()?.to_str()?, true).ok()
}

/// Converts an I/O `error` on the file `path`.
pub fn to_refusal(path: &Path, error: io::Error) -> Refusal {
    match error.kind() {
        io::ErrorKind::WouldBlock => messages::file_locked("").at(path.display()),
        _ => Refusal::new(Code::Io, "", error).at(path.display()),
    }
}

/// Reads the text file at `path`, as of its last complete write.
pub fn read_file(path: &Path) -> Result<String, Refusal> {
    decode_text(&read_snapshot(path).map_err(|error| to_refusal(path, error))?, path)
}

/// Reads the text in the stream `source`, which errors call `path`.
pub fn read_stream(source: impl Read, path: &Path) -> Result<String, Refusal> {
    decode_text(&read_limited(source).map_err(|error| to_refusal(path, error))?, path)
}

/// Creates or replaces the file at `path`. After an error, any old file is unchanged.
pub fn write_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    let target = match fs::metadata(path) {
        // A pipe or device has no contents to preserve.
        Ok(metadata) if !metadata.is_file() => return fs::write(path, contents),
        Ok(_) => Target::lock(path)?,
        Err(_) => Target::create(path, Access::Default)?,
    };
    match target.stage(contents) {
        Ok(staged) => staged.commit(),
        // A writable file in a read-only directory can have no temporary file.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            target.overwrite(contents).unwrap_or(Err(error))
        }
        Err(error) => Err(error),
    }
}

/// Reads the bytes at `path`, as of its last complete write.
fn read_snapshot(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let first_read = read_limited(&file);
    let Some(path) = path.canonicalize().ok().filter(|path| path.is_file()) else {
        return first_read;
    };
    let reread = || (&file).rewind().and_then(|()| read_limited(&file));
    // A write in place that overlapped `first_read` either still has its journal, or has since
    // changed the contents. So a read needs the lock only while a write is staged.
    if let Ok(contents) = first_read
        && !temporary::list_paths(&path).any(|path| path.exists())
        && reread().is_ok_and(|second_read| second_read == contents)
    {
        return Ok(contents);
    }
    lock::acquire_lock(|| file.try_lock_shared())?;
    let contents = reread()?;
    Ok(journal::recover_contents(&path, &contents).unwrap_or(contents))
}

/// Reads at most one byte more than [`MAX_FILE`].
fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Decodes the `bytes` of the file `path`: UTF-8, or UTF-16 with a byte order mark.
pub fn decode_text(bytes: &[u8], path: &Path) -> Result<String, Refusal> {
    Input::decode_text(bytes).map_err(|error| error.at(path.display()))
}
