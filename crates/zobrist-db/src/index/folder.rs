//! The folder of an index: its names, its lock, and the one step by which it changes.

use super::format::Checkpoint;
use std::{
    collections::BTreeSet,
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use zobrist_output::{
    index_folder::{MANIFEST, file_names, file_number, has_index_file},
    rename, sync_file, sync_folder,
};

use super::format::{Fault, Manifest, manifest::VERSION};
use crate::Error;

const NEXT_MANIFEST: &str = "zobrist.manifest.new";
const CHECKPOINT: &str = "zobrist.unfinished";
const LOCK: &str = "zobrist.lock";

pub(crate) fn file_path(folder: &Path, number: u64, extension: &str) -> PathBuf {
    folder.join(format!("{number:08}.{extension}"))
}

pub(crate) fn read_manifest(folder: &Path) -> Result<Manifest, Error> {
    let path = folder.join(MANIFEST);
    let bytes = fs::read(&path).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => explain_absence(folder),
        _ => Error::io("read", &path)(cause),
    })?;
    match Manifest::version(&bytes) {
        Some(format) if format > VERSION => Err(Error::NewerFormat { path: folder.into(), format }),
        format => Manifest::decode(&bytes).map_err(|fault| match (fault, format) {
            (Fault::Checksum(_), Some(format)) => {
                Error::damaged(&path, format!("is of format {format}, but fails its checksum"))
            }
            _ => fault.in_file(&path),
        }),
    }
}

/// Why a path has no manifest.
fn explain_absence(folder: &Path) -> Error {
    let reason = match file_names(folder) {
        Ok(names) if has_index_file(&names) => {
            return Error::damaged(&folder.join(MANIFEST), "is missing");
        }
        Ok(_) if is_vacant(folder) => "the folder is empty",
        Ok(_) => "the folder holds other files",
        Err(_) if folder.exists() => "it is a file, and an index is a folder",
        Err(_) => "it does not exist",
    };
    Error::NotAnIndex { path: folder.into(), reason }
}

/// Whether the path is free for a new index. A writer that was killed at once may have been there.
fn is_vacant(folder: &Path) -> bool {
    let is_harmless = |name: &String| {
        name.starts_with('.') || [LOCK, NEXT_MANIFEST, "lost+found"].contains(&&**name)
    };
    !folder.exists() || file_names(folder).is_ok_and(|names| names.iter().all(is_harmless))
}

/// The right to change an index. The system takes it back when the process ends, however it ends.
pub(crate) struct LockedFolder {
    pub path: PathBuf,
    pub removed_leftovers: Vec<PathBuf>,
    /// Whether the checkpoint, if there is one, is this writer's.
    pub owns_checkpoint: bool,
    _lock: File,
}

impl LockedFolder {
    /// Also gives what `open` makes of the folder once it is locked.
    pub fn open<T>(
        path: &Path,
        may_create: bool,
        open: impl FnOnce() -> Result<T, Error>,
    ) -> Result<(LockedFolder, T), Error> {
        // Someone else's folder, or a later release's, must not even get a lock file.
        if may_create && is_vacant(path) {
            fs::create_dir_all(path).map_err(Error::io("create", path))?;
        } else {
            read_manifest(path)?;
        }
        let lock = File::create(path.join(LOCK)).map_err(Error::io("write to", path))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::Locked { path: path.into() },
            TryLockError::Error(cause) => Error::io("lock", path)(cause),
        })?;

        // With a manifest from the start, segments without one are never mistaken for leftovers.
        if is_vacant(path) {
            replace(path, MANIFEST, &Manifest::default().encode())?;
            // A parent that cannot be read cannot be synced, which is no reason to stop.
            drop(sync_folder(&path.join("..")));
        }
        // Nothing is swept from a damaged index, whose unnamed files may hold the only copy of its games.
        let index = open()?;
        Ok((
            LockedFolder {
                path: path.into(),
                removed_leftovers: sweep(path),
                owns_checkpoint: false,
                _lock: lock,
            },
            index,
        ))
    }

    /// Makes `manifest` the index's, all at once. The files that it names must have been synced.
    pub fn commit(&self, manifest: &Manifest) -> Result<(), Error> {
        replace(&self.path, MANIFEST, &manifest.encode())?;
        // One that stays is of another state of the index, so no add takes it up.
        drop(fs::remove_file(self.path.join(CHECKPOINT)));
        Ok(())
    }

    pub fn checkpoint(&self) -> Option<Checkpoint> {
        read_checkpoint(&self.path)
    }

    /// The files that it names must have been synced.
    pub fn save_checkpoint(&self, checkpoint: &Checkpoint) -> Result<(), Error> {
        replace(&self.path, CHECKPOINT, &checkpoint.encode())
    }

    /// Removes another writer's checkpoint with its files, whose numbers this one is about to use.
    pub fn drop_checkpoint(&mut self) {
        if !std::mem::replace(&mut self.owns_checkpoint, true)
            && fs::remove_file(self.path.join(CHECKPOINT)).is_ok()
        {
            sweep(&self.path);
        }
    }
}

impl Drop for LockedFolder {
    fn drop(&mut self) {
        sweep(&self.path);
    }
}

fn read_checkpoint(folder: &Path) -> Option<Checkpoint> {
    Checkpoint::decode(&fs::read(folder.join(CHECKPOINT)).ok()?).ok()
}

/// Gives a file new content, all at once and durably.
fn replace(folder: &Path, name: &str, bytes: &[u8]) -> Result<(), Error> {
    let (next, path) = (folder.join(NEXT_MANIFEST), folder.join(name));
    let replace = || {
        let mut file = File::create(&next)?;
        file.write_all(bytes)?;
        sync_file(&file)?;
        drop(file);
        sync_folder(folder)?;
        rename(&next, &path)?;
        sync_folder(folder)
    };
    replace().map_err(Error::io("write", &path))
}

/// Removes and returns our files that neither the manifest nor a checkpoint names. What stays, the next writer tries
/// again.
fn sweep(folder: &Path) -> Vec<PathBuf> {
    let (Ok(manifest), Ok(names)) = (read_manifest(folder), file_names(folder)) else {
        return Vec::new();
    };
    let unfinished =
        read_checkpoint(folder).map(|checkpoint| checkpoint.manifest).unwrap_or_default();
    let listed =
        BTreeSet::from_iter(manifest.files().chain(unfinished.files()).map(|file| file.number));
    let is_unlisted = |number| !listed.contains(&number);
    let is_leftover =
        |name: &&String| *name == NEXT_MANIFEST || file_number(name).is_some_and(is_unlisted);
    let mut leftovers: Vec<_> =
        names.iter().filter(is_leftover).map(|name| folder.join(name)).collect();
    // Until the manifest is surely on the disk, a crash could bring back one that names them.
    if leftovers.is_empty() || sync_folder(folder).is_err() {
        return Vec::new();
    }
    leftovers.sort();
    leftovers.retain(|path| fs::remove_file(path).is_ok());
    leftovers
}
