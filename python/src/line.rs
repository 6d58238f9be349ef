//! The argument of a look-up: a Position, a Game or a Board.

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::IntoPyDict,
};
use zobrist::{Game, Position};
use zobrist_variants::VariantPosition;

use crate::{board::BoardCore, game::PyGame, moves::PyMove, values, view::PositionView};

/// A position of any rules, with the moves that are known to have led to it.
pub fn line(board: &Bound<'_, PyAny>) -> PyResult<Game<VariantPosition>> {
    if let Ok(board) = board.cast::<BoardCore>() {
        board.get().line()
    } else if let Ok(game) = board.cast::<PyGame>() {
        Ok(game.try_borrow()?.game.convert())
    } else {
        position(board).map(|position| Game::from(VariantPosition::from(position)))
    }
}

pub fn history(board: &Bound<'_, PyAny>) -> PyResult<Game> {
    zobrist_variants::to_standard(&line(board)?).ok_or_else(standard_only)
}

/// A Game for standard chess, and a Board for a variant.
pub fn export_line<'py>(
    py: Python<'py>,
    line: &Game<VariantPosition>,
) -> PyResult<Bound<'py, PyAny>> {
    if let Some(game) = zobrist_variants::to_standard(line) {
        return PyGame::create(py, game).map(Bound::into_any);
    }
    let (start, variants) = (line.start(), py.import("zobrist.variant")?);
    let class = variants.call_method1("find_variant", (start.variant().name(),))?;
    let chess960 = [("chess960", start.is_chess960())].into_py_dict(py)?;
    let board = class.call((start.fen(),), Some(&chess960))?;
    for (position, &mv) in line.positions().iter().zip(line.moves()) {
        board.call_method1("push", (PyMove::from(position.uci(mv)),))?;
    }
    Ok(board)
}

pub fn position(board: &Bound<'_, PyAny>) -> PyResult<Position> {
    if let Ok(view) = board.cast::<PositionView>() {
        Ok(view.try_borrow()?.position)
    } else if let Ok(board) = board.cast::<BoardCore>() {
        board.get().standard_position()
    } else {
        let class = values::class_name(board);
        Err(PyTypeError::new_err(format!(
            "expected a zobrist Position, Game or Board, not {class}"
        )))
    }
}

pub fn standard_only() -> PyErr {
    PyValueError::new_err("this is for standard chess and Chess960 only")
}
