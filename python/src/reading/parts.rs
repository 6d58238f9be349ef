//! Parts of files, for the tasks of Spark.

use std::path::PathBuf;

use pyo3::prelude::*;
use zobrist_db::Collection;
use zobrist_pgn::Input;

use crate::errors::Raise;

/// A run of whole games in a file, which is a source of games.
#[pyclass(module = "zobrist._native", frozen)]
pub struct FilePart(PathBuf, u64, u64);

#[pymethods]
impl FilePart {
    #[new]
    fn new(path: PathBuf, start: u64, end: u64) -> FilePart {
        FilePart(path, start, end)
    }
}

impl FilePart {
    pub fn add_to(&self, games: &mut Collection) {
        let (path, bytes) = (self.0.clone(), self.1..self.2);
        games.add_with(move || Input::from_part(&path, bytes.clone()));
    }
}

/// The PGN files that some paths stand for.
#[pyfunction]
pub fn pgn_files(py: Python<'_>, paths: Vec<PathBuf>) -> PyResult<Vec<PathBuf>> {
    let inputs = py.detach(|| Collection::open(paths)?.inputs()).map_err(Raise::raise)?;
    Ok(inputs.iter().filter_map(|input| input.path().map(PathBuf::from)).collect())
}

/// The (start, end) of each FilePart of about so many bytes.
#[pyfunction]
pub fn split_file(py: Python<'_>, path: PathBuf, bytes: u64) -> PyResult<Vec<(u64, u64)>> {
    let parts = py.detach(|| Input::split(path, bytes)).map_err(Raise::raise)?;
    Ok(parts.into_iter().map(|part| (part.start, part.end)).collect())
}
