//! The NEON tier of 64-bit Arm: two bitboards a vector.
//!
//! This file is compiled only where the build itself guarantees NEON. The `SAFETY` comments call
//! that "the proof".

#![allow(unsafe_code)]

use core::{arch::aarch64::*, mem::MaybeUninit};

use super::{
    AttackFinder,
    baseline::Baseline,
    vectors::{Lanes, MAX_LANES, SET_SLOTS, Vectors, lane_operators},
};
use crate::{Move, MoveSet};

#[derive(Clone, Copy)]
pub(super) struct Neon;

/// Keeps this tier's copy of some work out of its caller.
#[inline(never)]
pub(super) fn enter<R>(work: impl FnOnce(Neon) -> R) -> R {
    work(Neon)
}

// SAFETY: `write_moves` is the baseline's.
unsafe impl Vectors for Neon {
    type Lanes = Pair;

    const LANES: usize = 2;

    #[inline(always)]
    fn load(self, values: &[u64]) -> Pair {
        // SAFETY: the proof, and the slice is a vector long.
        Pair(unsafe { vld1q_u64(values[..Self::LANES].as_ptr()) })
    }

    /// With two lanes, filling eight directions would take more instructions than the tables do.
    #[inline(always)]
    fn attack_finder(self) -> AttackFinder {
        AttackFinder::Tables
    }

    #[inline(always)]
    fn write_moves(self, moves: MoveSet, slots: &mut [MaybeUninit<Move>; SET_SLOTS]) -> usize {
        Baseline.write_moves(moves, slots)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pair(uint64x2_t);

lane_operators!(Pair:
    Add add vaddq_u64,
    Sub sub vsubq_u64,
    BitAnd bitand vandq_u64,
    BitOr bitor vorrq_u64,
    BitXor bitxor veorq_u64
);

impl Lanes for Pair {
    #[inline(always)]
    fn splat(self, value: u64) -> Pair {
        // SAFETY: the proof.
        Pair(unsafe { vdupq_n_u64(value) })
    }

    #[inline(always)]
    fn shift(self, bits: i32) -> Pair {
        // SAFETY: the proof.
        Pair(unsafe { vshlq_u64(self.0, vdupq_n_s64(bits.into())) })
    }

    /// NEON has one shift, which reads a signed byte and goes right if that is negative. So a count
    /// below zero would turn it around, and such lanes are cleared.
    #[inline(always)]
    fn shift_each<const UP: bool>(self, bits: Pair) -> Pair {
        let count = if UP { bits } else { bits.splat(0) - bits };
        // SAFETY: the proof.
        let shifted = Pair(unsafe { vshlq_u64(self.0, vreinterpretq_s64_u64(count.0)) });
        shifted & bits.within(!63).is_zero()
    }

    #[inline(always)]
    fn exceeds(self, other: Pair) -> Pair {
        // SAFETY: the proof.
        Pair(unsafe { vcgtq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn pick(self, lanes: Pair) -> Pair {
        // SAFETY: the proof.
        Pair(unsafe {
            vbslq_u64(lanes.is_zero().0, vdupq_laneq_u64::<0>(self.0), vdupq_laneq_u64::<1>(self.0))
        })
    }

    #[inline(always)]
    fn sub_bytes(self, other: Pair) -> Pair {
        // SAFETY: the proof.
        Pair(unsafe {
            let (left, right) = (vreinterpretq_u8_u64(self.0), vreinterpretq_u8_u64(other.0));
            vreinterpretq_u64_u8(vsubq_u8(left, right))
        })
    }

    #[inline(always)]
    fn is_zero(self) -> Pair {
        // SAFETY: the proof.
        Pair(unsafe { vceqzq_u64(self.0) })
    }

    /// Narrowing with saturation keeps a lane's being nonzero, and brings both into one word.
    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: the proof.
        unsafe { vget_lane_u64::<0>(vreinterpret_u64_u32(vqmovn_u64(self.0))) != 0 }
    }

    /// Leaves one count a byte.
    #[inline(always)]
    fn partial_count(self) -> Pair {
        // SAFETY: the proof.
        Pair(unsafe { vreinterpretq_u64_u8(vcntq_u8(vreinterpretq_u8_u64(self.0))) })
    }

    /// Adds neighbours three times, from bytes to lanes.
    #[inline(always)]
    fn finish_count(self) -> Pair {
        // SAFETY: the proof.
        Pair(unsafe { vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vreinterpretq_u8_u64(self.0)))) })
    }

    #[inline(always)]
    fn to_array(self) -> [u64; MAX_LANES] {
        let mut lanes = [0; MAX_LANES];
        // SAFETY: the proof, and the array is longer than a vector.
        unsafe { vst1q_u64(lanes.as_mut_ptr(), self.0) };
        lanes
    }
}
