//! The squares that each piece attacks, from precomputed tables.
//!
//! ```
//! use zobrist::{Bitboard, Square, attacks};
//!
//! let attacked = attacks::rook(Square::A1, Bitboard::square(Square::A3));
//! assert!(attacked.contains(Square::A3) && !attacked.contains(Square::A4));
//! ```

mod origins;
mod sliders;

pub(crate) use origins::Mover;
pub(crate) use sliders::along_rank;
#[cfg(target_arch = "x86_64")]
pub(crate) use sliders::{DIAGONALS, attacks_on_line};
pub use sliders::{bishop, rook};

use crate::{Bitboard, Color, Piece, Role, Square};

type Step = (i8, i8);

const KING_STEPS: [Step; 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
const KNIGHT_STEPS: [Step; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

static PAWN: [[Bitboard; 64]; 2] = [leaps(&[(-1, 1), (1, 1)]), leaps(&[(-1, -1), (1, -1)])];
static KNIGHT: [Bitboard; 64] = leaps(&KNIGHT_STEPS);
static KING: [Bitboard; 64] = leaps(&KING_STEPS);
static BETWEEN: [[Bitboard; 64]; 64] = {
    let mut table = [[Bitboard::EMPTY; 64]; 64];
    let mut index = 0;
    while index < 64 * 8 {
        let (from, (files, ranks)) = (Square::ALL[index / 8], KING_STEPS[index % 8]);
        let (mut reached, mut passed) = (from, Bitboard::EMPTY);
        while let Some(next) = reached.offset(files, ranks) {
            table[from.index()][next.index()] = passed;
            passed.0 |= Bitboard::square(next).0;
            reached = next;
        }
        index += 1;
    }
    table
};

/// The size of all the tables behind this module. It may change between releases.
pub const TABLE_BYTES: usize = size_of_val(&PAWN)
    + size_of_val(&KNIGHT)
    + size_of_val(&KING)
    + size_of_val(&BETWEEN)
    + origins::TABLE_BYTES
    + sliders::TABLE_BYTES;

const fn leaps(steps: &[Step]) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut index = 0;
    while index < 64 * steps.len() {
        let (from, (files, ranks)) = (Square::ALL[index % 64], steps[index / 64]);
        if let Some(to) = from.offset(files, ranks) {
            table[from.index()].0 |= Bitboard::square(to).0;
        }
        index += 1;
    }
    table
}

/// The squares that a pawn of `color` attacks.
#[inline(always)]
pub fn pawn(color: Color, square: Square) -> Bitboard {
    PAWN[color.index()][square.index()]
}

/// The squares that any of `color`'s `pawns` attacks.
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    (pawns.west() | pawns.east()).forward(color)
}

/// The squares that a knight attacks.
#[inline(always)]
pub fn knight(square: Square) -> Bitboard {
    KNIGHT[square.index()]
}

/// The squares that a queen attacks, up to and including the first occupied one each way.
#[inline(always)]
pub fn queen(square: Square, occupied: Bitboard) -> Bitboard {
    bishop(square, occupied) | rook(square, occupied)
}

/// The squares that a king attacks.
#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    KING[square.index()]
}

/// The squares that `piece` attacks.
#[inline(always)]
pub fn piece(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.role {
        Role::Pawn => pawn(piece.color, square),
        Role::Knight => knight(square),
        Role::Bishop => bishop(square, occupied),
        Role::Rook => rook(square, occupied),
        Role::Queen => queen(square, occupied),
        Role::King => king(square),
    }
}

/// The squares strictly between two that share a rank, file or diagonal; otherwise none.
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    BETWEEN[a.index()][b.index()]
}

/// The whole rank, file or diagonal through two different squares, from edge to edge; or none.
///
/// ```
/// use zobrist::{Bitboard, File, Square::*, attacks};
///
/// assert_eq!(attacks::ray(E2, E4), Bitboard::file(File::E));
/// assert!(attacks::ray(G1, F3).is_empty());
/// ```
#[doc(alias = "line")]
#[inline]
pub fn ray(a: Square, b: Square) -> Bitboard {
    let [rising, falling] = sliders::DIAGONALS[a.index()].map(Bitboard);
    let lines = [Bitboard::file(a.file()), Bitboard::rank(a.rank()), rising, falling];
    lines.into_iter().find(|line| a != b && line.contains(b)).unwrap_or(Bitboard::EMPTY)
}

/// The part of [`ray`] that lies behind `through`, as seen from `from`.
///
/// ```
/// use zobrist::{Square::*, attacks};
///
/// assert_eq!(attacks::beyond(C3, F6), [G7, H8].into_iter().collect());
/// ```
#[inline]
pub fn beyond(from: Square, through: Square) -> Bitboard {
    // Along any line, the squares' indexes only rise or only fall.
    let lower = Bitboard(Bitboard::square(through).0 - 1);
    ray(from, through) & if from.index() < through.index() { !(lower | through) } else { lower }
}

/// Whether `c` is on the [`ray`] through `a` and `b`. A pinned piece may move only along the one
/// through itself and its king.
///
/// ```
/// use zobrist::{Square::*, attacks};
///
/// assert!(attacks::aligned(E1, D2, A5));
/// ```
#[inline]
pub fn aligned(a: Square, b: Square, c: Square) -> bool {
    ray(a, b).contains(c)
}
