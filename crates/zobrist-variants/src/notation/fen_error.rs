//! What can be wrong with a variant's FEN.

use alloc::string::String;
use core::{error::Error, fmt};

use zobrist::{Color, FenError, SetupError, Square};

use crate::rules::{crazyhouse::MAX_PIECES, horde::HORDE_SIZE};

/// Why a text is not a position of a variant.
///
/// ```
/// use zobrist_variants::Variant;
///
/// let error = Variant::Atomic.parse_fen("4k3/8/8/8/8/8/8/4K3[Q] w").unwrap_err();
/// assert_eq!(error.to_string(), "only crazyhouse has pockets");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VariantFenError {
    /// A fault that it would also be in standard chess.
    Standard(FenError),
    /// A pocket holds a character that is not the letter of a piece other than the king.
    BadPocket(char),
    /// The pockets' `[` has no `]` at the end of its field.
    UnclosedPocket,
    /// Pieces are in a pocket, though the variant is not crazyhouse.
    UnexpectedPockets,
    /// A `~` follows no piece.
    StrayPromotionMark,
    /// A pawn, a king or a rook that may castle is marked as promoted.
    BadPromoted(Square),
    /// The board and the pockets hold more than 64 pieces.
    TooMuchMaterial,
    /// This field is not two counts of checks from 0 to 3.
    BadChecks(String),
    /// Checks are counted, though the variant is not three-check.
    UnexpectedChecks,
    /// Each side has given three checks.
    BothHaveWon,
    /// This side has no pieces, though it has just moved.
    NoPieces(Color),
    /// White has a king in horde.
    KingInHorde,
    /// White has more than 36 pieces in horde.
    HordeTooLarge,
    /// A pawn stands on this square in racing kings.
    PawnInRace(Square),
    /// The side to move is in check in racing kings.
    CheckInRace,
}

impl fmt::Display for VariantFenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Standard(cause) => cause.fmt(f),
            Self::BadPocket(c) => write!(f, "{c:?} is not a piece that a pocket can hold"),
            Self::UnclosedPocket => f.write_str("the pockets do not end with ]"),
            Self::UnexpectedPockets => f.write_str("only crazyhouse has pockets"),
            Self::StrayPromotionMark => f.write_str("a ~ must follow the piece that it marks"),
            Self::BadPromoted(square) => {
                write!(f, "the piece on {square} cannot have been promoted")
            }
            Self::TooMuchMaterial => {
                write!(f, "the board and the pockets hold more than {MAX_PIECES} pieces")
            }
            Self::BadChecks(text) => {
                write!(f, "{text:?} is not the checks remaining, as in 3+3, or given, as in +0+0")
            }
            Self::UnexpectedChecks => f.write_str("only three-check counts checks"),
            Self::BothHaveWon => f.write_str("both sides have given three checks"),
            Self::NoPieces(color) => write!(f, "{color} has no pieces, but has just moved"),
            Self::KingInHorde => f.write_str("White has a king, but the horde has none"),
            Self::HordeTooLarge => write!(f, "White has more than {HORDE_SIZE} pieces"),
            Self::PawnInRace(square) => {
                write!(f, "a pawn stands on {square}, but racing kings has none")
            }
            Self::CheckInRace => f.write_str("a king is in check, which racing kings forbids"),
        }
    }
}

impl Error for VariantFenError {}

impl From<FenError> for VariantFenError {
    fn from(cause: FenError) -> VariantFenError {
        VariantFenError::Standard(cause)
    }
}

impl From<SetupError> for VariantFenError {
    fn from(cause: SetupError) -> VariantFenError {
        VariantFenError::Standard(cause.into())
    }
}
