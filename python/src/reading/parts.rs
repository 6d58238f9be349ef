//! Parts of files, for the tasks of Spark.

use std::{ops::Range, path::PathBuf};

use pyo3::prelude::*;
use zobrist_db::Collection;
use zobrist_pgn::Input;

use crate::errors::Raise;

/// A run of whole games in a file, which is a source of games.
#[pyclass(module = "zobrist._native", frozen)]
pub struct FilePart {
    path: PathBuf,
    bytes: Range<u64>,
    is_optional: bool,
}

#[pymethods]
impl FilePart {
    #[new]
    fn new(path: PathBuf, start: u64, end: u64, is_optional: bool) -> FilePart {
        FilePart { path, bytes: start..end, is_optional }
    }
}

impl FilePart {
    pub fn add_to(&self, games: &mut Collection) {
        let (path, bytes, is_optional) = (self.path.clone(), self.bytes.clone(), self.is_optional);
        games.add_with(move || Input::from_part(&path, bytes.clone()).optional(is_optional));
    }
}

/// The files that some paths stand for, each with whether it may turn out to hold no PGN.
#[pyfunction]
pub fn pgn_files(py: Python<'_>, paths: Vec<PathBuf>) -> PyResult<Vec<(PathBuf, bool)>> {
    let inputs = py.detach(|| Collection::open(paths)?.inputs()).map_err(Raise::raise)?;
    Ok(inputs
        .iter()
        .filter_map(|input| Some((input.path()?.into(), input.is_optional())))
        .collect())
}

/// The (start, end) of each FilePart of about so many bytes.
#[pyfunction]
pub fn split_file(py: Python<'_>, path: PathBuf, bytes: u64) -> PyResult<Vec<(u64, u64)>> {
    let parts = py.detach(|| Input::split(path, bytes)).map_err(Raise::raise)?;
    Ok(parts.into_iter().map(|part| (part.start, part.end)).collect())
}
