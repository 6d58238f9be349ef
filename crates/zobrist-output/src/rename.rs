//! Renaming a file over another, which Windows refuses while some programs have that open.

use std::{fs, io, path::Path, thread, time::Duration};

/// As `fs::rename`. On Windows it waits up to half a second for a reader or a virus scanner to close either file.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    for wait in 0..9 {
        match fs::rename(from, to) {
            Err(cause) if is_in_use(&cause) => thread::sleep(Duration::from_millis(1 << wait)),
            outcome => return outcome,
        }
    }
    fs::rename(from, to)
}

/// As [`rename`]. A file that stays open, as an engine's book does, can often still be moved out of the way.
pub(crate) fn replace(from: &Path, to: &Path) -> io::Result<()> {
    match rename(from, to) {
        Err(cause) if is_in_use(&cause) && to.is_file() => {
            let old = from.with_extension("old");
            fs::rename(to, &old)?;
            fs::rename(from, to).inspect_err(|_| drop(fs::rename(&old, to)))?;
            drop(fs::remove_file(old));
            Ok(())
        }
        outcome => outcome,
    }
}

fn is_in_use(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}
