//! What every question to a collection does before and after its own work.

use std::{io::Write, path::Path};

use pyo3::{exceptions::PyTypeError, prelude::*, types::PyDict};
use zobrist_db::{Collection, Output, OutputFile, Progress};
use zobrist_pgn::{GameFilter, MissingTags};

use crate::{
    errors::Failure,
    filter::{game_filter, resolve_names},
    reading::Watch,
};

pub type Report<'a> = &'a mut dyn FnMut(Progress<'_>) -> Result<(), Failure>;

/// The keyword arguments of a question: `errors`, `progress` and the filters.
pub struct Asking<'py> {
    pub py: Python<'py>,
    pub filter: GameFilter,
    pub watch: Watch,
}

impl<'py> Asking<'py> {
    pub fn new(
        py: Python<'py>,
        games: &Collection,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Self> {
        let options = options.map_or_else(|| Ok(PyDict::new(py)), |options| options.copy())?;
        let errors: String = options.call_method1("pop", ("errors", "warn"))?.extract()?;
        let progress: Option<Bound<'_, PyAny>> =
            options.call_method1("pop", ("progress", py.None()))?.extract()?;
        let watch = Watch::new(&errors, progress.as_ref(), games.bytes())?;
        Ok(Asking { py, filter: resolve_names(py, games, game_filter(Some(&options))?)?, watch })
    }

    /// For work that concerns all the games.
    pub fn without_filters(self) -> PyResult<Self> {
        match self.filter.is_empty() {
            true => Ok(self),
            false => Err(PyTypeError::new_err("this takes errors and progress, but no filters")),
        }
    }

    /// Does the work without the GIL.
    pub fn run<T: Send>(
        &mut self,
        work: impl FnOnce(&GameFilter, Report<'_>) -> Result<T, Failure> + Send,
    ) -> PyResult<T> {
        let Asking { py, filter, watch } = self;
        let answer = py.detach(|| work(filter, &mut |progress| watch.report(progress)))?;
        watch.finish(*py).map(|()| answer)
    }

    /// Warns of the games that the filter could not judge, and of a name that matched nobody.
    pub fn explain(&self, missing_tags: MissingTags) -> PyResult<()> {
        self.watch.explain_filter(self.py, &self.filter, missing_tags)
    }
}

/// Writes a file that appears whole or not at all, and is none of the inputs.
pub fn write_file<T>(
    path: &Path,
    inputs: &Collection,
    write: impl FnOnce(&mut OutputFile) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let output = Output::check(path)?;
    inputs.files().try_for_each(|input| output.spare(input))?;
    let mut file = output.create()?;
    let answer = write(&mut file)?;
    file.publish()?;
    Ok(answer)
}

pub fn write_pgn(file: &mut OutputFile, pgn: impl AsRef<[u8]>) -> Result<(), Failure> {
    Ok(file.write_all(pgn.as_ref())?)
}
