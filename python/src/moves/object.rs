//! `Move`

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use pyo3::{exceptions::PyValueError, prelude::*};
use zobrist::{Move, Position, Role, Square};

use super::PyMove;
use crate::values;

/// A move from one square to another, as UCI writes it. It belongs to no position.
///
/// Castling is e1g1, or in Chess960 the king taking its rook. The null move is false. A drop, as in
/// crazyhouse, goes from its square to the same square.
// Atomic words can be read and changed without a borrow, which would cost more than a move does.
#[pyclass(name = "Move", module = "zobrist", frozen)]
pub struct MoveObject {
    fields: AtomicU32,
    /// The bits of the legal move that it was listed as, or 0, and the key of that position.
    listed: (AtomicU32, AtomicU64),
}

impl MoveObject {
    pub fn of(mv: PyMove) -> MoveObject {
        MoveObject { fields: pack(mv).into(), listed: Default::default() }
    }

    #[inline]
    pub fn get(&self) -> PyMove {
        let [from, to, promotion, drop] = self.fields.load(Relaxed).to_le_bytes().map(usize::from);
        let [from, to] = [from, to].map(|index| Square::ALL[index % 64]);
        PyMove {
            from,
            to,
            promotion: Role::ALL.get(promotion).copied(),
            drop: Role::ALL.get(drop).copied(),
        }
    }

    #[inline]
    pub fn set(&self, mv: PyMove) {
        self.fields.store(pack(mv), Relaxed);
        self.listed.0.store(0, Relaxed);
    }

    /// Becomes a legal move of a position.
    #[inline(always)]
    pub fn set_listed(&self, position: &Position, mv: Move) {
        let to = if position.is_chess960() { mv.to() } else { mv.destination() };
        self.fields.store(
            pack(PyMove { promotion: mv.promotion(), ..PyMove::plain(mv.from(), to) }),
            Relaxed,
        );
        // Another board may spell castling in the other way.
        self.listed.0.store(if mv.is_castling() { 0 } else { mv.to_bits().into() }, Relaxed);
        self.listed.1.store(position.key().into(), Relaxed);
    }

    /// The move, if it was listed for this position, and so needs no check.
    #[inline(always)]
    pub fn listed_for(&self, position: &Position) -> Option<Move> {
        let mv = Move::from_bits(self.listed.0.load(Relaxed) as u16)?;
        (self.listed.1.load(Relaxed) == position.key().to_bits()).then_some(mv)
    }
}

#[inline]
fn pack(PyMove { from, to, promotion, drop }: PyMove) -> u32 {
    let role = |role: Option<Role>| role.map_or(Role::ALL.len(), Role::index);
    u32::from_le_bytes(
        [from.index(), to.index(), role(promotion), role(drop)].map(|field| field as u8),
    )
}

impl<'py> IntoPyObject<'py> for PyMove {
    type Target = MoveObject;
    type Output = Bound<'py, MoveObject>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, MoveObject>> {
        Bound::new(py, MoveObject::of(self))
    }
}

impl FromPyObject<'_, '_> for PyMove {
    type Error = PyErr;

    #[inline]
    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<PyMove> {
        Ok(value.cast::<MoveObject>()?.get().get())
    }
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
impl MoveObject {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion=None, drop=None))]
    fn new(
        from_square: i64,
        to_square: i64,
        promotion: Option<i64>,
        drop: Option<i64>,
    ) -> PyResult<MoveObject> {
        let (from, to) = (values::square(from_square)?, values::square(to_square)?);
        let drop = drop.map(values::role).transpose()?;
        Ok(MoveObject::of(PyMove { from, to, promotion: self::promotion(promotion)?, drop }))
    }

    /// Reads a move such as "e2e4", "e7e8q", "N@f3" or "0000", or raises InvalidMoveError.
    #[staticmethod]
    fn from_uci(uci: &str) -> PyResult<PyMove> {
        PyMove::from_uci(uci)
    }

    /// The move that passes the turn.
    #[staticmethod]
    fn null() -> PyMove {
        PyMove::NULL
    }

    /// The square that the piece leaves, from 0 for a1 to 63 for h8.
    #[getter(from_square)]
    fn origin(&self) -> usize {
        self.get().from.index()
    }

    #[setter(from_square)]
    fn set_origin(&self, square: i64) -> PyResult<()> {
        values::square(square).map(|from| self.set(PyMove { from, ..self.get() }))
    }

    /// The square that it goes to.
    #[getter(to_square)]
    fn target(&self) -> usize {
        self.get().to.index()
    }

    #[setter(to_square)]
    fn set_target(&self, square: i64) -> PyResult<()> {
        values::square(square).map(|to| self.set(PyMove { to, ..self.get() }))
    }

    /// The piece type that a pawn becomes, or None.
    #[getter]
    fn promotion(&self) -> Option<i64> {
        self.get().promotion.map(values::piece_type)
    }

    #[setter]
    fn set_promotion(&self, piece_type: Option<i64>) -> PyResult<()> {
        promotion(piece_type).map(|promotion| self.set(PyMove { promotion, ..self.get() }))
    }

    /// The piece type that is dropped, or None.
    #[getter(drop)]
    fn dropped(&self) -> Option<i64> {
        self.get().drop.map(values::piece_type)
    }

    /// The move in UCI notation.
    fn uci(&self) -> String {
        self.get().uci()
    }

    /// The move in the notation of XBoard.
    fn xboard(&self) -> String {
        if self.__bool__() { self.uci() } else { "@@@@".into() }
    }

    fn __bool__(&self) -> bool {
        self.get() != PyMove::NULL
    }

    fn __eq__(&self, other: PyMove) -> bool {
        self.get() == other
    }

    fn __hash__(&self) -> usize {
        let role = self.get().promotion.or(self.get().drop).map_or(0, |role| role.index() + 1);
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
        Ok((py.get_type::<MoveObject>(), arguments, self.promotion()).into_pyobject(py)?.into_any())
    }

    fn __setstate__(&self, promotion: i64) -> PyResult<()> {
        values::role(promotion).map(|role| self.set(PyMove { promotion: Some(role), ..self.get() }))
    }
}
