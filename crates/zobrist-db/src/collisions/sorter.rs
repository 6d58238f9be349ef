//! Sorting more entries than fit in memory: sorted runs in one temporary file, merged at the end.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, binary_heap::PeekMut},
    env,
    fs::File,
    io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write},
    ops::Range,
};

use super::Entry;

const ENTRY_BYTES: usize = size_of::<Entry>();
/// With fewer, the bookkeeping of a run would outweigh the run.
const MIN_ENTRIES: usize = 1 << 10;
const MAX_READ_BUFFER: usize = 256 << 10;

pub struct Sorter {
    entries: Vec<Entry>,
    capacity: usize,
    file: Option<File>,
    /// Where each run lies in the file.
    runs: Vec<Range<u64>>,
}

impl Sorter {
    pub fn new(memory: usize) -> Sorter {
        let capacity = (memory / ENTRY_BYTES).max(MIN_ENTRIES);
        Sorter { entries: Vec::new(), capacity, file: None, runs: Vec::new() }
    }

    pub fn push(&mut self, entry: Entry) -> io::Result<()> {
        if self.entries.len() == self.capacity {
            self.spill().map_err(name_the_folder)?;
        } else if self.entries.len() == self.entries.capacity() {
            // A vector left to double could take twice the budget.
            let room = self.capacity - self.entries.len();
            self.entries.try_reserve_exact(self.entries.len().max(MIN_ENTRIES).min(room))?;
        }
        self.entries.push(entry);
        Ok(())
    }

    /// Visits the entries in order. Of equal ones, some may be left out.
    pub fn for_each(mut self, visit: impl FnMut(Entry)) -> io::Result<()> {
        if self.runs.is_empty() {
            self.entries.sort_unstable();
            self.entries.into_iter().for_each(visit);
            return Ok(());
        }
        self.spill().and_then(|()| self.merge(visit)).map_err(name_the_folder)
    }

    fn spill(&mut self) -> io::Result<()> {
        self.entries.sort_unstable();
        self.entries.dedup();
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        let mut writer = BufWriter::new(file);
        let start = writer.stream_position()?;
        for entry in self.entries.drain(..) {
            writer.write_all(entry.map(u64::to_le_bytes).as_flattened())?;
        }
        writer.flush()?;
        self.runs.push(start..writer.stream_position()?);
        Ok(())
    }

    fn merge(self, mut visit: impl FnMut(Entry)) -> io::Result<()> {
        let Sorter { entries, capacity, file: Some(file), runs } = self else { return Ok(()) };
        // The runs' buffers take the place of the entries.
        drop(entries);
        let buffer = (capacity * ENTRY_BYTES / runs.len()).min(MAX_READ_BUFFER);
        let open = |unread| BufReader::with_capacity(buffer, Run { file: &file, unread });
        let mut readers: Vec<_> = runs.into_iter().map(open).collect();

        let mut heads = BinaryHeap::new();
        for (run, reader) in readers.iter_mut().enumerate() {
            heads.extend(next_entry(reader)?.map(|entry| Reverse((entry, run))));
        }
        while let Some(mut head) = heads.peek_mut() {
            let Reverse((entry, run)) = *head;
            visit(entry);
            match next_entry(&mut readers[run])? {
                Some(next) => *head = Reverse((next, run)),
                None => drop(PeekMut::pop(head)),
            }
        }
        Ok(())
    }
}

/// A stretch of the file. One file for all runs needs one descriptor, however many there are.
struct Run<'a> {
    file: &'a File,
    unread: Range<u64>,
}

impl Read for Run<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.seek(SeekFrom::Start(self.unread.start))?;
        let read = self.file.take(self.unread.end - self.unread.start).read(buffer)?;
        self.unread.start += read as u64;
        Ok(read)
    }
}

fn next_entry(reader: &mut BufReader<Run<'_>>) -> io::Result<Option<Entry>> {
    if reader.buffer().is_empty() && reader.get_ref().unread.is_empty() {
        return Ok(None);
    }
    let mut words = [[0; 8]; 5];
    reader.read_exact(words.as_flattened_mut())?;
    Ok(Some(words.map(u64::from_le_bytes)))
}

fn name_the_folder(cause: io::Error) -> io::Error {
    let message =
        format!("cannot sort in a temporary file in {}: {cause}", env::temp_dir().display());
    io::Error::new(cause.kind(), message)
}
