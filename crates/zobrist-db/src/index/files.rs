//! The immutable files of an index, opened.

use std::{
    fs::File,
    io::{self, Read},
    path::PathBuf,
};

use crate::{
    IndexError,
    format::{
        Decoded, Fault,
        container::file_size,
        manifest::{FileEntry, SegmentEntry},
        names::NameReader,
        pages::{Pages, ReadAt, Source},
        segment::{Layout, SegmentReader},
    },
};

/// How many segments keep their files open. A process may often hold only 1,024 files, or 256 on
/// macOS, and a merge needs two sets.
const MAX_OPEN_SEGMENTS: usize = if cfg!(target_os = "macos") { 100 } else { 400 };

pub(super) struct StoredFile {
    pub entry: FileEntry,
    path: PathBuf,
    bytes: Bytes,
}

enum Bytes {
    Open(File),
    /// Opened for each read.
    Closed,
    Memory(Vec<u8>),
}

impl StoredFile {
    pub fn open(path: PathBuf, entry: FileEntry) -> Result<StoredFile, IndexError> {
        let opened = File::open(&path).and_then(|file| Ok((file.metadata()?.len(), file)));
        let (size, file) = opened.map_err(|cause| IndexError::unreadable(&path, cause))?;
        let expected = file_size(entry.body_length);
        if size != expected {
            return Err(IndexError::damaged(&path, format!("has {size} bytes, not {expected}")));
        }
        if usize::try_from(size).is_err() {
            return Err(IndexError::unreadable(&path, io::ErrorKind::FileTooLarge.into()));
        }
        Ok(StoredFile { entry, path, bytes: Bytes::Open(file) })
    }

    pub fn in_memory(bytes: Vec<u8>, entry: FileEntry) -> StoredFile {
        StoredFile { entry, path: PathBuf::from("memory"), bytes: Bytes::Memory(bytes) }
    }

    fn pages(&self) -> Pages<'_> {
        let source = match &self.bytes {
            Bytes::Memory(bytes) => Source::Memory(bytes),
            Bytes::Open(_) | Bytes::Closed => Source::File(self),
        };
        Pages::new(source, self.entry.body_length)
    }

    fn blame<T>(&self, result: Decoded<T>) -> Result<T, IndexError> {
        result.map_err(|fault| fault.in_file(&self.path))
    }
}

impl ReadAt for StoredFile {
    fn read_exact_at(&self, buffer: &mut [u8], offset: usize) -> Decoded<()> {
        let mut read = |file: &File| FileAt { file, offset: offset as u64 }.read_exact(buffer);
        let outcome = match &self.bytes {
            Bytes::Open(file) => read(file),
            _ => File::open(&self.path).and_then(|file| read(&file)),
        };
        outcome.map_err(|cause| match cause.kind() {
            io::ErrorKind::UnexpectedEof => Fault::Shrunk,
            _ => Fault::Unreadable(cause.raw_os_error()),
        })
    }
}

/// Reads from its own offset, and not from the one that the file's users share.
struct FileAt<'a> {
    file: &'a File,
    offset: u64,
}

impl Read for FileAt<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count: io::Result<usize> = cfg_select! {
            unix => std::os::unix::fs::FileExt::read_at(self.file, buffer, self.offset),
            windows => std::os::windows::fs::FileExt::seek_read(self.file, buffer, self.offset),
            _ => Err(io::ErrorKind::Unsupported.into()),
        };
        count.inspect(|&count| self.offset += count as u64)
    }
}

pub(super) struct Segment {
    pub entry: SegmentEntry,
    file: StoredFile,
    layout: Layout,
}

impl Segment {
    /// `place` is the number of segments before this one.
    pub fn new(
        mut file: StoredFile,
        place: usize,
        games: u64,
        plies: u64,
    ) -> Result<Segment, IndexError> {
        let layout = file.blame(Layout::read(&file.pages(), games))?;
        if place >= MAX_OPEN_SEGMENTS && matches!(file.bytes, Bytes::Open(_)) {
            file.bytes = Bytes::Closed;
        }
        Ok(Segment { entry: SegmentEntry { file: file.entry, games, plies }, file, layout })
    }

    pub fn reader(&self) -> SegmentReader<'_> {
        SegmentReader { pages: self.file.pages(), layout: &self.layout }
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
