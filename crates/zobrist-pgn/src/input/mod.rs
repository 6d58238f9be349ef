//! Where text comes from: files, folders, archives, standard input and memory.

mod decode;
mod lines;
mod named_encoding;
mod zip;

use std::{
    fmt, fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

pub(crate) use decode::{Source, Sources};
pub use lines::Lines;
pub use named_encoding::Encoding;
use walkdir::WalkDir;

use crate::ReadError;

/// A file or a stream, which is opened when it is read. Its content, not its name, tells whether it
/// is compressed with gzip, zstd, bzip2 or zip, and whether it is UTF-16.
///
/// ```
/// use zobrist_pgn::{Input, Reader};
///
/// # let folder = tempfile::tempdir()?;
/// # let folder = folder.path();
/// std::fs::write(folder.join("club.pgn"), "1. e4 e5 *")?;
/// let mut inputs = Input::find(folder)?;
/// inputs.push(Input::from_bytes("typed", "1. d4 d5 *"));
/// assert_eq!(Reader::new(inputs).games().count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Input {
    name: String,
    origin: Origin,
    size: Option<u64>,
    encoding: Option<Encoding>,
}

enum Origin {
    File(PathBuf),
    Stream(Box<dyn Read + Send>),
}

impl Input {
    /// One file.
    pub fn from_path(path: impl Into<PathBuf>) -> Input {
        let path = path.into();
        let size = fs::metadata(&path).ok().filter(fs::Metadata::is_file).map(|file| file.len());
        Input {
            name: printable(&path.to_string_lossy()),
            origin: Origin::File(path),
            size,
            encoding: None,
        }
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

    /// Any stream, with the name that errors call it by.
    pub fn from_reader(name: &str, reader: impl Read + Send + 'static) -> Input {
        Input {
            name: printable(name),
            origin: Origin::Stream(Box::new(reader)),
            size: None,
            encoding: None,
        }
    }

    /// Bytes in memory, with the name that errors call them by.
    pub fn from_bytes(name: &str, bytes: impl AsRef<[u8]> + Send + 'static) -> Input {
        Input {
            size: Some(bytes.as_ref().len() as u64),
            ..Input::from_reader(name, io::Cursor::new(bytes))
        }
    }

    /// Reads the text in this encoding, unless it starts with a byte-order mark.
    #[must_use]
    pub fn encoding(self, encoding: Encoding) -> Input {
        Input { encoding: Some(encoding), ..self }
    }

    /// The name that errors call this input by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path, if this is a file.
    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) => Some(path),
            Origin::Stream(_) => None,
        }
    }

    /// The size in bytes before any decompression, if it is known.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// The lines that are not blank, each with its number, for formats such as EPD.
    pub fn lines(self) -> Lines {
        Lines::new(Sources::new(vec![self]))
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name).finish()
    }
}

/// Names reach terminals, and an archive's author chooses its members' names.
fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

fn has_pgn_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    [".pgn", ".pgn.gz", ".pgn.zst", ".pgn.bz2", ".zip"].iter().any(|ending| name.ends_with(ending))
}
