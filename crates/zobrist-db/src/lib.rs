//! Finds a chess position in game collections, whatever move order reached it.
//!
//! ```
//! use zobrist::Position;
//! use zobrist_db::Query;
//! use zobrist_pgn::{Input, ReadError, Reader, parse_line};
//!
//! let games = Input::from_bytes("games", "1. d4 d5 2. Nf3 Nf6 1-0\n1. Nf3 d5 2. d4 c5 0-1");
//! let line = parse_line(Position::START, "1. d4 d5 2. Nf3")?;
//!
//! let found = Query::new(*line.position()).explore_pgn(Reader::new([games]), |_| Ok::<_, ReadError>(()))?;
//! assert_eq!((found.results().games(), found.moves().len(), found.move_orders().len()), (2, 2, 2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Ask any mix of PGN files, folders and indexes | [`Collection`] |
//! | List, sort or export games, or replay them all | [`Search`], [`Collection::replay`] |
//! | Find games by a [`Pattern`] of pieces, material or moves | [`Search::pattern`] |
//! | Build an index, on disk or in memory | [`IndexWriter`], [`Index::from_pgn`] |
//! | Take games out of an index | [`Removal`], [`IndexWriter::remove`] |
//! | Find copies of a game, or the spellings of a name | [`Collection::duplicates`], [`Collection::players`] |
//! | Check a repertoire against games, or find where games leave the known ones | [`Repertoire`], [`Collection::novelties`] |
//! | Ask about the games of a variant | [`Query::reaching`], [`Collection::variants`] |
//! | Ask one index | [`Index::explore`], [`Index::find_games`], [`Index::game`] |
//! | Ask a [`Reader`](zobrist_pgn::Reader) of your own | [`Query::explore_pgn`], [`Query::find_in`], [`Explorer`] |
//! | Make an opening book | [`Collection::count_moves`] |
//! | Write a file without destroying an input | [`Output`] |
//! | Count the collisions of shortened keys | [`CollisionCounter`] |

mod book;
mod build;
mod collection;
mod collector;
mod collisions;
mod duplicates;
mod either;
mod exploration;
mod explorer;
mod format;
mod goal;
mod history;
mod index;
mod move_orders;
mod novelty;
mod opening;
mod opening_list;
mod output;
mod parallel;
mod performance;
mod players;
mod position_set;
mod query;
mod ranking;
mod repertoire;
mod same_game;
mod tally;
mod target;
mod variant_target;
mod variations;
mod votes;

pub use collection::{Collection, Matches, Progress, ReplayedGame, Search};
pub use collisions::{CollisionCounter, Collisions};
pub use duplicates::{Duplicate, Duplicates, Likeness};
pub use either::Searchable;
pub use exploration::{Exploration, FoundGame, MoveOrder, MoveStats, Ratings, Results};
pub use explorer::Explorer;
pub use history::MonthStats;
pub use index::{Added, Index, IndexError, IndexWriter, Removal, StoredGame, Task, Work};
pub use novelty::{Novelties, Novelty};
pub use opening::Opening;
pub use output::{Output, OutputFile};
pub use players::Player;
pub use query::Query;
pub use repertoire::{
    Comparison, Departure, Gap, Gaps, Habit, Junction, LeftBy, Outline, Repertoire,
};
pub use target::Matching;
pub use zobrist_query::{Pattern, PatternError};
