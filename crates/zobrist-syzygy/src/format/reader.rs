//! Bounds-checked access to a file's bytes.

use super::Damage;

const TRUNCATED: Damage = Damage("it is shorter than its header says");

/// Reads a file from front to back.
pub(super) struct Reader<'a> {
    file: &'a [u8],
    offset: usize,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a [u8]) -> Reader<'a> {
        Reader { file, offset: 0 }
    }

    /// Passes over `len` bytes, and says where they are.
    pub fn skip(&mut self, len: u64) -> Result<Region, Damage> {
        let start = self.offset;
        let end = usize::try_from(len).ok().and_then(|len| start.checked_add(len));
        self.offset = end.filter(|&end| end <= self.file.len()).ok_or(TRUNCATED)?;
        Ok(Region { start, end: self.offset })
    }

    pub fn align(&mut self, multiple: usize) {
        self.offset = self.offset.next_multiple_of(multiple);
    }

    pub fn bytes(&mut self, len: usize) -> Result<&'a [u8], Damage> {
        Ok(self.skip(len as u64)?.of(self.file))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Damage> {
        self.bytes(N)?.first_chunk().copied().ok_or(TRUNCATED)
    }

    pub fn u8(&mut self) -> Result<u8, Damage> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, Damage> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, Damage> {
        self.array().map(u32::from_le_bytes)
    }
}

/// A range that a [`Reader`] has found to lie inside its file.
#[derive(Clone, Copy, Default)]
pub(super) struct Region {
    start: usize,
    end: usize,
}

impl Region {
    #[inline]
    pub fn of(self, file: &[u8]) -> &[u8] {
        &file[self.start..self.end]
    }

    /// The region and everything after it.
    #[inline]
    pub fn onwards(self, file: &[u8]) -> &[u8] {
        &file[self.start..]
    }

    /// The region as an array of records of `N` bytes.
    #[inline]
    pub fn records<const N: usize>(self, file: &[u8]) -> &[[u8; N]] {
        self.of(file).as_chunks().0
    }
}
