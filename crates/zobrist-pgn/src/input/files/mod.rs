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
use walkdir::{DirEntry, WalkDir};

use super::{
    Input, printable,
    sources::{Stream, unsupported},
};
use crate::ReadError;

impl Input {
    /// One file.
    pub fn from_path(path: impl Into<PathBuf>) -> Input {
        let path = path.into();
        let size = fs::metadata(&path).ok().filter(fs::Metadata::is_file).map(|file| file.len());
        let (name, opened) = (printable(&path.to_string_lossy()), path.clone());
        let open = Box::new(move || match fs::File::open(&opened) {
            Err(_) if opened.is_dir() => Err(unsupported("it is a folder that cannot be read")),
            file => Ok(Box::new(file?) as Stream),
        });
        Input { name, open, path: Some(path), size, encoding: None, is_optional: false }
    }

    /// The file at `path`, or, if that is a folder, every file in and below it that may hold games,
    /// sorted by name. Those are PGN files, archives and other programs' databases, as their names
    /// tell, but no hidden files. All but the PGN files are [optional](Input::optional), and so is each folder
    /// below it that may not be read.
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
            if file.is_dir() {
                inputs.push(Input::from_path(file).optional(true));
            } else if kind != FileKind::Other {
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
    name.starts_with('.')
        || ["__MACOSX", "$RECYCLE.BIN", "System Volume Information"]
            .iter()
            .any(|own| own.eq_ignore_ascii_case(name))
}

fn is_shown(entry: &DirEntry) -> bool {
    #[cfg(windows)]
    {
        use std::os::windows::fs::MetadataExt;
        const HIDDEN: u32 = 2;
        if entry.metadata().is_ok_and(|file| file.file_attributes() & HIDDEN != 0) {
            return false;
        }
    }
    !is_hidden(&entry.file_name().to_string_lossy())
}

/// The files in and below a folder that are not hidden, sorted by name, or `None` if it is no folder.
/// A folder below it that may not be read stands for its files.
fn files_in(path: &Path) -> Result<Option<Vec<PathBuf>>, ReadError> {
    let name = printable(&path.to_string_lossy());
    if !fs::metadata(path).map_err(|cause| ReadError::io(&name, cause))?.is_dir() {
        return Ok(None);
    }
    let mut files = Vec::new();
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().min_depth(1);
    for entry in walk.into_iter().filter_entry(is_shown) {
        let is_denied = |cause: &walkdir::Error| {
            cause.io_error().is_some_and(|cause| cause.kind() == io::ErrorKind::PermissionDenied)
        };
        match entry {
            Ok(entry) => files.extend(entry.file_type().is_file().then(|| entry.into_path())),
            Err(cause) => match cause.path().filter(|&below| below != path && is_denied(&cause)) {
                Some(below) => files.push(below.into()),
                None => return Err(ReadError::io(&name, cause)),
            },
        }
    }
    Ok(Some(files))
}
