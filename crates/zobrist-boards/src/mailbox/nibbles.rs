//! The 16x16 array, where an index is one byte: the row in its high half, the column in its low.

use zobrist::Square;

use super::{Cell, Grid, Mailbox, differences::DifferenceTable, padded::unless_sentinel};
use crate::{rules::public_board, steps::Step};

public_board! {
    /// The board in the middle of 256 cells. Coordinates need only shifts and masks, and the
    /// difference of two indices tells which pieces could attack from one to the other.
    Mailbox16x16(Mailbox<Nibbles, DifferenceTable, { 16 * 16 }>) named "16x16"
}

const BORDER: usize = 4;

#[derive(Clone, Debug)]
struct Nibbles;

impl Grid for Nibbles {
    const WIDTH: usize = 16;

    #[inline]
    fn index(square: Square) -> usize {
        (square.rank().index() + BORDER) << 4 | (square.file().index() + BORDER)
    }

    #[inline]
    fn square(index: usize) -> Square {
        let (rank, file) = ((index >> 4) - BORDER, (index & 0xf) - BORDER);
        Square::ALL[rank << 3 | file]
    }

    #[inline]
    fn next(cells: &[Cell], index: usize, step: Step) -> Option<usize> {
        unless_sentinel(cells, index.wrapping_add_signed(step.offset(Self::WIDTH)))
    }

    fn legend() -> String {
        "index = (rank + 4) << 4 | (file + 4). A step onto a sentinel (#) has left the board."
            .to_owned()
    }
}
