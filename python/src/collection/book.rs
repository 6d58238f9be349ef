//! `Book`, and the last step of making one.

use std::{
    hash::{BuildHasher, RandomState},
    path::PathBuf,
};

use pyo3::prelude::*;
use zobrist::PolyglotKey;
use zobrist_book::{Book, Entry, PolyglotMove, Rules, Tally};

use crate::{errors::Raise, moves::PyMove, values, view::PositionView};

/// A Polyglot opening book. It gives legal moves only, whatever the file holds.
///
/// A large file is read as look-ups need it, so replace it by renaming while the book is open.
/// Raises OSError or DamagedFileError.
#[pyclass(name = "Book", module = "zobrist", frozen)]
pub struct PyBook(Book);

#[pymethods]
impl PyBook {
    #[new]
    fn new(path: PathBuf) -> PyResult<PyBook> {
        Book::open(path).map(PyBook).map_err(Raise::raise)
    }

    /// The entries for a Position or a Game, heaviest first.
    #[pyo3(signature = (board, *, minimum_weight=1))]
    fn find_all<'py>(
        &self,
        board: PyRef<'py, PositionView>,
        minimum_weight: u32,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let found = self.0.moves(&board.position).into_iter();
        found
            .filter(|entry| u32::from(entry.weight) >= minimum_weight)
            .map(|entry| (board.export(entry.mv), entry.weight, entry.learn))
            .map(|fields| values::record(board.py(), "BookEntry", fields))
            .collect()
    }

    /// The heaviest move, or None.
    fn best_move(&self, board: PyRef<'_, PositionView>) -> Option<PyMove> {
        self.0.best_move(&board.position).map(|mv| board.export(mv))
    }

    /// A move chosen in proportion to its weight, or None. With a seed, the choice depends only on
    /// the book, the position and the seed.
    #[pyo3(signature = (board, *, seed=None))]
    fn random_move(&self, board: PyRef<'_, PositionView>, seed: Option<u64>) -> Option<PyMove> {
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        self.0.random_move(&board.position, seed).map(|mv| board.export(mv))
    }

    fn __len__(&self) -> usize {
        self.0.entries().len()
    }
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
