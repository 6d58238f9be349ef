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
//! The `tuner` feature adds `Tuner`, which fits the evaluation's weights to the results of games. It
//! serves this crate's own `tune` example, and may change in any release.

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
