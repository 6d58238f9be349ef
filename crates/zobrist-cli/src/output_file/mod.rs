//! The one way in which a command writes a file.
//!
//! An argument's type tells the guard what it is: an [`OutputPath`] is written, a `PathBuf` is read,
//! and an [`IndexFolder`] is or becomes an index. So a command declares nothing, and cannot leave an
//! input out. `clippy.toml` forbids the other ways to write.

#![expect(clippy::disallowed_methods, reason = "this is the guard")]

mod arguments;
mod staging;
mod target;

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
pub use arguments::IndexFolder;
use clap::ArgMatches;
use staging::Staged;
pub use staging::publish_finished;
use target::{Kind, Target};

use crate::output;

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
        let (target, name) = (Target::check(self)?, self.display().to_string());
        let names_folder =
            matches!(target.kind, Kind::Folder) || name.ends_with(path::is_separator);
        ensure!(!names_folder, "{name} is not a regular file");
        let open = || -> io::Result<(Box<dyn Write + Send>, _)> {
            Ok(match target.kind {
                Kind::Stdout => {
                    output::report_on_stderr();
                    (Box::new(io::stdout()), None)
                }
                Kind::Stderr => (Box::new(io::stderr()), None),
                Kind::Stream => (Box::new(File::options().append(true).open(&self.0)?), None),
                Kind::File | Kind::Folder => {
                    let staged = Staged::beside(target.path)?;
                    (Box::new(staged.writer()?), Some(staged))
                }
            })
        };
        let (out, staged) = open().with_context(|| format!("cannot write {name}"))?;
        Ok(OutputFile { name, out: BufWriter::new(out), staged })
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
    out: BufWriter<Box<dyn Write + Send>>,
    staged: Option<Staged>,
}

impl OutputFile {
    /// The file that this will become, unless it is a pipe or device.
    pub fn target(&self) -> Option<&Path> {
        self.staged.as_ref().map(Staged::target)
    }

    /// Ends the file, which takes its place when the command has succeeded.
    pub fn finish(self) -> Result<()> {
        self.close()?.into_iter().for_each(Staged::publish_later);
        Ok(())
    }

    /// Ends the file and puts it in its place, even if the command then fails.
    pub fn publish_now(self) -> Result<()> {
        self.close()?.map_or(Ok(()), Staged::publish)
    }

    fn close(mut self) -> Result<Option<Staged>> {
        let written = self.out.flush().and_then(|()| self.staged.iter().try_for_each(Staged::sync));
        written.with_context(|| format!("cannot write {}", self.name))?;
        Ok(self.staged)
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
