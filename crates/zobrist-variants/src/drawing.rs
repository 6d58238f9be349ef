//! Drawing a game's position with the core's boards, which show no pockets and no counts.

use zobrist::{Diagram, Role, Square, SvgBoard};

use crate::VariantGame;

impl VariantGame {
    /// The current board as text, with the last move and any check marked.
    pub fn diagram(&self) -> Diagram {
        let diagram = self.position().to_setup().diagram();
        diagram.moved_squares(self.moved_squares()).checked_king(self.checked_king())
    }

    /// The current board in SVG, with the last move and any check marked.
    pub fn svg(&self) -> SvgBoard {
        let board = SvgBoard::from_setup(self.position().to_setup());
        board.moved_squares(self.moved_squares()).checked_king(self.checked_king())
    }

    fn moved_squares(&self) -> impl Iterator<Item = Square> {
        let last = self.moves().last().filter(|mv| !mv.is_null());
        last.into_iter().flat_map(|mv| mv.from().into_iter().chain([mv.destination()]))
    }

    fn checked_king(&self) -> Option<Square> {
        let position = self.position();
        position.board.ours(Role::King).first().filter(|_| position.is_check())
    }
}
