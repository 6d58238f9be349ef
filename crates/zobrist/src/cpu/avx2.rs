//! The AVX2 tier: four bitboards a vector.
//!
//! Only `enter` makes an `Avx2`, and only an `Avx2` makes a `Four`, so holding either proves
//! that the instructions exist. The `SAFETY` comments call that "the proof".

#![allow(unsafe_code)]

use core::{arch::x86_64::*, mem::MaybeUninit};

use super::{
    AttackFinder,
    pext::Pext,
    vectors::{Lanes, MAX_LANES, SET_SLOTS, Vectors, entry_point, lane_operators},
};
use crate::{Move, MoveSet};

#[derive(Clone, Copy)]
pub(crate) struct Avx2 {
    /// It is a constant within each entry point, so it costs no branch.
    uses_pext: bool,
}

impl Avx2 {
    #[inline(always)]
    pub(super) fn with_pext(self) -> Avx2 {
        Avx2 { uses_pext: true }
    }

    #[inline(always)]
    pub(super) fn pext(self) -> Option<Pext> {
        self.uses_pext.then(|| self.into())
    }
}

entry_point!(Avx2 = Avx2 { uses_pext: false }; "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");

// SAFETY: `write_moves` writes the set's moves to the leading slots.
unsafe impl Vectors for Avx2 {
    type Lanes = Four;

    const LANES: usize = 4;

    #[inline(always)]
    fn load(self, values: &[u64]) -> Four {
        // SAFETY: the proof, and the slice is a vector long.
        Four(unsafe { _mm256_loadu_si256(values[..Self::LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn attack_finder(self) -> AttackFinder {
        AttackFinder::Avx2(self)
    }

    #[inline(always)]
    fn write_moves(self, moves: MoveSet, slots: &mut [MaybeUninit<Move>; SET_SLOTS]) -> usize {
        if let (Some(pext), Some((role, from))) = (self.pext(), moves.piece()) {
            return pext.write_moves(role, from, moves.targets(), slots);
        }
        let ((base, stride), mut targets) = (moves.linear_encoding(), moves.targets().0);
        let mut slot = slots.as_mut_ptr().cast::<u16>();
        // Two at a time halves the branches. What is written past the last move is never read.
        loop {
            for _ in 0..2 {
                // SAFETY: there are at most 32 pairs of targets, and 64 slots.
                unsafe {
                    slot.write(base.wrapping_add(stride * targets.trailing_zeros() as u16));
                    slot = slot.add(1);
                }
                targets &= targets.wrapping_sub(1);
            }
            if targets == 0 {
                return moves.len();
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Four(__m256i);

lane_operators!(Four:
    Add add _mm256_add_epi64,
    Sub sub _mm256_sub_epi64,
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256
);

impl Four {
    /// The bits that any lane has.
    #[inline(always)]
    pub(super) fn union(self) -> u64 {
        // SAFETY: the proof.
        unsafe {
            let high = _mm256_extracti128_si256::<1>(self.0);
            let two = _mm_or_si128(_mm256_castsi256_si128(self.0), high);
            _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
        }
    }
}

impl Lanes for Four {
    #[inline(always)]
    fn splat(self, value: u64) -> Four {
        // SAFETY: the proof.
        Four(unsafe { _mm256_set1_epi64x(value as i64) })
    }

    #[inline(always)]
    fn shift(self, bits: i32) -> Four {
        // SAFETY: the proof.
        Four(unsafe {
            let count = _mm_cvtsi32_si128(bits.abs());
            if bits < 0 { _mm256_srl_epi64(self.0, count) } else { _mm256_sll_epi64(self.0, count) }
        })
    }

    #[inline(always)]
    fn shift_each<const UP: bool>(self, bits: Four) -> Four {
        // SAFETY: the proof.
        Four(unsafe {
            if UP { _mm256_sllv_epi64(self.0, bits.0) } else { _mm256_srlv_epi64(self.0, bits.0) }
        })
    }

    #[inline(always)]
    fn exceeds(self, other: Four) -> Four {
        // SAFETY: the proof.
        Four(unsafe { _mm256_cmpgt_epi64(self.0, other.0) })
    }

    /// AVX2 picks by 32 bits, so lane `n` is asked for as the halves `2n` and `2n + 1`.
    #[inline(always)]
    fn pick(self, lanes: Four) -> Four {
        let halves = lanes.shift(1) | lanes.shift(33) | lanes.splat(1 << 32);
        // SAFETY: the proof.
        Four(unsafe { _mm256_permutevar8x32_epi32(self.0, halves.0) })
    }

    #[inline(always)]
    fn sub_bytes(self, other: Four) -> Four {
        // SAFETY: the proof.
        Four(unsafe { _mm256_sub_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn is_zero(self) -> Four {
        // SAFETY: the proof.
        Four(unsafe { _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()) })
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: the proof.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }

    /// AVX2 has no population count, so this looks up each nibble and leaves one count a byte.
    #[inline(always)]
    fn partial_count(self) -> Four {
        const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let (low, high) = (self.within(LOW_NIBBLES), self.shift(-4).within(LOW_NIBBLES));
        // SAFETY: the proof.
        Four(unsafe {
            let counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let counts = _mm256_broadcastsi128_si256(counts);
            _mm256_add_epi8(_mm256_shuffle_epi8(counts, low.0), _mm256_shuffle_epi8(counts, high.0))
        })
    }

    #[inline(always)]
    fn finish_count(self) -> Four {
        // SAFETY: the proof.
        Four(unsafe { _mm256_sad_epu8(self.0, _mm256_setzero_si256()) })
    }

    #[inline(always)]
    fn to_array(self) -> [u64; MAX_LANES] {
        let mut lanes = [0; MAX_LANES];
        // SAFETY: the proof, and the array is longer than a vector.
        unsafe { _mm256_storeu_si256(lanes.as_mut_ptr().cast(), self.0) };
        lanes
    }
}
