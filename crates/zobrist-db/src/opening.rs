//! The names of openings.

use std::fmt;

/// The name of a position. Either part may be empty, but not both.
///
/// ```
/// # use zobrist::Position;
/// # use zobrist_db::{Index, Query};
/// # use zobrist_pgn::{Input, Reader};
/// let pgn = r#"[ECO "B20"] [Opening "Sicilian"] 1. e4 c5 *"#;
/// let index = Index::from_pgn(Reader::new([Input::from_bytes("games", pgn)]))?;
/// let found = index.explore(&Query::after(&zobrist_pgn::parse_line(Position::START, "1. e4 c5")?))?;
/// assert_eq!(found.opening().unwrap().to_string(), "B20 Sicilian");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
