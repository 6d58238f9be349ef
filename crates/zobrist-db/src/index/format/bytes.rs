//! Numbers and byte strings.

use super::{Decoded, Fault};

/// Appends seven bits a byte, lowest first, with the top bit set on all bytes but the last.
#[inline]
pub(crate) fn put_varint(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// Appends a signed number, with its sign in the lowest bit.
pub(crate) fn put_signed(out: &mut Vec<u8>, number: i64) {
    put_varint(out, (number << 1 ^ number >> 63) as u64);
}

/// Appends bytes after their length.
pub(crate) fn put_blob(out: &mut Vec<u8>, bytes: &[u8]) {
    put_varint(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

/// Appends items after their count.
pub(crate) fn put_list<T>(out: &mut Vec<u8>, items: &[T], put: impl Fn(&mut Vec<u8>, &T)) {
    put_varint(out, items.len() as u64);
    items.iter().for_each(|item| put(out, item));
}

/// The bytes that are still to be read.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Decoded<[u8; N]> {
        let (taken, rest) = self.0.split_first_chunk().ok_or(Fault::Malformed)?;
        self.0 = rest;
        Ok(*taken)
    }

    #[inline]
    pub fn u64(&mut self) -> Decoded<u64> {
        self.array().map(u64::from_le_bytes)
    }

    /// A `u64` that counts or points to something in memory.
    #[inline]
    pub fn size(&mut self) -> Decoded<usize> {
        self.u64()?.try_into().map_err(|_| Fault::Malformed)
    }

    #[inline(always)]
    pub fn varint<T: TryFrom<u64>>(&mut self) -> Decoded<T> {
        let number = match *self.0 {
            [byte @ ..0x80, ref rest @ ..] => {
                self.0 = rest;
                byte.into()
            }
            _ => self.long_varint()?,
        };
        number.try_into().map_err(|_| Fault::Malformed)
    }

    #[inline]
    fn long_varint(&mut self) -> Decoded<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let [byte] = self.array()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(Fault::Malformed)
    }

    #[inline]
    pub fn signed(&mut self) -> Decoded<i64> {
        self.varint().map(|number: u64| (number >> 1) as i64 ^ -((number & 1) as i64))
    }

    #[inline(always)]
    pub fn blob(&mut self) -> Decoded<&'a [u8]> {
        let length = self.varint()?;
        self.0.split_off(..length).ok_or(Fault::Malformed)
    }

    pub fn text(&mut self) -> Decoded<&'a str> {
        text(self.blob()?)
    }

    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Decoded<T>) -> Decoded<Vec<T>> {
        (0..self.varint::<u64>()?).map(|_| read(self)).collect()
    }
}

pub(crate) fn text(bytes: &[u8]) -> Decoded<&str> {
    str::from_utf8(bytes).map_err(|_| Fault::Malformed)
}
