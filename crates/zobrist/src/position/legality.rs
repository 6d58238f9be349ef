//! Judging one move without generating the others.

use super::Position;
use crate::{
    Bitboard, Move, Role, Square,
    attacks::{self, Mover},
    castling::CastlingPaths,
};

impl Position {
    /// Whether `mv` is among the legal moves. Any move may be given, such as one from a
    /// transposition table. [`Move::NULL`] is not legal.
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        let (from, to, role) = (mv.from(), mv.to(), mv.role());
        if mv.is_null() || !self.board.ours(role).contains(from) {
            return false;
        }
        if mv.is_castling() {
            return self.can_castle(from, to);
        }
        if mv.is_en_passant() {
            return self.en_passant() == Some(to)
                && self.board.en_passant_capturers(self.turn(), to).contains(from);
        }
        let must_promote = role == Role::Pawn && Bitboard::BACK_RANKS.contains(to);
        must_promote == mv.promotion().is_some()
            && self.origins(role, to).contains(from)
            && self.board.keeps_king_safe(self.turn(), role, from, to, to)
    }

    /// The legal move between two squares, as a user would drag it on a board. Castling is the king
    /// going to the rook's square, or two squares or more to its own target.
    ///
    /// ```
    /// use zobrist::{Position, Square};
    ///
    /// assert!(Position::START.find_move(Square::E2, Square::E4, None).is_some());
    /// assert!(Position::START.find_move(Square::E2, Square::E5, None).is_none());
    /// ```
    pub fn find_move(&self, from: Square, to: Square, promotion: Option<Role>) -> Option<Move> {
        let mv = match (self.role_at(from)?, promotion) {
            (_, Some(role)) => Move::promoting(from, to, role)?,
            (Role::Pawn, None) if self.en_passant() == Some(to) => Move::en_passant(from, to),
            (Role::King, None)
                if self.board.us.contains(to) && self.board.castling.contains(to) =>
            {
                Move::castling(from, to)
            }
            (Role::King, None) if from.distance(to) > 1 => (self.board.castling & self.board.us)
                .into_iter()
                .map(|rook| Move::castling(from, rook))
                .find(|castling| castling.destination() == to)?,
            (role, None) => Move::normal(role, from, to),
        };
        self.is_legal(mv).then_some(mv)
    }

    /// Whether a legal move gives check.
    #[inline]
    pub fn gives_check(&self, mv: Move) -> bool {
        let next = self.board().after(mv, self.turn());
        next.enemies_attacking(!self.turn(), next.our_king(), next.occupied()).any()
    }

    /// Our pieces of `role` that could go to `to` if checks did not matter. En passant and castling
    /// are left out.
    #[inline(always)]
    pub(crate) fn origins(&self, role: Role, to: Square) -> Bitboard {
        self.origins_if_unblocked(role, to)
            .into_iter()
            .filter(|&from| self.is_clear(from, to))
            .collect()
    }

    /// Whether no piece stands between two squares. Those that share no line have nothing between.
    #[inline(always)]
    pub(crate) fn is_clear(&self, from: Square, to: Square) -> bool {
        (attacks::between(to, from) & self.occupied()).is_empty()
    }

    /// [`Position::origins`], if pieces could jump.
    #[inline(always)]
    pub(crate) fn origins_if_unblocked(&self, role: Role, to: Square) -> Bitboard {
        // The role is unpredictable in a game, so every role takes the same steps.
        let board = &self.board;
        let mover = Mover::new(role, self.turn(), board.them.contains(to));
        (mover.origins(to) & board.ours(role)).only_if(!board.us.contains(to))
    }

    #[inline(always)]
    pub(crate) fn can_castle(&self, king: Square, rook: Square) -> bool {
        let (board, occupied) = (&self.board, self.occupied());
        let paths = CastlingPaths::new(self.turn(), king, rook);
        let is_safe = |square| board.keeps_king_safe(self.turn(), Role::King, king, square, square);
        (board.castling & board.us).contains(rook)
            && (paths.empty & occupied).is_empty()
            && !board.castling_uncovers_check(rook)
            && paths.safe.into_iter().all(is_safe)
    }
}
