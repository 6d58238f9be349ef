//! An unchecked arrangement of pieces, to read and to edit.

mod chess960;
mod validation;

pub use validation::SetupError;

use crate::{Bitboard, Color, Piece, Role, Square};

/// Pieces, rights and counters that may not make a legal [`Position`](crate::Position) yet.
///
/// ```
/// use zobrist::{Color, Role, Setup, Square};
///
/// let position = Setup::empty()
///     .with_piece(Square::E1, Role::King.of(Color::White))
///     .with_piece(Square::H1, Role::Rook.of(Color::White))
///     .with_piece(Square::E8, Role::King.of(Color::Black))
///     .with_castling_rooks(Square::H1.into())
///     .validate()?;
/// assert_eq!(position.fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
/// # Ok::<(), zobrist::SetupError>(())
/// ```
///
/// It reads from FEN and displays as FEN, legal or not:
///
/// ```
/// use zobrist::{Color, Role, Setup, Square};
///
/// let kingless: Setup = "8/8/8/8/4P3/8/8/8 b".parse()?;
/// assert_eq!(kingless.piece_at(Square::E4), Some(Role::Pawn.of(Color::White)));
/// assert_eq!(kingless.mirror().to_string(), "8/8/8/4p3/8/8/8/8 w - - 0 1");
/// # Ok::<(), zobrist::FenError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Setup {
    pub(crate) by_color: [Bitboard; 2],
    pub(crate) by_role: [Bitboard; 6],
    pub(crate) turn: Color,
    pub(crate) castling_rooks: Bitboard,
    pub(crate) en_passant: Option<Square>,
    pub(crate) halfmove_clock: u32,
    pub(crate) fullmove_number: u32,
    pub(crate) chess960: bool,
}

impl Setup {
    /// An empty board of standard chess, with White to play move 1.
    pub const fn empty() -> Setup {
        Setup {
            by_color: [Bitboard::EMPTY; 2],
            by_role: [Bitboard::EMPTY; 6],
            turn: Color::White,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
            chess960: false,
        }
    }

    /// Every square with a piece on it.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.by_color(Color::White) | self.by_color(Color::Black)
    }

    /// The squares of one side's pieces.
    #[inline]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    /// The squares of both sides' pieces of one role.
    #[inline]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.by_role[role.index()]
    }

    /// The squares of one side's pieces of one role.
    #[inline]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// The piece on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let role = Role::ALL.into_iter().find(|&role| self.by_role(role).contains(square))?;
        Some(role.of(Color::from_white(self.by_color(Color::White).contains(square))))
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The squares, of both sides, whose rooks are said to have the right to castle.
    #[inline]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The square that a pawn is said to have just passed over, whether or not it can be taken.
    #[inline]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The plies since the last capture or pawn move.
    #[inline]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The move number, as it was set.
    #[inline]
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// Whether kings and rooks may castle from any file.
    #[inline]
    pub fn is_chess960(&self) -> bool {
        self.chess960
    }

    /// Puts a piece on a square, replacing any other.
    pub fn with_piece(self, square: Square, piece: Piece) -> Setup {
        let mut setup = self.without_piece(square);
        setup.by_color[piece.color.index()] |= square;
        setup.by_role[piece.role.index()] |= square;
        setup
    }

    /// Empties a square.
    pub fn without_piece(mut self, square: Square) -> Setup {
        for set in self.by_color.iter_mut().chain(&mut self.by_role) {
            *set &= !Bitboard::square(square);
        }
        self
    }

    /// Sets the side to move.
    pub fn with_turn(self, turn: Color) -> Setup {
        Setup { turn, ..self }
    }

    /// Sets the rooks, of both sides, that have the right to castle.
    pub fn with_castling_rooks(self, castling_rooks: Bitboard) -> Setup {
        Setup { castling_rooks, ..self }
    }

    /// Sets the square that a pawn has just passed over.
    pub fn with_en_passant(self, en_passant: Option<Square>) -> Setup {
        Setup { en_passant, ..self }
    }

    /// Sets the plies since the last capture or pawn move.
    pub fn with_halfmove_clock(self, halfmove_clock: u32) -> Setup {
        Setup { halfmove_clock, ..self }
    }

    /// Sets the move number. 0 counts as 1.
    pub fn with_fullmove_number(self, fullmove_number: u32) -> Setup {
        Setup { fullmove_number, ..self }
    }

    /// Chooses Chess960, where kings and rooks may castle from any file.
    pub fn with_chess960(self, chess960: bool) -> Setup {
        Setup { chess960, ..self }
    }

    /// Swaps the colours: the first and eighth ranks trade places, each piece changes sides, and
    /// so do the rights and the turn.
    pub fn mirror(self) -> Setup {
        let [white, black] = self.by_color.map(Bitboard::flip_vertical);
        Setup {
            by_color: [black, white],
            by_role: self.by_role.map(Bitboard::flip_vertical),
            turn: !self.turn,
            castling_rooks: self.castling_rooks.flip_vertical(),
            en_passant: self.en_passant.map(Square::flip_vertical),
            ..self
        }
    }

    /// Makes the a-file and the h-file trade places. The castling rights are dropped, since
    /// castling is the one rule that is not the same on both wings.
    pub fn flip_horizontal(self) -> Setup {
        Setup {
            by_color: self.by_color.map(Bitboard::flip_horizontal),
            by_role: self.by_role.map(Bitboard::flip_horizontal),
            castling_rooks: Bitboard::EMPTY,
            en_passant: self.en_passant.map(Square::flip_horizontal),
            ..self
        }
    }
}

impl Default for Setup {
    fn default() -> Setup {
        Setup::empty()
    }
}
