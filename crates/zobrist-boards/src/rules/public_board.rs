//! Turns a placement into a public board, while the traits behind it stay private.

/// Defines a type that implements `Board` by applying the shared rules to one placement.
macro_rules! public_board {
    ($(#[$doc:meta])* $board:ident($placement:ty) named $name:literal) => {
        $(#[$doc])*
        ///
        /// ```
        #[doc = concat!("use zobrist_boards::{Board, ", stringify!($board), "};")]
        ///
        #[doc = concat!("let board = ", stringify!($board), "::from_position(&Default::default());")]
        /// assert_eq!(board.legal_moves().len(), 20);
        /// println!("{}", board.layout());
        /// ```
        #[derive(Clone, Debug)]
        pub struct $board($crate::rules::Classic<$placement>);

        impl $crate::Board for $board {
            const NAME: &'static str = $name;
            const TABLE_BYTES: usize = <$placement as $crate::rules::Placement>::TABLE_BYTES;

            type Undo = $crate::Undo;

            fn from_position(position: &zobrist::Position) -> Self {
                Self($crate::rules::Classic::new(position))
            }

            fn turn(&self) -> zobrist::Color {
                self.0.state.turn
            }

            fn key(&self) -> zobrist::Key {
                self.0.state.key
            }

            fn piece_at(&self, square: zobrist::Square) -> Option<zobrist::Piece> {
                $crate::rules::Placement::piece_at(&self.0.pieces, square)
            }

            fn is_attacked(&self, square: zobrist::Square, by: zobrist::Color) -> bool {
                $crate::rules::Placement::is_attacked(&self.0.pieces, square, by)
            }

            fn legal_moves(&self) -> zobrist::MoveList {
                self.0.legal_moves()
            }

            fn make_unchecked(&mut self, mv: zobrist::Move) -> $crate::Undo {
                self.0.make(mv)
            }

            fn unmake(&mut self, undo: $crate::Undo) {
                self.0.unmake(undo);
            }

            fn layout(&self) -> String {
                $crate::rules::Placement::layout(&self.0.pieces)
            }
        }
    };
}

pub(crate) use public_board;
