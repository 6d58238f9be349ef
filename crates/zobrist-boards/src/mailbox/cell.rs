//! One byte of a mailbox.

use zobrist::{Color, Piece, Role};

/// A piece as `2 * role + colour`, or one of two codes above those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(u8);

impl Cell {
    pub const EMPTY: Cell = Cell(12);
    pub const OFF_BOARD: Cell = Cell(13);

    #[inline]
    pub const fn of(piece: Piece) -> Cell {
        Cell(2 * piece.role as u8 + piece.color as u8)
    }

    #[inline]
    pub const fn piece(self) -> Option<Piece> {
        if self.0 >= Cell::EMPTY.0 {
            return None;
        }
        Some(Role::ALL[self.0 as usize / 2].of(Color::ALL[self.0 as usize % 2]))
    }

    /// The cell's bit in a set of kinds of piece.
    #[inline]
    pub const fn bit(self) -> u16 {
        1 << self.0
    }

    pub fn to_char(self) -> char {
        self.piece().map_or(if self == Cell::EMPTY { '.' } else { '#' }, Piece::to_char)
    }
}
