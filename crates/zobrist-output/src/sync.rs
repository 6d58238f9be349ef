//! Bringing changes to the disk.

use std::{fs::File, io, path::Path};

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
    fn a_folder_that_cannot_be_synced_is_no_failure() {
        assert!(File::open("/proc").unwrap().sync_all().is_err());
        sync_folder(Path::new("/proc")).unwrap();
    }
}
