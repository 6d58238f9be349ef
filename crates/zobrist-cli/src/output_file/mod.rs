//! The one way in which a command writes a file.
//!
//! An argument's type tells the guard what it is: an [`OutputPath`] is written, a `PathBuf` is read,
//! and an [`IndexFolder`] is or becomes an index. So a command declares nothing, and cannot leave an
//! input out. `clippy.toml` forbids the other ways to write.

mod arguments;
mod staging;

use std::{
    ffi::OsString,
    fs,
    io::{self, Write},
    path::{self, Path, PathBuf},
    sync::OnceLock,
};

use anyhow::{Context, Result, bail};
pub use arguments::IndexFolder;
use clap::ArgMatches;
pub use staging::{finish, finish_folder, publish_finished};
use zobrist_output::Output;
pub use zobrist_output::OutputFile;

use crate::{interrupt, output};

static REASON_NOT_TO_REPLACE: OnceLock<&str> = OnceLock::new();

/// From now on, an output may only be a new file, a pipe or a device.
pub fn forbid_replacing(reason: &'static str) {
    REASON_NOT_TO_REPLACE.get_or_init(|| reason);
}

/// Refuses the outputs that would destroy something, or else runs the command. Its finished files
/// take their places only if it succeeds.
pub fn guard(arguments: &ArgMatches, command: impl FnOnce() -> Result<()>) -> Result<()> {
    arguments::check(arguments)?;
    let _cleanup = staging::Cleanup;
    command()?;
    publish_finished()
}

/// An argument that names something to write, where `-` is standard output.
#[derive(Clone)]
pub struct OutputPath(PathBuf);

impl From<OsString> for OutputPath {
    fn from(path: OsString) -> OutputPath {
        OutputPath(path.into())
    }
}

impl OutputPath {
    pub fn display(&self) -> path::Display<'_> {
        self.0.display()
    }

    pub fn is_dash(&self) -> bool {
        self.0 == Path::new("-")
    }

    /// Whether it names a web page, in any case.
    pub fn is_html(&self) -> bool {
        zobrist_output::is_html(&self.0)
    }

    pub fn extension(&self) -> Option<&str> {
        self.0.extension()?.to_str()
    }

    pub fn join(&self, name: &str) -> OutputPath {
        OutputPath(self.0.join(name))
    }

    pub fn create_folder(&self) -> Result<()> {
        fs::create_dir_all(&self.0).with_context(|| format!("cannot create {}", self.display()))
    }

    /// Starts a folder that must be new.
    pub fn start_folder(&self) -> Result<zobrist_output::OutputFolder> {
        let folder =
            self.check()?.context("a folder cannot go to standard output")?.create_folder()?;
        interrupt::remove_on_interrupt(folder.temporary_path());
        Ok(folder)
    }

    pub fn create(&self) -> Result<OutputFile> {
        let target = self.check()?;
        if let Some(reason) = REASON_NOT_TO_REPLACE.get()
            && target.as_ref().and_then(Output::file).is_some_and(Path::exists)
        {
            bail!("{} was not replaced: {reason}", self.display());
        }
        if target.as_ref().is_none_or(Output::is_stdout) {
            output::report_on_stderr();
        }
        let file = target.map_or_else(|| Ok(OutputFile::stdout()), |target| target.create())?;
        if let Some(path) = file.temporary_path() {
            interrupt::remove_on_interrupt(path);
        }
        Ok(file)
    }

    /// What the name leads to, unless it is `-`.
    fn check(&self) -> io::Result<Option<Output>> {
        (!self.is_dash()).then(|| Output::check(&self.0)).transpose()
    }

    /// Writes and finishes a whole file.
    pub fn save(&self, bytes: &[u8]) -> Result<()> {
        let mut file = self.create()?;
        file.write_all(bytes).with_context(|| format!("cannot write {}", self.display()))?;
        finish(file)
    }
}
