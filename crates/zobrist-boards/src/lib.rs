//! The classic ways to hold a chess position, behind one [`Board`] trait, to read and to compare.
//!
//! ```
//! use zobrist::{PerftMode, Position};
//! use zobrist_boards::{Board, Mailbox0x88, RotatedBitboards, perft};
//!
//! let mut array = Mailbox0x88::from_position(&Position::START);
//! let mut bits = RotatedBitboards::from_position(&Position::START);
//!
//! assert_eq!(array.key(), bits.key());
//! assert_eq!(perft(&mut array, 3, PerftMode::Make), perft(&mut bits, 3, PerftMode::Make));
//! ```
//!
//! | Name | Type | Technique |
//! | --- | --- | --- |
//! | `bitboard` | [`Position`](zobrist::Position) | The tuned position of the `zobrist` crate |
//! | `piece-list` | [`PieceLists`] | Lists of pieces, and no board at all |
//! | `8x8` | [`Mailbox8x8`] | 64 cells, with explicit edge checks |
//! | `12x12` | [`Mailbox12x12`] | A border of sentinels instead of edge checks |
//! | `10x12` | [`Mailbox10x12`] | The same, with the side files shared |
//! | `16x16` | [`Mailbox16x16`] | Shift-and-mask coordinates and a difference table |
//! | `0x88` | [`Mailbox0x88`] | One AND as the edge check, and a difference table |
//! | `rotated` | [`RotatedBitboards`] | Rotated occupancies that index line tables |
//! | `magic` | [`MagicBitboards`] | Multiply-and-shift perfect hashing |
//!
//! [`Representation`] picks one by name at run time. All play Chess960, and all keep the same keys.

#![forbid(unsafe_code)]

mod bitboards;
mod board;
mod drawing;
mod mailbox;
mod perft;
mod piece_lists;
mod representation;
mod rules;
mod steps;
mod tuned;

pub use bitboards::{MagicBitboards, MagicFinder, RotatedBitboards};
pub use board::Board;
pub use mailbox::{Mailbox0x88, Mailbox8x8, Mailbox10x12, Mailbox12x12, Mailbox16x16};
pub use perft::{BoardPerft, perft};
pub use piece_lists::PieceLists;
pub use representation::Representation;
pub use rules::Undo;
