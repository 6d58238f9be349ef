//! `Index`

use std::path::PathBuf;

use pyo3::{
    exceptions::PyIndexError,
    prelude::*,
    types::{IntoPyDict, PyDict},
};
use zobrist::Position;
use zobrist_db::{
    Collection, FoundGame, Index, MoveOrder, MoveStats, Opening, Progress, Query, Results, Search,
};

use crate::{
    errors::{DamagedFileError, Failure, Raise},
    filter::game_filter,
    game::{PyGame, history},
    moves::PyMove,
    values::record,
    view::PositionView,
};

type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// A snapshot of an index that `zobrist index add` has made. Threads may share one.
///
/// Opening it and every query raise OSError or DamagedFileError if it cannot be read.
#[pyclass(name = "Index", module = "zobrist", frozen)]
pub struct PyIndex(Collection);

#[pymethods]
impl PyIndex {
    #[new]
    fn new(path: PathBuf) -> PyResult<PyIndex> {
        Index::open(path).map(|index| PyIndex(index.into())).map_err(Raise::raise)
    }

    /// What was played from a position, whatever move order reached it.
    ///
    /// The three numbers limit the lists of those names. The filters are those of read_games().
    #[pyo3(signature = (board, *, move_orders=5, top_games=5, recent_games=0, **filters))]
    fn explore<'py>(
        &self,
        board: &Bound<'py, PositionView>,
        move_orders: usize,
        top_games: usize,
        recent_games: usize,
        filters: Option<&Bound<'py, PyDict>>,
    ) -> Object<'py> {
        let (py, line) = (board.py(), history(board)?);
        let query = Query::after(&line).filter(game_filter(filters)?);
        let query = query.move_orders(move_orders).top_games(top_games).recent_games(recent_games);
        let found = py.detach(|| self.0.explore(&query, Progress::ignore)).map_err(Raise::raise)?;

        let export = Export { py, position: line.position() };
        let fields = (
            export.results(found.results())?,
            export.opening(found.opening())?,
            each(found.moves(), |stats| export.move_stats(stats))?,
            each(found.move_orders(), |order| export.move_order(order))?,
            each(found.top_games(), |game| export.game(game))?,
            each(found.recent_games(), |game| export.game(game))?,
        );
        record(py, "Exploration", fields)
    }

    /// The games that reach a position, in the order of their ids: the first `limit`, or all.
    #[pyo3(signature = (board, *, limit=None, **filters))]
    fn find_games<'py>(
        &self,
        board: &Bound<'py, PositionView>,
        limit: Option<u64>,
        filters: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (py, position) = (board.py(), board.try_borrow()?.position);
        let query = Query::new(position).filter(game_filter(filters)?);
        let search = Search::new(query).limit(limit.unwrap_or(u64::MAX)).stop_at_limit(true);
        let mut games = Vec::new();
        let keep = |game| {
            games.push(game);
            Ok(())
        };
        py.detach(|| self.0.find(&search, check_signals, keep)).map_err(|Failure(error)| error)?;

        let export = Export { py, position: &position };
        games.into_iter().map(|game| py.check_signals().and_then(|()| export.game(&game))).collect()
    }

    /// The game with this id as PGN, with its notes, or raises IndexError.
    fn pgn(&self, id: u64) -> PyResult<String> {
        let Some(game) = self.0.game(id).map_err(Raise::raise)? else {
            let games = self.__len__();
            return Err(PyIndexError::new_err(format!("no game {id} in an index of {games}")));
        };
        game.to_pgn().map_err(|cause| DamagedFileError::new_err(format!("game {id}: {cause}")))
    }

    fn __len__(&self) -> usize {
        self.0.games().unwrap_or_default() as usize
    }
}

fn check_signals(_: Progress<'_>) -> Result<(), Failure> {
    Python::attach(|py| py.check_signals()).map_err(Failure)
}

fn each<T, U>(items: &[T], export: impl Fn(&T) -> PyResult<U>) -> PyResult<Vec<U>> {
    items.iter().map(export).collect()
}

/// Turns the answers about one position into Python's records.
struct Export<'a, 'py> {
    py: Python<'py>,
    position: &'a Position,
}

impl<'py> Export<'_, 'py> {
    fn results(&self, results: Results) -> Object<'py> {
        record(
            self.py,
            "Results",
            (results.white, results.draws, results.black, results.unfinished),
        )
    }

    fn opening(&self, opening: Option<&Opening>) -> PyResult<Option<Bound<'py, PyAny>>> {
        opening.map(|opening| record(self.py, "Opening", (&opening.eco, &opening.name))).transpose()
    }

    fn move_stats(&self, stats: &MoveStats) -> Object<'py> {
        let fields = (
            PyMove::played_in(self.position, stats.mv),
            self.position.san(stats.mv).to_string(),
            self.results(stats.results)?,
            stats.ratings.average(),
            self.opening(stats.opening.as_ref())?,
        );
        record(self.py, "MoveStats", fields)
    }

    fn move_order(&self, order: &MoveOrder) -> Object<'py> {
        record(self.py, "MoveOrder", (PyGame::create(self.py, order.line.clone())?, order.games))
    }

    fn game(&self, game: &FoundGame) -> Object<'py> {
        let tags = game.tags.iter().into_py_dict(self.py)?;
        let next_move = game.next_move.map(|mv| PyMove::played_in(self.position, mv));
        record(self.py, "FoundGame", (game.id, tags, game.result.as_str(), game.ply, next_move))
    }
}
