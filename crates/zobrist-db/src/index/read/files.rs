//! The immutable files of an index, opened.

use std::{
    fs::File,
    io::{self, Read},
    ops::{Deref, Range},
    path::Path,
    sync::Arc,
};

use crate::{
    Error, StoredGame,
    index::format::{
        Array, CachedFile, Decoded, Fault, FileEntry, GameData, NameReader, PageCache, Pages,
        ReadAt, Sections, SegmentEntry, SegmentReader, Source, names, pages::CHECKSUM_SIZE,
        version_1,
    },
};

/// How many segments keep their files open. A process may often hold only 1,024 files, or 256 on
/// macOS, and a merge needs two sets.
const MAX_OPEN_SEGMENTS: usize = if cfg!(target_os = "macos") { 100 } else { 400 };

pub(crate) struct StoredFile {
    pub entry: FileEntry,
    path: Arc<Path>,
    bytes: Bytes,
    kept: CachedFile,
}

enum Bytes {
    Open(File),
    /// Opened for each read.
    Closed,
    /// It has no name, so it must stay open.
    Temporary(File),
    Memory(Vec<u8>),
}

impl StoredFile {
    pub fn open(
        path: &Path,
        entry: FileEntry,
        cache: &Arc<PageCache>,
    ) -> Result<StoredFile, Error> {
        let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
        let (size, file) = opened.map_err(|cause| Error::unreadable(path, cause))?;
        if size != entry.size() {
            return Err(Error::damaged(path, format!("has {size} bytes, not {}", entry.size())));
        }
        let Ok(size) = usize::try_from(size) else {
            return Err(Error::unreadable(path, io::ErrorKind::FileTooLarge.into()));
        };
        let kept = CachedFile::new(entry, cache.clone());
        let file = StoredFile { entry, path: path.into(), bytes: Bytes::Open(file), kept };
        if let Some(checksum) = entry.checksum {
            let mut last = [0; CHECKSUM_SIZE];
            file.with_path(file.read_exact_at(&mut last, size - CHECKSUM_SIZE))?;
            if last != checksum.to_le_bytes() {
                return Err(Error::damaged(path, "is not the file that the manifest names"));
            }
        }
        Ok(file)
    }

    /// Opens a file that may be damaged. Without an entry, its size and its end must do for one.
    pub fn open_damaged(path: &Path, entry: Option<FileEntry>) -> Result<StoredFile, Error> {
        let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
        let (size, file) = opened.map_err(|cause| Error::unreadable(path, cause))?;
        let entry = entry.unwrap_or_else(|| {
            let (mut first, mut last) = ([0; 8], [0; CHECKSUM_SIZE]);
            // Bytes that cannot be read leave a file whose pages all fail.
            drop(FileAt { file: &file, offset: 0 }.read_exact(&mut first));
            let offset = size.saturating_sub(CHECKSUM_SIZE as u64);
            drop(FileAt { file: &file, offset }.read_exact(&mut last));
            FileEntry::of_file(
                size,
                (first != *version_1::MAGIC).then_some(u32::from_le_bytes(last)),
            )
        });
        let kept = CachedFile::new(entry, Arc::default());
        // Only an open file is held to its size.
        Ok(StoredFile { entry, path: path.into(), bytes: Bytes::Closed, kept })
    }

    pub fn in_memory(bytes: Vec<u8>, entry: FileEntry, cache: &Arc<PageCache>) -> StoredFile {
        let (path, kept) = (Path::new("memory").into(), CachedFile::new(entry, cache.clone()));
        StoredFile { entry, path, bytes: Bytes::Memory(bytes), kept }
    }

    pub fn temporary(file: File, entry: FileEntry, cache: &Arc<PageCache>) -> StoredFile {
        let path = Path::new("a temporary file").into();
        StoredFile {
            path,
            bytes: Bytes::Temporary(file),
            ..StoredFile::in_memory(Vec::new(), entry, cache)
        }
    }

    /// Cached pages would hide that the file has been cut short, so each use looks at its length.
    pub fn pages(&self) -> Decoded<Pages<'_>> {
        let source = match &self.bytes {
            Bytes::Memory(bytes) => Source::Memory(bytes),
            Bytes::Open(file) if file.metadata().is_ok_and(|now| now.len() < self.entry.size()) => {
                return Err(Fault::Shrunk);
            }
            Bytes::Open(_) | Bytes::Closed | Bytes::Temporary(_) => Source::File(self, &self.kept),
        };
        Ok(Pages::new(source, self.entry))
    }

    pub fn with_path<T>(&self, result: Decoded<T>) -> Result<T, Error> {
        result.map_err(|fault| fault.in_file(&self.path))
    }
}

impl ReadAt for StoredFile {
    fn read_exact_at(&self, buffer: &mut [u8], offset: usize) -> Decoded<()> {
        let mut read = |file: &File| FileAt { file, offset: offset as u64 }.read_exact(buffer);
        let outcome = match &self.bytes {
            Bytes::Open(file) | Bytes::Temporary(file) => read(file),
            _ => File::open(&self.path).and_then(|file| read(&file)),
        };
        outcome.map_err(|cause| match cause.kind() {
            io::ErrorKind::UnexpectedEof => Fault::Shrunk,
            _ => Fault::Unreadable(cause.raw_os_error()),
        })
    }
}

/// Reads from its own offset, and not from the one that the file's users share.
pub(crate) struct FileAt<F> {
    pub file: F,
    pub offset: u64,
}

impl<F: Deref<Target = File>> Read for FileAt<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count: io::Result<usize> = cfg_select! {
            unix => std::os::unix::fs::FileExt::read_at(&*self.file, buffer, self.offset),
            windows => std::os::windows::fs::FileExt::seek_read(&*self.file, buffer, self.offset),
            _ => Err(io::ErrorKind::Unsupported.into()),
        };
        count.inspect(|&count| self.offset += count as u64)
    }
}

#[derive(Clone)]
pub(crate) struct Segment {
    pub entry: SegmentEntry,
    pub sections: Arc<Sections>,
    file: Arc<StoredFile>,
}

impl Segment {
    /// `place` is the number of segments before this one.
    pub fn new(mut file: StoredFile, entry: SegmentEntry, place: usize) -> Result<Segment, Error> {
        let sections =
            file.with_path(file.pages().and_then(|pages| Sections::locate(&pages, entry.games)))?;
        if place >= MAX_OPEN_SEGMENTS && matches!(file.bytes, Bytes::Open(_)) {
            file.bytes = Bytes::Closed;
        }
        Ok(Segment { entry, sections: sections.into(), file: file.into() })
    }

    pub fn reader(&self) -> Result<SegmentReader<'_>, Error> {
        Ok(SegmentReader::new(self.with_path(self.file.pages())?, &self.entry, &self.sections))
    }

    pub fn read<'a, T>(
        &'a self,
        read: impl FnOnce(SegmentReader<'a>) -> Decoded<T>,
    ) -> Result<T, Error> {
        self.with_path(read(self.reader()?))
    }

    /// Names this file in a reader's fault.
    pub fn with_path<T>(&self, result: Decoded<T>) -> Result<T, Error> {
        self.file.with_path(result)
    }

    /// A game to read into.
    pub fn blank_game(&self) -> StoredGame {
        StoredGame { data: GameData::default(), path: self.file.path.clone() }
    }

    /// The numbers of all the games, so many at a time.
    pub fn batches(&self, size: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let games = self.entry.games;
        (0..games).step_by(size).map(move |start| start..games.min(start + size))
    }
}

pub(crate) struct NameFile {
    pub file: StoredFile,
    pub array: Array,
}

impl NameFile {
    pub fn new(file: StoredFile) -> Result<NameFile, Error> {
        let array = file.with_path(file.pages().and_then(|pages| names::locate(&pages)))?;
        Ok(NameFile { file, array })
    }

    pub fn read<T>(&self, read: impl FnOnce(NameReader<'_>) -> Decoded<T>) -> Result<T, Error> {
        self.file
            .with_path(self.file.pages().and_then(|pages| read(NameReader::new(pages, self.array))))
    }
}
