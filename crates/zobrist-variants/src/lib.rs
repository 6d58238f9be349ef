//! Standard chess and the seven variants of Lichess behind one position type, with incremental Zobrist keys.
//!
//! ```
//! use zobrist_variants::{Variant, VariantGame};
//!
//! let mut game = VariantGame::new(Variant::Crazyhouse);
//! for text in "e4 d5 exd5 Qxd5 P@e4".split(' ') {
//!     game.push_text(text)?;
//! }
//! let position = game.position();
//! assert_eq!(position.fen(), "rnb1kbnr/ppp1pppp/8/3q4/4P3/8/PPPP1PPP/RNBQKBNR[p] b KQkq - 1 3");
//! assert_eq!(position.key(), Variant::Crazyhouse.parse_fen(&position.fen())?.key());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Name a variant, and get a position of it | [`Variant`] |
//! | Generate, play, read and write moves | [`VariantPosition`], [`VariantMove`] |
//! | Find repetitions and results | [`VariantGame`], [`VariantOutcome`] |
//! | See what a key is made of | [`VariantKeyTerm`] |
//! | Count moves in bulk | [`VariantPerft`] |
//!
//! Squares, pieces, keys and the other small types are those of [`zobrist`].
//!
//! # Features
//!
//! - `std` (default): CPU detection, and perft on several threads. Without it the crate needs only
//!   `alloc`.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod board;
mod game;
mod generate;
mod keys;
mod move_list;
mod moves;
mod notation;
mod outcome;
mod perft;
mod position;
mod replay;
mod rules;
mod state;
mod variant;

pub use game::{VariantGame, to_standard};
pub use keys::VariantKeyTerm;
pub use move_list::VariantMoveList;
pub use moves::VariantMove;
pub use notation::VariantFenError;
pub use outcome::VariantOutcome;
pub use perft::VariantPerft;
pub use position::VariantPosition;
pub use replay::replay_game;
pub use state::VariantState;
pub use variant::{ParseVariantError, Variant};
