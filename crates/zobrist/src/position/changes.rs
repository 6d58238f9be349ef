//! The pieces that a move takes off the board and puts on it.

use core::fmt;

use super::Position;
use crate::{Color, KeyTerm, Move, Piece, Role, Square, keys::Accumulator};

/// What a move does to the pieces: at most two leave a square, and at most two enter one. This is
/// what an incrementally updated evaluation, such as an NNUE accumulator, needs to know.
///
/// To update a board of your own, remove first and then add. A king or rook that stays on its
/// square when castling in Chess960 is in neither list.
///
/// ```
/// use zobrist::{Color::*, Position, Role::*, Square};
///
/// let position: Position = "1n2k3/P7/8/8/8/8/8/4K3 w".parse()?;
/// let changes = position.piece_changes(position.parse_move("axb8=Q")?);
/// assert_eq!(changes.removed(), [(Pawn.of(White), Square::A7), (Knight.of(Black), Square::B8)]);
/// assert_eq!(changes.added(), [(Queen.of(White), Square::B8)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct PieceChanges {
    removed: Placements,
    added: Placements,
}

impl PieceChanges {
    /// The pieces that leave a square: first the one that moves, then its victim or castling rook.
    #[inline]
    pub fn removed(&self) -> &[(Piece, Square)] {
        self.removed.as_slice()
    }

    /// The pieces that enter a square.
    #[inline]
    pub fn added(&self) -> &[(Piece, Square)] {
        self.added.as_slice()
    }
}

impl Position {
    /// The pieces that a legal or null move removes and adds. Nothing is allocated.
    #[inline]
    pub fn piece_changes(&self, mv: Move) -> PieceChanges {
        let none = PieceChanges { removed: Placements::EMPTY, added: Placements::EMPTY };
        self.accumulate_pieces(none, mv)
    }
}

impl Accumulator for PieceChanges {
    #[inline(always)]
    fn add(mut self, term: KeyTerm) -> PieceChanges {
        let KeyTerm::Piece(piece, square) = term else { return self };
        if self.removed().last() == Some(&(piece, square)) {
            self.removed.len -= 1;
        } else {
            self.added.push(piece, square);
        }
        self
    }

    #[inline(always)]
    fn remove(mut self, term: KeyTerm) -> PieceChanges {
        if let KeyTerm::Piece(piece, square) = term {
            self.removed.push(piece, square);
        }
        self
    }
}

impl fmt::Debug for PieceChanges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("PieceChanges");
        fields.field("removed", &self.removed()).field("added", &self.added()).finish()
    }
}

/// Up to two pieces with their squares.
#[derive(Clone, Copy)]
struct Placements {
    slots: [(Piece, Square); 2],
    len: u8,
}

impl Placements {
    const EMPTY: Placements =
        Placements { slots: [(Role::Pawn.of(Color::White), Square::A1); 2], len: 0 };

    #[inline(always)]
    fn push(&mut self, piece: Piece, square: Square) {
        self.slots[usize::from(self.len)] = (piece, square);
        self.len += 1;
    }

    #[inline(always)]
    fn as_slice(&self) -> &[(Piece, Square)] {
        &self.slots[..usize::from(self.len)]
    }
}
