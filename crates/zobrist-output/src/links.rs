//! What a path leads to.

use std::{
    fs, io, iter,
    path::{self, Path, PathBuf},
};

use same_file::Handle;

/// What all the hard links to a regular file have in common. Opening a pipe for it might block.
pub(super) fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// As `fs::canonicalize`. Windows cannot do that on RAM disks and some virtual drives, and there it is only made absolute.
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|cause| {
        if cfg!(windows) && path.exists() { path::absolute(path) } else { Err(cause) }
    })
}

/// Any system may mount such a disk, so only a trial tells.
pub(super) fn ignores_case(folder: &Path) -> bool {
    let trial = tempfile::Builder::new().prefix(".zobrist-").suffix(".a").tempfile_in(folder);
    trial.is_ok_and(|trial| trial.path().with_extension("A").exists())
}

/// As [`canonical`], but the end of the path need not exist.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    Ok(follow_links(path)?.pop().unwrap_or_default())
}

/// A path, and then each that its links lead to, all with their folders resolved.
pub(super) fn follow_links(path: &Path) -> io::Result<Vec<PathBuf>> {
    const MAX_LINKS: usize = 40;
    let in_resolved_folder = |path: PathBuf| match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if folder.exists() => Ok(canonical(folder)?.join(name)),
        (Some(folder), Some(name)) if !folder.is_symlink() => Ok(resolve(folder)?.join(name)),
        _ => canonical(&path),
    };
    let next = |step: &io::Result<PathBuf>| {
        let link = step.as_ref().ok()?;
        Some(in_resolved_folder(link.parent()?.join(link.read_link().ok()?)))
    };
    let steps = iter::successors(Some(in_resolved_folder(path::absolute(path)?)), next);
    let steps = steps.take(MAX_LINKS).collect::<io::Result<Vec<_>>>()?;
    if steps.len() < MAX_LINKS { Ok(steps) } else { Err(io::Error::other("its links form a loop")) }
}

/// The number of the open file that a path such as `/dev/fd/3` stands for.
pub(super) fn descriptor(path: &Path) -> Option<u32> {
    path.strip_prefix(fs::canonicalize("/dev/fd").ok()?).ok()?.to_str()?.parse().ok()
}
