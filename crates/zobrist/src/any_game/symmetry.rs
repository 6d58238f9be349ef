//! One key for all the orientations of a position.

use core::{
    array,
    ops::{BitXor, BitXorAssign},
};

use super::Key;

/// The `N` ways to turn or mirror a board of `CELLS` cells that leave the game the same. They are
/// numbered from 0, which changes nothing.
///
/// The ready ones take cells that are numbered row by row. The number of a symmetry then says what
/// it does, in this order, and each kind of board takes the first two, four or eight:
///
/// ```text
///            bit 0: mirror      bit 1: flip       bit 2: transpose
///  0 1 2         2 1 0             6 7 8               0 3 6
///  3 4 5         5 4 3             3 4 5               1 4 7
///  6 7 8         8 7 6             0 1 2               2 5 8
/// ```
///
/// ```
/// use zobrist::any_game::Symmetries;
///
/// static GO: Symmetries<361, 8> = Symmetries::square(19);
/// static CONNECT_FOUR: Symmetries<42, 2> = Symmetries::mirror(7);
///
/// assert_eq!(CONNECT_FOUR.apply(1, 0), 6);
/// assert_eq!(GO.undo(5, GO.apply(5, 72)), 72);
/// ```
#[derive(Clone, Debug)]
pub struct Symmetries<const CELLS: usize, const N: usize> {
    /// Where each symmetry takes each cell.
    images: [[usize; CELLS]; N],
    /// The symmetry that undoes each.
    inverses: [usize; N],
}

const MIRROR: usize = 1;
const FLIP: usize = 2;
const TRANSPOSE: usize = 4;

impl<const CELLS: usize> Symmetries<CELLS, 2> {
    /// Left and right may change places, as in Connect Four or shogi.
    ///
    /// # Panics
    ///
    /// If the cells do not make whole rows of this width.
    pub const fn mirror(width: usize) -> Self {
        Symmetries::of_grid(width)
    }
}

impl<const CELLS: usize> Symmetries<CELLS, 4> {
    /// Left and right may change places, and so may top and bottom.
    ///
    /// # Panics
    ///
    /// If the cells do not make whole rows of this width.
    pub const fn rectangle(width: usize) -> Self {
        Symmetries::of_grid(width)
    }
}

impl<const CELLS: usize> Symmetries<CELLS, 8> {
    /// Every rotation and reflection of a square, as in Go or Othello.
    ///
    /// # Panics
    ///
    /// If the cells do not make a square of this width.
    pub const fn square(width: usize) -> Self {
        assert!(width * width == CELLS, "the cells must make a square of this width");
        Symmetries::of_grid(width)
    }
}

impl<const CELLS: usize, const N: usize> Symmetries<CELLS, N> {
    /// The symmetries of any other board, where `images[symmetry][cell]` is the cell's new place.
    ///
    /// # Panics
    ///
    /// Unless they form a group: the first must change nothing, each must have its inverse among
    /// them, and any two in a row must equal a third. Without that, two orientations of a position
    /// could get different canonical keys. In a `static`, the compiler reports the fault.
    ///
    /// ```
    /// use zobrist::any_game::Symmetries;
    ///
    /// // A Hex board may only be given half a turn.
    /// static HEX: Symmetries<4, 2> = Symmetries::new([[0, 1, 2, 3], [3, 2, 1, 0]]);
    /// assert_eq!(HEX.apply(1, 1), 2);
    /// ```
    pub const fn new(images: [[usize; CELLS]; N]) -> Self {
        let mut cell = 0;
        while cell < CELLS {
            assert!(images[0][cell] == cell, "the first symmetry must change nothing");
            cell += 1;
        }
        let mut inverses = [0; N];
        let mut first = 0;
        while first < N {
            let (mut second, mut inverse) = (0, None);
            while second < N {
                let both = find_composition(&images, first, second);
                if both.expect("any two symmetries in a row must equal one of the list") == 0 {
                    inverse = Some(second);
                }
                second += 1;
            }
            inverses[first] = inverse.expect("each symmetry must have an inverse in the list");
            first += 1;
        }
        Symmetries { images, inverses }
    }

    const fn of_grid(width: usize) -> Self {
        assert!(width > 0 && CELLS.is_multiple_of(width), "the cells must make whole rows");
        let height = CELLS / width;
        let mut images = [[0; CELLS]; N];
        let mut index = 0;
        while index < N * CELLS {
            let (symmetry, cell) = (index / CELLS, index % CELLS);
            let (x, y) = (cell % width, cell / width);
            let x = if symmetry & MIRROR == 0 { x } else { width - 1 - x };
            let y = if symmetry & FLIP == 0 { y } else { height - 1 - y };
            let (x, y) = if symmetry & TRANSPOSE == 0 { (x, y) } else { (y, x) };
            images[symmetry][cell] = y * width + x;
            index += 1;
        }
        Symmetries::new(images)
    }

    /// Where a symmetry takes a cell.
    ///
    /// # Panics
    ///
    /// If the symmetry or the cell is out of range.
    #[inline]
    pub const fn apply(&self, symmetry: usize, cell: usize) -> usize {
        self.images[symmetry][cell]
    }

    /// The cell that a symmetry takes to this one.
    ///
    /// # Panics
    ///
    /// If the symmetry or the cell is out of range.
    #[inline]
    pub const fn undo(&self, symmetry: usize, cell: usize) -> usize {
        self.apply(self.inverses[symmetry], cell)
    }
}

/// The earliest symmetry that does what `first` and then `second` do.
const fn find_composition<const CELLS: usize, const N: usize>(
    images: &[[usize; CELLS]; N],
    first: usize,
    second: usize,
) -> Option<usize> {
    let mut candidate = 0;
    while candidate < N {
        let mut cell = 0;
        while cell < CELLS && images[candidate][cell] == images[second][images[first][cell]] {
            cell += 1;
        }
        if cell == CELLS {
            return Some(candidate);
        }
        candidate += 1;
    }
    None
}

/// A position's keys in all `N` orientations. A piece changes it by `N` XORs, and the least of the
/// keys is the same however the board is turned.
///
/// XOR it with a [`Table::symmetric_key`](super::Table::symmetric_key) for a piece, and with a plain
/// [`Key`] for what no symmetry changes, such as a hand or the side to move. Where a symmetry changes
/// more than cells, such as the colours, make the feature's numbers with `From<[Key; N]>`.
///
/// ```
/// use zobrist::any_game::{Symmetries, Table};
///
/// static MARKS: Table<9, 2> = Table::from_seed(1);
/// static SQUARE: Symmetries<9, 8> = Symmetries::square(3);
/// let board = |x, o| MARKS.symmetric_key(&SQUARE, x, 0) ^ MARKS.symmetric_key(&SQUARE, o, 1);
///
/// // X O .     . . X
/// // . . .     . . O
/// // . . .     . . .
/// let (left, right) = (board(0, 1), board(2, 5));
/// assert_eq!(left.canonical(), right.canonical());
/// assert_ne!(left.key(), right.key());
///
/// // A move is stored as it lies on the canonical board, and turned back when it is found.
/// let stored = SQUARE.apply(left.canonical_symmetry(), 3);
/// assert_eq!(SQUARE.undo(right.canonical_symmetry(), stored), 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymmetricKey<const N: usize, const WORDS: usize = 1>([Key<WORDS>; N]);

impl<const N: usize, const WORDS: usize> SymmetricKey<N, WORDS> {
    /// The keys of no features at all.
    pub const EMPTY: Self = SymmetricKey([Key::EMPTY; N]);

    /// The key of the position as it stands.
    #[inline]
    pub const fn key(&self) -> Key<WORDS> {
        self.0[0]
    }

    /// The key that every orientation of the position shares.
    #[inline]
    pub fn canonical(&self) -> Key<WORDS> {
        self.0.into_iter().fold(self.key(), Key::min)
    }

    /// The first symmetry that turns the position into the one whose key is the canonical key.
    #[inline]
    pub fn canonical_symmetry(&self) -> usize {
        (0..N).min_by_key(|&symmetry| self.0[symmetry]).unwrap_or(0)
    }
}

impl<const N: usize, const WORDS: usize> Default for SymmetricKey<N, WORDS> {
    fn default() -> Self {
        SymmetricKey::EMPTY
    }
}

/// From a key for each symmetry.
impl<const N: usize, const WORDS: usize> From<[Key<WORDS>; N]> for SymmetricKey<N, WORDS> {
    #[inline]
    fn from(keys: [Key<WORDS>; N]) -> Self {
        SymmetricKey(keys)
    }
}

/// From the number of a feature that no symmetry changes.
impl<const N: usize, const WORDS: usize> From<Key<WORDS>> for SymmetricKey<N, WORDS> {
    #[inline]
    fn from(key: Key<WORDS>) -> Self {
        SymmetricKey([key; N])
    }
}

impl<const N: usize, const WORDS: usize, T: Into<Self>> BitXor<T> for SymmetricKey<N, WORDS> {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: T) -> Self {
        let other: Self = other.into();
        SymmetricKey(array::from_fn(|symmetry| self.0[symmetry] ^ other.0[symmetry]))
    }
}

impl<const N: usize, const WORDS: usize, T: Into<Self>> BitXorAssign<T> for SymmetricKey<N, WORDS> {
    #[inline]
    fn bitxor_assign(&mut self, other: T) {
        *self = *self ^ other;
    }
}
