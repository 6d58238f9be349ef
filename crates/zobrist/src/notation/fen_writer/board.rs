//! Writing the board field, without a branch on what stands on a square.
//!
//! A rank is built in one word, with a byte for each file. Each piece's letter goes in its file's
//! byte, and each gap's digit in the byte of the file where the gap starts. The symbols then move
//! down to close up the unused bytes. A symbol has at most seven places to go, so three steps, of
//! one, two and four places, move them all:
//!
//! ```text
//! file           a b c d e f g h
//! pieces         r . . . k . . r
//! with gaps      r 3 . . k 2 . r     k and 2 have two places to go, and r has three
//! down by one    r 3 . . k 2 r .
//! down by two    r 3 k 2 r . . .
//! ```
//!
//! The digits and the steps depend only on which files are occupied, so a table holds them.

use super::CAPACITY;
use crate::{Bitboard, Role, notation::text::Ascii};

/// How many places a symbol can move down in each step.
const STEPS: [usize; 3] = [1, 2, 4];

/// For a set of files, a byte for each file: 1 if it is in the set. Multiplying that by a letter
/// puts the letter on all those files.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut entry: usize = 0;
    while entry < 256 * 8 {
        let (files, file) = (entry / 8, entry % 8);
        table[files] |= (files as u64 >> file & 1) << (8 * file);
        entry += 1;
    }
    table
};

/// The layout for each set of occupied files.
static LAYOUTS: [Layout; 256] = {
    let mut table = [Layout::EMPTY; 256];
    let mut occupied = 0;
    while occupied < table.len() {
        table[occupied] = Layout::new(occupied as u8);
        occupied += 1;
    }
    table
};

/// How to write a rank, given its occupied files.
#[derive(Clone, Copy)]
struct Layout {
    /// A byte for each file: the digit of the gap that starts there, or 0.
    gaps: u64,
    /// For each of the `STEPS`, a mask of the bytes that move in it.
    moving: [u64; STEPS.len()],
    /// The number of symbols.
    length: u8,
}

impl Layout {
    const EMPTY: Layout = Layout { gaps: 0, moving: [0; STEPS.len()], length: 0 };

    const fn new(occupied: u8) -> Layout {
        let (mut layout, mut file) = (Layout::EMPTY, 0);
        while file < 8 {
            layout.add_symbol(file);
            // A ninth, occupied file ends a gap that reaches the edge.
            let gap = ((occupied as usize | 1 << 8) >> file).trailing_zeros() as usize;
            if gap == 0 {
                file += 1;
            } else {
                layout.gaps |= (b'0' as u64 + gap as u64) << (8 * file);
                file += gap;
            }
        }
        layout
    }

    /// Plans the steps that take the symbol on `file` to the place after the symbols so far.
    const fn add_symbol(&mut self, file: usize) {
        let distance = file - self.length as usize;
        let (mut place, mut step) = (file, 0);
        while step < STEPS.len() {
            if distance & STEPS[step] != 0 {
                self.moving[step] |= 0xff << (8 * place);
                place -= STEPS[step];
            }
            step += 1;
        }
        self.length += 1;
    }
}

/// The text of each rank, and its length.
#[derive(Clone, Copy, Default)]
pub(super) struct Ranks([(u64, u8); 8]);

impl Ranks {
    /// Makes one rank anew.
    #[inline(always)]
    pub fn update(
        &mut self,
        rank: usize,
        occupied: Bitboard,
        black: Bitboard,
        by_role: [Bitboard; 6],
    ) {
        const TO_LOWER_CASE: u64 = (b'a' - b'A') as u64;
        let files = |set: Bitboard| usize::from((set.0 >> (8 * rank)) as u8);
        let layout = &LAYOUTS[files(occupied)];
        let mut symbols = layout.gaps + SPREAD[files(black)] * TO_LOWER_CASE;
        for role in Role::ALL {
            symbols += SPREAD[files(by_role[role.index()])] * u64::from(role.to_char());
        }
        for (moving, places) in layout.moving.into_iter().zip(STEPS) {
            symbols = (symbols & !moving) | (symbols & moving) >> (8 * places);
        }
        self.0[rank] = (symbols, layout.length);
    }

    #[inline(always)]
    pub fn new(occupied: Bitboard, black: Bitboard, by_role: [Bitboard; 6]) -> Ranks {
        let mut ranks = Ranks::default();
        for rank in 0..8 {
            ranks.update(rank, occupied, black, by_role);
        }
        ranks
    }

    /// Writes the board field and the space after it.
    #[inline(always)]
    pub fn write(&self, text: &mut Ascii<CAPACITY>) {
        for (rank, &(symbols, length)) in self.0.iter().enumerate().rev() {
            text.push_packed(symbols, length);
            text.push(if rank == 0 { ' ' } else { '/' });
        }
    }
}
