//! Analyses games with any engine, keeps the results, and finds the mistakes in them.
//!
//! ```
//! use zobrist_analysis::{Analyser, Judgement, Limit, Mistakes, Store};
//! use zobrist_db::{Collection, GameFilter};
//! # let folder = tempfile::tempdir()?;
//!
//! let games = Collection::from_pgn("club.pgn", "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0");
//! let (mut store, all) = (Store::open(&folder)?, GameFilter::new());
//! let analyser = Analyser::new().limit(Limit::Depth(4));
//! assert_eq!(analyser.analyse(&games, &all, &mut store)?.searched, 7);
//! assert_eq!(analyser.analyse(&games, &all, &mut store)?.searched, 0);
//!
//! let found = Mistakes::find(&games, &all, &store)?;
//! let worst = found.worst()[0];
//! assert_eq!((worst.ply, worst.verdict.judgement), (5, Judgement::Blunder));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Search the positions of many games, and annotate them | [`Analyser`] |
//! | Look up a position, or import evaluations | [`Store`], [`Import`] |
//! | Judge moves, and make puzzles of the bad ones | [`Judgement`], [`Mistakes`], [`Analyser::puzzles`] |
//! | Search one position with any engine | [`EngineChoice`], [`Searcher`] |
//! | Speak UCI to an engine yourself | [`uci`] |

#![forbid(unsafe_code)]

mod analyser;
mod error;
mod judgement;
mod mistakes;
mod searcher;
mod store;
pub mod uci;

pub use analyser::{Analysed, Analyser, Progress, puzzles::Puzzle};
pub use error::Error;
pub use judgement::{Judgement, Verdict};
pub use mistakes::{
    GameName, Mistake, Mistakes, Repeated,
    rates::{CLOCK_BANDS, Phase, Rates},
    review::{ReviewedMove, review},
};
pub use searcher::{EngineChoice, Limit, ScoredLine, Searcher};
pub use store::{
    Analysis, Store,
    import::{BadLine, Import, Imported},
};
pub use zobrist_engine::Control;
pub use zobrist_pgn::Evaluation;
