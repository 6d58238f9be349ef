//! Strings of bits, which fill each byte from its lowest bit, and sets of numbers coded in them.

use super::{
    Decoded, Fault,
    bytes::{Cursor, put_varint},
    ensure,
};

const MAX_WIDTH: u32 = 32;

pub(super) struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    pending_bits: u32,
}

impl BitWriter {
    pub fn after(bytes: Vec<u8>) -> BitWriter {
        BitWriter { bytes, pending: 0, pending_bits: 0 }
    }

    /// Appends a value that fits in `width` bits, which are 32 at most.
    #[inline(always)]
    pub fn put(&mut self, value: u64, width: u32) {
        self.pending |= value << self.pending_bits;
        self.pending_bits += width;
        if self.pending_bits >= MAX_WIDTH {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= MAX_WIDTH;
            self.pending_bits -= MAX_WIDTH;
        }
    }

    /// Appends so many zeros and a one.
    fn put_unary(&mut self, zeros: u64) {
        let width = u64::from(MAX_WIDTH);
        (0..zeros / width).for_each(|_| self.put(0, MAX_WIDTH));
        self.put(1 << (zeros % width), (zeros % width) as u32 + 1);
    }

    pub fn finish(mut self) -> Vec<u8> {
        let length = self.pending_bits.div_ceil(8) as usize;
        self.bytes.extend_from_slice(&self.pending.to_le_bytes()[..length]);
        self.bytes
    }
}

/// Reads zeros past the end, so that a loop need ask only once whether it `overran`.
pub(super) struct BitReader<'a> {
    bytes: &'a [u8],
    pub offset: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> BitReader<'a> {
        BitReader { bytes, offset: 0 }
    }

    #[inline(always)]
    fn peek(&self) -> u32 {
        let rest = self.bytes.get(self.offset / 8..).unwrap_or_default();
        let word = match rest.first_chunk() {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        (word >> (self.offset % 8)) as u32
    }

    #[inline(always)]
    pub fn take(&mut self, width: u32) -> u64 {
        let value = u64::from(self.peek()) & ((1 << width) - 1);
        self.offset += width as usize;
        value
    }

    #[inline]
    fn take_unary(&mut self) -> u64 {
        let start = self.offset;
        while self.peek() == 0 && !self.overran() {
            self.offset += MAX_WIDTH as usize;
        }
        self.offset += self.peek().trailing_zeros() as usize + 1;
        (self.offset - 1 - start) as u64
    }

    #[inline(always)]
    pub fn overran(&self) -> bool {
        self.offset > 8 * self.bytes.len()
    }
}

/// Rice-codes the gaps between strictly rising numbers.
pub(super) fn encode_set(numbers: &[u64]) -> Vec<u8> {
    let mean_gap = numbers.last().map_or(0, |last| last / numbers.len() as u64);
    let width = mean_gap.max(1).ilog2().min(MAX_WIDTH);
    let mut bytes = Vec::with_capacity(8 + numbers.len() * (width as usize + 3) / 8);
    put_varint(&mut bytes, numbers.len() as u64);
    bytes.push(width as u8);

    let (mut bits, mut lowest) = (BitWriter::after(bytes), 0);
    for &number in numbers {
        let gap = number - lowest;
        bits.put_unary(gap >> width);
        bits.put(gap & ((1 << width) - 1), width);
        lowest = number + 1;
    }
    bits.finish()
}

/// The numbers that [`encode_set`] was given.
pub(super) fn decode_set(bytes: &[u8]) -> Decoded<impl Iterator<Item = Decoded<u64>>> {
    let mut cursor = Cursor(bytes);
    let count: u64 = cursor.varint()?;
    let [width] = cursor.array()?.map(u32::from);
    ensure(width <= MAX_WIDTH)?;

    let (mut bits, mut lowest) = (BitReader::new(cursor.0), 0u64);
    Ok((0..count).map(move |_| {
        let gap = bits.take_unary() << width | bits.take(width);
        ensure(!bits.overran())?;
        lowest = lowest.checked_add(gap).and_then(|n| n.checked_add(1)).ok_or(Fault::Malformed)?;
        Ok(lowest - 1)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_comes_back_whatever_its_gaps() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let widest = random.u32(1..40);
            let mut numbers: Vec<_> = (0..random.u32(..200))
                .map(|_| random.u64(..) >> (64 - random.u32(1..=widest)))
                .collect();
            numbers.sort_unstable();
            numbers.dedup();
            let bytes = encode_set(&numbers);
            assert_eq!(decode_set(&bytes).unwrap().collect::<Decoded<Vec<_>>>(), Ok(numbers));
        }
    }
}
