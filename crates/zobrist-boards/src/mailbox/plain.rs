//! The obvious array: 64 cells and nothing around them.

use zobrist::Square;

use super::{Cell, Grid, Mailbox, outwards::LookOutwards};
use crate::{rules::public_board, steps::Step};

public_board! {
    /// An array of 64 cells. Each step checks the file and the rank, so as not to leave the board or
    /// wrap around it.
    Mailbox8x8(Mailbox<Plain, LookOutwards, 64>) named "8x8"
}

#[derive(Clone, Debug)]
struct Plain;

impl Grid for Plain {
    const WIDTH: usize = 8;

    #[inline]
    fn index(square: Square) -> usize {
        square.index()
    }

    #[inline]
    fn square(index: usize) -> Square {
        Square::ALL[index]
    }

    #[inline]
    fn next(_: &[Cell], index: usize, step: Step) -> Option<usize> {
        let file = (index % 8) as i8 + step.files;
        let rank = (index / 8) as i8 + step.ranks;
        let is_on_board = (0..8).contains(&file) && (0..8).contains(&rank);
        is_on_board.then(|| index.wrapping_add_signed(step.offset(Self::WIDTH)))
    }

    fn legend() -> String {
        "index = 8 * rank + file. Every step checks that both stay within 0 to 7.".to_owned()
    }
}
