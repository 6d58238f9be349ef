//! A pattern language for chess games: pieces on squares, pawn structures, material and manoeuvres.
//!
//! ```
//! use zobrist::Game;
//! use zobrist_query::Pattern;
//!
//! let mut game = Game::new();
//! for text in "d4 d5 c4 e6 Nc3 c5 cxd5 exd5 dxc5".split(' ') {
//!     game.push_text(text)?;
//! }
//! let pattern: Pattern = "isolated P@d4".parse()?;
//! assert_eq!(pattern.matcher().find(&game), None);
//! assert_eq!(pattern.either_color().matcher().find(&game), Some(9));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Read a query, and explain a bad one | [`Pattern`], [`PatternError`] |
//! | Find the ply at which a game first matches | [`Matcher`] |
//!
//! The crate knows no files, threads or clock. `zobrist-db` runs a pattern over PGN and indexes, and
//! the project's `docs/find.md` describes the language.

mod error;
mod matcher;
mod parse;
mod pattern;
mod requirement;
mod syntax;
#[cfg(test)]
mod tests;

pub use error::PatternError;
pub use matcher::{Matcher, MoveFacts};
pub use pattern::Pattern;
pub use requirement::Requirement;
