//! The small parts of a position, in one word so that a move updates them with one addition.

use crate::{Color, File};

/// What the last move means for en passant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EnPassant {
    None,
    /// A pawn stands beside the pushed one but may not take it. Only Polyglot keys care.
    Barred(File),
    Legal(File),
}

/// The move number, the side to move, the Chess960 flag and the state of en passant.
///
/// ```text
///  63           7    6        5         4       3      2    0
/// +--------------+------+----------+-------+--------+--------+
/// | move number  | turn | Chess960 | legal | barred |  file  |
/// +--------------+------+----------+-------+--------+--------+
///  \_ a count of plies _/            \______ en passant ______/
/// ```
///
/// The turn is 1 for Black. So adding a ply after Black's move carries into the move number.
#[derive(Clone, Copy)]
pub(super) struct State(u64);

const BARRED: u64 = 1 << 3;
const LEGAL: u64 = 1 << 4;
const EN_PASSANT: u64 = 0b1_1111;
const CHESS960: u64 = 1 << 5;
const PLY: u64 = 1 << 6;

impl State {
    #[inline]
    pub const fn new(turn: Color, fullmove_number: u32, chess960: bool) -> State {
        let plies = 2 * fullmove_number as u64 + turn.index() as u64;
        State(plies * PLY + chess960 as u64 * CHESS960)
    }

    /// One ply later, with no en passant.
    #[inline(always)]
    pub fn next(self) -> State {
        // With all the en passant bits set, subtracting them clears them, in the same addition.
        State((self.0 | EN_PASSANT) + (PLY - EN_PASSANT))
    }

    /// Adds en passant to a state that has none.
    #[inline(always)]
    pub fn with(self, en_passant: EnPassant) -> State {
        debug_assert_eq!(self.0 & EN_PASSANT, 0);
        match en_passant {
            EnPassant::None => self,
            EnPassant::Barred(file) => State(self.0 | BARRED | file.index() as u64),
            EnPassant::Legal(file) => State(self.0 | LEGAL | file.index() as u64),
        }
    }

    #[inline(always)]
    pub fn turn(self) -> Color {
        Color::from_white(self.0 & PLY == 0)
    }

    #[inline]
    pub fn fullmove_number(self) -> u32 {
        u32::try_from(self.0 / (2 * PLY)).unwrap_or(u32::MAX)
    }

    #[inline(always)]
    pub fn is_chess960(self) -> bool {
        self.0 & CHESS960 != 0
    }

    /// The file on which en passant is legal.
    #[inline(always)]
    pub fn legal_en_passant(self) -> Option<File> {
        (self.0 & LEGAL != 0).then(|| File::wrapping(self.0 as u8))
    }

    /// The file on which en passant is legal or barred.
    #[inline(always)]
    pub fn attacked_en_passant(self) -> Option<File> {
        (self.0 & (LEGAL | BARRED) != 0).then(|| File::wrapping(self.0 as u8))
    }
}
