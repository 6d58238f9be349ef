//! Inputs from the file system: files, folders, archives and standard input.

mod archive;
mod frames;
mod parts;
mod zip;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

pub(super) use archive::Format;
use walkdir::WalkDir;

use super::{Input, printable, sources::Stream};
use crate::ReadError;

impl Input {
    /// One file.
    pub fn from_path(path: impl Into<PathBuf>) -> Input {
        let path = path.into();
        let size = fs::metadata(&path).ok().filter(fs::Metadata::is_file).map(|file| file.len());
        let (name, opened) = (printable(&path.to_string_lossy()), path.clone());
        let open = Box::new(|| Ok(Box::new(fs::File::open(opened)?) as Stream));
        Input { name, open, path: Some(path), size, encoding: None }
    }

    /// The file at `path`, or, if that is a folder, every PGN file in and below it, sorted by name.
    /// In a folder, hidden files are passed over, and a PGN file's name ends in `.pgn`, `.pgn.gz`,
    /// `.pgn.zst`, `.pgn.bz2` or `.zip`, in either case.
    ///
    /// # Errors
    ///
    /// If the path does not exist, or is a folder that cannot be listed or holds no PGN file.
    pub fn find(path: impl AsRef<Path>) -> Result<Vec<Input>, ReadError> {
        let path = path.as_ref();
        let name = printable(&path.to_string_lossy());
        if !fs::metadata(path).map_err(|cause| ReadError::io(&name, cause))?.is_dir() {
            return Ok(vec![Input::from_path(path)]);
        }
        let mut inputs = Vec::new();
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().min_depth(1);
        for entry in walk.into_iter().filter_entry(|e| !is_hidden(&e.file_name().to_string_lossy()))
        {
            let entry = entry.map_err(|cause| ReadError::io(&name, cause))?;
            if entry.file_type().is_file() && has_pgn_name(&entry.file_name().to_string_lossy()) {
                inputs.push(Input::from_path(entry.into_path()));
            }
        }
        match inputs.is_empty() {
            true => Err(ReadError::NotPgn { input: name, reason: "the folder holds no .pgn file" }),
            false => Ok(inputs),
        }
    }

    /// Standard input.
    pub fn stdin() -> Input {
        Input::from_reader("standard input", io::stdin())
    }
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

fn has_pgn_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    [".pgn", ".pgn.gz", ".pgn.zst", ".pgn.bz2", ".zip"].iter().any(|ending| name.ends_with(ending))
}
