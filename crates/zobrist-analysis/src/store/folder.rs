//! The files of a store. A run is named after the changes that it holds, as in `1-17.evals`, and appears by one rename.
//! A run that another covers is left over from a merge. So the names alone say what the store is.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::ErrorKind,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use super::run::{Run, RunWriter};
use crate::Error;

const LOCK: &str = "evals.lock";
const UNFINISHED: &str = "evals.unfinished";

type Changes = RangeInclusive<u64>;

pub(super) fn path_of(folder: &Path, changes: &Changes) -> PathBuf {
    folder.join(format!("{}-{}.evals", changes.start(), changes.end()))
}

/// The runs that count, the oldest first, and those that are left over.
pub(super) fn list(folder: &Path) -> Result<(Vec<Changes>, Vec<Changes>), Error> {
    let parse = |name: &str| {
        let (first, last) = name.strip_suffix(".evals")?.split_once('-')?;
        let changes = first.parse::<u32>().ok()?.into()..=last.parse::<u32>().ok()?.into();
        (path_of(Path::new(""), &changes) == Path::new(name) && !changes.is_empty())
            .then_some(changes)
    };
    let mut all: Vec<Changes> = match fs::read_dir(folder) {
        Ok(entries) => {
            entries.flatten().filter_map(|entry| parse(entry.file_name().to_str()?)).collect()
        }
        Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
        Err(cause) => return Err(Error::io("read the folder", folder)(cause)),
    };
    all.sort_by_key(|changes| (*changes.start(), Reverse(*changes.end())));
    let mut reached = 0;
    Ok(all.into_iter().partition(|changes| {
        let counts = *changes.end() > reached;
        reached = reached.max(*changes.end());
        counts
    }))
}

/// A writer may merge runs meanwhile, so this tries until it has seen the same names before and after.
pub(super) fn open_runs(folder: &Path) -> Result<Vec<Run>, Error> {
    let mut listed = list(folder)?.0;
    loop {
        let mut next = 1;
        let open = |changes: &Changes| {
            if std::mem::replace(&mut next, changes.end() + 1) != *changes.start() {
                return Err(Error::Damaged { path: folder.into(), problem: "lacks a file" });
            }
            let run = Run::open(path_of(folder, changes), changes.clone())?;
            run.ensure_whole().map(|()| run)
        };
        let runs = listed.iter().map(open).collect();
        let now = list(folder)?.0;
        if std::mem::replace(&mut listed, now) == listed {
            return runs;
        }
    }
}

/// The right to change a store. The system takes it back when the process ends, however it ends.
pub(super) struct LockedFolder<'a> {
    folder: &'a Path,
    _lock: File,
}

impl<'a> LockedFolder<'a> {
    /// Waits for any other writer.
    pub fn new(folder: &'a Path) -> Result<LockedFolder<'a>, Error> {
        let lock = || {
            fs::create_dir_all(folder)?;
            let file = File::create(folder.join(LOCK))?;
            file.lock().map(|()| file)
        };
        Ok(LockedFolder { folder, _lock: lock().map_err(Error::io("write to", folder))? })
    }

    /// Has `fill` write a run and count its new positions. An empty one is dropped, unless it replaces others.
    pub fn write_run(
        &self,
        changes: Changes,
        engines: &[String],
        may_be_empty: bool,
        fill: impl FnOnce(&mut RunWriter) -> Result<u64, Error>,
    ) -> Result<(), Error> {
        let unfinished = self.folder.join(UNFINISHED);
        let mut writer = RunWriter::create(&unfinished, engines).map_err(self.cannot_write())?;
        let positions = fill(&mut writer)?;
        if writer.records > 0 || may_be_empty {
            writer.finish(positions).map_err(self.cannot_write())?;
            zobrist_output::rename(&unfinished, &path_of(self.folder, &changes))
                .map_err(self.cannot_write())?;
        }
        Ok(())
    }

    pub fn cannot_write(&self) -> impl FnOnce(std::io::Error) -> Error {
        Error::io("write to", self.folder)
    }
}

/// What cannot be removed now, the next writer tries again.
impl Drop for LockedFolder<'_> {
    fn drop(&mut self) {
        drop(fs::remove_file(self.folder.join(UNFINISHED)));
        let left_over = list(self.folder).unwrap_or_default().1;
        // Until the merged run's name is surely on the disk, a crash could lose it.
        if !left_over.is_empty() && zobrist_output::sync_folder(self.folder).is_ok() {
            left_over
                .iter()
                .for_each(|changes| drop(fs::remove_file(path_of(self.folder, changes))));
        }
    }
}
