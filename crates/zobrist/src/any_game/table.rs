//! The numbers for pieces on a board and in a hand.

use core::array;

use super::{Key, SymmetricKey, Symmetries, key::SplitMix64};

/// A number for each of `KINDS` kinds of piece on each of `CELLS` cells. Both count from 0.
///
/// The words of [`splitmix64`](super::splitmix64) fill it cell by cell, and within a cell kind by
/// kind. With `WORDS` at 2, the numbers have 128 bits.
///
/// ```
/// use zobrist::any_game::Table;
///
/// // Shogi has 81 squares, and 14 kinds of piece for each side.
/// static BOARD: Table<81, 28> = Table::from_seed(1);
/// const PAWN: usize = 0;
///
/// let before = BOARD.key(56, PAWN);
/// let after = before ^ BOARD.key(56, PAWN) ^ BOARD.key(47, PAWN);
/// assert_eq!(after, BOARD.key(47, PAWN));
/// ```
#[derive(Clone, Debug)]
pub struct Table<const CELLS: usize, const KINDS: usize, const WORDS: usize = 1> {
    keys: [[Key<WORDS>; KINDS]; CELLS],
}

impl<const CELLS: usize, const KINDS: usize, const WORDS: usize> Table<CELLS, KINDS, WORDS> {
    /// The table of a seed, which no other table of the game may have. Keep it in a `static`.
    pub const fn from_seed(seed: u64) -> Self {
        let mut generator = SplitMix64(seed);
        let mut keys = [[Key::EMPTY; KINDS]; CELLS];
        let mut index = 0;
        while index < CELLS * KINDS {
            keys[index / KINDS][index % KINDS] = Key::from_words(generator.take());
            index += 1;
        }
        Table { keys }
    }

    /// The number for a kind of piece on a cell.
    ///
    /// # Panics
    ///
    /// If the cell or the kind is out of range.
    #[inline]
    pub const fn key(&self, cell: usize, kind: usize) -> Key<WORDS> {
        self.keys[cell][kind]
    }

    /// The numbers for a kind of piece on a cell, in every orientation of the board.
    ///
    /// # Panics
    ///
    /// If the cell or the kind is out of range.
    #[inline]
    pub fn symmetric_key<const N: usize>(
        &self,
        symmetries: &Symmetries<CELLS, N>,
        cell: usize,
        kind: usize,
    ) -> SymmetricKey<N, WORDS> {
        array::from_fn(|symmetry| self.key(symmetries.apply(symmetry, cell), kind)).into()
    }
}

/// A number for holding from 0 to `MAX` of each of `KINDS` kinds of thing, such as pieces in hand.
///
/// Two equal pieces would cancel under XOR, so each count has a number of its own. That of 0 is
/// [`Key::EMPTY`], and the others are those of the [`Table`] with the same seed and sizes.
///
/// ```
/// use zobrist::any_game::{Counts, Key};
///
/// // In shogi, each side may hold seven kinds of piece, and as many as 18 pawns.
/// static HANDS: Counts<14, 18> = Counts::from_seed(2);
/// const PAWN: usize = 0;
///
/// let mut key = Key::EMPTY;
/// key ^= HANDS.change(PAWN, 0, 1);
/// key ^= HANDS.change(PAWN, 1, 2);
/// assert_eq!(key, HANDS.key(PAWN, 2));
/// ```
#[derive(Clone, Debug)]
pub struct Counts<const KINDS: usize, const MAX: usize, const WORDS: usize = 1> {
    table: Table<KINDS, MAX, WORDS>,
}

impl<const KINDS: usize, const MAX: usize, const WORDS: usize> Counts<KINDS, MAX, WORDS> {
    /// The numbers of a seed, which no other table of the game may have. Keep them in a `static`.
    pub const fn from_seed(seed: u64) -> Self {
        Counts { table: Table::from_seed(seed) }
    }

    /// The number for holding exactly `count` of a kind.
    ///
    /// # Panics
    ///
    /// If the kind is out of range, or the count is above `MAX`.
    #[inline]
    pub const fn key(&self, kind: usize, count: usize) -> Key<WORDS> {
        assert!(kind < KINDS && count <= MAX, "the kind or the count is out of range");
        if count == 0 { Key::EMPTY } else { self.table.key(kind, count - 1) }
    }

    /// What to XOR into a key when the count of a kind changes.
    ///
    /// # Panics
    ///
    /// As for [`Counts::key`].
    #[inline]
    pub fn change(&self, kind: usize, from: usize, to: usize) -> Key<WORDS> {
        self.key(kind, from) ^ self.key(kind, to)
    }
}
