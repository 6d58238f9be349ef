//! The baseline tier: two bitboards a vector, in plain Rust. SSE2 holds that many.

use core::{
    mem::MaybeUninit,
    ops::{Add, BitAnd, BitOr, BitXor, Not, Sub},
};

use super::{
    AttackFinder,
    vectors::{Lanes, MAX_LANES, SET_SLOTS, Vectors},
};
use crate::{Move, MoveSet};

#[derive(Clone, Copy)]
pub(super) struct Baseline;

/// Keeps the baseline copy of some work out of its caller.
#[inline(never)]
pub(super) fn enter<R>(work: impl FnOnce(Baseline) -> R) -> R {
    work(Baseline)
}

#[allow(unsafe_code)]
// SAFETY: `write_moves` writes the set's moves to the leading slots.
unsafe impl Vectors for Baseline {
    type Lanes = Two;

    const LANES: usize = 2;

    #[inline(always)]
    fn load(self, values: &[u64]) -> Two {
        Two([values[0], values[1]])
    }

    #[inline(always)]
    fn attack_finder(self) -> AttackFinder {
        AttackFinder::Tables
    }

    #[inline(always)]
    fn write_moves(self, moves: MoveSet, slots: &mut [MaybeUninit<Move>; SET_SLOTS]) -> usize {
        let mut count = 0;
        for mv in moves {
            slots[count % SET_SLOTS].write(mv);
            count += 1;
        }
        count
    }
}

#[derive(Clone, Copy)]
pub(super) struct Two([u64; 2]);

impl Two {
    #[inline(always)]
    fn map(self, each: impl Fn(u64) -> u64) -> Two {
        Two([each(self.0[0]), each(self.0[1])])
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $scalar:ident),+) => {$(
        impl $trait for Two {
            type Output = Two;

            #[inline(always)]
            fn $method(self, other: Two) -> Two {
                Two([self.0[0].$scalar(other.0[0]), self.0[1].$scalar(other.0[1])])
            }
        }
    )+};
}

operators!(
    Add add wrapping_add,
    Sub sub wrapping_sub,
    BitAnd bitand bitand,
    BitOr bitor bitor,
    BitXor bitxor bitxor
);

impl Not for Two {
    type Output = Two;

    #[inline(always)]
    fn not(self) -> Two {
        self.map(u64::not)
    }
}

const BYTES: u64 = u64::from_le_bytes([1; 8]);

impl Lanes for Two {
    #[inline(always)]
    fn splat(self, value: u64) -> Two {
        Two([value; 2])
    }

    #[inline(always)]
    fn shift(self, bits: i32) -> Two {
        self.map(|lane| if bits < 0 { lane >> -bits } else { lane << bits })
    }

    #[inline(always)]
    fn shift_each<const UP: bool>(self, bits: Two) -> Two {
        let shift = if UP { u64::unbounded_shl } else { u64::unbounded_shr };
        Two([0, 1].map(|lane| shift(self.0[lane], bits.0[lane] as u32)))
    }

    #[inline(always)]
    fn exceeds(self, other: Two) -> Two {
        (other - self).map(|difference| (difference.cast_signed() >> 63).cast_unsigned())
    }

    #[inline(always)]
    fn pick(self, lanes: Two) -> Two {
        lanes.map(|lane| self.0[lane as usize % 2])
    }

    #[inline(always)]
    fn sub_bytes(self, other: Two) -> Two {
        // With each byte's top bit set, nothing borrows from the next. The XOR mends that bit.
        const TOP: u64 = 0x80 * BYTES;
        ((self | self.splat(TOP)) - other.within(!TOP)) ^ (self ^ !other).within(TOP)
    }

    #[inline(always)]
    fn is_zero(self) -> Two {
        self.map(|lane| u64::from(lane == 0).wrapping_neg())
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0[0] | self.0[1] != 0
    }

    /// Leaves one count a byte.
    #[inline(always)]
    fn partial_count(self) -> Two {
        let pairs = self - self.shift(-1).within(0x55 * BYTES);
        let nibbles = pairs.within(0x33 * BYTES) + pairs.shift(-2).within(0x33 * BYTES);
        (nibbles + nibbles.shift(-4)).within(0x0f * BYTES)
    }

    /// Adds neighbouring bytes, and then a product adds the four sums in its top 16 bits.
    #[inline(always)]
    fn finish_count(self) -> Two {
        const WORDS: u64 = 0x0001_0001_0001_0001;
        let sums = self.within(0xff * WORDS) + self.shift(-8).within(0xff * WORDS);
        sums.map(|lane| lane.wrapping_mul(WORDS) >> 48)
    }

    #[inline(always)]
    fn to_array(self) -> [u64; MAX_LANES] {
        let mut lanes = [0; MAX_LANES];
        lanes[..2].copy_from_slice(&self.0);
        lanes
    }
}
