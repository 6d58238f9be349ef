//! A table's bytes, held in memory or read from its file through a cache of pages.
//!
//! A memory map would kill the process if the file shrank.

use std::{
    borrow::Cow,
    fs::{self, File},
    io,
    path::Path,
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use positioned_io::{RandomAccessFile, ReadAt};

/// A table's header lies within this many bytes. A file that is no longer is read whole.
const HEAD: usize = 256 << 10;
const PAGE: usize = 4096;
/// The cache holds at most 128 MiB.
const SLOTS: usize = (128 << 20) / PAGE;
/// A six-piece set has more files than a process may usually keep open.
const MAX_OPEN_FILES: usize = 128;

pub(crate) enum Storage {
    Memory(Cow<'static, [u8]>),
    File(PagedFile),
}

impl Storage {
    pub fn open(path: &Arc<Path>, cache: &Arc<PageCache>) -> io::Result<Storage> {
        let (file, len) = open_file(path)?;
        if len <= HEAD as u64 {
            let mut bytes = vec![0; len as usize];
            file.read_exact_at(0, &mut bytes)?;
            return Ok(Storage::Memory(bytes.into()));
        }
        Ok(Storage::File(PagedFile {
            path: path.clone(),
            file: (cache.files.fetch_add(1, Relaxed) < MAX_OPEN_FILES).then_some(file),
            len,
            first_page: cache.pages.fetch_add(len.div_ceil(PAGE as u64), Relaxed),
            cache: cache.clone(),
        }))
    }

    /// The number of bytes when the table was opened.
    pub fn len(&self) -> u64 {
        match self {
            Storage::Memory(bytes) => bytes.len() as u64,
            Storage::File(file) => file.len,
        }
    }

    /// The first bytes, which hold the header.
    pub fn head(&self) -> io::Result<Cow<'_, [u8]>> {
        match self {
            Storage::Memory(bytes) => Ok(bytes[..].into()),
            Storage::File(file) => {
                let mut head = vec![0; HEAD];
                file.read_uncached(0, &mut head)?;
                Ok(head.into())
            }
        }
    }

    /// The bytes at `offset`, as many as `buffer` holds. They must lie within [`Storage::len`].
    #[inline]
    pub fn read<'a>(&'a self, offset: u64, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
        match self {
            Storage::Memory(bytes) => Ok(&bytes[offset as usize..][..buffer.len()]),
            Storage::File(file) => file.read(offset, buffer).map(|()| &*buffer),
        }
    }
}

/// The pages that were last read from the files of one tablebase.
///
/// Pages are numbered through all the files, in the order in which those were opened. A page's slot
/// is its number modulo `SLOTS`, so no page evicts another until the files outgrow the cache.
#[derive(Default)]
pub(crate) struct PageCache {
    slots: OnceLock<Box<[Mutex<Slot>]>>,
    /// How many files have been opened, and how many pages they have.
    files: AtomicUsize,
    pages: AtomicU64,
}

#[derive(Default)]
struct Slot {
    page: Option<u64>,
    bytes: Vec<u8>,
}

pub(crate) struct PagedFile {
    path: Arc<Path>,
    /// Beyond `MAX_OPEN_FILES`, a file is opened again for each page.
    file: Option<RandomAccessFile>,
    len: u64,
    /// The number that the cache gives to its first page.
    first_page: u64,
    cache: Arc<PageCache>,
}

impl PagedFile {
    fn read(&self, mut offset: u64, mut buffer: &mut [u8]) -> io::Result<()> {
        let slots = self.cache.slots.get_or_init(|| (0..SLOTS).map(|_| Mutex::default()).collect());
        while !buffer.is_empty() {
            let page = self.first_page + offset / PAGE as u64;
            let within = (offset % PAGE as u64) as usize;
            let slot = &slots[(page % SLOTS as u64) as usize];
            let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
            if slot.page != Some(page) {
                let start = offset - within as u64;
                // A read that fails may leave part of the new page in the slot.
                slot.page = None;
                slot.bytes.resize(PAGE, 0);
                let len = (self.len - start).min(PAGE as u64) as usize;
                self.read_uncached(start, &mut slot.bytes[..len])?;
                slot.page = Some(page);
            }
            let (part, rest) = buffer.split_at_mut(buffer.len().min(PAGE - within));
            part.copy_from_slice(&slot.bytes[within..][..part.len()]);
            (offset, buffer) = (offset + part.len() as u64, rest);
        }
        Ok(())
    }

    fn read_uncached(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        if let Some(file) = &self.file {
            return file.read_exact_at(offset, buffer);
        }
        let (file, len) = open_file(&self.path)?;
        if len != self.len {
            return Err(io::Error::other("its size has changed since it was opened"));
        }
        file.read_exact_at(offset, buffer)
    }
}

/// A file and its length.
fn open_file(path: &Path) -> io::Result<(RandomAccessFile, u64)> {
    // Opening a named pipe would block.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    let file = File::open(path)?;
    let len = file.metadata()?.len();
    Ok((RandomAccessFile::try_new(file)?, len))
}

#[test]
fn reads_are_right_across_pages_evictions_and_closed_files() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let bytes: Vec<u8> = (0..4 * HEAD + 80).map(|_| rng.u8(..)).collect();
    fs::write(&file, &bytes).unwrap();
    let (path, cache) = (file.path().into(), Arc::default());
    let files = [(); MAX_OPEN_FILES + 9].map(|()| Storage::open(&path, &cache).unwrap());
    assert!(cache.pages.load(Relaxed) > SLOTS as u64);
    for _ in 0..20_000 {
        let (storage, len) = (&files[rng.usize(..files.len())], rng.usize(1..PAGE));
        let start = rng.usize(..bytes.len()).min(bytes.len() - len);
        assert_eq!(storage.read(start as u64, &mut vec![0; len]).unwrap(), &bytes[start..][..len]);
    }
    file.as_file().set_len(100).unwrap();
    assert!(files.iter().all(|storage| storage.head().is_err()));
}
