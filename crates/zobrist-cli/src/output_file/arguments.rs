//! Keeping a command's outputs apart from its inputs and from each other.

use std::{
    ffi::OsString,
    io, iter,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use clap::ArgMatches;
use same_file::Handle;
use zobrist_output::Output;
use zobrist_pgn::Input;

use super::OutputPath;
use crate::args::ListPath;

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
    for path in values::<OutputPath>(arguments) {
        let (output, name) = (path.check()?, path.display());
        if let Some(output) = &output {
            values::<IndexFolder>(arguments).try_for_each(|db| output.ensure_outside_index(db))?;
            values::<PathBuf>(arguments).try_for_each(|input| output.ensure_not_input(input))?;
            for lists in values::<ListPath>(arguments) {
                lists
                    .inputs()?
                    .iter()
                    .filter_map(Input::path)
                    .try_for_each(|list| output.ensure_not_input(list))?;
            }
        }
        let target = Target::new(path, output);
        ensure!(
            !target.is_open_as(Handle::stdin()),
            "{name} is also an input; choose another name for the output"
        );
        let is_redirection = target.output.as_ref().is_some_and(|output| output.file().is_some())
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

/// What tells one output from another, and from the standard streams.
struct Target {
    output: Option<Output>,
    /// Only a regular file has one, since opening a pipe may block.
    identity: Option<Handle>,
}

impl Target {
    fn new(path: &OutputPath, output: Option<Output>) -> Target {
        let is_regular = |out: &Handle| out.as_file().metadata().is_ok_and(|out| out.is_file());
        let identity = match &output {
            Some(_) => path.0.is_file().then(|| Handle::from_path(&path.0).ok()).flatten(),
            None => Handle::stdout().ok().filter(is_regular),
        };
        Target { output, identity }
    }

    fn is_open_as(&self, handle: io::Result<Handle>) -> bool {
        self.identity.is_some() && self.identity == handle.ok()
    }

    /// Streams may be shared, as when two outputs go to `/dev/null`.
    fn collides_with(&self, other: &Target) -> bool {
        self.output
            .as_ref()
            .zip(other.output.as_ref())
            .is_some_and(|(own, other)| own.is_same_file(other))
            || (self.identity.is_some() && self.identity == other.identity)
    }
}
