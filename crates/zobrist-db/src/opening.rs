//! The names of openings, and lists of them.

use std::fmt;

use zobrist::Position;
use zobrist_pgn::{Input, parse_line};

use crate::{IndexError, format::names::Names};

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

/// Reads lines of a code, a name and moves, with tabs between them. A line of headings may put them
/// in another order, among other columns.
pub(crate) fn read_list(input: Input) -> Result<Names, IndexError> {
    const HEADINGS: [&str; 3] = ["eco", "name", "pgn"];
    let name = input.name().to_owned();
    let (mut names, mut columns) = (Names::new(), [0, 1, 2]);
    for line in input.lines() {
        let (number, text) = line?;
        let fail = |reason| IndexError::OpeningList { input: name.clone(), line: number, reason };
        let cells: Vec<_> = text.split('\t').map(unquoted).collect();
        let find = |heading| cells.iter().position(|cell| cell.eq_ignore_ascii_case(heading));
        if let [Some(eco), Some(name), Some(moves)] = HEADINGS.map(find) {
            columns = [eco, name, moves];
            continue;
        }
        let cell = |column: usize| cells.get(column).filter(|cell| !cell.is_empty());
        let [Some(eco), Some(name), Some(moves)] = columns.map(cell) else {
            return Err(fail("expected a code, a name and moves, with tabs between them".into()));
        };
        let game = parse_line(Position::START, moves).map_err(|cause| fail(cause.to_string()))?;
        let opening = Opening { eco: eco.clone(), name: name.clone() };
        names.insert(game.position().canonical().pack(), opening);
    }
    if names.is_empty() {
        let reason = "the list names no opening".into();
        return Err(IndexError::OpeningList { input: name, line: 1, reason });
    }
    Ok(names)
}

/// A spreadsheet may put a cell in quotes, and then doubles those inside it.
fn unquoted(cell: &str) -> String {
    let inner = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.map_or_else(|| cell.trim().into(), |inner| inner.replace("\"\"", "\""))
}
