//! All of one side's attacks, with one direction in each lane of a vector.
//!
//! Every lane starts from the sliders that go its way, and fills over the empty squares. The king
//! and the pawns join for the last step, which lands on the blockers. Take the lane that goes east:
//!
//! ```text
//! the rank         R . . . n . K .     a rook and a king, and the other side's knight
//! filled           x x x x . . . .
//! with the king    x x x x . . x .
//! one step on      . x x x x . . x
//! ```
//!
//! A knight's eight leaps take a lane each in the same way. The answer is the union of the lanes.

use super::{Attackers, Lanes, Vectors, avx2::Avx2, avx512::Avx512};
use crate::{Bitboard, Square};

/// Eight ways to go: four up the board or to the east, and then their opposites.
struct Directions {
    /// What a step adds to a square's index, modulo 64.
    rotations: [u64; 8],
    /// Where a step can land without having wrapped around the board.
    landings: [u64; 8],
}

const STEPS: Directions = Directions::new([(1, 0), (0, 1), (-1, 1), (1, 1)]);
const LEAPS: Directions = Directions::new([(-2, 1), (2, 1), (-1, 2), (1, 2)]);

/// Which of the `STEPS` each piece takes.
const DIAGONAL: [u64; 8] = [0, 0, !0, !0, 0, 0, !0, !0];
const PAWN_CAPTURES: [[u64; 8]; 2] = [[0, 0, !0, !0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, !0, !0]];

impl Directions {
    const fn new(upward: [(i8, i8); 4]) -> Directions {
        let mut directions = Directions { rotations: [0; 8], landings: [0; 8] };
        let mut entry = 0;
        while entry < 8 * 64 {
            let (lane, from) = (entry / 64, Square::ALL[entry % 64]);
            let (sign, (files, ranks)) = (if lane < 4 { 1 } else { -1 }, upward[lane % 4]);
            directions.rotations[lane] = (sign * (files + 8 * ranks)).rem_euclid(64) as u64;
            if let Some(to) = from.offset(sign * files, sign * ranks) {
                directions.landings[lane] |= Bitboard::square(to).0;
            }
            entry += 1;
        }
        directions
    }
}

#[inline(always)]
pub(super) fn eight_at_once(avx512: Avx512, pieces: Attackers, occupied: Bitboard) -> Bitboard {
    let lanes = attacks(
        avx512,
        0,
        pieces,
        occupied,
        #[inline(always)]
        |squares, rotations| squares.rotate_each(rotations),
    );
    Bitboard(lanes.union())
}

/// AVX2 cannot rotate, so one vector shifts up and another down.
#[inline(always)]
pub(super) fn four_at_once(avx2: Avx2, pieces: Attackers, occupied: Bitboard) -> Bitboard {
    let up = attacks(
        avx2,
        0,
        pieces,
        occupied,
        #[inline(always)]
        |squares, rotations| squares.shift_each::<true>(rotations.within(63)),
    );
    let down = attacks(
        avx2,
        4,
        pieces,
        occupied,
        #[inline(always)]
        |squares, rotations| squares.shift_each::<false>((squares.splat(0) - rotations).within(63)),
    );
    Bitboard((up | down).union())
}

/// The attacks in one vector of directions, from the `first` on.
#[inline(always)]
fn attacks<V: Vectors>(
    vectors: V,
    first: usize,
    pieces: Attackers,
    occupied: Bitboard,
    advance: impl Fn(V::Lanes, V::Lanes) -> V::Lanes,
) -> V::Lanes {
    let step = vectors.load(&STEPS.rotations[first..]);
    let landing = vectors.load(&STEPS.landings[first..]);
    let diagonal = vectors.load(&DIAGONAL[first..]);

    // A Kogge-Stone fill: each round doubles the distance that has been covered.
    let mut reached = diagonal.within(pieces.diagonal.0) | (!diagonal).within(pieces.orthogonal.0);
    let (mut open, mut stride) = (landing.within(!occupied.0), step);
    for _ in 0..3 {
        reached = reached | (open & advance(reached, stride));
        open = open & advance(open, stride);
        stride = stride + stride;
    }

    let pawns = vectors.load(&PAWN_CAPTURES[pieces.color.index()][first..]).within(pieces.pawns.0);
    let steps = advance(reached | pawns | step.splat(pieces.king.0), step) & landing;
    let leaps = advance(step.splat(pieces.knights.0), vectors.load(&LEAPS.rotations[first..]));
    steps | (leaps & vectors.load(&LEAPS.landings[first..]))
}
