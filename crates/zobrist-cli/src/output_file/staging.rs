//! Files that appear whole or not at all.

use std::{
    fs::{self, File},
    io, mem,
    path::{Path, PathBuf},
    process,
    sync::{Mutex, MutexGuard, Once, PoisonError},
};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// The temporary files to remove if the user interrupts, since no destructor runs then.
static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
/// The files that wait for the command to succeed.
static FINISHED: Mutex<Vec<Staged>> = Mutex::new(Vec::new());

/// A hidden file beside its target, which stays as it was until `publish`.
pub(super) struct Staged {
    file: NamedTempFile,
    target: PathBuf,
}

impl Staged {
    pub fn beside(target: PathBuf) -> io::Result<Staged> {
        let (existing, mut builder) = (fs::metadata(&target).ok(), tempfile::Builder::new());
        #[cfg(unix)]
        if existing.is_none() {
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        }
        // The library's message would name the temporary file, which means nothing to the user.
        let file = builder.prefix(".zobrist-").tempfile_in(target.with_file_name(""));
        let file = file.map_err(|cause| io::Error::from(cause.kind()))?;
        remove_on_interrupt(file.path());
        if let Some(existing) = existing {
            copy_access(&existing, file.as_file());
        }
        Ok(Staged { file, target })
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    pub fn writer(&self) -> io::Result<File> {
        self.file.as_file().try_clone()
    }

    pub fn sync(&self) -> io::Result<()> {
        self.file.as_file().sync_all()
    }

    pub fn publish(self) -> Result<()> {
        let renamed = self.file.persist(&self.target).map(drop).map_err(io::Error::from);
        renamed.with_context(|| format!("cannot write {}", self.target.display()))
    }

    pub fn publish_later(self) {
        lock(&FINISHED).push(self);
    }
}

/// Puts the finished files in their places. Only a command that never ends need call this.
pub fn publish_finished() -> Result<()> {
    mem::take(&mut *lock(&FINISHED)).into_iter().try_for_each(Staged::publish)
}

/// Removes, when it is dropped, the finished files of a command that has failed.
pub(super) struct Cleanup;

impl Drop for Cleanup {
    fn drop(&mut self) {
        lock(&FINISHED).clear();
    }
}

/// Only root may give a file away, and some file systems have no permissions, so each step may fail.
fn copy_access(from: &fs::Metadata, to: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        drop(fchown(to, None, Some(from.gid())));
        drop(fchown(to, Some(from.uid()), None));
    }
    drop(to.set_permissions(from.permissions()));
}

fn remove_on_interrupt(path: &Path) {
    const INTERRUPTED: i32 = 130;
    static HANDLER: Once = Once::new();
    lock(&TEMPORARY).push(path.to_owned());
    HANDLER.call_once(|| {
        // Without the handler, an interrupt only leaves a hidden file behind.
        drop(ctrlc::set_handler(|| {
            lock(&TEMPORARY).iter().for_each(|path| drop(fs::remove_file(path)));
            process::exit(INTERRUPTED);
        }));
    });
}

fn lock<T>(list: &Mutex<T>) -> MutexGuard<'_, T> {
    list.lock().unwrap_or_else(PoisonError::into_inner)
}
