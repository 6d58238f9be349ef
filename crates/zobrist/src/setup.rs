//! An unchecked arrangement of pieces, and its validation.

use alloc::vec::Vec;
use core::{error::Error, fmt};

use crate::{Bitboard, CastlingSide, Color, File, Piece, Position, Rank, Role, Square};

/// Bounds the length of a move list, and lets every position pack into 32 bytes.
const MAX_PIECES_A_SIDE: u32 = 16;

/// Pieces, rights and counters that may not make a legal [`Position`] yet.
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

    /// Scharnagl's numbering: the number's digits place the bishops, the queen and the knights.
    pub(crate) fn chess960_start(number: u32) -> Option<Setup> {
        #[rustfmt::skip]
        const KNIGHT_PLACES: [(usize, usize); 10] =
            [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];
        let number = usize::try_from(number).ok()?;
        let (first_knight, second_knight) = *KNIGHT_PLACES.get(number / 96)?;
        let (light, dark) = (2 * (number % 4) + 1, 2 * (number / 4 % 4));

        let mut roles = Vec::from([Role::Rook, Role::King, Role::Rook]);
        roles.insert(first_knight, Role::Knight);
        roles.insert(second_knight, Role::Knight);
        roles.insert(number / 16 % 6, Role::Queen);
        roles.insert(light.min(dark), Role::Bishop);
        roles.insert(light.max(dark), Role::Bishop);

        let mut setup = Setup::empty().with_chess960(true);
        for color in Color::ALL {
            for (file, &role) in File::ALL.into_iter().zip(&roles) {
                let square = |rank: Rank| Square::new(file, rank.relative_to(color));
                setup = setup
                    .with_piece(square(Rank::First), role.of(color))
                    .with_piece(square(Rank::Second), Role::Pawn.of(color));
            }
        }
        setup.castling_rooks = setup.by_role[Role::Rook.index()];
        Some(setup)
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

    /// Drops the castling rights and the en passant square that the board contradicts.
    #[inline]
    pub fn without_stale_rights(mut self) -> Setup {
        self.drop_stale_rights();
        self
    }

    #[inline(always)]
    pub(crate) fn drop_stale_rights(&mut self) {
        self.castling_rooks &= self.possible_castling_rooks(self.chess960);
        self.en_passant = self.en_passant.filter(|&target| self.pawn_has_passed(target));
    }

    /// The position, if it can be played from. Checks that no game could lead to are accepted, and
    /// so is any material within 16 pieces a side.
    ///
    /// # Errors
    ///
    /// The first fault found.
    pub fn validate(&self) -> Result<Position, SetupError> {
        self.validate_inline()
    }

    /// For a caller that is compiled for a CPU tier.
    #[inline(always)]
    pub(crate) fn validate_inline(&self) -> Result<Position, SetupError> {
        for color in Color::ALL {
            self.validate_side(color)?;
        }
        if let Some(pawn) = (self.by_role[Role::Pawn.index()] & Bitboard::BACK_RANKS).first() {
            return Err(SetupError::PawnOnBackRank(pawn));
        }
        if let Some(target) = self.en_passant.filter(|&target| !self.pawn_has_passed(target)) {
            return Err(SetupError::BadEnPassant(target));
        }
        let stale_rooks = self.castling_rooks & !self.possible_castling_rooks(self.chess960);
        if let Some(rook) = stale_rooks.first() {
            return Err(SetupError::BadCastlingRook(rook));
        }
        let position = Position::from_checked(self);
        if position.attackers(self.turn, position.king(!self.turn)).any() {
            return Err(SetupError::WaitingSideInCheck(!self.turn));
        }
        Ok(position)
    }

    #[inline(always)]
    fn validate_side(&self, color: Color) -> Result<(), SetupError> {
        let kings = self.pieces(color, Role::King);
        let king = kings.first().ok_or(SetupError::NoKing(color))?;
        if kings.more_than_one() {
            return Err(SetupError::ExtraKing(color));
        }
        if self.by_color[color.index()].count() > MAX_PIECES_A_SIDE {
            return Err(SetupError::TooManyPieces(color));
        }
        let rooks = self.castling_rooks & self.by_color[color.index()];
        if CastlingSide::ALL.iter().any(|side| (rooks & side.beyond(king)).more_than_one()) {
            return Err(SetupError::TwoCastlingRooksOnOneSide(color));
        }
        Ok(())
    }

    /// Whether some right to castle fits the board only under the rules of Chess960.
    #[inline]
    pub(crate) fn needs_chess960(&self) -> bool {
        let only_chess960 =
            self.possible_castling_rooks(true) & !self.possible_castling_rooks(false);
        (self.castling_rooks & only_chess960).any()
    }

    /// Whether both armies stand whole behind their pawns, with a king or rook off its usual square.
    pub(crate) fn is_shuffled_start(&self) -> bool {
        let is_as_usual = |role: Role| self.by_role[role.index()] == Position::START.by_role(role);
        self.by_color == Color::ALL.map(|color| Position::START.by_color(color))
            && is_as_usual(Role::Pawn)
            && !(is_as_usual(Role::King) && is_as_usual(Role::Rook))
    }

    #[inline]
    pub(crate) fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color[color.index()] & self.by_role[role.index()]
    }

    #[inline]
    fn possible_castling_rooks(&self, chess960: bool) -> Bitboard {
        let (king_squares, rook_squares) = match chess960 {
            true => (Bitboard::FULL, Bitboard::FULL),
            false => (Bitboard::file(File::E), Bitboard::CORNERS),
        };
        let rooks = |color| {
            let at_home = |role| self.pieces(color, role) & Bitboard::home_rank(color);
            at_home(Role::Rook).only_if((at_home(Role::King) & king_squares).any())
        };
        (rooks(Color::White) | rooks(Color::Black)) & rook_squares
    }

    /// Whether the last move can have been a double push over `target`.
    #[inline]
    fn pawn_has_passed(&self, target: Square) -> bool {
        let (passed, turn) = (Bitboard::square(target), self.turn);
        let occupied = self.by_color[0] | self.by_color[1];
        target.rank() == Rank::Sixth.relative_to(turn)
            && (passed.forward(!turn) & self.pieces(!turn, Role::Pawn)).any()
            && ((passed | passed.forward(turn)) & occupied).is_empty()
    }
}

impl Default for Setup {
    fn default() -> Setup {
        Setup::empty()
    }
}

/// Why a [`Setup`] is not a legal position.
///
/// ```
/// use zobrist::{Color, Setup, SetupError};
///
/// assert_eq!(Setup::empty().validate(), Err(SetupError::NoKing(Color::White)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupError {
    /// This side has no king.
    NoKing(Color),
    /// This side has more than one king.
    ExtraKing(Color),
    /// This side has more than 16 pieces.
    TooManyPieces(Color),
    /// A pawn stands on this square of the first or eighth rank.
    PawnOnBackRank(Square),
    /// This side is in check, though it is not to move.
    WaitingSideInCheck(Color),
    /// No rook that could castle stands on this square, or its king has left home.
    BadCastlingRook(Square),
    /// This side has two rights to castle in the same direction.
    TwoCastlingRooksOnOneSide(Color),
    /// No pawn can just have passed over this square.
    BadEnPassant(Square),
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoKing(color) => write!(f, "{color} has no king"),
            Self::ExtraKing(color) => write!(f, "{color} has more than one king"),
            Self::TooManyPieces(color) => {
                write!(f, "{color} has more than {MAX_PIECES_A_SIDE} pieces")
            }
            Self::PawnOnBackRank(square) => write!(f, "a pawn stands on a back rank, on {square}"),
            Self::WaitingSideInCheck(color) => {
                write!(f, "{color} is in check, but {} is to move", !*color)
            }
            Self::BadCastlingRook(square) => write!(f, "no rook on {square} can castle"),
            Self::TwoCastlingRooksOnOneSide(color) => {
                write!(f, "{color} has two rights to castle on the same side")
            }
            Self::BadEnPassant(square) => write!(f, "no pawn has just passed over {square}"),
        }
    }
}

impl Error for SetupError {}
