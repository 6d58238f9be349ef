//! Inputs from the file system: files, folders, archives and standard input.

mod archive;
mod file_kind;
mod frames;
mod member_channel;
mod parts;
mod selection;
mod seven_zip;
mod tar;
mod zip;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

pub(super) use archive::{Format, Unpacked};
pub(super) use file_kind::FileKind;
use file_kind::{extension, without_compression};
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
        Input { name, open, path: Some(path), size, encoding: None, is_optional: false }
    }

    /// The file at `path`, or, if that is a folder, every file in and below it that may hold games,
    /// sorted by name. Those are PGN files, archives and other programs' databases, as their names
    /// tell, but no hidden files. All but the PGN files are [optional](Input::optional).
    ///
    /// # Errors
    ///
    /// If the path does not exist, or is a folder that cannot be listed or holds no such file.
    pub fn find(path: impl AsRef<Path>) -> Result<Vec<Input>, ReadError> {
        let path = path.as_ref();
        let Some(files) = files_in(path)? else { return Ok(vec![Input::from_path(path)]) };
        let (mut inputs, mut can_read_any) = (Vec::new(), false);
        for file in files {
            let kind = FileKind::of(&file.to_string_lossy());
            if kind != FileKind::Other {
                can_read_any |= !matches!(kind, FileKind::Unsupported(_));
                inputs.push(Input::from_path(file).optional(kind != FileKind::Pgn));
            }
        }
        let Some(first) = inputs.first_mut() else {
            let input = printable(&path.to_string_lossy());
            return Err(ReadError::NotPgn { input, reason: "the folder holds no .pgn file" });
        };
        // A folder with nothing to read is an error, and this file says why.
        first.is_optional &= can_read_any;
        Ok(inputs)
    }

    /// The file at `path`, or, if that is a folder, every `.tsv` and `.csv` file in and below it,
    /// compressed or not, sorted by name. Hidden files are passed over.
    ///
    /// # Errors
    ///
    /// If the path does not exist, or is a folder that cannot be listed or holds no such file.
    pub fn find_lists(path: impl AsRef<Path>) -> Result<Vec<Input>, ReadError> {
        let path = path.as_ref();
        let Some(mut files) = files_in(path)? else { return Ok(vec![Input::from_path(path)]) };
        files.retain(|file| {
            let name = file.to_string_lossy().to_ascii_lowercase();
            matches!(extension(without_compression(&name)), "tsv" | "csv")
        });
        if files.is_empty() {
            let cause = io::Error::other("the folder holds no .tsv or .csv file");
            return Err(ReadError::io(&printable(&path.to_string_lossy()), cause));
        }
        Ok(files.into_iter().map(Input::from_path).collect())
    }

    /// Standard input.
    pub fn stdin() -> Input {
        Input::from_reader("standard input", io::stdin())
    }
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

/// The files in and below a folder that are not hidden, sorted by name, or `None` if it is no folder.
fn files_in(path: &Path) -> Result<Option<Vec<PathBuf>>, ReadError> {
    let name = printable(&path.to_string_lossy());
    if !fs::metadata(path).map_err(|cause| ReadError::io(&name, cause))?.is_dir() {
        return Ok(None);
    }
    let mut files = Vec::new();
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().min_depth(1);
    for entry in walk.into_iter().filter_entry(|e| !is_hidden(&e.file_name().to_string_lossy())) {
        let entry = entry.map_err(|cause| ReadError::io(&name, cause))?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(Some(files))
}
