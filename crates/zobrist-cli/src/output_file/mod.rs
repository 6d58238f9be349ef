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
    io::{self, BufWriter, Write},
    path::{self, Path, PathBuf},
    sync::OnceLock,
};

use anyhow::{Context, Result, bail};
pub use arguments::IndexFolder;
use clap::ArgMatches;
pub use staging::publish_finished;
use zobrist_db::Output;

use crate::output;

const STDOUT: u32 = 1;
const STDERR: u32 = 2;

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

    pub fn join(&self, name: &str) -> OutputPath {
        OutputPath(self.0.join(name))
    }

    pub fn create_folder(&self) -> Result<()> {
        fs::create_dir_all(&self.0).with_context(|| format!("cannot create {}", self.display()))
    }

    pub fn create(&self) -> Result<OutputFile> {
        let target = self.check()?;
        if let Some(reason) = REASON_NOT_TO_REPLACE.get()
            && target.as_ref().and_then(Output::file).is_some_and(Path::exists)
        {
            bail!("{} was not replaced: {reason}", self.display());
        }
        let sink = match &target {
            Some(target) if target.descriptor() == Some(STDERR) => {
                Sink::Standard(BufWriter::new(Box::new(io::stderr())))
            }
            Some(target) if target.descriptor() != Some(STDOUT) => {
                let file = target.create()?;
                file.temporary_path().into_iter().for_each(staging::remove_on_interrupt);
                Sink::File(file)
            }
            _ => {
                output::report_on_stderr();
                Sink::Standard(BufWriter::new(Box::new(io::stdout())))
            }
        };
        let target = target.as_ref().and_then(Output::file).map(PathBuf::from);
        Ok(OutputFile { name: self.display().to_string(), target, sink })
    }

    /// What the name leads to, unless it is `-`.
    fn check(&self) -> io::Result<Option<Output>> {
        (!self.is_dash()).then(|| Output::check(&self.0)).transpose()
    }

    /// Writes and finishes a whole file.
    pub fn save(&self, bytes: &[u8]) -> Result<()> {
        let mut file = self.create()?;
        file.write_all(bytes).with_context(|| format!("cannot write {}", self.display()))?;
        file.finish()
    }
}

/// A file that is written beside its target, or a pipe or device, which is written as it is.
pub struct OutputFile {
    name: String,
    target: Option<PathBuf>,
    sink: Sink,
}

enum Sink {
    Standard(BufWriter<Box<dyn Write + Send>>),
    File(zobrist_db::OutputFile),
}

impl OutputFile {
    /// The file that this will become, unless it is a pipe or device.
    pub fn target(&self) -> Option<&Path> {
        self.target.as_deref()
    }

    /// Ends the file, which takes its place when the command has succeeded.
    pub fn finish(self) -> Result<()> {
        let is_staged = self.target.is_some();
        self.close()?.filter(|_| is_staged).into_iter().for_each(staging::publish_later);
        Ok(())
    }

    /// Ends the file and puts it in its place, even if the command then fails.
    pub fn publish_now(self) -> Result<()> {
        Ok(self.close()?.map_or(Ok(()), zobrist_db::OutputFile::publish)?)
    }

    fn close(self) -> Result<Option<zobrist_db::OutputFile>> {
        match self.sink {
            Sink::File(mut file) => Ok(file.sync().map(|()| Some(file))?),
            Sink::Standard(mut out) => {
                out.flush().map(|()| None).with_context(|| format!("cannot write {}", self.name))
            }
        }
    }

    fn out(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Standard(out) => out,
            Sink::File(file) => file,
        }
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out().flush()
    }
}
