//! Files that wait for the command to succeed.

use std::{
    mem,
    sync::{Mutex, MutexGuard, PoisonError},
};

use anyhow::Result;
use zobrist_output::OutputFile;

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

fn lock<T>(list: &Mutex<T>) -> MutexGuard<'_, T> {
    list.lock().unwrap_or_else(PoisonError::into_inner)
}
