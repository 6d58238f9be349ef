//! Whether a setup is a legal position, and why not.

use core::{error::Error, fmt};

use super::Setup;
use crate::{Bitboard, CastlingSide, Color, File, Position, Rank, Role, Square};

/// Bounds the length of a move list, and lets every position pack into 32 bytes.
const MAX_PIECES_A_SIDE: u32 = 16;

impl Setup {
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

    #[inline]
    fn possible_castling_rooks(&self, chess960: bool) -> Bitboard {
        let (king_squares, rook_squares) = if chess960 {
            (Bitboard::FULL, Bitboard::FULL)
        } else {
            (Bitboard::file(File::E), Bitboard::CORNERS)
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
        target.rank() == Rank::Sixth.relative_to(turn)
            && (passed.forward(!turn) & self.pieces(!turn, Role::Pawn)).any()
            && ((passed | passed.forward(turn)) & self.occupied()).is_empty()
    }
}

/// Why a [`Setup`] is not a legal position.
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
