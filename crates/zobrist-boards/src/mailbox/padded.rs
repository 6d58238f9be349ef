//! Arrays with a border of sentinels, so that reading a cell is the edge check too.

use zobrist::Square;

use super::{Cell, Grid, Mailbox, outwards::LookOutwards};
use crate::{rules::public_board, steps::Step};

public_board! {
    /// An array with two cells of border all round, which is as far as a knight can leap.
    Mailbox12x12(Mailbox<Padded<2>, LookOutwards, { 12 * 12 }>) named "12x12"
}

public_board! {
    /// An array with two rows of border but one file a side. The end of a row touches the start of
    /// the next, so the two sides share their files, and a knight still finds two.
    Mailbox10x12(Mailbox<Padded<1>, LookOutwards, { 10 * 12 }>) named "10x12"
}

const BORDER_ROWS: usize = 2;

#[derive(Clone, Debug)]
struct Padded<const BORDER_FILES: usize>;

impl<const BORDER_FILES: usize> Padded<BORDER_FILES> {
    const A1: usize = BORDER_ROWS * Self::WIDTH + BORDER_FILES;
}

impl<const BORDER_FILES: usize> Grid for Padded<BORDER_FILES> {
    const WIDTH: usize = 8 + 2 * BORDER_FILES;

    #[inline]
    fn index(square: Square) -> usize {
        Self::A1 + Self::WIDTH * square.rank().index() + square.file().index()
    }

    #[inline]
    fn square(index: usize) -> Square {
        let (rank, file) = ((index - Self::A1) / Self::WIDTH, (index - Self::A1) % Self::WIDTH);
        Square::ALL[8 * rank + file]
    }

    #[inline]
    fn next(cells: &[Cell], index: usize, step: Step) -> Option<usize> {
        unless_sentinel(cells, index.wrapping_add_signed(step.offset(Self::WIDTH)))
    }

    fn legend() -> String {
        let (a1, width) = (Self::A1, Self::WIDTH);
        format!(
            "index = {a1} + {width} * rank + file. A step onto a sentinel (#) has left the board."
        )
    }
}

#[inline]
pub fn unless_sentinel(cells: &[Cell], index: usize) -> Option<usize> {
    (cells[index] != Cell::OFF_BOARD).then_some(index)
}
