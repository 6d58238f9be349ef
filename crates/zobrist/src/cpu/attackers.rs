//! Everything that one side's knights and sliders attack.

use crate::{Bitboard, attacks};

/// The pieces whose attacks take a loop, unless a vector finds them.
#[derive(Clone, Copy)]
pub(crate) struct Attackers {
    pub knights: Bitboard,
    pub diagonal: Bitboard,
    pub orthogonal: Bitboard,
}

/// How a tier finds those attacks. It is a constant within each entry point, so it costs no branch.
#[derive(Clone, Copy)]
pub(crate) enum AttackFinder {
    ByPiece,
    #[cfg(target_arch = "x86_64")]
    ByDirection(super::avx2::Avx2),
}

impl AttackFinder {
    #[inline(always)]
    pub fn attacks(self, pieces: Attackers, occupied: Bitboard) -> Bitboard {
        match self {
            AttackFinder::ByPiece => by_piece(pieces, occupied),
            #[cfg(target_arch = "x86_64")]
            AttackFinder::ByDirection(avx2) => by_direction::attacks(avx2, pieces, occupied),
        }
    }
}

#[inline(always)]
fn by_piece(pieces: Attackers, occupied: Bitboard) -> Bitboard {
    let mut attacked = Bitboard::EMPTY;
    for square in pieces.knights {
        attacked |= attacks::knight(square);
    }
    for square in pieces.diagonal {
        attacked |= attacks::bishop(square, occupied);
    }
    for square in pieces.orthogonal {
        attacked |= attacks::rook(square, occupied);
    }
    attacked
}

/// Four directions a vector, first up the board and then down.
#[cfg(target_arch = "x86_64")]
mod by_direction {
    use super::Attackers;
    use crate::{
        Bitboard, File,
        cpu::{
            Lanes, Vectors,
            avx2::{Avx2, Four},
        },
    };

    // Where a step east or west can land, without having wrapped around the board.
    const EAST: u64 = !Bitboard::file(File::A).0;
    const WEST: u64 = !Bitboard::file(File::H).0;
    const FAR_EAST: u64 = EAST & !Bitboard::file(File::B).0;
    const FAR_WEST: u64 = WEST & !Bitboard::file(File::G).0;

    #[inline(always)]
    pub fn attacks(avx2: Avx2, pieces: Attackers, occupied: Bitboard) -> Bitboard {
        let Attackers { knights, diagonal, orthogonal } = pieces;
        let sliders = avx2.load(&[orthogonal.0, orthogonal.0, diagonal.0, diagonal.0]);
        let (steps, empty) = (avx2.load(&[1, 8, 7, 9]), sliders.splat(!occupied.0));
        let slides = slide::<true>(sliders, steps, avx2.load(&[EAST, !0, WEST, EAST]), empty)
            | slide::<false>(sliders, steps, avx2.load(&[WEST, !0, EAST, WEST]), empty);

        let (knights, leaps) = (sliders.splat(knights.0), avx2.load(&[6, 10, 15, 17]));
        let up = knights.shift_each::<true>(leaps) & avx2.load(&[FAR_WEST, FAR_EAST, WEST, EAST]);
        let down =
            knights.shift_each::<false>(leaps) & avx2.load(&[FAR_EAST, FAR_WEST, EAST, WEST]);
        Bitboard((slides | up | down).union())
    }

    /// A Kogge-Stone fill: each round doubles the distance that has been covered.
    #[inline(always)]
    fn slide<const UP: bool>(sliders: Four, step: Four, landing: Four, empty: Four) -> Four {
        let (mut reached, mut open, mut stride) = (sliders, empty & landing, step);
        for _ in 0..3 {
            reached = reached | (open & reached.shift_each::<UP>(stride));
            open = open & open.shift_each::<UP>(stride);
            stride = stride + stride;
        }
        reached.shift_each::<UP>(step) & landing
    }
}
