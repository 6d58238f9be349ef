//! What the name of an output leads to, and whether that may be written.

use std::{
    fs::{self, File},
    io, iter,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use zobrist_db::Index;

use super::OutputPath;

pub(super) struct Target {
    /// Absolute, and without symbolic links.
    pub path: PathBuf,
    pub kind: Kind,
    /// Only a regular file has one, since opening a pipe may block.
    identity: Option<Handle>,
}

pub(super) enum Kind {
    /// A regular file, or nothing yet.
    File,
    Folder,
    Stdout,
    Stderr,
    /// A pipe, a terminal, `/dev/null`, or a descriptor that the shell has opened.
    Stream,
}

impl Target {
    /// Applies the rules that hold whatever else the command reads and writes.
    pub fn check(output: &OutputPath) -> Result<Target> {
        if output.is_dash() {
            let is_regular = |out: &Handle| out.as_file().metadata().is_ok_and(|out| out.is_file());
            let identity = Handle::stdout().ok().filter(is_regular);
            return Ok(Target { path: PathBuf::new(), kind: Kind::Stdout, identity });
        }
        let name = output.display();
        let cannot_write = || format!("cannot write {name}");
        let mut steps = follow_links(&output.0).with_context(cannot_write)?;
        let mut folders = steps.iter().flat_map(|step| step.ancestors());
        ensure!(!folders.any(Index::exists), "{name} is inside an index");

        let existing = fs::metadata(&output.0).ok();
        ensure!(!existing.as_ref().is_some_and(is_disk), "{name} is not a regular file");
        let kind = match (steps.iter().find_map(|step| descriptor(step)), existing) {
            (Some(kind), _) => kind,
            (None, None) => Kind::File,
            (None, Some(file)) if file.is_file() => {
                // A rename would ask only the folder, and root may open any file.
                ensure!(!file.permissions().readonly(), "{name} is read-only");
                File::options().write(true).open(&output.0).with_context(cannot_write)?;
                Kind::File
            }
            (None, Some(folder)) if folder.is_dir() => Kind::Folder,
            (None, Some(_)) => Kind::Stream,
        };
        Ok(Target { path: steps.pop().unwrap_or_default(), kind, identity: identity(&output.0) })
    }

    pub fn is_open_as(&self, handle: io::Result<Handle>) -> bool {
        self.identity.is_some() && self.identity == handle.ok()
    }

    pub fn is_file_at(&self, path: &Path) -> bool {
        self.identity.is_some() && self.identity == identity(path)
    }

    /// Streams may be shared, as when two outputs go to `/dev/null`.
    pub fn collides_with(&self, other: &Target) -> bool {
        (matches!(self.kind, Kind::File) && self.path == other.path)
            || (self.identity.is_some() && self.identity == other.identity)
    }
}

/// What all the hard links to a regular file have in common.
fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// As `fs::canonicalize`, but the end of the path need not exist.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    Ok(follow_links(path)?.pop().unwrap_or_default())
}

/// A path, and then each that its links lead to, all with their folders resolved.
fn follow_links(path: &Path) -> io::Result<Vec<PathBuf>> {
    const MAX_LINKS: usize = 40;
    let in_resolved_folder = |path: PathBuf| match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if folder.exists() => Ok(folder.canonicalize()?.join(name)),
        (Some(folder), Some(name)) if !folder.is_symlink() => Ok(resolve(folder)?.join(name)),
        _ => path.canonicalize(),
    };
    let next = |step: &io::Result<PathBuf>| {
        let link = step.as_ref().ok()?;
        Some(in_resolved_folder(link.parent()?.join(link.read_link().ok()?)))
    };
    let steps = iter::successors(Some(in_resolved_folder(path::absolute(path)?)), next);
    let steps = steps.take(MAX_LINKS).collect::<io::Result<Vec<_>>>()?;
    if steps.len() < MAX_LINKS { Ok(steps) } else { Err(io::Error::other("its links form a loop")) }
}

/// A file that the shell has opened for us is written as it is, so that `>>` appends.
fn descriptor(path: &Path) -> Option<Kind> {
    let number = path.strip_prefix(fs::canonicalize("/dev/fd").ok()?).ok()?;
    Some(match number.to_str()? {
        "1" => Kind::Stdout,
        "2" => Kind::Stderr,
        _ => Kind::Stream,
    })
}

fn is_disk(_file: &fs::Metadata) -> bool {
    cfg_select! {
        unix => std::os::unix::fs::FileTypeExt::is_block_device(&_file.file_type()),
        _ => false,
    }
}
