//! Sorted runs of rows on disk, and merging them.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, binary_heap::PeekMut},
    fs::File,
    io::{self, BufWriter, Read, Seek, SeekFrom, Write},
    ops::Range,
    path::Path,
};

use super::row::Row;

/// All the runs share one file, so that no limit on open files caps their number. It has no name,
/// so it goes away however the process ends.
#[derive(Debug)]
pub(super) struct Spill {
    file: File,
    runs: Vec<Range<u64>>,
}

impl Spill {
    pub fn create(folder: &Path) -> io::Result<Spill> {
        Ok(Spill { file: tempfile::tempfile_in(folder)?, runs: Vec::new() })
    }

    pub fn add_run(&mut self, rows: &[Row]) -> io::Result<()> {
        let start = self.file.stream_position()?;
        let mut out = BufWriter::with_capacity(64 << 10, &self.file);
        rows.iter().try_for_each(|row| out.write_all(&row.to_bytes()))?;
        self.runs.push(start..out.stream_position()?);
        Ok(())
    }

    /// The rows of all the runs in the order of their keys, read through about `memory` bytes.
    pub fn merge(self, memory: usize) -> io::Result<Merge> {
        let rows_per_read = (memory / Row::SIZE / self.runs.len().max(1)).clamp(64, 8192);
        let cursor = |unread| Cursor { unread, rows: Vec::new() };
        let cursors = self.runs.into_iter().map(cursor).collect();
        let mut merge = Merge { file: self.file, rows_per_read, cursors, heads: BinaryHeap::new() };
        for (run, cursor) in merge.cursors.iter_mut().enumerate() {
            let key = cursor.next_key(&merge.file, rows_per_read)?;
            merge.heads.extend(key.map(|key| Reverse((key, run))));
        }
        Ok(merge)
    }
}

pub(super) struct Merge {
    file: File,
    rows_per_read: usize,
    cursors: Vec<Cursor>,
    /// The next key of each run that has rows left.
    heads: BinaryHeap<Reverse<(u64, usize)>>,
}

impl Merge {
    pub fn next(&mut self) -> io::Result<Option<Row>> {
        let Some(mut head) = self.heads.peek_mut() else { return Ok(None) };
        let Reverse((_, run)) = *head;
        let row = self.cursors[run].rows.pop();
        match self.cursors[run].next_key(&self.file, self.rows_per_read)? {
            Some(key) => *head = Reverse((key, run)),
            None => drop(PeekMut::pop(head)),
        }
        Ok(row)
    }
}

struct Cursor {
    unread: Range<u64>,
    /// The rows that have been read, with the next one last.
    rows: Vec<Row>,
}

impl Cursor {
    fn next_key(&mut self, mut file: &File, rows_per_read: usize) -> io::Result<Option<u64>> {
        if self.rows.is_empty() && !self.unread.is_empty() {
            let length =
                (self.unread.end - self.unread.start).min((rows_per_read * Row::SIZE) as u64);
            let mut bytes = vec![0; length as usize];
            file.seek(SeekFrom::Start(self.unread.start))?;
            file.read_exact(&mut bytes)?;
            self.unread.start += length;
            self.rows.extend(bytes.as_chunks().0.iter().rev().map(|&row| Row::from_bytes(row)));
        }
        Ok(self.rows.last().map(|row| row.key().to_bits()))
    }
}
