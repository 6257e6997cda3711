//! A file's owner, group, mode and extended attributes, which include its access control list.

pub use self::platform::{copy_attributes, set_creation_mode};

/// Who may read a new file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Only its owner, on Unix.
    Private,
    /// Whoever the umask or the directory allows.
    Default,
}

#[cfg(unix)]
mod platform {
    use std::{
        collections::BTreeMap,
        ffi::OsString,
        fs::{File, OpenOptions},
        io,
        os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown},
    };

    use xattr::FileExt;

    use super::Access;

    pub fn set_creation_mode(options: &mut OpenOptions, access: Access) {
        options.mode(match access {
            Access::Private => 0o600,
            Access::Default => 0o666,
        });
    }

    /// Gives `copy` as many of the attributes of `original` as this user may set. Returns whether
    /// renaming `copy` over `original` would then preserve every attribute and hard link.
    pub fn copy_attributes(original: &File, copy: &File) -> io::Result<bool> {
        let (expected, expected_xattrs) = (original.metadata()?, read_xattrs(original));
        // Any of these may be denied. The comparison below detects that.
        _ = fchown(copy, None, Some(expected.gid()));
        _ = fchown(copy, Some(expected.uid()), None);
        for name in read_xattrs(copy).keys().filter(|name| !expected_xattrs.contains_key(*name)) {
            _ = copy.remove_xattr(name);
        }
        for (name, value) in &expected_xattrs {
            _ = copy.set_xattr(name, value.as_deref().unwrap_or_default());
        }
        let mut permissions = expected.permissions();
        if copy.metadata()?.gid() != expected.gid() {
            // The group bits would let a different group read the copy.
            permissions.set_mode(expected.mode() & 0o707);
        }
        _ = copy.set_permissions(permissions);

        let [actual, expected] = [copy.metadata()?, expected].map(|metadata| {
            (metadata.uid(), metadata.gid(), metadata.mode(), metadata.nlink(), metadata.dev())
        });
        Ok(actual == expected && read_xattrs(copy) == expected_xattrs)
    }

    /// Empty on a file system that has no extended attributes. An unreadable value is `None`.
    fn read_xattrs(file: &File) -> BTreeMap<OsString, Option<Vec<u8>>> {
        let names = file.list_xattr().into_iter().flatten();
        names.map(|name| (name.clone(), file.get_xattr(name).ok().flatten())).collect()
    }
}

#[cfg(not(unix))]
mod platform {
    use std::{
        fs::{File, OpenOptions},
        io,
    };

    use super::Access;

    pub fn set_creation_mode(_: &mut OpenOptions, _: Access) {}

    /// Always false: Windows denies a rename over an open file, and a new file would not have the
    /// original's owner and access control list.
    pub fn copy_attributes(_: &File, _: &File) -> io::Result<bool> {
        Ok(false)
    }
}
