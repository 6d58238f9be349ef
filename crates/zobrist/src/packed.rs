//! Positions in 32 bytes.

use core::{error::Error, fmt};

use crate::{Bitboard, Color, Position, Rank, Role, Setup, SetupError, Square};

// Codes 0 to 11 are `2 * role + colour`. These four carry the rest of the position.
const EN_PASSANT_PAWN: u8 = 12;
const CASTLING_ROOK: u8 = 13;
const BLACK_KING_TO_MOVE: u8 = 14;
const WHITE_KING_IN_CHESS960: u8 = 15;

/// A whole position in 32 bytes, counters and every key included. The format is stable.
///
/// | Bytes | Content, little-endian |
/// | --- | --- |
/// | 0-7 | The occupied squares |
/// | 8-23 | Four bits for each of them from a1 on, low bits first, then zeros |
/// | 24-27 | The halfmove clock |
/// | 28-31 | The move number |
///
/// Codes 0 to 11 are the pieces `PpNnBbRrQqKk`. 12 is a pawn that has just been pushed two squares
/// to stand beside an enemy pawn, 13 a rook that may castle, 14 Black's king when Black is to move,
/// and 15 White's king in Chess960.
///
/// ```
/// use zobrist::{PackedPosition, Position};
///
/// let bytes = Position::START.pack().to_bytes();
/// assert_eq!(PackedPosition::from_bytes(bytes).unpack(), Ok(Position::START));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackedPosition([u8; 32]);

impl Position {
    /// The position in 32 bytes. Pack [`Position::canonical`] to compare positions by their bytes.
    pub fn pack(&self) -> PackedPosition {
        let pushed_pawn = self.attacked_en_passant().map(|to| to.step(-self.turn().forward()));
        let code = |square: Square| {
            let role = self.board().role_on(square);
            let is_black = self.by_color(Color::Black).contains(square);
            match role {
                Role::Pawn if pushed_pawn == Some(square) => EN_PASSANT_PAWN,
                Role::Rook if self.castling_rooks().contains(square) => CASTLING_ROOK,
                Role::King if is_black && self.turn() == Color::Black => BLACK_KING_TO_MOVE,
                Role::King if !is_black && self.is_chess960() => WHITE_KING_IN_CHESS960,
                _ => 2 * role as u8 + u8::from(is_black),
            }
        };
        let codes = (self.occupied().into_iter().zip(0..32))
            .fold(0u128, |codes, (square, index)| codes | u128::from(code(square)) << (4 * index));

        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&self.occupied().0.to_le_bytes());
        bytes[8..24].copy_from_slice(&codes.to_le_bytes());
        bytes[24..28].copy_from_slice(&self.halfmove_clock().to_le_bytes());
        bytes[28..].copy_from_slice(&self.fullmove_number().to_le_bytes());
        PackedPosition(bytes)
    }
}

impl PackedPosition {
    /// Wraps stored bytes. [`PackedPosition::unpack`] checks them.
    pub const fn from_bytes(bytes: [u8; 32]) -> PackedPosition {
        PackedPosition(bytes)
    }

    /// The bytes to store.
    pub const fn to_bytes(self) -> [u8; 32] {
        self.0
    }

    /// The position.
    ///
    /// # Errors
    ///
    /// If no position packs to these bytes.
    pub fn unpack(&self) -> Result<Position, UnpackError> {
        let occupied = Bitboard(u64::from_le_bytes(self.field(0)));
        let codes = u128::from_le_bytes(self.field(8));
        let counters = Setup::empty()
            .with_halfmove_clock(u32::from_le_bytes(self.field(24)))
            .with_fullmove_number(u32::from_le_bytes(self.field(28)));
        let setup = occupied.into_iter().zip(0..32).fold(counters, |setup, (square, index)| {
            place(setup, square, (codes >> (4 * index)) as u8 & 15)
        });
        let position = setup.validate().map_err(UnpackError::Invalid)?;
        if position.pack() == *self { Ok(position) } else { Err(UnpackError::Malformed) }
    }

    fn field<const N: usize>(&self, start: usize) -> [u8; N] {
        core::array::from_fn(|index| self.0[start + index])
    }
}

fn place(mut setup: Setup, square: Square, code: u8) -> Setup {
    let owner_of_half = Color::from_white(square.rank() <= Rank::Fourth);
    let piece = match code {
        EN_PASSANT_PAWN => {
            setup.en_passant = Some(square.step(-owner_of_half.forward()));
            Role::Pawn.of(owner_of_half)
        }
        CASTLING_ROOK => {
            setup.castling_rooks |= square;
            Role::Rook.of(owner_of_half)
        }
        BLACK_KING_TO_MOVE => {
            setup.turn = Color::Black;
            Role::King.of(Color::Black)
        }
        WHITE_KING_IN_CHESS960 => {
            setup.chess960 = true;
            Role::King.of(Color::White)
        }
        _ => Role::ALL[usize::from(code / 2)].of(Color::ALL[usize::from(code % 2)]),
    };
    setup.with_piece(square, piece)
}

/// The bytes are not a packed position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnpackError {
    /// They describe an illegal position.
    Invalid(SetupError),
    /// They have bits set that packing never sets.
    Malformed,
}

impl fmt::Display for UnpackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            UnpackError::Invalid(cause) => write!(f, "not a packed position: {cause}"),
            UnpackError::Malformed => f.write_str("not a packed position: stray bits are set"),
        }
    }
}

impl Error for UnpackError {}
