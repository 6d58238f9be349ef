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
        let [pawns, knights, bishops, rooks, queens, kings] = Role::ALL.map(|r| self.by_role(r));
        let black = self.by_color(Color::Black);
        let pushed_pawn = self.attacked_en_passant().map(|to| to.step(-self.turn().forward()));
        // Each of these sets holds the squares whose code has one of the four bits.
        let mut planes = [black, knights | rooks | kings, bishops | rooks, queens | kings];
        for (code, squares) in [
            (EN_PASSANT_PAWN, pawns & Bitboard::from_iter(pushed_pawn)),
            (CASTLING_ROOK, self.castling_rooks()),
            (BLACK_KING_TO_MOVE, (kings & black).only_if(self.turn() == Color::Black)),
            (WHITE_KING_IN_CHESS960, (kings & !black).only_if(self.is_chess960())),
        ] {
            for (bit, plane) in planes.iter_mut().enumerate() {
                *plane = (*plane & !squares) | squares.only_if(code >> bit & 1 == 1);
            }
        }
        // A rank at a time, the planes become eight codes, of which those of empty squares drop out.
        let (mut codes, mut length) = (0u128, 0);
        for rank in 0..8 {
            let row = |set: Bitboard| usize::from((set.0 >> (8 * rank)) as u8);
            let all = (0..4).fold(0, |all, bit| all | SPREAD[row(planes[bit])] << bit);
            let (kept, bits) = without_gaps(all, row(self.occupied()));
            codes |= u128::from(kept).unbounded_shl(length);
            length += bits;
        }
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&self.occupied().0.to_le_bytes());
        bytes[8..24].copy_from_slice(&codes.to_le_bytes());
        bytes[24..28].copy_from_slice(&self.halfmove_clock().to_le_bytes());
        bytes[28..].copy_from_slice(&self.fullmove_number().to_le_bytes());
        PackedPosition(bytes)
    }
}

/// Indexed by a byte. Has its bits four places apart, so that `0b101` gives `0x101`.
static SPREAD: [u32; 256] = {
    let (mut table, mut byte) = ([0; 256], 1);
    while byte < table.len() {
        table[byte] = table[byte / 2] << 4 | byte as u32 & 1;
        byte += 1;
    }
    table
};

/// Indexed by the occupied squares of a rank. Holds the codes that move down by one place, then by two, and then by
/// four, and last the bits that all take.
static SHIFTS: [[u32; 4]; 256] = {
    let (mut table, mut index) = ([[0; 4]; 256], 0usize);
    while index < 256 * 8 {
        let (occupied, file) = (index / 8, index as u32 % 8);
        if occupied >> file & 1 == 1 {
            let gaps = (!occupied & ((1 << file) - 1)).count_ones();
            let mut step = 0;
            while step < 3 {
                let place = file - gaps % (1 << step);
                table[occupied][step] |= (15 * (gaps >> step & 1)) << (4 * place);
                step += 1;
            }
            table[occupied][3] += 4;
        }
        index += 1;
    }
    table
};

/// Moves the codes of a rank together, and gives the bits that they then take.
#[inline(always)]
fn without_gaps(codes: u32, occupied: usize) -> (u32, u32) {
    let shifts = &SHIFTS[occupied];
    let shift = |codes, step: usize| codes & !shifts[step] | (codes & shifts[step]) >> (4 << step);
    ((0..3).fold(codes, shift), shifts[3])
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
        let mut squares = [Bitboard::EMPTY; 16];
        for (square, index) in occupied.into_iter().zip(0..32) {
            squares[(codes >> (4 * index)) as usize % 16] |= square;
        }
        let mut setup = Setup::empty()
            .with_halfmove_clock(u32::from_le_bytes(self.field(24)))
            .with_fullmove_number(u32::from_le_bytes(self.field(28)));
        for (code, squares) in (0..).zip(squares) {
            if code < EN_PASSANT_PAWN {
                setup.by_role[usize::from(code / 2)] |= squares;
                setup.by_color[usize::from(code % 2)] |= squares;
            } else {
                squares.into_iter().for_each(|square| place_special(&mut setup, square, code));
            }
        }
        let position = setup.validate().map_err(UnpackError::Invalid)?;
        if position.pack() == *self { Ok(position) } else { Err(UnpackError::Malformed) }
    }

    fn field<const N: usize>(&self, start: usize) -> [u8; N] {
        core::array::from_fn(|index| self.0[start + index])
    }
}

fn place_special(setup: &mut Setup, square: Square, code: u8) {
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
        _ => {
            setup.chess960 = true;
            Role::King.of(Color::White)
        }
    };
    setup.by_role[piece.role.index()] |= square;
    setup.by_color[piece.color.index()] |= square;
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
