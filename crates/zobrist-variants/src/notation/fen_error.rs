//! What can be wrong with a variant's FEN.

use alloc::string::String;

use zobrist::{Color, FenError, SetupError, Square};

use crate::rules::{crazyhouse::MAX_PIECES, horde::HORDE_SIZE};

/// Why a text is not a position of a variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VariantFenError {
    /// A fault that it would also be in standard chess.
    #[error(transparent)]
    Standard(#[from] FenError),
    /// A pocket holds a character that is not the letter of a piece other than the king.
    #[error("{0:?} is not a piece that a pocket can hold")]
    BadPocket(char),
    /// The pockets' `[` has no `]` at the end of its field.
    #[error("the pockets do not end with ]")]
    UnclosedPocket,
    /// Pieces are in a pocket, though the variant is not crazyhouse.
    #[error("only crazyhouse has pockets")]
    UnexpectedPockets,
    /// A `~` follows no piece.
    #[error("a ~ must follow the piece that it marks")]
    StrayPromotionMark,
    /// A pawn, a king or a rook that may castle is marked as promoted.
    #[error("the piece on {0} cannot have been promoted")]
    BadPromoted(Square),
    /// The board and the pockets hold more than 64 pieces.
    #[error("the board and the pockets hold more than {MAX_PIECES} pieces")]
    TooMuchMaterial,
    /// This field is not two counts of checks from 0 to 3.
    #[error("{0:?} is not the checks remaining, as in 3+3, or given, as in +0+0")]
    BadChecks(String),
    /// Checks are counted, though the variant is not three-check.
    #[error("only three-check counts checks")]
    UnexpectedChecks,
    /// Each side has given three checks.
    #[error("both sides have given three checks")]
    BothHaveWon,
    /// This side has no pieces, though it has just moved.
    #[error("{0} has no pieces, but has just moved")]
    NoPieces(Color),
    /// White has a king in horde.
    #[error("White has a king, but the horde has none")]
    KingInHorde,
    /// White has more than 36 pieces in horde.
    #[error("White has more than {HORDE_SIZE} pieces")]
    HordeTooLarge,
    /// A pawn stands on this square in racing kings.
    #[error("a pawn stands on {0}, but racing kings has none")]
    PawnInRace(Square),
    /// The side to move is in check in racing kings.
    #[error("a king is in check, which racing kings forbids")]
    CheckInRace,
}

impl From<SetupError> for VariantFenError {
    fn from(cause: SetupError) -> VariantFenError {
        VariantFenError::Standard(cause.into())
    }
}
