//! Bringing changes to the disk.

use std::{fs::File, io, path::Path};

/// Brings a file to the disk, as far as its file system can.
pub fn sync_file(file: &File) -> io::Result<()> {
    let outcome = file.sync_all();
    // On a Mac that asks the drive itself, which a network share cannot do.
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        let is_unknown =
            |error| [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::NOTTY].contains(&error);
        if outcome.as_ref().err().and_then(Errno::from_io_error).is_some_and(is_unknown) {
            return rustix::fs::fsync(file)
                .or_else(|error| if is_unknown(error) { Ok(()) } else { Err(error.into()) });
        }
    }
    outcome
}

/// Makes the names in a folder durable, where that can be asked for. Windows and some network mounts
/// refuse, each with an error of its own, so only a failing or full disk counts.
pub fn sync_folder(path: &Path) -> io::Result<()> {
    const EIO: i32 = 5;
    let is_disk_failure = |cause: &io::Error| {
        (cfg!(unix) && cause.raw_os_error() == Some(EIO))
            || matches!(cause.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)
    };
    match File::open(path).and_then(|folder| folder.sync_all()) {
        Err(cause) if is_disk_failure(&cause) => Err(cause),
        _ => Ok(()),
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn what_cannot_be_synced_is_no_failure() {
        assert!(File::open("/proc").unwrap().sync_all().is_err());
        sync_folder(Path::new("/proc")).unwrap();
        sync_file(&File::open("/proc/version").unwrap()).unwrap();
    }
}
