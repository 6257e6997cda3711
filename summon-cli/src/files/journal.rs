//! Writing a file in place, and recovering from a write that was interrupted.
//!
//! The journal is a temporary file: a line with two lengths, the old contents and the new.

use std::{
    fs::{self, File},
    io::{self, Seek, SeekFrom, Write},
    path::Path,
};

use super::temporary;

/// JSON allows trailing spaces, so a save is valid before and after each system call of a write.
const PADDING: u8 = b' ';
/// An interrupted write leaves each aligned block of this size either old or new.
const SECTOR_SIZE: usize = 512;

pub fn encode_journal(old: &[u8], new: &[u8]) -> Vec<u8> {
    [format!("{} {}\n", old.len(), new.len()).as_bytes(), old, new].concat()
}

/// The old and new contents, unless `journal` is incomplete or is another kind of file.
fn decode_journal(journal: &[u8]) -> Option<(&[u8], &[u8])> {
    let (header, body) = journal.split_at(journal.iter().position(|byte| *byte == b'\n')? + 1);
    let (old_length, new_length) = str::from_utf8(header).ok()?.trim_end().split_once(' ')?;
    let (old, new) = body.split_at_checked(old_length.parse().ok()?)?;
    (new_length.parse() == Ok(new.len())).then_some((old, new))
}

fn pad(contents: &[u8], length: usize) -> Vec<u8> {
    let mut padded = contents.to_vec();
    padded.resize(length, PADDING);
    padded
}

/// Changes the contents of `file` from `old` to `new`. After an error, it restores `old`.
pub fn overwrite(mut file: &File, old: &[u8], new: &[u8]) -> io::Result<()> {
    let length = old.len().max(new.len());
    let mut write_at = |offset: usize, bytes: &[u8]| {
        file.seek(SeekFrom::Start(offset as u64))?;
        file.write_all(bytes).map(|()| file)
    };
    let truncate = |file: &File, length: usize| {
        file.set_len(length as u64)?;
        file.sync_all()
    };
    // The file grows first, so that a full disk is detected before any old byte is overwritten.
    let result = write_at(old.len(), &pad(&[], length - old.len()))
        .and_then(|_| write_at(0, &pad(new, length)))
        .and_then(|file| {
            // A truncation must not reach the disk before the data.
            file.sync_data()?;
            truncate(file, new.len())
        });
    if result.is_err() {
        _ = write_at(0, old);
        _ = truncate(file, old.len());
    }
    result
}

/// The contents that an interrupted write meant to leave in `target`, if `current` is its partial
/// result. A file that is intact, or has been edited since, gives `None`.
pub fn recover_contents(target: &Path, current: &[u8]) -> Option<Vec<u8>> {
    temporary::list_paths(target).filter(|path| path.is_file()).find_map(|path| {
        let journal = fs::read(path).ok()?;
        let (old, new) = decode_journal(&journal)?;
        is_torn(current, old, new).then(|| new.to_vec())
    })
}

/// Whether `current` mixes sectors of `old` with sectors of `new`.
fn is_torn(current: &[u8], old: &[u8], new: &[u8]) -> bool {
    let length = old.len().max(new.len());
    if current.len() != length {
        return false;
    }
    let (old, new) = (pad(old, length), pad(new, length));
    let mut sectors =
        current.chunks(SECTOR_SIZE).zip(old.chunks(SECTOR_SIZE).zip(new.chunks(SECTOR_SIZE)));
    current != old
        && current != new
        && sectors.all(|(sector, (old, new))| sector == old || sector == new)
}
