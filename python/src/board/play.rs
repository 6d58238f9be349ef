//! Playing moves on a board, and asking about them.

use pyo3::{exceptions::PyIndexError, prelude::*, types::PyList};
use zobrist::{Bitboard, CastlingSide, Role};
use zobrist_variants::{Variant, VariantPosition::Other};

use super::{BoardCore, Frame, State, loose};
use crate::{
    moves::{MoveObject, PyMove},
    values,
};

fn no_moves() -> PyErr {
    PyIndexError::new_err("no move has been played")
}

impl State {
    /// The next frame, and the move as the stack holds it.
    #[cold]
    fn after_any<'py>(
        &self,
        object: &Bound<'py, MoveObject>,
    ) -> PyResult<(Frame, Bound<'py, MoveObject>)> {
        let mv = object.get().get();
        Ok((self.after(mv)?.into(), self.normalized(mv).into_pyobject(object.py())?))
    }
}

#[pymethods]
impl BoardCore {
    /// The moves that have been pushed, in a list that cannot be changed.
    #[getter]
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::snapshot(py, PyList::new(py, self.0.borrow().stack.iter().map(|(_, mv)| mv))?)
    }

    /// Plays a move. In standard chess it need not be legal, but there must be a piece to move.
    fn push(&self, r#move: &Bound<'_, MoveObject>) -> PyResult<()> {
        let history = &mut *self.0.borrow_mut();
        let (next, object) = match history.frame.after_plain(r#move.get()) {
            Some(next) => (next, r#move.clone()),
            None => history.state().after_any(r#move)?,
        };
        let before = history.replace(next);
        history.stack.push((before, object.unbind()));
        Ok(())
    }

    /// Takes back the last move and returns it, or raises IndexError.
    fn pop(&self) -> PyResult<Py<MoveObject>> {
        let history = &mut *self.0.borrow_mut();
        let (frame, mv) = history.stack.pop().ok_or_else(no_moves)?;
        history.replace(frame);
        Ok(mv)
    }

    /// The last move, or raises IndexError.
    fn peek(&self, py: Python<'_>) -> PyResult<Py<MoveObject>> {
        self.0.borrow().stack.last().map(|(_, mv)| mv.clone_ref(py)).ok_or_else(no_moves)
    }

    /// Forgets the moves, and keeps the position.
    fn clear_stack(&self) {
        self.0.borrow_mut().stack.clear();
    }

    /// The plies since the start of the game, by the move number and the turn.
    fn ply(&self) -> i64 {
        let setup = &self.state().setup;
        2 * (i64::from(setup.fullmove_number()) - 1) + setup.turn().pick(0, 1)
    }

    /// Whether a move is legal. The null move is not.
    pub fn is_legal(&self, r#move: PyMove) -> PyResult<bool> {
        self.state().find_legal(r#move).map(|found| found.is_some())
    }

    /// Whether a move is legal but for the safety of the king.
    pub fn is_pseudo_legal(&self, r#move: PyMove) -> PyResult<bool> {
        Ok(self.state().pseudo_legal_moves()?.contains(&self.state().normalized(r#move)))
    }

    /// The legal move between two squares, or raises IllegalMoveError. A pawn becomes a queen
    /// unless something else is asked for.
    #[pyo3(signature = (from_square, to_square, promotion=None))]
    fn find_move(
        &self,
        from_square: i64,
        to_square: i64,
        promotion: Option<i64>,
    ) -> PyResult<PyMove> {
        let mv = PyMove::plain(values::square(from_square)?, values::square(to_square)?);
        let is_pawn = self.state().setup.by_role(Role::Pawn).contains(mv.from);
        let queen = (is_pawn && Bitboard::BACK_RANKS.contains(mv.to)).then_some(Role::Queen);
        let mv = PyMove { promotion: promotion.map(values::role).transpose()?.or(queen), ..mv };
        self.state().find_legal(mv)?.ok_or_else(|| mv.illegal_in(self.state().fen()))
    }

    /// A bitboard of the pieces that give check.
    fn checkers_mask(&self) -> u64 {
        self.state().checkers().0
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.state().checkers().any()
    }

    /// Whether a move gives check.
    fn gives_check(&self, r#move: PyMove) -> PyResult<bool> {
        Ok(self.state().after(r#move)?.checkers().any())
    }

    /// Whether a move mates.
    fn gives_checkmate(&self, r#move: PyMove) -> PyResult<bool> {
        self.state().after(r#move)?.is_checkmate()
    }

    /// Whether a move would leave its own king in check.
    fn is_into_check(&self, r#move: PyMove) -> bool {
        loose::is_into_check(&self.state().setup, r#move)
    }

    /// Whether the side that is not to move is in check.
    fn was_into_check(&self) -> bool {
        let setup = &self.state().setup;
        !matches!(self.state().position, Some(Other(_)))
            && loose::checkers(setup, !setup.turn()).any()
    }

    /// Whether a move captures.
    fn is_capture(&self, r#move: PyMove) -> bool {
        let touched = Bitboard::square(r#move.from) ^ Bitboard::square(r#move.to);
        let setup = &self.state().setup;
        (touched & setup.by_color(!setup.turn())).any() || self.is_en_passant(r#move)
    }

    /// Whether a move captures en passant.
    fn is_en_passant(&self, r#move: PyMove) -> bool {
        loose::is_en_passant(&self.state().setup, r#move)
    }

    /// Whether a move captures or is a pawn's.
    pub fn is_zeroing(&self, r#move: PyMove) -> bool {
        loose::is_zeroing(&self.state().setup, r#move)
    }

    /// Whether no earlier position can come again after a move.
    fn is_irreversible(&self, r#move: PyMove) -> PyResult<bool> {
        let (state, next) = (self.state(), self.state().after(r#move)?);
        let is_lasting = self.is_zeroing(r#move) || state.legal_en_passant().is_some();
        Ok(next.castling_rooks() != state.castling_rooks()
            || next.extras.checks_given != state.extras.checks_given
            || (is_lasting && state.variant != Variant::Crazyhouse))
    }

    /// Whether a move castles.
    fn is_castling(&self, r#move: PyMove) -> bool {
        loose::castling_side(&self.state().setup, r#move).is_some()
    }

    /// Whether a move castles towards the h-file.
    fn is_kingside_castling(&self, r#move: PyMove) -> bool {
        loose::castling_side(&self.state().setup, r#move) == Some(CastlingSide::Kingside)
    }

    /// Whether a move castles towards the a-file.
    fn is_queenside_castling(&self, r#move: PyMove) -> bool {
        loose::castling_side(&self.state().setup, r#move) == Some(CastlingSide::Queenside)
    }

    /// Whether a pawn can capture en passant, if only by leaving its king in check.
    fn has_pseudo_legal_en_passant(&self) -> bool {
        loose::en_passant_captures(&self.state().setup).next().is_some()
    }

    /// Whether a pawn can capture en passant.
    fn has_legal_en_passant(&self) -> bool {
        self.state().legal_en_passant().is_some()
    }
}
