//! Plain values as Python holds them. Squares, colours and piece types are python-chess's numbers.

use pyo3::{call::PyCallArgs, exceptions::PyValueError, prelude::*};
use zobrist::{Color, Role, Square};

pub fn square(number: i64) -> PyResult<Square> {
    let square = usize::try_from(number).ok().and_then(Square::from_index);
    square.ok_or_else(|| PyValueError::new_err(format!("a square is 0 to 63, not {number}")))
}

pub fn role(piece_type: i64) -> PyResult<Role> {
    let role = Role::ALL.into_iter().find(|&role| self::piece_type(role) == piece_type);
    role.ok_or_else(|| PyValueError::new_err(format!("a piece type is 1 to 6, not {piece_type}")))
}

pub fn piece_type(role: Role) -> i64 {
    role.index() as i64 + 1
}

pub fn color(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

pub fn is_white(color: Color) -> bool {
    color == Color::White
}

/// An instance of one of the classes in `_records.py`.
pub fn record<'py>(
    py: Python<'py>,
    class: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    py.import("zobrist._records")?.getattr(class)?.call1(fields)
}

/// One string, or each item of an iterable.
pub fn strings(value: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    match value.extract() {
        Ok(one) => Ok(vec![one]),
        Err(_) => value.try_iter()?.map(|item| item?.extract()).collect(),
    }
}
