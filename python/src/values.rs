//! Plain values as Python holds them. Squares, colours and piece types are python-chess's numbers.

use pyo3::{
    call::PyCallArgs,
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    sync::PyOnceLock,
    types::PyType,
};
use zobrist::{Bitboard, Color, Role, Square};

/// A bitboard, or anything that can stand for an int. Python's `~` gives negative ones.
#[derive(Clone, Copy)]
pub struct Mask(pub Bitboard);

impl FromPyObject<'_, '_> for Mask {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Mask> {
        let bits =
            value.extract::<u64>().or_else(|_| value.extract::<i128>().map(|wide| wide as u64));
        bits.map(|bits| Mask(Bitboard(bits)))
    }
}

/// A colour from a bool, or from 1 for White and 0 for Black.
#[derive(Clone, Copy)]
pub struct Side(pub Color);

impl FromPyObject<'_, '_> for Side {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Side> {
        let is_white = value.extract::<bool>().or_else(|_| value.extract::<i64>().map(|n| n != 0));
        let refuse =
            |_| PyTypeError::new_err(format!("a colour is WHITE or BLACK, not {:?}", &*value));
        is_white.map(|is_white| Side(color(is_white))).map_err(refuse)
    }
}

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

/// An instance of one of the classes in `_records`.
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

pub fn class_name(value: &Bound<'_, PyAny>) -> String {
    value.get_type().fully_qualified_name().map(|name| name.to_string()).unwrap_or_default()
}

/// An `Outcome`, from the value of its `Termination`.
pub fn outcome<'py>(
    py: Python<'py>,
    name: &str,
    winner: Option<bool>,
) -> PyResult<Bound<'py, PyAny>> {
    let class = if name.starts_with("variant") { "VariantTermination" } else { "Termination" };
    record(py, "Outcome", (record(py, class, (name,))?, winner))
}

/// Dividing once gives the float that is nearest to the decimal, which adding a fraction may miss.
pub fn seconds(time: std::time::Duration) -> f64 {
    (time.as_secs() as f64 * 1000.0 + f64::from(time.subsec_millis())) / 1000.0
}

/// A list that refuses changes, since they would not reach the board that it came from.
pub fn snapshot<'py>(
    py: Python<'py>,
    items: impl IntoPyObject<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "zobrist._snapshot", "Snapshot")?.call1((items,))
}
