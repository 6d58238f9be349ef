//! Stage 1: from bytes to bit masks.
//!
//! Bit `n` of a mask says whether byte `n` of the block is in a class. The comments here and in the
//! later stages draw a mask under its text, so the lowest bit is on the left:
//!
//! ```text
//! text               12. Nf3 e5
//! between('0', '9')  11....1..1
//! equal(' ')         ...1...1..
//! ```

use fearless_simd::{i8x64, prelude::*, u8x64};

pub(super) const BLOCK_BYTES: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Block<S: Simd>(u8x64<S>);

impl<S: Simd> Block<S> {
    #[inline(always)]
    pub fn new(simd: S, bytes: &[u8; BLOCK_BYTES]) -> Block<S> {
        Block(u8x64::from_slice(simd, bytes))
    }

    #[inline(always)]
    pub fn equal(self, byte: u8) -> u64 {
        self.0.simd_eq(byte).to_bitmask()
    }

    #[inline(always)]
    pub fn any_of(self, [a, b, c]: [u8; 3]) -> u64 {
        (self.0.simd_eq(a) | self.0.simd_eq(b) | self.0.simd_eq(c)).to_bitmask()
    }

    /// The bytes from `low` to `high`. Those below `low` wrap around, so one comparison is enough.
    #[inline(always)]
    pub fn between(self, low: u8, high: u8) -> u64 {
        (self.0 - low).simd_le(high - low).to_bitmask()
    }

    /// The ASCII bytes from `low` up, in one comparison of signed bytes.
    #[inline(always)]
    pub fn ascii_from(self, low: u8) -> u64 {
        self.0.bitcast::<i8x64<S>>().simd_gt(low as i8 - 1).to_bitmask()
    }

    /// The ASCII letters, whose two cases differ in one bit.
    #[inline(always)]
    pub fn letters(self) -> u64 {
        Block(self.0 | 0x20).between(b'a', b'z')
    }
}
