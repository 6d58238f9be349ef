//! The argument of a look-up: a Position, a Game or a Board.

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
};
use zobrist::{Game, Position};
use zobrist_variants::VariantGame;

use crate::{board::BoardCore, game::PyGame, values, view::PositionView};

/// A position, with the moves that are known to have led to it.
pub enum Line {
    Standard(Game),
    Variant(VariantGame),
}

impl Line {
    pub fn of(board: &Bound<'_, PyAny>) -> PyResult<Line> {
        if let Ok(board) = board.cast::<BoardCore>() {
            board.try_borrow()?.line()
        } else if let Ok(game) = board.cast::<PyGame>() {
            Ok(Line::Standard(game.try_borrow()?.game.clone()))
        } else {
            position(board).map(|position| Line::Standard(Game::from_position(position)))
        }
    }
}

pub fn history(board: &Bound<'_, PyAny>) -> PyResult<Game> {
    match Line::of(board)? {
        Line::Standard(game) => Ok(game),
        Line::Variant(_) => Err(standard_only()),
    }
}

pub fn position(board: &Bound<'_, PyAny>) -> PyResult<Position> {
    if let Ok(view) = board.cast::<PositionView>() {
        Ok(view.try_borrow()?.position)
    } else if let Ok(board) = board.cast::<BoardCore>() {
        board.try_borrow()?.standard_position()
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
