//! The tuned [`Position`] as one more [`Board`].

use zobrist::{Color, Key, Move, MoveList, Piece, Position, Role, Square, attacks};

use crate::{Board, drawing};

impl Board for Position {
    const NAME: &'static str = "bitboard";
    const TABLE_BYTES: usize = attacks::TABLE_BYTES;

    type Undo = zobrist::Undo;

    fn from_position(position: &Position) -> Position {
        *position
    }

    zobrist::forward! {
        fn turn(&self) -> Color;
        fn key(&self) -> Key;
        fn piece_at(&self, square: Square) -> Option<Piece>;
        fn legal_moves(&self) -> MoveList;
    }

    #[inline]
    fn is_attacked(&self, square: Square, by: Color) -> bool {
        self.attackers(by, square).any()
    }

    #[inline]
    fn make_unchecked(&mut self, mv: Move) -> zobrist::Undo {
        Position::make_unchecked(self, mv)
    }

    #[inline]
    fn unmake(&mut self, undo: zobrist::Undo) {
        Position::unmake(self, undo);
    }

    fn layout(&self) -> String {
        let queens = self.by_role(Role::Queen);
        let sets = drawing::bitboards(&[
            ("us", self.by_color(self.turn())),
            ("them", self.by_color(!self.turn())),
            ("pawns", self.by_role(Role::Pawn)),
            ("knights", self.by_role(Role::Knight)),
            ("diagonal", self.by_role(Role::Bishop) | queens),
            ("orthogonal", self.by_role(Role::Rook) | queens),
            ("castling", self.castling_rooks()),
        ]);
        sets + "\nA queen is in both sets of sliders. A king is a piece in none of the four roles.\n"
    }
}
