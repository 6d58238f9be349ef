//! The immutable files of an index, opened.

use std::{fs::File, io, path::PathBuf};

use memmap2::Mmap;

use crate::{
    IndexError,
    format::{
        Decoded,
        container::{Pages, file_size},
        manifest::{FileEntry, SegmentEntry},
        names::NameReader,
        segment::{Layout, SegmentReader},
    },
};

pub(super) struct StoredFile {
    pub entry: FileEntry,
    path: PathBuf,
    bytes: Bytes,
}

enum Bytes {
    Mapped(Mmap),
    Owned(Vec<u8>),
}

impl StoredFile {
    #[allow(unsafe_code)]
    pub fn map(path: PathBuf, entry: FileEntry) -> Result<StoredFile, IndexError> {
        let file = File::open(&path).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => IndexError::damaged(&path, "is missing"),
            _ => IndexError::io("read", &path)(cause),
        })?;
        // SAFETY: a file of an index is complete before a manifest names it, and is never written
        // again. Removing it leaves the map as it is.
        let map = unsafe { Mmap::map(&file) }.map_err(IndexError::io("read", &path))?;
        let (size, expected) = (map.len() as u64, file_size(entry.body_length));
        if size != expected {
            return Err(IndexError::damaged(&path, format!("has {size} bytes, not {expected}")));
        }
        Ok(StoredFile { entry, path, bytes: Bytes::Mapped(map) })
    }

    pub fn in_memory(bytes: Vec<u8>, entry: FileEntry) -> StoredFile {
        StoredFile { entry, path: PathBuf::from("memory"), bytes: Bytes::Owned(bytes) }
    }

    fn pages(&self) -> Pages<'_> {
        let bytes = match &self.bytes {
            Bytes::Mapped(map) => &map[..],
            Bytes::Owned(bytes) => bytes,
        };
        Pages::new(bytes, self.entry.body_length)
    }

    fn blame<T>(&self, result: Decoded<T>) -> Result<T, IndexError> {
        result.map_err(|fault| fault.in_file(&self.path))
    }
}

pub(super) struct Segment {
    pub entry: SegmentEntry,
    file: StoredFile,
    layout: Layout,
}

impl Segment {
    pub fn new(file: StoredFile, games: u64, plies: u64) -> Result<Segment, IndexError> {
        let layout = file.blame(Layout::read(&file.pages(), games))?;
        Ok(Segment { entry: SegmentEntry { file: file.entry, games, plies }, file, layout })
    }

    pub fn reader(&self) -> SegmentReader<'_> {
        SegmentReader { pages: self.file.pages(), layout: &self.layout }
    }

    /// Stops the pages read so far from counting as this process's memory. They stay in the cache.
    #[allow(unsafe_code)]
    pub fn release_pages(&self) {
        #[cfg(unix)]
        if let Bytes::Mapped(map) = &self.file.bytes {
            // SAFETY: the map is read-only and its file never changes, so the same bytes come back.
            drop(unsafe { map.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) });
        }
    }

    /// Names this file in a reader's fault.
    pub fn blame<T>(&self, result: Decoded<T>) -> Result<T, IndexError> {
        self.file.blame(result)
    }
}

pub(super) struct NameFile {
    pub file: StoredFile,
    pub count: u64,
}

impl NameFile {
    pub fn new(file: StoredFile) -> Result<NameFile, IndexError> {
        let count = file.blame(NameReader::new(file.pages()))?.len() as u64;
        Ok(NameFile { file, count })
    }

    pub fn read<T>(
        &self,
        read: impl FnOnce(NameReader<'_>) -> Decoded<T>,
    ) -> Result<T, IndexError> {
        self.file.blame(NameReader::new(self.file.pages()).and_then(read))
    }
}
