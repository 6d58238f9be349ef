//! Zobrist keys. They are a stored format: no position's key will ever change.

mod key_type;
mod kinds;
mod listing;
mod polyglot_numbers;
mod term;

use core::hint;

pub use key_type::ParseKeyError;
pub use kinds::{Key, Key128, MaterialKey, PawnKey, PolyglotKey};
pub use listing::KeyChange;
pub use term::KeyTerm;

use crate::{Bitboard, Color, Piece, Position, Role, Square};

/// Something that is told of each term that comes or goes. Every kind of key is one, so one account
/// of what a move changes serves them all, and a kind that nobody asks for costs nothing.
pub(crate) trait Accumulator: Sized {
    fn add(self, term: KeyTerm) -> Self;

    /// XOR is its own inverse, so most keys need not tell the two apart.
    #[inline(always)]
    fn remove(self, term: KeyTerm) -> Self {
        self.add(term)
    }

    /// Removes a captured piece. A king, which is never captured, stands for none.
    #[inline(always)]
    fn remove_victim(self, piece: Piece, square: Square) -> Self {
        if piece.role == Role::King { self } else { self.remove(KeyTerm::Piece(piece, square)) }
    }
}

impl Position {
    /// The key for Polyglot books. It follows from [`Position::key`] at almost no cost.
    #[inline]
    pub fn polyglot_key(&self) -> PolyglotKey {
        PolyglotKey::from_key(self.key(), self)
    }

    /// The 128-bit key, from scratch. [`Key128::after`] keeps it up move by move.
    pub fn key128(&self) -> Key128 {
        Key128::from_scratch(self)
    }

    /// The pawn key, from scratch. [`PawnKey::after`] keeps it up move by move.
    pub fn pawn_key(&self) -> PawnKey {
        PawnKey::from_scratch(self)
    }

    /// The material key, from scratch. [`MaterialKey::after`] keeps it up move by move.
    pub fn material_key(&self) -> MaterialKey {
        MaterialKey::from_scratch(self)
    }

    /// The XOR of the position's [`KeyTerm::InnerCastlingRook`] terms.
    #[inline]
    pub(crate) fn inner_rook_terms(&self) -> Key {
        if (self.castling_rooks() & !Bitboard::CORNERS).is_empty() {
            return Key::default();
        }
        hint::cold_path();
        let terms = self.board().castling_terms(self.turn()).into_iter().flatten();
        terms
            .filter(|term| matches!(term, KeyTerm::InnerCastlingRook(..)))
            .fold(Key::default(), Key::add)
    }

    /// Hands `key` every term of the position.
    #[inline(always)]
    pub(crate) fn accumulate_all<K: Accumulator>(&self, mut key: K) -> K {
        for color in Color::ALL {
            for role in Role::ALL {
                for square in self.pieces(color, role) {
                    key = key.add(KeyTerm::Piece(role.of(color), square));
                }
            }
        }
        let rooks = self.castling_rooks();
        key = if (rooks & !Bitboard::CORNERS).is_empty() {
            rooks.into_iter().map(KeyTerm::corner_castling).fold(key, K::add)
        } else {
            self.board().castling_terms(self.turn()).into_iter().flatten().fold(key, K::add)
        };
        if let Some(target) = self.en_passant() {
            key = key.add(KeyTerm::EnPassant(target.file()));
        }
        if self.turn() == Color::White { key.add(KeyTerm::WhiteToMove) } else { key }
    }
}
