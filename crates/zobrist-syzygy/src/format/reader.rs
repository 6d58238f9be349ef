//! Bounds-checked access to a file's header.

use super::Damage;

const TRUNCATED: Damage = Damage("it is shorter than its header says");

/// Goes through a file from front to back. It can read only the first bytes, but skip any.
pub(super) struct Reader<'a> {
    head: &'a [u8],
    file_len: u64,
    offset: u64,
}

impl<'a> Reader<'a> {
    pub fn new(head: &'a [u8], file_len: u64) -> Reader<'a> {
        Reader { head, file_len, offset: 0 }
    }

    /// Passes over `len` bytes that lie inside the file, and says where they start.
    pub fn skip(&mut self, len: u64) -> Result<u64, Damage> {
        let start = self.offset;
        self.offset =
            start.checked_add(len).filter(|&end| end <= self.file_len).ok_or(TRUNCATED)?;
        Ok(start)
    }

    pub fn align(&mut self, multiple: u64) {
        self.offset = self.offset.next_multiple_of(multiple);
    }

    pub fn bytes(&mut self, len: usize) -> Result<&'a [u8], Damage> {
        let start = usize::try_from(self.skip(len as u64)?).ok();
        let bytes = start.and_then(|start| self.head.get(start..)?.get(..len));
        bytes.ok_or(Damage("its header is too long"))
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
