//! Hold a chess position, give it a Zobrist key, and recognise it when it comes again.
//!
//! ```
//! use zobrist::Position;
//!
//! let play = |line: &str| {
//!     line.split(' ').try_fold(Position::START, |position, text| {
//!         position.parse_move(text).map(|mv| position.play(mv))
//!     })
//! };
//! let first = play("d4 Nf6 c4 e6 Nf3 d5 Nc3")?;
//! let second = play("d4 Nf6 Nf3 e6 c4 d5 Nc3")?;
//!
//! assert_eq!(first.key(), second.key());
//! assert_eq!(first.key().to_string(), "872d3612c75f06df");
//! # Ok::<(), zobrist::MoveError>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Generate and play moves | [`Position`], [`Move`], [`MoveList`], [`MoveSet`] |
//! | Edit a position | [`Setup`] |
//! | Evaluate moves in an engine | [`PieceChanges`], [`PieceValues`], [`attacks`] |
//! | Key a position | [`Key`], [`PolyglotKey`], [`Key128`], [`PawnKey`], [`MaterialKey`] |
//! | Find repetitions and results | [`Game`] |
//! | Remember positions in a search | [`TranspositionTable`] |
//! | Read and write | [`FenParser`], [`Epd`], [`San`], [`Uci`], [`UciMove`], [`PackedPosition`], [`Diagram`], [`SvgBoard`] |
//! | Replay many games at once | [`replay_games`], [`PlainSan`] |
//! | Count moves in bulk | [`Perft`], [`count_legal_moves`] |
//! | Key another game, such as Go or shogi | [`any_game`] |
//!
//! The fastest code for the processor is chosen at run time; see [`cpu`].
//!
//! # Features
//!
//! - `std` (default): CPU detection, perft on several threads, huge pages for tables. Without it
//!   the crate needs only `alloc`. A target without 64-bit atomics has all but the table.
//! - `serde`: `Serialize` and `Deserialize` for positions, games, moves, squares, pieces and keys.
//!   Each reads back with all its keys, and with whether it is of Chess960.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

pub mod any_game;
pub mod attacks;
mod batch;
mod bitboard;
mod castling;
pub mod cpu;
mod diagram;
mod game;
mod keys;
mod moves;
mod notation;
mod packed;
mod perft;
mod piece;
mod position;
mod replay;
mod rules;
#[cfg(feature = "serde")]
mod serde_impls;
mod setup;
mod square;
mod svg;
#[cfg(target_has_atomic = "64")]
mod table;

pub use batch::count_legal_moves;
pub use bitboard::{Bitboard, Squares};
pub use castling::CastlingSide;
pub use diagram::Diagram;
pub use game::{DrawClaim, Game, Outcome};
pub use keys::{Key, Key128, KeyChange, KeyTerm, MaterialKey, ParseKeyError, PawnKey, PolyglotKey};
pub use moves::{Move, MoveList, MoveListIntoIter, MoveSet};
pub use notation::{
    DroppedRights, Epd, EpdOperation, Fen, FenError, FenParser, MoveError, MovePattern, San,
    SquarePattern, Uci, UciMove,
};
pub use packed::{PackedPosition, UnpackError};
pub use perft::{Perft, PerftCount, PerftMode, perft};
pub use piece::{Color, Piece, Role};
pub use position::{IllegalMoveError, PieceChanges, PieceValues, Position, Selection, Undo};
pub use replay::{PlainMove, PlainSan, replay_games};
pub use rules::Rules;
pub use setup::{Setup, SetupError};
pub use square::{File, ParseSquareError, Rank, Square};
pub use svg::SvgBoard;
#[cfg(target_has_atomic = "64")]
pub use table::{Payload, TableSizeError, TranspositionTable};
