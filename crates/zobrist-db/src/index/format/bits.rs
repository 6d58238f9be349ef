//! Strings of bits, which fill each byte from its lowest bit, and sets of numbers coded in them.

use zobrist::cpu;

use super::{Cursor, Decoded, bytes::put_varint, fault::ensure};

const MAX_WIDTH: u32 = 32;
/// How many bits eight bytes hold, whichever bit of the first byte they start from.
const PEEKED: u32 = 57;

pub(crate) struct BitWriter {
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
    #[inline]
    fn put_unary(&mut self, zeros: u64) {
        let width = u64::from(MAX_WIDTH);
        (0..zeros / width).for_each(|_| self.put(0, MAX_WIDTH));
        self.put(1 << (zeros % width), (zeros % width) as u32 + 1);
    }

    /// Appends Elias's gamma code of `number + 1`, which is short for small numbers.
    #[inline]
    pub fn put_gamma(&mut self, number: u32) {
        let value = u64::from(number) + 1;
        let width = value.ilog2();
        self.put_unary(width.into());
        self.put(value - (1 << width), width);
    }

    pub fn finish(mut self) -> Vec<u8> {
        let length = self.pending_bits.div_ceil(8) as usize;
        self.bytes.extend_from_slice(&self.pending.to_le_bytes()[..length]);
        self.bytes
    }
}

/// Reads zeros past the end, so that a loop need ask only once whether it `overran`.
#[derive(Clone, Copy)]
pub(crate) struct BitReader<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> BitReader<'a> {
        BitReader { bytes, offset: 0 }
    }

    #[inline(always)]
    fn peek(&self) -> u64 {
        let rest = self.bytes.get(self.offset / 8..).unwrap_or_default();
        let word = match rest.first_chunk() {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        word >> (self.offset % 8)
    }

    #[inline(always)]
    pub fn take(&mut self, width: u32) -> u64 {
        let value = self.peek() & ((1 << width) - 1);
        self.offset += width as usize;
        value
    }

    /// Fills `items` with what `read` takes for each.
    #[inline(always)]
    pub fn read_each<T>(&mut self, items: &mut [T], mut read: impl FnMut(&mut BitWindow<'a>) -> T) {
        let mut window = BitWindow { reader: *self, word: 0, bits: 0 };
        cpu::tuned(
            #[inline(always)]
            || {
                for item in items {
                    *item = read(&mut window);
                }
            },
        );
        *self = window.reader;
    }

    /// Reads a number whose low `width` bits follow the rest of it in unary.
    #[inline(always)]
    fn take_rice(&mut self, width: u32) -> u64 {
        let word = self.peek();
        let zeros = word.trailing_zeros();
        if zeros + 1 + width > PEEKED {
            return self.take_long_unary() << width | self.take(width);
        }
        self.offset += (zeros + 1 + width) as usize;
        u64::from(zeros) << width | (word >> (zeros + 1)) & ((1 << width) - 1)
    }

    #[cold]
    fn take_long_unary(&mut self) -> u64 {
        let start = self.offset;
        while self.peek() as u32 == 0 && !self.overran() {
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

/// A reader that holds the next bits in a register, so that a short code does not wait for a load.
pub(crate) struct BitWindow<'a> {
    reader: BitReader<'a>,
    word: u64,
    /// How many bits of the word are still to be read.
    bits: u32,
}

impl BitWindow<'_> {
    /// Reads what [`BitWriter::put_gamma`] wrote for a number below 2²⁸.
    #[inline(always)]
    pub fn take_gamma(&mut self) -> u32 {
        if 2 * self.word.trailing_zeros() >= self.bits {
            (self.word, self.bits) = (self.reader.peek(), PEEKED);
        }
        let width = self.word.trailing_zeros().min(PEEKED / 2);
        let number = 1 << width | (self.word >> (width + 1)) & ((1 << width) - 1);
        self.skip(2 * width + 1);
        number as u32 - 1
    }

    #[inline(always)]
    fn take_rice(&mut self, width: u32) -> u64 {
        if self.word.trailing_zeros() + width >= self.bits {
            (self.word, self.bits) = (self.reader.peek(), PEEKED);
            if self.word.trailing_zeros() + width >= PEEKED {
                self.bits = 0;
                return self.reader.take_rice(width);
            }
        }
        let zeros = self.word.trailing_zeros();
        let number = u64::from(zeros) << width | (self.word >> (zeros + 1)) & ((1 << width) - 1);
        self.skip(zeros + 1 + width);
        number
    }

    #[inline(always)]
    fn skip(&mut self, bits: u32) {
        (self.word, self.bits) = (self.word >> bits, self.bits - bits);
        self.reader.offset += bits as usize;
    }
}

/// Rice-codes the gaps between strictly rising numbers.
pub(crate) fn encode_set(numbers: &[u64]) -> Vec<u8> {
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
pub(crate) struct SetReader<'a> {
    bits: BitReader<'a>,
    width: u32,
    remaining: u64,
    /// The lowest that the next number can be.
    lowest: u64,
}

impl<'a> SetReader<'a> {
    /// How many numbers are left, if the bytes are sound.
    pub fn len(&self) -> u64 {
        self.remaining
    }

    /// Sets `numbers` to the next ones, which are at most `count`. One that does not fit is given as the highest that does.
    pub fn read_into(&mut self, numbers: &mut Vec<u32>, count: usize) -> Decoded<()> {
        let (width, mut lowest) = (self.width, self.lowest);
        numbers.resize(self.remaining.min(count as u64) as usize, 0);
        self.bits.read_each(numbers, |bits| {
            lowest = lowest.saturating_add(bits.take_rice(width).saturating_add(1));
            (lowest - 1).min(u32::MAX.into()) as u32
        });
        (self.lowest, self.remaining) = (lowest, self.remaining - numbers.len() as u64);
        ensure(!self.bits.overran())
    }

    pub fn new(bytes: &'a [u8]) -> Decoded<SetReader<'a>> {
        let mut cursor = Cursor(bytes);
        let remaining = cursor.varint()?;
        let [width] = cursor.array()?.map(u32::from);
        ensure(width <= MAX_WIDTH)?;
        Ok(SetReader { bits: BitReader::new(cursor.0), width, remaining, lowest: 0 })
    }
}

impl Iterator for SetReader<'_> {
    type Item = Decoded<u64>;

    #[inline(always)]
    fn next(&mut self) -> Option<Decoded<u64>> {
        self.remaining = self.remaining.checked_sub(1)?;
        let gap = self.bits.take_rice(self.width);
        self.lowest = self.lowest.saturating_add(gap).saturating_add(1);
        Some(ensure(!self.bits.overran()).map(|()| self.lowest - 1))
    }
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
            let (mut set, mut batch) = (SetReader::new(&bytes).unwrap(), Vec::new());
            for expected in numbers.chunks(70) {
                set.read_into(&mut batch, 70).unwrap();
                assert!(
                    batch
                        .iter()
                        .copied()
                        .eq(expected.iter().map(|&number| number.min(u32::MAX.into()) as u32))
                );
            }
            assert_eq!(SetReader::new(&bytes).unwrap().collect::<Decoded<Vec<_>>>(), Ok(numbers));
        }
    }
}
