//! `Tablebase`

use std::path::PathBuf;

use pyo3::prelude::*;
use zobrist_syzygy::{RankedMove, Tablebase};

use crate::{
    errors::Raise,
    line::{history, position},
    moves::PyMove,
    values,
};

/// The Syzygy endgame tables in some directories. Threads may share one.
///
/// Answers are for the side to move. A probe raises MissingTableError if the tables do not cover the
/// position, and DamagedFileError or OSError if a file cannot be read.
#[pyclass(name = "Tablebase", module = "zobrist", frozen)]
pub struct PyTablebase(Tablebase);

#[pymethods]
impl PyTablebase {
    #[new]
    #[pyo3(signature = (directory, *more))]
    fn new(directory: PathBuf, more: Vec<PathBuf>) -> PyResult<PyTablebase> {
        Tablebase::open([directory].iter().chain(&more)).map(PyTablebase).map_err(Raise::raise)
    }

    /// The most pieces in any table that was found, kings included.
    #[getter]
    fn max_pieces(&self) -> u32 {
        self.0.max_pieces()
    }

    /// 2 for a win, 0 for a draw and -2 for a loss, as if the fifty-move clock stood at zero.
    /// 1 and -1 are a win and a loss that the fifty-move rule turns into a draw.
    fn probe_wdl(&self, py: Python<'_>, board: &Bound<'_, PyAny>) -> PyResult<i8> {
        let position = position(board)?;
        Ok(py.detach(|| self.0.probe_wdl(&position)).map_err(Raise::raise)? as i8)
    }

    /// The plies to the next capture, pawn move or mate with best play: positive for a win, negative
    /// for a loss, and 0 for a draw. The true distance may be one ply longer.
    fn probe_dtz(&self, py: Python<'_>, board: &Bound<'_, PyAny>) -> PyResult<i32> {
        let position = position(board)?;
        Ok(py.detach(|| self.0.probe_dtz(&position)).map_err(Raise::raise)?.plies())
    }

    /// Every legal move, best first, counting the fifty-move clock and a Game's repetitions.
    fn rank_moves<'py>(&self, board: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (py, game) = (board.py(), history(board)?);
        let export = |ranked: &RankedMove| {
            let mv = PyMove::played_in(game.position(), ranked.mv());
            let fields = (mv, ranked.verdict().to_string(), ranked.dtz().plies(), ranked.rank());
            values::record(py, "RankedMove", fields)
        };
        py.detach(|| self.0.rank_moves(&game)).map_err(Raise::raise)?.iter().map(export).collect()
    }
}
