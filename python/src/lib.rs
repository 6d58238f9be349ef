//! The native half of the Python package. Doc comments on what Python sees are its docstrings, and
//! `package/zobrist/_native/` holds the types.

mod board;
mod collection;
mod engine;
mod errors;
mod filter;
mod game;
mod line;
mod moves;
mod position;
mod reading;
mod table;
mod tablebase;
mod tree;
mod values;
mod view;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<moves::PyMove>()?;
    module.add_class::<view::PositionView>()?;
    module.add_class::<position::PyPosition>()?;
    module.add_class::<game::PyGame>()?;
    module.add_class::<tablebase::PyTablebase>()?;
    module.add_class::<engine::PyEngine>()?;
    board::register(module)?;
    collection::register(module)?;
    reading::register(module)?;
    table::register(module)?;
    tree::register(module)?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    // The package chooses what is public, so the stubs need not repeat a list of everything.
    module.delattr("__all__")
}
