//! The ways a game ends that one position shows, without its history.

use super::Position;
use crate::{Bitboard, Outcome};

impl Position {
    /// Whether the side to move is in check.
    #[inline]
    pub fn is_check(&self) -> bool {
        self.checkers().any()
    }

    /// Whether the side to move is in check and has no legal move.
    #[inline]
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && self.legal_move_count() == 0
    }

    /// Whether the side to move is not in check and has no legal move.
    #[inline]
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && self.legal_move_count() == 0
    }

    /// Whether the material rules out any mate: bare kings, a single knight, or bishops that all
    /// stand on one colour. Positions that are dead because the pawns are locked are not detected.
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        let (knights, bishops) = (self.board.knights, self.board.diagonal);
        if (self.board.pawns | self.board.orthogonal).any() {
            false
        } else if knights.any() {
            !(knights | bishops).more_than_one()
        } else {
            (bishops & Bitboard::DARK_SQUARES).is_empty()
                || (bishops & Bitboard::LIGHT_SQUARES).is_empty()
        }
    }

    /// How the game has ended, if this position shows it. [`Game::outcome`](crate::Game::outcome)
    /// also sees repetition.
    pub fn outcome(&self) -> Option<Outcome> {
        if self.is_checkmate() {
            Some(Outcome::Checkmate { winner: !self.turn() })
        } else if self.is_insufficient_material() {
            Some(Outcome::InsufficientMaterial)
        } else if self.is_stalemate() {
            Some(Outcome::Stalemate)
        } else {
            (self.halfmove_clock() >= 150).then_some(Outcome::SeventyFiveMoves)
        }
    }
}
