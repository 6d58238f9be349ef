//! Playing all the moves of a position, and sharing the work that they have in common.

use super::{Position, generate_for};
use crate::{
    Bitboard, Color, KeyTerm, Move, Rank, Selection,
    cpu::{self, AttackFinder},
};

impl Position {
    /// Plays every legal move, and hands it to `visit` with the position that follows.
    ///
    /// This is faster than playing the moves of a list. The order is not the list's, but is the
    /// same on every machine. Mark a small `visit` `#[inline(always)]`, and it costs no call.
    ///
    /// ```
    /// use zobrist::Position;
    ///
    /// let position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1".parse()?;
    /// let mut mates = Vec::new();
    /// position.for_each_child(|mv, child| mates.extend(child.is_checkmate().then_some(mv)));
    /// assert_eq!(position.san(mates[0]), "Ra8#");
    /// # Ok::<(), zobrist::FenError>(())
    /// ```
    #[inline]
    pub fn for_each_child(&self, visit: impl FnMut(Move, &Position)) {
        cpu::tuned_with(
            #[inline(always)]
            |finder| match self.turn() {
                Color::White => self.visit_children::<true>(finder, visit),
                Color::Black => self.visit_children::<false>(finder, visit),
            },
        );
    }

    #[inline(always)]
    fn visit_children<const WHITE: bool>(
        &self,
        finder: AttackFinder,
        mut visit: impl FnMut(Move, &Position),
    ) {
        let us = Color::from_white(WHITE);
        let (passed, special) = (self.play_any(Move::NULL), self.special_squares(us));
        generate_for::<WHITE>(
            self,
            Selection::All,
            finder,
            #[inline(always)]
            |moves| {
                let plain = moves.normal_targets_avoiding(special);
                for mv in moves.clone().restricted_to(plain) {
                    let term = |square| KeyTerm::Piece(mv.role().of(us), square).key();
                    let (squares, terms) =
                        (Bitboard::square(mv.from()) ^ mv.to(), term(mv.from()) ^ term(mv.to()));
                    visit(mv, &passed.with_piece_shifted(mv.role(), squares, terms));
                }
                for mv in moves.restricted_to(!plain) {
                    visit(mv, &self.play_any(mv));
                }
            },
        );
    }

    /// A normal move that avoids these captures nothing, and leaves no mark on castling or en
    /// passant.
    #[inline(always)]
    fn special_squares(&self, us: Color) -> Bitboard {
        let board = &self.board;
        let our_rooks = board.castling & board.us;
        board.them
            | (board.beside_their_pawns() & Bitboard::rank(Rank::Fourth.relative_to(us)))
            | our_rooks
            | board.kings().only_if(our_rooks.any())
            | Bitboard::home_rank(us).only_if((our_rooks & !Bitboard::CORNERS).any())
    }
}
