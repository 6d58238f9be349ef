//! Making books.

use std::path::PathBuf;

use pyo3::{exceptions::PyValueError, prelude::*, types::PyDict};
use zobrist::PolyglotKey;
use zobrist_book::{BookMaker, Entry, PolyglotMove, Rules, Tally};
use zobrist_db::Error;

use super::{
    asking::{Asking, write_file},
    memory_in_bytes,
};
use crate::{reading, values::Side};

/// Writes a Polyglot book of some games, and returns its number of entries. A book without any
/// raises ValueError, and leaves an earlier file as it was.
///
/// max_ply: Takes only so many plies from each game.
/// min_games: Keeps the moves that were played at least this often: 3, or with `variations` 1.
/// min_score: Keeps the moves that scored at least this percentage for their player.
/// only: Keeps the moves of one side, WHITE or BLACK.
/// uniform: Gives every move the weight 1, and not 2 for each win and 1 for each draw.
/// variations: Counts side lines too, as in a repertoire.
/// memory: The mebibytes to use before the disk. The rest is as for Collection.
#[pyfunction]
#[pyo3(signature = (
    source, path, *, max_ply=1024, min_games=None, min_score=0.0, only=None, uniform=false,
    variations=false, encoding=None, memory=None, threads=None, **options
))]
pub fn make_book(
    source: &Bound<'_, PyAny>,
    path: PathBuf,
    max_ply: usize,
    min_games: Option<u64>,
    min_score: f64,
    only: Option<Side>,
    uniform: bool,
    variations: bool,
    encoding: Option<&str>,
    memory: Option<usize>,
    threads: Option<usize>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<u64> {
    if !(0.0..=100.0).contains(&min_score) {
        return Err(PyValueError::new_err(format!(
            "min_score is a percentage from 0 to 100, not {min_score}"
        )));
    }
    let mut rules = if variations { Rules::for_variations() } else { Rules::new() };
    if let Some(least) = min_games {
        rules = rules.min_games(least);
    }
    let rules =
        rules.max_ply(max_ply).min_score(min_score).only(only.map(|side| side.0)).uniform(uniform);
    let threads = threads.unwrap_or(0);
    let games = reading::collection(source, encoding)?.threads(threads);
    Asking::new(source.py(), games, options)?.run(|games, filter| {
        write_file(&path, games, |file| {
            let mut maker = BookMaker::new(rules).memory(memory_in_bytes(memory)).threads(threads);
            // The system's temporary folder is often in memory.
            if let Some(folder) = file.target().and_then(|path| path.parent()) {
                maker = maker.temp_dir(folder);
            }
            let read = games.count_moves(&mut maker, filter, variations)?;
            match (maker.write(file)?.entries, read.games) {
                (0, 0) => Err(empty("there are no games that pass the filters")),
                (0, _) => Err(empty("no move qualifies; with few games, try min_games=1")),
                (entries, _) => Ok(entries),
            }
        })
    })
}

fn empty(cause: &str) -> Error {
    Error::stopped(PyValueError::new_err(format!("the book would be empty: {cause}")))
}

/// The bytes of a book's entries, from the (key, move, count, score) of whole positions in order.
#[pyfunction]
pub fn book_entries(
    tallies: Vec<(i64, u16, u64, u64)>,
    min_games: u64,
    min_score: f64,
    uniform: bool,
) -> Vec<u8> {
    let rules = Rules::new().min_games(min_games).min_score(min_score).uniform(uniform);
    let tally = |&(_, mv, count, score)| Tally { mv: PolyglotMove::from_bits(mv), count, score };
    let entries = tallies.chunk_by(|a, b| a.0 == b.0).flat_map(|position| {
        let key = PolyglotKey::from_bits(position[0].0.cast_unsigned());
        rules.entries(key, position.iter().map(tally))
    });
    entries.flat_map(Entry::to_bytes).collect()
}
