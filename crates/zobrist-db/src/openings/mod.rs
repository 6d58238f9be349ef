//! The names of openings.

pub(crate) mod list;
pub(crate) mod votes;

pub(crate) use votes::Votes;

use std::{collections::BTreeMap, fmt};

use serde::Serialize;
use zobrist::PackedPosition;

/// The name of a position. Either part may be empty, but not both.
///
/// ```
/// # use zobrist_db::{Collection, Position, Query, parse_line};
/// let pgn = r#"[ECO "B20"] [Opening "Sicilian"] 1. e4 c5 *"#;
/// let games = Collection::from_pgn("games", pgn);
/// let found = games.explore(&Query::reaching(&parse_line(Position::START, "1. e4 c5")?))?;
/// assert_eq!(found.opening().unwrap().to_string(), "B20 Sicilian");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings, such as `B20`.
    pub eco: String,
    /// Its name, such as `Sicilian Defense`.
    pub name: String,
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(format!("{} {}", self.eco, self.name).trim())
    }
}

/// Openings under their canonical positions.
pub(crate) type Names = BTreeMap<PackedPosition, Opening>;
