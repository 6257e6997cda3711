//! Exclusive locking and atomic replacement of a save file.

use std::path::Path;

use rules_core::{Refusal, ensure};

use crate::{
    files::{self, Access, Target, to_refusal},
    messages,
};

/// A save that no other command can change until this is dropped.
pub struct LockedSave<'a> {
    /// The path as the user typed it, for error messages.
    path: &'a Path,
    target: Target,
}

impl<'a> LockedSave<'a> {
    /// Prepares to create a save at `path`, which must not exist.
    pub fn create_new(path: &'a Path) -> Result<Self, Refusal> {
        reject_standard_input(path)?;
        ensure!(path.symlink_metadata().is_err(), messages::save_exists("").at(path.display()));
        let target =
            Target::create(path, Access::Private).map_err(|error| to_refusal(path, error))?;
        Ok(Self { path, target })
    }

    /// Waits for the lock on a save, and returns its text too.
    pub fn lock(path: &'a Path) -> Result<(Self, String), Refusal> {
        reject_standard_input(path)?;
        // The system would let root open it for writing.
        if path.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err(messages::read_only_save("").at(path.display()));
        }
        let target = Target::lock(path).map_err(|error| to_refusal(path, error))?;
        let text = files::decode_text(target.get_contents(), path)?;
        Ok((Self { path, target }, text))
    }

    /// Stages `save`, runs `report`, and then commits. After any error the old save is unchanged.
    pub fn replace<E: From<Refusal>>(
        self,
        save: &str,
        report: impl FnOnce() -> Result<(), E>,
    ) -> Result<(), E> {
        let contents = format!("{save}\n");
        let staged =
            self.target.stage(contents.as_bytes()).map_err(|error| to_refusal(self.path, error))?;
        report()?;
        Ok(staged.commit().map_err(|error| to_refusal(self.path, error))?)
    }
}

fn reject_standard_input(path: &Path) -> Result<(), Refusal> {
    ensure!(
        !files::is_standard_input(path),
        messages::save_from_standard_input("").at(path.display())
    );
    Ok(())
}
