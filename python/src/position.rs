//! `Position`

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyBytes, PyString, PyType},
};
use zobrist::{FenParser, PackedPosition, Position};

use crate::{
    errors::{InvalidPositionError, warn_of_rights},
    moves::PyMove,
    view::PositionView,
};

/// A legal position, which never changes. The default is the start position.
///
/// It is read from a FEN of two to six fields or an EPD line, or raises InvalidPositionError. Two
/// positions are equal when their FENs are; see canonical() for ignoring the move counters.
#[pyclass(name = "Position", module = "zobrist", extends = PositionView)]
pub struct PyPosition;

impl PyPosition {
    pub fn create(py: Python<'_>, position: Position) -> PyResult<Bound<'_, PyPosition>> {
        Bound::new(py, PyPosition::initializer(position))
    }

    fn initializer(position: Position) -> PyClassInitializer<PyPosition> {
        PyClassInitializer::from(PositionView::new(position)).add_subclass(PyPosition)
    }
}

pub fn parse_fen(py: Python<'_>, fen: Option<&str>, chess960: bool) -> PyResult<Position> {
    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let fen = fen.unwrap_or(START);
    let parsed = FenParser::new().chess960(chess960).parse(fen);
    let position = parsed
        .map_err(|cause| InvalidPositionError::new_err(format!("bad FEN {fen:?}: {cause}")))?;
    if let Some(cause) = position.dropped_rights(fen) {
        warn_of_rights(py, "", cause, 1)?;
    }
    Ok(position)
}

/// The arguments that give this position back, in Python's syntax, with `between` after the FEN.
pub fn arguments(position: &Position, between: &str) -> String {
    let variant = if position.is_chess960() { ", chess960=True" } else { "" };
    format!("'{position}'{between}{variant}")
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (fen=None, *, chess960=false))]
    fn new(
        py: Python<'_>,
        fen: Option<&str>,
        chess960: bool,
    ) -> PyResult<PyClassInitializer<PyPosition>> {
        Ok(PyPosition::initializer(parse_fen(py, fen, chess960)?))
    }

    /// The Chess960 start position with this number, from 0 to 959.
    #[staticmethod]
    fn from_chess960_pos(py: Python<'_>, scharnagl: i64) -> PyResult<Bound<'_, PyPosition>> {
        let position = u32::try_from(scharnagl).ok().and_then(Position::chess960_start);
        let message = || format!("Chess960 positions are numbered 0 to 959, not {scharnagl}");
        PyPosition::create(py, position.ok_or_else(|| PyValueError::new_err(message()))?)
    }

    /// The position that pack() or a `packed` column stored, or raises InvalidPositionError.
    #[classmethod]
    fn unpack<'py>(class: &Bound<'py, PyType>, packed: &[u8]) -> PyResult<Bound<'py, PyPosition>> {
        let bytes = packed.try_into().map_err(|_| {
            let length = packed.len();
            InvalidPositionError::new_err(format!("a packed position has 32 bytes, not {length}"))
        })?;
        match PackedPosition::from_bytes(bytes).unpack() {
            Ok(position) => PyPosition::create(class.py(), position),
            Err(cause) => Err(InvalidPositionError::new_err(cause.to_string())),
        }
    }

    /// The whole position in 32 bytes. The format is stable.
    fn pack(this: PyRef<'_, Self>) -> Bound<'_, PyBytes> {
        PyBytes::new(this.py(), &this.as_super().position.pack().to_bytes())
    }

    /// The position after a move, which is a Move or text as for parse_san().
    fn play<'py>(
        this: PyRef<'py, Self>,
        r#move: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyPosition>> {
        let view = this.as_super();
        PyPosition::create(this.py(), view.position.play_unchecked(any_move(view, r#move)?))
    }

    /// The position with its move counters reset. Canonical positions are equal exactly when the
    /// repetition rule counts them as the same.
    fn canonical(this: PyRef<'_, Self>) -> PyResult<Bound<'_, PyPosition>> {
        PyPosition::create(this.py(), this.as_super().position.canonical())
    }

    fn __eq__(this: PyRef<'_, Self>, other: PyRef<'_, Self>) -> bool {
        this.as_super().position == other.as_super().position
    }

    fn __hash__(this: PyRef<'_, Self>) -> u64 {
        this.as_super().position.key().into()
    }

    fn __repr__(this: PyRef<'_, Self>) -> String {
        format!("Position({})", arguments(&this.as_super().position, ""))
    }

    fn __reduce__(this: PyRef<'_, Self>) -> PyResult<(Bound<'_, PyAny>, (Bound<'_, PyBytes>,))> {
        let unpack = this.py().get_type::<PyPosition>().getattr("unpack")?;
        Ok((unpack, (PyPosition::pack(this),)))
    }
}

/// The playable move that a `Move` or a string stands for.
pub fn any_move(view: &PositionView, given: &Bound<'_, PyAny>) -> PyResult<zobrist::Move> {
    if let Ok(mv) = given.extract::<PyMove>() {
        mv.resolve(&view.position)
    } else if let Ok(text) = given.cast::<PyString>() {
        view.read_move(text.to_str()?)
    } else {
        let class = crate::values::class_name(given);
        Err(PyTypeError::new_err(format!("expected a zobrist.Move or a str, not {class}")))
    }
}
