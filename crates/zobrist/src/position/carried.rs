//! Completing positions whose pieces have been moved elsewhere, as the lanes of a replay move them.

use super::{Board, Position, State};
use crate::{Bitboard, Key, KeyTerm};

/// What a position passes on through moves that change no castling right and invite no capture en
/// passant.
pub(crate) struct CarriedState {
    castling: Bitboard,
    key: Key,
    state: State,
}

impl Position {
    #[inline(always)]
    pub(crate) fn carried_state(&self) -> CarriedState {
        CarriedState { castling: self.board.castling, key: self.key, state: self.state }
    }
}

impl CarriedState {
    /// The next position, given the first six sets of its [`Board`], the XOR of the key terms of the
    /// pieces that came and went, and its clock.
    #[inline(always)]
    pub fn next(&mut self, pieces: [Bitboard; 6], terms: Key, halfmove_clock: u64) -> Position {
        debug_assert!(self.state.legal_en_passant().is_none(), "its term would stay in the key");
        let [us, them, pawns, knights, diagonal, orthogonal] = pieces;
        self.key ^= terms ^ KeyTerm::WhiteToMove.key();
        self.state = self.state.next();
        let CarriedState { castling, key, state } = *self;
        let board = Board { us, them, pawns, knights, diagonal, orthogonal, castling };
        Position { board, key, halfmove_clock, state }
    }
}
