//! A book's bytes, mapped from a file or held in memory.

use std::{
    fs::{self, File},
    io,
    ops::Deref,
    path::Path,
};

use memmap2::Mmap;

pub(crate) enum Storage {
    Mapped(Mmap),
    Owned(Vec<u8>),
}

impl Storage {
    #[allow(unsafe_code)]
    pub fn map(path: &Path) -> io::Result<Storage> {
        // Asked first, because opening a named pipe would wait for a writer.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let file = File::open(path)?;
        // SAFETY: the map is read-only, and `Book::open` tells callers not to change the file while
        // it is open. Its bytes are only ever copied out as numbers, and any number is acceptable.
        unsafe { Mmap::map(&file) }.map(Storage::Mapped)
    }
}

impl Deref for Storage {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Storage::Mapped(map) => map,
            Storage::Owned(bytes) => bytes,
        }
    }
}
