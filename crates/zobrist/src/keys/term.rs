//! The features of a position that keys are made of, and their numbers.

use super::polyglot_numbers::POLYGLOT;
use crate::{
    Bitboard, CastlingSide, Color, File, Key, Piece, Rank, Role, Square, any_game::splitmix64,
    position::Board,
};

// Where each group of terms starts. The 12 kinds of piece on 64 squares come first.
const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;
const INNER_ROOK: usize = 781;
/// More than [`KeyTerm::COUNT`], since a power of two lets a mask replace the bounds check.
const TERMS: usize = 1024;

// Keys are a stored format, so these seeds and the generator never change.
static LOW: [u64; TERMS] = {
    let mut numbers = splitmix64(u64::from_be_bytes(*b"zobrist0"));
    numbers.split_at_mut(POLYGLOT.len()).0.copy_from_slice(&POLYGLOT);
    numbers
};
static HIGH: [u64; TERMS] = splitmix64(u64::from_be_bytes(*b"zobrist1"));

/// A feature of a position. A position's [`Key`] is the XOR of the keys of its features, so a board
/// of your own can keep the same keys as this crate.
///
/// ```
/// use zobrist::{KeyTerm, Move, Position};
///
/// let passed = Position::START.play(Move::NULL);
/// assert_eq!(passed.key(), Position::START.key() ^ KeyTerm::WhiteToMove.key());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KeyTerm {
    /// A piece on a square.
    Piece(Piece, Square),
    /// A right to castle.
    Castling(Color, CastlingSide),
    /// In Chess960, this side's castling rook stands on this file, and another of its rooks stands
    /// further out on the back rank. The right alone would not tell the two rooks apart.
    InnerCastlingRook(Color, File),
    /// A legal en passant capture on this file.
    EnPassant(File),
    /// White is to move. Many texts give Black the number; that changes every key by one constant.
    WhiteToMove,
}

impl KeyTerm {
    /// How many terms there are: 797.
    pub const COUNT: usize = INNER_ROOK + Color::ALL.len() * File::ALL.len();

    /// The feature's number.
    #[inline(always)]
    pub const fn key(self) -> Key {
        Key::from_bits(LOW[self.index() % TERMS])
    }

    /// The feature's number in the high half of a 128-bit key.
    #[inline(always)]
    pub(super) fn high_bits(self) -> u64 {
        HIGH[self.index() % TERMS]
    }

    /// The feature's place in the table of numbers, below [`KeyTerm::COUNT`]. Up to 780 it is the
    /// place in Polyglot's `Random64` array. It will never change.
    #[inline(always)]
    pub const fn index(self) -> usize {
        match self {
            KeyTerm::Piece(Piece { color, role }, square) => {
                64 * (2 * role.index() + color.pick(1, 0)) + square.index()
            }
            KeyTerm::Castling(color, side) => CASTLING + 2 * color.index() + side as usize,
            KeyTerm::InnerCastlingRook(color, file) => {
                INNER_ROOK + 8 * color.index() + file.index()
            }
            KeyTerm::EnPassant(file) => EN_PASSANT + file.index(),
            KeyTerm::WhiteToMove => WHITE_TO_MOVE,
        }
    }

    /// The right to castle with the rook on a corner, which no other rook can be beyond.
    #[inline(always)]
    pub(crate) fn corner_castling(corner: Square) -> KeyTerm {
        let color = Color::from_white(corner.rank() == Rank::First);
        KeyTerm::Castling(color, CastlingSide::of(Square::E1.relative_to(color), corner))
    }
}

impl Board {
    /// The terms for the castling rights, when `turn` is our colour: up to two for each rook.
    #[inline]
    pub fn castling_terms(&self, turn: Color) -> [Option<KeyTerm>; 8] {
        let mut terms = [None; 8];
        for (rook, terms) in self.castling.into_iter().zip(terms.as_chunks_mut().0) {
            let (color, pieces) =
                if self.us.contains(rook) { (turn, self.us) } else { (!turn, self.them) };
            let side = CastlingSide::of((self.kings() & pieces).first_or_a1(), rook);
            let further_out: Bitboard = self.by_role(Role::Rook) & pieces & side.beyond(rook);
            *terms = [
                Some(KeyTerm::Castling(color, side)),
                further_out.any().then_some(KeyTerm::InnerCastlingRook(color, rook.file())),
            ];
        }
        terms
    }
}
