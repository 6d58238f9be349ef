//! Choosing a board by name at run time.

use std::fmt;

use zobrist::{Move, PerftCount, Position};

use crate::{
    Board, BoardPerft, MagicBitboards, Mailbox0x88, Mailbox8x8, Mailbox10x12, Mailbox12x12,
    Mailbox16x16, PieceLists, RotatedBitboards,
};

/// A type of [`Board`], as a value. It displays as its name.
#[derive(Clone, Copy)]
pub struct Representation {
    name: &'static str,
    bytes: usize,
    table_bytes: usize,
    layout: fn(&Position) -> String,
    pub(crate) run: fn(&BoardPerft, &Position, u32) -> PerftCount,
    pub(crate) divide: fn(&BoardPerft, &Position, u32) -> Vec<(Move, PerftCount)>,
}

impl Representation {
    /// The tuned [`Position`], then the classic boards.
    pub const ALL: &[Representation] = &[
        Representation::of::<Position>(),
        Representation::of::<PieceLists>(),
        Representation::of::<Mailbox8x8>(),
        Representation::of::<Mailbox12x12>(),
        Representation::of::<Mailbox10x12>(),
        Representation::of::<Mailbox16x16>(),
        Representation::of::<Mailbox0x88>(),
        Representation::of::<RotatedBitboards>(),
        Representation::of::<MagicBitboards>(),
    ];

    /// Stands for `B`, which may be a board of your own.
    pub const fn of<B: Board>() -> Representation {
        Representation {
            name: B::NAME,
            bytes: size_of::<B>(),
            table_bytes: B::TABLE_BYTES,
            layout: |position| B::from_position(position).layout(),
            run: BoardPerft::run_on::<B>,
            divide: BoardPerft::divide_on::<B>,
        }
    }

    /// The one of [`Representation::ALL`] with this name.
    pub fn from_name(name: &str) -> Option<Representation> {
        Representation::ALL.iter().copied().find(|known| known.name == name)
    }

    /// The board's [`Board::NAME`].
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The size of one position, with its rights and its key.
    pub const fn bytes(&self) -> usize {
        self.bytes
    }

    /// The board's [`Board::TABLE_BYTES`].
    pub const fn table_bytes(&self) -> usize {
        self.table_bytes
    }

    /// Draws how the board stores `position`.
    pub fn layout(&self, position: &Position) -> String {
        (self.layout)(position)
    }
}

impl fmt::Display for Representation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Representation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Representation").field(&self.name).finish()
    }
}
