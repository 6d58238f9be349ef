//! `Store`

use std::path::{self, PathBuf};

use pyo3::{prelude::*, types::PyDict};
use zobrist::Position;
use zobrist_analysis::{Error, Evaluation, Store};
use zobrist_db::{Collection, Input};

use crate::{
    collection::{asking::Asking, memory_in_bytes},
    errors::Raise,
    line::position,
    moves::PyMove,
    values::record,
};

/// The evaluations that analyse() and the command have found or imported, by position.
///
/// Without a `path`, it is the folder that ZOBRIST_EVALS names, or else the one in the user's folder for data.
/// Each call sees the folder as it is then.
#[pyclass(name = "Store", module = "zobrist", frozen)]
pub struct PyStore {
    /// The folder.
    #[pyo3(get)]
    path: PathBuf,
}

/// A Store, its path, or None for the default one.
pub fn open_store(store: Option<&Bound<'_, PyAny>>) -> PyResult<Store> {
    match store.map(|store| store.cast::<PyStore>().map_err(|_| store)) {
        Some(Ok(store)) => store.get().open(),
        Some(Err(path)) => PyStore::new(Some(path.extract()?))?.open(),
        None => PyStore::new(None)?.open(),
    }
}

/// A `PovScore` for White.
pub fn export_score(py: Python<'_>, evaluation: Evaluation) -> PyResult<Bound<'_, PyAny>> {
    let (class, number) = match evaluation {
        Evaluation::Centipawns(centipawns) => ("Cp", centipawns),
        Evaluation::Mate(moves) => ("Mate", moves),
    };
    let module = py.import("zobrist.engine")?;
    module.call_method1("PovScore", (module.call_method1(class, (number,))?, true))
}

pub fn export_line(position: &Position, moves: &[zobrist::Move]) -> Vec<PyMove> {
    // Only the way of writing castling depends on the position, and that holds for a whole line.
    moves.iter().map(|&mv| PyMove::played_in(position, mv)).collect()
}

impl PyStore {
    fn open(&self) -> PyResult<Store> {
        Store::open(&self.path).map_err(Raise::raise)
    }
}

#[pymethods]
impl PyStore {
    #[new]
    #[pyo3(signature = (path=None))]
    fn new(path: Option<PathBuf>) -> PyResult<PyStore> {
        Ok(PyStore {
            path: path::absolute(
                path.map_or_else(Store::default_folder, Ok).map_err(Raise::raise)?,
            )?,
        })
    }

    /// The deepest result for a Position, a Game or a Board, or None.
    fn probe<'py>(&self, board: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (py, position) = (board.py(), position(board)?);
        let Some(found) = self.open()?.probe(&position).map_err(Raise::raise)? else {
            return Ok(None);
        };
        let fields = (
            export_score(py, found.evaluation)?,
            export_line(&position, &found.line),
            found.depth,
            found.nodes,
            found.engine,
        );
        record(py, "StoredAnalysis", fields).map(Some)
    }

    /// Imports a file of Lichess's dump, or PGN whose evaluations have a depth, whole or not at all.
    ///
    /// `memory` is the mebibytes to use before the disk. `errors` is as for read_games(), and counts bad lines too.
    #[pyo3(signature = (path, *, memory=None, threads=None, **options))]
    fn add<'py>(
        &self,
        py: Python<'py>,
        path: PathBuf,
        memory: Option<usize>,
        threads: Option<usize>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (mut store, threads) = (self.open()?, threads.unwrap_or(0));
        let asking =
            Asking::new(py, Collection::new().threads(threads), options)?.without_filters()?;
        let report = asking.line_reporter();
        let done = asking.run(|settings, _| {
            let mut add = || {
                let mut import = store.import(memory_in_bytes(memory), threads)?;
                if path.is_dir() {
                    import.add_games(&settings.with_games_of(&Collection::open([&path])?))?;
                } else {
                    import.add(Input::from_path(&path), settings, &mut |bytes, bad| {
                        report(bytes, bad).map_err(Error::stopped)
                    })?;
                }
                import.commit()
            };
            add().map_err(|error| zobrist_db::Error::stopped(error.raise()))
        })?;
        record(py, "Imported", (done.added, done.known, done.skipped))
    }

    /// Writes a damaged store anew, from all that can still be read.
    fn repair(&self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| Store::repair(&self.path)).map(drop).map_err(Raise::raise)
    }

    fn __len__(&self) -> PyResult<usize> {
        Ok(self.open()?.positions() as usize)
    }
}
