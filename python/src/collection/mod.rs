//! Books, indexes and the questions about a collection of games.

pub mod asking;
pub mod book;
mod editing;
mod export;
pub mod index;
mod listing;
pub mod making;
mod questions;
pub mod repertoire;

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use std::path::PathBuf;
use zobrist_db::{Collection, Input};

use crate::{errors::Raise, reading};

/// The bytes that sorting may hold, unless `memory` gives another number of mebibytes.
const MEMORY: usize = 1 << 30;

/// PGN and indexes, asked as one list of games whose ids count from 0. Threads may share one.
///
/// `source`, `encoding` and `threads` are as for read_games(), but Arrow data is not taken. PGN is
/// read afresh for each question. A question's options are the filters, `errors` and `progress` of
/// read_games(). `openings` is a list of opening names, or a folder of lists.
#[pyclass(name = "Collection", module = "zobrist", frozen, subclass)]
pub struct PyCollection(Mutex<Collection>);

impl PyCollection {
    /// The games as they are now. A question works on a copy, so that a change meanwhile does not disturb it.
    pub fn games(&self) -> PyResult<Collection> {
        let mut games = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(now) = games.refreshed().map_err(Raise::raise)? {
            *games = now;
        }
        Ok(games.clone())
    }
}

#[pymethods]
impl PyCollection {
    #[new]
    #[pyo3(signature = (source, *, encoding=None, threads=None, openings=None))]
    fn new(
        source: &Bound<'_, PyAny>,
        encoding: Option<&str>,
        threads: Option<usize>,
        openings: Option<PathBuf>,
    ) -> PyResult<Self> {
        let mut games = reading::collection(source, encoding)?.threads(threads.unwrap_or(0));
        for list in openings.map_or(Ok(Vec::new()), Input::find_lists).map_err(Raise::raise)? {
            let warning = games.add_openings(list).map_err(Raise::raise)?;
            warning.iter().try_for_each(|warning| reading::warn_of_file(source.py(), warning))?;
        }
        Ok(PyCollection(games.into()))
    }
}

pub fn memory_in_bytes(mebibytes: Option<usize>) -> usize {
    mebibytes.map_or(MEMORY, |mebibytes| mebibytes.saturating_mul(1 << 20))
}
