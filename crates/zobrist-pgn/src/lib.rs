//! Reads PGN as people really save it, on every core and in bounded memory, and writes it back.
//!
//! ```
//! use zobrist_pgn::{Input, Reader};
//!
//! let pgn = "[White \"Légal\"]\n\n1. e4 e5 2. ♘f3 d6 1-0\n\n1. e4 e5 2. Ke3 *";
//! let mut games = Reader::new([Input::from_bytes("club.pgn", pgn)]).games();
//!
//! let first = games.next().unwrap()?;
//! assert_eq!(first.tags().get("White"), Some("Légal"));
//! assert_eq!(first.game().moves().len(), 4);
//!
//! let second = games.next().unwrap().unwrap_err();
//! assert!(second.to_string().starts_with("club.pgn:5: game 2: illegal move \"Ke3\""));
//! # Ok::<(), zobrist_pgn::ReadError>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Read files, archives, folders or standard input | [`Input`], [`Reader::games`] |
//! | Replay games on every core | [`Reader::run`] |
//! | See comments, glyphs, clocks and variations | [`Record::tree`] |
//! | Read the clocks and evaluations of many games | [`MainLineNotes`] |
//! | Find, promote or delete a variation | [`NodePath`] |
//! | Read tags without replaying moves | [`Reader::headers`] |
//! | Read crazyhouse or another variant | [`Reader::variant`] |
//! | Take one game off a text, even a bad one | [`RawGame`] |
//! | Write PGN | [`GameTree::to_pgn`], or [`PgnWriter`] to leave parts out |
//! | Read one line of moves | [`parse_line`] |
//!
//! # Features
//!
//! - `io` (default): files, folders, archives and threads. Without it, the crate reads bytes and
//!   streams on the calling thread, and builds for WebAssembly.
//! - `serde`: [`Evaluation`] serializes.

#![forbid(unsafe_code)]

mod bare;
mod comment;
mod encoding;
mod error;
mod glyph;
mod input;
mod lexer;
mod limits;
mod parser;
mod plain;
mod reader;
mod record;
mod retag;
mod strict;
mod tag_values;
mod tags;
mod tree;
mod variant;
mod warning;
mod writer;

pub use error::{GameError, GameErrorKind, ReadError, SkippedGame};
pub use input::{Encoding, Input, Lines, Texts};
#[cfg(fuzzing)]
pub use parser::agreement::assert_paths_agree;
pub use parser::{RawGame, parse_line, parse_record, parse_records, parse_tree};
pub use reader::{Batch, Games, Header, Reader, Summary};
pub use record::Record;
pub use tag_values::{
    Date, Eco, EcoRange, GameResult, ParseValueError, Round, Speed, TimeControl, TimeOfDay,
};
pub use tags::Tags;
pub use tree::{
    DeepEvaluation, Evaluation, GameTree, Line, MainLineNotes, MoveNotes, Node, NodePath,
};
pub use warning::Warning;
pub use writer::{Notation, PgnWriter, Strip};
