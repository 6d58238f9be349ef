//! Bishop and rook attacks by multiply-and-shift hashing.
//!
//! One table serves every CPU tier. Unlike PEXT, a multiplication needs no dispatch, so a look-up
//! inlines into any caller, and it is fast on the AMD processors before Zen 3 too.

use crate::{Bitboard, Square};

#[repr(align(32))]
struct Magic {
    /// The squares where a piece can block this slider.
    mask: u64,
    multiplier: u64,
    offset: usize,
    shift: u32,
}

// Defines `BISHOP`, `ROOK` and `ATTACKS`.
include!(concat!(env!("OUT_DIR"), "/sliders.rs"));

pub(super) const TABLE_BYTES: usize =
    size_of_val(&BISHOP) + size_of_val(&ROOK) + size_of_val(&ATTACKS);

impl Magic {
    #[inline(always)]
    #[allow(unsafe_code)]
    fn attacks(&self, occupied: Bitboard) -> Bitboard {
        let hash = (occupied.0 & self.mask).wrapping_mul(self.multiplier) >> self.shift;
        // SAFETY: the build script reserves `1 << (64 - shift)` entries from `offset` on.
        Bitboard(unsafe { *ATTACKS.get_unchecked(self.offset + hash as usize) })
    }
}

/// The squares that a bishop attacks, up to and including the first occupied one each way.
#[inline(always)]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    BISHOP[square.index()].attacks(occupied)
}

/// The squares that a rook attacks, up to and including the first occupied one each way.
#[inline(always)]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    ROOK[square.index()].attacks(occupied)
}
