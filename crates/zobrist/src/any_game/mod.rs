//! Zobrist hashing for any game. Nothing here knows chess.
//!
//! Give each feature of a position a random number, and key the position by the XOR of the numbers
//! of its features. A move then changes the key by a few XORs, and the same XORs take it back.
//!
//! ```
//! use zobrist::any_game::{Key, Table};
//!
//! // Go has 361 points and two kinds of stone. The compiler works out the numbers.
//! static STONES: Table<361, 2> = Table::from_seed(1);
//! const WHITE_TO_MOVE: Key = Key::from_seed(2);
//!
//! let play = |points: [usize; 3]| {
//!     let mut key = Key::EMPTY;
//!     for (ply, point) in points.into_iter().enumerate() {
//!         key ^= STONES.key(point, ply % 2) ^ WHITE_TO_MOVE;
//!     }
//!     key
//! };
//! assert_eq!(play([60, 300, 72]), play([72, 300, 60]));
//! assert_ne!(play([60, 300, 72]), play([300, 60, 72]));
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Key the pieces on a board | [`Table`], [`Key`] |
//! | Key a hand, a pocket or a score | [`Counts`] |
//! | Treat turned and mirrored boards as one | [`Symmetries`], [`SymmetricKey`] |
//! | Find repetitions for certain | [`History`] |
//! | Remember positions in a search | `TranspositionTable`, which takes any [`Key`] |
//!
//! A seed gives the same numbers on every platform and in every version, so keys can be stored.
//! **Give each table and each lone key its own seed.** Equal seeds give equal numbers, which cancel.

mod history;
mod key;
mod symmetry;
mod table;

pub use history::History;
pub use key::{Key, splitmix64};
pub use symmetry::{SymmetricKey, Symmetries};
pub use table::{Counts, Table};
