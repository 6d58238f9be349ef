//! Sets of squares and distances that several terms need.

use zobrist::{Bitboard, Color, Square};

/// Every square in front of one of `squares`, as `side` moves.
#[inline(always)]
pub fn ahead(side: Color, squares: Bitboard) -> Bitboard {
    let mut filled = squares.forward(side).0;
    for shift in [8, 16, 32] {
        filled |= side.pick(filled << shift, filled >> shift);
    }
    Bitboard(filled)
}

#[inline(always)]
pub fn beside(squares: Bitboard) -> Bitboard {
    squares.west() | squares.east()
}

/// The rank from 0 to 7, counted from `side`'s end of the board.
#[inline(always)]
pub fn rank(side: Color, square: Square) -> usize {
    square.relative_to(side).rank().index()
}

/// How far a file or rank is from the nearer edge, from 0 to 3.
#[inline(always)]
pub fn edge_distance(index: usize) -> usize {
    index.min(7 - index)
}

/// The squares of the same colour as `square`.
#[inline(always)]
pub fn same_shade(square: Square) -> Bitboard {
    if Bitboard::DARK_SQUARES.contains(square) {
        Bitboard::DARK_SQUARES
    } else {
        Bitboard::LIGHT_SQUARES
    }
}

/// The number of squares, as a feature's count.
#[inline(always)]
pub fn count(squares: Bitboard) -> i32 {
    squares.count() as i32
}
