//! Boards in SVG.

use pyo3::prelude::*;
use zobrist::{Setup, SvgBoard};

use crate::{
    errors::InvalidPositionError,
    values::{self, Side},
};

/// The drawing of the pieces in the first field of a FEN.
#[pyfunction]
pub fn draw_board(
    board_fen: &str,
    orientation: Side,
    moved: Vec<i64>,
    check: Option<i64>,
) -> PyResult<String> {
    let setup = format!("{board_fen} w").parse::<Setup>();
    let setup = setup.map_err(|cause| InvalidPositionError::new_err(cause.to_string()))?;
    let moved = moved.into_iter().map(values::square).collect::<PyResult<Vec<_>>>()?;
    let board = SvgBoard::from_setup(setup).seen_by(orientation.0).moved_squares(moved);
    Ok(board.checked_king(check.map(values::square).transpose()?).to_string())
}

/// The document that defines every piece, and this one's id there.
#[pyfunction]
pub fn piece_artwork(color: Side, piece_type: i64) -> PyResult<(&'static str, &'static str)> {
    Ok((SvgBoard::PIECES, SvgBoard::piece_id(values::role(piece_type)?.of(color.0))))
}
