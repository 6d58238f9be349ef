//! Finds a chess position in game collections, whatever move order reached it.
//!
//! ```
//! use zobrist_db::{Collection, Position, Query, parse_line};
//!
//! let games = Collection::from_pgn("games", "1. d4 d5 2. Nf3 Nf6 1-0\n1. Nf3 d5 2. d4 c5 0-1");
//! let found = games.explore(&Query::reaching(&parse_line(Position::START, "1. d4 d5 2. Nf3")?))?;
//! assert_eq!((found.results().games(), found.moves().len(), found.move_orders().len()), (2, 2, 2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Ask any mix of PGN files, folders and indexes | [`Collection`] |
//! | Choose games by player, rating, date, speed or result | [`GameFilter`], [`FilterOptions`] |
//! | List, sort or export games, or replay them all | [`Search`], [`Collection::replay`] |
//! | Find games by a [`Pattern`] of pieces, material or moves | [`Search::pattern`] |
//! | Strip, cut or split games as they are written | [`ExportOptions`], [`Collection::export_to`] |
//! | List the distinct positions, for a suite or a data set | [`Collection::positions`] |
//! | Show progress, hear of bad games, or cancel | [`Collection::observer`] |
//! | Build an index, on disk or in memory | [`IndexWriter`] |
//! | Remove or correct games of an index | [`Selection`], [`IndexWriter::remove`], [`IndexWriter::edit`] |
//! | Take back a change, or rescue a damaged index | [`IndexWriter::undo`], [`Index::salvage`] |
//! | Find copies of a game, or the spellings of a name | [`Collection::duplicates`], [`Collection::players`] |
//! | Prepare for an opponent | [`Collection::report`] |
//! | Check a repertoire against games, or find where games leave the known ones | [`Repertoire`], [`Collection::novelties`] |
//! | Ask about the games of a variant | [`Query::reaching`], [`Collection::variant`] |
//! | Make an opening book | [`Collection::count_moves`] |
//! | Count the collisions of shortened keys | [`Collection::collisions`] |
//!
//! The types of the other crates that these take and give are re-exported here.

// Each folder imports only those before it, which `tests/suite/layout.rs` checks.
mod filter;

mod openings;

mod search;

mod index;

mod collection;

mod reports;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use collection::{
    Collection, destination::Destination, progress::Progress, replay::Summary,
    replayed_game::ReplayedGame,
};
pub use filter::{
    GameFilter,
    class::RATING_BANDS,
    missing::MissingTags,
    names::{PlayerName, spellings::Spellings},
    names_met::{NamesMet, Spelling},
    options::{FilterError, FilterOptions},
    outcome::PlayerOutcome,
    people::{census::Player, evidence::Exclusion},
    sort::SortBy,
};
pub use index::{
    error::Error,
    read::{Index, salvage::Salvage, sources::Source, stored_game::StoredGame},
    work::{Task, Work},
    write::{IndexWriter, adding::Added, selection::Selection, tag_edit::TagEdit},
};
pub use openings::{Opening, list::OpeningListError};
pub use reports::{
    collisions::Collisions,
    dossier::{Report, ReportLine, YearScore},
    duplicates::{
        Duplicate, Duplicates, Likeness,
        suspects::{Difference, Suspect},
    },
    novelty::{Novelties, Novelty},
    positions::{CountedPosition, PositionQuery},
    repertoire::{
        Repertoire,
        compare::{Comparison, Departure, Habit, LeftBy},
        gaps::{Gap, Gaps},
        outline::{Junction, Outline},
    },
};
pub use search::{
    exploration::{Exploration, FoundGame, MoveOrder, MoveStats},
    export_options::{ExportOptions, SplitBy},
    history::MonthStats,
    listing::{Matches, Search},
    matcher::Matching,
    query::Query,
    results::{Ratings, Results},
    score::Score,
};
pub use zobrist::{Color, Game, Position};
pub use zobrist_pgn::{
    Date, EcoRange, Evaluation, GameResult, GameTree, Input, MainLineNotes, Notation, Speed, Strip,
    Tags, parse_line,
};
pub use zobrist_query::{Pattern, PatternError};
pub use zobrist_variants::{Variant, VariantMove, VariantPosition};

/// Locks a mutex even if a thread has panicked with it, since that panic reaches the caller anyway.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
