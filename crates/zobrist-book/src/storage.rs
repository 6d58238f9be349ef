//! A book's bytes, held in memory or read from a file as they are needed.
//!
//! A memory map would be faster, but it kills the process if the file shrinks.

use std::{
    fs::{self, File},
    io,
    ops::Range,
    panic::AssertUnwindSafe,
    path::Path,
    sync::OnceLock,
};

use crate::Entry;

/// A file up to this size is read at once, and so holds no file descriptor.
const SMALL_FILE: usize = 1 << 20;
/// The most entries in one read: a page of them.
const BLOCK: usize = 256;

type Record = [u8; Entry::SIZE];

pub(crate) enum Storage {
    Memory(Vec<u8>),
    File {
        file: File,
        len: usize,
        /// The error is set once and never changed, so a panic cannot leave it half made.
        failure: AssertUnwindSafe<OnceLock<io::Error>>,
    },
}

impl Storage {
    pub fn open(path: &Path) -> io::Result<Storage> {
        // Asked first, because opening a named pipe would wait for a writer.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let file = File::open(path)?;
        let len = usize::try_from(file.metadata()?.len()).map_err(io::Error::other)?;
        if len <= SMALL_FILE {
            read_whole(&file, len).map(Storage::Memory)
        } else {
            Ok(Storage::File { file, len, failure: Default::default() })
        }
    }

    /// The number of bytes when the book was opened.
    pub fn len(&self) -> usize {
        match self {
            Storage::Memory(bytes) => bytes.len(),
            Storage::File { len, .. } => *len,
        }
    }

    /// The cause of the first read that failed.
    pub fn failure(&self) -> Option<&io::Error> {
        match self {
            Storage::Memory(_) => None,
            Storage::File { failure, .. } => failure.get(),
        }
    }

    /// Whether the file is shorter than when it was opened.
    pub fn has_shrunk(&self) -> bool {
        let Storage::File { file, len, .. } = self else { return false };
        file.metadata().is_ok_and(|now| now.len() < *len as u64)
    }

    /// A copy in memory, if the bytes are in a file and all of them can be had.
    pub fn load(&self) -> Option<Storage> {
        let Storage::File { file, len, .. } = self else { return None };
        read_whole(file, *len).ok().map(Storage::Memory)
    }

    /// One entry, unless it cannot be read.
    pub fn entry(&self, index: usize) -> Option<Entry> {
        match self {
            Storage::Memory(bytes) => {
                bytes.as_chunks().0.get(index).copied().map(Entry::from_bytes)
            }
            Storage::File { .. } => self.entries(index..index + 1).next(),
        }
    }

    /// The entries at some indices, which end early if they cannot be read.
    pub fn entries(&self, indices: Range<usize>) -> Entries<'_> {
        Entries { storage: self, indices, block: Vec::new(), block_start: 0 }
    }
}

pub(crate) struct Entries<'a> {
    storage: &'a Storage,
    indices: Range<usize>,
    /// What was last read from the file, and the index of its first entry.
    block: Vec<Record>,
    block_start: usize,
}

impl Entries<'_> {
    /// The entry at `index`. If that takes a read, the next ones are read with it.
    fn get(&mut self, index: usize) -> Option<Entry> {
        let Storage::File { file, failure, .. } = self.storage else {
            return self.storage.entry(index);
        };
        if !(self.block_start..self.block_start + self.block.len()).contains(&index) {
            self.block.resize(BLOCK.min(self.indices.end - index), Record::default());
            self.block_start = index;
            let offset = (index * Entry::SIZE) as u64;
            if let Err(cause) = read_at(file, self.block.as_flattened_mut(), offset) {
                failure.get_or_init(|| cause);
                self.indices = 0..0;
                return None;
            }
        }
        Some(Entry::from_bytes(self.block[index - self.block_start]))
    }
}

impl Iterator for Entries<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let index = self.indices.next()?;
        self.get(index)
    }

    fn nth(&mut self, skipped: usize) -> Option<Entry> {
        self.indices.start += skipped.min(self.indices.len());
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

fn read_whole(file: &File, len: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(len)?;
    bytes.resize(len, 0);
    read_at(file, &mut bytes, 0).map(|()| bytes)
}

#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

#[cfg(not(unix))]
fn read_at(mut file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    use std::{
        io::{Read, Seek, SeekFrom},
        sync::Mutex,
    };

    // Threads share a file's cursor.
    static CURSOR: Mutex<()> = Mutex::new(());
    let _held = CURSOR.lock();
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(buffer)
}
