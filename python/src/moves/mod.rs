//! Moves as Python holds them.

mod object;
mod pool;

pub use object::MoveObject;
pub use pool::move_list;
use pyo3::prelude::*;
use zobrist::{Move, Position, Role, Square, UciMove};

use crate::errors::{IllegalMoveError, InvalidMoveError};

/// The value of a `Move`, to and from which it converts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PyMove {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Role>,
    pub drop: Option<Role>,
}

impl PyMove {
    pub const NULL: PyMove = PyMove::plain(Square::A1, Square::A1);

    pub const fn plain(from: Square, to: Square) -> PyMove {
        PyMove { from, to, promotion: None, drop: None }
    }

    #[inline]
    pub fn played_in(position: &Position, mv: Move) -> PyMove {
        position.uci_move(mv).into()
    }

    /// Reads any move of any variant.
    pub fn parse(uci: &str) -> PyResult<PyMove> {
        uci.parse::<UciMove>().map(PyMove::from).map_err(|_| not_uci(uci))
    }

    /// As [`PyMove::parse`], but for a promotion to a king.
    pub fn from_uci(uci: &str) -> PyResult<PyMove> {
        let mv = PyMove::parse(uci)?;
        if mv.promotion == Some(Role::King) { Err(not_uci(uci)) } else { Ok(mv) }
    }

    pub fn uci(self) -> String {
        self.to_uci().to_string()
    }

    pub fn to_uci(self) -> UciMove {
        match self {
            PyMove::NULL => UciMove::Null,
            PyMove { drop: Some(role), to, .. } => UciMove::Drop { role, to },
            PyMove { from, to, promotion, .. } => UciMove::Normal { from, to, promotion },
        }
    }

    /// The legal move that this stands for.
    pub fn find_in(self, position: &Position) -> Option<Move> {
        position.find_move(self.from, self.to, self.promotion)
    }

    /// The legal move, or the null move if the side to move can pass.
    pub fn resolve(self, position: &Position) -> PyResult<Move> {
        self.to_uci().to_move(position).map_err(|_| self.illegal_in(position))
    }

    pub fn illegal_in(self, fen: impl std::fmt::Display) -> PyErr {
        IllegalMoveError::new_err(format!("illegal move {} in {fen}", self.uci()))
    }
}

impl From<UciMove> for PyMove {
    fn from(mv: UciMove) -> PyMove {
        match mv {
            UciMove::Normal { from, to, promotion } => PyMove { from, to, promotion, drop: None },
            UciMove::Drop { role, to } => PyMove { drop: Some(role), ..PyMove::plain(to, to) },
            _ => PyMove::NULL,
        }
    }
}

fn not_uci(text: &str) -> PyErr {
    InvalidMoveError::new_err(format!("{text:?} is not UCI"))
}
