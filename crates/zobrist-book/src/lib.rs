//! Polyglot opening books: probe them, make them from games, merge, check and dump them.
//!
//! ```
//! use zobrist::{Color, Game, Position};
//! use zobrist_book::{Book, BookMaker, Rules};
//!
//! let e4 = Position::START.parse_move("e4")?;
//! let mut game = Game::new();
//! game.push(e4)?;
//!
//! let mut maker = BookMaker::new(Rules::new().min_games(1));
//! maker.add_game(&game, Some(Color::White))?;
//! let mut bytes = Vec::new();
//! maker.write(&mut bytes)?;
//!
//! let book = Book::from_bytes("mine", bytes)?;
//! assert_eq!(book.best_move(&Position::START)?, Some(e4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Play from a book | [`Book::open`], [`Book::from_bytes`], [`Book::moves`], [`Book::best_move`], [`Book::random_move`] |
//! | Make one from games | [`BookMaker`], [`Rules`] |
//! | Make one from counts that you add up yourself | [`Rules::tallies`], [`Rules::entries`] |
//! | Edit one | [`Book::entries`], [`Entry`], [`PolyglotMove`], [`write_entries`] |
//! | Join several | [`merge`] |
//! | Find damage | [`check_file`] |
//!
//! # Features
//!
//! - `pgn` (default): `MoveBatch` and `Book::to_tree`, which no engine needs.
//!   Without it the crate builds for WebAssembly, where [`Book::from_bytes`] needs no file, thread
//!   or clock.

mod book;
mod check;
#[cfg(feature = "pgn")]
mod dump;
mod entry;
mod error;
mod make;
mod merge;
mod storage;
mod walk;
mod write;

pub use book::{Book, BookMove};
pub use check::{Problem, Report, check_file};
pub use entry::{Entry, PolyglotMove};
pub use error::BookError;
#[cfg(feature = "pgn")]
pub use make::MoveBatch;
pub use make::{BookMaker, Rules, Tally};
pub use merge::{Overlap, merge};
pub use write::{BookSize, write_entries};
