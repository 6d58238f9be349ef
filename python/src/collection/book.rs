//! `Book`

use std::{
    hash::{BuildHasher, RandomState},
    path::PathBuf,
};

use pyo3::{exceptions::PyIndexError, prelude::*};
use zobrist_book::Book;

use crate::{errors::Raise, line::position, moves::PyMove, values};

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

    /// The entries for a Position, a Game or a Board, heaviest first.
    #[pyo3(signature = (board, *, minimum_weight=1))]
    fn find_all<'py>(
        &self,
        board: &Bound<'py, PyAny>,
        minimum_weight: u32,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let position = position(board)?;
        (self.0.moves(&position).map_err(Raise::raise)?.into_iter())
            .filter(|entry| u32::from(entry.weight) >= minimum_weight)
            .map(|entry| (PyMove::played_in(&position, entry.mv), entry.weight, entry.learn))
            .map(|fields| values::record(board.py(), "BookEntry", fields))
            .collect()
    }

    /// The heaviest move, or None.
    fn best_move(&self, board: &Bound<'_, PyAny>) -> PyResult<Option<PyMove>> {
        let position = position(board)?;
        Ok(self
            .0
            .best_move(&position)
            .map_err(Raise::raise)?
            .map(|mv| PyMove::played_in(&position, mv)))
    }

    /// A move chosen in proportion to its weight, or None. With a seed, the choice depends only on
    /// the book, the position and the seed.
    #[pyo3(signature = (board, *, seed=None))]
    fn random_move(&self, board: &Bound<'_, PyAny>, seed: Option<u64>) -> PyResult<Option<PyMove>> {
        let (position, seed) =
            (position(board)?, seed.unwrap_or_else(|| RandomState::new().hash_one(0)));
        Ok(self
            .0
            .random_move(&position, seed)
            .map_err(Raise::raise)?
            .map(|mv| PyMove::played_in(&position, mv)))
    }

    /// The key, move, weight and learn value at a place in the file, for zobrist.polyglot.
    fn _entry(&self, index: usize) -> PyResult<(u64, u16, u16, u32)> {
        let Some(entry) = self.0.entry(index).map_err(Raise::raise)? else {
            return Err(PyIndexError::new_err(format!("the book has no entry {index}")));
        };
        Ok((entry.key.to_bits(), entry.mv.to_bits(), entry.weight, entry.learn))
    }

    fn __len__(&self) -> usize {
        self.0.entry_count()
    }
}
