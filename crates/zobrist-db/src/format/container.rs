//! Files that hold arrays of byte strings, with a checksum for each page.

use std::io::{self, Write};

use super::{
    Decoded, Fault,
    bytes::{Cursor, put_blob},
    ensure,
    pages::{CHECKSUM_SIZE, PAGE, Pages},
};

const MAGIC: &[u8; 8] = b"ZOBRARR\n";
const OFFSET_SIZE: usize = 8;
const DIRECTORY_ENTRY_SIZE: usize = 24;

/// The size of a file whose body has this length.
pub(crate) fn file_size(body_length: u64) -> u64 {
    body_length.saturating_add(body_length.div_ceil(PAGE as u64) * CHECKSUM_SIZE as u64)
}

pub(crate) struct ContainerWriter<'a> {
    out: &'a mut (dyn Write + Send),
    /// The body from the first page that has not gone out yet.
    buffer: Vec<u8>,
    flushed: u64,
    checksums: Vec<u8>,
    directory: Vec<u8>,
}

impl<'a> ContainerWriter<'a> {
    pub fn new(out: &'a mut (dyn Write + Send)) -> ContainerWriter<'a> {
        let buffer = MAGIC.to_vec();
        ContainerWriter { out, buffer, flushed: 0, checksums: Vec::new(), directory: Vec::new() }
    }

    /// Writes the next array. One item in `stride` gets an offset; the rest are found by skipping.
    pub fn array<T: AsRef<[u8]>>(
        &mut self,
        stride: u64,
        items: impl IntoIterator<Item = T>,
    ) -> io::Result<()> {
        const BUFFER_SIZE: usize = 64 * PAGE;
        let (mut offsets, mut count) = (Vec::new(), 0);
        for item in items {
            if count % stride == 0 {
                offsets.extend(self.position().to_le_bytes());
            }
            count += 1;
            put_blob(&mut self.buffer, item.as_ref());
            if self.buffer.len() >= BUFFER_SIZE {
                self.flush(self.buffer.len() / PAGE * PAGE)?;
            }
        }
        offsets.extend(self.position().to_le_bytes());
        self.directory
            .extend([self.position(), count, stride].map(u64::to_le_bytes).as_flattened());
        self.buffer.extend(offsets);
        Ok(())
    }

    /// Ends the file, and returns the length of its body.
    pub fn finish(mut self) -> io::Result<u64> {
        self.buffer.append(&mut self.directory);
        self.flush(self.buffer.len())?;
        self.out.write_all(&self.checksums)?;
        Ok(self.flushed)
    }

    fn position(&self) -> u64 {
        self.flushed + self.buffer.len() as u64
    }

    fn flush(&mut self, length: usize) -> io::Result<()> {
        for page in self.buffer[..length].chunks(PAGE) {
            self.checksums.extend(crc32fast::hash(page).to_le_bytes());
        }
        self.out.write_all(&self.buffer[..length])?;
        self.buffer.drain(..length);
        self.flushed += length as u64;
        Ok(())
    }
}

/// Where an array lies in its file.
#[derive(Clone, Copy, Default)]
pub(crate) struct Array {
    offsets: usize,
    pub len: usize,
    stride: usize,
}

impl Pages<'_> {
    pub fn directory<const N: usize>(&self) -> Decoded<[Array; N]> {
        ensure(self.get(0..MAGIC.len())? == MAGIC)?;
        let start = self.len().checked_sub(N * DIRECTORY_ENTRY_SIZE).ok_or(Fault::Malformed)?;
        let mut cursor = Cursor(self.get(start..self.len())?);
        let mut arrays = [Array::default(); N];
        for array in &mut arrays {
            *array = Array { offsets: cursor.size()?, len: cursor.size()?, stride: cursor.size()? };
            ensure(array.offsets < start && array.len < start && array.stride > 0)?;
        }
        Ok(arrays)
    }

    pub fn item(&self, array: Array, index: usize) -> Decoded<&[u8]> {
        ensure(index < array.len)?;
        let at = array.offsets + index / array.stride * OFFSET_SIZE;
        let mut offsets = Cursor(self.get(at..at + 2 * OFFSET_SIZE)?);
        let mut group = Cursor(self.get(offsets.size()?..offsets.size()?)?);
        for _ in 0..index % array.stride {
            group.blob()?;
        }
        group.blob()
    }

    /// Finds the item that starts with `prefix` in a sorted array.
    pub fn search(&self, array: Array, prefix: &[u8]) -> Decoded<Option<usize>> {
        let (mut low, mut high) = (0, array.len);
        while low < high {
            let middle = low.midpoint(high);
            match self.item(array, middle)? {
                item if item.starts_with(prefix) => return Ok(Some(middle)),
                item if item < prefix => low = middle + 1,
                _ => high = middle,
            }
        }
        Ok(None)
    }
}
