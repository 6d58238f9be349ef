//! Reporting the progress of a long call, and letting Ctrl-C end it.

use std::{
    fmt::Display,
    sync::Arc,
    time::{Duration, Instant},
};

use pyo3::{exceptions::PyTypeError, prelude::*};
use zobrist_db::{Exclusion, GameFilter, MissingTags, Progress};
use zobrist_pgn::Warning;

use super::{BadGame, Skipped, skipped::OnError};

/// Taking the GIL can mean a wait of some milliseconds, so it is not done for every batch.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
const CALLBACK_INTERVAL: Duration = Duration::from_millis(200);

/// What the arguments `errors` and `progress` ask for, during one read. A clone shares its log.
#[derive(Clone)]
pub struct Watch {
    on_error: OnError,
    callback: Option<Arc<Py<PyAny>>>,
    total: Option<u64>,
    done: u64,
    skipped: Arc<Skipped>,
    last_signal_check: Option<Instant>,
    last_callback: Option<Instant>,
}

impl Watch {
    /// `total` is what the progress counts up to, if that is known.
    pub fn new(
        errors: &str,
        progress: Option<&Bound<'_, PyAny>>,
        total: Option<u64>,
    ) -> PyResult<Watch> {
        if progress.is_some_and(|callback| !callback.is_callable()) {
            return Err(PyTypeError::new_err("progress must be a function of (done, total)"));
        }
        Ok(Watch {
            on_error: OnError::parse(errors)?,
            callback: progress.map(|callback| Arc::new(callback.clone().unbind())),
            total,
            done: 0,
            skipped: Arc::default(),
            last_signal_check: None,
            last_callback: None,
        })
    }

    pub fn skipped(&self) -> &Skipped {
        &self.skipped
    }

    /// The observer of a question to a collection, which runs without the GIL.
    pub fn report(&mut self, progress: Progress<'_>) -> PyResult<()> {
        let has_news = !(progress.skipped.is_empty() && progress.warnings.is_empty());
        self.done = progress.bytes;
        if !(has_news || is_due(&mut self.last_signal_check, SIGNAL_INTERVAL)) {
            return Ok(());
        }
        let bad_games = progress.skipped.iter().map(BadGame::from);
        Python::attach(|py| self.tell(py, bad_games, progress.warnings, progress.bytes))
    }

    /// Passes on what has been met, looks for Ctrl-C, and calls the callback if it is time to.
    pub fn tell(
        &mut self,
        py: Python<'_>,
        bad_games: impl IntoIterator<Item = BadGame>,
        warnings: &[Warning],
        done: u64,
    ) -> PyResult<()> {
        for game in bad_games {
            self.skipped.report(py, game, self.on_error)?;
        }
        for warning in warnings {
            self.skipped.report_warning(py, warning, self.on_error)?;
        }
        self.done = done;
        py.check_signals()?;
        if is_due(&mut self.last_callback, CALLBACK_INTERVAL) { self.call_back(py) } else { Ok(()) }
    }

    /// Gives a `PgnWarning`, unless errors are to be ignored.
    pub fn warn(&self, py: Python<'_>, warning: &dyn Display) -> PyResult<()> {
        self.skipped.report_cause(py, warning, self.on_error)
    }

    /// Tells the callback that all is done.
    pub fn finish(&mut self, py: Python<'_>) -> PyResult<()> {
        self.done = self.total.unwrap_or(self.done);
        self.call_back(py)
    }

    /// Warns of why a filter may have dropped games: a name that is nearly right, or absent tags.
    pub fn explain_filter(
        &self,
        py: Python<'_>,
        filter: &GameFilter,
        missing: MissingTags,
    ) -> PyResult<()> {
        let names = filter.names_met().into_iter().filter_map(|met| {
            let near = met.left_out.iter().filter(|(_, reason)| *reason == Exclusion::Spelling);
            let (asked, near) = (&met.asked, Vec::from_iter(near.map(|(spelling, _)| &spelling.name)));
            if near.is_empty() {
                (!met.nearest.is_empty()).then(|| format!("no name matches {asked:?}; the nearest: {:?}", met.nearest))
            } else {
                Some(format!("{asked:?} left out {near:?}, which may be the same person; a list of names takes them all"))
            }
        });
        let mut causes = names.chain((!missing.is_empty()).then(|| missing.to_string()));
        causes.try_for_each(|cause| self.skipped.report_cause(py, &cause, self.on_error))
    }

    fn call_back(&self, py: Python<'_>) -> PyResult<()> {
        self.callback
            .as_ref()
            .map_or(Ok(()), |callback| callback.call1(py, (self.done, self.total)).map(drop))
    }
}

fn is_due(last: &mut Option<Instant>, interval: Duration) -> bool {
    let is_due = last.is_none_or(|last| last.elapsed() >= interval);
    if is_due {
        *last = Some(Instant::now());
    }
    is_due
}
