//! The library's answers as the records of `_records.py`.

use pyo3::{
    prelude::*,
    types::{IntoPyDict, PyDict},
};
use zobrist_db::{
    Exploration, FoundGame, MoveOrder, MoveStats, Opening, Results, Tags, VariantPosition,
};

use crate::{line::export_line, moves::PyMove, position::PyPosition, values::record};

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
pub fn game<'py>(py: Python<'py>, asked: &VariantPosition, game: &FoundGame) -> Object<'py> {
    let next_move =
        game.next_move.map(|mv| PyMove::from(game.position.as_ref().unwrap_or(asked).uci(mv)));
    let position = game.position.as_ref().and_then(VariantPosition::as_standard);
    let position = position.map(|&position| PyPosition::create(py, position)).transpose()?;
    let fields =
        (game.id, tags(py, &game.tags)?, game.result.as_str(), game.ply, next_move, position);
    record(py, "FoundGame", fields)
}

pub fn exploration<'py>(
    py: Python<'py>,
    asked: &VariantPosition,
    found: &Exploration,
) -> Object<'py> {
    let move_stats = |stats: &MoveStats| {
        let fields = (
            PyMove::from(asked.uci(stats.mv)),
            asked.san(stats.mv),
            results(py, stats.results)?,
            stats.ratings.average(),
            opening(py, stats.opening.as_ref())?,
        );
        record(py, "MoveStats", fields)
    };
    let move_order =
        |order: &MoveOrder| record(py, "MoveOrder", (export_line(py, &order.line)?, order.games));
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
