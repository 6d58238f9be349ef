//! Writing a file without destroying anything.

mod file;
mod folder;
pub mod index_folder;
mod links;
mod rename;
mod sync;

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{self, Path, PathBuf},
};

pub use file::OutputFile;
pub use folder::OutputFolder;
pub use links::canonical;
pub use rename::rename;
pub use sync::{sync_file, sync_folder};
use zobrist_pgn::Input;

const STDOUT: u32 = 1;
const STDERR: u32 = 2;

/// A place that may be written: not inside an index, not read-only, and none of the inputs that it
/// is told of. Symbolic and hard links count as what they lead to. Every error names the path.
///
/// ```
/// use std::io::Write;
/// use zobrist_output::Output;
/// # let folder = tempfile::tempdir()?;
/// # let (games, report) = (folder.path().join("games.pgn"), folder.path().join("report.txt"));
/// # std::fs::write(&games, "1. e4 *")?;
///
/// assert!(Output::check(&games)?.ensure_not_input(&folder).is_err());
///
/// let mut file = Output::check(&report)?.create()?;
/// writeln!(file, "One game.")?;
/// assert!(!report.exists());
/// file.publish()?;
/// assert!(report.exists());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Output {
    name: PathBuf,
    /// Absolute, and without symbolic links.
    path: PathBuf,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// A regular file, or nothing yet.
    File,
    Folder,
    /// A pipe, a terminal or `/dev/null`.
    Stream,
    /// A file that the shell has opened is written as it is, so that `>>` appends.
    Descriptor(u32),
}

impl Output {
    /// Applies the rules that hold whatever the inputs are.
    ///
    /// # Errors
    ///
    /// If the path is inside an index, is a disk, or is a file that may not be written.
    pub fn check(path: impl AsRef<Path>) -> io::Result<Output> {
        let name = path.as_ref();
        let mut steps = links::follow_links(name).map_err(cannot_write(name))?;
        if steps.iter().flat_map(|step| step.ancestors()).any(index_folder::is_index) {
            return Err(inside_index(name));
        }
        let existing = fs::metadata(name).ok();
        if existing.as_ref().is_some_and(is_disk) {
            return Err(error(ErrorKind::InvalidInput, name, "is not a regular file"));
        }
        let kind = match (steps.iter().find_map(|step| links::descriptor(step)), existing) {
            (Some(number), _) => Kind::Descriptor(number),
            (None, None) => Kind::File,
            (None, Some(file)) if file.is_file() => {
                // A rename would ask only the folder, and root may open any file.
                if file.permissions().readonly() {
                    return Err(error(ErrorKind::PermissionDenied, name, "is read-only"));
                }
                File::options().write(true).open(name).map_err(cannot_write(name))?;
                Kind::File
            }
            (None, Some(folder)) if folder.is_dir() => Kind::Folder,
            (None, Some(_)) => Kind::Stream,
        };
        let path = steps.pop().unwrap_or_default();
        Ok(Output { name: name.into(), path, kind })
    }

    /// Makes sure that writing destroys nothing of an input: a file, a folder of PGN or an index.
    ///
    /// # Errors
    ///
    /// If it would.
    pub fn ensure_not_input(&self, input: impl AsRef<Path>) -> io::Result<()> {
        // An identity is an open file, which is not kept, since Windows may refuse to replace one.
        let identity = links::identity(&self.name);
        let is_same = |file: &PathBuf| identity == links::identity(file);
        // A file that does not exist yet is no input, which saves most runs a walk through folders.
        if identity.is_some() && files_of(input.as_ref()).iter().any(is_same) {
            let reason = "is also an input; choose another name for the output";
            return Err(error(ErrorKind::InvalidInput, &self.name, reason));
        }
        Ok(())
    }

    /// As [`Output::ensure_not_input`], for the folder of an index that need not exist yet.
    ///
    /// # Errors
    ///
    /// If the output is inside it.
    pub fn ensure_outside_index(&self, folder: impl AsRef<Path>) -> io::Result<()> {
        match links::resolve(folder.as_ref()) {
            Ok(folder) if self.path.starts_with(&folder) => Err(inside_index(&self.name)),
            _ => self.ensure_not_input(folder),
        }
    }

    /// The regular file that it creates or replaces, without links. A pipe or a device has none.
    pub fn file(&self) -> Option<&Path> {
        (self.kind == Kind::File).then_some(&self.path)
    }

    /// Whether both would make one file. On a disk that ignores case, their names may differ.
    pub fn is_same_file(&self, other: &Output) -> bool {
        let Some((own, other)) = self.file().zip(other.file()) else { return false };
        let folded = |path: &Path| path.to_string_lossy().to_lowercase();
        own == other
            || (folded(own) == folded(other) && own.parent().is_some_and(links::ignores_case))
    }

    /// Whether it names standard output, as `/dev/stdout` does.
    pub fn is_stdout(&self) -> bool {
        self.kind == Kind::Descriptor(STDOUT)
    }

    /// Starts writing.
    ///
    /// # Errors
    ///
    /// If it is a folder, or the system refuses.
    pub fn create(&self) -> io::Result<OutputFile> {
        let name = &self.name;
        if self.kind == Kind::Folder || name.to_string_lossy().ends_with(path::is_separator) {
            return Err(error(ErrorKind::IsADirectory, name, "is not a regular file"));
        }
        let out: Box<dyn Write + Send + Sync> = match self.kind {
            Kind::File => {
                return OutputFile::replacing(name, &self.path).map_err(cannot_write(name));
            }
            Kind::Descriptor(STDOUT) => Box::new(io::stdout()),
            Kind::Descriptor(STDERR) => Box::new(io::stderr()),
            _ => Box::new(File::options().append(true).open(name).map_err(cannot_write(name))?),
        };
        Ok(OutputFile::stream(name, out))
    }

    /// Starts filling a folder.
    ///
    /// # Errors
    ///
    /// If anything but an empty folder is there already, or the system refuses.
    pub fn create_folder(&self) -> io::Result<OutputFolder> {
        let is_empty =
            || fs::read_dir(&self.path).is_ok_and(|mut entries| entries.next().is_none());
        if self.path.exists() && !is_empty() {
            return Err(error(
                ErrorKind::AlreadyExists,
                &self.name,
                "exists already; choose a new name for the folder",
            ));
        }
        OutputFolder::new(&self.name, &self.path)
    }
}

/// The files that an input stands for. If it cannot be listed, reading it will say so.
fn files_of(path: &Path) -> Vec<PathBuf> {
    if index_folder::is_index(path) {
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        return entries.map(|file| file.path()).collect();
    }
    Input::find(path).iter().flatten().filter_map(Input::path).map(PathBuf::from).collect()
}

fn error(kind: ErrorKind, name: &Path, reason: &str) -> io::Error {
    io::Error::new(kind, format!("{} {reason}", name.display()))
}

fn inside_index(name: &Path) -> io::Error {
    error(ErrorKind::InvalidInput, name, "is inside an index")
}

fn cannot_write(name: &Path) -> impl FnOnce(io::Error) -> io::Error {
    move |cause| io::Error::new(cause.kind(), format!("cannot write {}: {cause}", name.display()))
}

fn is_disk(_file: &fs::Metadata) -> bool {
    cfg_select! {
        unix => std::os::unix::fs::FileTypeExt::is_block_device(&_file.file_type()),
        _ => false,
    }
}

/// Whether a path names a web page, by its extension in any case.
pub fn is_html(path: &std::path::Path) -> bool {
    path.extension().is_some_and(|extension| {
        ["html", "htm"].iter().any(|html| extension.eq_ignore_ascii_case(html))
    })
}
