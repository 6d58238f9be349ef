//! What can be wrong with a FEN or an EPD line.

use alloc::string::String;
use core::{error::Error, fmt};

use crate::{Rank, SetupError};

/// Why a text is not a position. Variants quote the start of the text at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenError {
    /// The text is blank.
    Empty,
    /// The board has this many ranks.
    RankCount(usize),
    /// This rank has this many squares.
    RankLength(Rank, usize),
    /// The board holds a character that is neither a piece nor a count of empty squares.
    BadPiece(char),
    /// Nothing follows the board.
    NoTurn,
    /// The side to move is not `w` or `b`.
    BadTurn(String),
    /// The castling field is not `-`, `KQkq` letters or files.
    BadCastling(String),
    /// The en passant field is not `-` or a square.
    BadEnPassant(String),
    /// A move counter is not a number that fits 32 bits.
    BadCounter(String),
    /// What follows the fields is not EPD operations.
    BadOperation(String),
    /// The fields are readable, but the position is not legal.
    Invalid(SetupError),
    /// Strict parsing only: the standard writes the position as given here.
    NotStandard(String),
}

/// The start of `text`, so that an error stays short whatever the input.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the FEN is empty"),
            Self::RankCount(1) => f.write_str("the board has no slashes between ranks"),
            Self::RankCount(count) => write!(f, "the board has {count} ranks, not 8"),
            Self::RankLength(rank, count) => write!(f, "rank {rank} has {count} squares, not 8"),
            Self::BadPiece(c) => write!(f, "{c:?} is neither a piece nor a number from 1 to 8"),
            Self::NoTurn => f.write_str("the side to move is missing: add w or b after the board"),
            Self::BadTurn(text) => write!(f, "the side to move is {text:?}, not w or b"),
            Self::BadCastling(text) => write!(f, "{text:?} is not a list of castling rights"),
            Self::BadEnPassant(text) => write!(f, "{text:?} is not an en passant square"),
            Self::BadCounter(text) => write!(f, "{text:?} is not a valid move counter"),
            Self::BadOperation(text) => {
                write!(f, "{text:?} is neither a move counter nor an EPD operation")
            }
            Self::Invalid(cause) => cause.fmt(f),
            Self::NotStandard(standard) => write!(f, "the standard form is {standard:?}"),
        }
    }
}

impl Error for FenError {}

impl From<SetupError> for FenError {
    fn from(cause: SetupError) -> FenError {
        FenError::Invalid(cause)
    }
}
