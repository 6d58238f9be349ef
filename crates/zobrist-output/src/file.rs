//! Files that appear whole or not at all.

use std::{
    fmt,
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use super::{cannot_write, rename::replace, sync_file};

const BUFFER_SIZE: usize = 128 << 10;

/// An [`Output`](crate::Output) that is being written, with a buffer. That type has an example.
///
/// A regular file stays as it was until [`OutputFile::publish`], and for good if this is dropped
/// instead. A pipe or a device is written as it is.
pub struct OutputFile {
    name: PathBuf,
    out: BufWriter<Box<dyn Write + Send + Sync>>,
    staged: Option<Staged>,
}

/// A hidden file, and the one whose place it takes.
struct Staged {
    file: File,
    path: TempPath,
    target: PathBuf,
}

impl OutputFile {
    /// Standard output.
    pub fn stdout() -> OutputFile {
        OutputFile::stream("-".as_ref(), Box::new(io::stdout()))
    }

    pub(super) fn stream(name: &Path, out: Box<dyn Write + Send + Sync>) -> OutputFile {
        OutputFile {
            name: name.into(),
            out: BufWriter::with_capacity(BUFFER_SIZE, out),
            staged: None,
        }
    }

    pub(super) fn replacing(name: &Path, target: &Path) -> io::Result<OutputFile> {
        let (file, path) = beside(target)?;
        let out = OutputFile::stream(name, Box::new(file.try_clone()?));
        Ok(OutputFile { staged: Some(Staged { file, path, target: target.into() }), ..out })
    }

    /// The file that this will become, unless it is a pipe or a device.
    pub fn target(&self) -> Option<&Path> {
        self.staged.as_ref().map(|staged| &*staged.target)
    }

    /// The hidden file beside the target, for a program that must remove it where no destructor runs.
    pub fn temporary_path(&self) -> Option<&Path> {
        self.staged.as_ref().map(|staged| &*staged.path)
    }

    /// Brings all that was written to the disk, so that only the renaming can still fail.
    ///
    /// # Errors
    ///
    /// If the system refuses, for instance because the disk is full.
    pub fn sync(&mut self) -> io::Result<()> {
        let flushed = self.out.flush();
        let sync = |()| self.staged.as_ref().map_or(Ok(()), |staged| sync_file(&staged.file));
        flushed.and_then(sync).map_err(cannot_write(&self.name))
    }

    /// Ends the file, and puts it in its place.
    ///
    /// # Errors
    ///
    /// As for [`OutputFile::sync`].
    pub fn publish(mut self) -> io::Result<()> {
        self.sync()?;
        let Some(Staged { file, path, target }) = self.staged else { return Ok(()) };
        // Windows renames no open file.
        drop((file, self.out));
        let path = path.keep().map_err(|failure| cannot_write(&target)(failure.error))?;
        replace(&path, &target)
            .inspect_err(|_| drop(fs::remove_file(&path)))
            .map_err(cannot_write(&target))
    }
}

impl fmt::Debug for OutputFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OutputFile").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn beside(target: &Path) -> io::Result<(File, TempPath)> {
    let (existing, mut builder) = (fs::metadata(target).ok(), tempfile::Builder::new());
    #[cfg(unix)]
    if existing.is_none() {
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    // The library's message would name the temporary file, which means nothing to the user.
    let file = builder.prefix(".zobrist-").tempfile_in(target.with_file_name(""));
    let file = file.map_err(|cause| io::Error::from(cause.kind()))?;
    if let Some(existing) = existing {
        copy_access(&existing, file.as_file());
    }
    Ok(file.into_parts())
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
