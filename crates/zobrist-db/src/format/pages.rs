//! The body of a file, read a page at a time and verified.
//!
//! Files are read and not mapped, since a mapped file that shrinks kills the process.

use std::ops::Range;

use elsa::FrozenMap;
use foldhash::fast::RandomState;

use super::{Decoded, Fault, ensure};

pub(super) const PAGE: usize = 4096;
pub(super) const CHECKSUM_SIZE: usize = 4;

/// A file that threads can read at once.
pub(crate) trait ReadAt: Sync {
    fn read_exact_at(&self, buffer: &mut [u8], offset: usize) -> Decoded<()>;
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// Bytes that this process has made, and that need no verifying.
    Memory(&'a [u8]),
    File(&'a dyn ReadAt),
}

/// A file's bytes, of which none is handed out before its page has passed its checksum. Each query
/// has its own, so that a process that runs for months still notices new damage.
pub(crate) struct Pages<'a> {
    source: Source<'a>,
    length: usize,
    pub cache: PageCache,
}

/// Whole pages, runs of checksums, and ranges that cross pages, by their places in one file.
pub(crate) type PageCache = FrozenMap<Range<usize>, Box<[u8]>, RandomState>;

impl<'a> Pages<'a> {
    pub fn new(source: Source<'a>, body_length: u64) -> Pages<'a> {
        Pages { source, length: body_length as usize, cache: PageCache::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.length
    }

    /// Frees what has been read, if that is much. A loop over many games calls this for each.
    #[inline]
    pub fn trim(&mut self) {
        const MAX_ENTRIES: usize = 2048;
        if self.cache.as_mut().len() > MAX_ENTRIES {
            self.cache.as_mut().clear();
        }
    }

    pub fn verify_all(&self) -> Decoded<()> {
        let Source::File(file) = self.source else { return Ok(()) };
        (0..self.length.div_ceil(PAGE)).try_for_each(|page| self.read_page(file, page).map(drop))
    }

    #[inline]
    pub(super) fn get(&self, range: Range<usize>) -> Decoded<&[u8]> {
        ensure(range.start <= range.end && range.end <= self.length)?;
        let (page, start) = (range.start / PAGE, range.start % PAGE);
        match self.source {
            Source::Memory(bytes) => Ok(&bytes[range]),
            Source::File(_) if range.is_empty() => Ok(&[]),
            Source::File(file) if start + range.len() <= PAGE => {
                Ok(&self.page(file, page)?[start..][..range.len()])
            }
            Source::File(file) => self.cached(range.clone(), || self.join_pages(file, range)),
        }
    }

    #[inline]
    fn page(&self, file: &dyn ReadAt, page: usize) -> Decoded<&[u8]> {
        self.cached(self.place(page), || self.read_page(file, page))
    }

    fn place(&self, page: usize) -> Range<usize> {
        page * PAGE..self.length.min((page + 1) * PAGE)
    }

    #[inline]
    fn cached(
        &self,
        place: Range<usize>,
        read: impl FnOnce() -> Decoded<Box<[u8]>>,
    ) -> Decoded<&[u8]> {
        match self.cache.get(&place) {
            Some(bytes) => Ok(bytes),
            None => Ok(self.cache.insert(place, read()?)),
        }
    }

    #[cold]
    fn join_pages(&self, file: &dyn ReadAt, range: Range<usize>) -> Decoded<Box<[u8]>> {
        let mut bytes = Vec::with_capacity(range.len());
        while bytes.len() < range.len() {
            let at = range.start + bytes.len();
            let rest = &self.page(file, at / PAGE)?[at % PAGE..];
            bytes.extend_from_slice(&rest[..rest.len().min(range.end - at)]);
        }
        Ok(bytes.into())
    }

    #[cold]
    fn read_page(&self, file: &dyn ReadAt, page: usize) -> Decoded<Box<[u8]>> {
        /// How many checksums are read at once.
        const RUN: usize = 256;
        let first = page - page % RUN;
        let run = [first, self.length.div_ceil(PAGE).min(first + RUN)];
        let [start, end] = run.map(|page| self.length + page * CHECKSUM_SIZE);
        let (checksums, _) = self.cached(start..end, || read(file, start..end))?.as_chunks();

        let bytes = read(file, self.place(page))?;
        let is_sound = checksums.get(page - first) == Some(&crc32fast::hash(&bytes).to_le_bytes());
        is_sound.then_some(bytes).ok_or(Fault::Checksum(page * PAGE))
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

    impl ReadAt for Vec<u8> {
        fn read_exact_at(&self, buffer: &mut [u8], offset: usize) -> Decoded<()> {
            buffer.copy_from_slice(&self[offset..][..buffer.len()]);
            Ok(())
        }
    }

    #[test]
    fn any_range_reads_as_it_was_written_and_the_cache_stays_small() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut body = vec![0; 300 * PAGE + 17];
        random.fill(&mut body);
        let checksums = body.chunks(PAGE).flat_map(|page| crc32fast::hash(page).to_le_bytes());
        let file: Vec<_> = body.iter().copied().chain(checksums).collect();

        let mut pages = Pages::new(Source::File(&file), body.len() as u64);
        for _ in 0..10_000 {
            let start = random.usize(..=body.len());
            let range = start..body.len().min(start + random.usize(..3 * PAGE));
            assert!(pages.get(range.clone()) == Ok(&body[range]));
            pages.trim();
        }
        assert!(pages.cache.as_mut().len() <= 2048);
        assert_eq!(pages.get(body.len() - 1..body.len() + 1), Err(Fault::Malformed));
    }
}
