//! The body of a file, read a page at a time and verified.
//!
//! Files are read and not mapped, since a mapped file that shrinks kills the process.
//!
//! ```text
//! +--------+--------+-----+------+-------+-------+-----+-------+----------+
//! | page 0 | page 1 | ... | last | CRC 0 | CRC 1 | ... | CRC n | checksum |
//! +--------+--------+-----+------+-------+-------+-----+-------+----------+
//! |<---------- body ------------>|
//! ```
//!
//! The file's checksum is the CRC of its pages' CRCs, and each of those is stored XORed with it. The
//! manifest holds the checksum too, so no page of another file can pass. Format 1 has no checksum.

use std::{
    cell::RefCell,
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    sync::{Arc, OnceLock},
};

use elsa::FrozenMap;
use foldhash::fast::RandomState;
use quick_cache::sync::Cache;

use super::{Decoded, Fault, fault::ensure};

pub(crate) const PAGE: usize = 4096;
pub(crate) const CHECKSUM_SIZE: usize = 4;
/// How many pages have their CRCs read at once.
const RUN: usize = 128;

/// A file that threads can read at once.
pub(crate) trait ReadAt: Sync {
    fn read_exact_at(&self, buffer: &mut [u8], offset: usize) -> Decoded<()>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileEntry {
    pub number: u64,
    pub body_length: u64,
    /// A file of format 1 has none.
    pub checksum: Option<u32>,
}

impl FileEntry {
    /// The entry of a file of this size, without its number.
    pub fn of_file(size: u64, checksum: Option<u32>) -> FileEntry {
        let pages = size.saturating_sub(checksum.map_or(0, |_| CHECKSUM_SIZE as u64));
        let checksums = pages.div_ceil((PAGE + CHECKSUM_SIZE) as u64) * CHECKSUM_SIZE as u64;
        FileEntry { number: 0, body_length: pages.saturating_sub(checksums), checksum }
    }

    /// The size of the whole file.
    pub fn size(self) -> u64 {
        let checksums = self.body_length.div_ceil(PAGE as u64) + u64::from(self.checksum.is_some());
        self.body_length.saturating_add(checksums * CHECKSUM_SIZE as u64)
    }
}

/// The verified pages of one index, under the numbers of their file and their page.
pub(crate) struct PageCache {
    lasting: Cache<(u64, usize), Arc<[u8]>>,
    /// Holds those of passes over many games, which would crowd the others out and fill any memory.
    passing: Cache<(u64, usize), Arc<[u8]>>,
}

impl PageCache {
    pub const DEFAULT_LIMIT: usize = 256 << 20;
    const PASSING_LIMIT: usize = 16 << 20;

    pub fn set_limit(&self, bytes: usize) {
        self.lasting.set_capacity((bytes / PAGE) as u64);
        self.passing.set_capacity((bytes.min(PageCache::PASSING_LIMIT) / PAGE) as u64);
    }
}

impl Default for PageCache {
    fn default() -> PageCache {
        let [lasting, passing] = [PageCache::DEFAULT_LIMIT, PageCache::PASSING_LIMIT]
            .map(|bytes| Cache::new(bytes / PAGE));
        PageCache { lasting, passing }
    }
}

/// What all threads share of a file: its pages in the cache, and the CRCs of each run of pages.
pub(crate) struct CachedFile {
    number: u64,
    checksums: Box<[OnceLock<Box<[u8]>>]>,
    /// A bit for each page that has been read. Only its second reading puts it in the cache, so a process that asks
    /// one question takes little memory, and no time to get that.
    seen: Box<[AtomicU64]>,
    cache: Arc<PageCache>,
}

impl CachedFile {
    pub fn new(entry: FileEntry, cache: Arc<PageCache>) -> CachedFile {
        let runs = (entry.body_length as usize).div_ceil(RUN * PAGE);
        CachedFile {
            number: entry.number,
            checksums: (0..runs).map(|_| OnceLock::new()).collect(),
            seen: (0..runs * RUN / 64).map(|_| AtomicU64::new(0)).collect(),
            cache,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// Bytes that this process has made, and that need no verifying.
    Memory(&'a [u8]),
    File(&'a dyn ReadAt, &'a CachedFile),
}

/// One thread's view of a file. No byte is handed out before its page has passed its checksum.
pub(crate) struct Pages<'a> {
    source: Source<'a>,
    length: usize,
    checksum: Option<u32>,
    /// In a pass over many games, the pages before this offset are not worth keeping. Otherwise it is 0.
    pub(crate) keeps_from: usize,
    /// The pages and the ranges across pages that this view has lent out. The cache may evict them.
    own: FrozenMap<Range<usize>, Arc<[u8]>, RandomState>,
    /// Pages whose memory is free for others.
    spare: RefCell<Vec<Arc<[u8]>>>,
}

impl<'a> Pages<'a> {
    pub fn new(source: Source<'a>, entry: FileEntry) -> Pages<'a> {
        let (length, checksum) = (entry.body_length as usize, entry.checksum);
        Pages {
            source,
            length,
            checksum,
            keeps_from: 0,
            own: FrozenMap::default(),
            spare: RefCell::default(),
        }
    }

    /// Another view of the same file.
    pub fn fork(&self) -> Pages<'a> {
        Pages { own: FrozenMap::default(), spare: RefCell::default(), ..*self }
    }

    pub(crate) fn len(&self) -> usize {
        self.length
    }

    /// Frees what only this view holds, if that is much. A loop over many games calls this.
    #[inline]
    pub fn trim(&mut self) {
        const MAX_ENTRIES: usize = 128;
        if self.own.as_mut().len() > MAX_ENTRIES {
            let pages = self.own.as_mut().drain().map(|(_, bytes)| bytes);
            let spare = pages.filter(|bytes| bytes.len() == PAGE && Arc::strong_count(bytes) == 1);
            let room = MAX_ENTRIES.saturating_sub(self.spare.get_mut().len());
            self.spare.get_mut().extend(spare.take(room));
        }
    }

    /// Reads the whole file again, whatever has been kept.
    pub fn verify_all(&self) -> Decoded<()> {
        let Source::File(file, kept) = self.source else { return Ok(()) };
        (0..kept.checksums.len()).try_for_each(|run| {
            let (first, checksums) = (run * RUN, self.read_checksums(file, run)?);
            let bytes = read(file, first * PAGE..self.length.min((first + RUN) * PAGE))?;
            let mut pages = (first..).zip(bytes.chunks(PAGE));
            pages.try_for_each(|(page, bytes)| self.verify(page, bytes, &checksums))
        })
    }

    #[inline]
    pub(crate) fn get(&self, range: Range<usize>) -> Decoded<&[u8]> {
        ensure(range.start <= range.end && range.end <= self.length)?;
        if range.is_empty() {
            return Ok(&[]);
        }
        match self.rest_of_page(range.start)?.get(..range.len()) {
            Some(bytes) => Ok(bytes),
            None => self.join_pages(range),
        }
    }

    /// As many bytes from `offset` on as lie together in memory.
    #[inline]
    pub(crate) fn rest_of_page(&self, offset: usize) -> Decoded<&[u8]> {
        ensure(offset < self.length)?;
        let (file, kept) = match self.source {
            Source::Memory(bytes) => return Ok(&bytes[offset..self.length]),
            Source::File(file, kept) => (file, kept),
        };
        let start = offset - offset % PAGE;
        let range = start..self.length.min(start + PAGE);
        let bytes = match self.own.get(&range) {
            Some(bytes) => bytes,
            None => self.load(file, kept, range)?,
        };
        Ok(&bytes[offset % PAGE..])
    }

    /// As [`Pages::get`], for bytes that are wanted once: one read into `buffer`, and nothing kept.
    pub(crate) fn read_through<'b>(
        &'b self,
        range: Range<usize>,
        buffer: &'b mut Vec<u8>,
    ) -> Decoded<&'b [u8]> {
        ensure(range.start <= range.end && range.end <= self.length)?;
        let Source::File(file, kept) = self.source else { return self.get(range) };
        let start = range.start - range.start % PAGE;
        let length = self.length.min(range.end.next_multiple_of(PAGE)) - start;
        buffer.resize(length.max(buffer.len()), 0);
        file.read_exact_at(&mut buffer[..length], start)?;
        for (page, bytes) in (start / PAGE..).zip(buffer[..length].chunks(PAGE)) {
            self.verify(page, bytes, self.checksums_of_run(file, kept, page)?)?;
        }
        Ok(&buffer[range.start - start..range.end - start])
    }

    fn checksums_of_run(
        &self,
        file: &dyn ReadAt,
        kept: &'a CachedFile,
        page: usize,
    ) -> Decoded<&'a [u8]> {
        if let Some(checksums) = kept.checksums[page / RUN].get() {
            return Ok(checksums);
        }
        let checksums = self.read_checksums(file, page / RUN)?;
        Ok(kept.checksums[page / RUN].get_or_init(|| checksums))
    }

    #[cold]
    fn load(&self, file: &dyn ReadAt, kept: &'a CachedFile, range: Range<usize>) -> Decoded<&[u8]> {
        let (page, cache) = (
            range.start / PAGE,
            if self.keeps_from > 0 { &kept.cache.passing } else { &kept.cache.lasting },
        );
        let was_seen =
            kept.seen[page / 64].fetch_or(1 << (page % 64), Relaxed) >> (page % 64) & 1 == 1;
        if was_seen && let Some(bytes) = cache.get(&(kept.number, page)) {
            return Ok(self.own.insert(range, bytes));
        }
        let spare = (range.len() == PAGE).then(|| self.spare.borrow_mut().pop()).flatten();
        let mut bytes = spare.unwrap_or_else(|| [0; PAGE][..range.len()].into());
        file.read_exact_at(Arc::make_mut(&mut bytes), range.start)?;
        self.verify(page, &bytes, self.checksums_of_run(file, kept, page)?)?;
        if was_seen && range.end > self.keeps_from {
            cache.insert((kept.number, page), bytes.clone());
        }
        Ok(self.own.insert(range, bytes))
    }

    /// Lends out two texts as one, which is kept under a number that stands for no other.
    pub(crate) fn joined(&self, number: usize, parts: [&[u8]; 2]) -> &[u8] {
        // No range of the file ends at 0.
        self.own.insert(number..0, parts.concat().into())
    }

    #[cold]
    fn join_pages(&self, range: Range<usize>) -> Decoded<&[u8]> {
        if let Some(bytes) = self.own.get(&range) {
            return Ok(bytes);
        }
        let mut bytes = Vec::with_capacity(range.len());
        while bytes.len() < range.len() {
            let at = range.start + bytes.len();
            let rest = self.rest_of_page(at)?;
            bytes.extend_from_slice(&rest[..rest.len().min(range.end - at)]);
        }
        Ok(self.own.insert(range, bytes.into()))
    }

    fn read_checksums(&self, file: &dyn ReadAt, run: usize) -> Decoded<Box<[u8]>> {
        let pages = [run * RUN, self.length.div_ceil(PAGE).min((run + 1) * RUN)];
        let [start, end] = pages.map(|page| self.length + page * CHECKSUM_SIZE);
        read(file, start..end)
    }

    fn verify(&self, page: usize, bytes: &[u8], checksums_of_run: &[u8]) -> Decoded<()> {
        let expected = crc32fast::hash(bytes) ^ self.checksum.unwrap_or(0);
        let is_sound = checksums_of_run.as_chunks().0[page % RUN] == expected.to_le_bytes();
        is_sound.then_some(()).ok_or(Fault::Checksum(page * PAGE))
    }
}

fn read(file: &dyn ReadAt, place: Range<usize>) -> Decoded<Box<[u8]>> {
    let mut bytes = vec![0; place.len()];
    file.read_exact_at(&mut bytes, place.start)?;
    Ok(bytes.into())
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;

    use super::*;

    struct CountingFile(Vec<u8>, AtomicUsize);

    impl ReadAt for CountingFile {
        fn read_exact_at(&self, buffer: &mut [u8], offset: usize) -> Decoded<()> {
            self.1.fetch_add(buffer.len(), Relaxed);
            buffer.copy_from_slice(&self.0[offset..][..buffer.len()]);
            Ok(())
        }
    }

    /// Reads random ranges of a file of 300 pages. Returns how often the file was read over, and
    /// how many pages were kept.
    fn read_at_random(limit: usize) -> (f64, usize) {
        let mut random = fastrand::Rng::with_seed(1);
        let mut body = vec![0; 299 * PAGE + 17];
        random.fill(&mut body);
        let checksums =
            body.chunks(PAGE).flat_map(|page| (crc32fast::hash(page) ^ 7).to_le_bytes());
        let file = CountingFile(body.iter().copied().chain(checksums).collect(), 0.into());
        let entry = FileEntry { number: 1, body_length: body.len() as u64, checksum: Some(7) };
        let kept = CachedFile::new(entry, Arc::default());
        kept.cache.set_limit(limit);

        for _ in 0..5000 {
            let pages = Pages::new(Source::File(&file, &kept), entry);
            let start = random.usize(..=body.len());
            let range = start..body.len().min(start + random.usize(..3 * PAGE));
            assert!(pages.get(range.clone()) == Ok(&body[range]));
            assert_eq!(pages.get(body.len() - 1..body.len() + 1), Err(Fault::Malformed));
        }
        (file.1.load(Relaxed) as f64 / file.0.len() as f64, kept.cache.lasting.len())
    }

    #[test]
    fn each_page_is_read_twice_as_long_as_the_cache_has_room() {
        assert!(matches!(read_at_random(PageCache::DEFAULT_LIMIT), (1.99..2.0, 300)));
        assert!(read_at_random(64 * PAGE).1 <= 64);
    }
}
