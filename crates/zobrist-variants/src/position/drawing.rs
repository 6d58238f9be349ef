//! Drawing a position with the core's boards, which show no pockets and no counts.

use zobrist::{Diagram, Role, Square, SvgBoard};

use crate::{VariantMove, VariantPosition};

impl VariantPosition {
    /// The board as text, with the move that led here and a check marked.
    pub fn diagram(&self, last_move: Option<VariantMove>) -> Diagram {
        let diagram = self.to_setup().diagram();
        diagram.moved_squares(moved_squares(last_move)).checked_king(self.checked_king())
    }

    /// The board as an image, marked in the same way.
    pub fn svg(&self, last_move: Option<VariantMove>) -> SvgBoard {
        let board = SvgBoard::from_setup(self.to_setup());
        board.moved_squares(moved_squares(last_move)).checked_king(self.checked_king())
    }

    /// The square of the king that is in check, if one is.
    pub fn checked_king(&self) -> Option<Square> {
        self.pieces(self.turn(), Role::King).first().filter(|_| self.is_check())
    }
}

fn moved_squares(mv: Option<VariantMove>) -> impl Iterator<Item = Square> {
    let played = mv.filter(|mv| !mv.is_null());
    played.into_iter().flat_map(|mv| mv.from().into_iter().chain([mv.destination()]))
}
