//! Sorts more records than fit in memory.
//!
//! Records gather in a buffer. A full buffer is sorted and written to a temporary file as a *run*,
//! and the runs are merged at the end. Records that fit in the buffer never touch the disk.
//!
//! This crate serves the other zobrist crates, none of which shows its types. Its API may change in
//! any release.

mod runs;

use std::{env, fmt, io, num::NonZero, path::PathBuf, thread, vec};

use bytemuck::Pod;
use runs::{Merge, Runs};

const DEFAULT_MEMORY: usize = 1 << 30;
/// With fewer, the bookkeeping of a run would outweigh the run.
const MIN_RECORDS: usize = 1 << 10;

/// What a [`Sorter`] sorts: plain data, which goes to disk as it lies in memory.
///
/// See [`Sorter`] for an example.
pub trait Record: Pod + Ord + Send {
    /// Takes in the next record in order, if this one can stand for both, and says whether it did.
    /// It must not change this record's place in the order.
    ///
    /// This saves room. Only [`Sorted::joined`] joins records of different runs.
    fn absorb(&mut self, _next: &Self) -> bool {
        false
    }
}

/// An external merge sort. Equal records come out in no particular order.
///
/// ```
/// use bytemuck::{Pod, Zeroable};
/// use zobrist_sort::{Record, Sorter};
///
/// #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
/// #[repr(C)]
/// struct Posting { key: u64, game: u64 }
///
/// impl Record for Posting {}
///
/// let mut sorter = Sorter::new().memory(64 << 20);
/// sorter.extend([Posting { key: 9, game: 0 }, Posting { key: 4, game: 1 }])?;
/// let mut sorted = sorter.finish()?;
/// assert_eq!(sorted.next().unwrap()?.game, 1);
/// # Ok::<(), zobrist_sort::SortError>(())
/// ```
#[must_use]
pub struct Sorter<R> {
    buffer: Vec<R>,
    max_records: usize,
    threads: Option<NonZero<usize>>,
    temp_dir: Option<PathBuf>,
    runs: Option<Runs>,
}

impl<R: Record> Sorter<R> {
    /// A sorter with 1 GiB of memory, every core, and the system's folder for temporary files.
    pub fn new() -> Sorter<R> {
        let max_records = DEFAULT_MEMORY / size_of::<R>();
        Sorter { buffer: Vec::new(), max_records, threads: None, temp_dir: None, runs: None }
    }

    /// Sets how many bytes of records to hold at most. Memory is taken only as records come.
    pub fn memory(self, bytes: usize) -> Sorter<R> {
        Sorter { max_records: (bytes / size_of::<R>()).max(MIN_RECORDS), ..self }
    }

    /// Sets the number of threads that sort. 0 means one for each core.
    pub fn threads(self, threads: usize) -> Sorter<R> {
        Sorter { threads: NonZero::new(threads), ..self }
    }

    /// Sets the folder for the records that do not fit in memory.
    pub fn temp_dir(self, folder: impl Into<PathBuf>) -> Sorter<R> {
        Sorter { temp_dir: Some(folder.into()), ..self }
    }

    /// Adds records.
    ///
    /// # Errors
    ///
    /// If memory or the disk runs out. Some of the records may then have been added.
    pub fn extend(&mut self, records: impl IntoIterator<Item = R>) -> Result<(), SortError> {
        for record in records {
            if self.buffer.len() == self.buffer.capacity() {
                self.make_room()?;
            }
            self.buffer.push(record);
        }
        Ok(())
    }

    /// The records in ascending order.
    ///
    /// # Errors
    ///
    /// If the temporary file fails.
    pub fn finish(mut self) -> Result<Sorted<R>, SortError> {
        self.compact();
        let Some(mut runs) = self.runs else {
            return Ok(Sorted(Source::Memory(self.buffer.into_iter())));
        };
        runs.add(&self.buffer)?;
        // The merge's buffers take the place of ours.
        drop(self.buffer);
        Ok(Sorted(Source::Disk(runs.merge(self.max_records)?)))
    }

    #[cold]
    fn make_room(&mut self) -> Result<(), SortError> {
        let length = self.buffer.len();
        if length < self.max_records {
            // A vector left to double could take twice the budget.
            let more = length.max(MIN_RECORDS).min(self.max_records - length);
            return self.buffer.try_reserve_exact(more).map_err(|_| SortError::OutOfMemory);
        }
        self.compact();
        // Records that repeat a lot may never need the disk.
        if self.buffer.len() > self.max_records / 2 {
            let runs = match &mut self.runs {
                Some(runs) => runs,
                None => {
                    let folder = self.temp_dir.clone().unwrap_or_else(env::temp_dir);
                    self.runs.insert(Runs::create(folder)?)
                }
            };
            runs.add(&self.buffer)?;
            self.buffer.clear();
        }
        Ok(())
    }

    /// Sorts the buffer and joins what records it can, without any more memory.
    fn compact(&mut self) {
        let threads = self.threads.or_else(|| thread::available_parallelism().ok());
        sort(&mut self.buffer, threads.map_or(1, NonZero::get));
        self.buffer.dedup_by(|later, earlier| earlier.absorb(later));
    }
}

/// Splits the records at their median until each thread has a part.
fn sort<R: Record>(records: &mut [R], threads: usize) {
    const WORTH_A_THREAD: usize = 1 << 15;
    if threads < 2 || records.len() < WORTH_A_THREAD {
        return records.sort_unstable();
    }
    let (lower, _, upper) = records.select_nth_unstable(records.len() / 2);
    let is_shared = thread::scope(|scope| {
        let other = thread::Builder::new().spawn_scoped(scope, || sort(lower, threads / 2));
        sort(upper, threads.div_ceil(2));
        other.is_ok()
    });
    if !is_shared {
        sort(lower, 1);
    }
}

impl<R: Record> Default for Sorter<R> {
    fn default() -> Sorter<R> {
        Sorter::new()
    }
}

impl<R> fmt::Debug for Sorter<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sorter").field("max_records", &self.max_records).finish_non_exhaustive()
    }
}

/// The records of a [`Sorter`] in ascending order. They end after an error.
pub struct Sorted<R>(Source<R>);

enum Source<R> {
    Memory(vec::IntoIter<R>),
    Disk(Merge<R>),
}

impl<R: Record> Iterator for Sorted<R> {
    type Item = Result<R, SortError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.0 {
            Source::Memory(records) => records.next().map(Ok),
            Source::Disk(merge) => merge.next(),
        }
    }
}

impl<R: Record> Sorted<R> {
    /// Lets each record [absorb](Record::absorb) all that it can, whatever runs they were in.
    pub fn joined(self) -> impl Iterator<Item = Result<R, SortError>> {
        let mut records = self.peekable();
        std::iter::from_fn(move || {
            Some(records.next()?.map(|mut record| {
                while records
                    .next_if(|next| next.as_ref().is_ok_and(|next| record.absorb(next)))
                    .is_some()
                {}
                record
            }))
        })
    }
}

impl<R> fmt::Debug for Sorted<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sorted").finish_non_exhaustive()
    }
}

/// Why a sort failed. A sort has only memory and one file to run out of, so the list is complete.
#[derive(Debug, thiserror::Error)]
pub enum SortError {
    /// The temporary file cannot be made, written or read.
    #[error("cannot sort in a temporary file in {}: {cause}", folder.display())]
    TempFile {
        /// The folder for temporary files.
        folder: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The system has less memory than the budget allows.
    #[error("out of memory; set a smaller memory budget")]
    OutOfMemory,
}

impl From<SortError> for io::Error {
    fn from(error: SortError) -> io::Error {
        let kind = match &error {
            SortError::TempFile { cause, .. } => cause.kind(),
            SortError::OutOfMemory => io::ErrorKind::OutOfMemory,
        };
        io::Error::new(kind, error)
    }
}
