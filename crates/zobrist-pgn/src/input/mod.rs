//! Where text comes from: files, folders, archives, standard input and memory.

#[cfg(feature = "io")]
mod files;
mod lines;
mod named_encoding;
mod sources;
mod texts;

use std::{
    fmt,
    io::{self, Read},
    path::{Path, PathBuf},
};

pub use lines::Lines;
pub use named_encoding::Encoding;
use sources::Stream;
pub(crate) use sources::{Opened, Source, Sources};
pub use texts::Texts;

/// A file or a stream, which is opened when it is read. Its content, not its name, tells whether it
/// is packed with gzip, zstd, bzip2, xz, zip, 7z or tar, and whether it is UTF-16.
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
    open: Box<dyn FnOnce() -> io::Result<Stream> + Send>,
    path: Option<PathBuf>,
    size: Option<u64>,
    encoding: Option<Encoding>,
    is_optional: bool,
}

impl Input {
    /// Any stream, with the name that errors call it by.
    pub fn from_reader(name: &str, reader: impl Read + Send + 'static) -> Input {
        let open = Box::new(|| Ok(Box::new(reader) as Stream));
        Input {
            name: printable(name),
            open,
            path: None,
            size: None,
            encoding: None,
            is_optional: false,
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

    /// Makes it a [`Warning`](crate::Warning), and no error, if the input is in a format that is not
    /// supported or does not start as PGN does. Damage is still an error.
    #[must_use]
    pub fn optional(self, is_optional: bool) -> Input {
        Input { is_optional, ..self }
    }

    /// Whether it is [optional](Input::optional), as the archives in a folder are.
    pub fn is_optional(&self) -> bool {
        self.is_optional
    }

    /// The name that errors call this input by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path, if this is a file.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The size in bytes before any decompression, if it is known.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// Copies its bytes as they are, still packed and in their encoding, and returns how many there were.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or `out` fails.
    pub fn copy_to(self, out: &mut dyn io::Write) -> io::Result<u64> {
        io::copy(&mut (self.open)()?, out)
    }

    /// Its text, for a reader of another format.
    pub fn texts(self) -> Texts {
        Texts(Sources::new(vec![self]))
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
