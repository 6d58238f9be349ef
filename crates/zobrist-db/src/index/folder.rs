//! The folder of an index: its names, its lock, and the one step by which it changes.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::{
    IndexError,
    format::manifest::{Manifest, VERSION},
};

const MANIFEST: &str = "zobrist.manifest";
const NEXT_MANIFEST: &str = "zobrist.manifest.new";
const LOCK: &str = "zobrist.lock";
pub(super) const SEGMENT: &str = "segment";
pub(super) const NAMES: &str = "openings";

pub(super) fn file_path(folder: &Path, number: u64, extension: &str) -> PathBuf {
    folder.join(format!("{number:08}.{extension}"))
}

/// The number of a file that [`file_path`] named.
fn file_number(name: &str) -> Option<u64> {
    let (number, extension) = name.split_once('.')?;
    number.parse().ok().filter(|_| number.len() >= 8 && [SEGMENT, NAMES].contains(&extension))
}

fn file_names(folder: &Path) -> io::Result<Vec<String>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect()
}

pub(super) fn has_manifest(folder: &Path) -> bool {
    folder.join(MANIFEST).exists()
}

pub(super) fn read_manifest(folder: &Path) -> Result<Manifest, IndexError> {
    let path = folder.join(MANIFEST);
    let bytes = fs::read(&path).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => explain_absence(folder),
        _ => IndexError::io("read", &path)(cause),
    })?;
    match Manifest::version(&bytes) {
        Some(format) if format > VERSION => {
            Err(IndexError::NewerFormat { path: folder.into(), format })
        }
        _ => Manifest::decode(&bytes).map_err(|fault| fault.in_file(&path)),
    }
}

/// Why a path has no manifest.
fn explain_absence(folder: &Path) -> IndexError {
    let reason = match file_names(folder) {
        Ok(names) if names.iter().any(|name| file_number(name).is_some()) => {
            return IndexError::damaged(&folder.join(MANIFEST), "is missing");
        }
        Ok(_) if is_vacant(folder) => "the folder is empty",
        Ok(_) => "the folder holds other files",
        Err(_) if folder.exists() => "it is a file, and an index is a folder",
        Err(_) => "it does not exist",
    };
    IndexError::NotAnIndex { path: folder.into(), reason }
}

/// Whether the path is free for a new index. A writer that was killed at once may have been there.
fn is_vacant(folder: &Path) -> bool {
    let is_harmless = |name: &String| {
        name.starts_with('.') || [LOCK, NEXT_MANIFEST, "lost+found"].contains(&&**name)
    };
    !folder.exists() || file_names(folder).is_ok_and(|names| names.iter().all(is_harmless))
}

/// The right to change an index. The system takes it back when the process ends, however it ends.
pub(super) struct LockedFolder {
    pub path: PathBuf,
    _lock: File,
}

impl LockedFolder {
    pub fn open(path: &Path, may_create: bool) -> Result<LockedFolder, IndexError> {
        // Someone else's folder, or a later release's, must not even get a lock file.
        if may_create && is_vacant(path) {
            fs::create_dir_all(path).map_err(IndexError::io("create", path))?;
        } else {
            read_manifest(path)?;
        }
        let lock = File::create(path.join(LOCK)).map_err(IndexError::io("write to", path))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => IndexError::Locked { path: path.into() },
            TryLockError::Error(cause) => IndexError::io("lock", path)(cause),
        })?;

        let folder = LockedFolder { path: path.into(), _lock: lock };
        // With a manifest from the start, segments without one are never mistaken for leftovers.
        if is_vacant(path) {
            folder.commit(&Manifest::default())?;
            // A parent that cannot be read cannot be synced, which is no reason to stop.
            drop(sync_folder(&path.join("..")));
        }
        folder.sweep();
        Ok(folder)
    }

    /// Makes `manifest` the index's, all at once. The files that it names must have been synced.
    pub fn commit(&self, manifest: &Manifest) -> Result<(), IndexError> {
        let (next, path) = (self.path.join(NEXT_MANIFEST), self.path.join(MANIFEST));
        let replace = || {
            let mut file = File::create(&next)?;
            file.write_all(&manifest.encode())?;
            file.sync_all()?;
            sync_folder(&self.path)?;
            fs::rename(&next, &path)?;
            sync_folder(&self.path)
        };
        replace().map_err(IndexError::io("write", &path))
    }

    /// Removes our files that the manifest does not name. What stays, the next writer tries again.
    fn sweep(&self) {
        let (Ok(manifest), Ok(names)) = (read_manifest(&self.path), file_names(&self.path)) else {
            return;
        };
        let is_unlisted = |number| manifest.files().all(|file| file.number != number);
        let is_leftover =
            |name: &String| name == NEXT_MANIFEST || file_number(name).is_some_and(is_unlisted);
        let leftovers: Vec<_> = names.into_iter().filter(is_leftover).collect();
        // Until the manifest is surely on the disk, a crash could bring back one that names them.
        if !leftovers.is_empty() && sync_folder(&self.path).is_ok() {
            leftovers.iter().for_each(|name| drop(fs::remove_file(self.path.join(name))));
        }
    }
}

impl Drop for LockedFolder {
    fn drop(&mut self) {
        self.sweep();
    }
}

/// Makes the names in a folder durable. Only Unix can be asked to.
fn sync_folder(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(path)?.sync_all() } else { Ok(()) }
}
