//! A slider's attacks by PEXT and PDEP, one line at a time.
//!
//! PEXT packs the squares of a line into a byte, a table of 2 KiB gives the attacks within that
//! byte, and PDEP spreads them over the line again. Take a bishop on c3, with pieces on b2 and f6:
//!
//! ```text
//! the line       a1 b2 c3 d4 e5 f6 g7 h8
//! after PEXT      0  1  1  0  0  1  0  0
//! ATTACKED[2]     0  1  0  1  1  1  0  0    c3 is at place 2 of the line
//! after PDEP        b2    d4 e5 f6
//! ```
//!
//! Zen 1 and Zen 2 have AVX2 but a very slow PEXT, and so use the tables in `attacks`.

use super::pext::Pext;
use crate::{
    Bitboard, Square,
    attacks::{DIAGONALS, attacks_on_line},
};

/// For a slider's place on a line and the line's occupied places: the places that it attacks.
static ATTACKED: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 {
        let (place, occupied) = (entry / 256, entry % 256);
        table[place][occupied] = attacks_on_line(place, occupied as u64, 1) as u8;
        entry += 1;
    }
    table
};

/// A line through a square, with the row of `ATTACKED` for that square's place on it.
#[derive(Clone, Copy)]
struct Line {
    squares: u64,
    attacked: &'static [u8; 256],
}

/// The two diagonals, the rank and the file through each square.
static LINES: [[Line; 4]; 64] = {
    let mut table = [[Line::new(0, Square::A1); 4]; 64];
    let mut index = 0;
    while index < 64 {
        let (square, [rising, falling]) = (Square::ALL[index], DIAGONALS[index]);
        table[index] = [
            Line::new(rising, square),
            Line::new(falling, square),
            Line::new(Bitboard::rank(square.rank()).0, square),
            Line::new(Bitboard::file(square.file()).0, square),
        ];
        index += 1;
    }
    table
};

impl Line {
    const fn new(squares: u64, slider: Square) -> Line {
        let place = (squares & (Bitboard::square(slider).0 - 1)).count_ones();
        Line { squares, attacked: &ATTACKED[place as usize] }
    }

    #[inline(always)]
    fn attacks(self, bits: Pext, occupied: Bitboard) -> Bitboard {
        let packed = bits.pext(occupied.0, self.squares) as u8;
        Bitboard(bits.pdep(self.attacked[usize::from(packed)].into(), self.squares))
    }
}

#[inline(always)]
pub(super) fn bishop(bits: Pext, square: Square, occupied: Bitboard) -> Bitboard {
    let [rising, falling, ..] = LINES[square.index()];
    rising.attacks(bits, occupied) | falling.attacks(bits, occupied)
}

#[inline(always)]
pub(super) fn rook(bits: Pext, square: Square, occupied: Bitboard) -> Bitboard {
    let [.., rank, file] = LINES[square.index()];
    rank.attacks(bits, occupied) | file.attacks(bits, occupied)
}
