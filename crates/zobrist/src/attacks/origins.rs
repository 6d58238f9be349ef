//! Where a piece can have come from, on an empty board.

use core::hint::select_unpredictable;

use super::{KING, KNIGHT, PAWN, sliders::DIAGONALS};
use crate::{Bitboard, Color, Rank, Role, Square};

/// A way of moving: a role's, or after those the pushes and captures of each side's pawns.
#[derive(Clone, Copy)]
pub(crate) struct Mover(usize);

const PAWNS: usize = Role::ALL.len();

static ORIGINS: [[Bitboard; PAWNS + 4]; 64] = {
    let mut table = [[Bitboard::EMPTY; PAWNS + 4]; 64];
    let mut to = 0;
    while to < 64 {
        let square = Square::ALL[to];
        let diagonal = DIAGONALS[to][0] | DIAGONALS[to][1];
        let orthogonal = Bitboard::file(square.file()).0 | Bitboard::rank(square.rank()).0;
        table[to] = [
            Bitboard::EMPTY,
            KNIGHT[to],
            Bitboard(diagonal),
            Bitboard(orthogonal),
            Bitboard(diagonal | orthogonal),
            KING[to],
            pushes_to(square, Color::White),
            PAWN[Color::Black.index()][to],
            pushes_to(square, Color::Black),
            PAWN[Color::White.index()][to],
        ];
        to += 1;
    }
    table
};

const fn pushes_to(square: Square, color: Color) -> Bitboard {
    let back = color.pick(Color::Black, Color::White);
    let behind = Bitboard::square(square).forward(back);
    let home = Bitboard::rank(Rank::Second.relative_to(color));
    Bitboard(behind.0 | (behind.forward(back).0 & home.0))
}

pub(super) const TABLE_BYTES: usize = size_of_val(&ORIGINS);

impl Mover {
    #[inline(always)]
    pub fn new(role: Role, color: Color, captures: bool) -> Mover {
        let pawn = PAWNS + 2 * color.index() + usize::from(captures);
        Mover(select_unpredictable(role == Role::Pawn, pawn, role.index()))
    }

    /// A role other than the pawn.
    #[cfg(target_arch = "x86_64")]
    pub const fn of_piece(role: Role) -> Mover {
        Mover(role.index())
    }

    #[inline(always)]
    pub const fn origins(self, to: Square) -> Bitboard {
        ORIGINS[to.index()][self.0]
    }
}
