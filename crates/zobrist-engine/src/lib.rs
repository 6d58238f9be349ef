//! A chess engine on the public API of the [`zobrist`] crate: evaluation, search and UCI.
//!
//! ```
//! use zobrist::{Game, Position};
//! use zobrist_engine::{Engine, Limits, Score};
//!
//! let position: Position = "6k1/8/8/6K1/8/8/8/R7 w - - 0 1".parse()?;
//! let report = Engine::new(16)?.search(&Game::from_position(position), &Limits::new().mate(3));
//!
//! assert!(matches!(report.score(), Score::Mate(1..=3)));
//! println!("{}", position.san(report.best_move().unwrap()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Search a position | [`Engine`], [`Limits`], [`Clock`], [`Report`] |
//! | Stop or ponder | [`Control`] |
//! | Score a test suite | [`Problem`] |
//! | Talk to a chess GUI | [`uci`] |
//!
//! # How it works
//!
//! It is a principal-variation search in `search/`, whose threads share one table (Lazy SMP), over a
//! tapered evaluation in `eval/`. A key does not say how a position was reached, so three things need care.
//!
//! - **Mate distances** are stored from the position and not from the root, since it may next be met at
//!   another ply.
//! - **The fifty-move clock** is not in the key. From 50 plies on, the engine mixes it into the key's low
//!   bits, and it ignores a stored mate that would come too late. Mate on the hundredth ply wins.
//! - **Repetition** is tested before the table. One repetition inside the tree is a draw; a position from
//!   the game itself must occur for the third time. A score that rests on a repetition can still be stored
//!   and met by another path, as in most engines.
//!
//! # Fitting the weights
//!
//! The evaluation hands each feature that it finds to a `Tally`. The search's tally adds up weights and the
//! tuner's records the features, so a new term needs only a line in `eval/terms.rs` and the code that counts
//! it. This rewrites `eval/weights.rs`:
//!
//! ```sh
//! cargo run --release -p zobrist-engine --features tuner --example tune -- gnuchess.pgn.zst
//! ```
//!
//! The file is `book_1.02.pgn` from Debian's gnuchess-book source package: 145,716 public-domain master
//! games compiled by Stuart Cracraft and Simon Waters. The tuner takes their 5.9 million quiet positions,
//! and minimises the squared error of the predicted results with Adam. It starts from textbook piece values
//! and a fixed seed, so a second run writes the same file. No weight comes from another engine. The endgame
//! scale factors, the bonus for cornering a king and the search's margins are plain constants.
//!
//! The feature `tuner` serves only that example, and may change in any release.

#![forbid(unsafe_code)]

mod clock;
mod control;
mod engine;
mod eval;
mod limits;
mod problem;
mod report;
mod score;
mod search;
#[cfg(feature = "tuner")]
mod tuner;
pub mod uci;

pub use clock::Clock;
pub use control::Control;
pub use engine::Engine;
pub use limits::Limits;
pub use problem::{Problem, ProblemError};
pub use report::{Line, Report};
pub use score::Score;
#[cfg(feature = "tuner")]
#[doc(hidden)]
pub use tuner::Tuner;
