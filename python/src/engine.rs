//! `Engine`

use std::{
    iter,
    path::PathBuf,
    sync::{
        Mutex,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use pyo3::{
    exceptions::{PyMemoryError, PyRuntimeError, PyValueError},
    prelude::*,
};
use zobrist::{Position, TableSizeError};
use zobrist_engine::{Control, Engine, Limits, Line, Report, Score};
use zobrist_syzygy::Tablebase;

use crate::{
    analysis::store::export_line, errors::Raise, line::history, position::any_move, values::record,
    view::PositionView,
};

/// How long a wait for the search lasts before Ctrl-C is looked for.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The engine. It keeps what it has learnt from one search to the next, and makes one at a time.
///
/// `hash` is the mebibytes of its transposition table, and `syzygy` a directory of endgame tables.
#[pyclass(name = "Engine", module = "zobrist", frozen)]
pub struct PyEngine(Mutex<Engine>);

#[pymethods]
impl PyEngine {
    #[new]
    #[pyo3(signature = (*, hash=64, threads=1, syzygy=None))]
    fn new(hash: usize, threads: usize, syzygy: Option<PathBuf>) -> PyResult<PyEngine> {
        if !(1..=Engine::MAX_THREADS).contains(&threads) {
            return Err(PyValueError::new_err(format!(
                "threads is 1 to {}, not {threads}",
                Engine::MAX_THREADS
            )));
        }
        let no_memory = |cause: TableSizeError| PyMemoryError::new_err(cause.to_string());
        let mut engine = Engine::new(hash).map_err(no_memory)?;
        engine.set_threads(threads).map_err(no_memory)?;
        engine.set_tablebase(
            syzygy.map(|folder| Tablebase::open([folder])).transpose().map_err(Raise::raise)?,
        );
        Ok(PyEngine(engine.into()))
    }

    /// Searches until the first limit is met: plies, nodes, seconds, or a mate in so many moves.
    ///
    /// `lines` is how many of the best moves get a line, and `moves` are the only ones to consider.
    /// `progress` is called with the Analysis of each depth. Without a limit, the search takes a second.
    #[pyo3(signature = (
        board, *, depth=None, nodes=None, time=None, mate=None, lines=1, moves=None, progress=None
    ))]
    fn search<'py>(
        &self,
        board: &Bound<'py, PyAny>,
        depth: Option<u32>,
        nodes: Option<u64>,
        time: Option<f64>,
        mate: Option<u32>,
        lines: usize,
        moves: Option<&Bound<'py, PyAny>>,
        progress: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, game) = (board.py(), history(board)?);
        let is_unlimited = (depth, nodes, time, mate) == (None, None, None, None);
        let time = time.or(is_unlimited.then_some(1.0)).map(|seconds| {
            Duration::try_from_secs_f64(seconds).map_err(|_| {
                PyValueError::new_err(format!("time is a number of seconds, not {seconds}"))
            })
        });
        let mut limits = Limits::new().lines(lines);
        if let Some(time) = time.transpose()? {
            limits = limits.time(time);
        }
        if let Some(depth) = depth {
            limits = limits.depth(depth);
        }
        if let Some(nodes) = nodes {
            limits = limits.nodes(nodes);
        }
        if let Some(moves) = mate {
            limits = limits.mate(moves);
        }
        if let Some(moves) = moves {
            let view = PositionView::of_game(&game);
            let moves =
                moves.try_iter()?.map(|mv| any_move(&view, &mv?)).collect::<PyResult<Vec<_>>>()?;
            if moves.is_empty() {
                return Err(PyValueError::new_err("moves is empty; None considers them all"));
            }
            limits = limits.moves(moves);
        }

        let (mut engine, control) = (self.engine()?, Control::new());
        let (engine, (sender, mut reports)) = (&mut *engine, mpsc::channel());
        thread::scope(|scope| {
            let search = scope.spawn(|| {
                let sender = sender;
                engine
                    .search_with(&game, &limits, &control, |report| _ = sender.send(report.clone()))
            });
            let mut follow = || loop {
                py.check_signals()?;
                let waiting = &mut reports;
                match (py.detach(move || waiting.recv_timeout(POLL_INTERVAL)), progress) {
                    (Ok(report), Some(progress)) => {
                        _ = progress.call1((analysis(py, game.position(), &report)?,))?
                    }
                    (Err(RecvTimeoutError::Disconnected), _) => return Ok(()),
                    _ => {}
                }
            };
            let followed: PyResult<()> = follow();
            control.stop();
            let report = py
                .detach(|| search.join())
                .map_err(|_| PyRuntimeError::new_err("the search has failed"))?;
            followed?;
            if let Some(error) = report.tablebase_error() {
                return Err(error.clone().raise());
            }
            analysis(py, game.position(), &report)
        })
    }

    /// Forgets the earlier searches.
    fn clear(&self) -> PyResult<()> {
        self.engine().map(|mut engine| engine.clear())
    }
}

impl PyEngine {
    fn engine(&self) -> PyResult<std::sync::MutexGuard<'_, Engine>> {
        self.0.try_lock().map_err(|_| {
            PyRuntimeError::new_err("the engine is searching; give each thread its own")
        })
    }
}

fn analysis<'py>(
    py: Python<'py>,
    start: &Position,
    report: &Report,
) -> PyResult<Bound<'py, PyAny>> {
    let export = |line: &Line| {
        let pv = export_line(start, line.moves());
        let (score, mate) = match line.score() {
            Score::Centipawns(score) => (Some(score), None),
            Score::Mate(moves) => (None, Some(moves)),
        };
        record(py, "AnalysisLine", (pv, score, mate))
    };
    let lines = iter::once(report.best_line()).chain(report.lines().iter().skip(1));
    let lines = lines.map(export).collect::<PyResult<Vec<_>>>()?;
    record(py, "Analysis", (lines, report.depth(), report.nodes(), report.elapsed().as_secs_f64()))
}
