//! Files that wait for the command to succeed.

use std::{
    fs, mem,
    path::{Path, PathBuf},
    process,
    sync::{Mutex, MutexGuard, Once, PoisonError},
};

use anyhow::Result;
use zobrist_output::OutputFile;

/// The temporary files to remove if the user interrupts, since no destructor runs then.
static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static FINISHED: Mutex<Vec<Finished>> = Mutex::new(Vec::new());

enum Finished {
    File(OutputFile),
    Folder(zobrist_output::OutputFolder),
}

/// Ends a file, which takes its place when the command has succeeded.
pub fn finish(mut file: OutputFile) -> Result<()> {
    file.sync()?;
    lock(&FINISHED).push(Finished::File(file));
    Ok(())
}

pub fn finish_folder(mut folder: zobrist_output::OutputFolder) -> Result<()> {
    folder.flush()?;
    lock(&FINISHED).push(Finished::Folder(folder));
    Ok(())
}

/// Puts the finished files in their places. Only a command that never ends need call this.
pub fn publish_finished() -> Result<()> {
    Ok(mem::take(&mut *lock(&FINISHED)).into_iter().try_for_each(|finished| match finished {
        Finished::File(file) => file.publish(),
        Finished::Folder(folder) => folder.publish(),
    })?)
}

/// Removes, when it is dropped, the finished files of a command that has failed.
pub(super) struct Cleanup;

impl Drop for Cleanup {
    fn drop(&mut self) {
        lock(&FINISHED).clear();
    }
}

pub(super) fn remove_on_interrupt(path: &Path) {
    const INTERRUPTED: i32 = 130;
    static HANDLER: Once = Once::new();
    lock(&TEMPORARY).push(path.to_owned());
    HANDLER.call_once(|| {
        // Without the handler, an interrupt only leaves a hidden file behind.
        drop(ctrlc::set_handler(|| {
            lock(&TEMPORARY)
                .iter()
                .for_each(|path| drop(fs::remove_file(path).or_else(|_| fs::remove_dir_all(path))));
            process::exit(INTERRUPTED);
        }));
    });
}

fn lock<T>(list: &Mutex<T>) -> MutexGuard<'_, T> {
    list.lock().unwrap_or_else(PoisonError::into_inner)
}
