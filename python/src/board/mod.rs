//! Moves, positions and boards.

use pyo3::prelude::*;

use crate::{
    game::PyGame, moves::PyMove, position::PyPosition, tablebase::PyTablebase, view::PositionView,
};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyMove>()?;
    module.add_class::<PositionView>()?;
    module.add_class::<PyPosition>()?;
    module.add_class::<PyGame>()?;
    module.add_class::<PyTablebase>()
}
