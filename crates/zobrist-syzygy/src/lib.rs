//! Exact results for endgames of up to seven pieces, from Syzygy tablebases.
//!
//! ```no_run
//! use zobrist::{Game, Position};
//! use zobrist_syzygy::{Tablebase, Wdl};
//!
//! let tables = Tablebase::open(["syzygy"])?.with_cache(16)?;
//! let position: Position = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1".parse()?;
//!
//! assert_eq!(tables.probe_wdl(&position)?, Wdl::Win);
//! assert_eq!(tables.probe_dtz(&position)?.plies(), 27);
//! for ranked in tables.rank_moves(&Game::from_position(position))? {
//!     println!("{} {}", position.san(ranked.mv()), ranked.verdict());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To learn | Call | Files | Counts |
//! | --- | --- | --- | --- |
//! | Who wins, in a search | [`Tablebase::probe_wdl`] | `.rtbw` | |
//! | How soon progress is forced | [`Tablebase::probe_dtz`] | both kinds | |
//! | Who wins, in a game | [`Tablebase::verdict`] | both kinds | the clock |
//! | What to play | [`Tablebase::rank_moves`], [`Tablebase::best_line`] | both kinds | the clock, repetition |
//!
//! A move *zeroes* the fifty-move clock if it captures or moves a pawn. Mate counts as zeroing too.
//!
//! A damaged file never causes a panic or a hang. Damage to its structure is a [`ProbeError`], but
//! a changed bit among its values may just give a wrong result, so verify downloads by checksum.
//!
//! Files are read as probes need them, through a cache of at most 128 MiB. One that shrinks while it
//! is in use gives a [`ProbeError`] too. [`Tablebase::from_bytes`] needs no files.

mod cache;
mod catalog;
mod error;
mod format;
mod material;
mod probe;
mod root;
mod score;
mod storage;
mod tablebase;

pub use error::{OpenError, ProbeError};
pub use material::TableName;
pub use root::RankedMove;
pub use score::{Dtz, Verdict, Wdl};
pub use tablebase::Tablebase;

/// The most pieces in any Syzygy table, kings included.
const MAX_PIECES: usize = 7;
