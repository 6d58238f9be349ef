//! `Board.legal_moves` and `Board.pseudo_legal_moves`.

use pyo3::{
    PyTraverseError, PyVisit,
    prelude::*,
    types::{PyIterator, PyList},
};
use zobrist_variants::VariantPosition::Standard;

use super::{BoardCore, Frame, State, order::in_order};
use crate::{
    moves::{PyMove, move_list},
    values::Mask,
};

/// The legal or pseudo-legal moves of a board, as it is whenever they are asked for.
#[pyclass(module = "zobrist", frozen)]
pub struct MoveGenerator {
    /// The board.
    #[pyo3(get)]
    board: Py<BoardCore>,
    is_legal: bool,
}

impl State {
    fn unsorted(&self, is_legal: bool) -> PyResult<Vec<PyMove>> {
        if is_legal { self.legal_moves() } else { self.pseudo_legal_moves() }
    }

    fn listed(&self, is_legal: bool) -> PyResult<Vec<PyMove>> {
        if let (Some(Standard(position)), true) = (&self.position, is_legal) {
            return Ok(in_order(position)
                .iter()
                .map(|&mv| PyMove::played_in(position, mv))
                .collect());
        }
        let mut moves = self.unsorted(is_legal)?;
        self.sort(&mut moves, is_legal);
        Ok(moves)
    }
}

#[pymethods]
impl MoveGenerator {
    /// How many there are.
    fn count(&self) -> PyResult<usize> {
        let history = self.board.get().0.borrow();
        match &history.frame {
            Frame::Plain(position, _) if self.is_legal => Ok(position.legal_move_count()),
            _ => history.state().unsorted(self.is_legal).map(|moves| moves.len()),
        }
    }

    fn __bool__(&self) -> PyResult<bool> {
        self.count().map(|count| count > 0)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let frame = self.board.get().0.borrow().frame.clone();
        let list = match &frame {
            Frame::Plain(position, _) if self.is_legal => {
                move_list(py, position, &in_order(position))?
            }
            _ => PyList::new(py, frame.to_state().listed(self.is_legal)?)?,
        };
        list.try_iter()
    }

    fn __contains__(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (board, mv) = (self.board.get(), r#move.extract::<PyMove>());
        let Ok(mv) = mv else { return Ok(false) };
        if self.is_legal { board.is_legal(mv) } else { board.is_pseudo_legal(mv) }
    }

    fn __repr__(&self) -> PyResult<String> {
        let state = self.board.get().state().clone();
        let moves = state.listed(self.is_legal)?.into_iter().map(|mv| state.san(mv));
        let kind = if self.is_legal { "Legal" } else { "PseudoLegal" };
        Ok(format!("<{kind}MoveGenerator ({})>", moves.collect::<PyResult<Vec<_>>>()?.join(", ")))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.board)
    }
}

#[pymethods]
impl BoardCore {
    /// The legal moves. They can be iterated over, counted with count(), and tested with `in`.
    #[getter]
    fn legal_moves(board: Py<Self>) -> MoveGenerator {
        MoveGenerator { board, is_legal: true }
    }

    /// As legal_moves, with the moves that leave the king in check.
    #[getter]
    fn pseudo_legal_moves(board: Py<Self>) -> MoveGenerator {
        MoveGenerator { board, is_legal: false }
    }

    fn _moves(&self, legal: bool, from_mask: Mask, to_mask: Mask) -> PyResult<Vec<PyMove>> {
        let (setup, mut moves) = (&self.state().setup, self.state().listed(legal)?);
        moves.retain(|&mv| {
            // Castling goes to the rook's square.
            let side = super::loose::castling_side(setup, mv);
            let rook = side.and_then(|side| super::loose::castling_rook(setup, setup.turn(), side));
            from_mask.0.contains(mv.from) && to_mask.0.contains(rook.unwrap_or(mv.to))
        });
        Ok(moves)
    }
}
