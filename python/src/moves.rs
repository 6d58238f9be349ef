//! `Move`

use pyo3::{exceptions::PyValueError, prelude::*, types::PyType};
use zobrist::{Move, Position, Role, Square};

use crate::{
    errors::{IllegalMoveError, InvalidMoveError},
    values,
};

/// A move from one square to another, as UCI writes it. It belongs to no position.
///
/// Castling is e1g1, or in Chess960 the king taking its rook. The null move is false.
#[pyclass(name = "Move", module = "zobrist", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PyMove {
    from: Square,
    to: Square,
    promotion: Option<Role>,
}

impl PyMove {
    const NULL: PyMove = PyMove { from: Square::A1, to: Square::A1, promotion: None };

    pub fn played_in(position: &Position, mv: Move) -> PyMove {
        let to = if position.is_chess960() { mv.to() } else { mv.destination() };
        PyMove { from: mv.from(), to, promotion: mv.promotion() }
    }

    /// The legal move that this stands for.
    pub fn find_in(self, position: &Position) -> Option<Move> {
        position.find_move(self.from, self.to, self.promotion)
    }

    /// The legal move, or the null move if the side to move can pass.
    pub fn resolve(self, position: &Position) -> PyResult<Move> {
        let pass = || (self == PyMove::NULL && !position.is_check()).then_some(Move::NULL);
        self.find_in(position).or_else(pass).ok_or_else(|| {
            IllegalMoveError::new_err(format!("illegal move {} in {position}", self.uci()))
        })
    }

    fn parse(uci: &str) -> Option<PyMove> {
        if uci == "0000" {
            return Some(PyMove::NULL);
        }
        let (from, to) = (uci.get(..2)?.parse().ok()?, uci.get(2..4)?.parse().ok()?);
        let promotion = match uci.as_bytes()[4..] {
            [] => None,
            [letter] => Some(Role::from_char(letter.into()).filter(is_promotion)?),
            _ => return None,
        };
        (from != to).then_some(PyMove { from, to, promotion })
    }
}

fn is_promotion(role: &Role) -> bool {
    Role::PROMOTIONS.contains(role)
}

#[pymethods]
impl PyMove {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion=None))]
    fn new(from_square: i64, to_square: i64, promotion: Option<i64>) -> PyResult<PyMove> {
        let (from, to) = (values::square(from_square)?, values::square(to_square)?);
        match promotion.map(values::role).transpose()? {
            Some(role) if !is_promotion(&role) => {
                Err(PyValueError::new_err(format!("a pawn cannot become a {role}")))
            }
            promotion => Ok(PyMove { from, to, promotion }),
        }
    }

    /// Reads a move such as "e2e4", "e7e8q" or "0000", or raises InvalidMoveError.
    #[staticmethod]
    pub fn from_uci(uci: &str) -> PyResult<PyMove> {
        PyMove::parse(uci).ok_or_else(|| InvalidMoveError::new_err(format!("{uci:?} is not UCI")))
    }

    /// The move that passes the turn.
    #[staticmethod]
    fn null() -> PyMove {
        PyMove::NULL
    }

    /// The square that the piece leaves, from 0 for a1 to 63 for h8.
    #[getter(from_square)]
    fn origin(&self) -> usize {
        self.from.index()
    }

    /// The square that it goes to.
    #[getter(to_square)]
    fn target(&self) -> usize {
        self.to.index()
    }

    /// The piece type that a pawn becomes, or None.
    #[getter]
    fn promotion(&self) -> Option<i64> {
        self.promotion.map(values::piece_type)
    }

    /// The move in UCI notation.
    fn uci(&self) -> String {
        let PyMove { from, to, promotion } = self;
        match promotion {
            Some(role) => format!("{from}{to}{}", role.to_char().to_ascii_lowercase()),
            None if *self == PyMove::NULL => "0000".into(),
            None => format!("{from}{to}"),
        }
    }

    fn __bool__(&self) -> bool {
        *self != PyMove::NULL
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.uci())
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (usize, usize, Option<i64>)) {
        (py.get_type::<PyMove>(), (self.origin(), self.target(), self.promotion()))
    }
}
