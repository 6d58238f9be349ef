//! The editable board behind `zobrist.Board`.
//!
//! python-chess lets a board hold any arrangement and play any move. So a `State` keeps what it was
//! given, and beside it the library's position if that is legal. The library then answers, and
//! `loose` is only for the arrangements and moves that it refuses.

mod endings;
mod fen;
pub mod generator;
mod loose;
mod moves;
pub mod pieces;
mod play;
mod state;
mod status;
mod text;

use pyo3::{
    exceptions::PyValueError,
    intern,
    prelude::*,
    types::{PyDict, PyTuple, PyType},
};
use state::{State, Words};
use zobrist::{Game, Position, Setup};
use zobrist_variants::{
    Variant,
    VariantPosition::{self, Standard},
};

use crate::{
    errors::InvalidPositionError, line::standard_only, moves::PyMove, position::PyPosition, reading,
};

/// The native part of zobrist.BaseBoard and zobrist.Board.
#[pyclass(module = "zobrist._native", subclass)]
pub struct BoardCore {
    state: State,
    /// Each move that was pushed, with the state before it.
    stack: Vec<(State, PyMove)>,
}

impl BoardCore {
    pub fn standard_position(&self) -> PyResult<Position> {
        match self.state.position {
            Some(Standard(position)) => Ok(position),
            _ if self.state.variant != Variant::Standard => Err(standard_only()),
            _ => Err(self.state.illegal()),
        }
    }

    /// The game since the last illegal move or change by hand.
    pub fn line(&self) -> PyResult<Game<VariantPosition>> {
        let last = self.state.position.ok_or_else(|| self.state.illegal())?;
        let (mut start, mut moves) = (last, Vec::new());
        for (state, mv) in self.stack.iter().rev() {
            let Some(before) = state.position else { break };
            match before.parse_move(mv.uci()) {
                Ok(mv) if before.try_play(mv).is_ok_and(|after| after == start) => moves.push(mv),
                _ => break,
            }
            start = before;
        }
        let mut game = Game::from(start);
        for mv in moves.into_iter().rev() {
            game.push_unchecked(mv);
        }
        Ok(game)
    }

    /// Changes a field, which leaves the moves on the stack.
    fn set(&mut self, change: impl FnOnce(Setup) -> Setup) {
        self.state.setup = change(self.state.setup.clone());
        self.state.validate();
    }

    /// Changes the pieces, after which no move can be taken back.
    fn edit(&mut self, change: impl FnOnce(&mut State)) {
        change(&mut self.state);
        self.state.validate();
        self.stack.clear();
    }
}

#[pymethods]
impl BoardCore {
    /// The arguments are for the `__init__` of a subclass.
    #[new]
    #[classmethod]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(
        class: &Bound<'_, PyType>,
        _args: &Bound<'_, PyTuple>,
        _kwargs: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<BoardCore> {
        let name: Option<String> = class.getattr(intern!(class.py(), "_variant"))?.extract()?;
        Ok(BoardCore { state: State::empty(reading::variant(name.as_deref())?), stack: Vec::new() })
    }

    /// The 64-bit Zobrist key. It raises InvalidPositionError unless the position is legal.
    #[getter]
    fn key(&self) -> PyResult<u64> {
        match self.state.position {
            Some(position) => Ok(position.key().into()),
            None => Err(self.state.illegal()),
        }
    }

    /// The key in Polyglot books, which any arrangement has.
    #[getter]
    fn polyglot_key(&self) -> u64 {
        match self.state.position {
            Some(Standard(position)) => position.polyglot_key().into(),
            _ => loose::polyglot_key(&self.state.setup),
        }
    }

    /// The board as a Position. It raises InvalidPositionError unless that is legal.
    #[getter]
    fn position<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyPosition>> {
        PyPosition::create(py, self.standard_position()?)
    }

    /// Becomes `other` as it was `undone` moves ago, with up to `kept` of the moves before that.
    fn _assign(&mut self, other: &BoardCore, undone: usize, kept: usize) {
        let end = other.stack.len().saturating_sub(undone);
        self.state = other.stack.get(end).map_or(&other.state, |(state, _)| state).clone();
        self.stack = other.stack[end.saturating_sub(kept)..end].to_vec();
    }

    /// Every state, the first one first, and the moves between them.
    fn _dump(&self) -> (Vec<Words>, Vec<PyMove>) {
        let states = self.stack.iter().map(|(state, _)| state).chain([&self.state]);
        (states.map(State::to_words).collect(), self.stack.iter().map(|&(_, mv)| mv).collect())
    }

    fn _load(&mut self, mut states: Vec<Words>, moves: Vec<PyMove>) -> PyResult<()> {
        let (last, variant) = (states.pop(), self.state.variant);
        let last = last.ok_or_else(|| PyValueError::new_err("a board needs a position"))?;
        self.state = State::from_words(variant, last);
        self.stack = states.into_iter().map(|w| State::from_words(variant, w)).zip(moves).collect();
        Ok(())
    }
}

impl State {
    /// Says why the library refuses this state.
    fn illegal(&self) -> PyErr {
        let cause = self.legal().err().unwrap_or_default();
        InvalidPositionError::new_err(format!("{} is not a legal position: {cause}", self.fen()))
    }
}
