//! Sorted runs on disk, and merging them.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, binary_heap::PeekMut},
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    ops::Range,
    path::PathBuf,
};

use crate::{Record, SortError};

/// The bytes that the merge reads from a run at once. Fewer would cost too many system calls, and
/// more would gain nothing.
const MIN_READ: usize = 512;
const MAX_READ: usize = 64 << 10;

/// All the runs share one file, so that no limit on open files caps their number. It has no name,
/// so it goes away however the process ends.
pub(crate) struct Runs {
    file: File,
    folder: PathBuf,
    /// The bytes of each run that have not been read.
    unread: Vec<Range<u64>>,
}

impl Runs {
    pub fn create(folder: PathBuf) -> Result<Runs, SortError> {
        match tempfile::tempfile_in(&folder) {
            Ok(file) => Ok(Runs { file, folder, unread: Vec::new() }),
            Err(cause) => Err(SortError::TempFile { folder, cause }),
        }
    }

    pub fn add<R: Record>(&mut self, sorted: &[R]) -> Result<(), SortError> {
        let start = self.file.stream_position().map_err(|cause| self.error(cause))?;
        self.file.write_all(bytemuck::cast_slice(sorted)).map_err(|cause| self.error(cause))?;
        self.unread.push(start..start + size_of_val(sorted) as u64);
        Ok(())
    }

    /// Merges the runs through buffers that hold about `max_records` in all.
    pub fn merge<R: Record>(self, max_records: usize) -> Result<Merge<R>, SortError> {
        let count = self.unread.len();
        let share = (max_records / count * size_of::<R>()).clamp(MIN_READ, MAX_READ);
        let mut merge = Merge {
            runs: self,
            records_per_read: share.div_ceil(size_of::<R>()),
            buffers: vec![Vec::new(); count],
            heads: BinaryHeap::with_capacity(count),
        };
        for run in 0..count {
            let buffer = &mut merge.buffers[run];
            merge.runs.refill(run, buffer, merge.records_per_read)?;
            merge.heads.extend(buffer.pop().map(|first| Reverse((first, run))));
        }
        Ok(merge)
    }

    /// Reads up to `records` of a run into an empty buffer, with the next one last.
    #[cold]
    fn refill<R: Record>(
        &mut self,
        run: usize,
        buffer: &mut Vec<R>,
        records: usize,
    ) -> Result<(), SortError> {
        let Range { start, end } = self.unread[run];
        let bytes = (end - start).min((records * size_of::<R>()) as u64);
        buffer.resize(bytes as usize / size_of::<R>(), R::zeroed());
        (self.file.seek(SeekFrom::Start(start)))
            .and_then(|_| self.file.read_exact(bytemuck::cast_slice_mut(buffer)))
            .map_err(|cause| self.error(cause))?;
        buffer.reverse();
        self.unread[run].start += bytes;
        Ok(())
    }

    fn error(&self, cause: io::Error) -> SortError {
        SortError::TempFile { folder: self.folder.clone(), cause }
    }
}

pub(crate) struct Merge<R> {
    runs: Runs,
    records_per_read: usize,
    buffers: Vec<Vec<R>>,
    /// The next record of each run that has any left, and the run's index.
    heads: BinaryHeap<Reverse<(R, usize)>>,
}

impl<R: Record> Iterator for Merge<R> {
    type Item = Result<R, SortError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let mut head = self.heads.peek_mut()?;
        let Reverse((record, run)) = *head;
        let buffer = &mut self.buffers[run];
        if buffer.is_empty()
            && let Err(error) = self.runs.refill(run, buffer, self.records_per_read)
        {
            drop(head);
            self.heads.clear();
            return Some(Err(error));
        }
        match buffer.pop() {
            Some(next) => *head = Reverse((next, run)),
            None => drop(PeekMut::pop(head)),
        }
        Some(Ok(record))
    }
}
