//! Which pieces a square can see along its four lines, without tables or loops.
//!
//! Along any line, the squares' bits rise in one direction. Here is a rank, seen from `*`:
//!
//! ```text
//! rank     R . n . * . B R     we look for the rooks
//! above    . . . . . . 1 1     the nearest piece is the lowest bit: a bishop
//! below    1 . 1 . . . . .     the nearest is the highest bit: a knight
//! ```
//!
//! `x & -x` gives the lowest bit. No instruction of AVX2 gives the highest, but none is needed: of
//! two sets that share no bit, the one with the highest is the greater number.

use crate::cpu::Lanes;

const FILE_A: u64 = 0x0101_0101_0101_0101;
const RANK_1: u64 = 0xff;
const A1_TO_H8: u64 = 0x8040_2010_0804_0201;
const H1_TO_A8: u64 = 0x0102_0408_1020_4080;

/// The view from one square in each lane.
pub(super) struct Sight<L> {
    /// The square's index.
    square: L,
    /// The occupied squares with a lower index, and with a higher one.
    below: L,
    above: L,
}

impl<L: Lanes> Sight<L> {
    /// `bit` is the set of just that square.
    #[inline(always)]
    pub fn new(square: L, bit: L, occupied: L) -> Sight<L> {
        let lower = bit - bit.splat(1);
        Sight { square, below: occupied & lower, above: occupied & !(lower | bit) }
    }

    /// The pieces of `orthogonal` that are in sight along the rank and file, and those of `diagonal`
    /// along the diagonals. A wanted piece behind one that is in sight may be given too.
    #[inline(always)]
    pub fn pieces(&self, orthogonal: L, diagonal: L) -> L {
        let (file, rank_start) = (self.square.within(7), self.square.within(56));
        let splat = |bits| file.splat(bits);
        // Moving a long diagonal up by a rank is the same as moving it sideways by a file.
        let rising = shifted(splat(A1_TO_H8), rank_start, file.shift(3));
        let falling = shifted(splat(H1_TO_A8), rank_start + file.shift(3), splat(56));
        self.along(splat(FILE_A).shift_each::<true>(file), orthogonal)
            | self.along(splat(RANK_1).shift_each::<true>(rank_start), orthogonal)
            | self.along(rising, diagonal)
            | self.along(falling, diagonal)
    }

    #[inline(always)]
    fn along(&self, line: L, wanted: L) -> L {
        let (above, below) = (self.above & line, self.below & line);
        let nearest_above = above & (above.splat(0) - above);
        let wanted_below = below & wanted;
        (nearest_above & wanted) | (wanted_below & wanted_below.exceeds(below & !wanted))
    }
}

/// `bits` shifted up by `up - down`, which may be negative. A negative count shifts everything out.
#[inline(always)]
fn shifted<L: Lanes>(bits: L, up: L, down: L) -> L {
    bits.shift_each::<true>(up - down) | bits.shift_each::<false>(down - up)
}
