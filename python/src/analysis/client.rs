//! The client of UCI behind `zobrist.engine.SimpleEngine`.

use std::{
    collections::HashMap,
    ffi::OsString,
    path::PathBuf,
    process::{Command, Stdio},
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use pyo3::{exceptions::PyValueError, prelude::*, types::PyDict};
use zobrist::UciMove;
use zobrist_analysis::uci::{self, Event, Info, Score, Settings, UciEngine, UciOption, Watcher};

use crate::{
    errors::{EngineError, Raise},
    values::seconds,
};

/// An option's name, type, default, least and greatest number, and choices.
type OptionFields = (String, String, Option<String>, Option<i64>, Option<i64>, Vec<String>);

struct PyWatcher {
    log: Option<Py<PyAny>>,
    /// What Ctrl-C has raised.
    interrupt: Mutex<Option<PyErr>>,
}

impl Watcher for PyWatcher {
    fn is_cancelled(&self) -> bool {
        let interrupt = Python::try_attach(|py| py.check_signals().err()).flatten();
        interrupt.map(|error| self.interrupt.lock().map(|mut slot| *slot = Some(error))).is_some()
    }

    fn log(&self, is_sent: bool, line: &str) {
        if let Some(log) = &self.log {
            Python::try_attach(|py| drop(log.call1(py, (is_sent, line))));
        }
    }
}

impl PyWatcher {
    fn raise(&self, error: uci::EngineError) -> PyErr {
        self.interrupt.lock().ok().and_then(|mut slot| slot.take()).unwrap_or_else(|| error.raise())
    }
}

/// A running engine, with the methods of the library's `UciEngine`. Each waits without the GIL.
#[pyclass(module = "zobrist._native", frozen)]
pub struct UciClient {
    engine: Mutex<UciEngine>,
    watcher: Arc<PyWatcher>,
}

impl UciClient {
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut UciEngine) -> Result<T, uci::EngineError> + Send,
    ) -> PyResult<T> {
        let outcome =
            py.detach(|| work(&mut self.engine.lock().unwrap_or_else(PoisonError::into_inner)));
        outcome.map_err(|error| self.watcher.raise(error))
    }
}

fn duration(timeout: Option<f64>) -> PyResult<Duration> {
    let bad = |_| {
        PyValueError::new_err(format!("timeout is a number of seconds or None, not {timeout:?}"))
    };
    timeout.map_or(Ok(Duration::MAX), |seconds| Duration::try_from_secs_f64(seconds).map_err(bad))
}

#[pymethods]
impl UciClient {
    #[new]
    fn new(
        py: Python<'_>,
        words: Vec<PathBuf>,
        cwd: Option<PathBuf>,
        env: Option<HashMap<OsString, OsString>>,
        hides_stderr: bool,
        #[allow(unused_variables, reason = "only Windows has them")] creationflags: u32,
        setpgrp: bool,
        timeout: Option<f64>,
        log: Option<Py<PyAny>>,
    ) -> PyResult<UciClient> {
        let (program, arguments) =
            words.split_first().ok_or_else(|| PyValueError::new_err("the command is empty"))?;
        let mut command = Command::new(program);
        command.args(arguments).stderr(if hides_stderr { Stdio::null() } else { Stdio::inherit() });
        if let Some(folder) = cwd {
            command.current_dir(folder);
        }
        if let Some(variables) = env {
            command.env_clear().envs(variables);
        }
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, creationflags);
        let watcher = Arc::new(PyWatcher { log, interrupt: Mutex::new(None) });
        let settings = Settings {
            timeout: duration(timeout)?,
            has_own_group: setpgrp,
            watcher: watcher.clone(),
        };
        let engine = py
            .detach(|| UciEngine::start(&mut command, settings))
            .map_err(|error| watcher.raise(error))?;
        Ok(UciClient { engine: engine.into(), watcher })
    }

    fn id(&self, py: Python<'_>) -> PyResult<Vec<(String, String)>> {
        self.with(py, |engine| Ok(engine.id().to_vec()))
    }

    fn process_id(&self, py: Python<'_>) -> PyResult<u32> {
        self.with(py, |engine| Ok(engine.process_id()))
    }

    fn options(&self, py: Python<'_>) -> PyResult<Vec<OptionFields>> {
        let fields = |UciOption { name, kind, default, min, max, choices, .. }| {
            (name, kind, default, min, max, choices)
        };
        self.with(py, |engine| Ok(engine.options().iter().cloned().map(fields).collect()))
    }

    fn set_timeout(&self, py: Python<'_>, timeout: Option<f64>) -> PyResult<()> {
        let timeout = duration(timeout)?;
        self.with(py, |engine| {
            engine.settings.timeout = timeout;
            Ok(())
        })
    }

    fn set_option(&self, py: Python<'_>, name: &str, value: &str) -> PyResult<()> {
        self.with(py, |engine| engine.set_option(name, value))
    }

    fn ping(&self, py: Python<'_>) -> PyResult<()> {
        self.with(py, UciEngine::ping)
    }

    fn new_game(&self, py: Python<'_>) -> PyResult<()> {
        self.with(py, UciEngine::new_game)
    }

    fn go(&self, py: Python<'_>, position: &str, limits: &str) -> PyResult<()> {
        self.with(py, |engine| engine.go(position, limits))
    }

    fn send(&self, py: Python<'_>, line: &str) -> PyResult<()> {
        self.with(py, |engine| engine.send(line))
    }

    /// A dict for a line of info, a pair for the best move and its reply, or None if nothing has come for a moment.
    fn next_event<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        Ok(match self.with(py, UciEngine::next_event)? {
            Some(Event::Info(info)) => Some(export_info(py, &info)?.into_any()),
            Some(Event::BestMove { best, ponder }) => {
                Some((best, ponder).into_pyobject(py)?.into_any())
            }
            _ => None,
        })
    }

    /// Gives the exit code.
    fn end(&self, py: Python<'_>, politely: bool) -> PyResult<Option<i32>> {
        self.with(py, |engine| {
            if politely {
                engine.quit()
            } else {
                engine.kill()
            }
            Ok(engine.status().and_then(|status| status.code()))
        })
    }
}

/// The moves and the score are left for Python to read, which has the board.
fn export_info<'py>(py: Python<'py>, info: &Info) -> PyResult<Bound<'py, PyDict>> {
    let (fields, texts) = (PyDict::new(py), |moves: &[UciMove]| {
        Vec::from_iter(moves.iter().map(ToString::to_string))
    });
    info.counts.iter().try_for_each(|(name, count)| fields.set_item(name, count))?;
    let score = info.score.map(|score| match score {
        Score::Centipawns(centipawns) => (false, centipawns),
        Score::Mate(moves) => (true, moves),
    });
    fields.set_item("score", score)?;
    fields.set_item("lowerbound", (info.bound == uci::Bound::Lower).then_some(true))?;
    fields.set_item("upperbound", (info.bound == uci::Bound::Upper).then_some(true))?;
    fields.set_item("wdl", info.wdl)?;
    fields.set_item("time", info.time.map(seconds))?;
    fields.set_item("string", &info.string)?;
    fields.set_item("currmove", info.current_move.map(|mv| mv.to_string()))?;
    fields.set_item(
        "currline",
        info.current_line.as_ref().map(|(thread, line)| (thread, texts(line))),
    )?;
    for (name, moves) in [("pv", &info.pv), ("refutation", &info.refutation)] {
        fields.set_item(name, (!moves.is_empty()).then(|| texts(moves)))?;
    }
    Ok(fields)
}

/// A value as the engine spells it, or raises EngineError.
#[pyfunction]
pub fn check_option(fields: OptionFields, value: &str) -> PyResult<Option<String>> {
    let mut option = UciOption::default();
    (option.name, option.kind, option.default, option.min, option.max, option.choices) = fields;
    option.check(value).map_err(|reason| EngineError::new_err(format!("the engine {reason}")))
}
