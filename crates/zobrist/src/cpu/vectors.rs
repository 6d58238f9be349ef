//! What algorithms may ask of a vector tier.

use core::{
    mem::MaybeUninit,
    ops::{Add, BitAnd, BitOr, BitXor, Not, Sub},
};

use super::AttackFinder;
use crate::{Move, MoveSet};

/// The most bitboards that a vector of any tier holds.
pub(crate) const MAX_LANES: usize = 8;

/// The room that writing one set may use: a slot for each square.
pub(crate) const SET_SLOTS: usize = 64;

/// A zero-sized proof that the processor has a tier's instructions.
///
/// # Safety
///
/// `write_moves` must initialise as many leading slots as it returns.
#[allow(unsafe_code)]
pub(crate) unsafe trait Vectors: Copy {
    type Lanes: Lanes;

    /// The number of bitboards in a vector.
    const LANES: usize;

    /// The first `LANES` of `values`.
    fn load(self, values: &[u64]) -> Self::Lanes;

    /// Overwrites the first `LANES` of `values`.
    #[inline(always)]
    fn store(lanes: Self::Lanes, values: &mut [u64]) {
        values[..Self::LANES].copy_from_slice(&lanes.to_array()[..Self::LANES]);
    }

    fn attack_finder(self) -> AttackFinder;

    /// Writes the moves to the first slots, in their order, and returns their number.
    fn write_moves(self, moves: MoveSet, slots: &mut [MaybeUninit<Move>; SET_SLOTS]) -> usize;
}

/// Several bitboards side by side. Addition and subtraction wrap within each lane.
pub(crate) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    /// `value` in every lane. Having `self` proves that the instructions exist.
    fn splat(self, value: u64) -> Self;

    /// Shifts left, or right if `bits` is negative.
    fn shift(self, bits: i32) -> Self;

    /// Shifts each lane by its own number of bits: left if `UP`, and otherwise right. A count of 64 or
    /// more, or of up to 128 below zero, gives zero.
    fn shift_each<const UP: bool>(self, bits: Self) -> Self;

    /// All ones in each lane that is greater than `other`'s. Neither may have its top bit set.
    fn exceeds(self, other: Self) -> Self;

    /// In each lane, the value of the lane that `lanes` names there. They must all exist.
    fn pick(self, lanes: Self) -> Self;

    /// Subtracts with no borrow from one byte, that is one rank, to the next.
    fn sub_bytes(self, other: Self) -> Self;

    /// All ones in each lane that is zero, and zero in the others.
    fn is_zero(self) -> Self;

    /// Whether any lane has a bit set.
    fn any(self) -> bool;

    /// Counts bits in a form that can be added up, to at most 255 a rank, before `finish_count`.
    fn partial_count(self) -> Self;

    /// Turns a sum of partial counts into one number a lane.
    fn finish_count(self) -> Self;

    /// The lanes, followed by zeros.
    fn to_array(self) -> [u64; MAX_LANES];

    /// The bits of each lane that are in `mask`.
    #[inline(always)]
    fn within(self, mask: u64) -> Self {
        self & self.splat(mask)
    }
}

/// Defines a tier's `is_supported` and its entry point `enter` from one list of features.
#[cfg(target_arch = "x86_64")]
macro_rules! entry_point {
    ($token:ident = $value:expr; $($feature:tt),+) => {
        pub(super) fn is_supported() -> bool {
            #[cfg(feature = "std")]
            return $(std::is_x86_feature_detected!($feature))&&+;
            #[cfg(not(feature = "std"))]
            return cfg!(all($(target_feature = $feature),+));
        }

        $(#[target_feature(enable = $feature)])+
        pub(super) fn enter<R>(work: impl FnOnce($token) -> R) -> R {
            work($value)
        }
    };
}

/// Implements the operators of `Lanes` with one intrinsic each.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
macro_rules! lane_operators {
    ($lanes:ident: $($trait:ident $method:ident $intrinsic:ident),+) => {
        $(impl core::ops::$trait for $lanes {
            type Output = $lanes;

            #[inline(always)]
            fn $method(self, other: $lanes) -> $lanes {
                // SAFETY: a value of this type exists only where its instructions do.
                $lanes(unsafe { $intrinsic(self.0, other.0) })
            }
        })+

        impl core::ops::Not for $lanes {
            type Output = $lanes;

            #[inline(always)]
            fn not(self) -> $lanes {
                self ^ self.splat(!0)
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
pub(super) use entry_point;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
pub(super) use lane_operators;
