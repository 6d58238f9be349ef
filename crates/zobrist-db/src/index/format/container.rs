//! The body of a file: named sections, each an array of byte strings or a column of numbers.
//!
//! ```text
//! +-----------+-----------+-----+-----------+------------------------+
//! | "ZOBRSEC" | section 0 | ... | directory | u64: where that starts |
//! +-----------+-----------+-----+-----------+------------------------+
//! ```

use std::{
    io::{self, Write},
    ops::Range,
};

use super::{
    Cursor, Decoded, Directory, Fault, Need, Pages,
    bytes::{put_blob, put_varint},
    fault::ensure,
    pages::PAGE,
};

const MAGIC: &[u8; 8] = b"ZOBRSEC\n";
const WORD: usize = size_of::<u64>();
/// Any number of this width lies within the word that starts at its first byte.
const MAX_WIDTH: usize = 56;
/// A body of this size has a copy of its directory in its last page but one. Otherwise damage to the last
/// page would cost every game.
const SPARE_DIRECTORY_FROM: usize = 64 * PAGE;

/// Byte strings, each after its length. One in `stride` has an offset; the rest are found by skipping.
///
/// ```text
/// | item 0 | item 1 | ... | u64: of item 0 | u64: of item `stride` | ... | u64: of the end |
///                         ^ offsets
/// ```
#[derive(Clone, Copy, Default)]
pub(crate) struct Array {
    offsets: usize,
    pub len: usize,
    stride: usize,
}

/// Numbers of `width` bits each, with no gaps between them. A column of zeros takes no room.
#[derive(Clone, Copy, Default)]
pub(crate) struct Column {
    pub(crate) start: usize,
    pub len: usize,
    pub width: usize,
}

pub(crate) struct ContainerWriter<'a> {
    out: &'a mut (dyn Write + Send),
    /// The body from the first page that has not gone out yet.
    buffer: Vec<u8>,
    flushed: usize,
    checksums: Vec<u32>,
    sections: u64,
    directory: Vec<u8>,
}

impl<'a> ContainerWriter<'a> {
    pub fn new(out: &'a mut (dyn Write + Send)) -> ContainerWriter<'a> {
        let (buffer, checksums, directory) = (MAGIC.to_vec(), Vec::new(), Vec::new());
        ContainerWriter { out, buffer, flushed: 0, checksums, sections: 0, directory }
    }

    pub fn array<T: AsRef<[u8]>>(
        &mut self,
        name: &str,
        need: Need,
        stride: usize,
        items: impl IntoIterator<Item = T>,
    ) -> io::Result<()> {
        let (mut offsets, mut count) = (Vec::new(), 0);
        for item in items {
            if count % stride == 0 {
                offsets.extend((self.position() as u64).to_le_bytes());
            }
            count += 1;
            put_varint(&mut self.buffer, item.as_ref().len() as u64);
            self.append(item.as_ref())?;
        }
        offsets.extend((self.position() as u64).to_le_bytes());
        self.section(name, need, [count, stride], &offsets)
    }

    /// Writes a column that is as wide as its highest number.
    pub fn column(
        &mut self,
        name: &str,
        need: Need,
        numbers: impl ExactSizeIterator<Item = u64> + Clone,
    ) -> io::Result<()> {
        let count = numbers.len();
        let width = (u64::BITS - numbers.clone().max().unwrap_or(0).leading_zeros()) as usize;
        debug_assert!(width <= MAX_WIDTH);
        let mut bytes = vec![0; (count * width).div_ceil(8) + WORD];
        let (mut at, mut pending, mut pending_bits) = (0, 0, 0);
        for number in numbers {
            (pending, pending_bits) = (pending | number << pending_bits, pending_bits + width);
            bytes[at..at + WORD].copy_from_slice(&u64::to_le_bytes(pending));
            let whole = pending_bits / 8;
            (at, pending, pending_bits) = (at + whole, pending >> (8 * whole), pending_bits % 8);
        }
        self.section(name, need, [count, width], &bytes[..bytes.len() - WORD])
    }

    /// Writes bytes as they are. `shape` is their count and stride, or their count and width.
    pub fn section(
        &mut self,
        name: &str,
        need: Need,
        shape: [usize; 2],
        bytes: &[u8],
    ) -> io::Result<()> {
        self.buffer.resize(self.buffer.len().next_multiple_of(WORD), 0);
        self.list(name.as_bytes(), need, [self.position(), shape[0], shape[1]]);
        self.append(bytes)
    }

    /// Starts with all the sections of another file, but for one without bytes that is to be written anew.
    pub fn copy(&mut self, pages: &Pages<'_>, left_out: &str) -> Decoded<io::Result<()>> {
        const PIECE: usize = 64 * PAGE;
        let (mut directory, end, mut buffer) =
            (pages.directory()?, pages.directory_start()?, Vec::new());
        directory.take(left_out);
        for (name, need, extent) in directory.into_entries() {
            self.list(name, need, extent);
        }
        for start in (MAGIC.len()..end).step_by(PIECE) {
            if let Err(cause) =
                self.append(pages.read_through(start..end.min(start + PIECE), &mut buffer)?)
            {
                return Ok(Err(cause));
            }
        }
        Ok(Ok(()))
    }

    fn list(&mut self, name: &[u8], need: Need, extent: Extent) {
        self.sections += 1;
        put_blob(&mut self.directory, name);
        self.directory.push(need as u8);
        extent.into_iter().for_each(|number| put_varint(&mut self.directory, number as u64));
    }

    /// Ends the file, and returns the length of its body and its checksum.
    pub fn finish(mut self) -> io::Result<(u64, u32)> {
        let mut directory = Vec::new();
        put_varint(&mut directory, self.sections);
        directory.append(&mut self.directory);
        if self.position() >= SPARE_DIRECTORY_FROM {
            // What has been flushed is whole pages, so the buffer starts at one.
            for bytes in [&[&MAGIC[..], &directory].concat()[..], &[]] {
                self.buffer.resize(self.buffer.len().next_multiple_of(PAGE), 0);
                self.buffer.extend_from_slice(bytes);
            }
        }
        let place = self.position() as u64;
        self.buffer.append(&mut directory);
        self.buffer.extend(place.to_le_bytes());
        self.flush(self.buffer.len())?;

        let xored = |mask: u32| -> Vec<u8> {
            self.checksums.iter().flat_map(|crc| (crc ^ mask).to_le_bytes()).collect()
        };
        let checksum = crc32fast::hash(&xored(0));
        self.out.write_all(&[&xored(checksum)[..], &checksum.to_le_bytes()].concat())?;
        Ok((self.flushed as u64, checksum))
    }

    fn position(&self) -> usize {
        self.flushed + self.buffer.len()
    }

    /// Adds to the last section.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        const BUFFER_SIZE: usize = 64 * PAGE;
        for piece in bytes.chunks(BUFFER_SIZE) {
            self.buffer.extend_from_slice(piece);
            if self.buffer.len() >= BUFFER_SIZE {
                self.flush(self.buffer.len() / PAGE * PAGE)?;
            }
        }
        Ok(())
    }

    fn flush(&mut self, length: usize) -> io::Result<()> {
        self.checksums.extend(self.buffer[..length].chunks(PAGE).map(crc32fast::hash));
        self.out.write_all(&self.buffer[..length])?;
        self.buffer.drain(..length);
        self.flushed += length;
        Ok(())
    }
}

/// A section's place, its count, and its stride or width.
pub(crate) type Extent = [usize; 3];

impl Array {
    pub(crate) fn new([offsets, len, stride]: Extent) -> Decoded<Array> {
        // Each item takes at least a byte, and lies before the offsets.
        ensure(stride > 0 && len <= offsets).map(|()| Array { offsets, len, stride })
    }
}

impl Column {
    pub(crate) fn new([start, len, width]: Extent) -> Decoded<Column> {
        let end = len.checked_mul(width).and_then(|bits| bits.checked_add(start));
        ensure(width <= MAX_WIDTH && end.is_some()).map(|()| Column { start, len, width })
    }
}

impl Directory<'_, Extent> {
    pub fn array(&mut self, name: &str) -> Decoded<Array> {
        Array::new(self.take(name).ok_or(Fault::Malformed)?)
    }

    pub fn column(&mut self, name: &str) -> Decoded<Column> {
        Column::new(self.take(name).ok_or(Fault::Malformed)?)
    }
}

impl Pages<'_> {
    pub(crate) fn directory(&self) -> Decoded<Directory<'_, Extent>> {
        ensure(self.get(0..MAGIC.len())? == MAGIC)?;
        self.last_directory()
    }

    /// The directory of a file in which any page may be damaged.
    pub(crate) fn any_directory(&self) -> Decoded<Directory<'_, Extent>> {
        self.last_directory().or_else(|_| {
            let start = self.len().div_ceil(PAGE).saturating_sub(2) * PAGE;
            ensure(start > 0 && self.get(start..start + MAGIC.len())? == MAGIC)?;
            self.directory_in(start + MAGIC.len()..start + PAGE)
        })
    }

    fn last_directory(&self) -> Decoded<Directory<'_, Extent>> {
        self.directory_in(self.directory_start()?..self.len().saturating_sub(WORD))
    }

    fn directory_start(&self) -> Decoded<usize> {
        Cursor(self.get(self.len().saturating_sub(WORD)..self.len())?).size()
    }

    fn directory_in(&self, place: Range<usize>) -> Decoded<Directory<'_, Extent>> {
        Directory::read(&mut Cursor(self.get(place.clone())?), |cursor| {
            let extent = [cursor.varint()?, cursor.varint()?, cursor.varint()?];
            ensure(extent[0] <= place.start).map(|()| extent)
        })
    }

    #[inline]
    pub fn item(&self, array: Array, index: usize) -> Decoded<&[u8]> {
        ensure(index < array.len)?;
        let at = array.offsets + index / array.stride * WORD;
        let mut offsets = Cursor(self.get(at..at + 2 * WORD)?);
        let mut group = Cursor(self.get(offsets.size()?..offsets.size()?)?);
        for _ in 0..index % array.stride {
            group.blob()?;
        }
        group.blob()
    }

    /// Finds the item that starts with `prefix` in a sorted array.
    pub fn search(&self, array: Array, prefix: &[u8]) -> Decoded<Option<usize>> {
        let place = partition_point(array.len, |index| Ok(self.item(array, index)? < prefix))?;
        Ok((place < array.len && self.item(array, place)?.starts_with(prefix)).then_some(place))
    }

    #[inline]
    pub fn number(&self, column: Column, index: usize) -> Decoded<u64> {
        let mut found = 0;
        self.numbers(column, [index], |number| {
            found = number;
            Ok(())
        })?;
        Ok(found)
    }

    /// Sets `numbers` to those at some rising places of a column that is at most 32 bits wide. It is several times as
    /// fast as [`Pages::numbers`] where the places lie close together.
    pub fn gather(&self, column: Column, places: &[u32], numbers: &mut Vec<u32>) -> Decoded<()> {
        ensure(
            column.width <= 32 && places.last().is_none_or(|&last| (last as usize) < column.len),
        )?;
        numbers.clear();
        numbers.resize(places.len(), 0);
        let (mut done, mask) = (0, (1 << column.width) - 1);
        while done < places.len() && column.width > 0 {
            let first_byte = places[done] as usize * column.width / 8;
            let (window, before) = (self.rest_of_page(column.start + first_byte)?, done);
            for (&place, number) in places[done..].iter().zip(&mut numbers[done..]) {
                let bit = place as usize * column.width;
                let Some(&word) =
                    window.get((bit / 8).wrapping_sub(first_byte)..).and_then(<[u8]>::first_chunk)
                else {
                    break;
                };
                *number = (u64::from_le_bytes(word) >> (bit % 8) & mask) as u32;
                done += 1;
            }
            // This number lies across the end of its page.
            if done == before {
                (numbers[done], done) =
                    (self.number(column, places[done] as usize)? as u32, done + 1);
            }
        }
        Ok(())
    }

    /// Gives `take` the numbers at some places of a column, fastest if those rise.
    #[inline(always)]
    pub fn numbers(
        &self,
        column: Column,
        places: impl IntoIterator<Item = usize>,
        mut take: impl FnMut(u64) -> Decoded<()>,
    ) -> Decoded<()> {
        let (mut window_start, mut window) = (0, &[][..]);
        for place in places {
            ensure(place < column.len)?;
            let bit = place * column.width;
            let at = column.start + bit / 8;
            let word =
                match window.get(at.wrapping_sub(window_start)..).and_then(<[u8]>::first_chunk) {
                    Some(&word) => word,
                    None if column.width == 0 => [0; WORD],
                    None => {
                        (window_start, window) = (at, self.rest_of_page(at)?);
                        match window.first_chunk() {
                            Some(&word) => word,
                            // The directory follows every column, so the word cannot overrun the body.
                            None => Cursor(self.get(at..at + WORD)?).array()?,
                        }
                    }
                };
            take(u64::from_le_bytes(word) >> (bit % 8) & ((1 << column.width) - 1))?;
        }
        Ok(())
    }
}

/// The first number below `count` for which `is_before` fails, or else `count`.
pub(crate) fn partition_point(
    count: usize,
    is_before: impl Fn(usize) -> Decoded<bool>,
) -> Decoded<usize> {
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = low.midpoint(high);
        if is_before(middle)? { low = middle + 1 } else { high = middle }
    }
    Ok(low)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::index::format::pages::{FileEntry, Source};

    #[test]
    fn columns_of_every_width_come_back_and_only_required_sections_must_be_known() {
        let mut random = fastrand::Rng::with_seed(1);
        for width in 0..=MAX_WIDTH {
            let numbers: Vec<_> = (0..100).map(|_| random.u64(..1 << width)).collect();
            let (mut bytes, need) = (Vec::new(), [Need::Optional, Need::Required][width % 2]);
            let mut out = ContainerWriter::new(&mut bytes);
            out.array("later", need, 1, ["odd"]).unwrap();
            out.column("known", Need::Required, numbers.iter().copied()).unwrap();
            let (body_length, checksum) = out.finish().unwrap();

            let entry = FileEntry { number: 1, body_length, checksum: Some(checksum) };
            let pages = Pages::new(Source::Memory(&bytes), entry);
            let mut directory = pages.directory().unwrap();
            let column = directory.column("known").unwrap();
            assert!((0..100).map(|place| pages.number(column, place).unwrap()).eq(numbers));
            assert_eq!(pages.number(column, 100), Err(Fault::Malformed));
            assert_eq!(directory.finish(), [Ok(()), Err(Fault::UnknownSection)][width % 2]);
        }
    }
}
