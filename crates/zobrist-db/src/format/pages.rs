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
    ops::Range,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use elsa::FrozenMap;
use foldhash::fast::RandomState;

use super::{Decoded, Fault, ensure, manifest::FileEntry};

pub(super) const PAGE: usize = 4096;
pub(crate) const CHECKSUM_SIZE: usize = 4;
/// How many pages have their CRCs read at once.
const RUN: usize = 128;

/// A file that threads can read at once.
pub(crate) trait ReadAt: Sync {
    fn read_exact_at(&self, buffer: &mut [u8], offset: usize) -> Decoded<()>;
}

/// How much memory the verified pages of one index may take.
pub(crate) struct PageBudget {
    limit: AtomicUsize,
    used: AtomicUsize,
}

impl PageBudget {
    pub const DEFAULT_LIMIT: usize = 256 << 20;

    pub fn set_limit(&self, bytes: usize) {
        self.limit.store(bytes, Relaxed);
    }

    fn has_room(&self) -> bool {
        self.used.load(Relaxed) < self.limit.load(Relaxed)
    }
}

impl Default for PageBudget {
    fn default() -> PageBudget {
        PageBudget { limit: PageBudget::DEFAULT_LIMIT.into(), used: 0.into() }
    }
}

/// The pages of a file that have been verified since it was opened. All threads share them, without
/// a lock, and none is given up before the file is closed.
pub(crate) struct KeptPages {
    runs: Box<[OnceLock<Run>]>,
    budget: Arc<PageBudget>,
}

struct Run {
    checksums: Box<[u8]>,
    pages: Box<[OnceLock<Box<[u8]>>]>,
}

impl KeptPages {
    pub fn new(entry: FileEntry, budget: Arc<PageBudget>) -> KeptPages {
        let runs = (entry.body_length as usize).div_ceil(RUN * PAGE);
        KeptPages { runs: (0..runs).map(|_| OnceLock::new()).collect(), budget }
    }
}

impl Drop for KeptPages {
    fn drop(&mut self) {
        let pages = self.runs.iter().filter_map(OnceLock::get).flat_map(|run| &run.pages);
        self.budget.used.fetch_sub(PAGE * pages.filter_map(OnceLock::get).count(), Relaxed);
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// Bytes that this process has made, and that need no verifying.
    Memory(&'a [u8]),
    File(&'a dyn ReadAt, &'a KeptPages),
}

/// One thread's view of a file. No byte is handed out before its page has passed its checksum.
pub(crate) struct Pages<'a> {
    source: Source<'a>,
    length: usize,
    checksum: Option<u32>,
    /// Pages before this offset are not worth keeping for other queries.
    pub(super) keeps_from: usize,
    /// Pages that were not kept, and ranges that cross pages, by their places.
    own: FrozenMap<Range<usize>, Box<[u8]>, RandomState>,
}

impl<'a> Pages<'a> {
    pub fn new(source: Source<'a>, entry: FileEntry) -> Pages<'a> {
        let (length, checksum) = (entry.body_length as usize, entry.checksum);
        Pages { source, length, checksum, keeps_from: 0, own: FrozenMap::default() }
    }

    /// Another view of the same file.
    pub fn fork(&self) -> Pages<'a> {
        Pages { own: FrozenMap::default(), ..*self }
    }

    pub(super) fn len(&self) -> usize {
        self.length
    }

    pub(super) fn is_version_1(&self) -> bool {
        self.checksum.is_none()
    }

    /// Frees what only this view holds, if that is much. A loop over many games calls this.
    #[inline]
    pub fn trim(&mut self) {
        const MAX_ENTRIES: usize = 256;
        if self.own.as_mut().len() > MAX_ENTRIES {
            self.own.as_mut().clear();
        }
    }

    /// Reads the whole file again, whatever has been kept.
    pub fn verify_all(&self) -> Decoded<()> {
        let Source::File(file, kept) = self.source else { return Ok(()) };
        (0..kept.runs.len()).try_for_each(|run| {
            let (first, checksums) = (run * RUN, self.read_checksums(file, run)?);
            let bytes = read(file, first * PAGE..self.length.min((first + RUN) * PAGE))?;
            let mut pages = (first..).zip(bytes.chunks(PAGE));
            pages.try_for_each(|(page, bytes)| self.verify(page, bytes, &checksums))
        })
    }

    #[inline]
    pub(super) fn get(&self, range: Range<usize>) -> Decoded<&[u8]> {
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
    pub(super) fn rest_of_page(&self, offset: usize) -> Decoded<&[u8]> {
        ensure(offset < self.length)?;
        let (file, kept) = match self.source {
            Source::Memory(bytes) => return Ok(&bytes[offset..self.length]),
            Source::File(file, kept) => (file, kept),
        };
        let page = offset / PAGE;
        let bytes = match kept.runs[page / RUN].get().and_then(|run| run.pages[page % RUN].get()) {
            Some(bytes) => bytes,
            None => self.load(file, kept, page)?,
        };
        Ok(&bytes[offset % PAGE..])
    }

    /// As [`Pages::get`], for bytes that are wanted once: one read into `buffer`, and nothing kept.
    pub(super) fn read_through<'b>(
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
            self.verify(page, bytes, &self.run_of(file, kept, page)?.checksums)?;
        }
        Ok(&buffer[range.start - start..range.end - start])
    }

    fn run_of(&self, file: &dyn ReadAt, kept: &'a KeptPages, page: usize) -> Decoded<&'a Run> {
        if let Some(run) = kept.runs[page / RUN].get() {
            return Ok(run);
        }
        let checksums = self.read_checksums(file, page / RUN)?;
        let pages = (0..checksums.len() / CHECKSUM_SIZE).map(|_| OnceLock::new()).collect();
        Ok(kept.runs[page / RUN].get_or_init(|| Run { checksums, pages }))
    }

    #[cold]
    fn load(&self, file: &dyn ReadAt, kept: &'a KeptPages, page: usize) -> Decoded<&[u8]> {
        let place = page * PAGE..self.length.min((page + 1) * PAGE);
        if let Some(bytes) = self.own.get(&place) {
            return Ok(bytes);
        }
        let run = self.run_of(file, kept, page)?;
        let bytes = read(file, place.clone())?;
        self.verify(page, &bytes, &run.checksums)?;
        if place.end <= self.keeps_from || !kept.budget.has_room() {
            return Ok(self.own.insert(place, bytes));
        }
        Ok(run.pages[page % RUN].get_or_init(|| {
            kept.budget.used.fetch_add(PAGE, Relaxed);
            bytes
        }))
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
        let kept = KeptPages::new(entry, Arc::default());
        kept.budget.set_limit(limit);

        for _ in 0..5000 {
            let pages = Pages::new(Source::File(&file, &kept), entry);
            let start = random.usize(..=body.len());
            let range = start..body.len().min(start + random.usize(..3 * PAGE));
            assert!(pages.get(range.clone()) == Ok(&body[range]));
            assert_eq!(pages.get(body.len() - 1..body.len() + 1), Err(Fault::Malformed));
        }
        (file.1.load(Relaxed) as f64 / file.0.len() as f64, kept.budget.used.load(Relaxed) / PAGE)
    }

    #[test]
    fn each_page_is_read_once_as_long_as_the_budget_lasts() {
        assert_eq!(read_at_random(PageBudget::DEFAULT_LIMIT), (1.0, 300));
        assert_eq!(read_at_random(10 * PAGE).1, 10);
    }
}
