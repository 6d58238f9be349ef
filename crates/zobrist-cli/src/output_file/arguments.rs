//! Keeping a command's outputs apart from its inputs and from each other.

use std::{
    ffi::OsString,
    fs, iter,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use clap::ArgMatches;
use same_file::Handle;
use zobrist_db::Index;
use zobrist_pgn::Input;

use super::{
    OutputPath,
    target::{Kind, Target, resolve},
};

/// An argument that names the folder of an index, which the command may be about to create.
#[derive(Clone)]
pub struct IndexFolder(PathBuf);

impl From<OsString> for IndexFolder {
    fn from(path: OsString) -> IndexFolder {
        IndexFolder(path.into())
    }
}

impl AsRef<Path> for IndexFolder {
    fn as_ref(&self) -> &Path {
        &self.0
    }
}

pub(super) fn check(arguments: &ArgMatches) -> Result<()> {
    let mut earlier: Vec<Target> = Vec::new();
    for output in values::<OutputPath>(arguments) {
        let (target, name) = (Target::check(output)?, output.display());
        let mut indexes = values::<IndexFolder>(arguments).filter_map(|db| resolve(&db.0).ok());
        ensure!(!indexes.any(|db| target.path.starts_with(db)), "{name} is inside an index");
        ensure!(
            !is_input(&target, arguments),
            "{name} is also an input; choose another name for the output"
        );
        let is_redirection = matches!(target.kind, Kind::File)
            && (target.is_open_as(Handle::stdout()) || target.is_open_as(Handle::stderr()));
        ensure!(
            !is_redirection && !earlier.iter().any(|other| target.collides_with(other)),
            "{name} is also another output; give each its own name"
        );
        earlier.push(target);
    }
    Ok(())
}

/// The arguments of one type, in the command and in its subcommands.
fn values<T: Clone + Send + Sync + 'static>(arguments: &ArgMatches) -> impl Iterator<Item = &T> {
    let levels = iter::successors(Some(arguments), |outer| Some(outer.subcommand()?.1));
    levels.flat_map(|level| {
        level.ids().filter_map(|id| level.try_get_many(id.as_str()).ok().flatten()).flatten()
    })
}

fn is_input(target: &Target, arguments: &ArgMatches) -> bool {
    let indexes = values::<IndexFolder>(arguments).map(|db| &db.0);
    let mut files = values::<PathBuf>(arguments).chain(indexes).flat_map(|path| files_of(path));
    // A file that does not exist yet is no input, which spares most runs a walk through folders.
    target.is_open_as(Handle::stdin())
        || (target.path.exists() && files.any(|file| target.is_file_at(&file)))
}

/// The files that an input stands for. If it cannot be listed, the command will say so.
fn files_of(path: &Path) -> Vec<PathBuf> {
    if Index::exists(path) {
        return fs::read_dir(path)
            .into_iter()
            .flatten()
            .flatten()
            .map(|file| file.path())
            .collect();
    }
    Input::find(path).iter().flatten().filter_map(Input::path).map(PathBuf::from).collect()
}
