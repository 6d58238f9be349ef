//! The names of openings, from a list or from the games' own tags.

use std::{collections::BTreeMap, fmt};

use foldhash::HashMap;
use zobrist::Position;
use zobrist_pgn::{Input, parse_line};

use crate::{IndexError, format::names::Names};

/// The name of a position. Either part may be empty, but not both.
///
/// See [`IndexWriter::add_openings`](crate::IndexWriter::add_openings) for an example.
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

/// How many games carry each pair of `ECO` and `Opening` tags.
#[derive(Default)]
pub(crate) struct Votes {
    /// Under the code, a line feed and the name, so that counting a game allocates nothing.
    games: HashMap<String, u64>,
    key: String,
}

impl Votes {
    pub fn add(&mut self, eco: &str, name: &str, games: u64) {
        let [eco, name] = [eco, name].map(|tag| tag.trim().trim_start_matches('?'));
        if eco.is_empty() && name.is_empty() {
            return;
        }
        self.key.clear();
        self.key.extend([eco, "\n", name]);
        match self.games.get_mut(&self.key) {
            Some(count) => *count += games,
            None => drop(self.games.insert(self.key.clone(), games)),
        }
    }

    pub fn merge(&mut self, other: Votes) {
        other
            .games
            .into_iter()
            .for_each(|(key, games)| *self.games.entry(key).or_default() += games);
    }

    /// The opening that more than half of the tagged games agree on. Failing that, its family (the
    /// name up to a colon or comma) with the lowest code that it has; failing that, the code alone.
    pub fn winner(&self) -> Option<Opening> {
        let family = |name| str::split(name, [':', ',']).next().filter(|name| !name.is_empty());
        let (eco, name) = (self.majority(|eco, name| Some((eco, name))))
            .or_else(|| {
                let winner = self.majority(|_, name| family(name))?;
                let members = self.pairs().filter(|&(_, name, _)| family(name) == Some(winner));
                let codes = members.map(|(eco, ..)| eco).filter(|eco| !eco.is_empty());
                Some((codes.min().unwrap_or_default(), winner))
            })
            .or_else(|| self.majority(|eco, _| (!eco.is_empty()).then_some((eco, ""))))?;
        Some(Opening { eco: eco.into(), name: name.into() })
    }

    fn pairs(&self) -> impl Iterator<Item = (&str, &str, u64)> {
        self.games
            .iter()
            .filter_map(|(key, &games)| key.split_once('\n').map(|(eco, name)| (eco, name, games)))
    }

    fn majority<'a, K: Ord>(&'a self, side: impl Fn(&'a str, &'a str) -> Option<K>) -> Option<K> {
        let mut sides = BTreeMap::new();
        for (eco, name, games) in self.pairs() {
            *sides.entry(side(eco, name)).or_insert(0) += games;
        }
        let total: u64 = sides.values().sum();
        sides.into_iter().find(|&(_, games)| 2 * games > total)?.0
    }
}
