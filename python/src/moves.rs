//! `Move`

use pyo3::{exceptions::PyValueError, prelude::*};
use zobrist::{Move, Position, Role, Square, UciMove};

use crate::{
    errors::{IllegalMoveError, InvalidMoveError},
    values,
};

/// A move from one square to another, as UCI writes it. It belongs to no position.
///
/// Castling is e1g1, or in Chess960 the king taking its rook. The null move is false. A drop, as in
/// crazyhouse, goes from its square to the same square.
#[pyclass(name = "Move", module = "zobrist", eq, from_py_object)]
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

    pub fn played_in(position: &Position, mv: Move) -> PyMove {
        position.uci_move(mv).into()
    }

    /// Reads any move of any variant.
    pub fn parse(uci: &str) -> PyResult<PyMove> {
        uci.parse::<UciMove>().map(PyMove::from).map_err(|_| not_uci(uci))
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

fn promotion(piece_type: Option<i64>) -> PyResult<Option<Role>> {
    match piece_type.map(values::role).transpose()? {
        Some(role) if !Role::PROMOTIONS.contains(&role) => {
            Err(PyValueError::new_err(format!("a pawn cannot become a {role}")))
        }
        promotion => Ok(promotion),
    }
}

#[pymethods]
impl PyMove {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion=None, drop=None))]
    fn new(
        from_square: i64,
        to_square: i64,
        promotion: Option<i64>,
        drop: Option<i64>,
    ) -> PyResult<PyMove> {
        let (from, to) = (values::square(from_square)?, values::square(to_square)?);
        let drop = drop.map(values::role).transpose()?;
        Ok(PyMove { from, to, promotion: self::promotion(promotion)?, drop })
    }

    /// Reads a move such as "e2e4", "e7e8q", "N@f3" or "0000", or raises InvalidMoveError.
    #[staticmethod]
    pub fn from_uci(uci: &str) -> PyResult<PyMove> {
        let mv = PyMove::parse(uci)?;
        if mv.promotion == Some(Role::King) { Err(not_uci(uci)) } else { Ok(mv) }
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

    #[setter(from_square)]
    fn set_origin(&mut self, square: i64) -> PyResult<()> {
        values::square(square).map(|square| self.from = square)
    }

    /// The square that it goes to.
    #[getter(to_square)]
    fn target(&self) -> usize {
        self.to.index()
    }

    #[setter(to_square)]
    fn set_target(&mut self, square: i64) -> PyResult<()> {
        values::square(square).map(|square| self.to = square)
    }

    /// The piece type that a pawn becomes, or None.
    #[getter]
    fn promotion(&self) -> Option<i64> {
        self.promotion.map(values::piece_type)
    }

    #[setter]
    fn set_promotion(&mut self, piece_type: Option<i64>) -> PyResult<()> {
        promotion(piece_type).map(|role| self.promotion = role)
    }

    /// The piece type that is dropped, or None.
    #[getter(drop)]
    fn dropped(&self) -> Option<i64> {
        self.drop.map(values::piece_type)
    }

    /// The move in UCI notation.
    pub fn uci(&self) -> String {
        self.to_uci().to_string()
    }

    /// The move in the notation of XBoard.
    fn xboard(&self) -> String {
        if self.__bool__() { self.uci() } else { "@@@@".into() }
    }

    fn __bool__(&self) -> bool {
        *self != PyMove::NULL
    }

    fn __hash__(&self) -> usize {
        let role = self.promotion.or(self.drop).map_or(0, |role| role.index() + 1);
        (role * 64 + self.target()) * 64 + self.origin()
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.uci())
    }

    /// The constructor refuses a king, which antichess allows, so the promotion is the state.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let arguments = (self.origin(), self.target(), py.None(), self.dropped());
        Ok((py.get_type::<PyMove>(), arguments, self.promotion()).into_pyobject(py)?.into_any())
    }

    fn __setstate__(&mut self, promotion: i64) -> PyResult<()> {
        values::role(promotion).map(|role| self.promotion = Some(role))
    }
}
