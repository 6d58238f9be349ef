//! Mailboxes: arrays with a cell for each square. They differ in how a square maps to an index, how
//! they notice the edge of the board, and how they find attackers.

mod cell;
mod differences;
mod nibbles;
mod outwards;
mod padded;
mod plain;
mod x88;

use std::{fmt::Debug, marker::PhantomData};

use zobrist::{Color, MoveList, Piece, Role, Square};

pub use nibbles::Mailbox16x16;
pub use padded::{Mailbox10x12, Mailbox12x12};
pub use plain::Mailbox8x8;
pub use x88::Mailbox0x88;

use crate::{
    drawing,
    rules::Placement,
    steps::{Step, Walk},
};
use cell::Cell;

/// The shape of an array.
trait Grid: Clone + Debug {
    /// The cells in a row.
    const WIDTH: usize;

    fn index(square: Square) -> usize;

    fn square(index: usize) -> Square;

    /// The index one step on, unless that is off the board.
    fn next(cells: &[Cell], index: usize, step: Step) -> Option<usize>;

    /// What a drawing of the array needs to say.
    fn legend() -> String;
}

/// A way to find attackers on an array, with whatever it must know beside the cells.
trait AttackTest: Clone + Debug + Default {
    const TABLE_BYTES: usize = 0;

    fn piece_put(&mut self, _color: Color, _index: usize) {}

    fn piece_removed(&mut self, _color: Color, _index: usize) {}

    fn piece_shifted(&mut self, _color: Color, _from: usize, _to: usize) {}

    fn is_attacked<G: Grid>(&self, cells: &[Cell], target: usize, by: Color) -> bool;

    /// A drawing of what it keeps.
    fn layout(&self) -> String {
        String::new()
    }
}

#[derive(Clone, Debug)]
struct Mailbox<G, A, const CELLS: usize> {
    cells: [Cell; CELLS],
    /// Without these, every test for check would begin with a search for the king.
    kings: [Square; 2],
    attack_test: A,
    grid: PhantomData<G>,
}

impl<G: Grid, A: AttackTest, const CELLS: usize> Mailbox<G, A, CELLS> {
    #[inline]
    fn fill_cell(&mut self, piece: Piece, square: Square) {
        self.cells[G::index(square)] = Cell::of(piece);
        if piece.role == Role::King {
            self.kings[piece.color.index()] = square;
        }
    }
}

impl<G: Grid, A: AttackTest, const CELLS: usize> Placement for Mailbox<G, A, CELLS> {
    const TABLE_BYTES: usize = A::TABLE_BYTES;

    fn empty() -> Self {
        let mut cells = [Cell::OFF_BOARD; CELLS];
        for square in Square::ALL {
            cells[G::index(square)] = Cell::EMPTY;
        }
        Mailbox { cells, kings: [Square::A1; 2], attack_test: A::default(), grid: PhantomData }
    }

    #[inline]
    fn put(&mut self, piece: Piece, square: Square) {
        self.fill_cell(piece, square);
        self.attack_test.piece_put(piece.color, G::index(square));
    }

    #[inline]
    fn remove(&mut self, piece: Piece, square: Square) {
        self.cells[G::index(square)] = Cell::EMPTY;
        self.attack_test.piece_removed(piece.color, G::index(square));
    }

    #[inline]
    fn shift(&mut self, piece: Piece, from: Square, to: Square) {
        self.cells[G::index(from)] = Cell::EMPTY;
        self.fill_cell(piece, to);
        self.attack_test.piece_shifted(piece.color, G::index(from), G::index(to));
    }

    #[inline]
    fn piece_at(&self, square: Square) -> Option<Piece> {
        self.piece_on(G::index(square))
    }

    #[inline]
    fn king(&self, color: Color) -> Square {
        self.kings[color.index()]
    }

    fn is_attacked(&self, square: Square, by: Color) -> bool {
        self.attack_test.is_attacked::<G>(&self.cells, G::index(square), by)
    }

    fn push_moves(&self, color: Color, moves: &mut MoveList) {
        for index in Square::ALL.into_iter().map(G::index) {
            if let Some(piece) = self.piece_on(index).filter(|piece| piece.color == color) {
                self.push_moves_of(piece, index, moves);
            }
        }
    }

    fn layout(&self) -> String {
        let label =
            |index| if G::WIDTH == 16 { format!("{index:#04x}") } else { format!("{index}") };
        let cells = drawing::array(&self.cells.map(Cell::to_char), G::WIDTH, label);
        format!("{cells}{}\n{}\n", self.attack_test.layout(), G::legend())
    }
}

impl<G: Grid, A, const CELLS: usize> Walk for Mailbox<G, A, CELLS> {
    type Place = usize;

    #[inline]
    fn square(index: usize) -> Square {
        G::square(index)
    }

    #[inline]
    fn next(&self, index: usize, step: Step) -> Option<usize> {
        G::next(&self.cells, index, step)
    }

    #[inline]
    fn piece_on(&self, index: usize) -> Option<Piece> {
        self.cells[index].piece()
    }
}
