//! Files that appear whole or not at all.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    process,
    sync::{Mutex, Once},
};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// The temporary files to remove if the user interrupts, since no destructor runs then.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Written beside its target, which stays as it was until `commit`.
pub struct OutputFile {
    file: BufWriter<NamedTempFile>,
    target: PathBuf,
}

impl OutputFile {
    /// Refuses a target that is one of `inputs`.
    pub fn create<'a>(
        target: &Path,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<OutputFile> {
        let name = target.display();
        // Following a link replaces the file that it points to, and not the link.
        let target = target.canonicalize().unwrap_or_else(|_| target.to_owned());
        // Standard input may have been redirected from the target.
        let mut inputs = inputs.into_iter().chain([Path::new("/dev/stdin")]);
        let is_input = inputs.any(|input| input.canonicalize().is_ok_and(|path| path == target));
        ensure!(!is_input, "{name} is also an input; choose another name for the output");
        let existing = fs::metadata(&target).ok();
        ensure!(
            existing.as_ref().is_none_or(fs::Metadata::is_file),
            "{name} is not a regular file"
        );

        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        if let Some(existing) = existing {
            builder.permissions(existing.permissions());
        }
        let folder = target.parent().unwrap_or(Path::new("."));
        let file = builder.prefix(".zobrist-").tempfile_in(folder);
        // The library's message would name the temporary file, which means nothing to the user.
        let file = file
            .map_err(|cause| io::Error::from(cause.kind()))
            .with_context(|| format!("cannot write {name}"))?;
        remove_on_interrupt(file.path());
        Ok(OutputFile { file: BufWriter::new(file), target })
    }

    /// Puts the file in its place.
    pub fn commit(self) -> Result<()> {
        let finish = || -> io::Result<()> {
            let file = self.file.into_inner()?;
            file.as_file().sync_all()?;
            Ok(file.persist(&self.target).map(drop)?)
        };
        finish().with_context(|| format!("cannot write {}", self.target.display()))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn remove_on_interrupt(path: &Path) {
    const INTERRUPTED: i32 = 130;
    static HANDLER: Once = Once::new();
    if let Ok(mut paths) = UNFINISHED.lock() {
        paths.push(path.to_owned());
    }
    HANDLER.call_once(|| {
        // Without the handler, an interrupt only leaves a hidden file behind.
        drop(ctrlc::set_handler(|| {
            UNFINISHED
                .lock()
                .iter()
                .flat_map(|paths| paths.iter())
                .for_each(|path| drop(fs::remove_file(path)));
            process::exit(INTERRUPTED);
        }));
    });
}
