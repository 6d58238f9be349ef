//! The 0x88 array, where an index is `0rrr0fff` in binary.

use zobrist::Square;

use super::{Cell, Grid, Mailbox, differences::DifferenceTable};
use crate::{rules::public_board, steps::Step};

public_board! {
    /// Eight rows of 16 cells, of which the left halves are the board. An index is off the board
    /// exactly when it has a bit of `0x88` set, so the edge check reads no memory. The difference of
    /// two indices tells which pieces could attack from one to the other.
    Mailbox0x88(Mailbox<X88, DifferenceTable, 128>) named "0x88"
}

#[derive(Clone, Debug)]
struct X88;

impl Grid for X88 {
    const WIDTH: usize = 16;

    #[inline]
    fn index(square: Square) -> usize {
        square.rank().index() << 4 | square.file().index()
    }

    #[inline]
    fn square(index: usize) -> Square {
        Square::ALL[(index >> 4) << 3 | (index & 7)]
    }

    /// A file or rank that leaves 0 to 7, either way, sets the spare bit above its three.
    #[inline]
    fn next(_: &[Cell], index: usize, step: Step) -> Option<usize> {
        let next = index.wrapping_add_signed(step.offset(Self::WIDTH));
        (next & 0x88 == 0).then_some(next)
    }

    fn legend() -> String {
        "index = 0rrr0fff in binary. index & 0x88 finds the edge, so # is never read.".to_owned()
    }
}
