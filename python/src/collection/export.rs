//! The library's answers as the records of `_records.py`.

use pyo3::{
    prelude::*,
    types::{IntoPyDict, PyDict},
};
use zobrist_db::{Exploration, FoundGame, MoveOrder, MoveStats, Opening, Results};
use zobrist_pgn::Tags;

use crate::{moves::PyMove, playable::Playable, position::PyPosition, values::record};

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;
pub type Objects<'py> = PyResult<Vec<Bound<'py, PyAny>>>;

/// Exports a list, which may be long enough for someone to press Ctrl-C.
pub fn each<'py, T>(
    py: Python<'py>,
    items: &[T],
    export: impl Fn(&T) -> Object<'py>,
) -> Objects<'py> {
    items.iter().map(|item| py.check_signals().and_then(|()| export(item))).collect()
}

pub fn results(py: Python<'_>, results: Results) -> Object<'_> {
    record(py, "Results", (results.white, results.draws, results.black, results.unfinished))
}

pub fn opening<'py>(
    py: Python<'py>,
    opening: Option<&Opening>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    opening.map(|opening| record(py, "Opening", (&opening.eco, &opening.name))).transpose()
}

pub fn tags<'py>(py: Python<'py>, tags: &Tags) -> PyResult<Bound<'py, PyDict>> {
    tags.iter().into_py_dict(py)
}

/// `asked` is the position that was asked about, for a game that does not bring its own.
pub fn game<'py, P: Playable>(py: Python<'py>, asked: &P, game: &FoundGame<P>) -> Object<'py> {
    let next_move =
        game.next_move.map(|mv| PyMove::from(game.position.as_ref().unwrap_or(asked).uci_move(mv)));
    let position = P::standard_positions(game.position.as_slice()).and_then(<[_]>::first);
    let position = position.map(|&position| PyPosition::create(py, position)).transpose()?;
    let fields =
        (game.id, tags(py, &game.tags)?, game.result.as_str(), game.ply, next_move, position);
    record(py, "FoundGame", fields)
}

pub fn exploration<'py, P: Playable>(
    py: Python<'py>,
    asked: &P,
    found: &Exploration<P>,
) -> Object<'py> {
    let move_stats = |stats: &MoveStats<P>| {
        let fields = (
            PyMove::from(asked.uci_move(stats.mv)),
            asked.san(stats.mv).to_string(),
            results(py, stats.results)?,
            stats.ratings.average(),
            opening(py, stats.opening.as_ref())?,
        );
        record(py, "MoveStats", fields)
    };
    let move_order = |order: &MoveOrder<P>| {
        record(py, "MoveOrder", (P::export_line(py, &order.line)?, order.games))
    };
    let fields = (
        results(py, found.results())?,
        opening(py, found.opening())?,
        each(py, found.moves(), move_stats)?,
        each(py, found.move_orders(), move_order)?,
        each(py, found.top_games(), |found| game(py, asked, found))?,
        each(py, found.recent_games(), |found| game(py, asked, found))?,
    );
    record(py, "Exploration", fields)
}
