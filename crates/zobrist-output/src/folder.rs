//! A new folder of files, which appears whole or not at all.

use std::{
    collections::{HashMap, HashSet},
    fs::{self, File},
    io::{self, ErrorKind, Write},
    mem,
    path::{Path, PathBuf},
};

use tempfile::TempDir;

use crate::cannot_write;

/// So many bytes wait in memory, for all the files together.
const BUFFER_SIZE: usize = 32 << 20;

/// A folder that is being filled. Only one file is open at a time, so there may be any number.
///
/// ```
/// # let parent = tempfile::tempdir()?;
/// # let path = parent.path().join("events");
/// let mut folder = zobrist_output::Output::check(&path)?.create_folder()?;
/// folder.append("../Open: A", "pgn", b"1. e4 *")?;
/// folder.publish()?;
/// assert!(path.join("_._Open_ A.pgn").exists());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct OutputFolder {
    name: PathBuf,
    target: PathBuf,
    staged: TempDir,
    /// Each title with its file's name, and what is still to be written there.
    files: HashMap<String, (String, Vec<u8>)>,
    /// The names in lower case, since the folder may be copied to a disk that ignores case.
    taken: HashSet<String>,
    buffered: usize,
}

impl OutputFolder {
    pub(super) fn new(name: &Path, target: &Path) -> io::Result<OutputFolder> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o777));
        let staged = builder.prefix(".zobrist-").tempdir_in(target.with_file_name(""));
        let staged = staged.map_err(|cause| cannot_write(name)(cause.kind().into()))?;
        let (files, taken) = Default::default();
        Ok(OutputFolder {
            name: name.into(),
            target: target.into(),
            staged,
            files,
            taken,
            buffered: 0,
        })
    }

    /// Adds bytes to the file with this title, which may be any text. Two titles never share a file.
    ///
    /// # Errors
    ///
    /// If the system refuses.
    pub fn append(&mut self, title: &str, extension: &str, bytes: &[u8]) -> io::Result<()> {
        if let Some((_, buffer)) = self.files.get_mut(title) {
            buffer.extend_from_slice(bytes);
        } else {
            let name =
                self.create(&safe_stem(title), extension).map_err(cannot_write(&self.name))?;
            self.files.insert(title.into(), (name, bytes.into()));
        }
        self.buffered += bytes.len();
        if self.buffered < BUFFER_SIZE { Ok(()) } else { self.flush() }
    }

    fn create(&mut self, stem: &str, extension: &str) -> io::Result<String> {
        let mut name = format!("{stem}.{extension}");
        // Starting at the count of files keeps many titles with one stem from taking quadratic time.
        let mut numbers = (2..10).chain(self.files.len() + 10..);
        loop {
            if self.taken.insert(name.to_lowercase()) {
                match File::create_new(self.staged.path().join(&name)) {
                    Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
                    created => return created.map(|_| name),
                }
            }
            name = format!("{stem} ({}).{extension}", numbers.next().unwrap_or_default());
        }
    }

    /// The number of files.
    pub fn files(&self) -> usize {
        self.files.len()
    }

    /// The hidden folder beside the target, for a program that must remove it where no destructor runs.
    pub fn temporary_path(&self) -> &Path {
        self.staged.path()
    }

    /// Writes what waits in memory.
    ///
    /// # Errors
    ///
    /// If the system refuses, for instance because the disk is full.
    pub fn flush(&mut self) -> io::Result<()> {
        self.buffered = 0;
        for (name, buffer) in self.files.values_mut().filter(|(_, buffer)| !buffer.is_empty()) {
            let file = File::options().append(true).open(self.staged.path().join(name));
            file.and_then(|mut file| file.write_all(&mem::take(buffer)))
                .map_err(cannot_write(&self.name))?;
        }
        Ok(())
    }

    /// Puts the folder in its place.
    ///
    /// # Errors
    ///
    /// As for [`OutputFolder::flush`], or if something has taken the place meanwhile.
    pub fn publish(mut self) -> io::Result<()> {
        self.flush()?;
        // This removes only an empty folder, over which Windows would not rename.
        drop(fs::remove_dir(&self.target));
        crate::rename(self.staged.path(), &self.target).map_err(cannot_write(&self.name))?;
        self.staged.disable_cleanup(true);
        Ok(())
    }
}

/// A name without its extension that every system takes, that is not hidden, and that no shell takes for a flag.
fn safe_stem(title: &str) -> String {
    const MAX_BYTES: usize = 100;
    let is_safe = |c: char| c.is_alphanumeric() || " ,.-_+=()'#@".contains(c);
    let title = title.trim();
    let mut stem = title[..title.floor_char_boundary(MAX_BYTES)].replace(|c| !is_safe(c), "_");
    stem.truncate(stem.trim_end_matches([' ', '.']).len());
    if stem.starts_with(['.', '-']) {
        stem.replace_range(..1, "_");
    }
    let first = stem.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let is_port = (first.starts_with("COM") || first.starts_with("LPT"))
        && first.chars().count() == 4
        && first.ends_with(char::is_numeric);
    if is_port || ["", "CON", "PRN", "AUX", "NUL"].contains(&&*first) {
        format!("_{stem}")
    } else {
        stem
    }
}
