//! The terms that variants add to a key. They are a stored format: no position's key will change.

use alloc::vec::Vec;

use zobrist::{
    Bitboard, CastlingSide, Color, Key, KeyTerm, Piece, Role, Square, any_game::splitmix64,
};

use crate::{VariantState, board::Board};

// Where each group of terms starts. The places below 1024 are left to standard chess.
const POCKETS: usize = 1024;
const PROMOTED: usize = POCKETS + 10 * 64;
const CHECKS: usize = PROMOTED + 64;
/// More than there are terms, since a power of two lets a mask replace the bounds check.
const TERMS: usize = 1024;

/// The generator that filled the table of standard chess goes on from where that ends.
static NUMBERS: [u64; TERMS] = {
    let all: [u64; POCKETS + TERMS] = splitmix64(u64::from_be_bytes(*b"zobrist0"));
    *all.last_chunk().unwrap()
};

/// A feature of a variant's position. The position's [`Key`] is the XOR of its features' keys.
///
/// The variant itself is no feature. With empty pockets, no promoted piece and no check given, a
/// position has the key that it has in standard chess.
///
/// ```
/// use zobrist::{Color, Position};
/// use zobrist_variants::{Variant, VariantKeyTerm};
///
/// let board = "4k3/8/8/8/8/8/8/R3K3 w - -";
/// let checked = Variant::ThreeCheck.parse_fen(&format!("{board} 2+3"))?;
/// let first_check = VariantKeyTerm::Check(Color::White, 1);
/// assert_eq!(checked.key(), board.parse::<Position>()?.key() ^ first_check.key());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VariantKeyTerm {
    /// A feature that standard chess has too.
    Standard(KeyTerm),
    /// A pocket holds at least this many of a piece, from 1 to 64.
    Pocket(Piece, u8),
    /// The piece on this square was a pawn, and goes to a pocket as one.
    Promoted(Square),
    /// This side has given at least this many checks, from 1 to 3.
    Check(Color, u8),
}

impl VariantKeyTerm {
    /// The feature's number. For a count out of range, or a king in a pocket, it means nothing.
    #[inline(always)]
    pub const fn key(self) -> Key {
        match self {
            VariantKeyTerm::Standard(term) => term.key(),
            _ => Key::from_bits(NUMBERS[self.index() % TERMS]),
        }
    }

    /// The feature's place in the table of numbers, which continues that of [`KeyTerm::index`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        match self {
            VariantKeyTerm::Standard(term) => term.index(),
            VariantKeyTerm::Pocket(Piece { color, role }, count) => {
                POCKETS + 64 * (2 * role.index() + color.index()) + count as usize - 1
            }
            VariantKeyTerm::Promoted(square) => PROMOTED + square.index(),
            VariantKeyTerm::Check(color, count) => CHECKS + 3 * color.index() + count as usize - 1,
        }
    }
}

impl VariantState {
    pub(crate) fn key_terms(&self) -> Vec<VariantKeyTerm> {
        use VariantKeyTerm::*;
        let mut terms = Vec::with_capacity(64);
        for color in Color::ALL {
            for piece in Role::ALL.map(|role| role.of(color)) {
                let squares = self.pieces(color, piece.role).into_iter();
                terms.extend(squares.map(|square| Standard(KeyTerm::Piece(piece, square))));
                terms.extend((1..=self.pocket(piece)).map(|count| Pocket(piece, count)));
            }
            terms.extend((1..=self.checks_given(color)).map(|count| Check(color, count)));
        }
        terms.extend(self.promoted.into_iter().map(Promoted));
        let standard = castling_terms(self.board, self.turn, self.castling_rooks)
            .chain(self.en_passant.map(|target| KeyTerm::EnPassant(target.file())))
            .chain((self.turn == Color::White).then_some(KeyTerm::WhiteToMove));
        terms.extend(standard.map(Standard));
        terms
    }

    pub(crate) fn key_from_scratch(&self) -> Key {
        self.key_terms().into_iter().fold(Key::default(), |key, term| key ^ term.key())
    }
}

/// The XOR of the terms for the rights of `rooks`, when `turn` is our colour.
pub(crate) fn castling_key(board: Board, turn: Color, rooks: Bitboard) -> Key {
    castling_terms(board, turn, rooks).fold(Key::default(), |key, term| key ^ term.key())
}

fn castling_terms(board: Board, turn: Color, rooks: Bitboard) -> impl Iterator<Item = KeyTerm> {
    rooks.into_iter().flat_map(move |rook| {
        let (color, pieces) =
            if board.us.contains(rook) { (turn, board.us) } else { (!turn, board.them) };
        let side = CastlingSide::of((board.all(Role::King) & pieces).first().unwrap_or(rook), rook);
        let is_inner = (board.all(Role::Rook) & pieces & side.beyond(rook)).any();
        let inner = is_inner.then_some(KeyTerm::InnerCastlingRook(color, rook.file()));
        [KeyTerm::Castling(color, side)].into_iter().chain(inner)
    })
}
