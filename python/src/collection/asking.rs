//! What every question to a collection does before and after its own work.

use std::{
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use pyo3::{exceptions::PyTypeError, prelude::*, types::PyDict};
use zobrist_analysis::BadLine;
use zobrist_db::{Collection, Error, GameFilter, MissingTags};
use zobrist_output::{Output, OutputFile};

use crate::{
    errors::Raise,
    filter::{game_filter, resolve_names},
    reading::{BadGame, Watch},
};

/// A collection with the keyword arguments of a question: `errors`, `progress` and the filters.
pub struct Asking<'py> {
    pub py: Python<'py>,
    pub filter: GameFilter,
    games: Collection,
    watch: Arc<Mutex<Watch>>,
}

impl<'py> Asking<'py> {
    pub fn new(
        py: Python<'py>,
        games: Collection,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Self> {
        let options = options.map_or_else(|| Ok(PyDict::new(py)), |options| options.copy())?;
        let errors: String = options.call_method1("pop", ("errors", "warn"))?.extract()?;
        let progress: Option<Bound<'_, PyAny>> =
            options.call_method1("pop", ("progress", py.None()))?.extract()?;
        let watch = Arc::new(Mutex::new(Watch::new(&errors, progress.as_ref(), games.bytes())?));
        let (filter, observing) =
            (resolve_names(py, &games, game_filter(Some(&options))?)?, watch.clone());
        let games = games
            .observer(move |progress| lock(&observing).report(progress).map_err(Error::stopped));
        Ok(Asking { py, filter, games, watch })
    }

    /// For work that concerns all the games.
    pub fn without_filters(self) -> PyResult<Self> {
        if self.filter.is_empty() {
            Ok(self)
        } else {
            Err(PyTypeError::new_err("this takes errors and progress, but no filters"))
        }
    }

    /// Does the work without the GIL.
    pub fn run<T: Send>(
        &self,
        work: impl FnOnce(&Collection, &GameFilter) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let Asking { py, filter, games, watch } = self;
        let answer = py.detach(|| work(games, filter)).map_err(Raise::raise)?;
        lock(watch).finish(*py).map(|()| answer)
    }

    /// What tells the caller how far a dump of evaluations has been read, and of its bad lines.
    pub fn line_reporter(&self) -> impl Fn(u64, &[BadLine]) -> PyResult<()> + Sync + use<> {
        let watch = self.watch.clone();
        move |bytes, lines| {
            Python::attach(|py| lock(&watch).tell(py, lines.iter().map(BadGame::from), &[], bytes))
        }
    }

    pub fn warn(&self, warning: &str) -> PyResult<()> {
        lock(&self.watch).warn(self.py, &warning)
    }

    /// Warns of the games that the filter could not judge, and of a name that matched nobody.
    pub fn explain(&self, missing_tags: MissingTags) -> PyResult<()> {
        lock(&self.watch).explain_filter(self.py, &self.filter, missing_tags)
    }
}

fn lock(watch: &Mutex<Watch>) -> MutexGuard<'_, Watch> {
    watch.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes a file that appears whole or not at all, and is none of the inputs.
pub fn write_file<T>(
    path: &Path,
    inputs: &Collection,
    write: impl FnOnce(&mut OutputFile) -> Result<T, Error>,
) -> Result<T, Error> {
    let output = Output::check(path).map_err(Error::Output)?;
    inputs.files().try_for_each(|input| output.ensure_not_input(input)).map_err(Error::Output)?;
    let mut file = output.create().map_err(Error::Output)?;
    let answer = write(&mut file)?;
    file.publish().map_err(Error::Output)?;
    Ok(answer)
}
