//! The editable board behind `zobrist.Board`.
//!
//! python-chess lets a board hold any arrangement and play any move. So a `State` keeps what it was
//! given, and beside it the library's position if that is legal. The library then answers, and
//! `loose` is only for the arrangements and moves that it refuses.

mod cell;
mod endings;
mod fen;
mod frame;
pub mod generator;
mod loose;
mod moves;
mod order;
pub mod pieces;
mod play;
mod state;
mod status;
mod text;

use std::cell::{OnceCell, Ref};

use cell::GilCell;
use frame::Frame;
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
    errors::InvalidPositionError,
    line::standard_only,
    moves::{MoveObject, PyMove},
    position::PyPosition,
    reading,
};

/// The native part of zobrist.BaseBoard and zobrist.Board.
#[pyclass(module = "zobrist._native", subclass, frozen)]
pub struct BoardCore(GilCell<History>);

struct History {
    frame: Frame,
    /// A plain frame in full, once something has asked for it.
    expanded: OnceCell<State>,
    /// Each move that was pushed, with the frame before it. Keeping the move's object spares `pop` making one.
    stack: Vec<(Frame, Py<MoveObject>)>,
}

impl History {
    #[inline]
    fn state(&self) -> &State {
        match &self.frame {
            Frame::Any(state) => state,
            plain => self.expanded.get_or_init(|| plain.to_state()),
        }
    }

    #[inline(always)]
    fn replace(&mut self, frame: Frame) -> Frame {
        if self.expanded.get().is_some() {
            self.expanded = OnceCell::new();
        }
        std::mem::replace(&mut self.frame, frame)
    }
}

impl BoardCore {
    #[inline]
    fn state(&self) -> Ref<'_, State> {
        Ref::map(self.0.borrow(), History::state)
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.0.borrow().frame.to_state();
        change(&mut state);
        state.validate();
        self.0.borrow_mut().replace(state.into());
    }

    pub fn standard_position(&self) -> PyResult<Position> {
        match self.state().position {
            Some(Standard(position)) => Ok(position),
            _ if self.state().variant != Variant::Standard => Err(standard_only()),
            _ => Err(self.state().illegal()),
        }
    }

    /// The game since the last illegal move or change by hand.
    pub fn line(&self) -> PyResult<Game<VariantPosition>> {
        let last = self.state().position.ok_or_else(|| self.state().illegal())?;
        let (mut start, mut moves) = (last, Vec::new());
        for (frame, mv) in self.0.borrow().stack.iter().rev() {
            let Some(before) = frame.to_state().position else { break };
            match before.parse_move(mv.get().get().uci()) {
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
    fn set(&self, change: impl FnOnce(Setup) -> Setup) {
        self.change(|state| state.setup = change(state.setup.clone()));
    }

    /// Changes the pieces, after which no move can be taken back.
    fn edit(&self, change: impl FnOnce(&mut State)) {
        self.change(change);
        self.0.borrow_mut().stack.clear();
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
        let frame = State::empty(reading::variant(name.as_deref())?).into();
        Ok(BoardCore(History { frame, expanded: OnceCell::new(), stack: Vec::new() }.into()))
    }

    /// The 64-bit Zobrist key. It raises InvalidPositionError unless the position is legal.
    #[getter]
    fn key(&self) -> PyResult<u64> {
        match self.state().position {
            Some(position) => Ok(position.key().into()),
            None => Err(self.state().illegal()),
        }
    }

    /// The key in Polyglot books, which any arrangement has.
    #[getter]
    fn polyglot_key(&self) -> u64 {
        match self.state().position {
            Some(Standard(position)) => position.polyglot_key().into(),
            _ => loose::polyglot_key(&self.state().setup),
        }
    }

    /// The board as a Position. It raises InvalidPositionError unless that is legal.
    #[getter]
    fn position<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyPosition>> {
        PyPosition::create(py, self.standard_position()?)
    }

    /// Becomes `other` as it was `undone` moves ago, with up to `kept` of the moves before that.
    fn _assign(
        &self,
        py: Python<'_>,
        other: &BoardCore,
        undone: usize,
        kept: usize,
    ) -> PyResult<()> {
        let other = other.0.borrow();
        let end = other.stack.len().saturating_sub(undone);
        let frame = other.stack.get(end).map_or(&other.frame, |(frame, _)| frame).clone();
        let copy = |(frame, mv): &(Frame, Py<MoveObject>)| {
            Ok((frame.clone(), Py::new(py, MoveObject::of(mv.get().get()))?))
        };
        let stack =
            other.stack[end.saturating_sub(kept)..end].iter().map(copy).collect::<PyResult<_>>()?;
        drop(other);
        self.0.replace(History { frame, expanded: OnceCell::new(), stack });
        Ok(())
    }

    /// Every state, the first one first, and the moves between them.
    fn _dump(&self) -> (Vec<Words>, Vec<PyMove>) {
        let History { frame, stack, .. } = &*self.0.borrow();
        let frames = stack.iter().map(|(frame, _)| frame).chain([frame]);
        (
            frames.map(|frame| frame.to_state().to_words()).collect(),
            stack.iter().map(|(_, mv)| mv.get().get()).collect(),
        )
    }

    fn _load(&self, mut states: Vec<Words>, moves: Vec<Py<MoveObject>>) -> PyResult<()> {
        let (last, variant) = (states.pop(), self.state().variant);
        let frame = |words| Frame::from(State::from_words(variant, words));
        let last = frame(last.ok_or_else(|| PyValueError::new_err("a board needs a position"))?);
        let stack = states.into_iter().map(frame).zip(moves).collect();
        self.0.replace(History { frame: last, expanded: OnceCell::new(), stack });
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
