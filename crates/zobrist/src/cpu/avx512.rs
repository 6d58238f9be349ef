//! The AVX-512 tier: eight bitboards a vector, and a piece's moves written without a loop.
//!
//! Only `enter` makes an `Avx512`, and only an `Avx512` makes an `Eight`, so holding either proves
//! that the instructions exist. The `SAFETY` comments call that "the proof".

#![allow(unsafe_code)]

use core::{arch::x86_64::*, mem::MaybeUninit};

use super::{
    AttackFinder,
    vectors::{Lanes, MAX_LANES, SET_SLOTS, Vectors, entry_point, lane_operators},
};
use crate::{Move, MoveSet, Square};

#[derive(Clone, Copy)]
pub(crate) struct Avx512(());

entry_point!(Avx512 = Avx512(());
    "avx2", "bmi1", "bmi2", "lzcnt", "popcnt",
    "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vbmi2", "avx512vpopcntdq"
);

// SAFETY: `write_moves` fills 16 or 32 slots, the leading ones with the set's moves, and returns less.
unsafe impl Vectors for Avx512 {
    type Lanes = Eight;

    const LANES: usize = 8;

    #[inline(always)]
    fn load(self, values: &[u64]) -> Eight {
        // SAFETY: the proof, and the slice is a vector long.
        Eight(unsafe { _mm512_loadu_si512(values[..Self::LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn attack_finder(self) -> AttackFinder {
        AttackFinder::Avx512(self)
    }

    /// Compressing the numbers 0 to 63 by the set of targets lines up those targets' numbers. For a
    /// knight on g1, whose moves are `0x2180` plus the target:
    ///
    /// ```text
    /// targets       f3 h3, that is the bits 21 and 23
    /// compressed    21      23      …
    /// moves         0x2195  0x2197  …    one store writes 16, and the length keeps two
    /// ```
    #[inline(always)]
    fn write_moves(self, moves: MoveSet, slots: &mut [MaybeUninit<Move>; SET_SLOTS]) -> usize {
        let (base, stride) = moves.linear_encoding();
        // The remainders below matter only in a position wrecked by unchecked moves.
        // SAFETY: the proof; `Square::ALL` is a vector long, and `slots` is longer.
        unsafe {
            let squares = _mm512_loadu_si512(Square::ALL.as_ptr().cast());
            // The form that fills with zeros would wait for its register's last value on Zen 4.
            let targets = _mm512_mask_compress_epi8(squares, moves.targets().0, squares);
            if moves.is_of_a_queen() {
                let targets = _mm512_cvtepu8_epi16(_mm512_castsi512_si256(targets));
                let encoded = _mm512_add_epi16(targets, _mm512_set1_epi16(base as i16));
                _mm512_storeu_si512(slots.as_mut_ptr().cast(), encoded);
                moves.len() % 32
            } else {
                let targets = _mm256_cvtepu8_epi16(_mm512_castsi512_si128(targets));
                let scaled = _mm256_mullo_epi16(targets, _mm256_set1_epi16(stride as i16));
                let encoded = _mm256_add_epi16(scaled, _mm256_set1_epi16(base as i16));
                _mm256_storeu_si256(slots.as_mut_ptr().cast(), encoded);
                moves.len() % 16
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Eight(__m512i);

lane_operators!(Eight:
    Add add _mm512_add_epi64,
    Sub sub _mm512_sub_epi64,
    BitAnd bitand _mm512_and_si512,
    BitOr bitor _mm512_or_si512,
    BitXor bitxor _mm512_xor_si512
);

impl Eight {
    /// Rotates each lane left by its own number of bits, modulo 64.
    #[inline(always)]
    pub(super) fn rotate_each(self, bits: Eight) -> Eight {
        // SAFETY: the proof.
        Eight(unsafe { _mm512_rolv_epi64(self.0, bits.0) })
    }

    /// The bits that any lane has.
    #[inline(always)]
    pub(super) fn union(self) -> u64 {
        // SAFETY: the proof.
        unsafe { _mm512_reduce_or_epi64(self.0) as u64 }
    }
}

impl Lanes for Eight {
    #[inline(always)]
    fn splat(self, value: u64) -> Eight {
        // SAFETY: the proof.
        Eight(unsafe { _mm512_set1_epi64(value as i64) })
    }

    #[inline(always)]
    fn shift(self, bits: i32) -> Eight {
        // SAFETY: the proof.
        Eight(unsafe {
            let count = _mm_cvtsi32_si128(bits.abs());
            if bits < 0 { _mm512_srl_epi64(self.0, count) } else { _mm512_sll_epi64(self.0, count) }
        })
    }

    #[inline(always)]
    fn shift_each<const UP: bool>(self, bits: Eight) -> Eight {
        // SAFETY: the proof.
        Eight(unsafe {
            if UP { _mm512_sllv_epi64(self.0, bits.0) } else { _mm512_srlv_epi64(self.0, bits.0) }
        })
    }

    #[inline(always)]
    fn exceeds(self, other: Eight) -> Eight {
        // SAFETY: the proof.
        Eight(unsafe { _mm512_movm_epi64(_mm512_cmpgt_epi64_mask(self.0, other.0)) })
    }

    #[inline(always)]
    fn pick(self, lanes: Eight) -> Eight {
        // SAFETY: the proof.
        Eight(unsafe { _mm512_permutexvar_epi64(lanes.0, self.0) })
    }

    #[inline(always)]
    fn sub_bytes(self, other: Eight) -> Eight {
        // SAFETY: the proof.
        Eight(unsafe { _mm512_sub_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn is_zero(self) -> Eight {
        // SAFETY: the proof.
        Eight(unsafe { _mm512_movm_epi64(_mm512_testn_epi64_mask(self.0, self.0)) })
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: the proof.
        unsafe { _mm512_test_epi64_mask(self.0, self.0) != 0 }
    }

    #[inline(always)]
    fn partial_count(self) -> Eight {
        // SAFETY: the proof.
        Eight(unsafe { _mm512_popcnt_epi64(self.0) })
    }

    #[inline(always)]
    fn finish_count(self) -> Eight {
        self
    }

    #[inline(always)]
    fn to_array(self) -> [u64; MAX_LANES] {
        let mut lanes = [0; MAX_LANES];
        // SAFETY: the proof, and the array is a vector long.
        unsafe { _mm512_storeu_si512(lanes.as_mut_ptr().cast(), self.0) };
        lanes
    }
}
